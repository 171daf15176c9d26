"""Markdown tables to matrices. A table is turned until its criteria are rows, and then read one way."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.figure import Weight
from thoughtlint.model.matrix import Formula, Matrix, Option
from thoughtlint.reading.body.blank_table import is_blank_header
from thoughtlint.reading.body.placeholders import opens_with_todo
from thoughtlint.reading.tables.choice import table_choice
from thoughtlint.reading.tables.columns import read_options
from thoughtlint.reading.tables.direction import lowest_wins
from thoughtlint.reading.tables.figures import read_figure, read_product
from thoughtlint.reading.tables.rows import Rows
from thoughtlint.reading.tables.surroundings import StatedTotal, Surroundings
from thoughtlint.reading.tables.words import TableWords
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt, words

_SCALE = lazy(r"\((\d)\s?(?:[-–]|to)\s?(\d{1,3})\)|(?:\(/|out of )(\d{1,3})\b")
_ALONE = Surroundings()


class Rubric(NamedTuple):
    """What a protocol knows of its table before reading it."""

    grammar: Grammar
    weights: Mapping[str, int]  # Percentages, by dimension.
    scale: tuple[Decimal, Decimal]

    def dimension(self, label: str) -> str | None:
        """Longer names hold a dimension's words; a short one is its first word, or the start of that."""
        written = words(label)
        for name in self.weights:
            first = words(name)[0]
            if first in written or (written and len(written[0]) > 2 and first.startswith(written[0])):
                return name
        return None

    def weight(self, label: str) -> Weight | None:
        if (name := self.dimension(label)) is None:
            return None
        return Weight(Decimal(self.weights[name]) / 100, f"{self.weights[name]}%", True)


def tables_in(lines: Iterable[Line]) -> Iterator[list[Line]]:
    table: list[Line] = []
    for line in lines:
        if table and line.kind is not Kind.ROW and (len(table) > 1 or line.kind is not Kind.RULE):
            yield table
            table = []
        if line.kind is Kind.HEADER_ROW or (table and line.kind is Kind.ROW):
            table.append(line)
    if table:
        yield table


def read_matrix(
    table: list[Line],
    grammar: Grammar,
    rubric: Rubric | None = None,
    *,
    around: Surroundings = _ALONE,
    declared: bool = False,
) -> Matrix | None:
    width = len(table[0].cells)
    if len(table) < 2 or width < 2:
        return None
    grid = [[*line.cells[:width], *[line.value(len(line.raw))] * (width - len(line.cells))] for line in table]
    turned = [list(column) for column in zip(*grid, strict=True)]
    for layout, spans in ((grid, [cell.span for cell in grid[0]]), (turned, [line.span for line in table])):
        rows = Rows(layout, TableWords(grammar), rubric.weight if rubric else None)
        below = None if rows.totals else around.total
        if rubric:
            matrix = _read_by_rubric(rows, spans, table[0].span, rubric)
        else:
            matrix = _read_freely(
                rows, spans, table[0].span, grammar, below, declared, is_blank=is_blank_header(table[0].raw)
            )
        if matrix:
            matrix.extent = table[0].whole.through((below.line if below else table[-1]).whole)
            matrix.lines = table
            matrix.lowest_wins = not rubric and lowest_wins(matrix, rows, around.remarks)
            matrix.choice = None if rubric else table_choice(matrix, around)
            return matrix
    return None


def _matrix(rows: Rows, options: Iterable[Option], header: Span, grammar: Grammar) -> Matrix:
    matrix = Matrix(grammar, header, [row.criterion for row in rows.scored], list(options))
    matrix.has_status = rows.status is not None
    shows_products = any(option.shown_products is not None for option in matrix.options)
    matrix.says_weighted = shows_products or bool(rows.total and rows.known.says(rows.label(rows.total), "weighted"))
    return matrix


def _read_by_rubric(rows: Rows, spans: list[Span], header: Span, rubric: Rubric) -> Matrix | None:
    """`spans` has each column's place, for findings about a whole option."""
    if not _fits_rubric(rows, rubric) or not (options := read_options(rows, spans, _opens_with_bracket)):
        return None
    matrix = _matrix(rows, options.values(), header, rubric.grammar)
    matrix.scale = rubric.scale
    matrix.known_formula = Formula(down=matrix.weight_sum if matrix.weight_sum > 2 else Decimal(1))
    return matrix


def _read_freely(
    rows: Rows,
    spans: list[Span],
    header: Span,
    grammar: Grammar,
    below: StatedTotal | None,
    declared: bool,
    *,
    is_blank: bool,
) -> Matrix | None:
    if len(rows.scored) < 2 or not (rows.total or below):
        return None
    options = read_options(rows, spans, bool if is_blank else opens_with_todo)
    if not options:
        return None
    matrix = _matrix(rows, options.values(), header, grammar)
    if below and not _take_total(matrix, rows, below):
        return None
    adjusting = (row for row in rows.adjustments if any(read_figure(row[at]) for at in options))
    if row := next(adjusting, None):
        matrix.obstacle = f'"{excerpt(rows.label(row), 40)}" has no weight, and may be part of the totals.'
    matrix.tolerance = Decimal(grammar.numbers["understood_within"]) / 100
    matrix.scale = _stated_scale(rows, len(options))
    # A declaration does not make weights of the counts in `Modules (13)`.
    matrix.declared = declared and (_calls_them_weights(matrix, rows) or matrix.criteria[0].weight.percent)
    return matrix if _has_weights(matrix, rows) and (is_blank or _has_scores(matrix)) else None


def _take_total(matrix: Matrix, rows: Rows, below: StatedTotal) -> bool:
    """A total under the table is that of its one option, if the weights are plainly weights."""
    (option, *others), total = matrix.options, read_figure(below.value)
    if others or total is None or (rows.weight_at is None and matrix.weight_sum != 1):
        return False
    option.total_cell, option.total = below.value, total
    option.adds_products = option.shown_products is not None
    matrix.says_weighted |= rows.known.says(below.label, "weighted")
    return True


def _opens_with_bracket(text: str) -> bool:
    """A protocol's own template has placeholders such as `[1-5]`."""
    return text.startswith("[")


def _fits_rubric(rows: Rows, rubric: Rubric) -> bool:
    if not rows.scored:
        # A summary may give each approach's total and status, and no scores.
        return bool(rows.totals) and any(rows.known.says(rows.label(row), "status") for row in rows.body)
    dimensions = [row for row in rows.scored if rubric.dimension(row.criterion.name)]
    return len(rows.scored) > 1 and (len(dimensions) > 1 or rows.total is not None)


def _has_weights(matrix: Matrix, rows: Rows) -> bool:
    """Numbers in labels may be something else: `VAT (20%)` is a rate, and `Modules (13)` a count."""
    in_percent, numbers = [criterion.weight.percent for criterion in matrix.criteria], matrix.grammar.numbers
    if any(in_percent):
        is_near = numbers["weights_from"] <= matrix.weight_sum * 100 <= numbers["weights_to"]
        return all(in_percent) and (is_near or matrix.declared or matrix.is_proven)
    if _calls_them_weights(matrix, rows):
        return True
    return matrix.formula is not None and matrix.formula.weighted and any(option.total for option in matrix.options)


def _calls_them_weights(matrix: Matrix, rows: Rows) -> bool:
    return rows.weight_at is not None or matrix.weight_sum in (1, 100) or matrix.says_weighted


def _has_scores(matrix: Matrix) -> bool:
    cells = (cell.written for option in matrix.options for cell in option.cells)
    return any(option.scores for option in matrix.options) or any(
        opens_with_todo(cell.text) or read_product(cell) for cell in cells
    )


def _stated_scale(rows: Rows, options: int) -> tuple[Decimal, Decimal] | None:
    """The `(1-5)` of a Score header, where it holds for every option."""
    says = rows.known.says
    heads = [head for head in rows.heads if says(head, "score") and not says(head, "weighted", "total")]
    scales = {match.groups() for head in heads if (match := _SCALE.search(head))}
    if len(scales) != 1 or len(heads) < options:
        return None
    low, high, top = scales.pop()
    return Decimal(low or 0), Decimal(high or top)
