"""A decision in words, and as bars."""

from collections.abc import Iterator
from decimal import Decimal

from thoughtlint.model.summary import Decision, Flip
from thoughtlint.text.words import listed

_MOST_NAMED = 5
_SHORTEST_BAR = 0.05


def sentence_of(decision: Decision) -> str:
    if decision.margin is None:
        return decision.choice
    pick = next((score.option for score in decision.scores if score.chosen), "")
    told = _standing(decision, pick) + (", where lower is better" if decision.lowest_wins else "")
    return told if decision.choice == pick else f"{decision.choice} ({told})"


def _standing(decision: Decision, pick: str) -> str:
    margin = decision.margin or Decimal(0)
    others = [score.option for score in decision.scores if score.favoured and not score.chosen]
    if not pick and not margin:
        return f"a tie between {_some(others)}"
    if not margin:
        return f"{pick}, level with {_some(others) or decision.rival}"
    subject = pick if pick and decision.stated else f"the scores favour {decision.favoured[0]}"
    side = f"ahead of {decision.rival}" if margin > 0 else f"behind {_some(others)}"
    return f"{subject}, {figure(abs(margin))} {side}"


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 1 else names)


def details_of(decision: Decision) -> Iterator[tuple[str, str]]:
    """What its sentence leaves out, each with a label."""
    wrong = [score for score in decision.scores if score.is_wrong]
    if totals := [f"{score.option} has {figure(score.total)} (written {score.written})" for score in wrong]:
        yield "wrong total" + "s" * (len(totals) > 1), _some(totals)
    yield from (("flip", flip_in_words(flip)) for flip in decision.flips)


def flip_in_words(flip: Flip) -> str:
    what = f"the {flip.criterion} score of {flip.option}" if flip.option else f"the weight of {flip.criterion}"
    others = ", and the others kept their proportions" if flip.rescales else ""
    change = f"rose from {flip.now} to above" if flip.rises else f"fell from {flip.now} to below"
    return f"{flip.winner} would win if {what} {change} {flip.to}{others}"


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
    return f"{number:.3f}".rstrip("0").rstrip(".") if abs(float(number)) >= 0.0005 or not number else f"{number:.1g}"
