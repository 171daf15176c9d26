"""Whether a part that seems to be missing may be there under a name of the author's own."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice
from weakref import WeakKeyDictionary

from thoughtlint.grammar.model import UNKNOWN, FieldSpec, PhaseSpec
from thoughtlint.model.header import Role
from thoughtlint.model.items import Form
from thoughtlint.model.run import Phase, Run
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Anchor
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import stems

_NEARBY = 12  # In phases, on each side of a gap.
_ABOVE = 20_000  # In characters, above a run.
_LABEL_WORDS = 4
_HEADING = lazy(r"(#{1,6})[ \t]+(.*)")
# Labels that a log of any protocol may hold beside its phases, and that take the place of none.
_ASIDES = frozenset(stems("action input observation note tool command file"))
_UNDERLINES = {"=": 1, "-": 2}


class _Name(NamedTuple):
    """A heading or a label that the grammar does not know."""

    level: int  # 0 for a label.
    stems: frozenset[str]


_own_names: WeakKeyDictionary[Phase, frozenset[_Name]] = WeakKeyDictionary()


def may_hold_phase(run: Run, specs: Iterable[PhaseSpec], before: Phase | None) -> bool:
    """`before` is the phase after the gap, or None at the run's end."""
    place = (
        bisect_left(run.phases, before.header.start, key=lambda phase: phase.header.start)
        if before
        else len(run.phases)
    )
    nearby = run.phases[max(place - _NEARBY, 0) : place + _NEARBY]
    if any(phase.spec is UNKNOWN and phase not in run.order.stand_ins for phase in nearby):
        return True
    if run.node:
        return _has_own_keys(run, run.node)
    return _stands_in({name for phase in nearby for name in _names_in(phase)}, specs, nearby)


def may_follow_phase(first: Phase, specs: Iterable[PhaseSpec], source: Source) -> bool:
    """Whether one of these may stand above a run's first phase, in the same part of the document."""
    if first.passage is None:
        return False
    start, level = first.extent.start, first.passage.header.line.level
    names = []
    for name in _names_upward(source.text[max(start - _ABOVE, 0) : start]):
        names.append(name)
        if name.level and (not level or name.level < level):
            break
    return _stands_in(names, specs, [first])


def may_hold_field(phase: Phase, spec: FieldSpec) -> bool:
    if spec.name in phase.fields or phase.passage is None:
        return False  # Its own label is there, or a schema speaks.
    held = [field.extent for field in phase.fields.values()]
    if spec.cues or spec.prose:  # Only its wording could have told.
        return bool(spec.within) or any(not any(s.touches(unit.span.start) for s in held) for unit in phase.units)
    fields = [field.unit for field in phase.fields.values() if field.unit]
    forms = {unit.form for unit in fields} or {Form.HEADING, Form.BOLD, Form.LEAD, Form.ROW, Form.BULLET}
    captions = {found.caption for found in phase.lists.values()}
    return any(
        unit.label and unit.form in forms and unit not in fields and unit not in captions for unit in phase.units
    )


def _has_own_keys(run: Run, node: Node) -> bool:
    known = {spec.key for spec in run.grammar.phases.values()}
    known.update(run.record.schema.get("properties", ()) if run.record else ())
    return any(key not in known and not pair.value.is_null for key, pair in node.lookup.items())


def _stands_in(names: Iterable[_Name], specs: Iterable[PhaseSpec], phases: list[Phase]) -> bool:
    """By being written as the phases are, or by bearing a part of a phase's name."""
    headers = (phase.passage.header for phase in phases if phase.passage)
    levels = {header.line.level for header in headers if header.role in (Role.HEADING, Role.LABEL, Role.TAGGED)}
    wanted = [stems(name) for spec in set(specs) for name in spec.names]
    return any(
        (name.level in levels and (name.level or not name.stems <= _ASIDES))
        or (name.stems and any(name.stems <= one for one in wanted))
        for name in names
    )


def outline_of(lines: Iterable[Line]) -> list[object]:
    """All that is asked here of the lines under a later heading, and whether they hold text."""
    return [(line.kind, line.level, _name_on(line)) for line in lines]


def _names_in(phase: Phase) -> frozenset[_Name]:
    if phase not in _own_names:
        lines = [*phase.passage.lines, *phase.passage.rest] if phase.passage else []
        known = {field.unit.origin for field in phase.fields.values() if field.unit}
        known.update(found.caption.origin for found in phase.lists.values() if found.caption)
        _own_names[phase] = frozenset(name for line in lines if line not in known and (name := _name_on(line)))
    return _own_names[phase]


def _name_on(line: Line) -> _Name | None:
    if line.kind is Kind.HEADING:
        return _Name(line.level, frozenset(stems(line.content)))
    if line.bullet or line.indent or line.kind is not Kind.TEXT or line.label is None:
        return None
    name = line.label.name.text
    return _Name(0, frozenset(stems(name))) if len(name.split()) <= _LABEL_WORDS else None


def _names_upward(text: str) -> Iterator[_Name]:
    """Read line by line, since a line of code that is taken for a name only makes a fix wait to be asked for."""
    lines = text.splitlines()
    is_front_matter = lines[:1] == ["---"] and "---" in lines[1:]
    underline = 0
    for raw in islice(reversed(lines), len(lines) - (lines.index("---", 1) + 1 if is_front_matter else 0)):
        if heading := _HEADING.match(raw):
            yield _Name(len(heading[1]), frozenset(stems(heading[2])))
        elif underline and raw.strip():
            yield _Name(underline, frozenset(stems(raw)))
        elif not raw.startswith("<!--") and (name := _name_on(Line(Anchor(), 0, raw, raw))):
            yield name
        underline = _UNDERLINES.get(raw[0], 0) if len(set(raw.rstrip())) == 1 else 0
