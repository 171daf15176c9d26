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
_LEAD = lazy(rf"([ \t]*(?:>[ \t]*){{0,8}})(?:(\\-|[-*+{BULLETS}]|\d{{1,4}}\\?[.)])(?:[ \t]+|$)|(\d{{1,4}}、))?")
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

    __slots__ = ("_label", "anchor", "at", "bullet", "cells", "content_at", "indent", "kind", "level", "raw", "text")

    def __init__(self, anchor: Anchor, at: int, raw: str, text: str) -> None:
        self.anchor = anchor
        self.at = at
        self.raw = raw
        self.text = text
        self.level = 0
        self.cells: tuple[Value, ...] = ()
        self._label: Label | bool | None = False
        self.indent = self.content_at = 0
        self.bullet = ""
        if text and not text[0].isalpha() and (lead := _LEAD.match(text)):
            margin, bullet, wide_bullet = lead.groups("")
            self.indent = len(margin.expandtabs(4))
            self.bullet = bullet.replace("\\", "") or wide_bullet
            self.content_at = lead.end()
        self.kind = _TEXT if self.bullet or self.content_at < len(text) else _BLANK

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
