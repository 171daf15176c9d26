"""Inlay hints: each subject's own, and the totals of matrices."""

from collections.abc import Iterator

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import matrices_of, subjects_in
from thoughtlint.ide.scores import missing_total
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.views import Hint


def by_subject(report: Report, start: int, end: int) -> Iterator[list[Hint]]:
    for subject in subjects_in(report, start, end):
        totals = (hint for matrix in matrices_of([subject]) for hint in _totals(matrix))
        yield [hint for hint in (*totals, *subject.hints()) if start <= hint.offset <= end]


def _totals(matrix: Matrix) -> Iterator[Hint]:
    for option in matrix.options:
        if option.total_cell and (text := missing_total(matrix, option)):
            yield Hint(option.total_cell.span.end, text)
        elif option.total_cell and option.total and (exact := matrix.wrong_total(option)) is not None:
            yield Hint(option.total_cell.span.end, f"= {option.total.like(exact)}")
