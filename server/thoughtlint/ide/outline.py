"""Runs, phases and items as a tree. It serves the outline, folding and workspace symbols."""

from collections.abc import Iterator, Sequence

from thoughtlint.engine.report import Report
from thoughtlint.model.views import Symbol, in_order
from thoughtlint.text.source import LINE_END


def outline(report: Report) -> Sequence[Symbol]:
    return in_order(symbol for subject in report.subjects if (symbol := subject.symbol()))


def flattened(symbols: Sequence[Symbol], container: str = "") -> Iterator[tuple[Symbol, str]]:
    """Each symbol, with the name of the one that holds it."""
    for symbol in symbols:
        yield symbol, container
        if symbol.children:
            yield from flattened(symbol.children, symbol.name)


def folds(report: Report) -> list[tuple[int, int]]:
    """First and last lines. An editor folds one range a line, so of two that start together the inner one stays."""
    source, lines = report.source, {}
    for symbol, _ in flattened(outline(report)):
        start, end = symbol.extent.start, symbol.extent.end
        if LINE_END.search(source.text, start, end):
            lines[source.line_of(start)] = source.line_of(end)
    return sorted(lines.items())
