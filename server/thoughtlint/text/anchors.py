"""Moves all the anchors after an edit in one step."""

from collections.abc import Sequence

from thoughtlint.text.span import FIXED, Anchor, Drift


class Anchors:
    """A document's anchors, in order. Those after the last edit share one drift, so typing on moves them for free."""

    def __init__(self, anchors: Sequence[Anchor] = ()) -> None:
        self._anchors = list(anchors)
        self._drift = Drift()
        self._first_drifting = len(self._anchors)

    def splice(self, start: int, stop: int, fresh: Sequence[Anchor], growth: int) -> None:
        """Put `fresh` in the place of the anchors from `start` to `stop`, and move those that follow by `growth`."""
        for anchor in self._anchors[self._first_drifting : stop]:
            anchor.follow(FIXED)
        for anchor in self._anchors[stop : self._first_drifting]:
            anchor.follow(self._drift)
        self._drift.amount += growth
        self._anchors[start:stop] = fresh
        self._first_drifting = start + len(fresh)
