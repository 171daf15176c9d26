"""A scoring table in a run whose grammar has a choice: that choice is the table's."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.items import Field
from thoughtlint.model.matrix import Choice, Matrix
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.reading.tables.choice import argued, option_meant, remarks_in
from thoughtlint.reading.tables.grounds import Argument, prose_in, prose_of

_MOST_TABLES = 12  # With more, the choice is not the outcome of one of them.


def with_choices(tables: Sequence[Subject], others: Sequence[Subject]) -> list[Subject]:
    """A table belongs to the last such run that starts above it, or else to the first."""
    choosing = {grammar for grammar in {subject.grammar for subject in others} if _has_choice(grammar)}
    runs = [run for run in others if run.grammar in choosing and isinstance(run, Run)] if choosing else []
    if not runs:
        return list(tables)
    runs.sort(key=lambda run: run.header.start)
    held: dict[Run, list[Matrix]] = defaultdict(list)
    for table in tables:
        assert isinstance(table, Matrix)
        if len(table.options) > 1:
            count = bisect_right(runs, table.header.start, key=lambda run: run.header.start)
            held[runs[max(count - 1, 0)]].append(table)
    decided: dict[Subject, Matrix] = {}
    for run, matrices in held.items():
        pairs = [(matrix, _as_chosen_from(matrix, run)) for matrix in matrices] if len(matrices) <= _MOST_TABLES else []
        if chosen := [(matrix, twin) for matrix, twin in pairs if twin is not matrix]:
            matrix, twin = min(chosen, key=lambda pair: _disagreement(pair[1]))
            decided[matrix] = twin
    return [decided.get(table, table) for table in tables]


def _has_choice(grammar: Grammar) -> bool:
    return any(field.one_of for spec in grammar.phases.values() for field in spec.fields.values())


def _disagreement(matrix: Matrix) -> tuple[bool, bool, bool]:
    """Of several tables, such as the same one under other weights, the choice rests on the one that it fits best."""
    choice = matrix.choice
    assert choice is not None
    is_misquoted = any(matrix.misquoted(quote) is not None for quote in choice.quotes)
    return not matrix.seems_best(choice.option), matrix.leader_over(choice.option) is not None, is_misquoted


def _as_chosen_from(matrix: Matrix, run: Run) -> Matrix:
    if matrix.for_run is None or matrix.for_run[0] is not run:
        fields = ((phase, field) for phase in run.phases for field in phase.fields.values() if field.spec.one_of)
        choices = (_choice(matrix, run, *found) for found in fields)
        choice = next(filter(None, choices), None)
        matrix.for_run = run, matrix.with_choice(choice) if choice else matrix
    return matrix.for_run[1]


def _choice(matrix: Matrix, run: Run, phase: Phase, field: Field) -> Choice | None:
    if (option := option_meant(field.value.text or field.text, matrix)) is None:
        return None
    argument, reasons = Argument(matrix, option), prose_of(phase)
    at = run.phases.index(phase)
    later = [line for other in run.phases[at + 1 :] for line in prose_of(other)]
    later += [line for other in run.phases[at:] if other.passage for line in prose_in(other.passage.rest)]
    nearby = (
        any(argument.argues(line.text) or argument.heads_reasons(line.text) for line in later)
        or any(argument.heads_reasons(other.name.text) for other in run.phases)
        or any(argument.objects(line.text) for other in run.phases[:at] for line in prose_of(other))
    )
    statement = argument.statement_in(reasons, field)
    # The field's own label says nothing, whatever a team calls it.
    reasons = [field.value if line.span.touches(field.value.span.start) else line for line in reasons]
    statement = [field.value if line.span.touches(field.value.span.start) else line for line in statement]
    return argued(argument, field.span, statement, [*reasons, *remarks_in(argument)], argued_nearby=nearby)
