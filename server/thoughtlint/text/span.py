"""Ranges of text that stay right when the text before them changes."""

from thoughtlint.text.tuples import NamedTuple


class Drift:
    """How far the anchors that follow it have moved."""

    __slots__ = ("amount",)

    def __init__(self) -> None:
        self.amount = 0


FIXED = Drift()


class Anchor:
    """The start of a section or entry. Moving it moves every span that was made from it."""

    __slots__ = ("_base", "_drift")

    def __init__(self, offset: int = 0) -> None:
        self._base = offset
        self._drift = FIXED

    @property
    def offset(self) -> int:
        return self._base + self._drift.amount

    def follow(self, drift: Drift) -> None:
        """Stay here for now, and move with this drift from now on."""
        self._base += self._drift.amount - drift.amount
        self._drift = drift

    def span(self, start: int, end: int) -> "Span":
        return Span(self, start, self, end)


class Span:
    """A half-open range of the source, each end counted from an anchor."""

    __slots__ = ("_end", "_end_anchor", "_start", "_start_anchor")

    def __init__(self, start_anchor: Anchor, start: int, end_anchor: Anchor, end: int) -> None:
        self._start_anchor = start_anchor
        self._start = start
        self._end_anchor = end_anchor
        self._end = end

    @staticmethod
    def fixed(start: int, end: int) -> "Span":
        """A span that does not follow edits, for what is found afresh at each check."""
        return Anchor().span(start, end)

    @property
    def start(self) -> int:
        return self._start_anchor.offset + self._start

    @property
    def end(self) -> int:
        return self._end_anchor.offset + self._end

    def through(self, last: "Span") -> "Span":
        return Span(self._start_anchor, self._start, last._end_anchor, last._end)

    def part(self, start: int, end: int) -> "Span":
        """The span of `text[start:end]`, where `text` is what this span covers."""
        return self._start_anchor.span(self._start + start, self._start + end)

    def touches(self, offset: int) -> bool:
        return self.start <= offset <= self.end

    def __repr__(self) -> str:
        return f"Span({self.start}, {self.end})"


class Value(NamedTuple):
    """Something the author wrote, and where."""

    text: str
    span: Span
