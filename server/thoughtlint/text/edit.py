"""Changes to a string."""

from collections.abc import Iterable
from itertools import compress, count
from operator import is_not
from typing import TypeVar

from thoughtlint.text.tuples import NamedTuple

ItemT = TypeVar("ItemT")
_STRETCH = 128


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Change(NamedTuple):
    """Where two versions differ: `old[start:old_end]` became `new[start:new_end]`."""

    start: int
    old_end: int
    new_end: int

    @property
    def growth(self) -> int:
        return self.new_end - self.old_end


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap. Insertions at one offset keep their order."""
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*parts, text[position:]])


def find_change(old: str, new: str) -> Change:
    """Narrow the difference by halving, so that the comparing is done in C."""
    shorter = min(len(old), len(new))
    head, step = 0, 1 << 14
    while step:
        if head + step <= shorter and new.startswith(old[head : head + step], head):
            head += step
        else:
            step //= 2
    tail, step = 0, 1 << 14
    while step:
        if head + tail + step <= shorter and new.endswith(
            old[len(old) - tail - step : len(old) - tail], 0, len(new) - tail
        ):
            tail += step
        else:
            step //= 2
    return Change(head, len(old) - tail, len(new) - tail)


def shared_ends(old: list[ItemT], new: list[ItemT]) -> tuple[int, int]:
    """How many items two lists share at the start, and how many more at the end. An item equals only itself."""
    head = _shared_start(old, new)
    return head, _shared_end(old, new, min(len(old), len(new)) - head)


def _shared_start(old: list[ItemT], new: list[ItemT]) -> int:
    """Whole stretches are compared first, which is several times as quick."""
    shorter, start = min(len(old), len(new)), 0
    while start + _STRETCH < shorter and old[start : start + _STRETCH] == new[start : start + _STRETCH]:
        start += _STRETCH
    stop = start + _STRETCH
    return next(compress(count(start), map(is_not, old[start:stop], new[start:stop])), shorter)


def _shared_end(old: list[ItemT], new: list[ItemT], most: int) -> int:
    tail = 0
    while tail + _STRETCH < most and old[-tail - _STRETCH : -tail or None] == new[-tail - _STRETCH : -tail or None]:
        tail += _STRETCH
    backwards = slice(-tail - 1, -min(tail + _STRETCH, most) - 1, -1)
    return next(compress(count(tail), map(is_not, old[backwards], new[backwards])), most)


def insert(offset: int, text: str) -> list[Edit]:
    return [Edit(offset, offset, text)]
