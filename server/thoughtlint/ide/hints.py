"""Inlay hints: each subject's own, and the totals of matrices."""

from collections.abc import Iterator

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import matrices_of, subjects_in
from thoughtlint.ide.scores import missing_total
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.views import Hint


def hints(report: Report, start: int, end: int) -> list[Hint]:
    subjects = subjects_in(report, start, end)
    found = [hint for matrix in matrices_of(subjects) for hint in _totals(matrix)]
    found += [hint for subject in subjects for hint in subject.hints()]
    return sorted(hint for hint in found if start <= hint.offset <= end)


def _totals(matrix: Matrix) -> Iterator[Hint]:
    for option in matrix.options:
        if option.total_cell and (text := missing_total(matrix, option)):
            yield Hint(option.total_cell.span.end, text)
        elif option.total_cell and option.total and (exact := matrix.wrong_total(option)) is not None:
            yield Hint(option.total_cell.span.end, f"= {option.total.like(exact)}")
