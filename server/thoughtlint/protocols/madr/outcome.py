"""Whether a decision record's outcome gives a reason. It may stand anywhere in it."""

from collections.abc import Iterator

from thoughtlint.grammar.model import FieldSpec
from thoughtlint.model.items import Field, Form, Item
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.choices import split_quoted
from thoughtlint.reading.body.units import is_caption, read_units, under
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import is_english, mentions, sentences, words

CHOICE, REASON = "Chosen option", "Reason"
_OPEN_BECAUSE = lazy(r"(?i)\b(?:because(?: of)?|since|due to)\b(?P<trail>[\s:.…*_]{0,8})$")
_BARE_ARGUMENT = lazy(r"(?i)\W{0,6}(?:good|bad|neutral)\W{1,6}because\W{0,8}$")
_REMARK = lazy(r"\s[-–—]\s|[—(]|:\s")
_LONGEST_CAPTION = 5  # In words.
_SHORTEST_REASON = 3  # In words, where no cue shows it.


def read_reason(phase: Phase) -> None:
    """Decides afresh whether the reason is absent."""
    spec, choice = phase.spec.fields[REASON], phase.fields.get(CHOICE)
    phase.absent = [other for other in phase.absent if other is not spec]
    if choice is None or not choice.text or not (spec.required or spec.advised):
        return
    if _gives_reason(choice, spec) or any(_arguments(phase, choice)) or _follows_as_section(phase, spec):
        return
    if opening := _OPEN_BECAUSE.search(choice.value.text):
        end = opening.start("trail")
        # The fix then writes after the author's own "because".
        phase.fields.setdefault(REASON, Field(spec, Value("", choice.value.span.part(end, end)), choice.span))
    if REASON in phase.fields or is_english(phase.text):
        phase.absent = [*phase.absent, spec]


def _gives_reason(choice: Field, spec: FieldSpec) -> bool:
    text = plain(choice.text)
    opening = _OPEN_BECAUSE.search(text)
    quoted = split_quoted(text)
    if opening:
        return len(sentences(quoted[1] if quoted else text)) > 1
    if quoted:
        return mentions(quoted[1], spec.cues) or len(words(quoted[1])) >= _SHORTEST_REASON
    remark = _REMARK.split(text)[1:]
    is_explained = bool(remark) and len(words(remark[-1])) >= _SHORTEST_REASON
    return is_explained or mentions(text, spec.cues) or len(sentences(text)) > 1


def _arguments(phase: Phase, choice: Field) -> Iterator[Item]:
    """What the outcome says beside the choice, but for what speaks against it."""
    return _said_in([unit for unit in phase.units if unit is not choice.unit], phase, choice)


def _said_in(units: list[Item], phase: Phase, choice: Field | None = None) -> Iterator[Item]:
    at = 0
    while at < len(units):
        unit = units[at]
        if _is_against(unit, phase):
            at += len(under(units, at))
        elif not _only_names(unit) and words(unit.text) and not _BARE_ARGUMENT.match(unit.text):
            names_choice = choice is not None and not choice.value.text and unit.text == choice.text
            if not names_choice:
                yield unit
        at += 1


def _only_names(unit: Item) -> bool:
    """A sentence that leads in to a list or to code says something itself."""
    return is_caption(unit) and len(words(unit.text)) <= _LONGEST_CAPTION


def _is_against(unit: Item, phase: Phase) -> bool:
    opening = unit.label.name.text if unit.label else unit.text.partition(",")[0]
    return unit.form is not Form.TABLE and " ".join(words(opening)) in phase.grammar.words["no_reason"]


def _follows_as_section(phase: Phase, spec: FieldSpec) -> bool:
    """`## Rationale` or `## Consequences`, beside the outcome rather than under it."""
    if phase.passage is None:
        return False
    names, level = (*spec.names, *phase.grammar.words["reason_headings"]), phase.passage.header.line.level
    lines: list[Line] = []
    inside = False
    for line in phase.passage.rest:
        if 0 < line.level <= level:
            inside = starts_with_any(line.content.lstrip("0123456789. "), names)
        if inside and line.kind is not Kind.INDENTED:
            lines.append(line)
    return any(_said_in(read_units(lines), phase))
