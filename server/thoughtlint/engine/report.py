"""What a check gives."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from thoughtlint.engine.declarations import Reading
from thoughtlint.engine.texts import Position, Text
from thoughtlint.model.findings import Fix, Related, Trait
from thoughtlint.model.other_files import NO_DEPENDENCIES, Dependencies
from thoughtlint.model.subject import Subject
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple

if TYPE_CHECKING:
    from thoughtlint.model.run import Run


class Reported(NamedTuple):
    """A finding, at its offsets in the source that was checked."""

    start: int
    end: int
    rule: str
    message: str
    level: Level
    protocol: str
    fixes: Sequence[Fix] = ()
    related: Sequence[Related] = ()
    traits: Trait = Trait.NONE  # Its rule's.


class Located(NamedTuple):
    """A finding in a transcript. It has no fixes, since a transcript is a record."""

    finding: Reported  # At its offsets in `said`.
    start: Position  # In the file.
    end: Position
    related: Sequence[tuple[Position, Position, str]] = ()
    turn: int = 0  # 0 for one about the whole file.
    said: Source = Source("")  # The decoded text.

    def placed_in(self, source: Source) -> Reported:
        def span(*ends: Position) -> Span:
            return Span.fixed(*(source.line_starts[line] + column for line, column in ends))

        whole, related = span(self.start, self.end), [Related(span(*one[:2]), one[2]) for one in self.related]
        return self.finding._replace(start=whole.start, end=whole.end, related=related)


class TranscriptReport(NamedTuple):
    format: str
    located: list[Located]
    holds_reasoning: bool = False
    is_empty: bool = False  # No turn could be read.


class Report(NamedTuple):
    """Its spans and fixes hold until the same checker is given another text."""

    source: Source
    findings: list[Reported]
    reading: Reading
    dependencies: Dependencies = NO_DEPENDENCIES  # The other files that were asked for. A change outdates the report.
    texts: "Sequence[tuple[Text, Report]]" = ()  # Those of a transcript that hold reasoning.
    transcript: TranscriptReport | None = None  # Where it was read a line at a time, there is no source or findings.

    @property
    def is_transcript(self) -> bool:
        return self.transcript is not None

    def placed_in(self, source: Source) -> "Report":
        """With a transcript's findings at the offsets of its whole text."""
        located = self.transcript.located if self.transcript else []
        return self._replace(source=source, findings=[one.placed_in(source) for one in located])

    @property
    def subjects(self) -> Sequence[Subject]:
        return self.reading.subjects

    @property
    def runs(self) -> "list[Run]":
        return cast("list[Run]", [subject for subject in self.subjects if subject.is_run])

    @property
    def holds_reasoning(self) -> bool:
        return self.transcript.holds_reasoning if self.transcript else bool(self.subjects)

    def origins(self) -> dict[tuple[int, str], Subject]:
        """By a finding's start and rule, the subject that it came from, whether or not a comment silenced it."""
        return {
            (finding.span.start, finding.rule): subject
            for subject in self.subjects
            for finding in subject.cached_findings or ()
        }

    def edits(self, fix: Fix) -> list[Edit]:
        """In the file's own line ends. None at all, where the place cannot be edited (an alias, say)."""
        return [edit._replace(text=self.source.native(edit.text)) for edit in fix.edits(self.source)]
