"""A document's text and its lines."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import overload

from thoughtlint.text.patterns import lazy

BOM = "\ufeff"
# `str.splitlines` would also break at U+2028, NEL and form feeds, which no editor does.
LINE_END = lazy(r"\r\n|\r|\n")


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def start_of_line(text: str, offset: int) -> int:
    """For one look-up, where a `Source` would index every line."""
    after_lf = text.rfind("\n", 0, offset) + 1
    return max(text.rfind("\r", after_lf, offset) + 1, after_lf)


def _starts_after(text: str, offset: int) -> list[int]:
    """Where each line but the first starts, in a text that itself starts at `offset`."""
    lines = text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
    return list(accumulate((len(line) + 1 for line in lines), initial=offset))[1:-1]


class LineStarts(Sequence[int]):
    """From line `stale` on, the starts have moved by `shift`. So an edit need not touch them all."""

    __slots__ = ("_shift", "_stale", "_starts")

    def __init__(self, starts: list[int], stale: int = 0, shift: int = 0) -> None:
        self._starts = starts
        self._stale = stale
        self._shift = shift

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, line: int) -> int: ...
    @overload
    def __getitem__(self, line: slice) -> list[int]: ...
    def __getitem__(self, line: int | slice) -> int | list[int]:
        if isinstance(line, slice):
            return [self[number] for number in range(len(self._starts))[line]]
        return self._starts[line] + (self._shift if line % len(self._starts) >= self._stale else 0)

    def line_of(self, offset: int) -> int:
        after = bisect_right(self._starts, offset - self._shift, self._stale)
        return (after if after > self._stale else bisect_right(self._starts, offset, 0, self._stale)) - 1

    def around(self, offset: int) -> tuple[int, int, int | None]:
        """The offset's line, its start, and that of the next line if there is one."""
        line, starts = self.line_of(offset), self._starts
        start = starts[line] + self._shift * (line >= self._stale)
        return (
            line,
            start,
            starts[line + 1] + self._shift * (line + 1 >= self._stale) if line + 1 < len(starts) else None,
        )

    def spliced(self, first: int, stop: int, fresh: list[int], growth: int) -> LineStarts:
        """With `fresh` for the lines from `first` to `stop`, and the later ones moved by `growth`."""
        starts, stale, shift = self._starts.copy(), self._stale, self._shift
        if shift:
            starts[stale:first] = [start + shift for start in starts[stale:first]]
            starts[stop:stale] = [start - shift for start in starts[stop:stale]]
        starts[first:stop] = fresh
        return LineStarts(starts, first + len(fresh), shift + growth)


class Source:
    """An immutable string, without a byte-order mark. Lines and columns count from 0, in code points."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def line_starts(self) -> LineStarts:
        return LineStarts([0, *_starts_after(self.text, 0)])

    @cached_property
    def newline(self) -> str:
        match = LINE_END.search(self.text)
        return match[0] if match else "\n"

    def line_of(self, offset: int) -> int:
        return self.line_starts.line_of(offset)

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line_starts.line_of(offset)
        return line, offset - self.line_starts[line]

    def line(self, number: int) -> str:
        """The line's text, without its line end."""
        return self.text[self.line_starts[number] : self._start_after(number)].rstrip("\r\n")

    def _start_after(self, line: int) -> int:
        return self.line_starts[line + 1] if line + 1 < len(self.line_starts) else len(self.text)

    def line_start(self, offset: int) -> int:
        return self.line_starts[self.line_of(offset)]

    def line_end(self, offset: int) -> int:
        match = LINE_END.search(self.text, offset)
        return match.start() if match else len(self.text)

    def before(self, offset: int) -> str:
        """What stands on the offset's line before it."""
        return self.text[self.line_start(offset) : offset]

    def native(self, text: str) -> str:
        """The text with this document's line ends."""
        return with_lf(text).replace("\n", self.newline)

    def replace(self, start: int, end: int, text: str) -> Source:
        """The edited source. Only the edited lines are indexed again."""
        edited, growth = Source(f"{self.text[:start]}{text}{self.text[end:]}"), len(text) - (end - start)
        # One character of margin on each side, since an edit can join or part a CR and an LF.
        first, last = self.line_of(max(start - 1, 0)), self.line_of(end + 1)
        offset = self.line_starts[first]
        fresh = _starts_after(edited.text[offset : self._start_after(last) + growth], offset)
        edited.line_starts = self.line_starts.spliced(first + 1, last + 2, fresh, growth)
        return edited
