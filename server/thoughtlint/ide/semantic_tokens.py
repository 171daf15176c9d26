"""Semantic tokens: markers, phase names, thought types and marks."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import chains, phases_in
from thoughtlint.model.header import Naming, Role
from thoughtlint.model.items import Mark
from thoughtlint.model.run import Phase
from thoughtlint.protocols.thought_protocol.run import ThoughtRun
from thoughtlint.text.source import LINE_END
from thoughtlint.text.span import Span


class TokenKind(Enum):
    MARKER = auto()
    PHASE = auto()
    THOUGHT = auto()
    PASS = auto()
    FAIL = auto()
    PARTIAL = auto()


class Token(NamedTuple):
    start: int
    end: int
    colour: TokenKind


_MARKS = {Mark.PASS: TokenKind.PASS, Mark.FAIL: TokenKind.FAIL, Mark.PARTIAL: TokenKind.PARTIAL}


def tokens(report: Report, start: int, end: int) -> list[Token]:
    """Those that touch the range: in order, each on one line, and none overlapping."""
    spans = [pair for phase in phases_in(report, start, end) for pair in _of_phase(phase)]
    spans += [(stage.span, TokenKind.PHASE) for chain in chains(report) if not chain.node for stage in chain.analyses]
    found = sorted((Token(span.start, span.end, colour) for span, colour in spans), key=attrgetter("start", "end"))
    kept, free = [], 0
    for token in found:
        if free <= token.start < token.end and not LINE_END.search(report.source.text, token.start, token.end):
            kept.append(token)
            free = token.end
    return [token for token in kept if start <= token.end and token.start <= end]


def _of_phase(phase: Phase) -> Iterator[tuple[Span, TokenKind]]:
    passage = phase.passage
    for marker in filter(None, (passage.opener, passage.closer) if passage else ()):
        yield (marker.tag or marker.name).span, TokenKind.MARKER
    named = passage is None or passage.header.role not in (Role.NOTICE, Role.LINE)
    if phase.naming is Naming.KNOWN and phase.name.text and named:
        yield phase.name.span, TokenKind.THOUGHT if isinstance(phase.run, ThoughtRun) else TokenKind.PHASE
    for check in phase.items("checks"):
        if check.mark in _MARKS and check.mark_span:
            yield check.mark_span, _MARKS[check.mark]
