"""Runs, phases and items as a tree. It serves the outline, folding and workspace symbols."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from thoughtlint.engine.report import Report
from thoughtlint.ide.progress import describe
from thoughtlint.reading.matrices.matrix import Matrix
from thoughtlint.reading.model import Phase, Run
from thoughtlint.reading.protocols.chain import Chain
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
    start: int
    end: int
    header: tuple[int, int]  # Always inside the range.
    detail: str = ""
    children: Sequence[Symbol] = ()


def _symbol(
    name: str, part: Part, extent: Span, header: Span, detail: str = "", children: Sequence[Symbol] = ()
) -> Symbol:
    start = min(extent.start, header.start, *(child.start for child in children))
    end = max(extent.end, header.end, *(child.end for child in children))
    return Symbol(excerpt(name, 80) or "(unnamed)", part, start, end, (header.start, header.end), detail, children)


def outline(report: Report) -> list[Symbol]:
    found = []
    for subject in report.subjects:
        if isinstance(subject, Run):
            phases = sorted((_phase(phase, subject) for phase in subject.phases), key=lambda symbol: symbol.start)
            found.append(
                _symbol(subject.grammar.title, Part.RUN, subject.extent, subject.header, describe(subject), phases)
            )
        elif isinstance(subject, Matrix):
            found.append(_matrix(subject))
        elif isinstance(subject, Chain):
            stages = [_symbol(s.sign, Part.PHASE, s.node.span if s.node else s.span, s.span) for s in subject.stages]
            name = subject.name.text if subject.name else subject.grammar.title
            found.append(_symbol(name, Part.RUN, subject.extent, subject.span, children=stages))
    return sorted(found, key=lambda symbol: symbol.start)


def _phase(phase: Phase, run: Run) -> Symbol:
    children = [
        _symbol(item.title or item.text, Part.ITEM, item.extent, item.span, found.spec.item)
        for found in phase.lists.values()
        for item in found.items
    ]
    children += [_matrix(matrix) for matrix in run.own_matrices if phase.extent.touches(matrix.header.start)]
    name = " ".join([phase.spec.title if phase.spec.position >= 0 else phase.name.text, *phase.numbers[:1]])
    if not (phase.spec.fields or phase.spec.lists) and phase.text:
        name += f": {phase.text}"
    return _symbol(
        name, Part.PHASE, phase.extent, phase.header, children=sorted(children, key=lambda child: child.start)
    )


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
        yield from flattened(symbol.children, symbol.name)


def folds(report: Report) -> list[tuple[int, int]]:
    """First and last lines. An editor folds one range a line, so of two that start together the inner one stays."""
    lines = {
        report.source.line_of(symbol.start): report.source.line_of(symbol.end)
        for symbol, _ in flattened(outline(report))
        if "\n" in report.source.text[symbol.start : symbol.end].replace("\r", "\n")
    }
    return sorted(lines.items())
