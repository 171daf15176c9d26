"""Weighted scoring tables."""

from collections.abc import Iterator
from decimal import Decimal

from thoughtlint.model.figure import Figure, spelt
from thoughtlint.model.findings import Finding, Fix, Related
from thoughtlint.model.matrix import Grounds, Matrix, Option
from thoughtlint.reading.body.placeholders import find_placeholders
from thoughtlint.reading.body.unfilled_cells import unfilled_cells
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.fields import placeholder_finding, placeholder_left
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Value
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
    `4.6/5 (92%)`. A recurring decimal is rounded to the cell's decimals, or to two where it has none. The fix is
    unsafe, since the slip may be in a score. There is none where it would put the chosen option behind and leave no
    finding to say so: the choice was made on the wrong totals, and is the author's to make again.

    A total that the decision quotes, as in "it scores highest (4.75)", must be that option's too.
    """
    if matrix.formula is None:
        return
    overtaken = _overtaken_unnoticed(matrix)
    for option in matrix.options:
        yield from _wrong_products(option)
        exact, scores = matrix.wrong_total(option), option.scores
        if exact is None or option.total is None or scores is None or option in matrix.explained:
            continue
        working = matrix.formula.working(scores, matrix.criteria)
        message = f"Total is {option.total.text}, but the scores give {spelt(exact)} ({working})."
        if winner := matrix.new_winner:
            message += f" With the right totals, {winner.quoted} wins."
        if overtaken:
            message += f" Check that {overtaken.quoted} is still the choice, and correct the total."
        fixes = [] if overtaken else [_correcting(option.total, exact, option.total_cell)]
        yield Finding(option.total.written.span, message, fixes)


def _overtaken_unnoticed(matrix: Matrix) -> Option | None:
    """The choice, where only wrong totals put it first and `selection-not-best` would accept its reason."""
    choice = matrix.choice
    if choice is None or choice.grounds is not Grounds.OTHER:
        return None
    return choice.option if matrix.seems_best(choice.option) and matrix.leader_over(choice.option) else None


@also(score_total)
def total_misquoted(matrix: Matrix) -> Iterator[Finding]:
    for quote in matrix.choice.quotes if matrix.choice else ():
        if (exact := matrix.misquoted(quote)) is not None:
            option, total = quote
            message = f"The decision gives {option.quoted} {total.text}, but its scores give {spelt(exact)}."
            related = [Related(option.span, "Its scores")]
            yield Finding(total.written.span, message, [_correcting(total, exact)], related)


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


@rule("selection-not-best", Level.WARNING)
def selection_not_best(matrix: Matrix) -> Iterator[Finding]:
    """The choice is not top by the right totals, and either no reason is given or the reason is that it scores highest.

    Bad:

    ```markdown
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 4 | 2 | 3.2 |
    | Buy | 2 | 4 | 2.8 |

    Decision: Buy, because it scores highest.
    ```

    Good:

    ```markdown
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 4 | 2 | 3.2 |
    | Buy | 2 | 4 | 2.8 |

    Decision: Buy, because nothing is to let before June.
    ```

    The choice is a selected row, a `Decision:` line under the table, or that of the run which holds the table. The
    merit of a reason is not judged.
    """
    choice = matrix.choice
    if choice is None or choice.grounds is Grounds.OTHER or (leader := matrix.leader_over(choice.option)) is None:
        return
    totals = {option: spelt(total) for total, option in matrix.ranking}
    how = "is said to score best" if choice.grounds is Grounds.TOP_SCORE else "is selected"
    message = (
        f"{choice.option.quoted} {how} with {totals[choice.option]}, but {leader.quoted} has {totals[leader]}"
        f"{', and lower is better' * matrix.lowest_wins}. Select the leader, or say why it lost."
    )
    yield Finding(choice.span, message, related=[Related(leader.span, "The leader")])


@also(placeholder_left)
def placeholders_in_table(matrix: Matrix) -> Iterator[Finding]:
    for line in matrix.lines:
        yield from (placeholder_finding(line.value(*match.span())) for match in find_placeholders(line.text))
    yield from map(placeholder_finding, unfilled_cells(matrix) if matrix.lines else ())
