"""What to say of the text under the pointer."""

from thoughtlint.engine.report import Report
from thoughtlint.grammar.model import FieldSpec, ListSpec
from thoughtlint.ide.ids import hover_on_citation
from thoughtlint.ide.places import phase_at, subjects_at, total_at
from thoughtlint.ide.scores import explain_total
from thoughtlint.model.findings import Trait
from thoughtlint.model.run import Phase
from thoughtlint.model.views import Hover
from thoughtlint.rules.fields import placeholder_left
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span
from thoughtlint.text.words import counted, excerpt, listed

_WORD = lazy(r"[\w-]+")
_MOST_LACKS = 8


def hover(report: Report, offset: int) -> Hover | None:
    if not report.subjects:
        return None
    tries = (hover_on_citation, _total, _term, _own, _phase)
    return next(filter(None, (find(report, offset) for find in tries)), None)


def _total(report: Report, offset: int) -> Hover | None:
    if (found := total_at(report, offset)) is None or not (lines := explain_total(*found)):
        return None
    option = found[1]
    return Hover(option.total_cell.span if option.total_cell else option.span, excerpt(option.name.text), lines)


def _term(report: Report, offset: int) -> Hover | None:
    near = _WORD.finditer(report.source.text, max(offset - 40, 0), offset + 40)
    word = next((match for match in near if match.start() <= offset <= match.end()), None)
    for subject in subjects_at(report, offset):
        if word and subject.extent.start <= offset and (meaning := subject.terms.get(word[0])):
            return Hover(Span.fixed(*word.span()), word[0], [f"{meaning}."])
    return None


def _own(report: Report, offset: int) -> Hover | None:
    return next((found for subject in report.subjects if (found := subject.hover(offset))), None)


def _phase(report: Report, offset: int) -> Hover | None:
    phase = phase_at(report, offset)
    if phase is None or phase.spec.position < 0:
        return None
    spec = phase.spec
    if phase.header.touches(offset):
        needs = [*map(_list_need, spec.lists.values()), *(_field_need(f) for f in spec.fields.values() if f.required)]
        lists = [("Must hold", needs), ("Still lacks", _lacks(report, phase))]
        form = [f"Form: {spec.template}"] if spec.template else []
        return Hover(phase.header, spec.title, [*filter(None, [spec.help]), *form], [part for part in lists if part[1]])
    for field in phase.fields.values():
        if field.unit and field.unit.label and field.unit.label.name.span.touches(offset):
            return Hover(field.unit.label.name.span, field.spec.title, [f"{_field_need(field.spec)}."])
    return None


def _list_need(spec: ListSpec) -> str:
    if spec.covers:
        return f"one {spec.item} for each of the {spec.covers}"
    return f"at least {counted(spec.at_least, spec.item, spec.name)}" if spec.at_least else f"the {spec.name}"


def _field_need(spec: FieldSpec) -> str:
    allowed = listed(spec.values, "or") or (f"{spec.range[0]} to {spec.range[1]}" if spec.range else spec.help)
    return f"{spec.title}: {allowed}" if allowed else spec.title


def _lacks(report: Report, phase: Phase) -> list[str]:
    """The findings on the phase, and those elsewhere that point at it."""
    start, end = phase.header.start, phase.extent.end
    lacks = [
        finding.message
        for finding in report.findings
        if Trait.ABOUT_THE_RUN not in finding.traits
        and (start <= finding.start <= end or any(related.span.start == start for related in finding.related))
    ][:_MOST_LACKS]
    left = sum(finding.rule == placeholder_left.name and start <= finding.start <= end for finding in report.findings)
    return lacks + ([f"{counted(left, 'placeholder')} to fill in."] if left else [])
