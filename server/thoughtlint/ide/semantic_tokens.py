"""Semantic tokens: markers, phase names, thought types and marks."""

from operator import itemgetter

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import subjects_in
from thoughtlint.model.views import Token
from thoughtlint.text.source import LINE_END


def tokens_in(report: Report, start: int, end: int) -> list[Token]:
    """Those that touch the range: in order, each on one line, and none overlapping."""
    found = (token for subject in subjects_in(report, start, end) for token in subject.tokens(start, end))
    placed = sorted(((token.span.start, token.span.end, token) for token in found), key=itemgetter(0, 1))
    kept, free = [], 0
    for first, last, token in placed:
        if free <= first < last and not LINE_END.search(report.source.text, first, last):
            free = last
            if start <= last and first <= end:
                kept.append(token)
    return kept
