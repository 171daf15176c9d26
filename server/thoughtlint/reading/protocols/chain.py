"""Reasoning chains: their stages, from a line of Markdown or from a chain file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.dialect import Dialect, Page
from thoughtlint.reading.markdown.headers import Header, Role, Title
from thoughtlint.reading.model import Context, Naming, Passage, Phase, Subject
from thoughtlint.reading.reuse import remembered
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.words import squash

CYCLE, EARLY_EXIT = "Cycle", "Early exit"
ANALYSIS, GATE, ADAPTER, PARALLEL, MERGE, RESEARCH = "protocol", "gate", "adapter", "parallel", "merge", "research"
KINDS = (ANALYSIS, GATE, ADAPTER, PARALLEL, MERGE, RESEARCH)

_PIECE = lazy(r"(?:(?!→|->|=>).)+")
_SIDE = lazy(r"[^+∥‖|&]+")
_BOUND = lazy(r"[1-9][0-9]{0,7}")
_OTHER_STAGE = lazy(r"(validation|routing|synthesizing|bifurcating|output|domain)?(gate|adapter|merge|research)(?:er)?")
# The labels that make a section a cycle, or an early exit.
_TELLING_LABELS = {
    "counterclaim": CYCLE,
    "resolutiontype": CYCLE,
    "attacksurfaceassessment": EARLY_EXIT,
    "cycleresult": EARLY_EXIT,
}


class Stage:
    def __init__(self, kind: str, name: str, span: Span, node: Node | None = None) -> None:
        self.kind = kind
        self.name = name  # An analysis's abbreviation, or a gate's or adapter's type; nothing where it is unknown.
        self.span = span
        self.node = node
        self.branches: list[Stage] = []

    @cached_property
    def analyses(self) -> list[Stage]:
        return [self] if self.kind == ANALYSIS else [found for branch in self.branches for found in branch.analyses]

    @property
    def sign(self) -> str:
        """As the grammar's `chains` spell it."""
        if self.kind == PARALLEL:
            return " + ".join(sorted(branch.sign for branch in self.branches))
        return self.name if self.kind == ANALYSIS else f"{self.kind} {self.name}".strip()

    def get(self, *path: str) -> Node | None:
        return self.node.get(*path) if self.node else None

    def scalar(self, *path: str) -> Value | None:
        return self.node.scalar(*path) if self.node else None

    def word(self, *path: str) -> str:
        return self.node.word(*path).lower() if self.node else ""

    def bounds(self, grammar: Grammar) -> dict[str, int]:
        """The most calls that an adapter allows of each analysis."""
        limits = self.get("max_invocations")
        written = {analysis_named(name, grammar): limits.word(name) for name in limits.lookup} if limits else {}
        return {name: int(bound) for name, bound in written.items() if name and _BOUND.fullmatch(bound)}


class Link(NamedTuple):
    """The analyses of the first of these stages feed those of the last. Between them stand gates and adapters."""

    stages: list[Stage]
    place: int  # That of the last, in its chain.

    @property
    def earlier(self) -> list[Stage]:
        return self.stages[0].analyses

    @property
    def later(self) -> list[Stage]:
        return self.stages[-1].analyses

    @property
    def is_directed(self) -> bool:
        """Either end may record the order to use it, and so may a gate or an adapter on it."""
        return any(part.word("directed") for stage in self.stages for part in (stage, *stage.branches))


class Chain(Subject):
    def __init__(self, grammar: Grammar, span: Span, stages: list[Stage]) -> None:
        self.grammar = grammar
        self.span = span
        self.extent = span
        self.stages = stages
        self.name: Value | None = None
        self.node: Node | None = None  # The mapping under `reasoning_chain`.
        self.inner: list[Subject] = []

    @property
    def parts(self) -> Sequence[Subject]:
        return self.inner

    @cached_property
    def analyses(self) -> list[Stage]:
        return [analysis for stage in self.stages for analysis in stage.analyses]

    @cached_property
    def has_run(self) -> bool:
        return any(stage.get("output") for stage in self.analyses)

    @property
    def registered(self) -> dict[str, Any] | None:
        key = squash(self.name.text) if self.name else None
        return next((chain for name, chain in self.grammar.numbers["chains"].items() if squash(name) == key), None)

    @cached_property
    def _analysing(self) -> list[int]:
        """The places of the stages that hold analyses."""
        return [place for place, stage in enumerate(self.stages) if stage.analyses]

    def links(self) -> Iterator[Link]:
        return (Link(self.stages[start : end + 1], end) for start, end in pairwise(self._analysing))

    def analyses_after(self, place: int) -> list[Stage]:
        """Those of the next stage that holds any."""
        at = bisect_right(self._analysing, place)
        return self.stages[self._analysing[at]].analyses if at < len(self._analysing) else []

    @property
    def most_invocations(self) -> int:
        bounds = sum((Counter(stage.bounds(self.grammar)) for stage in self.stages), Counter[str]())
        return (bounds | Counter(stage.name for stage in self.analyses)).total()


def analysis_named(text: str, grammar: Grammar) -> str:
    """The abbreviation of the analysis that the text names, or nothing."""
    key = squash(text)
    for short, name in grammar.numbers["analyses"].items():
        if key in map(squash, (short, name, name + short, short + name)):
            return str(short)
    return ""


class ChainDialect(Dialect):
    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        lead = "|".join(map(re.escape, grammar.words["chain"]))
        self._line = re.compile(
            rf"\W{{0,8}}(?:{lead})[*_]{{0,3}}(?: ?\((?P<name>[^()]{{1,40}})\))?[*_]{{0,3}}:[*_]{{0,3}}", re.I
        )

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        if title:
            return Header(Role.HEADING, line, title.whole, exact=False)
        if line.kind is not Kind.TEXT or line.label is None:
            return None
        if name := _TELLING_LABELS.get(line.label.key):
            return Header(Role.LABEL, line, line.label.name, self.grammar.phases[name])
        return Header(Role.LINE, line, line.label.name) if self._chain(line) else None

    def _chain(self, line: Line) -> Chain | None:
        if (match := self._line.match(line.text, line.content_at)) is None or len(line.text) > 400:
            return None
        stages = []
        for piece in _PIECE.finditer(line.text, match.end()):
            start = piece.start() + piece[0].startswith(">")
            sides = [self._stage(line, *side.span()) for side in _SIDE.finditer(line.text, start, piece.end())]
            known = [side for side in sides if side]
            if not known or len(known) < len(sides):
                return None
            stages.append(known[0] if len(known) == 1 else _in_parallel(known))
        chain = Chain(self.grammar, line.span, stages)
        chain.name = line.value(*match.span("name")) if match["name"] else None
        return chain if len(chain.analyses) > 1 else None

    def _stage(self, line: Line, start: int, end: int) -> Stage | None:
        written = re.search(r"[^\W_](?:.*[^\W_])?", line.text[start:end])
        if written is None:
            return None
        span, key = line.part(start + written.start(), start + written.end()), squash(written[0])
        if analysis := analysis_named(key, self.grammar):
            return Stage(ANALYSIS, analysis, span)
        if other := _OTHER_STAGE.fullmatch(key):
            return Stage(other[2], other[1] if other[1] and other[2] in (GATE, ADAPTER) else "", span)
        return None

    def read(self, page: Page) -> list[Subject]:
        headers = page.headers[self.grammar.name]
        found: list[Subject] = []
        cycles: list[Phase] = []
        heading, attacked = None, False
        for header in headers:
            if header.role is Role.LINE and (chain := self._chain(header.line)):
                found.append(chain)
            elif header.role is Role.HEADING:
                if heading and attacked:
                    cycles.append(self._cycle(heading, header, page))
                heading, attacked = header, False
            else:
                attacked = True
        if heading and attacked:
            cycles.append(self._cycle(heading, None, page))
        declared = page.context.declared == self.grammar.name
        if not declared and not any(map(_is_cycle, cycles)):
            return found
        cycles = [cycle for cycle in cycles if (declared or len(cycle.fields) > 1) and not _sums_up(cycle)]
        return [*found, *self.runs(cycles, page.context)]

    def _cycle(self, heading: Header, stop: Header | None, page: Page) -> Phase:
        return remembered(heading, stop, page.sections, lambda lines: self._read_cycle(self._passage(heading, lines)))

    def _read_cycle(self, passage: Passage) -> Phase:
        keys = {line.label.key for line in passage.lines if line.kind is Kind.TEXT and line.label}
        is_full = "counterclaim" in keys or (
            "attacksurfaceassessment" not in keys and keys & {"response", "resolutiontype"}
        )
        phase = self.read_phase(passage, self.grammar.phases[CYCLE if is_full else EARLY_EXIT])
        phase.naming = Naming.KNOWN
        return phase

    def split(self, phases: list[Phase], context: Context) -> Iterator[list[Phase]]:
        return ([phase] for phase in phases)

    def read_data(self, node: Node, key: str, context: Context) -> list[Subject] | None:
        from thoughtlint.reading.protocols.chain_file import read_chain_file

        return read_chain_file(self.grammar, node, key)


def _in_parallel(branches: list[Stage]) -> Stage:
    stage = Stage(PARALLEL, "", branches[0].span.through(branches[-1].span))
    stage.branches = branches
    return stage


def _sums_up(phase: Phase) -> bool:
    """A conclusion and a result, with no attack and no early exit, are the verdict on the cycles above."""
    attacked = phase.spec.name == CYCLE or "Attack surface assessment" in phase.fields
    return not attacked and "earlyexit" not in squash(phase.text)


def _is_cycle(phase: Phase) -> bool:
    labelled = {name for name, field in phase.fields.items() if field.exact}
    return "Counter-claim" in labelled and bool(labelled & {"Resolution type", "Cycle result"})
