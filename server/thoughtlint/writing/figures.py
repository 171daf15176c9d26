"""A corrected number in a scoring table."""

from decimal import Decimal

from thoughtlint.model.figure import Figure
from thoughtlint.reading.tables.figures import percent_beside
from thoughtlint.text.edit import Edit
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Value

_REST_OF_CELL = lazy(r"[^|\r\n]{0,400}+(?=\|)")


def rewrite(source: Source, figure: Figure, exact: Decimal, cell: Value | None = None) -> list[Edit]:
    """A percentage in the `cell` that restates the figure changes with it."""
    edits = [_replacement(figure, exact)]
    if cell and (percent := percent_beside(cell, figure)) and percent.out_of:
        edits.append(_replacement(percent, exact / percent.out_of * 100))
    growth = sum(len(edit.text) - (edit.end - edit.start) for edit in edits)
    return edits + _realigned(source, edits[-1].end, growth)


def _replacement(figure: Figure, exact: Decimal) -> Edit:
    return Edit(figure.written.span.start, figure.written.span.end, figure.like(exact))


def _realigned(source: Source, offset: int, growth: int) -> list[Edit]:
    """The cell's padding takes up any change of width."""
    if not growth or (rest := _REST_OF_CELL.match(source.text, offset)) is None:
        return []
    padding = len(rest[0]) - len(rest[0].rstrip(" "))
    return [Edit(rest.end() - padding, rest.end(), " " * (padding - growth))] if padding > max(growth, 1) else []
