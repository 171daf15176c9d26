"""What every spelling of every protocol is read into."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from thoughtlint.grammar.model import FieldSpec, Grammar, ListSpec, PhaseSpec
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import Kind, Label, Line
from thoughtlint.text.span import Span, Value

if TYPE_CHECKING:
    from thoughtlint.reading.body.cover import Coverage
    from thoughtlint.reading.course import Course
    from thoughtlint.reading.data.records import Record
    from thoughtlint.reading.markdown.headers import Header
    from thoughtlint.reading.matrices.matrix import Matrix
    from thoughtlint.syntax.tree import Node


class Subject:
    """Something that rules judge. An edit replaces it rather than changing it, so the engine keeps its verdict here."""

    verdict: Any = None
    grammar: Grammar

    @property
    def parts(self) -> Sequence[Subject]:
        """The smaller subjects inside it."""
        return ()


class Mark(Enum):
    PASS = auto()
    FAIL = auto()
    PARTIAL = auto()
    PENDING = auto()  # A placeholder stands where the mark will go.


class Form(Enum):
    """How an item is written, from the most to the least deliberate."""

    HEADING = auto()
    LABELLED = auto()  # `SP1:`, `H2 —`
    NUMBER = auto()
    BOLD = auto()
    ROW = auto()
    BULLET = auto()
    MARKED = auto()  # The mark is its bullet.
    LEAD = auto()  # `Some words: …`
    PROSE = auto()
    TABLE = auto()  # A table's header.
    INLINE = auto()  # One of several on a line.
    ENTRY = auto()  # In YAML or JSON.


class Item:
    """An item of a list, or any other unit of a body: a heading, a row, a paragraph."""

    def __init__(self, form: Form, span: Span, title: str, origin: Line | Node) -> None:
        self.form = form
        self.span = span  # Its first line.
        self.extent = span  # With all that belongs to it.
        self.title = title  # Without bullet, id, mark or emphasis.
        self.text = title
        self.origin = origin
        self.indent = 0
        self.prefix = ""  # The `SP` of `SP2`, as written.
        self.numbers: tuple[str, ...] = ()  # Several, for `SP2 and SP3`.
        self.id_span: Span | None = None
        self.mark: Mark | None = None
        self.mark_span: Span | None = None
        self.label: Label | None = None
        self.after_blank = False
        self.depends: list[Value] = []

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin


class ItemList:
    def __init__(self, spec: ListSpec, header: Span, items: list[Item]) -> None:
        self.spec = spec
        self.header = header  # Where a finding about the whole list goes.
        self.items = items
        # Prose does not say how many things it names. `most` is the highest count that it could be read as.
        self.most = len(items)
        self.sure = True  # Whether `items` are certainly this list, and all of it.
        self.units: list[Item] = items  # Everything that might be an item.
        self.caption: Item | None = None
        self.node: Node | None = None


class Field:
    def __init__(self, spec: FieldSpec, value: Value, span: Span, *, exact: bool = True) -> None:
        self.spec = spec
        self.value = value
        self.span = span  # Its whole line or row.
        self.extent = span
        self.text = value.text  # With the lines that continue it.
        self.exact = exact  # False where the label only contains the field's name, so the value may be anything.
        self.unit: Item | None = None


class Naming(Enum):
    KNOWN = auto()
    NEAR_MISS = auto()
    UNKNOWN = auto()
    ABSENT = auto()


class Passage(NamedTuple):
    """A phase as it stands in Markdown."""

    header: Header
    lines: list[Line]  # The body.
    rest: list[Line]  # What follows it, up to the next phase.
    last: Line  # The last line that is not blank, before any closing marker.
    opener: Header | None = None
    closer: Header | None = None


class Phase(Subject):
    """One phase, thought or step of a run."""

    # Every keystroke reads these of every phase in its run, and slots are quicker to reach.
    __slots__ = ("heading_follows", "order", "run", "spec", "verdict")

    run: Run  # The run that it was last put in, for fixes.

    def __init__(self, grammar: Grammar, spec: PhaseSpec, header: Span, name: Value, origin: Passage | Node) -> None:
        self.verdict = None
        self.grammar = grammar
        self.spec = spec
        self.header = header  # Where findings about it go.
        self.name = name
        self.origin = origin
        self.extent = header
        self.naming = Naming.KNOWN
        self.text = ""
        self.empty = False
        self.excused = False  # Skipped aloud, so its content is not judged.
        self.ends_run = False
        self.heading_follows = False  # A heading of the author's own stands between it and the next.
        self.numbers: tuple[str, ...] = ()
        self.units: list[Item] = []
        self.fields: dict[str, Field] = {}
        self.absent: list[FieldSpec] = []
        self.lists: dict[str, ItemList] = {}
        self.values: dict[str, Value] = {}  # Its number, its tag, and what its protocol reads besides.
        self.order: dict[str, float] = {}  # Those of `values` that must not fall along a log, as numbers.
        self.placeholders: list[Value] = []
        self.record: Record | None = None

    @property
    def parts(self) -> Sequence[Subject]:
        return (self.record,) if self.record else ()

    @property
    def judged(self) -> bool:
        """Whether rules may speak of its content."""
        return not self.empty and not self.excused

    @property
    def passage(self) -> Passage | None:
        return self.origin if isinstance(self.origin, Passage) else None

    @property
    def holds_code(self) -> bool:
        """Whether part of its body is code, which `text` leaves out."""
        return self.passage is not None and any(
            line.kind in (Kind.FENCED, Kind.INDENTED) for line in self.passage.lines
        )

    def items(self, name: str) -> list[Item]:
        return self.lists[name].items if name in self.lists else []


class Requirement(NamedTuple):
    id: str
    text: str


class Context(NamedTuple):
    """What a file says of all its runs."""

    front_matter: dict[str, Value]
    requirements: tuple[Requirement, ...] = ()
    declared: str = ""
    specs: tuple[str, ...] = ()  # The files that were asked for, to find the requirements.


class Run(Subject):
    def __init__(self, grammar: Grammar, phases: list[Phase], context: Context, node: Node | None = None) -> None:
        self.grammar = grammar
        self.phases = phases
        self.context = context
        self.node = node  # In YAML or JSON, the mapping or list that holds the phases.
        self.header = phases[0].header if phases else Span.fixed(0, 0)
        self._firsts: dict[str, Phase | None] = {}
        self.gap_span: Span | None = None  # Where absent phases are reported, if not on their neighbours.
        self.envelope: Node | None = None  # The mapping around a log, which may hold several runs.
        self.record: Record | None = None
        for phase in phases:
            phase.run = self

    @property
    def parts(self) -> Sequence[Subject]:
        return [*self.phases, self.record] if self.record else self.phases

    @property
    def own_matrices(self) -> Sequence[Matrix]:
        return ()

    @property
    def extent(self) -> Span:
        if self.record:
            return self.record.node.span
        return self.phases[0].extent.through(self.phases[-1].extent) if self.phases else self.header

    @cached_property
    def names(self) -> list[str]:
        return [phase.spec.name for phase in self.phases]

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
    def course(self) -> Course:
        from thoughtlint.reading.course import trace_course

        return trace_course(self)

    @cached_property
    def coverage(self) -> list[Coverage]:
        from thoughtlint.reading.body.cover import trace_coverage

        return list(trace_coverage(self))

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
            self._firsts[name] = self.phases[self.names.index(name)] if name in self.names else None
        return self._firsts[name]

    def _meets(self, spec: PhaseSpec) -> bool:
        if spec.when is None:
            return False
        from thoughtlint.reading.body.fields import starts_with_any

        stated = [phase.fields[spec.when.field].value for phase in self.phases if spec.when.field in phase.fields]
        if value := self.context.front_matter.get(spec.when.field.lower()):
            stated.append(value)
        return any(starts_with_any(value.text, spec.when.values) for value in stated)


class Blank(Subject):
    """A declared file that holds no run."""

    def __init__(self, grammar: Grammar, span: Span, format: Format) -> None:
        self.grammar = grammar
        self.span = span
        self.format = format
