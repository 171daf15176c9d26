"""What stands in the place of a run that is absent, or could not be read."""

from __future__ import annotations

from collections.abc import Sequence

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Directive
from thoughtlint.model.subject import Subject
from thoughtlint.syntax.formats import Format
from thoughtlint.text.span import Span


class MissingRun(Subject):
    """A declared file that holds no run."""

    def __init__(self, grammar: Grammar, span: Span, format: Format, template: str) -> None:
        self.grammar = grammar
        self.span = span
        self.format = format
        self.template = template  # Of a whole run. Nothing, where the protocol has no form in this format.


class ReadFailure(Subject):
    """Why a file of ours could not be read. With `runs_read`, only something that its runs refer to could not."""

    def __init__(self, grammar: Grammar, rule: str, span: Span, message: str, *, runs_read: bool = False) -> None:
        self.runs_read = runs_read
        self.grammar = grammar
        self.rule = rule
        self.span = span
        self.message = message


class Misdeclared(Subject):
    """A comment that declares a protocol of no known name."""

    def __init__(self, grammars: Sequence[Grammar], directive: Directive) -> None:
        self.grammar = grammars[0]
        self.known = [grammar.name for grammar in grammars]
        self.directive = directive
