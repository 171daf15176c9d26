"""A trade-off whose options are the items of a list, each with its scores and its total."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.figure import Figure, Weight
from thoughtlint.model.matrix import Cell, Criterion, Matrix, Option
from thoughtlint.protocols.reasoning_chain.report_prose import bare, filled
from thoughtlint.syntax.line import Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import mentions, stems

_NUMBER = r"\d{1,4}(?:\.\d{1,4})?"
_NAME = r"[^\W\d_][^\d,;:=|()*\n.]{0,40}?"
_LONGEST = 400
_WEIGHT = lazy(rf"(?<!\w)(?P<name>{_NAME})[ :=(*]{{1,6}}(?P<number>{_NUMBER})(?P<percent> ?%)?")
_OPTION = lazy(
    r"(?P<name>[^:]{1,80}?)(?::| [—–-] )(?P<scores>[^:]+?)"
    r"(?:\b(?:for a |giving a )?(?:weighted )?total(?: of)?|→|->|=)[ :=*]{0,6}"
    rf"(?P<total>{_NUMBER})[*.)]{{0,4}}(?: \([^\d()]{{1,40}}\)\.?)?",
    re.I,
)
_SCORE = lazy(rf"(?P<name>[^\d]*)(?P<number>{_NUMBER})")
_ARITHMETIC = lazy(r"[×+/%]|\d ?[x*] ?\d")


def listed_matrix(grammar: Grammar, lines: Sequence[Line]) -> Matrix | None:
    """Only where the weights make a whole, and every option has a score for each of them."""
    lines = [line for line in filled(lines) if len(line.raw) < _LONGEST]
    items = {line: match for line in lines if line.bullet and (match := _OPTION.fullmatch(line.raw, line.content_at))}
    if len(items) < 2:
        return None
    first, last = (lines.index(line) for line in (next(iter(items)), next(reversed(items))))
    has_more = any(line.bullet for line in lines[last + 1 : last + 2])
    criteria = _criteria(lines[:first])
    options = [option for line, match in items.items() if (option := _option(line, match, criteria))]
    if has_more or len(criteria) < 2 or len(options) != last - first + 1:
        return None
    matrix = Matrix(grammar, lines[first].span, criteria, options)
    matrix.extent, matrix.says_weighted = lines[first].whole.through(lines[last].whole), True
    matrix.lowest_wins = any(mentions(line.raw, ("ranks", "lowest", "lower is")) for line in lines[:first])
    return matrix if matrix.weight_sum in (1, 100) else None


def _criteria(lines: Sequence[Line]) -> list[Criterion]:
    """Those on the last line that speaks of weights and has some, or in the list under it."""
    for at in [at for at in reversed(range(len(lines))) if "weight" in lines[at].raw.lower()][:3]:
        items = takewhile(lambda line: line.bullet, lines[at + 1 :])
        for texts in ([plain(lines[at].raw)], [plain(line.shown) for line in items]):
            found = [_criterion(match) for text in texts for match in _WEIGHT.finditer(text[:_LONGEST])]
            if len(found) > 1:
                return found
    return []


def _criterion(match: re.Match[str]) -> Criterion:
    is_percent = bool(match["percent"])
    value = Decimal(match["number"]) / (100 if is_percent else 1)
    return Criterion(match["name"].strip(), Weight(value, match["number"] + "%" * is_percent, is_percent))


def _option(line: Line, match: re.Match[str], criteria: list[Criterion]) -> Option | None:
    name, scores = bare(line, *match.span("name")), list(_SCORE.finditer(line.raw, *match.span("scores")))
    if name is None or len(scores) != len(criteria) or _ARITHMETIC.search(match["scores"]):
        return None
    for score, criterion in zip(scores, criteria, strict=True):
        if (said := stems(score["name"])) and said.isdisjoint(stems(criterion.name)):
            return None  # The scores may be in another order than the weights.
    figures = [_figure(line, score, "number") for score in scores]
    option = Option(name, line.span, [Cell(figure.written, figure) for figure in figures])
    option.total = _figure(line, match, "total")
    option.total_cell = option.total.written
    return option


def _figure(line: Line, match: re.Match[str], group: str) -> Figure:
    return Figure(Decimal(match[group]), line.value(*match.span(group)), match[group])
