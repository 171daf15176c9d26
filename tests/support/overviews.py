"""In one go, what the server gathers a little at a time."""

from thoughtlint.ide import hints, outline
from thoughtlint.ide.semantic_tokens import placed_tokens, usable
from thoughtlint.model.views import in_order


def outline_of(report):
    return in_order(outline.tops(report))


def folds_of(report):
    symbols = outline.flattened(outline_of(report))
    return outline.one_a_line(outline.fold(symbol, report.source) for symbol, _ in symbols)


def hints_in(report, start, end):
    return sorted(hint for found in hints.by_subject(report, start, end) for hint in found)


def tokens_in(report, start, end):
    return list(usable(placed_tokens(report, start, end), report.source, start, end))
