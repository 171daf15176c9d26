"""The other headings that decision records use for their three parts, and which of several stands for the part."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.header import Header, Role
from thoughtlint.reading.markdown.headers import Title
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import mentions, name_key, words

CONTEXT, OPTIONS, OUTCOME = "Context and Problem Statement", "Considered Options", "Decision Outcome"
ONE_OPTION = lazy(r"(?i)\W{0,6}(?:option|alternative|approach) ?#?(?P<id>\d{1,2}|[a-h])\b")
_LONGEST_HEADING = 7  # In words.


class OtherName(Header):
    """A heading such as `Context`, which other kinds of document have too."""

    __slots__ = ()


class OtherNames:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._specs = {name_key(name): spec for spec in grammar.phases.values() for name in grammar.other_names(spec)}

    def header(self, line: Line, title: Title) -> Header | None:
        if spec := self._specs.get(title.key):
            return OtherName(Role.HEADING, line, title.whole, spec)
        if spec := self._specs.get(title.first_key):
            return OtherName(Role.HEADING, line, title.first, spec, exact=False)
        text, known = title.whole.text, self._grammar.words
        if ONE_OPTION.match(text) or (len(words(text)) <= _LONGEST_HEADING and mentions(text, known["options"])):
            is_sure = mentions(text, known["considered"]) and not ONE_OPTION.match(text)
            return OtherName(Role.HEADING, line, title.whole, self._grammar.phases[OPTIONS], exact=is_sure)
        return None


def is_own(header: Header) -> bool:
    """Whether it is the grammar's own name, with no subtitle."""
    return header.exact and not isinstance(header, OtherName)


def one_for_each_part(headers: list[Header]) -> list[Header]:
    """Of `Context` and `Problem Statement`, one starts the part. So does the first of several with subtitles."""
    levels = {header.line.level for header in headers if is_own(header)}
    deepest = max(levels, default=6)
    candidates = [header for header in headers if not _is_inner_context(header, deepest)]

    def unlikelihood(header: Header) -> tuple[bool, bool, bool]:
        return isinstance(header, OtherName), not header.exact, header.line.level not in levels

    kept = []
    for record in _records(candidates):
        best: dict[PhaseSpec, Header] = {}
        for header in sorted(record, key=unlikelihood):
            best.setdefault(header.spec, header)
        kept += [header for header in record if is_own(header) or best[header.spec] is header]
    return kept


def _is_inner_context(header: Header, deepest: int) -> bool:
    """An option may have a `Context` of its own."""
    return isinstance(header, OtherName) and header.spec.name == CONTEXT and header.line.level > deepest


def _records(headers: list[Header]) -> Iterator[list[Header]]:
    """In a log of several, the next record opens with the same heading as the last, after its outcome."""
    record: list[Header] = []
    opening, decided = None, False
    for header in headers:
        if header.spec.name == CONTEXT:
            name = (name_key(header.name.text), header.line.level)
            if decided and name == opening:
                yield record
                record, decided = [], False
            opening = opening or name
        decided = decided or (header.spec.name == OUTCOME and header.exact)
        record.append(header)
    yield record
