"""What stands at an offset, or in a range."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from thoughtlint.engine.declarations import DocumentInfo, declaration
from thoughtlint.engine.report import Report
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.text.source import Source


def on_offer(info: DocumentInfo, report: Report) -> Sequence[Grammar]:
    """The protocols whose templates make sense. A declared file has its own, and any that it holds already."""
    declared = report.reading.context.declared or declaration(info, report.reading.directives, None)[0]
    if not declared:
        return info.grammars
    held = {subject.grammar for subject in report.subjects}
    return [grammar for grammar in info.grammars if grammar.name == declared or grammar in held]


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


def other_at(report: Report, offset: int) -> Subject | None:
    """The last subject that begins before the offset, shows progress and is no run."""
    others = (subject for subject in reversed(report.subjects) if not isinstance(subject, Run))
    return next((subject for subject in others if subject.progress and subject.extent.start <= offset), None)


def subjects_at(report: Report, offset: int) -> list[Subject]:
    """Those around the offset that are no runs, and then `run_at`."""
    around = [subject for subject in report.subjects if not isinstance(subject, Run) and subject.extent.touches(offset)]
    return [*around, run] if (run := run_at(report, offset)) else around


def subjects_in(report: Report, start: int, end: int) -> Iterator[Subject]:
    return (subject for subject in report.subjects if subject.extent.start <= end and start <= subject.extent.end)


def phase_at(report: Report, offset: int) -> Phase | None:
    run = run_at(report, offset)
    return phase_in(run, report.source, offset) if run else None


def phase_in(run: Run, source: Source, offset: int) -> Phase | None:
    candidates = run.phases_near(offset, offset)
    line_start = source.line_start(offset)
    return next(
        (phase for phase in candidates if phase.extent.start <= offset and line_start <= phase.extent.end), None
    )


def matrices_of(subjects: Iterable[Subject]) -> Iterator[Matrix]:
    for subject in subjects:
        inner = subject.own_matrices if isinstance(subject, Run) else (subject, *subject.parts)
        yield from (part for part in inner if isinstance(part, Matrix))


def matrices_at(report: Report, offset: int) -> list[Matrix]:
    return [matrix for matrix in matrices_of(subjects_at(report, offset)) if matrix.extent.touches(offset)]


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
