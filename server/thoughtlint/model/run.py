"""What every spelling of every protocol is read into."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from typing import TYPE_CHECKING
from weakref import ref

from thoughtlint.grammar.model import UNKNOWN, FieldSpec, Grammar, ListSpec, PhaseSpec
from thoughtlint.model.context import Context
from thoughtlint.model.header import Naming, Passage, Role
from thoughtlint.model.items import Field, Item, ItemList
from thoughtlint.model.record import Record
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Decision, Failure, Note, Presence, State, Step, Summary, stated_in
from thoughtlint.model.views import Children, Hint, References, Symbol, SymbolKind, Token, TokenKind
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.tree import BROKEN, Node
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import counted, excerpt

if TYPE_CHECKING:
    from thoughtlint.model.matrix import Matrix


class Phase(Subject):
    """One phase, thought or step of a run."""

    # Every keystroke reads these of every phase in its run, and slots are quicker to reach.
    __slots__ = ("_run", "cached_findings", "heading_follows", "ranks", "spec")

    _run: "ref[Run]"  # Weak, so that what an edit replaces is freed at once.

    def __init__(self, grammar: Grammar, spec: PhaseSpec, header: Span, name: Value, origin: Passage | Node) -> None:
        self.cached_findings = None
        self.grammar = grammar
        self.spec = spec
        self.header = header  # Where findings about it go.
        self.name = name
        self.origin = origin
        self.extent = header
        self.naming = Naming.KNOWN
        self.text = ""
        self.empty = False
        self.skipped_with_notice = False  # Skipped aloud, so its content is not judged.
        self.ends_run = False
        self.heading_follows = False  # A heading of the author's own stands between it and the next.
        self.numbers: tuple[str, ...] = ()
        self.units: list[Item] = []
        self.fields: dict[str, Field] = {}
        self.absent: Sequence[FieldSpec] = ()
        self.lists: dict[str, ItemList] = {}
        self.values: dict[str, Value] = {}  # Its number, its tag, and what its protocol reads besides.
        self.ranks: tuple[float | None, ...] = ()  # Those of `values` that must not fall along a log, as numbers.
        self.placeholders: list[Value] = []
        self.record: Record | None = None

    @property
    def run(self) -> "Run":
        """The one that it was last put in, for fixes."""
        run = self._run()
        assert run is not None
        return run

    @property
    def parts(self) -> Sequence[Subject]:
        return (self.record,) if self.record else ()

    @property
    def judged(self) -> bool:
        """Whether rules may speak of its content."""
        return not self.empty and not self.skipped_with_notice

    @property
    def passage(self) -> Passage | None:
        return self.origin if isinstance(self.origin, Passage) else None

    @property
    def is_unread(self) -> bool:
        """Whether it stands for a broken line, which may have been any phase or none."""
        return isinstance(self.origin, Node) and self.origin.style == BROKEN

    @property
    def holds_code(self) -> bool:
        """Whether part of its body is code, which `text` leaves out."""
        return self.passage is not None and any(
            line.kind in (Kind.FENCED, Kind.INDENTED) for line in self.passage.lines
        )

    def items(self, name: str) -> list[Item]:
        return self.lists[name].items if name in self.lists else []

    @cached_property
    def _symbol(self) -> Symbol:
        """Editors ask after each edit, which replaces few phases. The spans of the others have followed it."""
        items = [
            Symbol.of(_symbol_name(item, found.spec), SymbolKind.ITEM, item.extent, item.span, found.spec.item)
            for found in self.lists.values()
            for item in found.items
        ]
        name = " ".join([self.spec.title if self.spec.position >= 0 else self.name.text, *self.numbers[:1]])
        if not (self.spec.fields or self.spec.lists) and self.text:
            name += f": {self.text}"
        return Symbol.of(name, SymbolKind.PHASE, self.extent, self.header, children=items)

    def symbol(self) -> Symbol:
        return self._symbol

    @property
    def is_exception(self) -> bool:
        """Whether its name, or the tag that a header of any protocol may carry, says that something went wrong."""
        tag = self.values.get("tag")
        return "Exception" in (self.spec.name, tag and tag.text.capitalize())


def _symbol_name(item: Item, spec: ListSpec) -> str:
    """Where IDs are cited, an item is looked for by its ID."""
    title = item.title or item.text
    return f"{spec.written_id(item.prefix, item.numbers[0])} {title}" if spec.ids and item.prefix else title


class Run(Subject):
    is_run = True
    # The reader traces these.
    order: "PhaseOrder"
    coverage: "list[Coverage]"

    name_token = TokenKind.PHASE  # How an editor highlights the name of a phase.

    def __init__(self, grammar: Grammar, phases: list[Phase], context: Context, node: Node | None = None) -> None:
        self.grammar = grammar
        self.phases = phases
        self.context = context
        self.node = node  # In YAML or JSON, the mapping or list that holds the phases.
        self.is_data = node is not None
        self.header = phases[0].header if phases else Span.fixed(0, 0)
        self._firsts: dict[str, Phase | None] = {}
        self.gap_span: Span | None = None  # Where absent phases are reported, if not on their neighbours.
        self.envelope: Node | None = None  # The mapping around a log, which may hold several runs.
        self.record: Record | None = None
        itself = ref(self)
        for phase in phases:
            phase._run = itself

    @property
    def parts(self) -> Sequence[Subject]:
        return [*self.phases, self.record] if self.record else self.phases

    @property
    def own_matrices(self) -> "Sequence[Matrix]":
        return ()

    @property
    def extent(self) -> Span:  # type: ignore[override]
        if self.record:
            return self.record.node.span
        return self.phases[0].extent.through(self.phases[-1].extent) if self.phases else self.header

    @cached_property
    def names(self) -> list[str]:
        return [phase.spec.name for phase in self.phases]

    @cached_property
    def distinct_names(self) -> frozenset[str]:
        return frozenset(self.names)

    @property
    def variant(self) -> str:
        """What kind of run it is, in a word or two."""
        return self.grammar.title

    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        optional = self.grammar.data.optional if self.node and self.grammar.data else ()
        started = {"", *(phase.spec.sequence for phase in self.phases)} if self.grammar.ordered else {""}
        return frozenset(
            spec
            for spec in self.grammar.phases.values()
            if spec.sequence in started and spec.name not in optional and (spec.required or self._meets(spec))
        )

    @property
    def set_aside(self) -> Iterable[Phase]:
        """Phases whose place is not judged, such as a second pass that the protocol allows."""
        return ()

    @cached_property
    def holders(self) -> dict[str, list[Phase]]:
        """For each of the grammar's lists, the phases that hold one."""
        return {name: [phase for phase in self.phases if name in phase.lists] for name in self.grammar.lists}

    @cached_property
    def most_answers(self) -> dict[str, int]:
        """For each list that others cover, the length of the longest of those."""
        covering = (found for phase in self.phases for found in phase.lists.values() if found.spec.covers)
        return {found.spec.covers: len(found.items) for found in sorted(covering, key=lambda found: len(found.items))}

    def named(self, name: str) -> list[Phase]:
        return [phase for phase in self.phases if phase.spec.name == name]

    def first(self, name: str) -> Phase | None:
        if name not in self._firsts:
            self._firsts[name] = self.phases[self.names.index(name)] if name in self.distinct_names else None
        return self._firsts[name]

    def phases_up_to(self, offset: int) -> int:
        """How many phases start at or before the offset."""
        if self.record:  # Keys may stand in any order.
            return sum(phase.extent.start <= offset for phase in self.phases)
        return bisect_right(self.phases, offset, key=lambda phase: phase.extent.start)

    def phases_near(self, start: int, end: int) -> list[Phase]:
        """Those that touch the range, and perhaps some more."""
        if self.record:
            return self.phases
        return self.phases[max(self.phases_up_to(start) - 1, 0) : self.phases_up_to(end)]

    def _meets(self, spec: PhaseSpec) -> bool:
        if spec.when is None:
            return False

        stated = [phase.fields[spec.when.field].value for phase in self.phases if spec.when.field in phase.fields]
        if value := self.context.front_matter.get(spec.when.field.lower()):
            stated.append(value)
        return any(starts_with_any(value.text, spec.when.values) for value in stated)

    def prefill(self) -> "Prefill":
        """For a phase that is added to this run."""
        return Prefill()

    def skip_notices(self, absent: "Sequence[DuePhase]") -> str:
        """The text that would excuse these phases, where the protocol allows that."""
        return ""

    # What the editor asks

    @cached_property
    def lacking(self) -> "list[tuple[DuePhase, Phase | None]]":
        """Every phase that is due, in order, with the one that it belongs before."""
        gaps = sorted([*self.order.gaps, *self.order.uncovered], key=lambda gap: gap.before.header.start)
        found: list[tuple[DuePhase, Phase | None]] = [(due, gap.before) for gap in gaps for due in gap.absent]
        # A free order asks only that its opening phase comes first.
        opening = next(iter(self.grammar.phases.values()))
        opens_wrongly = self.phases and self.phases[0].spec not in (opening, UNKNOWN)
        if not self.grammar.ordered and opening.required and opening not in self.required and opens_wrongly:
            found.append((DuePhase(opening), self.phases[0]))
        return found + [(due, None) for due in self.order.remaining]

    @property
    def lacks_phase(self) -> bool:
        return bool(self.lacking)

    @cached_property
    def progress(self) -> str:
        """`Standard · 3 of 4 phases · next: SYNTHESIZE`"""
        absent, count = [due.spec for due, _ in self.lacking], ""
        if self.grammar.ordered and self.required and not any(spec.numbered for spec in self.required):
            count = f"{len(self.required.difference(absent))} of {counted(len(self.required), 'phase')}"
        elif self.grammar.ordered or len(self.phases) > 1 or absent:
            count = counted(len(self.phases), "phase" if self.grammar.ordered else "thought")
        return " · ".join(filter(None, (self.variant, count, f"next: {absent[0].short}" if absent else "")))

    def symbol(self) -> Symbol:
        run = Symbol.of(self.grammar.title, SymbolKind.RUN, self.extent, self.header, self.progress)
        return run._replace(children=Children(self._phase_symbols))

    def _phase_symbols(self) -> Iterator[Symbol]:
        for phase in self.phases:
            tables = (matrix.symbol() for matrix in self.own_matrices if phase.extent.touches(matrix.header.start))
            yield reduce(Symbol.holding, tables, phase.symbol())

    def hints(self) -> Iterator[Hint]:
        for phase in self.phases if self.grammar.lists else ():
            for found in phase.lists.values():
                if found.spec.at_least and (count := self.count_of(found)) is not None:
                    yield found.hint(f"{count}/{found.spec.at_least} {found.spec.name}")
        for coverage in self.coverage:
            count = len(coverage.source.items(coverage.spec.covers))
            if answers := coverage.answers[0].lists.get(coverage.spec.name):
                yield answers.hint(f"{count - len(coverage.missing)}/{count} {coverage.spec.covers}")

    def count_of(self, found: ItemList) -> int | None:
        """None where prose leaves it open."""
        return found.most if found.sure or not found.most else None

    def references(self) -> Iterator[References]:
        """An item with its entries in a covering list, and with the items and phases that give its number."""
        for coverage in self.coverage:
            for item in coverage.source.items(coverage.spec.covers):
                yield References(item.span, [entry.span for answered, entry in coverage.pairs if answered is item])
        for found in (found for phase in self.phases for found in phase.lists.values()):
            phases = [phase for phase in self.phases if phase.spec.for_each == found.spec.name]
            needs = [need for item in found.items for need in item.depends]
            for item in found.items if phases or needs else ():
                uses = [need.span for need in needs if need.text in item.numbers]
                uses += [phase.header for phase in phases if set(phase.numbers) & set(item.numbers)]
                yield References(item.span, uses)

    def tokens(self, start: int, end: int) -> Iterator[Token]:
        for phase in self.phases_near(start, end):
            passage = phase.passage
            for marker in filter(None, (passage.opener, passage.closer) if passage else ()):
                yield Token((marker.tag or marker.name).span, TokenKind.MARKER)
            is_named = passage is None or passage.header.role not in (Role.NOTICE, Role.LINE)
            if phase.naming is Naming.KNOWN and phase.name.text and is_named:
                yield Token(phase.name.span, self.name_token)

    def presence(self, excused: Iterable[PhaseSpec] = ()) -> dict[str, Presence]:
        """A phase is missing if the run leaves it out or empty even once. The `excused` were skipped aloud."""
        found: dict[PhaseSpec, Presence] = {phase.spec: "present" for phase in self.phases}
        absent = [due.spec for due, _ in self.lacking if self.grammar.ordered or due.spec not in found]
        absent += [phase.spec for phase in self.phases if phase.empty and not phase.skipped_with_notice]
        written = {phase.spec for phase in self.phases if phase.judged}
        skipped = {*excused, *(phase.spec for phase in self.phases if phase.skipped_with_notice)} - written
        found |= dict.fromkeys(absent, "missing")
        found |= dict.fromkeys(skipped, "skipped")
        return {spec.short: found[spec] for spec in self.grammar.phases.values() if spec in found}

    def summary(self) -> Summary:
        steps, skips = [], []
        gaps = {gap.before: gap.absent for gap in self.order.gaps}
        for phase in self.phases:
            steps += [Step(due.spec.short, "missing") for due in gaps.get(phase, ())]
            name = excerpt(phase.name.text, 30) or "?" if phase.spec is UNKNOWN else phase.spec.short
            state: State = "skipped" if phase.skipped_with_notice else "done"
            steps.append(Step(name, state, phase.header, phase.extent, phase.text))
        steps += [Step(due.spec.short, "missing") for due in self.order.remaining]
        for gap in self.order.gaps:
            names = dict.fromkeys(due.spec.short for due in gap.absent)
            skips.append(Note(gap.before.header, f"{', '.join(names)}, with no notice"))
        choices = (field for phase in self.phases for field in phase.fields.values() if field.spec.one_of)
        unread = [phase for phase in self.phases if phase.is_unread]
        unjudged = [note for matrix in self.own_matrices for note in matrix.summary().unjudged]
        return Summary(
            self.header,
            variant="" if self.variant == self.grammar.title else self.variant,
            agent=stated_in(self.record.node if self.record else None, "agent"),
            steps=steps,
            phases=self.presence(),
            decision=next((Decision(field.text) for field in choices), None),
            failures=[Failure(Note(phase.header, phase.text), phase.extent) for phase in self.phases],
            skips=skips,
            exceptions=[Note(phase.header, phase.text) for phase in self.phases if phase.is_exception],
            unjudged=unjudged + [Note(phase.header, "A line of this run could not be read.") for phase in unread],
        )


class DuePhase(NamedTuple):
    """A phase that a run should have, perhaps for one item of a list."""

    spec: PhaseSpec
    item: Item | None = None


class Gap(NamedTuple):
    absent: list[DuePhase]
    before: Phase


class Misplaced(NamedTuple):
    phase: Phase
    before: Phase | None  # Where it belongs; None is at the end.


class Duplicate(NamedTuple):
    phase: Phase
    first: Phase


class PhaseOrder:
    def __init__(self) -> None:
        self.gaps: list[Gap] = []
        self.remaining: list[DuePhase] = []
        self.misplaced: list[Misplaced] = []
        self.duplicates: list[Duplicate] = []
        self.uncovered: list[Gap] = []  # Items of a list that never got their own phases.
        self.stand_ins: dict[Phase, PhaseSpec] = {}  # Nameless phases, and the gaps that they fill.


class Coverage(NamedTuple):
    spec: ListSpec  # The list of entries.
    source: Phase
    answers: list[Phase]
    pairs: list[tuple[Item, Item]]  # Each item with its entry.
    missing: list[Item]
    by_count: bool = False  # Only a shortfall is known, and `missing` holds the likeliest items.
    is_guess: bool = False  # What is missing may stand there in other words.
    too_alike: bool = False  # The titles could not be compared, so nothing is known.
    may_be_paraphrased: bool = False  # Each missing item has a spare entry that could be its answer.


class Prefill(NamedTuple):
    """What a template can be given already, where it would hold a placeholder."""

    values: Mapping[str, str] = {}  # By the field's name.
    extras: Mapping[str, str] = {}  # What follows a phase's lists, by the phase's name.
