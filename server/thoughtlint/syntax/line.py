"""One line of Markdown: its bullet, its label and its cells."""

from enum import Enum, auto

from thoughtlint.syntax.ansi import shown_offset
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Anchor, Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

# Stands in `Line.text` for each character of inline code.
CODE = "\x1a"

# What word processors and chat windows write for a bullet.
BULLETS = "•–—−‣◦▪⁃∙·●"

# Exporters escape what would start a list, as in `\-` and `1\.`.
_LEAD = lazy(rf"([ \t]*+(?:>[ \t]*+){{0,8}}+)(?:([-*+{BULLETS}]|\\-|\d{{1,4}}\\?[.)])(?:[ \t]++|$)|(\d{{1,4}}、)|)")
_OPENS_LEAD = frozenset(f" \t>\\-*+{BULLETS}")
_LABEL = lazy(
    r"(?P<lead>[^\w\x1a\"'“«]{0,12}_{0,3})(?P<name>[^\W_][^:：*|\x1a]{0,79}?)"
    r"(?:[*_]{0,3}[^\w:：\x1a)\]]{0,5}[:：](?!//)(?:[*_]{1,3}(?=\s|$)|\*\*|__)?"
    r"|(?P<bold>\.?(?:\*{1,3}|_{1,3}(?!\w)))(?:\s?[-–—→](?=\s))?)"
)
_EMPHASIS = lazy(r"\\(?=_)|\*|_(?:(?<![\w\\]_)_*|(?<!\\_)_*(?!\w))|~~|`")


class Kind(Enum):
    BLANK = auto()
    TEXT = auto()
    HEADING = auto()
    HEADER_ROW = auto()
    ROW = auto()
    RULE = auto()  # A thematic break, a heading's underline, or the dashes under a table's header.
    FENCED = auto()
    INDENTED = auto()  # CommonMark's indented code, which is text inside a block.


_TEXT, _BLANK = Kind.TEXT, Kind.BLANK  # Python 3.11 is slow to look a member up.


class Label(NamedTuple):
    """`Name: value`, `**Name** value`, a heading, or a row's first cell."""

    name: Value
    key: str
    value: Value
    bold_only: bool = False


def plain(text: str) -> str:
    """The words without emphasis marks."""
    if "_" in text:
        return _EMPHASIS.sub("", text).strip()
    return text.replace("~~", "").replace("*", "").replace("`", "").strip()


class Line:
    """`raw` has comments blanked out; `text` has inline code hidden as well. Both keep the columns."""

    __slots__ = ("_cells", "_label", "anchor", "at", "bullet", "content_at", "indent", "kind", "level", "raw", "text")

    def __init__(self, anchor: Anchor, at: int, raw: str, text: str) -> None:
        self.anchor = anchor
        self.at = at
        self.raw = raw
        self.text = text
        self.level = 0
        self._cells: tuple[Value, ...] | None = ()  # None until they are asked for.
        self._label: Label | bool | None = False
        self.indent = self.content_at = 0
        self.bullet = ""
        self.kind = _TEXT if text else _BLANK
        if text and (text[0] in _OPENS_LEAD or text[0].isdecimal()) and (lead := _LEAD.match(text)):
            margin, bullet, wide_bullet = lead.groups("")
            self.content_at = lead.end()
            if margin:
                self.indent = len(margin.expandtabs(4))
            if bullet or wide_bullet:
                self.bullet = bullet.replace("\\", "") or wide_bullet
            elif self.content_at == len(text):
                self.kind = _BLANK

    @property
    def cells(self) -> tuple[Value, ...]:
        if self._cells is None:
            cells, start = [], 1
            for cell in self.raw.split("|")[1:-1]:
                cells.append(self.value(start, start + len(cell)))
                start += len(cell) + 1
            self._cells = tuple(cells)
        return self._cells

    @cells.setter
    def cells(self, cells: tuple[Value, ...]) -> None:
        self._cells = cells

    @property
    def has_cells(self) -> bool:
        """Without reading them."""
        return self._cells != ()

    def split_at_bars(self, kind: Kind) -> None:
        """Makes it a row that has a cell between each two bars."""
        self.kind, self._cells = kind, None

    @property
    def content(self) -> str:
        """What follows the indentation and the bullet or hashes."""
        return self.text[self.content_at :]

    @property
    def shown(self) -> str:
        """The content with its inline code."""
        return self.raw[self.content_at :]

    @property
    def margin(self) -> str:
        return self.raw[: len(self.raw) - len(self.raw.lstrip(" \t>"))]

    @property
    def whole(self) -> Span:
        return self.anchor.span(self.at, self.at + len(self.raw))

    @property
    def span(self) -> Span:
        """The line without its indentation."""
        return self.part(len(self.margin), len(self.raw))

    def part(self, start: int, end: int) -> Span:
        return self.anchor.span(self.at + start, self.at + end)

    def column_of(self, offset: int) -> int:
        return shown_offset(self.anchor, offset) - self.at

    def value(self, start: int, end: int | None = None) -> Value:
        """The stretch between these columns, trimmed."""
        stretch = self.raw[start:end]
        text = stretch.strip()
        start += len(stretch) - len(stretch.lstrip())
        return Value(text, self.part(start, start + len(text)))

    @property
    def label(self) -> Label | None:
        if isinstance(self._label, bool):
            self._label = self._read_label()
        return self._label

    def _read_label(self) -> Label | None:
        if self.cells:
            value = self.cells[1] if len(self.cells) > 1 else self.value(len(self.raw))
            return Label(self.cells[0], name_key(self.cells[0].text), value) if self.kind is Kind.ROW else None
        may_be_label = ":" in self.text or "：" in self.text or "*" in self.text or "_" in self.text
        match = _LABEL.match(self.text, self.content_at) if may_be_label else None
        if match and (not match["bold"] or match["lead"].rstrip().endswith(("*", "_"))):
            name = self.value(*match.span("name"))
            return Label(name, name_key(name.text), self.value(match.end()), bool(match["bold"]))
        if self.kind is Kind.HEADING:
            name = self.value(self.content_at)
            return Label(name, name_key(name.text), self.value(len(self.raw)))
        return None
