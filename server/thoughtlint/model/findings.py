"""What a rule says of a subject."""

from collections.abc import Callable, Sequence
from enum import Flag, auto

from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.span import Anchor, Span
from thoughtlint.text.tuples import NamedTuple


class Fix(NamedTuple):
    """Its edits are worked out only when it is wanted. They write LF, and the engine makes that the file's own."""

    title: str
    edits: Callable[[Source], list[Edit]]
    safe: bool = True
    whole: bool = True  # False for a partial fix or a choice, which only the editor offers.
    stacks: bool = False  # Its insertion stays right beside another of the same rule at the same place.
    # Makes it unsafe by text outside its subject, which may change while the finding is kept.
    doubt: Callable[[Source], bool] | None = None

    def rated(self, source: Source, level: Level) -> "Fix":
        """An info fails nothing, and a plain `--fix` must not turn it into a placeholder that does."""
        is_doubtful = self.safe and (level is Level.INFO or (self.doubt is not None and self.doubt(source)))
        return self._replace(safe=False) if is_doubtful else self


class Elsewhere(NamedTuple):
    """Another file than the one that is being checked."""

    path: str
    source: Source


class SpanElsewhere(Span):
    __slots__ = ("file",)

    def __init__(self, file: Elsewhere, start: int, end: int) -> None:
        anchor = Anchor()
        super().__init__(anchor, start, anchor, end)
        self.file = file


class Related(NamedTuple):
    span: Span
    message: str

    @property
    def file(self) -> Elsewhere | None:
        """That of its span, where this is another."""
        return self.span.file if isinstance(self.span, SpanElsewhere) else None


class Trait(Flag):
    """What the engine, the editor and the report need to know of a rule."""

    NONE = 0
    GENERAL = auto()  # A specific rule silences it in the same place.
    SPECIFIC = auto()
    INCOMPLETE = auto()  # It makes a run INCOMPLETE_REASONING.
    INCOMPLETE_ONCE_RAISED = auto()  # The same, where the config has made it more than an info.
    NOT_IN_DRAFTS = auto()
    UNREAD = auto()  # The file, or a part of it, was not checked.
    ABOUT_THE_RUN = auto()  # It stands on a phase, and says nothing of that phase's content.
    ABOUT_A_NEIGHBOUR = auto()  # The phase that it stands on is not at fault.
    LEAVES_FAILURE_OPEN = auto()


class Finding(NamedTuple):
    """Its span follows edits. A check fixes it at offsets as `Reported`, which programs get as a `Diagnostic`."""

    span: Span
    message: str
    fixes: Sequence[Fix] = ()
    related: Sequence[Related] = ()
    level: Level | None = None  # Where this case is not of the rule's usual level.
    # The engine fills in the rest.
    rule: str = ""
    traits: Trait = Trait.NONE
    protocol: str = ""
