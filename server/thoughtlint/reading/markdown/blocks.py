"""Phases written as blocks: an opening marker, a line that names the phase, a body and a closing marker."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise, zip_longest
from typing import NamedTuple

from thoughtlint.grammar.model import UNKNOWN, Grammar
from thoughtlint.reading.dialect import Dialect, Page
from thoughtlint.reading.markdown.headers import SIGNS, Header, Role, Title, lines_from
from thoughtlint.reading.model import Context, Naming, Passage, Phase, Run, Subject
from thoughtlint.reading.reuse import first_from, remembered
from thoughtlint.syntax.line import CODE, Kind, Line
from thoughtlint.syntax.markdown import Section
from thoughtlint.syntax.tree import Node
from thoughtlint.text.edit import shared_ends
from thoughtlint.text.words import near_miss, squash

_NO_TEXT = (Kind.BLANK, Kind.RULE, Kind.HEADING)


class Block(NamedTuple):
    opener: Header | None
    name: Header | None
    closer: Header | None

    @property
    def is_named(self) -> bool:
        return self.opener is not None and self.name is not None

    @property
    def first(self) -> Header:
        first = self.opener or self.name or self.closer
        assert first is not None
        return first


class BlockDialect(Dialect):
    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        # As of the last reading. They are replaced and never changed, so a fresh copy may share them.
        self._sections: list[Section] = []
        self._blocks: list[Block] = []
        self._phases: list[Phase] = []
        word, label = re.escape(grammar.block_name), re.escape(grammar.block_label)
        marker = rf"[^\w\x1a\[]{{0,6}}(?P<marker>\\?\[{word}\\?\])[*_]{{0,3}}\s*"
        part = rf"[^\W\d](?:[^\W\d]|[{SIGNS}]){{0,29}}"
        name = rf"{part}(?:(?:[ '’-]|\\_| & ){part}){{0,3}}"
        ordinal = r"(?: \d{1,2}(?:/\d| of \d)?)?"
        separator = r"[*_]{0,3}\s?(?:[:：–—]|-\s|(?<=\d)\.)[\W_]{0,8}?(?:\d[.)]? [\W_]{0,4}?)?"
        naming = rf"[^\w\x1a]{{0,8}}_{{0,3}}{label}{ordinal}{separator}(?P<name>{name}|$)"
        self._opening = re.compile(rf"(?:{marker})?(?:{naming}|$)", re.I)
        closer = rf"(\\?\[/{word}\\?\])"
        self._closing = re.compile(rf"{closer}[*_]{{0,3}}$", re.I)
        self._closing_first = re.compile(rf"[*_]{{0,3}}{closer}", re.I)

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        if line.cells:
            return None
        if ">" in line.margin:
            return self._quoted_closer(line)
        if "[/" in line.text and (closer := self._closer(line)):
            return closer
        # The name alone may be written as code.
        match = self._opening.match(line.text if line.content.startswith(CODE) else line.raw, line.content_at)
        if match is None or (match["name"] is None and not match["marker"]):
            return None
        if match["name"] is None:
            return None if line.kind is Kind.INDENTED else Header(Role.OPEN, line, line.value(*match.span("marker")))
        header = self._named(line, *match.span("name"))
        header.tag = line.value(*match.span("marker")) if match["marker"] else None
        return header

    def _closer(self, line: Line) -> Header | None:
        """It is exact where it opens its line, and not where it ends the body's last one."""
        first = self._closing_first.match(line.text, line.content_at)
        match = first or self._closing.search(line.text, max(len(line.text) - 250, 0))
        return Header(Role.CLOSE, line, line.value(*match.span(1)), exact=first is not None) if match else None

    def _quoted_closer(self, line: Line) -> Header | None:
        """A formatter takes a closing marker under a quotation into it."""
        match = self._closing.match(line.text, line.content_at) if not line.bullet else None
        return Header(Role.CLOSE, line, line.value(*match.span(1)), exact=False) if match else None

    def _named(self, line: Line, start: int, end: int) -> Header:
        """The longest run of words that names a phase: `PHASE: REASON again` is REASON."""
        ends = [start + word.end() for word in re.finditer(rf"(?:[^\W_]|[{SIGNS}])+", line.raw[start:end])][::-1]
        known = self.grammar.by_spelling
        for stop in ends:
            if spec := known.get(squash(line.raw[start:stop])):
                return Header(Role.NAME, line, line.value(start, stop), spec)
        for stop in ends:
            if near := near_miss(line.raw[start:stop], known):
                header = Header(Role.NAME, line, line.value(start, stop), known[near])
                header.naming = Naming.NEAR_MISS
                return header
        return Header(Role.NAME, line, line.value(start, ends[0] if ends else end))

    def read(self, page: Page) -> list[Subject]:
        self._read_blocks(page.headers[self.grammar.name], page.sections)
        recognised = any(block.is_named and block.name and block.name.spec is not UNKNOWN for block in self._blocks)
        if not recognised and page.context.declared != self.grammar.name:
            return []
        return [*self.runs(self._phases, page.context)]

    def _read_blocks(self, headers: list[Header], sections: list[Section]) -> None:
        """Only between two named blocks on either side of what changed, since nothing carries past one of those."""
        old = self._blocks
        head, tail = shared_ends(self._sections, sections)
        start = max(bisect_left(old, head, key=lambda block: block.first.place) - 3, 0)
        while start and not old[start].is_named:
            start -= 1
        tail_start = len(sections) - tail
        end = next((at for at in range(start + 1, len(old)) if _is_kept(old[at], sections, tail_start)), len(old))
        stop = old[end].first if end < len(old) else None
        stretch = headers[_index(headers, old[start].first) if start else 0 : _index(headers, stop) if stop else None]
        blocks = _with_slashless_closers(_blocks(stretch, sections), stop, sections)
        stops = [*(block.first for block in blocks[1:]), stop]
        phases = [
            remembered(block.first, stop, sections, partial(self._read_block, block), block)
            for block, stop in zip(blocks, stops, strict=False)
        ]
        self._blocks = [*old[:start], *blocks, *old[end:]]
        self._phases = [*self._phases[:start], *phases, *self._phases[end:]]
        self._sections = sections

    def _read_block(self, block: Block, lines: list[Line]) -> Phase:
        first = block.name or block.first
        start = lines.index(first.line) + 1
        end = lines.index(block.closer.line) + (not block.closer.exact) if block.closer else len(lines)
        if block.closer is None:
            # What stands after the last text of an unclosed block, such as a heading, introduces the next one.
            while end > start and lines[end - 1].kind in _NO_TEXT:
                end -= 1
        body = lines[start:end]
        header = block.name
        if header is None:
            header = Header(Role.NAME, first.line, first.name)
            header.naming = Naming.ABSENT
        last = next((line for line in reversed(body) if line.kind is not Kind.BLANK), first.line)
        if block.closer and not block.closer.exact:
            column = last.column_of(block.closer.name.span.start)
            body[-1] = last = Line(last.anchor, last.at, last.raw[:column].rstrip(), last.text[:column].rstrip())
        return self.read_phase(Passage(header, body, [], last, block.opener, block.closer))

    def run(self, phases: list[Phase], context: Context, node: Node | None = None) -> Run:
        run = self.block_run(phases, context, node)
        if any(phase.naming is Naming.ABSENT for phase in phases):
            due = run.course.stand_ins
            phases = [
                self.read_phase(phase.passage, due[phase])
                if phase.passage and phase.passage.opener and phase.naming is Naming.ABSENT and phase in due
                else phase
                for phase in phases
            ]
            run = self.block_run(phases, context, node)
        return run

    def block_run(self, phases: list[Phase], context: Context, node: Node | None) -> Run:
        return Run(self.grammar, phases, context, node)


def _is_kept(block: Block, sections: list[Section], tail_start: int) -> bool:
    """Whether it is a named block in the sections that follow the change."""
    first = block.first
    return (
        block.is_named
        and tail_start <= first.place < len(sections)
        and sections[first.place].anchor is first.line.anchor
    )


def _index(headers: list[Header], header: Header) -> int:
    return headers.index(header, first_from(headers, header.place))


def _blocks(headers: list[Header], sections: list[Section]) -> Iterator[Block]:
    opener = name = None
    for header, following in zip_longest(headers, headers[1:]):
        if header.role is Role.CLOSE:
            if ">" in header.line.margin and following and following.role is Role.CLOSE:
                continue  # It is only quoted, since the block has another.
            if opener or name or (header.exact and header.line.kind is not Kind.INDENTED):
                yield Block(opener, name, header)
            opener = name = None
        elif header.role is Role.OPEN or header.tag:
            if opener or name:
                yield Block(opener, name, None)
            opener, name = header, header if header.tag else None
        elif opener and name is None:
            if header.spec is not UNKNOWN or _comes_first(header, opener, sections):
                name = header
        elif header.naming is Naming.KNOWN and header.line.kind is not Kind.INDENTED and _stands_alone(header):
            if opener or name:
                yield Block(opener, name, None)
            opener, name = None, header
    if opener or name:
        yield Block(opener, name, None)


def _with_slashless_closers(blocks: Iterable[Block], stop: Header | None, sections: list[Section]) -> list[Block]:
    """An opening marker that opens nothing, at the end of an unclosed block, is its closing marker mistyped."""
    merged: list[Block] = []
    for block, following in pairwise([*blocks, None]):
        assert block is not None
        is_bare = block.name is None and block.closer is None
        ends_open = is_bare and bool(merged) and merged[-1].opener is not None and merged[-1].closer is None
        if (
            ends_open
            and block.opener
            and _opens_nothing(block.opener, following.first if following else stop, sections)
        ):
            merged[-1] = merged[-1]._replace(closer=block.opener)
        else:
            merged.append(block)
    return merged


def _opens_nothing(opener: Header, stop: Header | None, sections: list[Section]) -> bool:
    return all(line.kind in _NO_TEXT for line in lines_from(opener, stop, sections)[1:])


def _comes_first(header: Header, opener: Header, sections: list[Section]) -> bool:
    return all(line.kind is Kind.BLANK for line in lines_from(opener, header, sections)[1:])


def _stands_alone(header: Header) -> bool:
    """Outside a block, `## Phase 2: Reason` and `- Phase: verify the backups` are the author's own text."""
    line = header.line
    rest = line.raw[line.column_of(header.name.span.end) :]
    numbered = any(character.isdigit() for character in line.raw[: len(line.raw) - len(rest)])
    return not (line.bullet or line.level or numbered or rest.strip(" *_")[:1].isalpha())
