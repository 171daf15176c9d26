"""A phase as it stands in Markdown: its header, and the lines below it."""

from enum import Enum, auto
from typing import Any

from thoughtlint.grammar.model import UNKNOWN, PhaseSpec
from thoughtlint.syntax.line import Line
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple


class Naming(Enum):
    KNOWN = auto()
    NEAR_MISS = auto()
    UNKNOWN = auto()
    ABSENT = auto()
    PLACEHOLDER = auto()  # `<ONE|ANOTHER>`


class Role(Enum):
    HEADING = auto()
    LABEL = auto()
    TAGGED = auto()  # `Thought [Goal]:`
    NAME = auto()  # `PHASE: NAME`, in a block.
    OPEN = auto()
    CLOSE = auto()
    NOTICE = auto()
    LINE = auto()  # A run that is one line.


class Header:
    """A line that starts or ends a phase of one grammar. It keeps the phase that was last read from it."""

    __slots__ = (
        "body_at",
        "exact",
        "flaw",
        "line",
        "name",
        "naming",
        "number",
        "phase",
        "place",
        "read_from",
        "role",
        "spec",
        "subtitle",
        "tag",
    )

    def __init__(self, role: Role, line: Line, name: Value, spec: PhaseSpec = UNKNOWN, *, exact: bool = True) -> None:
        self.role = role
        self.line = line
        self.name = name
        self.spec = spec
        self.exact = exact  # Whether it is sure enough to count toward recognising the protocol.
        self.naming = Naming.UNKNOWN if spec is UNKNOWN else Naming.KNOWN
        self.body_at = len(line.raw)
        self.number: Value | None = None
        self.tag: Value | None = None
        self.subtitle = ""
        self.flaw: Flaw | None = None
        self.place = 0  # The number of its section, as of the last reading.
        self.phase: Any = None  # The `Phase`, whose module imports this one.
        self.read_from: object = None


class Flaw(NamedTuple):
    """A label that is malformed, and what it should be."""

    problem: str
    written: Value
    mended: str
    sure: bool = True  # False where the line may be prose.


class Passage(NamedTuple):
    """A phase as it stands in Markdown."""

    header: Header
    lines: list[Line]  # The body.
    rest: list[Line]  # What follows it, up to the next phase.
    last: Line  # The last line that is not blank, before any closing marker.
    opener: Header | None = None
    closer: Header | None = None
