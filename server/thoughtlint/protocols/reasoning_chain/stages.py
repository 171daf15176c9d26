"""The stages of a chain, with what each was given and what it gave. What the text does not state is None or empty."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from thoughtlint.model.matrix import Matrix
from thoughtlint.syntax.line import Line
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple

ANALYSIS, GATE, ADAPTER, PARALLEL, MERGE, RESEARCH = "protocol", "gate", "adapter", "parallel", "merge", "research"
KINDS = (ANALYSIS, GATE, ADAPTER, PARALLEL, MERGE, RESEARCH)


class Assumption(NamedTuple):
    id: Value
    span: Span
    status: str = ""
    importance: float | None = None
    rating: Value | None = None  # Its fragility.
    statement: str = ""  # What it assumes.

    @property
    def lacks_basis(self) -> bool:
        return self.status in ("without-basis", "ungrounded")


class Inventory(NamedTuple):
    by_id: Mapping[str, Assumption] = {}
    is_complete: bool = False  # Each assumption's id could be read.


class Input(NamedTuple):
    claim: Value | None = None
    decision: Value | None = None
    assumptions: Sequence[Value] = ()  # Their ids.
    structure: Sequence[Value] = ()  # The labels of any structural score or dependency graph.


class Output(NamedTuple):
    """Statuses and tiers are in the protocol's own words, in lower case."""

    span: Span | None = None  # Its label; None in a plan.
    is_blank: bool = True
    validation_status: Value | None = None
    final_claim: Value | None = None
    convergence_status: Value | None = None
    inventory: Inventory = Inventory()
    tier: str = ""
    conclusions: Sequence[str] = ()  # The labels of what only an analysis may give.
    tells_status: bool = False  # No status was read, but its prose may say how it ended.
    last_cycle: Value | None = None  # The last cycle's result: pass, fail or non-convergent.

    def has_status(self, status: str) -> bool:
        return self.validation_status is not None and self.validation_status.text == status


class Merge(NamedTuple):
    span: Span
    gaps_label: Span
    gaps: Sequence[Value] = ()
    tie_groups: Sequence[set[str]] = ()
    scores: Mapping[str, float] = {}  # Importance, as the list of gaps gives it.


class Bound(NamedTuple):
    written: str
    analysis: str  # Its abbreviation; nothing where `written` names no analysis.
    most: int | None


class Stage:
    token: Span | None = None  # Its name, where that stands in prose.
    unknown_name: Value | None = None  # What stands where an analysis should be named.
    lacks_kind = False  # It holds something, and does not say what it is.
    is_directed = False  # It records an explicit order to use a rejected edge.
    input = Input()
    output = Output()
    merge: Merge | None = None
    bounds: Sequence[Bound] | None = None  # Empty only where an adapter surely has none.

    # In a report
    heading: Line | None = None
    lines: Sequence[Line] = ()  # Those under its heading, with any subheadings.
    text = ""  # Its prose, without emphasis.
    is_empty = False
    is_skipped = False  # Its heading stands, and its text says that it was not run.
    placeholders: Sequence[Value] = ()
    matrix: Matrix | None = None
    winner: Value | None = None  # The option that a TA names as its best.
    calls: Mapping[str, int] = {}  # Those that an adapter says were made, the first included. "" is any analysis.
    route: Mapping[str, Sequence[Value]] = {}  # The ids that a gate or an adapter sends to `forecast` and to `gaps`.
    nested: Value | None = None  # A pattern or pipeline that an adapter says it invoked.
    dismissal: Value | None = None  # Where a merge calls its gaps a low risk.
    only_stops = False  # A gate that has no word for going on.
    lacks_cycle = False  # An AC that gives its verdict, and shows no attack.
    lacks_revision = False  # An AC that shows no revised claim.
    stops: Span | None = None  # Where a gate says that the chain ends.

    def __init__(self, kind: str, name: str, span: Span, branches: "Sequence[Stage]" = ()) -> None:
        self.kind = kind
        self.name = name  # An analysis's abbreviation, or a gate's or adapter's type; nothing where it is unknown.
        self.span = span
        self.extent = span
        self.branches = branches

    @cached_property
    def analyses(self) -> "list[Stage]":
        return [self] if self.kind == ANALYSIS else [found for branch in self.branches for found in branch.analyses]

    @property
    def sign(self) -> str:
        """As the grammar's `chains` spell it."""
        if self.kind == PARALLEL:
            return " + ".join(sorted(branch.sign for branch in self.branches))
        return self.name if self.kind == ANALYSIS else f"{self.kind} {self.name}".strip()

    @property
    def status(self) -> str:
        """How it ended, in the protocol's word."""
        status = self.output.validation_status or self.output.convergence_status
        return status.text if status else ""

    @property
    def most_calls(self) -> dict[str, int]:
        """What an adapter allows of each analysis."""
        return {bound.analysis: bound.most for bound in self.bounds or () if bound.analysis and bound.most}
