"""What a subject shows in an editor, as plain values. Their text is plain, and may quote the document."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from operator import attrgetter

from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt

_START, _END = attrgetter("start"), attrgetter("end")


class SymbolKind(Enum):
    RUN = auto()
    PHASE = auto()
    ITEM = auto()
    MATRIX = auto()


class Symbol(NamedTuple):
    """An entry of the outline."""

    name: str
    kind: SymbolKind
    extent: Span
    header: Span
    detail: str = ""
    children: "Iterable[Symbol]" = ()

    @staticmethod
    def of(
        name: str, kind: SymbolKind, extent: Span, header: Span, detail: str = "", children: "Sequence[Symbol]" = ()
    ) -> "Symbol":
        """One that editors accept: it has a name, and its extent holds its header and its children."""
        spans = [extent, header, *(child.extent for child in children)]
        whole = min(spans, key=_START).through(max(spans, key=_END))
        return Symbol(excerpt(name, 80) or "(unnamed)", kind, whole, header, detail, in_order(children))

    def holding(self, child: "Symbol") -> "Symbol":
        return Symbol.of(self.name, self.kind, self.extent, self.header, self.detail, [*self.children, child])


class Children:
    """Those of a run, which may be thousands. Each is made when its turn comes, so that the editor can type between."""

    def __init__(self, make: Callable[[], Iterator[Symbol]]) -> None:
        self._make = make

    def __iter__(self) -> Iterator[Symbol]:
        return self._make()


def in_order(symbols: Iterable[Symbol]) -> list[Symbol]:
    return sorted(symbols, key=attrgetter("extent.start"))


class Hint(NamedTuple):
    """What the document implies and does not say, shown in the line."""

    offset: int
    text: str


class References(NamedTuple):
    """The places that speak of one thing."""

    origin: Span  # Where it is first stated.
    uses: list[Span]


class Hover(NamedTuple):
    span: Span
    title: str
    paragraphs: Sequence[str] = ()
    lists: Sequence[tuple[str, Sequence[str]]] = ()


class TokenKind(Enum):
    MARKER = auto()
    PHASE = auto()
    THOUGHT = auto()
    PASS = auto()
    FAIL = auto()
    PARTIAL = auto()


class Token(NamedTuple):
    span: Span
    kind: TokenKind
