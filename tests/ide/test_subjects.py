"""A subject of a class that the editor has never heard of gets every feature by answering for itself."""

import pytest

from overviews import folds_of, hints_in, outline_of, tokens_in
from thoughtlint.grammar.builtin import builtin
from thoughtlint.ide import hover, navigation, progress
from thoughtlint.model.subject import Subject
from thoughtlint.model.views import Hint, Hover, References, Symbol, SymbolKind, Token, TokenKind
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span

TEXT = "T1 Build\nT2 Ship, after T1\n"
DEFINED, CITED = Span.fixed(0, 2), Span.fixed(24, 26)


class Silent(Subject):
    grammar = builtin("madr")


class Tasks(Silent):
    extent = Span.fixed(0, 26)
    terms = {"Ship": "To release"}  # noqa: RUF012
    progress = "0 of 2 tasks"

    def symbol(self):
        return Symbol.of("Tasks", SymbolKind.RUN, self.extent, DEFINED)

    def hints(self):
        yield Hint(8, "blocks T2")

    def references(self):
        yield References(DEFINED, [CITED])

    def hover(self, offset):
        return Hover(CITED, "Build") if CITED.touches(offset) else None

    def tokens(self, start, end):
        yield Token(DEFINED, TokenKind.PHASE)


class ReportOf:
    source, findings, runs = Source(TEXT), (), ()

    def __init__(self, subject):
        self.subjects = [subject]


FEATURES = {
    "outline": (lambda report: [symbol.name for symbol in outline_of(report)], ["Tasks"]),
    "folds": (folds_of, [(0, 1)]),
    "hints": (lambda report: hints_in(report, 0, 27), [(8, "blocks T2")]),
    "definition": (lambda report: [place.span for place in navigation.definitions(report, 25)], [DEFINED]),
    "hover": (lambda report: hover.hover(report, 25), Hover(CITED, "Build")),
    "term": (lambda report: getattr(hover.hover(report, 13), "paragraphs", None), ["To release."]),
    "tokens": (lambda report: tokens_in(report, 0, 27), [(DEFINED, TokenKind.PHASE)]),
    "lens": (lambda report: list(progress.lenses(report)), [(0, "0 of 2 tasks", False)]),
}


@pytest.mark.parametrize(("feature", "expected"), FEATURES.values(), ids=FEATURES)
def test_the_editor_shows_what_a_subject_answers_and_nothing_by_default(feature, expected):
    assert feature(ReportOf(Tasks())) == expected
    assert not feature(ReportOf(Silent()))


def test_the_status_is_that_of_the_subject_at_the_cursor():
    assert progress.status(ReportOf(Tasks()), 3).text == "madr: 0 of 2 tasks"
    assert progress.status(ReportOf(Silent()), 3).text == "madr"
