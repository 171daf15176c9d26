"""What a total is made of, and how near the decision is to going another way."""

from collections.abc import Iterator
from decimal import Decimal

from thoughtlint.model.figure import in_full, spelt
from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt

_USUAL_TOPS = (1, 5, 10, 100)


class Flip(NamedTuple):
    """A score that, moved past `to`, changes the winner."""

    size: Decimal
    option: Option
    criterion: str
    score: Decimal
    to: Decimal
    winner: Option


def missing_total(matrix: Matrix, option: Option) -> str | None:
    """The value of a total that is blank or a placeholder, spelt like the others."""
    cell, exact = option.total_cell, matrix.right_total(option)
    if cell is None or exact is None or TODO.sub("", cell.text).strip("*_?-–— "):
        return None
    model = next((other.total for other in matrix.options if other.total), None)
    return model.like(exact) if model else in_full(exact)


def _scale(matrix: Matrix) -> tuple[Decimal, Decimal]:
    figures = [cell.score for option in matrix.options for cell in option.cells if cell.score]
    highest = max(figure.out_of or figure.value for figure in figures)
    if matrix.scale:
        return matrix.scale
    if matrix.lowest_wins:
        return Decimal(1), max(highest, Decimal(len(matrix.options)))
    lowest = min(Decimal(0), *(figure.value for figure in figures))
    return lowest, next((Decimal(top) for top in _USUAL_TOPS if top >= highest), highest)


def _flips(matrix: Matrix) -> Iterator[Flip]:
    (best, leader), *rivals = matrix.ranking
    assert matrix.formula is not None
    low, high = _scale(matrix)
    better = -1 if matrix.lowest_wins else 1
    for place, criterion in enumerate(matrix.criteria):
        worth = matrix.formula.total([Decimal(at == place) for at in range(len(matrix.criteria))], matrix.criteria)
        if worth <= 0:
            continue
        moves = [(rival, better * abs(best - total) / worth, rival) for total, rival in rivals]
        moves.append((leader, -moves[0][1], rivals[0][1]))
        for option, change, winner in moves:
            score = (option.scores or [])[place]
            if score + change < high if (option is leader) == (better < 0) else score + change > low:
                yield Flip(abs(change), option, criterion.name, score, score + change, winner)


def nearest_flip(matrix: Matrix) -> Flip | None:
    return min(_flips(matrix), key=lambda flip: flip.size, default=None)


def _short(value: Decimal) -> str:
    return spelt(value.quantize(Decimal("0.001")))


def explain_total(matrix: Matrix, option: Option) -> list[str]:
    exact, scores = matrix.right_total(option), option.scores
    if exact is None or scores is None or matrix.formula is None:
        return []
    lines = [f"{matrix.formula.working(scores, matrix.criteria)} = {spelt(exact)}"]
    if len(matrix.ranking) < 2:
        return lines
    (best, leader), (second, runner_up) = matrix.ranking[:2]
    if exact == best == second:
        rival = runner_up if option is leader else leader
        return [*lines, f"It ties with {rival.quoted}, so any change of their scores decides."]
    if option is leader:
        lines.append(f"It leads {runner_up.quoted} by a margin of {spelt(abs(best - second))}.")
    else:
        lines.append(f"It trails the leader, {leader.quoted}, by a margin of {spelt(abs(best - exact))}.")
    if flip := nearest_flip(matrix):
        change = (
            f"{excerpt(flip.criterion, 40)} of {flip.option.quoted} from {spelt(flip.score)} to past {_short(flip.to)}"
        )
        outcome = f"{flip.winner.quoted} would then win."
        lines.append(f"Smallest change that flips the winner: {change} (by {_short(flip.size)}). {outcome}")
    else:
        lines.append("No change of one score, within the scale, would flip the winner.")
    return lines
