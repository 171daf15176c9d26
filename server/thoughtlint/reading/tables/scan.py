"""The cheap scan for decision matrices: a table that names a total, and names or shows weights."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.body.blank_table import is_blank_header
from thoughtlint.reading.markdown.scan import beyond_ascii, has_cue
from thoughtlint.reading.tables.markup import without_markup
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import with_lf

_LETTERS_ALONE = bytes(code if ord("a") <= code <= ord("z") else ord(" ") for code in range(256))
_ROWS = lazy(r"(?:(?:\||[^\n|]*+\|)[^\n]*+\n?)++")
_LINE_BELOW = lazy(r"[\s>]*+(?:<!--(?s:.{0,2000}?)-->[\s>]*+)*+([^\n]{0,200})")
_UNDER_HEADER = lazy(r"-[\s:]*+\|[\s:]*+-")
_MAY_BE_SCORE = lazy(r"\|[^\w|\n<&{^]*+(?:[\d<&{^_]|[tT](?i:odo:))")  # As the next, with any markup.
_SCORE = lazy(r"\|[^\w|\n]*+(?:\d|todo:|_(?:[^\w|\n]|_)*+(?:\d|todo:))")
_TIMES = lazy(r"x(?<![a-z]x)")
_LINE_BREAK = lazy(r"<br ?/?>")
# As in `Cost (30%)` and `Cost [weight 0.3]`, or in `Cost 30%` and `Cost ×2`.
_WEIGHT_IN_BRACKETS = lazy(r"[(\[（](?:[^\W\d]|[^\S\n]|[:：=*`~×.<>/!-]){0,20}+\d[^|\n]{0,40}+\s*+(?![^|\n])")
_WEIGHT_AFTER_WORDS = lazy(r"[^|\s][^\S\n]++[*_`~]*+(?:[×x]\s?\d|[\d.,]{1,19}+[*_`~]*+\s?[%×x])")


class _Words:
    """Looking a table's words up in a set is quicker than searching it for each of ours."""

    def __init__(self, known: Iterable[str]) -> None:
        known = list(known)
        self._whole = {word.encode() for word in known if word.isascii() and word.isalpha()}
        self._parts = [word.rstrip("*") for word in known if word.encode() not in self._whole]
        self._ascii_parts = [part for part in self._parts if part.isascii()]
        self._other_letters = set(beyond_ascii("".join(self._parts)))

    def stand_in(self, table: str) -> bool:
        words = table.encode(errors="replace").translate(_LETTERS_ALONE).split()
        is_plain = table.isascii() or self._other_letters.isdisjoint(beyond_ascii(table))
        parts = self._ascii_parts if is_plain else self._parts
        return not self._whole.isdisjoint(words) or has_cue(table, parts)


@lru_cache(maxsize=16)
def _telling_words(grammar: Grammar) -> tuple[_Words, _Words]:
    known = grammar.words
    return _Words([*known["total"], *known["weighted"], *known["score"]]), _Words([*known["weight"], "w"])


def might_hold_matrix(text: str, grammar: Grammar, *, total_may_follow: bool = False) -> bool:
    """Never false for a text in which a matrix would be found. `total_may_follow` is for a part of a document."""
    if "|" not in text:
        return False
    totals = _telling_words(grammar)[0]
    for rows in _tables(with_lf(text)):
        table = rows[0]
        is_blank = "%" in table and "%)" in table and any(map(is_blank_header, table.lower().split("\n")))
        if not (is_blank or _MAY_BE_SCORE.search(table)):
            continue
        table = table.lower()
        if not (is_blank or total_may_follow or totals.stand_in(table + _line_below(rows))):
            continue
        if _UNDER_HEADER.search(table) and (is_blank or _shows_weighted_scores(table, grammar)):
            return True
    return False


def _tables(text: str) -> Iterator[re.Match[str]]:
    """Each stretch of several lines that all hold a bar."""
    position = 0
    while (bar := text.find("|", position)) >= 0:
        rows = _ROWS.match(text, text.rfind("\n", 0, bar) + 1)
        assert rows is not None
        position = rows.end()
        if rows[0].find("\n") < rows[0].rfind("\n"):
            yield rows


def _line_below(rows: re.Match[str]) -> str:
    below = _LINE_BELOW.match(rows.string, rows.end())
    return below[1].lower() if below else ""


def _shows_weighted_scores(table: str, grammar: Grammar) -> bool:
    shown = "\n".join(map(without_markup, table.split("\n")))  # Few rows have any.
    if not (_SCORE.search(shown) or "<!--" in shown or "/*" in shown):  # A comment may stand before a score.
        return False
    if _telling_words(grammar)[1].stand_in(table):
        return True
    if _weights_in_labels(shown) < 2:
        return False
    # Labels stand side by side in one row, or else each has its scores to the right of it.
    rows = [row for row in shown.split("\n") if _weights_in_labels(row)]
    labels = "\n".join(row.strip("| \t").rsplit("|", 1)[0] for row in rows)
    return _weights_in_labels(labels) > 1 or any(_weights_in_labels(row) > 1 for row in rows)


def _weights_in_labels(table: str) -> int:
    count = len(_WEIGHT_IN_BRACKETS.findall(table))
    if count < 2 and ("%" in table or "×" in table or _TIMES.search(table)):
        cells = "|".join([cell for cell in table.split("|") if "%" in cell or "×" in cell or "x" in cell])
        count += len(_WEIGHT_AFTER_WORDS.findall(_LINE_BREAK.sub(" ", cells)))
    return count
