"""A chain and its stages, however they are written."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.reasoning_chain.numbers import NamedChain, numbers_of
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.words import name_key

CYCLE, EARLY_EXIT = "Cycle", "Early exit"
ANALYSIS, GATE, ADAPTER, PARALLEL, MERGE, RESEARCH = "protocol", "gate", "adapter", "parallel", "merge", "research"
KINDS = (ANALYSIS, GATE, ADAPTER, PARALLEL, MERGE, RESEARCH)
_BOUND = lazy(r"[1-9][0-9]{0,7}")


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
    def registered(self) -> NamedChain | None:
        key = name_key(self.name.text) if self.name else None
        return next((chain for name, chain in numbers_of(self.grammar).chains.items() if name_key(name) == key), None)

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
    key = name_key(text)
    for short, name in numbers_of(grammar).analyses.items():
        if key in map(name_key, (short, name, name + short, short + name)):
            return str(short)
    return ""
