"""What a subject tells the report of itself. The report adds the lines, the findings and the status."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple

if TYPE_CHECKING:
    from decimal import Decimal  # Slow to import, and most checks meet no number.

    from thoughtlint.syntax.tree import Node

State = Literal["done", "faulty", "skipped", "missing", "planned"]
Presence = Literal["present", "missing", "skipped"]  # Skipped is with a notice.


class Step(NamedTuple):
    """A phase, thought or stage that is written, or that should be."""

    name: str
    state: State = "done"
    span: Span | None = None  # Its header; None where it is missing.
    extent: Span | None = None  # A warning or an error in here makes it faulty.
    text: str = ""
    colour: str = ""  # On a timeline, its class in the page's style sheet.


class Note(NamedTuple):
    span: Span
    text: str


class Failure(NamedTuple):
    """It also counts as open where a rule that has `Trait.LEAVES_FAILURE_OPEN` fires in its extent."""

    note: Note
    extent: Span
    is_open: bool = False


class Score(NamedTuple):
    option: str
    total: "Decimal"  # The right one.
    chosen: bool
    written: str = ""  # The total as the table gives it.
    is_wrong: bool = False
    favoured: bool = False  # None scores better.


class Flip(NamedTuple):
    """A score or a weight that, moved past `to`, changes the winner."""

    criterion: str
    option: str  # Whose score it is. Nothing, for a weight.
    now: str
    to: str
    winner: str
    rises: bool
    rescales: bool = False  # The other weights give way, in proportion.


class Decision(NamedTuple):
    choice: str  # Nothing, on a tie.
    margin: "Decimal | None" = None  # Over the best of the others; below zero where one of them scores better.
    rival: str = ""
    scores: tuple[Score, ...] = ()  # Worked out from the table, the best first.
    stated: bool = True  # By the author. Otherwise the choice is only what the scores favour.
    lowest_wins: bool = False
    flips: tuple[Flip, ...] = ()  # The smallest change of one score, and of one weight, that makes another win.
    matrix: object = None  # The `Matrix`, whose module imports this one. The report works the flips out from it.

    @property
    def favoured(self) -> list[str]:
        """Several, on a tie."""
        return [score.option for score in self.scores if score.favoured]

    @property
    def overrules(self) -> bool:
        """Whether the author chose what the scores do not favour."""
        return any(score.chosen and not score.favoured for score in self.scores)

    def concluding(self, choice: str) -> "Decision":
        """The same scores, under a choice in the author's own words."""
        scores = tuple(score._replace(chosen=score.chosen and self.stated) for score in self.scores)
        return self._replace(choice=choice, scores=scores, stated=True)


class Thoughts(NamedTuple):
    """What the metrics of typed thoughts are made from."""

    types: Sequence[str]
    exceptions: int
    rating: str  # As written.


class Summary(NamedTuple):
    span: Span  # Where it begins.
    variant: str = ""
    agent: str = ""  # With none, the report takes the front matter's.
    steps: Sequence[Step] = ()
    phases: Mapping[str, Presence] | None = None  # Those that it has or owes. With none, its steps tell.
    decision: Decision | None = None
    failures: Sequence[Failure] = ()
    skips: Sequence[Note] = ()
    exceptions: Sequence[Note] = ()
    thoughts: Thoughts | None = None
    unjudged: Sequence[Note] = ()  # Why a part of it could not be judged.
    incomplete_by: Sequence[str] = ()  # Rules that make this run incomplete, though not every run that they speak of.
    is_read: bool = True
    is_run: bool = True  # Otherwise it holds runs, or they refer to it. What is `unjudged` of it is so of them.


def presence_of(steps: Iterable[Step]) -> dict[str, Presence]:
    """A step that is only planned is not owed yet."""
    found: dict[str, Presence] = {}
    for name, state, *_ in steps:
        if state != "planned" and found.get(name) != "missing":
            found[name] = "missing" if state == "missing" else "skipped" if state == "skipped" else "present"
    return found


def stated_in(node: "Node | None", key: str) -> str:
    """What the mapping that a run was read from says of the run, such as its `agent`."""
    return node.word(key) or node.word("metadata", key) or node.word("metrics", key) if node else ""
