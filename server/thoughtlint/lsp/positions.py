"""Offsets to the protocol's lines and characters, and back, in each encoding."""

from thoughtlint.text.source import Source

# The codec of each encoding, and the bytes in one of its units. UTF-32 counts as Python does.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}
_BOM_WIDTHS = {"utf-8": 3, "utf-16": 1, "utf-32": 1}
_LONG_LINE = 10_000


class Positions:
    """`has_bom` is for a client that sends the byte-order mark as text, and so counts it on the first line."""

    def __init__(self, source: Source, encoding: str, *, has_bom: bool = False) -> None:
        self.source = source
        self.encoding = encoding
        self._codec = None if source.text.isascii() else _CODECS.get(encoding)
        self._lead = _BOM_WIDTHS[encoding] if has_bom else 0
        # Offsets come mostly in order, so the last line is kept, and a very long one is measured once.
        self._line = self._line_start = self._next_line_start = 0
        self._line_is_plain = True  # Whether each of its code points is one unit.
        self._measured = (0, 0)  # An offset on that line, and its character.

    def width(self, start: int, end: int) -> int:
        if self._codec is None or (text := self.source.text[start:end]).isascii():
            return end - start
        return len(text.encode(self._codec[0], "surrogatepass")) // self._codec[1]

    def position(self, offset: int) -> tuple[int, int]:
        if not self._line_start <= offset < self._next_line_start:
            self._move_to(offset)
        character = offset - self._line_start if self._line_is_plain else self._measure(offset)
        return self._line, character if self._line else character + self._lead

    def _move_to(self, offset: int) -> None:
        text = self.source.text
        self._line, start, stop = self.source.line_starts.around(offset)
        stop = stop or len(text) + 1
        self._line_start, self._next_line_start = start, stop
        self._line_is_plain = self._codec is None or (stop - start < _LONG_LINE and text[start:stop].isascii())
        self._measured = (start, 0)

    def _measure(self, offset: int) -> int:
        known, character = self._measured
        character += self.width(known, offset) if known <= offset else -self.width(offset, known)
        self._measured = (offset, character)
        return character

    def offset(self, line: int, character: int) -> int:
        """Past the line's end is its end, and inside a character is before it."""
        source = self.source
        if line >= len(source.line_starts):
            return len(source.text)
        start, character = source.line_starts[line], max(character - (0 if line else self._lead), 0)
        text = source.text[start : min(start + character, source.line_end(start))]
        if self._codec is None or text.isascii():
            return start + len(text)
        low, high = 0, len(text)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self.width(start, start + middle) <= character else (low, middle - 1)
        return start + low
