"""Semantic tokens: markers, phase names, thought types and marks."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import subjects_in
from thoughtlint.model.views import Token
from thoughtlint.text.source import LINE_END, Source

Placed = tuple[int, int, Token]


def placed_tokens(report: Report, start: int, end: int) -> Iterator[Placed]:
    """At least those that touch the range, each after its two offsets."""
    for subject in subjects_in(report, start, end):
        yield from ((token.span.start, token.span.end, token) for token in subject.tokens(start, end))


def usable(placed: Iterable[Placed], source: Source, start: int, end: int) -> Iterator[Token]:
    """Those that touch the range: in order, each on one line, and none overlapping."""
    free = 0
    for first, last, token in sorted(placed, key=itemgetter(0)):
        if free <= first < last and not LINE_END.search(source.text, first, last):
            free = last
            if start <= last and first <= end:
                yield token
