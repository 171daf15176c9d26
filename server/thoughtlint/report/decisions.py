"""What a run decided, and by how much."""

from __future__ import annotations

from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.model.run import Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.deep_reasoning.audit import Audit
from thoughtlint.protocols.deep_reasoning.outline import DECISION
from thoughtlint.protocols.deep_reasoning.run import DeepRun
from thoughtlint.protocols.deep_reasoning.selection import same_option
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.report.model import Decision, Score
from thoughtlint.text.words import excerpt

_WIDTH = 120


def decision_of(subject: Subject) -> Decision | None:
    if isinstance(subject, Matrix):
        return _scored(subject, None)
    if isinstance(subject, DeepRun):
        return _deep(subject)
    if isinstance(subject, Audit) and subject.record:
        return _stated(subject.record.node.word("metadata", "selectedApproach"))
    if isinstance(subject, Run):
        choices = (field for phase in subject.phases for field in phase.fields.values() if field.spec.one_of)
        return next((_stated(field.text) for field in choices), None)
    return None


def _deep(run: DeepRun) -> Decision | None:
    selected = run.selection[1] if run.selection else run.decided
    if selected and run.matrix:
        # The summary repeats the matrix, and the selection may be a row of either.
        row = selected if selected in run.matrix.options else same_option(selected.name.text, run.matrix.options)
        return (_scored(run.matrix, row) if row else None) or _stated(selected.name.text)
    phase = run.first(DECISION)
    field = phase.fields.get("Selected") if phase else None
    if field:
        return _stated(field.text)
    leader = _scored(run.matrix, None) if run.matrix else None
    return leader if leader and leader.choice else None


def _stated(choice: str) -> Decision | None:
    return Decision(excerpt(choice, _WIDTH)) if choice.strip() and not has_placeholder(choice) else None


def _scored(matrix: Matrix, selected: Option | None) -> Decision | None:
    """By the right totals, whatever the table shows. With no selection, the best is the choice."""
    ranking = matrix.ranking
    if len(ranking) < 2:
        return None
    tied = selected is None and ranking[0][0] == ranking[1][0]
    chosen = selected or ranking[0][1]
    total = next(total for total, option in ranking if option is chosen)
    rival_total, rival = next(pair for pair in ranking if pair[1] is not chosen)
    margin = rival_total - total if matrix.lowest_wins else total - rival_total
    scores = tuple(Score(_name(option), total, option is chosen and not tied) for total, option in ranking)
    return Decision("" if tied else _name(chosen), margin, _name(rival), scores, stated=selected is not None)


def _name(option: Option) -> str:
    return excerpt(option.name.text)
