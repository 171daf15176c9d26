"""The metrics of typed thoughts."""

import math
from collections import Counter
from collections.abc import Sequence

from thoughtlint.model.summary import Thoughts
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt

_COMMONEST = 5

Sequences = Counter[tuple[str, ...]]


class ThoughtMetrics(NamedTuple):
    types: Counter[str]
    exceptions: int
    pairs: Sequences
    triples: Sequences
    ratings: list[float | str]  # The `synthesis_quality` of each run that records one.

    @property
    def thoughts(self) -> int:
        return self.types.total()

    @property
    def exception_rate(self) -> float:
        return self.exceptions / self.thoughts if self.thoughts else 0.0

    @property
    def synthesis_quality(self) -> float | str | None:
        """The mean of the ratings that are numbers, else the commonest word."""
        numbers = [rating for rating in self.ratings if isinstance(rating, float)]
        if numbers:
            return round(sum(numbers) / len(numbers), 3)
        return Counter(self.ratings).most_common(1)[0][0] if self.ratings else None


def measure(thoughts: Thoughts) -> ThoughtMetrics:
    types, exceptions, rating = thoughts
    ratings = [_as_rating(rating)] if rating.strip() else []
    return ThoughtMetrics(Counter(types), exceptions, _stretches(types, 2), _stretches(types, 3), ratings)


def _as_rating(written: str) -> float | str:
    try:
        number = float(written)
    except ValueError:
        return excerpt(written)
    return number if math.isfinite(number) and abs(number) < 1e9 else excerpt(written)


def _stretches(types: Sequence[str], length: int) -> Sequences:
    return Counter(tuple(types[at : at + length]) for at in range(len(types) - length + 1))


def add_up(parts: Sequence[ThoughtMetrics]) -> ThoughtMetrics | None:
    """No sequence reaches from one run into the next."""
    total = ThoughtMetrics(Counter(), sum(part.exceptions for part in parts), Counter(), Counter(), [])
    for part in parts:
        total.types.update(part.types)
        total.pairs.update(part.pairs)
        total.triples.update(part.triples)
        total.ratings.extend(part.ratings)
    return total if parts else None


def commonest(sequences: Sequences) -> list[tuple[tuple[str, ...], int]]:
    return sequences.most_common(_COMMONEST)


def describe(metrics: ThoughtMetrics) -> dict[str, str]:
    """Each metric in words, by its label."""

    def spelt(sequences: Sequences) -> str:
        return ", ".join(f"{' → '.join(types)} ({count})" for types, count in commonest(sequences)[:3])

    quality = metrics.synthesis_quality
    lines = {
        "thoughts": f"{metrics.thoughts}: " + ", ".join(f"{count} {name}" for name, count in metrics.types.items()),
        "exception rate": f"{metrics.exception_rate:.0%}",
        "commonest pairs": spelt(metrics.pairs),
        "commonest triples": spelt(metrics.triples),
        "synthesis quality": f"{quality:g}" if isinstance(quality, float) else quality or "",
    }
    return {label: text for label, text in lines.items() if text}
