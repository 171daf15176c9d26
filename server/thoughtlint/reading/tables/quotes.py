"""The totals that a decision's sentence gives for its options."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from thoughtlint.model.figure import Figure
from thoughtlint.model.matrix import Option, Quote
from thoughtlint.reading.tables.figures import decimal
from thoughtlint.reading.tables.grounds import KIND_OF_TOTAL, OF_THE_TABLE, Argument, joined, wrapped
from thoughtlint.reading.tables.markup import wording
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import mentions, name_key

_NUMBER = lazy(
    r"(?<![\w.,/$€£~≈+-])(?P<number>\d{1,4}(?:[.,]\d{1,4})?)[*_]{0,3}"
    r"(?:\s?(?:/|out of)\s?(?P<scale>\d{1,3}(?:\.0+)?))?[*_]{0,3}(?: points| pts)?"
    rf"(?: {OF_THE_TABLE})?(?=\s*(?:$|[)(;:–—]|[.,](?!\d)|- |(?:vs|versus|against|and|because|since|while|but)\b))"
)
_CALLED_A_TOTAL = lazy(
    r"(?i)(?:(?:^|[^\w\s] ?|\b(?:an?|the|its|with|highest|higher|best|top|lowest|lower) )"
    rf"{KIND_OF_TOTAL}(?:score|total)(?: {OF_THE_TABLE})?(?: of| is| at|,|:| ?=)?"
    r"|\b(?:scor|total)(?:e?s|l?ed|l?ing)(?: (?:the )?(?:highest|best|top|lowest))?"
    rf"(?: {OF_THE_TABLE})?(?:,? at|,? with|:)?) ?\(?$"
)
_LETTER = lazy(r"^(?:\w+ )?\w[.:)] ")
_AFTER_A_NAME = lazy(r"(?:\b(?:at|with)|\()$")
_OTHER_FIGURE = (
    *("if", "would", "could", "adjust*", "unweighted", "raw", "previous*", "before", "after", "target", "threshold"),
    *("minimum", "require*", "need*", "benchmark*", "sensitivity", "margin", "lead"),
    *("runner*", "second", "next", "other*"),
)
_SENTENCE_START = lazy(r"(?s)^.*(?:[a-z)\d]{2}[.!?;])\s")


def quotes_in(statement: Sequence[Value], argument: Argument) -> tuple[Quote, ...]:
    return tuple(quote for group in wrapped(statement) for quote in _quotes(group, argument))


def _quotes(lines: list[Value], argument: Argument) -> Iterator[Quote]:
    text, starts = joined(lines), [0, *accumulate(len(line.text) + 1 for line in lines)]
    for match in _NUMBER.finditer(text):
        at = bisect_right(starts, match.start()) - 1
        start, end = (place - starts[at] for place in match.span("number"))
        written = Value(match["number"], lines[at].span.part(start, end))
        figure = Figure(decimal(written.text), written, written.text, decimal(match["scale"] or "0") or None)
        before = wording(text[: match.start()])
        if (option := _owner(before, figure, argument)) and _may_be_total(figure, option, argument):
            yield Quote(option, figure)


def _owner(before: str, figure: Figure, argument: Argument) -> Option | None:
    """The option whose total a number is said to be, by the text before it."""
    called = _CALLED_A_TOTAL.search(before, max(len(before) - 120, 0))
    lead = before[: called.start()] if called else before
    if mentions(_SENTENCE_START.sub("", lead, 1), _OTHER_FIGURE):
        return None
    is_bracketed = before.endswith("(") if not called else called[0].lstrip().startswith("(")
    named = argument.named_in(lead)
    adjacent = [option for option in named if is_bracketed and name_key(lead).endswith(_names_of(option))]
    if len(adjacent) == 1 and (called or _is_spelt_like_total(figure, adjacent[0])):
        return adjacent[0]
    # "The best score (4.3)" is rightly quoted, whoever is said to have it.
    if argument.leader and argument.leader.total and argument.leader.total.value == figure.value:
        return None
    # As in "Option B (tiered) at 3.85" and "Option B (3.85)".
    follows_name = named == {argument.chosen} and _AFTER_A_NAME.search(before) and argument.keeps_subject(before)
    if follows_name and _is_spelt_like_total(figure, argument.chosen):
        return argument.chosen
    if not called or not named <= {argument.chosen} or not argument.keeps_subject(lead):
        return None
    # "Best on speed, with a score of 4" speaks of one criterion.
    is_a_score = any(cell.score and cell.score.value == figure.value for cell in argument.chosen.cells)
    return None if is_a_score and argument.names_criterion(lead) else argument.chosen


def _names_of(option: Option) -> tuple[str, ...]:
    """In full, and without its letter."""
    name = option.name.text
    return tuple(filter(None, map(name_key, (name, _LETTER.sub("", name, 1)))))


def _is_spelt_like_total(figure: Figure, option: Option) -> bool:
    """A bare number after a name may be a version or a year."""
    total = option.total
    return total is not None and (figure.out_of is not None or figure.unit == total.unit < 1)


def _may_be_total(figure: Figure, option: Option, argument: Argument) -> bool:
    """One on another scale, or in the option's name, is not."""
    exact, shown = argument.matrix.right_total(option), option.total
    if exact is None or re.search(rf"(?<![\d.]){re.escape(figure.text)}(?![\d.])", option.name.text):
        return False
    if figure.out_of and shown and shown.out_of:
        return figure.out_of == shown.out_of
    is_rescaled = any(figure.shows(exact * factor) for factor in (2, 10, 20, 100)) or figure.shows(exact / 2)
    return not is_rescaled and exact / 3 <= figure.value <= exact * 3
