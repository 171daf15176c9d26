"""A terminal's colour codes. A log is read as the terminal showed it, and places are given as the file has them."""

import re
from bisect import bisect_left, bisect_right

from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Anchor, Span

# A control sequence, a change of character set, or a link or title.
ESCAPE = r"\x1b(?:\[[0-?]{0,64}+[ -/]{0,4}[@-~]|\(B|\][^\x07\x1b\r\n]{0,2000}+(?:\x07|\x1b\\))"
_ESCAPES = lazy(rf"(?:{ESCAPE})++")


def without_colours(text: str) -> str:
    return _ESCAPES.sub(_stand_in, text) if "\x1b" in text else text


def _stand_in(codes: re.Match[str]) -> str:
    """Nothing, unless that would join two line ends into one."""
    text, start, end = codes.string, *codes.span()
    return " " if text[start - 1 : start] == "\r" and text[end : end + 1] == "\n" else ""


class ColouredAnchor(Anchor):
    """Takes offsets in a text without its colour codes, and gives spans in the text with them."""

    __slots__ = ("_hidden", "_places")

    def __init__(self, offset: int, text: str) -> None:
        super().__init__(offset)
        self._places: list[int] = []  # Where each run of codes was taken out.
        self._hidden = [0]  # How many characters the runs before each one had.
        for codes in _ESCAPES.finditer(text):
            start = codes.start() + len(_stand_in(codes))
            self._places.append(start - self._hidden[-1])
            self._hidden.append(self._hidden[-1] + codes.end() - start)

    def before_codes(self, shown: int) -> int:
        return shown + self._hidden[bisect_left(self._places, shown)]

    def after_codes(self, shown: int) -> int:
        return shown + self._hidden[bisect_right(self._places, shown)]

    def shown(self, written: int) -> int:
        """The way back. An offset inside a code gives the place of that code."""
        places, hidden = self._places, self._hidden
        count = bisect_right(range(len(places)), written, key=lambda at: places[at] + hidden[at + 1])
        return min([written - hidden[count], *places[count : count + 1]])

    def span(self, start: int, end: int) -> Span:
        return _ColouredSpan(self, start, end)


class _ColouredSpan(Span):
    """It leaves out the codes at its ends."""

    __slots__ = ("_shown",)

    def __init__(self, anchor: ColouredAnchor, start: int, end: int) -> None:
        last = anchor.before_codes(end)
        super().__init__(anchor, min(anchor.after_codes(start), last), anchor, last)
        self._shown = start

    def part(self, start: int, end: int) -> Span:
        return self._start_anchor.span(self._shown + start, self._shown + end)


def anchor_for(offset: int, text: str) -> Anchor:
    return ColouredAnchor(offset, text) if "\x1b" in text else Anchor(offset)


def shown_offset(anchor: Anchor, offset: int) -> int:
    """How many characters a terminal would show between the anchor and this offset in the document."""
    written = offset - anchor.offset
    return anchor.shown(written) if isinstance(anchor, ColouredAnchor) else written


def written_length(text: str, shown: int) -> int:
    """How much of the text it takes to show this many characters."""
    return ColouredAnchor(0, text).before_codes(shown) if "\x1b" in text else shown
