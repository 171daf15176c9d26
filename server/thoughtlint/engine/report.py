"""What a check gives."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from thoughtlint.engine.declarations import Reading
from thoughtlint.engine.texts import Text
from thoughtlint.model.findings import Fix, Related, Trait
from thoughtlint.model.other_files import NO_DEPENDENCIES, Dependencies
from thoughtlint.model.subject import Subject
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span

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

    def in_file(self, text: Text) -> "Reported":
        """For a finding of that text. An edit cannot be carried through a map, so the fixes are left behind."""
        if (to_file := text.to_file) is None:
            return self
        related = [Related(Span.fixed(to_file(span.start), to_file(span.end)), note) for span, note in self.related]
        return self._replace(start=to_file(self.start), end=to_file(self.end), fixes=(), related=related)


class Report(NamedTuple):
    """Its spans and fixes hold until the same checker is given another text."""

    source: Source
    findings: list[Reported]
    reading: Reading
    dependencies: Dependencies = NO_DEPENDENCIES  # The other files that were asked for. A change outdates the report.
    texts: "Sequence[tuple[Text, Report]]" = ()  # Those with offsets of their own that hold reasoning.

    @property
    def subjects(self) -> Sequence[Subject]:
        return self.reading.subjects

    @property
    def runs(self) -> "list[Run]":
        return [cast("Run", subject) for subject in self.subjects if subject.is_run]

    @property
    def holds_reasoning(self) -> bool:
        return bool(self.subjects or self.texts)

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
