"""Reads a Markdown document. What only a file of ours needs is imported once one is met."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from thoughtlint.engine.declarations import DocumentInfo, Reading, table_grammar
from thoughtlint.engine.fenced_blocks import unfenced_blocks
from thoughtlint.engine.quoting_files import quotes_protocols
from thoughtlint.engine.run_files import might_be_run_file
from thoughtlint.engine.scan import scan_for
from thoughtlint.engine.texts import Text
from thoughtlint.model.other_files import OtherFiles
from thoughtlint.model.subject import Subject
from thoughtlint.reading.markdown.scan import ascii_lowered, holds, scannable
from thoughtlint.reading.preamble import FrontMatter
from thoughtlint.reading.tables.scan import might_hold_matrix
from thoughtlint.rules.base import Rule
from thoughtlint.syntax.ansi import without_colours
from thoughtlint.syntax.markdown import MarkdownDocument, front_matter, toml_front_matter
from thoughtlint.text.patterns import lazy

if TYPE_CHECKING:
    from thoughtlint.engine.parsed_markdown import ParsedMarkdown

_NO_FRONT_MATTER = FrontMatter(None)
_DIRECTIVE = lazy(r"(?:<!--|/\*\*?)\s*(?i:thoughtlint-)")


def might_be_reasoning(text: str, info: DocumentInfo, *, tables_only: bool = False) -> bool:
    """The cheap scan, which turns most files away before anything is parsed."""
    tables = table_grammar(info.grammars)
    if tables_only:  # Few texts seem to hold a matrix even with their code fences, so those are taken out second.
        return tables is not None and all(
            might_hold_matrix(part(text), tables) for part in (without_colours, scannable)
        )
    if unfenced_blocks(text, info.grammars):
        return True
    text = scannable(text)
    if scan_for(info.grammars).is_worth_parsing(text, info.name):
        return True
    return tables is not None and might_hold_matrix(text, tables)


def all_subjects(reading: Reading, info: DocumentInfo) -> list[Subject]:
    """With those of its texts, for a caller that only reads."""
    inner = (subject for text in reading.texts for subject in MarkdownReader(info).read_text(text).subjects)
    return [*inner, *reading.subjects]


class MarkdownReader:
    rules: Sequence[Rule] = ()  # Those that only this format needs.

    def __init__(self, info: DocumentInfo, files: OtherFiles | None = None) -> None:
        self.info = info
        self._front = _NO_FRONT_MATTER
        self._files = files or OtherFiles(info.read_file)
        self._was_ours = False

    @cached_property
    def document(self) -> MarkdownDocument:
        return MarkdownDocument()

    @cached_property
    def _parsed(self) -> ParsedMarkdown:
        from thoughtlint.engine.parsed_markdown import ParsedMarkdown

        return ParsedMarkdown(self.info, self.document, self._files)

    def read(self, text: str) -> Reading:
        """A whole file."""
        front = self._read_front(text)
        quotes = quotes_protocols(self.info.name, front.keys)
        is_suspect = self._was_ours or might_be_reasoning(text, self.info, tables_only=quotes)
        if not (is_suspect or self._may_declare(text) or might_be_run_file(text, self.info, self._files)):
            return Reading()
        reading = self._parsed.read(text, front, quotes=quotes)
        self._was_ours = self._parsed.was_ours
        return reading

    def read_text(self, text: Text) -> Reading:
        """One of the texts that a file holds."""
        if not (text.protocol or might_be_reasoning(text.content, self.info)):
            return Reading()
        front = self._read_front(text.content)
        return self._parsed.read_text(text, front, quotes=quotes_protocols("", front.keys))

    def _read_front(self, text: str) -> FrontMatter:
        match = front_matter(text) or toml_front_matter(text)
        if (match[0] if match else "") != self._front.text:
            self._front = FrontMatter(match)
        return self._front

    def _may_declare(self, text: str) -> bool:
        front = self._front
        is_said = self.info.declared or "protocol" in front.keys or front.directives
        text = without_colours(text)
        has_comment = holds(text, "<!--") or ("{" in text and holds(text, "/*"))  # Much quicker than the pattern.
        return bool(is_said or (has_comment and "thoughtlint-" in ascii_lowered(text) and _DIRECTIVE.search(text)))
