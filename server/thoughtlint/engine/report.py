"""What a check gives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from thoughtlint.engine.declarations import Reading
from thoughtlint.model.findings import Fix, Related, Trait
from thoughtlint.model.run import Run
from thoughtlint.model.subject import Subject
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source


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


class Report(NamedTuple):
    """Its spans and fixes hold until the same checker is given another text."""

    source: Source
    findings: list[Reported]
    reading: Reading

    @property
    def subjects(self) -> Sequence[Subject]:
        return self.reading.subjects

    @property
    def runs(self) -> list[Run]:
        return [subject for subject in self.subjects if isinstance(subject, Run)]

    @property
    def holds_reasoning(self) -> bool:
        return bool(self.subjects)

    def origins(self) -> dict[tuple[int, str], Subject]:
        """By a finding's start and rule, the subject that it came from, whether or not a comment silenced it."""
        return {
            (hit.finding.span.start, hit.rule.name): subject
            for subject in self.subjects
            for hit in subject.cached_findings or ()
        }

    def edits(self, fix: Fix) -> list[Edit]:
        """In the file's own line ends. None at all, where the place cannot be edited (an alias, say)."""
        return [edit._replace(text=self.source.native(edit.text)) for edit in fix.edits(self.source)]
