"""Reads a Markdown document. What only a file of ours needs is imported once one is met."""

from __future__ import annotations

from typing import TYPE_CHECKING

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.markdown.scan import scan_for
from thoughtlint.reading.matrices.scan import might_hold_matrix
from thoughtlint.reading.model import Blank, Context, Run, Subject
from thoughtlint.reading.preamble import read_front_matter, read_requirements
from thoughtlint.reading.reader import (
    OFF,
    Brief,
    Reading,
    Trouble,
    by_family,
    declaration,
    first_line_span,
    misdeclarations,
)
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.limits import TOO_DEEP
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument, front_matter, without_fences
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value

if TYPE_CHECKING:
    from thoughtlint.reading.markdown.landmarks import Landmarks

_INSTRUCTION_FILES = ("skill.md", "agents.md", "claude.md")
_DIRECTIVE = lazy(r"<!--\s*(?i:thoughtlint-)")


def might_be_reasoning(text: str, brief: Brief) -> bool:
    """The cheap scan, which turns most files away before anything is parsed."""
    tables = (grammar for grammar in brief.grammars if grammar.marker == "table")
    return bool(scan_for(brief.grammars).suspects(text)) or might_hold_matrix(text, next(tables))


class MarkdownReader:
    def __init__(self, brief: Brief) -> None:
        self.brief = brief
        self.document = MarkdownDocument()
        self._transcript = MarkdownDocument()  # The same text without its fences.
        self._landmarks: dict[MarkdownDocument, Landmarks] = {}
        self._context = Context({})
        self._front_text = ""
        self._was_ours = False

    def read(self, text: str) -> Reading:
        front = front_matter(text)
        front_text, body_start = (front[0], front.end()) if front else ("", 0)
        values = self._context.front_matter
        if front_text != self._front_text:
            values = read_front_matter(text, *front.span(1)) if front else {}
        quotes_protocols = self._is_instructions(values)
        worth_reading = not quotes_protocols and (self._was_ours or might_be_reasoning(text, self.brief))
        if not (worth_reading or self._may_declare(text, values)):
            return Reading()

        landmarks = self._survey(self.document, text, body_start)
        directives, stated = landmarks.directives, values.get("protocol")
        declared, where = declaration(self.brief, directives, stated and (stated.text.lower(), stated.span))
        if declared == OFF or (quotes_protocols and not declared):
            return Reading()
        requirements = read_requirements(front[1], values, self.brief.read_file) if front else ()
        if (front_text, requirements, declared) != (self._front_text, *self._context[1:]):
            self._context, self._front_text = Context(values, requirements, declared), front_text

        grammar = self.brief.grammar_named(declared)
        subjects = self._subjects(landmarks, grammar)
        if grammar and not subjects and self._is_fenced_transcript():
            subjects = self._subjects(self._survey(self._transcript, without_fences(text), body_start), grammar)
        if grammar and grammar.marker != "record" and not any(subject.grammar is grammar for subject in subjects):
            subjects.append(Blank(grammar, where or first_line_span(text), Format.MARKDOWN))
        if subjects and (section := landmarks.too_deep):
            subjects = [Trouble(subjects[0].grammar, "limit-exceeded", section.anchor.span(0, 1), TOO_DEEP)]
        self._was_ours = bool(subjects)
        return Reading([*subjects, *misdeclarations(self.brief, directives)], directives, self._context)

    def _is_instructions(self, front_matter: dict[str, Value]) -> bool:
        name = self.brief.name.lower()
        return name in _INSTRUCTION_FILES or "template" in name or {"name", "description"} <= front_matter.keys()

    def _may_declare(self, text: str, front_matter: dict[str, Value]) -> bool:
        return bool(self.brief.declared or "protocol" in front_matter or _DIRECTIVE.search(text))

    def _survey(self, document: MarkdownDocument, text: str, body_start: int) -> Landmarks:
        if document not in self._landmarks:
            from thoughtlint.reading.markdown.landmarks import Landmarks

            self._landmarks[document] = Landmarks(self.brief.grammars, document)
        self._landmarks[document].update(text, body_start)
        return self._landmarks[document]

    def _subjects(self, landmarks: Landmarks, declared: Grammar | None) -> list[Subject]:
        from thoughtlint.reading.dialect import Page

        if declared:
            landmarks.watch_for([declared])
        page = Page(landmarks.document.sections, landmarks.headers, self._context)
        present = (dialect for dialect in landmarks.dialects if dialect.grammar.name in landmarks.headers)
        subjects = by_family({dialect.grammar: dialect.read(page) for dialect in present}, self._context.declared)
        if not (matrices := landmarks.matrices):
            return subjects
        # A run that knows what its table means takes it over.
        taken = {matrix.header.start for run in subjects if isinstance(run, Run) for matrix in run.own_matrices}
        return subjects + [matrix for matrix in matrices if not taken or matrix.header.start not in taken]

    def _is_fenced_transcript(self) -> bool:
        kinds = {line.kind for line in self.document.lines()}
        return Kind.FENCED in kinds and kinds <= {Kind.FENCED, Kind.BLANK, Kind.HEADING, Kind.RULE}
