"""Reads the open questions and the stated counts of one section."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.markdown.scan import has_cue
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.markdown import Section
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

ALL, DONE, REMAINING, PARALLEL = COUNTS = ("all", "done", "remaining", "parallel")

# An estimate, a range, a sum and an amount of anything else are no counts.
_COUNT = lazy(
    r"[*_ ]{0,4}(?P<number>[0-9]{1,5})[*_]{0,2}"
    r"(?:(?P<unit> (?:numbered |total )?tasks?\b)(?![*_ ]*(?:\+|in\b|for\b|per\b|each\b|remain|complete|done))"
    r"|(?=\s*$|\.\s*$| \(| \|))",
    re.I,
)
_SHARE = lazy(r"[*_ ]{0,4}(?P<number>[0-9]{1,5})(?: ?/ ?| of )(?P<whole>[0-9]{1,5})(?![0-9/])")
_PARTS = lazy(
    r" \((?P<done>[0-9]{1,5}) (?:completed?|done), (?P<remaining>[0-9]{1,5}) (?:remaining|pending|open)\)", re.I
)
_LONGEST_LABEL = 80
_LABEL_AND_VALUE = 2  # A row of more cells may be that of a phase.
_UNREAD = (Kind.BLANK, Kind.FENCED, Kind.INDENTED)
_MAY_COUNT = lazy(r"[:|][*_\s]*+[0-9]")
_BESIDES = lazy(r"(?:[(,] ?\+|\bplus|\bexcluding|\bnot counting|\bnot including) ", re.I)
_MARKED = lazy(r" (?:tasks? )?(?:are )?marked (?:with |as )?`?\\?\[P\\?\]", re.I)
_SETTLED = lazy(r"\b(?:resolved|answered|clarified)\b|✅", re.I)
_PUT_OFF = lazy(r"\b(?:is|are|was|be) deferred\b|\(deferred\b|\bdeferred (?:to|until)\b", re.I)
_DENIED = lazy(r"\b(?:un|not |be |never )(?:yet )?(?:resolved|answered|clarified)", re.I)


class Stated(NamedTuple):
    kind: str
    number: Value
    names_tasks: bool
    label_names_tasks: bool = False  # `Total: 18 tasks` may be the sum of any list above it.
    out_of: int | None = None  # As in `3/4`.


class Remarks(NamedTuple):
    questions: list[Value]
    outline: list[Line | Stated]  # Its headings and its counts, in order.


class _Reader:
    def __init__(self, grammar: Grammar) -> None:
        self._markers = tuple(map(str.lower, grammar.words["question"]))
        self._samples = grammar.words["sample_questions"]
        self._request = set(map(name_key, grammar.words["request"]))
        self._kinds = {name_key(label): kind for kind in COUNTS for label in grammar.words[kind]}
        markers = "|".join(map(re.escape, self._markers))
        self._question = lazy(rf"[\[(][*_]{{0,2}}(?:{markers})[*_]{{0,2}}:(?P<asked>[^\[\]]{{0,600}}+)\]?", re.I)

    def read(self, section: Section) -> Remarks:
        asks = has_cue(section.shown.lower(), self._markers)
        if not (asks or _MAY_COUNT.search(section.shown)):
            return Remarks([], [line for line in section.lines if line.level])
        lines = [line for line in section.lines if line.kind not in _UNREAD]
        return Remarks(
            [question for line in lines for question in self._questions(line)] if asks else [],
            list(self._outline(lines)),
        )

    def _questions(self, line: Line) -> Iterator[Value]:
        outside = self._question.sub("", line.text)
        if _PUT_OFF.search(outside):
            return
        if _SETTLED.search(outside) and not _DENIED.search(outside):
            return
        if '"' in line.text and line.label and line.label.key in self._request:
            return
        strikes = position = 0
        for match in self._question.finditer(line.text):
            strikes, position = strikes + line.text.count("~~", position, match.start()), match.start()
            asked = match["asked"].strip()
            if strikes % 2 == 0 and asked.strip(".…) ") and not asked.startswith(self._samples):
                yield line.value(*match.span())

    def _outline(self, lines: list[Line]) -> Iterator[Line | Stated]:
        for line in lines:
            if line.level:
                yield line
            if _MAY_COUNT.search(line.text, 0, _LONGEST_LABEL):
                yield from self._counts(line)

    def _counts(self, line: Line) -> Iterator[Stated]:
        if len(line.cells or ()) > _LABEL_AND_VALUE or "~~" in line.text:
            return
        if not (label := line.label) or not (kind := self._kinds.get(label.key)):
            return
        start = line.column_of(label.value.span.start)
        if kind == DONE and (share := _SHARE.match(line.text, start)):
            yield Stated(kind, line.value(*share.span("number")), names_tasks=False, out_of=int(share["whole"]))
            return
        if not (match := _COUNT.match(line.text, start)) or _BESIDES.search(line.text, match.end()):
            return
        label_names_tasks = "task" in label.key
        names_tasks = bool(match["unit"]) or label_names_tasks
        # Tasks that can run together are not always those that bear the mark.
        if kind == PARALLEL and not _MARKED.match(line.raw, match.end("number")) and not label_names_tasks:
            return
        yield Stated(kind, line.value(*match.span("number")), names_tasks, label_names_tasks)
        if kind == ALL and (parts := _PARTS.match(line.text, match.end())):
            yield from (Stated(part, line.value(*parts.span(part)), names_tasks) for part in (DONE, REMAINING))


@lru_cache(maxsize=8)
def _reader_for(grammar: Grammar) -> Callable[[Section], Remarks]:
    return _Reader(grammar).read


def remarks_in(sections: Sequence[Section], grammar: Grammar) -> list[Remarks]:
    """An edit replaces only the sections that it touched, so the others are not read again."""
    read = _reader_for(grammar)
    return [section.facts(read) for section in sections]
