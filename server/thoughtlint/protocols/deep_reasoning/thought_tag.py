"""A `<thought>` tag in a deep-reasoning document."""

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.subject import Subject
from thoughtlint.text.span import Span


class ThoughtTag(Subject):
    def __init__(self, grammar: Grammar, span: Span, lines: int, hidden: list[PhaseSpec]) -> None:
        self.grammar = grammar
        self.span = span
        self.lines = lines
        self.hidden = hidden  # The phases that stand nowhere else.
