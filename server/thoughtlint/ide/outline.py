"""Runs, phases and items as a tree. It serves the outline, folding and workspace symbols."""

from collections.abc import Iterable, Iterator

from thoughtlint.engine.report import Report
from thoughtlint.model.views import Symbol, SymbolKind
from thoughtlint.text.source import LINE_END, Source
from thoughtlint.text.span import Span

_FARTHEST_TITLE = 30  # In lines.


def tops(report: Report) -> Iterator[Symbol]:
    return (symbol for subject in report.subjects if (symbol := subject.symbol()))


def flattened(symbols: Iterable[Symbol], container: str = "") -> Iterator[tuple[Symbol, str]]:
    """Each symbol, with the name of the one that holds it."""
    for symbol in symbols:
        yield symbol, container
        if symbol.children:
            yield from flattened(symbol.children, symbol.name)


def for_pinning(symbols: Iterable[Symbol], source: Source) -> Iterator[Symbol]:
    """Sticky scroll pins a symbol's header, so a run must not share its header's line with its first phase."""
    free = 0  # The first line after the symbols so far.
    for symbol in symbols:
        first, line = next(iter(symbol.children), None), source.line_of(symbol.header.start)
        if not (first and first.kind is SymbolKind.PHASE and source.line_of(first.header.start) == line):
            yield symbol
        elif (own := _line_for(symbol, line, source, free)) is not None:
            start = source.line_starts[own]
            header = Span.fixed(start, source.line_end(start))
            yield symbol._replace(header=header, extent=header.through(symbol.extent))
        else:  # No line is left for the run, so its phases stand beside it.
            yield symbol._replace(extent=symbol.header, children=())
            yield from symbol.children
        free = max(free, source.line_of(symbol.extent.end) + 1)


def _line_for(run: Symbol, header: int, source: Source, free: int) -> int | None:
    """Its opening marker, else the title above it, else the line above it."""
    if (first := source.line_of(run.extent.start)) < header:
        return first
    above = range(header - 1, max(free, header - _FARTHEST_TITLE) - 1, -1)
    titles = (line for line in above if source.line(line).startswith(("# ", "## ", "### ")))
    return next(titles, above[0] if above else None)


def fold(symbol: Symbol, source: Source) -> tuple[int, int] | None:
    """Its first and last lines, if it has several."""
    start, end = symbol.extent.start, symbol.extent.end
    return (source.line_of(start), source.line_of(end)) if LINE_END.search(source.text, start, end) else None


def one_a_line(folds: Iterable[tuple[int, int] | None]) -> list[tuple[int, int]]:
    """An editor folds one range a line, so of two that start together the later, inner one stays."""
    return sorted(dict(filter(None, folds)).items())
