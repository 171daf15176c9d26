"""The cells of a matrix that hold only filler, or the hint that their template gave."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from thoughtlint.model.matrix import Matrix
from thoughtlint.reading.body.filler import hint, is_filler
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import name_key

_HINTS = tuple(map(hint, ("criterion", "option", "name", "score", "total")))
_LETTER = lazy(r"^[A-Z]\. ")
# An option may be to do nothing, and a criterion may not apply.
_MAY_BE_MEANT = ("x", "none", "na", "notapplicable", "name", "option", "score", "total", "criterion")


def unfilled_cells(matrix: Matrix) -> Iterator[Value]:
    if matrix.criteria and all(is_filler(criterion.name, *_HINTS) for criterion in matrix.criteria):
        yield Value(matrix.criteria[0].name, matrix.header)
    yield from _unfilled([option.name for option in matrix.options])
    yield from _unfilled([cell.written for option in matrix.options for cell in option.cells])
    yield from _unfilled([option.total_cell for option in matrix.options if option.total_cell])


def _unfilled(cells: Sequence[Value]) -> list[Value]:
    """A word that may be meant is filler only where all the cells of its kind are."""
    found = [cell for cell in cells if is_filler(_LETTER.sub("", cell.text), *_HINTS)]
    if len(found) == len(cells) > 1:
        return found
    return [cell for cell in found if name_key(_LETTER.sub("", cell.text)) not in _MAY_BE_MEANT]
