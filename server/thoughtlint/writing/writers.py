"""The edits that fixes make. A rule asks for one in the model's terms, whatever the file's format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from thoughtlint.grammar.model import FieldSpec, ListSpec
from thoughtlint.model.items import Item
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.writing.drafts import Draft

if TYPE_CHECKING:
    from thoughtlint.writing.data_writer import DataWriter
    from thoughtlint.writing.markdown_writer import MarkdownWriter


class Writer(Protocol):
    def insert_phases(self, slots: Sequence[DuePhase], before: Phase | None) -> list[Edit]:
        """With no phase to go before, at the run's end."""

    def rename(self, phase: Phase, name: str) -> list[Edit]: ...

    def fill_body(self, phase: Phase) -> list[Edit]: ...

    def add_fields(self, phase: Phase, specs: Sequence[FieldSpec]) -> list[Edit]: ...

    def add_items(self, phase: Phase, spec: ListSpec, drafts: Sequence[Draft], after: Item | None = None) -> list[Edit]:
        """With no item to go after, at the list's end."""

    def add_remark(self, item: Item, key: str, text: str) -> list[Edit]:
        """More words for an item: on its line in Markdown, and under `key` in YAML and JSON."""


def writer(run: Run, source: Source) -> Writer:
    return data_writing()(run, source) if run.node else markdown_writer(run, source)


def markdown_writer(run: Run, source: Source) -> MarkdownWriter:
    return markdown_writing()(run, source)


def markdown_writing() -> type[MarkdownWriter]:
    """A format's writer is imported when text is first made, since most checks make none."""
    from thoughtlint.writing.markdown_writer import MarkdownWriter

    return MarkdownWriter


def data_writing() -> type[DataWriter]:
    from thoughtlint.writing.data_writer import DataWriter

    return DataWriter
