"""Changes to a string."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple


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
    head, tail = shared_ends(old, new)
    return Change(head, len(old) - tail, len(new) - tail)


def shared_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items two strings or lists share at the start, and how many more at the end."""
    shorter, old_end, new_end = min(len(old), len(new)), len(old), len(new)
    head = _longest(shorter, lambda low, high: old[low:high] == new[low:high])
    tail = _longest(
        shorter - head, lambda low, high: old[old_end - high : old_end - low] == new[new_end - high : new_end - low]
    )
    return head, tail


def _longest(most: int, agree: Callable[[int, int], bool]) -> int:
    """Goes by whole stretches, and halves them at a difference, so that the comparing is done in C."""
    length, step = 0, most // 16 + 1
    while step:
        if length + step <= most and agree(length, length + step):
            length += step
        else:
            step //= 2
    return length
