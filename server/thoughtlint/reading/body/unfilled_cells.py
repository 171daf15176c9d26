"""The cells of a matrix that hold only filler, or the hint that their template gave."""

from collections.abc import Iterator, Sequence

from thoughtlint.model.matrix import Matrix
from thoughtlint.reading.body.filler import hint, is_filler
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import name_key

_HINTS = tuple(map(hint, ("criterion", "option", "name", "score", "total", "1 to 5", "SELECTED / Rejected")))
_LETTER = lazy(r"^[A-Z]\. ")
# An option may be to do nothing, and a criterion may not apply.
_MAY_BE_MEANT = ("x", "none", "na", "notapplicable", "name", "option", "score", "total", "criterion")


def unfilled_cells(matrix: Matrix) -> Iterator[Value]:
    if matrix.criteria and all(is_filler(criterion.name, *_HINTS) for criterion in matrix.criteria):
        yield Value(matrix.criteria[0].name, matrix.header)
    cells = [
        *_unfilled([option.name for option in matrix.options]),
        *_if_all_unfilled([cell.written for option in matrix.options for cell in option.cells]),
        *_if_all_unfilled([option.total_cell for option in matrix.options if option.total_cell]),
        *(line.cells[0] for line in matrix.lines[1:] if _is_blank_row(line.cells)),
    ]
    yield from {cell.span.start: cell for cell in cells}.values()


def _is_blank_row(cells: Sequence[Value]) -> bool:
    """With no score it was not read as an option. A row of dots only stands for more rows."""
    return bool(name_key(cells[0].text)) and all(map(_is_filler_cell, cells))


def _is_filler_cell(cell: Value) -> bool:
    return is_filler(_LETTER.sub("", cell.text), *_HINTS)


def _if_all_unfilled(cells: Sequence[Value]) -> Sequence[Value]:
    """Beside options that are scored, one may wait for its scores."""
    return cells if all(map(_is_filler_cell, cells)) else ()


def _unfilled(cells: Sequence[Value]) -> list[Value]:
    """A word that may be meant is filler only where all the cells of its kind are."""
    found = list(filter(_is_filler_cell, cells))
    if len(found) == len(cells) > 1:
        return found
    return [cell for cell in found if name_key(_LETTER.sub("", cell.text)) not in _MAY_BE_MEANT]
