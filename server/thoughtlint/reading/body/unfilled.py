"""The parts of a phase in Markdown that hold only filler, or the hint that their template gave."""

from collections.abc import Iterator
from functools import lru_cache

from thoughtlint.grammar.model import FieldSpec, Grammar, ListSpec, PhaseSpec
from thoughtlint.model.items import Field, Item, ItemList
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.filler import Blanks, blanks_of, hint, is_filler
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.body.units import lines_of
from thoughtlint.syntax.line import Kind
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.values import starts_with_any

_SEPARATOR = lazy(r"[:;](?=\s)|[：→\n]|\s(?:[-–—|]|[-=]>)\s")
_BECAUSE = lazy(r"\bbecause\s(?!\s*(?:\.\.|…))")  # A reason that trails off is reported as absent.

_NOBODY = ("-", "--", "–", "—", "unassigned", "nobody")


def unfilled_parts(phase: Phase) -> list[Value]:
    if not phase.judged or phase.passage is None or phase.spec.position < 0:
        return []
    found = list(_in_body(phase)) or [
        *_in_fields(phase),
        *(value for listed in phase.lists.values() for value in _in_list(listed, phase.grammar)),
        *(value for listed in phase.lists.values() if listed.spec.fields for value in _in_items(listed, phase.grammar)),
    ]
    subtitle = phase.passage.header.subtitle
    if phase.spec.subtitle and is_filler(subtitle, hint(phase.spec.subtitle)):
        found.append(Value(subtitle, phase.passage.header.line.span))
    # A field may stand within another, and a line be read for two lists.
    once = {value.span.end: value for value in found if not has_placeholder(value.text, phase.grammar)}
    return list(once.values())


def _source_hints(grammar: Grammar, *, least_words: int = 3) -> list[str]:
    """Without their brackets, the short ones are ordinary words."""
    return [hint(text) for text in grammar.placeholders if len(text.split()) >= least_words]


@lru_cache(maxsize=256)
def body_blanks(spec: PhaseSpec, grammar: Grammar) -> Blanks:
    hints = _source_hints(grammar, least_words=1 if spec.template else 3)
    may_be_none = spec.may_be_none or not spec.required
    return blanks_of(spec.template or "", hint(spec.help), *hints, may_be_none=may_be_none)


def _in_body(phase: Phase) -> Iterator[Value]:
    assert phase.passage is not None
    if phase.fields or any(listed.items for listed in phase.lists.values()):
        return
    text = _unfilled(phase.text, body_blanks(phase.spec, phase.grammar))
    if not text or phase.holds_code or phase.passage.last.raw.rstrip(" .").endswith("`"):
        return
    header = phase.passage.header
    lines = [line for line in phase.passage.lines if line.kind not in (Kind.BLANK, Kind.RULE)]
    is_inline = header.line.raw[header.body_at :].strip(" *_") or not lines
    yield Value(text, header.line.value(header.body_at, len(header.line.raw)).span if is_inline else lines[0].span)


def _unfilled(text: str, blanks: Blanks) -> str:
    """All of the text, or the reason that its template asks for, or nothing."""
    if blanks.is_unfilled(text):
        return text
    because = _BECAUSE.search(text) if ("because",) in blanks.frames else None
    return text[because.start() :] if because and blanks.is_unfilled(text[because.end() :]) else ""


@lru_cache(maxsize=512)
def _field_blanks(spec: FieldSpec, grammar: Grammar, *, hints_only: bool) -> Blanks:
    offered = " / ".join(spec.values) if len(spec.values) > 1 else " to ".join(map(str, spec.range))
    hints = [hint(offered), hint(spec.help or spec.title), hint(spec.type), *_source_hints(grammar)]
    may_be_none = spec.may_be_none or not spec.required or bool(spec.values)
    return blanks_of(spec.template or "", *hints, may_be_none=may_be_none, hints_only=hints_only)


def _in_fields(phase: Phase) -> list[Value]:
    """An optional field may hold filler, unless the phase holds nothing else."""
    fields = phase.fields.values()
    found = [value for field in fields for value in _in_field(field, phase.grammar, is_needed=True)]
    if not found or len(found) == len(phase.units):
        return found
    return [
        value
        for field in fields
        for value in _in_field(field, phase.grammar, is_needed=field.spec.required or field.spec.advised)
    ]


def _in_field(field: Field, grammar: Grammar, *, is_needed: bool) -> Iterator[Value]:
    spec = field.spec
    is_allowed = starts_with_any(field.text, (*spec.values, *spec.synonyms))
    hints_only = is_allowed or not field.exact or not is_needed
    text = _unfilled(field.text, _field_blanks(spec, grammar, hints_only=hints_only))
    # With no value on its line, `…` stands for a code fence.
    if text and (field.value.text or text != "…") and not (field.unit and ends_in_code(field.unit)):
        yield Value(text, field.value.span if field.value.text else field.span)


def _in_items(listed: ItemList, grammar: Grammar) -> Iterator[Value]:
    """Their fields, and the words that the fields are about."""
    blanks = _item_blanks(listed.spec, grammar, may_be_none=listed.spec.may_be_none)
    for item in listed.items:
        if "\n" in item.text and item.fields and blanks.is_unfilled(item.title) and not blanks.is_unfilled(item.text):
            yield Value(item.title, item.span)
        for field in item.fields.values():
            spec = field.spec
            if spec.required and not (spec.may_be_none or spec.values) and field.text.lower() in _NOBODY:
                yield field.value
            else:
                yield from _in_field(field, grammar, is_needed=spec.required or spec.advised)


def ends_in_code(item: Item) -> bool:
    lines = lines_of(item)
    return bool(lines) and (lines[-1].raw.rstrip(" .|").endswith("`") or item.extent.end > lines[-1].whole.end)


@lru_cache(maxsize=256)
def _item_blanks(spec: ListSpec, grammar: Grammar, *, may_be_none: bool) -> Blanks:
    title = grammar.lists[spec.covers][1].item if spec.covers else "requirement" if spec.of_requirements else ""
    hints = [spec.template or hint(spec.item), hint(title), *_source_hints(grammar)]
    return blanks_of(*hints, may_be_none=may_be_none)


def words_of(item: Item) -> str:
    """Its text, without the id or the mark that opens it."""
    return item.text[max(item.text.find(item.title), 0) :] if item.title else item.text.partition("\n")[2]


def _in_list(listed: ItemList, grammar: Grammar) -> Iterator[Value]:
    spec = listed.spec
    whole = _item_blanks(spec, grammar, may_be_none=spec.may_be_none)
    # `Empty input → None` is an answer.
    rest = _item_blanks(spec, grammar, may_be_none=spec.may_be_none or not spec.covers)
    has_two_parts = bool(spec.covers) or (spec.template or "").count("[TODO:") > 1
    for item in listed.items or listed.units:
        text = item.label.value.text if item is listed.caption and item.label else words_of(item)
        if not whole.is_unfilled(text):
            cut = _SEPARATOR.search(text) if has_two_parts and listed.items else None
            text = text[cut.end() :].strip() if cut and rest.is_unfilled(text[cut.end() :]) else ""
        if text and not ends_in_code(item) and (listed.items or len(listed.units) == 1):
            yield Value(text, item.span)
