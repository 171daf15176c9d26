"""A chain, however it is written. What the text does not state is None, and no rule speaks of it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Decision, Note, State, Step, Summary, presence_of
from thoughtlint.model.views import Hover, References, Symbol, SymbolKind, Token, TokenKind
from thoughtlint.protocols.reasoning_chain.numbers import NamedChain, numbers_of
from thoughtlint.protocols.reasoning_chain.stages import ANALYSIS, PARALLEL, Stage
from thoughtlint.protocols.reasoning_chain.writers import ChainWriter
from thoughtlint.reading.tables.naming import same_option
from thoughtlint.syntax.line import Line
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted, excerpt, listed, name_key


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
        absent: dict[int, list[Step]] = defaultdict(list)
        for place, sign in self.owed():
            absent[place] += [Step(branch, "missing") for branch in sign.split(" + ")]
        steps = []
        for place, stage in enumerate(self.stages):
            steps += [*absent[place], *map(self._step, stage.branches or [stage])]
        steps += absent[len(self.stages)]
        return Summary(
            self.span,
            variant=self.name.text if self.name and self.registered else "",
            agent=self.agent,
            steps=steps,
            phases=presence_of(step._replace(name=step.name.split()[0]) for step in steps if step.name != "?"),
            decision=self._decision(),
            skips=[Note(stage.span, f"{stage.sign}: {stage.text}") for stage in self.sections if stage.is_skipped],
            unjudged=[note for part in self.parts if isinstance(part, Matrix) for note in part.summary().unjudged],
        )

    def owed(self) -> list[tuple[int, str]]:
        """The signs of the stages that its name asks for and it lacks, each with its place."""
        if not self.registered:
            return []
        places = {stage.sign: place for place, whole in enumerate(self.stages) for stage in whole.branches or [whole]}
        is_refuted = bool(self.analyses) and self.analyses[-1].output.has_status("refuted")
        owed, place = [], 0
        for sign in " + ".join(self.registered.stages).split(" + "):
            if sign in places:
                place = max(place, places[sign] + 1)
            elif is_refuted and place > self._analysing[-1]:
                break
            elif sign.isupper() or sign.split()[0] in self.stated_kinds:
                owed.append((place, sign))
        return owed

    def _step(self, stage: Stage) -> Step:
        state: State = "skipped" if stage.is_skipped else "planned" if self._is_ahead(stage) else "done"
        return Step(excerpt(stage.sign, 30) or "?", state, stage.span, stage.extent, stage.status)

    @cached_property
    def _reached(self) -> int:
        """Where the last output of a record ends."""
        return max((stage.extent.end for stage in self.sections if stage.output.span or stage.merge), default=0)

    def _is_ahead(self, stage: Stage) -> bool:
        """A line or a plan only names its stages, and so does a record after its last output."""
        return not self.is_report and (self.is_plan or stage.span.start >= self._reached)

    def _matrix_of(self, stage: Stage) -> Matrix | None:
        inside = (part for part in self.parts if isinstance(part, Matrix) and stage.extent.touches(part.header.start))
        return stage.matrix or next(inside, None)

    def _decision(self) -> Decision | None:
        """What the chain came to, beside the scores of its last TA."""
        trade_offs = (self._trade_off(stage) for stage in reversed(self.analyses) if stage.name == "TA")
        scored = next(filter(None, trade_offs), None)
        if scored and (claim := self._claim_left()):
            return scored.concluding(claim)
        return scored or next(map(Decision, filter(None, self._outcomes())), None)

    def _trade_off(self, stage: Stage) -> Decision | None:
        if (matrix := self._matrix_of(stage)) is None:
            return Decision(stage.winner.text) if stage.winner else None
        named = same_option(stage.winner.text, matrix.options) if stage.winner else None
        return matrix.decision(matrix.choice.option if matrix.choice else named)

    def _claim_left(self) -> str:
        """By the last AC, unless a TA with a result follows it."""
        for stage in reversed(self.analyses):
            output, claim = stage.output, stage.input.claim or self.claim
            if output.has_status("refuted"):
                return f"Refuted: {claim.text}" if claim else "The claim is refuted"
            stands = output.has_status("validated") or output.has_status("early-exit")
            if stage.name == "AC" and (left := output.final_claim or (claim if stands else None)):
                return left.text
            if stage.name == "TA" and self._trade_off(stage):
                break
        return ""

    def _outcomes(self) -> Iterator[str]:
        """What may stand for its decision, the best first."""
        yield self._claim_left()
        yield self.conclusion.text if self.conclusion else ""
        given = (stage.input.decision for stage in self.analyses if not stage.input.assumptions)
        yield from (decision.text for decision in given if decision)
        for stage in reversed(self.sections):
            if stage.merge and stage.merge.gaps:
                yield f"Forecast, with gaps at {listed([gap.text for gap in stage.merge.gaps])}"
            if stage.name == "AC" and stage.status:
                yield f"The claim: {stage.status}"
