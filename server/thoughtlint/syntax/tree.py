"""The tree that YAML and JSON are both parsed into."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any

from thoughtlint.syntax.limits import CHARACTERS_PER_NODE, MAX_DEPTH, MAX_NODES, TOO_DEEP, TOO_MANY_NODES
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Anchor, Span, Value
from thoughtlint.text.tuples import NamedTuple

# The style of a scalar that stands for a line of JSON Lines that does not parse.
BROKEN = "broken"

_VISIBLE = lazy(r"\S")


class Shape(Enum):
    SCALAR = auto()
    MAPPING = auto()
    LIST = auto()


class ParseError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset

    def span_in(self, text: str) -> Span:
        """One character that can be seen, where the error lies past the last of them."""
        start = self.offset
        if not _VISIBLE.search(text, start):
            start = max(len(text.rstrip()) - 1, 0)
        return Span.fixed(start, start + (text[start : start + 1] not in "\r\n"))


class LimitError(ParseError):
    pass


class Pair(NamedTuple):
    key: "Node"
    value: "Node"


class Node:
    """A scalar, mapping or list. It never changes once built, so readers keep their results in `notes`."""

    __slots__ = (
        "borrowed",
        "flow",
        "items",
        "json",
        "lookup",
        "notes",
        "pairs",
        "shape",
        "span",
        "style",
        "tag",
        "text",
    )

    def __init__(self, shape: Shape, span: Span, text: str = "", style: str = "", *, json: bool = False) -> None:
        self.shape = shape
        self.span = span
        self.text = text
        self.style = style  # A scalar's quote, `|` or `>`; nothing where it is plain.
        self.tag = ""  # The `str` of YAML's `!!str`.
        self.json = json
        self.flow = json  # Written in brackets, or standing inside them.
        self.borrowed = False  # An alias: what it holds is written elsewhere.
        self.pairs: list[Pair] | tuple[()] = ()
        self.items: list[Node] | tuple[()] = ()
        self.lookup: dict[str, Pair] = _NO_KEYS  # By key, merged keys included.
        self.notes: Any = None

    @property
    def value(self) -> Value:
        """A scalar's text, placed inside its quotes."""
        if self.style in ('"', "'") and not self.borrowed:
            return Value(self.text, self.span.part(1, self.span.end - self.span.start - 1))
        return Value(self.text, self.span)

    @property
    def is_null(self) -> bool:
        return self.shape is Shape.SCALAR and not self.style and self.text in _NULLS and self.tag != "str"

    def get(self, *path: str) -> "Node | None":
        node = self
        for key in path:
            if (pair := node.lookup.get(key)) is None:
                return None
            node = pair.value
        return node

    def scalar(self, *path: str) -> Value | None:
        node = self.get(*path)
        return node.value if node and node.shape is Shape.SCALAR and not node.is_null else None

    def word(self, *path: str) -> str:
        value = self.scalar(*path)
        return value.text if value else ""

    def entries(self, *path: str) -> "list[Node]":
        node = self.get(*path)
        return list(node.items) if node else []

    def key_span(self, key: str) -> Span:
        return self.lookup[key].key.value.span

    def scalars(self) -> "Iterator[Node]":
        """Every scalar value beneath, in order."""
        if self.shape is Shape.SCALAR:
            yield self
        for child in self.items or [pair.value for pair in self.lookup.values()]:
            yield from child.scalars()

    def copy(self) -> "Node":
        twin = Node(self.shape, self.span, self.text, self.style, json=self.json)
        twin.flow, twin.pairs, twin.items, twin.lookup = self.flow, self.pairs, self.items, self.lookup
        twin.tag = self.tag
        return twin

    def index_keys(self) -> None:
        lookup: dict[str, Pair] = {}
        for key, value in self.pairs:
            if key.text == "<<" and not key.style:
                for merged in reversed(value.items or [value]):
                    lookup.update(merged.lookup)
        # Of two equal keys the first counts, since the second is the one that gets reported.
        own: dict[str, Pair] = {}
        for pair in self.pairs:
            if pair.key.text != "<<" or pair.key.style:
                own.setdefault(pair.key.text, pair)
        self.lookup = lookup | own if lookup else own


_NO_KEYS: dict[str, Pair] = {}
_NULLS = ("", "~", "null", "Null", "NULL")


class Entry:
    """An item of an outermost list, which can be parsed again by itself. `path` leads to that list, by child numbers.

    One without a node holds the anchor for what lies between the lists.
    """

    __slots__ = ("anchor", "node", "path")

    def __init__(self, anchor: Anchor, path: tuple[int, ...], node: Node | None = None) -> None:
        self.anchor = anchor
        self.path = path
        self.node = node


class _Open:
    """A mapping or list whose end has not come yet."""

    __slots__ = ("children", "height", "name", "node", "size")

    def __init__(self, node: Node, name: str | None) -> None:
        self.node = node
        self.name = name
        self.children: list[Node] = []
        self.size = 1  # In nodes, with aliases expanded.
        self.height = 1


class TreeBuilder:
    """Builds nodes from a parser's events, without recursion. Offsets are the parser's own, from `base`."""

    def __init__(self, base: int = 0, *, json: bool, depth: int = 0) -> None:
        """`depth` is how many levels lie around the text, where it is part of a larger one."""
        self.roots: list[Node] = []
        self.entries: list[Entry] = []
        self.uses_aliases = False
        self._base = base
        self._json = json
        self._room = MAX_DEPTH - depth
        self._open: list[_Open] = []
        self._outer_list: _Open | None = None
        self._outer_path: tuple[int, ...] = ()
        self._named: dict[str, tuple[Node, int, int]] = {}  # With its size and height.
        self._expanded = 0
        self._anchor_at(0)

    def _anchor_at(self, start: int) -> None:
        self._anchor, self._anchored_at = Anchor(self._base + start), start
        self.entries.append(Entry(self._anchor, self._outer_path))

    def _span(self, start: int, end: int) -> Span:
        return self._anchor.span(start - self._anchored_at, end - self._anchored_at)

    def _begin(self, shape: Shape, start: int, end: int, text: str = "", style: str = "") -> Node:
        parent = self._open[-1] if self._open else None
        if parent and parent is self._outer_list:
            self._anchor_at(start)
        node = Node(shape, self._span(start, end), text, style, json=self._json)
        node.flow = parent.node.flow if parent else self._json
        return node

    def _finish(self, node: Node, name: str | None, size: int, height: int) -> None:
        if name:
            self._named[name] = (node, size, height)
            self.uses_aliases = True
        if not self._open:
            self.roots.append(node)
            return
        parent = self._open[-1]
        parent.children.append(node)
        parent.size += size
        if height >= parent.height:
            parent.height = height + 1
        if parent is self._outer_list:
            self.entries[-1].node = node

    def scalar(self, start: int, end: int, text: str, style: str = "", name: str | None = None, tag: str = "") -> None:
        node = self._begin(Shape.SCALAR, start, end, text, style)
        node.tag = tag
        self._finish(node, name, 1 + len(text) // CHARACTERS_PER_NODE, 0)

    def alias(self, start: int, end: int, name: str) -> None:
        if name not in self._named:
            inside = any(level.name == name for level in self._open)
            problem = "stands inside what it names, so it never ends" if inside else "has no anchor before it"
            raise ParseError(f"the alias *{name} {problem}", self._base + start)
        target, size, height = self._named[name]
        self._expanded += size
        if self._expanded > MAX_NODES:
            raise LimitError(TOO_MANY_NODES, self._base + start)
        self._check_room(height, start)
        node = target.copy()
        node.span, node.borrowed = self._begin(target.shape, start, end).span, True
        self._finish(node, None, size, height)

    def _check_room(self, height: int, at: int) -> None:
        if len(self._open) + height > self._room:
            raise LimitError(TOO_DEEP, self._base + at)

    def start(self, shape: Shape, start: int, *, flow: bool, name: str | None = None) -> None:
        self._check_room(1, start)
        level = _Open(self._begin(shape, start, start), name)
        level.node.flow |= flow
        if shape is Shape.LIST and self._outer_list is None and (self._json or not level.node.flow):
            self._outer_list = level
            self._outer_path = (len(self.roots), *(len(outer.children) for outer in self._open))
        self._open.append(level)

    def end(self, end: int) -> None:
        level = self._open.pop()
        node, children = level.node, level.children
        if level is self._outer_list:
            self._outer_list = None
            self._anchor_at(end)
        # A block's own end lies after the comments and blank lines that follow it.
        node.span = node.span.through(children[-1].span if children and not node.flow else self._span(end, end))
        if node.shape is Shape.LIST:
            node.items = children
        else:
            node.pairs = list(map(Pair, children[::2], children[1::2]))
            node.index_keys()
        self._finish(node, level.name, level.size, level.height)
