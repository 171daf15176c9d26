"""The columns of a scoring table whose criteria run downward: which are options, and what each one scores."""

from bisect import bisect_left
from collections.abc import Callable
from decimal import Decimal
from itertools import chain, islice

from thoughtlint.model.matrix import Cell, Option
from thoughtlint.reading.tables.figures import read_figure, read_product
from thoughtlint.reading.tables.markup import wording
from thoughtlint.reading.tables.rows import Rows, ScoredRow
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple

# A Weighted column may show score × weight on another scale, such as out of 100.
_SCALINGS = tuple(map(Decimal, ("1", "100", "10", "20", "0.1", "0.2", "0.01")))
_NEAR = 30  # In columns. They are tried first.
_FAR_TRIES = 100  # For each Weighted column, on average, which keeps the work linear.


class _Products(NamedTuple):
    """The Weighted column that follows from a Score column."""

    at: int
    scaling: Decimal


def read_options(rows: Rows, spans: list[Span], is_unwritten: Callable[[str], bool]) -> dict[int, Option]:
    """Each option by its column. `spans` has each column's place, and `is_unwritten` tells a placeholder."""
    columns = [at for at in range(rows.label_at + 1, len(rows.heads)) if _holds_scores(rows, at, is_unwritten)]
    weighted = [at for at in columns if rows.known.names_products(rows.heads[at])]
    scores = sorted(set(columns).difference(weighted))
    beside = _pair_columns(rows, scores, weighted)
    if scores and len(beside) < len(weighted):
        return {}  # A Weighted column that follows from no Score column leaves all that we could say in doubt.
    return {at: _option(rows, at, spans[at], beside.get(at)) for at in scores or weighted}


def _holds_scores(rows: Rows, at: int, is_unwritten: Callable[[str], bool]) -> bool:
    head = rows.heads[at]
    if at == rows.weight_at or rows.known.names_no_option(head):
        return False
    cells = [row.cells[at] for row in rows.scored] or ([rows.total[at]] if rows.total else [])
    if any(is_unwritten(cell.text) for cell in cells):
        return True
    is_difference = rows.known.says(head, "passed_over") and any(wording(cell.text).startswith("+") for cell in cells)
    return not is_difference and any(read_figure(cell) or read_product(cell) for cell in cells)


def _pair_columns(rows: Rows, scores: list[int], weighted: list[int]) -> dict[int, _Products]:
    """It stops at the first Weighted column that follows from no Score column."""
    beside: dict[int, _Products] = {}
    free = scores.copy()
    # Then they pair off in order, however far apart.
    in_two_blocks = len(scores) == len(weighted) > 0 and (scores[-1] < weighted[0] or weighted[-1] < scores[0])
    far_tries = _FAR_TRIES * len(weighted)
    for at in weighted:
        place = bisect_left(free, at)
        near = (*reversed(free[max(place - _NEAR, 0) : place]), *free[place : place + _NEAR])
        likely = (*free[:1], *near) if in_two_blocks else near
        for tried, score_at in enumerate(chain(likely, islice(free, far_tries))):
            if scaling := _scaling(rows, score_at, at):
                beside[score_at] = _Products(at, scaling)
                far_tries -= max(tried - len(likely), 0)
                del free[bisect_left(free, score_at)]
                break
        else:
            break
    return beside


def _scaling(rows: Rows, score_at: int, product_at: int) -> Decimal | None:
    """What score × weight is multiplied by in the Weighted column, if most of its cells agree on that."""
    pairs = [
        (score.value * row.criterion.weight.value, product)
        for row in rows.scored
        if (score := read_figure(row.cells[score_at])) and (product := read_figure(row.cells[product_at]))
    ]
    for scaling in _SCALINGS:
        if 2 * sum(shown.shows(exact * scaling) for exact, shown in pairs) > len(pairs):
            return scaling
    return None


def _option(rows: Rows, at: int, span: Span, products: _Products | None) -> Option:
    option = Option(_name(rows, at), span, [_cell(row, at, products) for row in rows.scored])
    if total := rows.total:
        cells = [total[products.at], total[at]] if products else [total[at]]
        option.total_cell = next(filter(read_figure, cells), cells[0])
        option.total = read_figure(option.total_cell)
        option.adds_products = option.shown_products is not None and option.total_cell is cells[0]
    if status := rows.status:
        option.status = status[at]
    return option


def _name(rows: Rows, at: int) -> Value:
    """A bare `A` or `2` takes in the description beside it."""
    name, second = rows.heads[at], rows.body[0][at]
    if len(name) < 3 and rows.weighed[0] is None and second.text and read_figure(second) is None:
        name = f"{name}. {wording(second.text)}"
    return Value(name, rows.head_row[at].span)


def _cell(row: ScoredRow, at: int, products: _Products | None) -> Cell:
    written, weight = row.cells[at], row.criterion.weight.value
    if product := read_product(written):
        for score, factor in ((product.left, product.right), (product.right, product.left)):
            if factor.value in (weight, weight * 100):
                return Cell(written, score, product.shown, factor.value)
        return Cell(written, None)
    if products:
        return Cell(written, read_figure(written), read_figure(row.cells[products.at]), weight * products.scaling)
    return Cell(written, read_figure(written), read_figure(row.products[at]) if row.products else None, weight)
