"""Reads a YAML, JSON or JSON Lines document, keeping what each node holds from edit to edit."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import filterfalse

from thoughtlint.engine.declarations import (
    OFF,
    TURNED_OFF,
    DocumentInfo,
    Reading,
    declaration,
    first_line_span,
    misdeclarations,
)
from thoughtlint.engine.texts import Text
from thoughtlint.grammar.builtin import builtin
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context
from thoughtlint.model.failures import LimitFailure, ReadFailure, SyntaxFailure
from thoughtlint.model.run import Phase
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.registry import missing_run, protocol_for
from thoughtlint.reading.data.broken_lines import line_errors
from thoughtlint.reading.data.runs import DECLARED, read_keyed_run
from thoughtlint.reading.data.scan import might_hold_runs, owner_of
from thoughtlint.reading.preamble import read_directives, yaml_comments
from thoughtlint.rules import schema as schema_rules
from thoughtlint.rules.base import rules_in
from thoughtlint.syntax.data import DataDocument
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.tree import BROKEN, LimitError, Node, ParseError, Shape

# Loading every protocol is most of a small file's check; scanning for each would slow a large one's edits.
_WORTH_SCANNING_BELOW = 20_000
# The keys of a grammar that only say how things are worded in Markdown, and `data`, which is always inherited.
_WORDING = {
    *("name", "extends", "title", "subtitle", "aliases", "help", "template", "emoji", "block", "tags", "recognise"),
    *("item", "ids", "synonyms", "cues", "terms", "words", "placeholders", "data"),
}


@lru_cache(maxsize=64)
def _is_translation(grammar: Grammar) -> bool:
    """Data has the same keys in every language, so unless it is declared, it stays with the original."""
    return grammar.base != grammar.name and _unworded(grammar.raw) == _unworded(builtin(grammar.base).raw)


def _unworded(raw: Mapping[str, object]) -> dict[str, object]:
    kept = {key: value for key, value in raw.items() if key not in _WORDING}
    for key, value in kept.items():
        if key in ("phases", "fields", "lists") and isinstance(value, Mapping):
            kept[key] = [(name, _unworded(part)) for name, part in value.items()]
        elif key == "values" and isinstance(value, list):
            kept[key] = len(value)
    return kept


class DataReader:
    rules = rules_in(schema_rules)

    def __init__(self, info: DocumentInfo, format: Format) -> None:
        self.info = info
        self.document = DataDocument(format)
        self._protocols: list[Protocol] = []
        self._context = Context({})
        self._was_ours = False

    def read(self, text: str) -> Reading:
        has_comments = self.document.format is Format.YAML and "#" in text and "thoughtlint-" in text
        directives = read_directives(yaml_comments(text)) if has_comments else []
        declared, where = declaration(self.info, directives, None)
        grammar = next((g for g in self.info.grammars if g.name == declared and g.data), None)
        if declared == OFF:
            return TURNED_OFF
        if not (grammar or self._was_ours or might_hold_runs(text, self.info.grammars)):
            return Reading(misdeclarations(self.info, directives), directives)
        grammars = self._candidates(text, declared)
        if declared != self._context.declared or grammars != [protocol.grammar for protocol in self._protocols]:
            self._start_afresh(declared, grammars)
        try:
            self.document.update(text)
        except ParseError as error:
            return Reading(self._unreadable(grammar, error, text), directives, self._context)
        subjects = [subject for root in self.document.roots for subject in self._find(root, "")]
        if grammar and not subjects:
            subjects = self._as_declared()
        errors = line_errors(self.document.roots)
        if subjects:
            subjects += [self._failure(subjects[0].grammar, error, text) for error in errors]
        elif first := next(errors, None):
            subjects = self._unreadable(grammar, first, text)
        elif grammar:
            subjects = [missing_run(grammar, where or first_line_span(text), self.document.format)]
        self._was_ours = bool(subjects)
        return Reading([*subjects, *misdeclarations(self.info, directives)], directives, self._context)

    def read_text(self, text: Text) -> Reading:
        """One of the texts that a file holds. What is declared for the file is not demanded of it."""
        self.info = self.info._replace(declared="")
        return self.read(text.content)

    def _candidates(self, text: str, declared: str) -> list[Grammar]:
        """The declared protocol gets the first look."""
        grammars = [grammar for grammar in self.info.grammars if grammar.data]
        others = [grammar for grammar in grammars if grammar.name != declared and not _is_translation(grammar)]
        if len(text) < _WORTH_SCANNING_BELOW:
            others = [grammar for grammar in others if might_hold_runs(text, [grammar])]
        return [grammar for grammar in grammars if grammar.name == declared] + others

    def _start_afresh(self, declared: str, grammars: list[Grammar]) -> None:
        """What the nodes hold was read under another declaration, or by other protocols."""
        self._context, self.document = Context({}, declared), DataDocument(self.document.format)
        self._protocols = list(map(protocol_for, grammars))

    def _unreadable(self, declared: Grammar | None, error: ParseError, text: str) -> list[Subject]:
        owner = declared or owner_of(text, filterfalse(_is_translation, self.info.grammars))
        return [self._failure(owner, error, text)] if owner else []

    def _failure(self, grammar: Grammar, error: ParseError, text: str) -> ReadFailure:
        span = error.span_in(text)
        if isinstance(error, LimitError):
            return LimitFailure(grammar, span, error.message)
        name = "YAML" if self.document.format is Format.YAML else "JSON"
        return SyntaxFailure(grammar, span, f"This is not valid {name}: {error.message}")

    def _find(self, node: Node, key: str) -> list[Subject]:
        if node.shape is Shape.SCALAR or node.borrowed:
            return []
        if not isinstance(node.notes, list):
            node.notes = self._read(node, key)
        found: list[Subject] = node.notes
        return found

    def _read(self, node: Node, key: str) -> list[Subject]:
        found: list[Subject] = []
        for protocol in self._protocols:
            if (runs := self._runs(protocol, node, key)) is not None:
                # A log of calls may have records of other kinds between them.
                others = (item for item in node.items if not isinstance(item.notes, Phase))
                return runs + [subject for item in others for subject in self._find(item, key)]
            found = found or [*protocol.read_around(node, self._context)]
        for item in node.items:
            found += self._find(item, key)
        named = {name for protocol in self._protocols for name in protocol.named_runs(node, key)} if node.pairs else ()
        for name, value in node.pairs:
            found += self._find(value, key if name.text in named else name.text)
        return found

    def _runs(self, protocol: Protocol, node: Node, key: str) -> list[Subject] | None:
        if (form := protocol.grammar.data) and form.phases:
            return read_keyed_run(protocol, node, key, self._context)
        return protocol.read_data(node, key, self._context)

    def _as_declared(self) -> list[Subject]:
        protocol, found = self._protocols[0], []
        for root in self.document.roots:
            if root.pairs or root.items:
                runs = self._runs(protocol, root, DECLARED)
                sound = (item for item in root.items if item.style != BROKEN)
                each = (self._runs(protocol, item, DECLARED) or [] for item in sound)
                found += runs if runs is not None else [subject for runs in each for subject in runs]
        return found
