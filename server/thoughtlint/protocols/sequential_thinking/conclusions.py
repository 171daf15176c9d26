"""Whether an entry comes to an end: a choice in REASON, a verdict in VERIFY."""

from collections import defaultdict
from collections.abc import Iterator

from thoughtlint.model.items import Form, Item
from thoughtlint.model.run import Coverage, Phase
from thoughtlint.reading.body.citations import named_numbers
from thoughtlint.reading.body.marks import without_marks
from thoughtlint.reading.body.units import is_caption, lines_of
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import is_english, mentions, sentences, stems, words

_POINTS = lazy(r"[→⇒←➜➔⭐👉👍👎]|[-=]>|<-")
_OPTION = lazy(r"(?i:option|alternative|approach) ?[A-Z\d]\b")
_OPTIONS = lazy(r"(?i)\b(?:options|alternatives|candidates)(?: are|:)[^.;\n]*(?:,| or | vs| and )[^.;\n]*\.?$")
_NOT_YET = lazy(r"(?i)\b(?:not yet|to be|(?:yet|still|needs?) to) (?:confirm|verif)\w*|\bnot verified")
_FURTHER_CLAUSE = lazy(r", (?!but|though|although|however|yet)")
_BUT = ("but", "though", "although", "however", "yet")
_H = frozenset({"H"})


class Unconcluded(NamedTuple):
    entry: Item
    is_sure: bool  # False where the entry may conclude in words that we do not know.


def _is_written(entry: Item, phase: Phase) -> bool:
    return not phase.placeholders or not any(entry.extent.touches(left.span.start) for left in phase.placeholders[:50])


def _is_signed(text: str) -> bool:
    return without_marks(text) != text


def without_choice(reason: Phase) -> Iterator[Unconcluded]:
    """The entries that list options and take none."""
    found = list(_without_choice(reason))
    return iter(found if found and is_english(reason.text) else ())


def _without_choice(reason: Phase) -> Iterator[Unconcluded]:
    entries, known = reason.items("entries"), reason.grammar.words
    if not entries or not reason.passage:
        return
    # A closing line may decide for all of them.
    end = entries[-1].extent.end
    closing = "\n".join(unit.text for unit in reason.units if unit.span.start > end)
    if mentions(closing, known["choice"]):
        return
    chosen = [_chooses(entry, known["choice"]) for entry in entries]
    is_custom = 2 * sum(chosen) >= len(entries)
    for entry, chooses in zip(entries, chosen, strict=True):
        if chooses or not _is_written(entry, reason):
            continue
        said = _statements(entry)
        wavers = said and mentions(said[-1], known["undecided"]) and mentions(entry.text, known["contrast"])
        if wavers or _lists_options(entry, is_custom=is_custom) or (len(said) == 1 and _OPTIONS.search(entry.text)):
            yield Unconcluded(entry, True)
        elif len(said) > 1 and all(mentions(statement, _BUT) for statement in said):
            # A further clause may tip the balance.
            yield Unconcluded(entry, is_custom and not any(map(_FURTHER_CLAUSE.search, said)))


def _chooses(entry: Item, choice: tuple[str, ...]) -> bool:
    if _POINTS.search(entry.text):
        return True
    said = _statements(entry)
    orders = any(words(statement)[0] in ("take", "keep", "go") for statement in said)
    return orders or _is_signed(entry.text) or mentions("\n".join(said), choice)


def _statements(entry: Item) -> list[str]:
    """What it says after its title."""
    head, _, rest = entry.text.partition("\n")
    _, colon, said = head.partition(": ")
    return sentences(f"{said if colon or rest else head}\n{rest}")


def _lists_options(entry: Item, *, is_custom: bool) -> bool:
    """Whether it is a title, and under that nothing but options, each with its name."""
    lines = lines_of(entry)
    options = [line for line in lines[1:] if line.text.strip() and words(line.text) != ["options"]]
    if len(options) < 2 or words(lines[0].content.partition(": ")[2]):
        return False
    if len(sentences(options[-1].content)) > max(len(sentences(line.content)) for line in options[:-1]):
        return False  # What the last one says besides may be the choice.
    if all(_OPTION.match(line.content.lstrip("*")) for line in options):
        return True
    weighed = sum(mentions(line.text, _BUT) for line in options)
    return all(map(_is_named, options)) and (weighed == len(options) or (is_custom and weighed > 0))


def _is_named(line: Line) -> bool:
    parts = ("pro", "pros", "con", "cons", "trade*", "risk*", "why", "reason*", "cost*", "benefit*", "note")
    return bool(line.bullet) and line.label is not None and not mentions(line.label.name.text, parts)


def without_verdict(coverage: Coverage, judged_later: set[str]) -> Iterator[Unconcluded]:
    """The entries that neither confirm nor reject their hypothesis."""
    verify = coverage.answers[0]
    known = verify.grammar.words
    verdicts = (*known["verdict"], *known["other_verdict"])
    # A caption such as `Rejected:` judges all that stands under it.
    if not is_english(verify.text) or any(
        is_caption(u) and not u.numbers and _judges(u.text, verdicts) for u in verify.units if u.form is not Form.TABLE
    ):
        return
    said = defaultdict(list)
    for unit in verify.units:
        for number in named_numbers(unit.text, _H) if _judges(unit.text, verdicts) else ():
            said[number].append(unit)
    pairs = {entry: item for item, entry in coverage.pairs if verify.extent.touches(entry.span.start)}
    bare = {entry: item for entry, item in pairs.items() if not _judges(entry.text, verdicts)}
    for entry, hypothesis in bare.items():
        is_judged_elsewhere = any(number in said or number in judged_later for number in hypothesis.numbers)
        if is_judged_elsewhere or not _is_written(entry, verify) or (verify.holds_code and not words(entry.title)):
            continue
        is_restated = stems(entry.text) <= stems(hypothesis.text) and not mentions(entry.text, known["negation"])
        if is_restated or mentions(entry.text, known["unexamined"]):
            yield Unconcluded(entry, True)
        elif not mentions(entry.text, ("no", "not", "never", "nothing", "none")) and "n't" not in entry.text:
            yield Unconcluded(entry, len(bare) == 1 and len(pairs) > 1 and len(words(entry.text)) > 4)


def _judges(text: str, verdicts: tuple[str, ...]) -> bool:
    return _is_signed(text) or mentions(_NOT_YET.sub("", text), verdicts)
