"""Which approach a name, a status or a sentence of a deep-reasoning run means."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.matrices.matrix import Matrix, Option
from thoughtlint.reading.model import Phase
from thoughtlint.syntax.line import plain
from thoughtlint.text.words import find_phrase, mentions, sentences, share, squash, stems

# `B.`, `Option 2:` and `B Render queue`; but "A queue" opens with the article.
_LEADING_LETTER = re.compile(
    r"\W{0,4}(?:(?:[^\W\d]{2,12}(?: án)? )?([A-H]|\d)(?:\s?[.,:)(–—]|\s-\s|$)|([B-H])\s|(A)\s(?![a-z]))"
)
_NAMED_LETTER = re.compile(r"(?i:approach|option|alternative)(?:es|s)?\s\(?([A-H]|\d)\b")
# A capital by itself is an approach, unless it is the article.
_BARE_LETTER = re.compile(
    r"(?<![\w'/-])([B-H])(?![\w/+#-])|(?<=[a-z,] )(A)\b"
    r"|\b(A)(?=['’.,:;)]| [(–—-]| (?:is|was|has|and|or|but|because|only|\w+s|would|can|will|did)\b)"
)
_CHOOSING = re.compile(
    r"\b(?:select(?:ed)?|choose|chose|go(?:ing)? with|adopt(?:ed)?|pick(?:ed)?|proceed with|recommend"
    r"|(?:winner|choice|decision|recommendation|approach) is)\b:? (?!because|for |over |as |since )(.+)",
    re.I,
)
_CHOSEN = re.compile(
    r"(?<![^,])([^,]+) (?:(?:is|was)(?: \w+ly| therefore)? (?:selected|chosen|adopted|the winner|our choice)"
    r"|wins(?! (?:on|in|only|for)\b))",
    re.I,
)
_GROUNDS = re.compile(r"[,;]| (?:because|over|rather|instead|since|as|with|and|but) ")
_HEDGES = ("not", "never", "reject*", "discard*", "if", "would", "could", "might", "initially", "at first")
_SELECTED_MARKS = "✅✓✔⭐🏆"
_DOOR = re.compile(r"\b(one|two|1|2)[\s-]?way", re.I)


def letter_of(name: str) -> str:
    match = _LEADING_LETTER.match(name)
    return "".join(match.groups("")) if match else ""


def title_of(name: str) -> set[str]:
    match = _LEADING_LETTER.match(name)
    return stems(name[match.end() :] if match else name) - {"select", "approa", "option"}


def approach_letters(text: str) -> set[str]:
    """The `B` of each `Approach B`."""
    return set(_NAMED_LETTER.findall(text))


def _letters(text: str) -> set[str]:
    return approach_letters(text) | {"".join(groups) for groups in _BARE_LETTER.findall(text)}


def door_at(text: str) -> int | None:
    """Where the text first names a door."""
    match = _DOOR.search(text)
    return match.start() if match else None


def door_in(text: str) -> str | None:
    doors = {"One-Way" if word.lower() in ("one", "1") else "Two-Way" for word in _DOOR.findall(text)}
    return doors.pop() if len(doors) == 1 else None


def door_stated(text: str) -> str | None:
    """The door that the text opens with, since a remark after it may name the other; else the only one named."""
    if opening := _DOOR.match(text.lstrip("*_` ")):
        return door_in(opening[0])
    return None if mentions(text, ("not", "no")) else door_in(text)


def _is_same(name: str, other: str) -> bool:
    if letter_of(name) and letter_of(other):
        return letter_of(name) == letter_of(other)
    return bool(title_of(name)) and title_of(name) == title_of(other)


def same_option(name: str, options: Iterable[Option]) -> Option | None:
    matches = [option for option in options if _is_same(name, option.name.text)]
    return matches[0] if len(matches) == 1 else None


def options_named(text: str, options: Sequence[Option]) -> list[Option]:
    """The options that the text names, by letter or by their whole title."""
    letters, found = _letters(text), stems(text)
    return [
        option
        for option in options
        if letter_of(option.name.text) in letters or share(title_of(option.name.text), found) == 1
    ]


def selected_in(matrix: Matrix, grammar: Grammar) -> list[Option] | None:
    """The options that the Status column selects, or None where its statuses are not understood."""
    statuses = {option: option.status.text if option.status else "" for option in matrix.options}
    if any(map(has_placeholder, statuses.values())):
        return None
    verdicts = {option: _selects(status, grammar) for option, status in statuses.items()}
    selected = [option for option, verdict in verdicts.items() if verdict]
    return None if not selected and None in verdicts.values() else selected


def _selects(status: str, grammar: Grammar) -> bool | None:
    chosen, refused = find_phrase(status, grammar.words["selected"]), find_phrase(status, grammar.words["rejected"])
    if chosen:
        return not refused or chosen.start() < refused.start()
    if refused:
        return False
    if not squash(status):
        return any(mark in status for mark in _SELECTED_MARKS)
    return None


def decided_in(phase: Phase, options: Sequence[Option]) -> Option | None:
    """The approach that Phase 4 clearly selects: under its label, or else in its prose."""
    field = phase.fields.get("Selected")
    if field and (stated := plain(field.value.text) or _lone_line(field.text)) and (found := _meant(stated, options)):
        return found
    chosen = {option for phrase in _choices(phase.text) if (option := _meant(phrase, options))}
    return chosen.pop() if len(chosen) == 1 else None


def _lone_line(text: str) -> str:
    """Under a heading, a short first line is the selection itself, and a longer one is argument."""
    line = text.partition("\n")[0]
    return line if len(line.split()) <= 7 else ""


def _meant(phrase: str, options: Sequence[Option]) -> Option | None:
    clause = _GROUNDS.split(phrase, maxsplit=1)[0].partition(". ")[0]
    if mentions(clause, _HEDGES):
        return None
    if letter_of(clause) and (lead := same_option(clause, options)):
        return lead
    named = options_named(f"{clause}.", options)
    return named[0] if len(named) == 1 else None


def _choices(text: str) -> Iterator[str]:
    """What each sentence that chooses something says is chosen."""
    for sentence in sentences(text):
        sentence = sentence[:400]
        match = _CHOSEN.search(sentence) or _CHOOSING.search(sentence)
        if match and not mentions(sentence[: match.end(1) if match.re is _CHOSEN else match.start(1)], _HEDGES):
            yield match[1]


def favours_an_approach(phase: Phase, grammar: Grammar) -> bool:
    """Whether prose outside the labelled parts opens with an approach, and says nothing against it."""
    labelled = "\n".join(field.text for field in phase.fields.values())
    opening = next(iter(sentences(phase.text)), "")
    against = (*_HEDGES, *grammar.words["rejected"], "lose*", "lost", "fail*", "only", "too")
    is_labelled = opening.partition(":")[2].strip() in labelled if ":" in opening else opening in labelled
    return len(_letters(opening)) == 1 and not is_labelled and not mentions(opening, against)
