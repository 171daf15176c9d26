"""A phase's labelled parts, and which of them are absent."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from thoughtlint.grammar.model import FieldSpec
from thoughtlint.model.items import Field, Form, Item
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.units import is_caption, under
from thoughtlint.text.patterns import lazy
from thoughtlint.text.values import every_number
from thoughtlint.text.words import is_english, mentions, name_key, sentences, stems

_LABEL_WIDTH = 50
_LEADING_NUMBER = lazy(r"\d+")


def _field_of(unit: Item, specs: Iterable[FieldSpec]) -> tuple[FieldSpec, bool] | None:
    if unit.label is None or len(unit.label.key) > _LABEL_WIDTH:
        return None
    key = _LEADING_NUMBER.sub("", unit.label.key, 1) if unit.label.key[:1].isdigit() else unit.label.key
    best, longest = None, 3
    for spec in specs:
        if key in spec.spellings or unit.label.key in spec.spellings:
            return spec, True
        for spelling in spec.spellings:
            if len(spelling) > longest and spelling in key and _could_be_label(unit):
                best, longest = spec, len(spelling)
    return (best, False) if best else None


def _could_be_label(unit: Item) -> bool:
    return unit.label is not None and (is_caption(unit) or len(unit.label.name.text.split()) <= 4)


def read_fields(phase: Phase) -> set[Item]:
    """Fills `fields` and `absent`, and gives the units that the fields hold."""
    specs, units = phase.spec.fields.values(), phase.units
    matches = {at: match for at, unit in enumerate(units) if (match := _field_of(unit, specs))}
    starts = {units[at] for at, (_, exact) in matches.items() if exact}
    taken: set[Item] = set()
    for at, (spec, exact) in matches.items():
        below = _below_label(units, at, starts)
        taken.update([units[at], *below])
        field, earlier = _field(spec, units[at], below, exact=exact), phase.fields.get(spec.name)
        if earlier is None or (exact and not earlier.exact) or (field.text and not earlier.text):
            phase.fields[spec.name] = field
    loose = [unit for unit in units if unit not in taken and unit.form is not Form.TABLE]
    phase.absent = [spec for spec in specs if (spec.required or spec.advised) and _is_absent(spec, phase, loose)]
    return taken


def _below_label(units: list[Item], at: int, starts: set[Item]) -> list[Item]:
    """What belongs to a field, up to the next field at its own depth."""
    label = units[at]
    if label.form is Form.HEADING:
        return under(units, at)
    return list(takewhile(lambda unit: unit not in starts or unit.indent > label.indent, under(units, at)))


def _field(spec: FieldSpec, unit: Item, below: list[Item], *, exact: bool) -> Field:
    assert unit.label is not None
    field = Field(spec, unit.label.value, unit.span, exact=exact)
    field.unit, field.extent = unit, unit.extent.through((below or [unit])[-1].extent)
    wrapped = unit.text.split("\n")[1:]
    field.text = "\n".join([field.value.text, *wrapped, *(part.text for part in below)]).strip()
    if not field.text and field.extent.end > unit.span.end:
        field.text = "…"  # A code fence is its value.
    return field


def _is_absent(spec: FieldSpec, phase: Phase, loose: list[Item]) -> bool:
    if field := phase.fields.get(spec.name):
        return not field.text and not (loose and field.exact is False)
    if _stands_mid_line(spec, phase):
        return False
    loose_text = "\n".join(unit.text for unit in loose)
    if spec.within:
        host = phase.fields.get(spec.within)
        if host is None or len(sentences(host.text)) > 1 or mentions(host.text, spec.cues):
            return False
        return not loose_text and is_english(phase.text)
    if spec.prose and loose_text:
        return False
    if spec.cues:
        # A phase that labels its parts is taken at its word; in prose, the idea may stand anywhere.
        labels_its_parts = len(phase.fields) > 1
        if mentions(loose_text if labels_its_parts else phase.text, spec.cues):
            return False
        return is_english(phase.text) or (labels_its_parts and not loose_text)
    translated = not phase.fields and any(unit.label for unit in loose) and not is_english(phase.text)
    return not translated


def prose_without_value(phase: Phase) -> Iterator[tuple[FieldSpec, Item]]:
    """The fields that prose stands for, though it gives none of their values; each with the start of that prose."""
    for spec in phase.spec.fields.values():
        stood_for = spec.prose and spec.required and spec.name not in phase.fields and spec not in phase.absent
        if not stood_for or not (spec.values or spec.range) or _gives_value(phase.text, spec):
            continue
        extents = [field.extent for field in phase.fields.values()]
        loose = (unit for unit in phase.units if not any(e.start <= unit.span.start < e.end for e in extents))
        if prose := next(loose, None):
            yield spec, prose


def _gives_value(text: str, spec: FieldSpec) -> bool:
    """Anywhere in it and in any form: "We are shipping it"."""
    if spec.range:
        return any(spec.range[0] <= number <= spec.range[1] for number in every_number(text))
    roots, values = stems(text), (*spec.values, *spec.synonyms)
    if mentions(text, tuple(value.lower() for value in values)):
        return True
    return any((stems(value) and stems(value) <= roots) or (not value.isascii() and value in text) for value in values)


def _stands_mid_line(spec: FieldSpec, phase: Phase) -> bool:
    """`Expected: 200. Actual: 200.`, or the field as a column of a table."""
    for unit in phase.units:
        if unit.form is Form.TABLE and any(name_key(cell) in spec.spellings for cell in unit.text.split("|")):
            return unit.text.count("|") > 1 or not spec.prose
    text = phase.text.lower()
    return any(f"{gap}{spec.title.lower()}:" in text for gap in (". ", "| ", "; ", ", ", "— ", "· ", "  ", "\n"))
