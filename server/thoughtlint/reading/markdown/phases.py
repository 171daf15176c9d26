"""From a header and the lines below it to a phase, for any grammar."""

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.header import Header, Naming, Passage, Role
from thoughtlint.model.items import Item
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.fields import read_fields
from thoughtlint.reading.body.item_fields import read_list_with_fields
from thoughtlint.reading.body.lists import read_list
from thoughtlint.reading.body.placeholders import find_placeholders, may_hold_placeholder
from thoughtlint.reading.body.units import numbers_in, read_units
from thoughtlint.reading.markdown.headers import rest_of
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.values import starts_with_any

_EMPTY = (Kind.BLANK, Kind.RULE)
_WORDLESS = (*_EMPTY, Kind.FENCED)
_ITEM_NUMBERS = lazy(r"[^\W\d]{0,12} ?#?(\d{1,4}(?:(?:[,&+–-]| and | ?& ?|, )\d{1,4})*)")


def passage_of(header: Header, lines: list[Line]) -> Passage:
    lines = lines[1:]
    level = header.line.level if header.role is Role.HEADING else 6
    end = next((at for at, line in enumerate(lines) if 0 < line.level <= level), len(lines))
    body = lines[:end]
    underline = body[:1] if header.line.level and body and "#" not in header.line.raw[:4] else []
    last = next((line for line in reversed(body) if line.kind not in _EMPTY), [header.line, *underline][-1])
    return Passage(header, body, lines[end:], last)


def read_phase(grammar: Grammar, passage: Passage, spec: PhaseSpec | None) -> Phase:
    """All but its fields and lists, which `read_body` adds."""
    header, line = passage.header, passage.header.line
    label = line.part(len(line.margin), len(line.raw[: header.body_at].rstrip()))
    phase = Phase(grammar, spec or header.spec, label, header.name, passage)
    phase.naming = header.naming
    first, last = (passage.opener or header).line, passage.closer.line if passage.closer else passage.last
    phase.extent = first.whole.through(last.whole)
    phase.heading_follows = bool(passage.rest)
    phase.values = {name: value for name, value in (("number", header.number), ("tag", header.tag)) if value}
    phase.numbers = numbers_in(header.number.text if header.number else _item_numbers(grammar, header, phase.spec))
    _read_text(phase, passage)
    return phase


def _item_numbers(grammar: Grammar, header: Header, spec: PhaseSpec) -> str:
    """The `2` of `REASON — Step 2`."""
    if not spec.for_each:
        return ""
    item = grammar.lists[spec.for_each][1].item
    match = _ITEM_NUMBERS.match(header.subtitle.lower().removeprefix(item.lower()))
    return match[1] if match else ""


def _read_text(phase: Phase, passage: Passage) -> None:
    header, spec = passage.header, phase.spec
    # Indented lines are code, except inside a block.
    code = None if header.role is Role.NAME else Kind.INDENTED
    readable = [line for line in passage.lines if line.kind is not code]
    worded = [line for line in readable if line.kind not in _WORDLESS]
    inline = plain(header.line.raw[header.body_at :])
    phase.empty = not inline and all(line.kind in _EMPTY for line in passage.lines)
    if may_hold_placeholder("\n".join([line.text for line in (header.line, *worded)]), phase.grammar):
        phase.placeholders = [
            line.value(*match.span())
            for line in (header.line, *worded)
            for match in find_placeholders(line.text, phase.grammar)
        ]
    if header.naming is Naming.PLACEHOLDER:
        phase.placeholders = [
            header.name,
            *(one for one in phase.placeholders if one.span.start > header.name.span.end),
        ]
    if spec.fields or spec.lists:
        after_label = [rest_of(header.line, header.body_at)] if inline and header.role is Role.LABEL else []
        phase.units = read_units([*after_label, *readable])
    phase.text = "\n".join([inline, *[plain(line.shown) for line in worded]]).strip()
    phase.ends_run = bool(spec.ends_run) and starts_with_any(phase.text, spec.ends_run)


def read_body(phase: Phase) -> None:
    taken: set[Item] = read_fields(phase) if phase.spec.fields else set()
    for name, spec in phase.spec.lists.items():
        if spec.fields:
            found = phase.lists[name] = read_list_with_fields(spec, phase.header, phase.units, taken)
        else:
            found = phase.lists[name] = read_list(spec, phase.header, phase.units, taken)
        if found.caption:
            taken.update(found.units)
