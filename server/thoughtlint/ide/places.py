"""What stands at an offset, or in a range."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from thoughtlint.engine.report import Report
from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.reasoning_chain.chain import Chain


def run_at(report: Report, offset: int) -> Run | None:
    """The run that the offset is in or after; before any, the first."""
    latest, latest_start = None, -1
    for _, group in groupby(report.runs, key=attrgetter("grammar")):
        runs = list(group)  # One grammar's runs come in the order of the text.
        run = runs[max(bisect_right(runs, offset, key=lambda run: run.extent.start) - 1, 0)]
        start = run.extent.start
        if latest is None or latest_start < start <= offset or start < latest_start > offset:
            latest, latest_start = run, start
    return latest


def phases_up_to(run: Run, offset: int) -> int:
    """How many of the run's phases start at or before the offset."""
    if run.record:  # Keys may stand in any order.
        return sum(phase.extent.start <= offset for phase in run.phases)
    return bisect_right(run.phases, offset, key=lambda phase: phase.extent.start)


def phases_in(report: Report, start: int, end: int) -> Iterator[Phase]:
    """Those that touch the range, and perhaps some more."""
    for run in report.runs:
        if run.extent.start <= end and start <= run.extent.end:
            first = max(phases_up_to(run, start) - 1, 0)
            yield from run.phases if run.record else run.phases[first : phases_up_to(run, end)]


def phase_at(report: Report, offset: int) -> Phase | None:
    if (run := run_at(report, offset)) is None:
        return None
    count = phases_up_to(run, offset)
    candidates = run.phases if run.record else run.phases[max(count - 1, 0) : count]
    line_start = report.source.line_start(offset)
    return next(
        (phase for phase in candidates if phase.extent.start <= offset and line_start <= phase.extent.end), None
    )


def matrices(report: Report) -> Iterator[Matrix]:
    return _matrices_of(report.subjects)


def _matrices_of(subjects: Iterable[Subject]) -> Iterator[Matrix]:
    for subject in subjects:
        if isinstance(subject, Matrix):
            yield subject
        elif isinstance(subject, Run):
            yield from subject.own_matrices
        elif isinstance(subject, Chain):
            yield from (part for part in subject.parts if isinstance(part, Matrix))


def chains(report: Report) -> list[Chain]:
    return [subject for subject in report.subjects if isinstance(subject, Chain)]


def matrices_at(report: Report, offset: int) -> list[Matrix]:
    run = run_at(report, offset)
    apart = (subject for subject in report.subjects if not isinstance(subject, Run))
    return [matrix for matrix in _matrices_of([*apart, *([run] if run else [])]) if matrix.extent.touches(offset)]


def total_at(report: Report, offset: int) -> tuple[Matrix, Option] | None:
    """The option whose total's cell holds the offset, its padding included."""
    text = report.source.text
    for matrix in matrices_at(report, offset):
        for option in matrix.options:
            if (cell := option.total_cell) and abs(offset - cell.span.start) < 400:
                between = text[min(offset, cell.span.end) : max(offset, cell.span.start)]
                if cell.span.touches(offset) or not between.strip(" "):
                    return matrix, option
    return None
