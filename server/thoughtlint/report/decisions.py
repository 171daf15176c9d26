"""A decision in words, and as bars."""

from decimal import Decimal

from thoughtlint.model.summary import Decision, Flip
from thoughtlint.text.words import listed

_MOST_TIED = 6
_SHORTEST_BAR = 0.05


def sentence_of(decision: Decision) -> str:
    choice, margin, favoured = decision.choice, decision.margin, decision.favoured
    if margin is None:
        return choice
    if not choice:
        return f"a tie between {_some(favoured)}"
    if not margin:
        level = [score.option for score in decision.scores if score.favoured and not score.chosen]
        return f"{choice}, level with {_some(level) or decision.rival}"
    choice = choice if decision.stated else f"the scores favour {choice}"
    standing = f"ahead of {decision.rival}" if margin > 0 else f"behind {_some(favoured) or decision.rival}"
    return f"{choice}, {figure(abs(margin))} {standing}{' (lower is better)' * decision.lowest_wins}"


def _some(names: list[str]) -> str:
    return listed(
        names if len(names) <= _MOST_TIED else [*names[: _MOST_TIED - 1], f"{len(names) - _MOST_TIED + 1} more"]
    )


def flip_in_words(flip: Flip) -> str:
    what = f"the {flip.criterion} score of {flip.option}" if flip.option else f"the weight of {flip.criterion}"
    return f"{flip.winner} would win if {what} went from {flip.now} to past {flip.to}"


def bars_of(decision: Decision) -> list[float]:
    """For each score, a length from 0 to 1. The better is the longer, whatever its sign and whichever way wins."""
    totals = [score.total for score in decision.scores]
    low, high = min(totals, default=0), max(totals, default=0)
    if low == high:
        return [1.0] * len(totals)
    if low > 0 or (low == 0 and not decision.lowest_wins):
        return [float(low / total if decision.lowest_wins else total / high) for total in totals]
    shares = (float((high - total if decision.lowest_wins else total - low) / (high - low)) for total in totals)
    return [_SHORTEST_BAR + (1 - _SHORTEST_BAR) * share for share in shares]


def figure(number: Decimal | float) -> str:
    """Three decimals, or as many as keep a small number from looking like none."""
    return f"{number:.3f}".rstrip("0").rstrip(".") if abs(number) >= 0.0005 or not number else f"{number:.1g}"
