"""Semantic tokens: markers, phase names, thought types and marks."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import chains
from thoughtlint.reading.markdown.headers import Role
from thoughtlint.reading.model import Mark, Naming, Phase
from thoughtlint.text.span import Span


class Colour(Enum):
    MARKER = auto()
    PHASE = auto()
    THOUGHT = auto()
    PASS = auto()
    FAIL = auto()
    PARTIAL = auto()


class Token(NamedTuple):
    start: int
    end: int
    colour: Colour


_MARKS = {Mark.PASS: Colour.PASS, Mark.FAIL: Colour.FAIL, Mark.PARTIAL: Colour.PARTIAL}


def tokens(report: Report) -> list[Token]:
    """In order, each on one line, and none overlapping."""
    found = [pair for run in report.runs for phase in run.phases for pair in _of_phase(phase)]
    found += [(stage.span, Colour.PHASE) for chain in chains(report) if not chain.node for stage in chain.analyses]
    kept: list[Token] = []
    for token in sorted((Token(span.start, span.end, colour) for span, colour in found), key=lambda token: token[:2]):
        if token.start < token.end <= report.source.line_end(token.start) and not (kept and token.start < kept[-1].end):
            kept.append(token)
    return kept


def _of_phase(phase: Phase) -> Iterator[tuple[Span, Colour]]:
    passage = phase.passage
    for marker in filter(None, (passage.opener, passage.closer) if passage else ()):
        yield (marker.tag or marker.name).span, Colour.MARKER
    named = passage is None or passage.header.role not in (Role.NOTICE, Role.LINE)
    if phase.naming is Naming.KNOWN and phase.name.text and named:
        yield phase.name.span, Colour.THOUGHT if phase.grammar.family == "thought-protocol" else Colour.PHASE
    for check in phase.items("checks"):
        if check.mark in _MARKS and check.mark_span:
            yield check.mark_span, _MARKS[check.mark]
