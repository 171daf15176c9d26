"""Runs, phases and items as a tree. It serves the outline, folding and workspace symbols."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from thoughtlint.engine.report import Report
from thoughtlint.ide.progress import progress_of
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.run import Phase, Run
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.text.source import LINE_END
from thoughtlint.text.span import Span
from thoughtlint.text.words import excerpt


class Part(Enum):
    RUN = auto()
    PHASE = auto()
    ITEM = auto()
    MATRIX = auto()


class Symbol(NamedTuple):
    name: str
    part: Part
    extent: Span  # It holds the header and the children.
    header: Span
    detail: str = ""
    children: Sequence[Symbol] = ()


_START, _END = attrgetter("start"), attrgetter("end")
# Editors ask after each edit, which replaces few phases. The spans of the others have followed it.
_KNOWN: WeakKeyDictionary[Phase, Symbol] = WeakKeyDictionary()


def _symbol(
    name: str, part: Part, extent: Span, header: Span, detail: str = "", children: Sequence[Symbol] = ()
) -> Symbol:
    spans = [extent, header, *(child.extent for child in children)]
    whole = min(spans, key=_START).through(max(spans, key=_END))
    return Symbol(excerpt(name, 80) or "(unnamed)", part, whole, header, detail, _in_order(children))


def _in_order(symbols: Sequence[Symbol]) -> Sequence[Symbol]:
    return sorted(symbols, key=attrgetter("extent.start")) if symbols else ()


def outline(report: Report) -> Sequence[Symbol]:
    found = []
    for subject in report.subjects:
        if isinstance(subject, Run):
            found.append(_run(subject))
        elif isinstance(subject, Matrix):
            found.append(_matrix(subject))
        elif isinstance(subject, Chain):
            found.append(_chain(subject))
    return _in_order(found)


def _run(run: Run) -> Symbol:
    phases = [_KNOWN.get(phase) or _KNOWN.setdefault(phase, _phase(phase)) for phase in run.phases]
    for matrix in run.own_matrices:
        phases = [_holding(phase, matrix) if phase.extent.touches(matrix.header.start) else phase for phase in phases]
    return _symbol(run.grammar.title, Part.RUN, run.extent, run.header, progress_of(run).text, phases)


def _phase(phase: Phase) -> Symbol:
    items = [
        _symbol(item.title or item.text, Part.ITEM, item.extent, item.span, found.spec.item)
        for found in phase.lists.values()
        for item in found.items
    ]
    name = " ".join([phase.spec.title if phase.spec.position >= 0 else phase.name.text, *phase.numbers[:1]])
    if not (phase.spec.fields or phase.spec.lists) and phase.text:
        name += f": {phase.text}"
    return _symbol(name, Part.PHASE, phase.extent, phase.header, children=items)


def _holding(phase: Symbol, matrix: Matrix) -> Symbol:
    return _symbol(phase.name, phase.part, phase.extent, phase.header, children=[*phase.children, _matrix(matrix)])


def _chain(chain: Chain) -> Symbol:
    stages = [_symbol(stage.sign, Part.PHASE, (stage.node or stage).span, stage.span) for stage in chain.stages]
    name = chain.name.text if chain.name else chain.grammar.title
    return _symbol(name, Part.RUN, chain.extent, chain.span, children=stages)


def _matrix(matrix: Matrix) -> Symbol:
    options = [
        _symbol(option.name.text, Part.ITEM, option.span, option.name.span, "option") for option in matrix.options
    ]
    leader = f"leader: {excerpt(matrix.ranking[0][1].name.text, 40)}" if len(matrix.ranking) > 1 else ""
    return _symbol("Decision matrix", Part.MATRIX, matrix.extent, matrix.header, leader, options)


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
