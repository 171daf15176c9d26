"""Reads a Markdown document. What only a file of ours needs is imported once one is met."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from thoughtlint.engine.declarations import (
    OFF,
    DocumentInfo,
    Reading,
    declaration,
    first_line_span,
    misdeclarations,
    table_grammar,
)
from thoughtlint.engine.declared_files import as_declared
from thoughtlint.engine.quoting_files import is_filled, is_unwritten_template, quotes_protocols
from thoughtlint.engine.rivals import chosen_subjects
from thoughtlint.engine.scan import scan_for
from thoughtlint.engine.texts import Text
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context, Directive
from thoughtlint.model.failures import LimitFailure
from thoughtlint.model.other_files import OtherFiles
from thoughtlint.model.subject import Subject
from thoughtlint.reading.markdown.scan import without_plain_fences
from thoughtlint.reading.preamble import read_directives, read_front_matter, yaml_comments
from thoughtlint.reading.tables.scan import might_hold_matrix
from thoughtlint.rules.base import Rule
from thoughtlint.syntax.ansi import without_colours
from thoughtlint.syntax.limits import TOO_DEEP
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument, front_matter, toml_front_matter, without_fences
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value

if TYPE_CHECKING:
    from thoughtlint.engine.section_index import SectionIndex

_DIRECTIVE = lazy(r"(?:<!--|/\*\*?)\s*(?i:thoughtlint-)")


def might_be_reasoning(text: str, info: DocumentInfo, *, tables_only: bool = False) -> bool:
    """The cheap scan, which turns most files away before anything is parsed."""
    text = without_plain_fences(without_colours(text))
    if not tables_only and scan_for(info.grammars).suspects(text):
        return True
    tables = table_grammar(info.grammars)
    return tables is not None and might_hold_matrix(text, tables)


def all_subjects(reading: Reading, info: DocumentInfo) -> list[Subject]:
    """With those of its texts, for a caller that only reads."""
    inner = (subject for text in reading.texts for subject in MarkdownReader(info).read_text(text).subjects)
    return [*inner, *reading.subjects]


class _Front:
    """The front matter, kept until it is edited."""

    def __init__(self, match: re.Match[str] | None) -> None:
        self.text = match[0] if match else ""
        self.yaml = Value(match[1], Span.fixed(*match.span(1))) if match else None
        self.values = read_front_matter(self.text, *match.span(1)) if match else {}
        self.directives: list[Directive] = read_directives(yaml_comments(self.text))


class MarkdownReader:
    rules: Sequence[Rule] = ()  # Those that only this format needs.

    def __init__(self, info: DocumentInfo, files: OtherFiles | None = None) -> None:
        self.info = info
        self.document = MarkdownDocument()
        self._front = _Front(None)
        self._context = Context(self._front.values, files=files or OtherFiles(info.read_file))
        self._was_ours = False

    @cached_property
    def _index(self) -> SectionIndex:
        from thoughtlint.engine.section_index import SectionIndex

        return SectionIndex(self.info.grammars, self.document)

    def read(self, text: str) -> Reading:
        """A whole file."""
        front = self._read_front(text)
        quotes = quotes_protocols(self.info.name, front.values)
        if not (self._was_ours or might_be_reasoning(text, self.info, tables_only=quotes) or self._may_declare(text)):
            return Reading()

        self._index.update(text, len(front.text))
        directives, stated = front.directives + self._index.directives, front.values.get("protocol")
        declared, where = declaration(self.info, directives, stated and (stated.text.lower(), stated.span))
        if declared == OFF:
            return Reading()
        grammar, texts = self._declare(declared), []
        subjects = [] if quotes and not grammar else self._subjects(grammar)
        if grammar and not subjects and self._is_all_fences():
            texts = [Text(without_fences(text), declared, where or first_line_span(text))]
        elif grammar:
            subjects = self._as_declared(subjects, grammar, where or first_line_span(text))
        elif quotes := quotes or is_unwritten_template(self.info.name, subjects):
            subjects = [matrix for matrix in self._index.matrices(declared=False) if is_filled(matrix)]
        self._was_ours = bool(subjects)
        misdeclared = [] if quotes and not declared else misdeclarations(self.info, directives)
        return Reading([*self._within_limits(subjects), *misdeclared], directives, self._context, texts)

    def read_text(self, text: Text) -> Reading:
        """One of the texts that a file holds."""
        if not (text.protocol or might_be_reasoning(text.content, self.info)):
            return Reading()
        self._index.update(text.content, len(self._read_front(text.content).text))
        grammar = self._declare(text.protocol)
        subjects = self._subjects(grammar)
        if grammar:
            subjects = self._as_declared(subjects, grammar, text.required_at)
        return Reading(self._within_limits(subjects), (), self._context)

    def _read_front(self, text: str) -> _Front:
        match = front_matter(text) or toml_front_matter(text)
        if (match[0] if match else "") != self._front.text:
            self._front = _Front(match)
            self._context = self._context._replace(front_matter=self._front.values, front_yaml=self._front.yaml)
        return self._front

    def _may_declare(self, text: str) -> bool:
        front = self._front
        is_said = self.info.declared or "protocol" in front.values or front.directives
        text = without_colours(text)
        has_comment = "<!--" in text or "/*" in text  # Much quicker than the pattern.
        return bool(is_said or (has_comment and _DIRECTIVE.search(text)))

    def _declare(self, name: str) -> Grammar | None:
        if name != self._context.declared:
            self._context = self._context._replace(declared=name)
        return self.info.grammar_named(name)

    def _subjects(self, declared: Grammar | None) -> list[Subject]:
        return chosen_subjects(self._index, self._context, declared)

    def _as_declared(self, subjects: list[Subject], grammar: Grammar, required_at: Span | None) -> list[Subject]:
        return as_declared(subjects, self._index, grammar, required_at, self.info.grammars)

    def _within_limits(self, subjects: list[Subject]) -> list[Subject]:
        if subjects and (section := self._index.too_deep):
            return [LimitFailure(subjects[0].grammar, section.anchor.span(0, 1), TOO_DEEP)]
        return subjects

    def _is_all_fences(self) -> bool:
        kinds = {line.kind for line in self.document.lines()}
        return Kind.FENCED in kinds and kinds <= {Kind.FENCED, Kind.BLANK, Kind.HEADING, Kind.RULE}
