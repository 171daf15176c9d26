"""Reads a Markdown document that the scan did not turn away."""

from functools import cached_property
from typing import TYPE_CHECKING

from thoughtlint.engine.declarations import (
    OFF,
    TURNED_OFF,
    DocumentInfo,
    Reading,
    declaration,
    first_line_span,
    misdeclarations,
)
from thoughtlint.engine.declared_files import as_declared
from thoughtlint.engine.fenced_blocks import EditedText, unfenced_blocks
from thoughtlint.engine.rivals import chosen_subjects
from thoughtlint.engine.section_index import SectionIndex
from thoughtlint.engine.texts import Text
from thoughtlint.engine.unwritten import is_filled, is_unwritten_template
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context
from thoughtlint.model.failures import LimitFailure
from thoughtlint.model.other_files import OtherFiles
from thoughtlint.model.run import Run
from thoughtlint.model.subject import Subject
from thoughtlint.reading.preamble import FrontMatter
from thoughtlint.syntax.limits import TOO_DEEP
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument, without_fences
from thoughtlint.text.span import Span

if TYPE_CHECKING:
    from thoughtlint.engine.id_index import IdIndex


class ParsedMarkdown:
    def __init__(self, info: DocumentInfo, document: MarkdownDocument, files: OtherFiles) -> None:
        self.info = info
        self.document = document
        self.was_ours = False
        self._index = SectionIndex(info.grammars, document)
        self._context = Context({}, files=files, name=info.name)
        self._is_named = any(info.name.lower() in grammar.files for grammar in info.grammars)
        self._files = files
        self._text = EditedText(info.grammars)

    @cached_property
    def _ids(self) -> "IdIndex":
        from thoughtlint.engine.id_index import IdIndex  # Most grammars have no IDs.

        return IdIndex(self.info, self._files)

    def read(self, text: str, front: FrontMatter, *, quotes: bool) -> Reading:
        self._update(text, front)
        directives, stated = front.directives + self._index.directives, front.values.get("protocol")
        declared, where = declaration(self.info, directives, stated and (stated.text.lower(), stated.span))
        if declared == OFF:
            return TURNED_OFF
        grammar, texts = self._declare(declared), []
        subjects = [] if quotes and not grammar else self._subjects(grammar)
        if (grammar or not quotes) and (unfenced := self._text.unfenced(text)):
            subjects, texts = [], [Text(unfenced, declared, where or first_line_span(text))]
        elif grammar and not subjects and self._is_all_fences():
            texts = [Text(without_fences(text), declared, where or first_line_span(text))]
        elif grammar:
            subjects = self._as_declared(subjects, grammar, where or first_line_span(text))
        elif quotes := quotes or is_unwritten_template(self.info.name, subjects):
            subjects = self._filled_matrices()
        self.was_ours = bool(subjects or texts)
        misdeclared = [] if quotes and not declared else misdeclarations(self.info, directives)
        return Reading([*self._within_limits(subjects), *misdeclared], directives, self._context, texts)

    def read_text(self, text: Text, front: FrontMatter, *, quotes: bool) -> Reading:
        if text.calls != self._context.calls:
            self._context = self._context._replace(calls=text.calls)
        self._update(unfenced_blocks(text.content, self.info.grammars) or text.content, front)
        grammar = self._declare(text.protocol)
        subjects = self._filled_matrices() if quotes and not grammar else self._subjects(grammar)
        if grammar:
            subjects = self._as_declared(subjects, grammar, text.required_at)
        return Reading(self._within_limits(subjects), (), self._context)

    def _update(self, text: str, front: FrontMatter) -> None:
        if front.values is not self._context.front_matter:
            self._context = self._context._replace(front_matter=front.values, front_yaml=front.yaml)
        self._index.update(text, len(front.text))

    def _declare(self, name: str) -> Grammar | None:
        if name != self._context.declared:
            self._context = self._context._replace(declared=name)
        return self.info.grammar_named(name)

    def _subjects(self, declared: Grammar | None) -> list[Subject]:
        sections, has_files = self.document.sections, bool(declared.files) if declared else self._is_named
        file = self._ids.of_file(sections, declared) if has_files else None
        if (part_of := file.grammar.name if file else "") != self._context.part_of:
            self._context = self._context._replace(part_of=part_of)
        if file and file.grammar.phases:
            self._index.watch_for([file.grammar])
        subjects = chosen_subjects(self._index, self._context, declared)
        if file:
            subjects = [*subjects, file]
        if not any(protocol.grammar.traced for protocol in self._index.protocols):
            return subjects
        runs = [run for run in subjects if isinstance(run, Run) and run.grammar.traced and not run.grammar.files]
        return [*subjects, *self._ids.of_runs(runs, sections)] if runs else subjects

    def _filled_matrices(self) -> list[Subject]:
        return [matrix for matrix in self._index.matrices(declared=False) if is_filled(matrix)]

    def _as_declared(self, subjects: list[Subject], grammar: Grammar, required_at: Span | None) -> list[Subject]:
        return as_declared(subjects, self._index, grammar, required_at, self.info.grammars)

    def _within_limits(self, subjects: list[Subject]) -> list[Subject]:
        if subjects and (section := self._index.too_deep):
            return [LimitFailure(subjects[0].grammar, section.anchor.span(0, 1), TOO_DEEP)]
        return subjects

    def _is_all_fences(self) -> bool:
        kinds = {line.kind for line in self.document.lines()}
        return Kind.FENCED in kinds and kinds <= {Kind.FENCED, Kind.BLANK, Kind.HEADING, Kind.RULE}
