"""The smallest change of one score, and of one weight, that gives a matrix another winner."""

from collections.abc import Iterator
from decimal import Decimal

from thoughtlint.ide.scores import nearest_flip
from thoughtlint.model.figure import spelt
from thoughtlint.model.matrix import Criterion, Matrix, Option
from thoughtlint.model.summary import Flip
from thoughtlint.report.decisions import figure
from thoughtlint.text.words import excerpt


def flips_of(matrix: Matrix) -> tuple[Flip, ...]:
    """Nothing on a tie, which any change decides."""
    if matrix.ranking[0][0] == matrix.ranking[1][0]:
        return ()
    return tuple(filter(None, (_by_score(matrix), _by_weight(matrix))))


def _name(option: Option) -> str:
    return excerpt(option.name.text)


def _by_score(matrix: Matrix) -> Flip | None:
    if (flip := nearest_flip(matrix)) is None:
        return None
    now, past = spelt(flip.score), figure(flip.to)
    return Flip(excerpt(flip.criterion), _name(flip.option), now, past, _name(flip.winner), flip.to > flip.score)


def _by_weight(matrix: Matrix) -> Flip | None:
    if not (matrix.formula and matrix.formula.weighted):
        return None
    is_whole = matrix.weight_sum in (1, 100) or all(criterion.weight.percent for criterion in matrix.criteria)
    crossings = _crossings(matrix, is_whole)
    if (nearest := min(crossings, key=lambda one: abs(one[1] - one[0].weight.value), default=None)) is None:
        return None
    (name, weight), to, winner = nearest
    now, past = (f"{figure(value * 100)}%" if weight.percent else figure(value) for value in (weight.value, to))
    return Flip(excerpt(name), "", now, past, _name(winner), to > weight.value, rescales=is_whole)


def _crossings(matrix: Matrix, is_whole: bool) -> Iterator[tuple[Criterion, Decimal, Option]]:
    """Each weight at which a rival draws level with the leader. Where weights make a whole, the others give way."""
    (_, leader), *rivals = matrix.ranking
    whole = matrix.weight_sum
    for _, rival in reversed(rivals):  # Of those that draw level at one weight, the furthest behind gains fastest.
        gaps = [ours - theirs for ours, theirs in zip(leader.scores or [], rival.scores or [], strict=True)]
        lead = sum(gap * criterion.weight.value for gap, criterion in zip(gaps, matrix.criteria, strict=True))
        for gap, criterion in zip(gaps, matrix.criteria, strict=True):
            weight = criterion.weight.value
            rest = lead - gap * weight
            if rest * gap >= 0 or (is_whole and weight >= whole):  # It pulls the way that the others do.
                continue
            yield criterion, rest * whole / (rest - gap * (whole - weight)) if is_whole else -rest / gap, rival
