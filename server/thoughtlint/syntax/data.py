"""A YAML, JSON or JSON Lines document. An edit among the entries of a list parses only those entries again."""

from bisect import bisect_left

from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.json_parser import parse_json, parse_json_line
from thoughtlint.syntax.tree import Entry, Node, Pair, ParseError, Shape, TreeBuilder
from thoughtlint.text.anchors import Anchors
from thoughtlint.text.edit import Change, find_change
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import start_of_line
from thoughtlint.text.tuples import NamedTuple

# The style of the list that stands for a JSON Lines file: it has no brackets or commas.
LINES = "lines"

_DASH = lazy(r" *- +")
_DOCUMENT_MARK = lazy(r"[\r\n](?:---|\.\.\.|%)")
_FILLED_LINE = lazy(r"\S[^\r\n]*")
_CODE_FENCE = lazy(r"\s*(```|~~~)")
_OPEN_LIST = lazy(r"\s*+\[[ \t]*+[\r\n]")
_RECORD_LINES = lazy(r"\s*+\{[^\r\n]*\}[ \t]*+[\r\n]++\{")


def parse_data(text: str, format: Format, base: int = 0) -> TreeBuilder:
    if fence := _CODE_FENCE.match(text):
        raise ParseError("it was pasted with its code fence; remove the fence lines", base + fence.start(1))
    return _parse(text, _written_in(text, format), base)


def _written_in(text: str, format: Format) -> Format:
    """Logs of one record a line are often saved as `.json`, and lists of records as `.jsonl`."""
    if format is Format.JSON and _RECORD_LINES.match(text):
        return Format.JSONL
    return Format.JSON if format is Format.JSONL and _OPEN_LIST.match(text) else format


def _parse(text: str, format: Format, base: int, depth: int = 0) -> TreeBuilder:
    builder = TreeBuilder(base, json=format is not Format.YAML, depth=depth)
    if format is Format.YAML:
        from thoughtlint.syntax.yaml_parser import parse_yaml

        parse_yaml(text, builder, base)
    elif format is Format.JSONL:
        builder.start(Shape.LIST, 0, flow=True)
        for line in _FILLED_LINE.finditer(text):
            parse_json_line(text, builder, *line.span())
        builder.end(len(text))
        builder.roots[0].style = LINES
    elif text.strip():
        parse_json(text, builder, base)
    return builder


class _Stretch(NamedTuple):
    """The entries of one list from `first` up to `stop`, and the part of the old text that holds them."""

    first: int
    stop: int
    start: int
    end: int


class DataDocument:
    """`roots` are the documents of the last text that parsed, which the next edit is compared with."""

    def __init__(self, format: Format) -> None:
        self.format = format
        self.roots: list[Node] = []
        self._entries: list[Entry] = []
        self._anchors = Anchors()
        self._syntax = format
        self._text = ""

    def update(self, text: str) -> None:
        """Raises `ParseError`, and then keeps what it had."""
        if text != self._text and not self._update_entries(text):
            builder = parse_data(text, self.format)
            self.roots, self._syntax = builder.roots, _written_in(text, self.format)
            # An alias shares its anchor's nodes, so one entry can no longer change by itself.
            self._entries = [] if builder.uses_aliases else builder.entries
            self._anchors = Anchors([entry.anchor for entry in self._entries])
        self._text = text

    def _update_entries(self, text: str) -> bool:
        change = find_change(self._text, text)
        stretch = self._stretch_around(change, text)
        if stretch is None or _written_in(text, self.format) is not self._syntax:
            return False
        path = self._entries[stretch.first].path
        try:
            fresh = self._parse_entries(text[stretch.start : stretch.end + change.growth], stretch.start, len(path) - 1)
        except ParseError:
            self._raise_any_error(text, stretch)
            return False
        if not fresh:
            return False
        for entry in fresh:
            entry.path = path
        old = self._entries[stretch.first : stretch.stop]
        self.roots = self.roots.copy()
        self.roots[path[0]] = _with_items(self.roots[path[0]], path[1:], _nodes(old), _nodes(fresh))
        self._entries[stretch.first : stretch.stop] = fresh
        self._anchors.splice(stretch.first, stretch.stop, [entry.anchor for entry in fresh], change.growth)
        return True

    def _stretch_around(self, change: Change, text: str) -> _Stretch | None:
        entries = self._entries
        first = bisect_left(entries, change.start, key=lambda entry: entry.anchor.offset) - 1
        if first < 0 or entries[first].node is None:
            return None
        start = self._line_of_dash(entries[first]) if self._syntax is Format.YAML else entries[first].anchor.offset
        if start is None:
            return None
        for last in range(first, len(entries)):
            if entries[last].node is None:
                break
            end = self._end_of(last)
            if end is not None and change.old_end <= end and self._stays_apart(text, end + change.growth):
                return _Stretch(first, last + 1, start, end)
        return None

    def _end_of(self, index: int) -> int | None:
        """Where an entry's text ends: in JSON with its value, else where the line of what follows it starts."""
        node, following = self._entries[index].node, self._entries[index + 1]
        if node and self._syntax is Format.JSON:
            return node.span.end
        if following.anchor.offset >= len(self._text) and following.node is None:
            return len(self._text)
        if following.node and self._syntax is Format.YAML:
            return self._line_of_dash(following)
        return start_of_line(self._text, following.anchor.offset)

    def _stays_apart(self, text: str, end: int) -> bool:
        """Whether what follows `end` in the new text still starts a line, where lines matter."""
        return self._syntax is Format.JSON or end == len(text) or text[end - 1] in "\r\n"

    def _line_of_dash(self, entry: Entry) -> int | None:
        """Where a YAML entry's line starts, if nothing but its dash stands before it there."""
        start = start_of_line(self._text, entry.anchor.offset)
        return start if _DASH.fullmatch(self._text, start, entry.anchor.offset) else None

    def _parse_entries(self, written: str, start: int, depth: int) -> list[Entry]:
        """Nothing, where the text by itself might not mean what it means in its place."""
        if self._syntax is Format.JSON:
            builder = _parse(f"[{written}]", Format.JSON, start - 1, depth)
        else:
            builder = _parse(written, self._syntax, start, depth)
        if builder.uses_aliases or (self._syntax is Format.YAML and _DOCUMENT_MARK.search(written)):
            return []
        return [entry for entry in builder.entries if entry.node]

    def _raise_any_error(self, text: str, stretch: _Stretch) -> None:
        """Half-typed text is the usual kind, so its error is sought without the sound entries that come before."""
        second = stretch.first
        while self._entries[second - 1].node and self._entries[second - 2].node:
            second -= 1
        if self._syntax is Format.JSON or second == stretch.first or (end := self._end_of(second - 1)) is None:
            return
        try:
            _parse(text[:end] + text[stretch.start :], self._syntax, 0)
        except ParseError as error:
            if error.offset >= end:
                error.offset += stretch.start - end
            raise


def _nodes(entries: list[Entry]) -> list[Node]:
    return [entry.node for entry in entries if entry.node]


def _with_items(node: Node, path: tuple[int, ...], old: list[Node], fresh: list[Node]) -> Node:
    """A copy of the nodes on the path to a list, so that every node that is kept is known to be unchanged."""
    twin = node.copy()
    if not path:
        twin.items = list(node.items)
        first = twin.items.index(old[0])
        twin.items[first : first + len(old)] = fresh
    elif node.shape is Shape.LIST:
        twin.items = list(node.items)
        twin.items[path[0]] = _with_items(twin.items[path[0]], path[1:], old, fresh)
    else:
        twin.pairs = list(node.pairs)
        place, side = divmod(path[0], 2)
        sides = list(twin.pairs[place])
        sides[side] = _with_items(sides[side], path[1:], old, fresh)
        twin.pairs[place] = Pair(*sides)
        twin.index_keys()
    if not twin.flow:
        last = twin.items[-1] if twin.items else list(twin.pairs)[-1].value
        twin.span = twin.span.through(last.span)
    return twin
