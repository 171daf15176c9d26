"""Places where what is written would not be read: code, comments, and the inside of a YAML scalar."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.templates.open_code import ends_open
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source


def is_swallowed(checker: Checker, source: Source, edits: Sequence[Edit]) -> bool:
    """Whether a fix would add lines inside a fence or comment that is never closed, and so change nothing.

    Checking the fixed text would say so too, but editors ask for fixes at each move of the cursor.
    """
    document = checker.reader.document
    if not isinstance(document, MarkdownDocument) or not document.sections:
        return False
    last = document.sections[-1]  # What is never closed runs to the end, in one section.
    tail = last.anchor.offset
    added = [edit for edit in edits if edit.start > tail and source.newline in edit.text]
    return bool(added) and ends_open(last.text) and any(ends_open(source.text[tail : edit.start]) for edit in added)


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
