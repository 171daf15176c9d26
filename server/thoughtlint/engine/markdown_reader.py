"""Reads a Markdown document. What only a file of ours needs is imported once one is met."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from thoughtlint.engine.declarations import OFF, DocumentInfo, Reading, declaration, first_line_span, misdeclarations
from thoughtlint.engine.quoting_files import is_filled, is_unwritten_template, quotes_protocols
from thoughtlint.engine.scan import scan_for
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context, Directive
from thoughtlint.model.failures import LimitFailure, ReadFailure
from thoughtlint.model.run import Run
from thoughtlint.model.subject import Subject
from thoughtlint.reading.markdown.scan import without_plain_fences
from thoughtlint.reading.preamble import read_directives, read_front_matter, yaml_comments
from thoughtlint.reading.tables.scan import might_hold_matrix
from thoughtlint.rules.base import Rule
from thoughtlint.syntax.ansi import without_colours
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.limits import TOO_DEEP
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument, front_matter, toml_front_matter, without_fences
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span

if TYPE_CHECKING:
    from thoughtlint.engine.section_index import SectionIndex
    from thoughtlint.reading.requirements import Fault, RequirementSources

_DIRECTIVE = lazy(r"(?:<!--|/\*\*?)\s*(?i:thoughtlint-)")


def might_be_reasoning(text: str, info: DocumentInfo, *, tables_only: bool = False) -> bool:
    """The cheap scan, which turns most files away before anything is parsed."""
    text = without_plain_fences(without_colours(text))
    if not tables_only and scan_for(info.grammars).suspects(text):
        return True
    return might_hold_matrix(text, next(grammar for grammar in info.grammars if grammar.marker == "table"))


class _Front:
    """The front matter, kept until it is edited."""

    def __init__(self, match: re.Match[str] | None) -> None:
        self.text = match[0] if match else ""
        self._yaml = match.span(1) if match else (0, 0)
        self.values = read_front_matter(self.text, *self._yaml)
        self.directives: list[Directive] = read_directives(yaml_comments(self.text))

    @cached_property
    def requirement_sources(self) -> RequirementSources | None:
        if "requirements" not in self.values and "spec" not in self.values:
            return None
        from thoughtlint.reading.requirements import RequirementSources

        start, end = self._yaml
        return RequirementSources(self.text[start:end], start, self.values)


class MarkdownReader:
    rules: Sequence[Rule] = ()  # Those that only this format needs.

    def __init__(self, info: DocumentInfo) -> None:
        self.info = info
        self.document = MarkdownDocument()
        self._transcript = MarkdownDocument()  # The same text without its fences.
        self._indexes: dict[MarkdownDocument, SectionIndex] = {}
        self._context = Context({})
        self._front = _Front(None)
        self._was_ours = False

    def read(self, text: str) -> Reading:
        match = front_matter(text) or toml_front_matter(text)
        if (match[0] if match else "") != self._front.text:
            self._front = _Front(match)
        front = self._front
        quotes = quotes_protocols(self.info.name, front.values)
        if not (self._was_ours or might_be_reasoning(text, self.info, tables_only=quotes) or self._may_declare(text)):
            return Reading()

        index = self._survey(self.document, text, len(front.text))
        directives, stated = front.directives + index.directives, front.values.get("protocol")
        declared, where = declaration(self.info, directives, stated and (stated.text.lower(), stated.span))
        if declared == OFF:
            return Reading()
        faults = self._update_context(declared)
        if grammar := self.info.grammar_named(declared):
            subjects = self._declared_subjects(text, index, grammar, where)
        else:
            subjects = [] if quotes else self._subjects(index, None)
            if quotes := quotes or is_unwritten_template(self.info.name, subjects):
                subjects = [matrix for matrix in index.tables.matrices(declared=False) if is_filled(matrix)]
        if subjects and (section := index.too_deep):
            subjects = [LimitFailure(subjects[0].grammar, section.anchor.span(0, 1), TOO_DEEP)]
        self._was_ours = bool(subjects)
        misdeclared = [] if quotes and not declared else misdeclarations(self.info, directives)
        return Reading([*subjects, *_unmet(faults, subjects), *misdeclared], directives, self._context)

    def _may_declare(self, text: str) -> bool:
        front = self._front
        is_said = self.info.declared or "protocol" in front.values or front.directives
        return bool(is_said or _DIRECTIVE.search(without_colours(text)))

    def _update_context(self, declared: str) -> Sequence[Fault]:
        """Runs are kept for as long as their context is the same object."""
        sources = self._front.requirement_sources
        requirements, specs, faults = sources.read(self.info.read_file) if sources else ((), (), ())
        context = Context(self._front.values, requirements, declared, specs)
        if context != self._context:
            self._context = context
        return faults

    def _declared_subjects(self, text: str, index: SectionIndex, grammar: Grammar, where: Span | None) -> list[Subject]:
        subjects = self._subjects(index, grammar)
        if not subjects and self._is_fenced_transcript():
            index = self._survey(self._transcript, without_fences(text), len(self._front.text))
            subjects = self._subjects(index, grammar)
        if grammar.marker != "record" and not any(subject.grammar is grammar for subject in subjects):
            from thoughtlint.protocols.registry import missing_run

            subjects.append(missing_run(grammar, where or first_line_span(text), Format.MARKDOWN))
        if not index.unclosed:
            return subjects
        from thoughtlint.engine.unclosed import with_unclosed

        return with_unclosed(subjects, index, grammar, self.info.grammars)

    def _survey(self, document: MarkdownDocument, text: str, body_start: int) -> SectionIndex:
        if document not in self._indexes:
            from thoughtlint.engine.section_index import SectionIndex

            self._indexes[document] = SectionIndex(self.info.grammars, document)
        self._indexes[document].update(text, body_start)
        return self._indexes[document]

    def _subjects(self, index: SectionIndex, declared: Grammar | None) -> list[Subject]:
        from thoughtlint.engine.rivals import speaking

        if declared:
            index.watch_for([declared])
        subjects = speaking(index.read(self._context), declared)
        expects_matrices = (declared is not None and declared.marker == "table") or any(
            subject.grammar.base == "deep-reasoning" for subject in subjects
        )
        if not (matrices := index.tables.matrices(declared=expects_matrices)):
            return subjects
        # A run that knows what its table means takes it over.
        taken = {matrix.header.start for run in subjects if isinstance(run, Run) for matrix in run.own_matrices}
        return subjects + [matrix for matrix in matrices if not taken or matrix.header.start not in taken]

    def _is_fenced_transcript(self) -> bool:
        kinds = {line.kind for line in self.document.lines()}
        return Kind.FENCED in kinds and kinds <= {Kind.FENCED, Kind.BLANK, Kind.HEADING, Kind.RULE}


def _unmet(faults: Sequence[Fault], subjects: list[Subject]) -> list[ReadFailure]:
    """Only one protocol checks requirements. In any other file, those keys are the author's own."""
    runs = (subject for subject in subjects if subject.grammar.base == "sequential-thinking")
    run = next(runs, None) if faults else None
    return [fault.kind(run.grammar, fault.span, fault.message, runs_read=True) for fault in faults] if run else []
