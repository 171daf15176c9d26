"""Places where what is written would not be read: code, comments, and the inside of a YAML scalar."""

from bisect import bisect_right
from collections.abc import Sequence

from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument
from thoughtlint.syntax.tree import Node, Shape


def takes_comment(checker: Checker, line_start: int) -> bool:
    """Whether a line put before this one can be a comment."""
    document = checker.reader.document
    if isinstance(document, MarkdownDocument):
        line = document.line_at(line_start)
        return line is not None and line.kind not in (Kind.FENCED, Kind.INDENTED)
    return not _is_inside_scalar(document.roots, line_start)


def _is_inside_scalar(nodes: Sequence[Node], offset: int) -> bool:
    if not (count := bisect_right(nodes, offset - 1, key=lambda node: node.span.start)):
        return False
    node = nodes[count - 1]
    if node.shape is Shape.SCALAR or node.borrowed:
        return offset < node.span.end
    return _is_inside_scalar(node.items or [part for pair in node.pairs for part in pair], offset)
