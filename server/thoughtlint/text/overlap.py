"""Finding the texts that share words with another, without comparing each with all."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

_RARE = 16  # A stem that more texts hold than this is common.
_EFFORT = 200  # Comparisons that each text and each question add to the allowance.


class TooAlikeError(Exception):
    """So many texts mix the same few words that comparing them would take more than linear time."""


class StemIndex:
    """The stems of many texts, by their places."""

    def __init__(self, texts: Iterable[set[str]]) -> None:
        self.texts = list(texts)
        self._allowance = _EFFORT * len(self.texts)
        self._counts = Counter(stem for text in self.texts for stem in text)
        common = {stem for stem, count in self._counts.items() if count > _RARE}
        last_of_kind = {(frozenset(text & common), len(text)): at for at, text in enumerate(self.texts)}
        speakers = set(last_of_kind.values())
        self._holders: dict[str, list[int]] = defaultdict(list)
        for at, text in enumerate(self.texts):
            for stem in text if at in speakers else text - common:
                self._holders[stem].append(at)

    def places_near(self, wanted: set[str], start: int = 0) -> Iterator[int]:
        """The places from `start` on that share a stem with `wanted`, those that share the rarest first.

        Of texts that are as long as each other and share only the same common stems, the last speaks for all.
        """
        self._allowance += _EFFORT
        seen: set[int] = set()
        for stem in sorted(self._holders.keys() & wanted, key=lambda stem: (self._counts[stem], stem)):
            holders = self._holders[stem]
            for at in map(holders.__getitem__, range(bisect_left(holders, start), len(holders))):
                if at in seen:
                    continue
                seen.add(at)
                self._allowance -= 1
                if self._allowance < 0:
                    raise TooAlikeError
                yield at

    def near(self, wanted: set[str], start: int = 0) -> Iterator[set[str]]:
        return map(self.texts.__getitem__, self.places_near(wanted, start))
