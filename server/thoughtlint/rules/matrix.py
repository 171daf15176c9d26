"""Weighted scoring tables."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from thoughtlint.model.figure import Figure, spelt
from thoughtlint.model.findings import Finding, Fix
from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.reading.body.placeholders import find_placeholders
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.fields import placeholder_finding, placeholder_left
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Value
from thoughtlint.text.words import excerpt
from thoughtlint.writing.figures import rewrite


def _correcting(figure: Figure, exact: Decimal, cell: Value | None = None) -> Fix:
    return Fix(f"Write {figure.like(exact)}", lambda source: rewrite(source, figure, exact, cell), safe=False)


@rule("score-total", Level.ERROR)
def score_total(matrix: Matrix) -> Iterator[Finding]:
    """A total, or a product spelt out in a cell, is wrong. A total is right when the exact value, rounded either way
    at a tie or cut off, gives the digits shown.

    Bad:

    ```markdown
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 4 | 2 | 3.4 |
    ```

    Good:

    ```markdown
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 4 | 2 | 3.2 |
    ```

    The fix writes the exact value, with at least as many decimals, and corrects a percentage that restates it, as in
    `4.6/5 (92%)`. A value that has no end is rounded to the cell's decimals, or to two where it has none. The fix is
    unsafe, since the slip may be in a score.
    """
    if matrix.formula is None:
        return
    for option in matrix.options:
        yield from _wrong_products(option)
        exact, scores = matrix.wrong_total(option), option.scores
        if exact is None or option.total is None or scores is None or option in matrix.explained:
            continue
        working = matrix.formula.working(scores, matrix.criteria)
        message = f"Total is {option.total.text}, but the scores give {spelt(exact)} ({working})."
        if winner := matrix.new_winner:
            message += f' With the right totals, "{excerpt(winner.name.text, 40)}" wins.'
        yield Finding(option.total.written.span, message, [_correcting(option.total, exact, option.total_cell)])


def _wrong_products(option: Option) -> Iterator[Finding]:
    for cell in option.cells:
        if cell.is_miscalculated and cell.product and cell.score and (exact := cell.right_product) is not None:
            message = f"{cell.score.text} × {spelt(cell.factor)} is {spelt(exact)}, not {cell.product.text}."
            yield Finding(cell.product.written.span, message, [_correcting(cell.product, exact)])


@rule("weights-sum", Level.WARNING)
def weights_sum(matrix: Matrix) -> Iterator[Finding]:
    """The weights are percentages that add up to between 75 and 125, but not to 100.

    Bad:

    ```markdown
    | Option | Cost (50%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 4 | 2 | 3.2 |
    ```

    Good:

    ```markdown
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 4 | 2 | 3.2 |
    ```

    Rounding is allowed for, as in three times 33%. Totals are not judged until the weights are right. Percentages
    that are further off are taken for something else, such as tax rates, unless the file is declared or they make two
    different totals exactly right.
    """
    if matrix.weights_miss_100:
        terms = " + ".join(criterion.weight.text for criterion in matrix.criteria[:20])
        terms += " + …" * (len(matrix.criteria) > 20)
        message = f"The weights add up to {spelt(matrix.weight_sum * 100)}% ({terms}). Make them 100%."
        yield Finding(matrix.header, message)


@rule("score-range", Level.ERROR)
def score_range(matrix: Matrix) -> Iterator[Finding]:
    """A score is outside the scale, where the scale is known.

    Bad:

    ```markdown
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 11/10 | 5/10 | 8.6 |
    ```

    Good:

    ```markdown
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 10/10 | 5/10 | 8.0 |
    ```

    The scale is known from the cell (`7/10`), from a header (`Score (1-5)`), or from the protocol whose run holds the
    table. That option's total is not judged meanwhile.
    """
    if not matrix.understood:
        return
    for cell in (cell for option in matrix.options for cell in option.cells):
        if cell.score and (scale := matrix.out_of_range(cell)):
            message = f"The score {cell.score.text} is off the scale. Give one from {scale[0]} to {scale[1]}."
            yield Finding(cell.written.span, message)


@also(placeholder_left)
def placeholders_in_table(matrix: Matrix) -> Iterator[Finding]:
    for line in matrix.lines:
        yield from (placeholder_finding(line.value(*match.span())) for match in find_placeholders(line.text))
