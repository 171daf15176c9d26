"""What stands in the place of a run that is absent, or could not be read."""

from collections.abc import Sequence

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Directive
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Note, Step, Summary
from thoughtlint.syntax.formats import Format
from thoughtlint.text.span import Span

NO_GRAMMAR = Grammar({"name": "none"})  # That of a fault which belongs to no protocol.


class MissingRun(Subject):
    """A declared file that holds no run."""

    def __init__(self, grammar: Grammar, span: Span, format: Format, template: str) -> None:
        self.grammar = grammar
        self.span = span
        self.format = format
        self.template = template  # Of a whole run. Nothing, where the protocol has no form in this format.

    def summary(self) -> Summary:
        required = (spec for spec in self.grammar.sequence("") if spec.required)
        return Summary(self.span, steps=[Step(spec.short, "missing") for spec in required])


class ReadFailure(Subject):
    """Why a file of ours could not be read. With `runs_read`, only something that its runs refer to could not."""

    def __init__(self, grammar: Grammar, span: Span, message: str, *, runs_read: bool = False) -> None:
        self.runs_read = runs_read
        self.grammar = grammar
        self.span = span
        self.message = message

    def summary(self) -> Summary:
        note = Note(self.span, f"{self.message}.")
        return Summary(self.span, unjudged=[note], is_read=False, is_run=not self.runs_read)


class SyntaxFailure(ReadFailure):
    """The text does not parse."""


class LimitFailure(ReadFailure):
    """The text is too large or too deep."""


class InternalFailure(ReadFailure):
    """A fault of ours."""


class UnreadReference(ReadFailure):
    """Another file that it names could not be read."""


class Misdeclared(Subject):
    """A comment that declares a protocol of no known name."""

    def __init__(self, grammars: Sequence[Grammar], directive: Directive) -> None:
        self.grammar = NO_GRAMMAR
        self.known = [grammar.name for grammar in grammars]
        self.directive = directive
