"""A chain, however it is written. What the text does not state is None, and no rule speaks of it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Decision, Step, Summary
from thoughtlint.model.views import Hover, References, Symbol, SymbolKind, Token, TokenKind
from thoughtlint.protocols.reasoning_chain.numbers import NamedChain, numbers_of
from thoughtlint.protocols.reasoning_chain.stages import ANALYSIS, PARALLEL, Stage
from thoughtlint.protocols.reasoning_chain.writers import ChainWriter
from thoughtlint.syntax.line import Line
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted, excerpt, name_key


class Inputs(NamedTuple):
    span: Span  # Where one that is missing is reported.
    given: Collection[str]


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
        return any(part.is_directed for stage in self.stages for part in (stage, *stage.branches))


class Chain(Subject):
    stated_kinds: Collection[str] = (ANALYSIS, PARALLEL)  # Its form may leave out stages of the other kinds.
    is_plan = False  # Surely no record of a run.
    name: Value | None = None
    kind: Value | None = None  # Pattern or pipeline, as written.
    tier: Value | None = None  # In lower case.
    inputs: Inputs | None = None
    claim: Value | None = None  # The one that it starts from.
    agent = ""
    inner: Sequence[Subject] = ()

    # In a report
    is_report = False
    lines: Sequence[Line] = ()  # All of them, the free sections included.
    title: Value | None = None
    given: Mapping[str, Value] = {}  # The inputs that have a label, by their names in the chain file.
    mentioned_kinds: Collection[str] = ()  # The kinds of stage that a sentence speaks of.
    mentions: Sequence[Value] = ()  # Each use of an assumption's id. One inside a range has the range's span.
    placeholders: Sequence[Value] = ()  # Those outside its stages.
    path: Value | None = None  # The A or B of "Path B".
    conclusion: Value | None = None  # The first line under a closing heading, such as Recommendation.

    def __init__(self, grammar: Grammar, span: Span, stages: list[Stage], writer: ChainWriter) -> None:
        self.grammar = grammar
        self.span = span
        self.extent = span
        self.stages_label = span
        self.stages = stages
        self.writer = writer

    @property
    def parts(self) -> Sequence[Subject]:
        return self.inner

    @cached_property
    def analyses(self) -> list[Stage]:
        return [analysis for stage in self.stages for analysis in stage.analyses]

    @cached_property
    def sections(self) -> list[Stage]:
        """The stages, with those that run in parallel one by one."""
        return [leaf for stage in self.stages for leaf in stage.branches or [stage]]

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
        bounds = sum((Counter(stage.most_calls) for stage in self.stages), Counter[str]())
        return (bounds | Counter(stage.name for stage in self.analyses)).total()

    def symbol(self) -> Symbol:
        stages = [Symbol.of(stage.sign, SymbolKind.PHASE, stage.extent, stage.span) for stage in self.stages]
        name = self.name.text if self.name else self.grammar.title
        return Symbol.of(name, SymbolKind.RUN, self.extent, self.span, children=stages)

    def references(self) -> Iterator[References]:
        ids = [*self.mentions, *(name for stage in self.sections for name in stage.input.assumptions)]
        ids += [gap for stage in self.sections if stage.merge for gap in stage.merge.gaps]
        places: dict[str, dict[int, Span]] = defaultdict(dict)
        for name, span in ids:
            places[name][span.start] = span
        for stage in self.analyses:
            for name, found in stage.output.inventory.by_id.items():
                uses = [span for start, span in sorted(places[name].items()) if start != found.id.span.start]
                yield References(found.id.span, uses)

    def hover(self, offset: int) -> Hover | None:
        for span in (self.span, self.stages_label, *([self.name.span] if self.name else [])):
            if span.touches(offset):
                shape = " → ".join(stage.sign or "?" for stage in self.stages[:30])
                cost = f"At worst it takes {counted(self.most_invocations, 'invocation')}."
                return Hover(span, excerpt(self.name.text) if self.name else self.grammar.title, [shape, cost])
        return None

    def tokens(self, start: int, end: int) -> list[Token]:
        return [Token(stage.token, TokenKind.PHASE) for stage in self.analyses if stage.token]

    def summary(self) -> Summary:
        steps = [Step(stage.sign or "?", span=stage.span, extent=stage.extent) for stage in self.stages]
        unjudged = [note for part in self.parts if isinstance(part, Matrix) for note in part.summary().unjudged]
        return Summary(self.span, agent=self.agent, steps=steps, decision=self._decision(), unjudged=unjudged)

    def _matrix_of(self, stage: Stage) -> Matrix | None:
        inside = (part for part in self.parts if isinstance(part, Matrix) and stage.extent.touches(part.header.start))
        return stage.matrix or next(inside, None)

    def _decision(self) -> Decision | None:
        """What the last AC left of the claim; before any, TA's winner; else the conclusion, or what DF was given."""
        for stage in reversed(self.analyses):
            output, claim = stage.output, stage.input.claim or self.claim
            if output.has_status("refuted"):
                return Decision(f"Refuted: {claim.text}" if claim else "The claim is refuted")
            stands = output.has_status("validated") or output.has_status("early-exit")
            if stage.name == "AC" and (left := output.final_claim or (claim if stands else None)):
                return Decision(left.text)
            if stage.name == "TA" and (matrix := self._matrix_of(stage)) and (decision := matrix.decision()):
                return decision
        stated = [self.conclusion, *(stage.input.decision for stage in self.analyses)]
        return next((Decision(value.text) for value in stated if value), None)
