"""Phases written as blocks: an opening marker, a line that names the phase, a body and a closing marker."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise, zip_longest

from thoughtlint.grammar.model import UNKNOWN
from thoughtlint.model.header import Header, Naming, Passage, Role
from thoughtlint.model.run import Phase
from thoughtlint.reading.markdown.headers import lines_from
from thoughtlint.reading.markdown.reuse import first_from, remembered
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.markdown import Section
from thoughtlint.text.edit import shared_ends
from thoughtlint.text.tuples import NamedTuple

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


class KeptBlocks:
    """One phase for each block. An edit reads only the blocks around it again."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._sections: list[Section] = []
        self._phases: list[Phase] = []

    def update(self, headers: list[Header], sections: list[Section], read: Callable[[Passage], Phase]) -> list[Phase]:
        """Only between two named blocks on either side of what changed, since nothing carries past one of those."""
        old = self.blocks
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
            remembered(block.first, stop, sections, partial(_read_block, read, block), block)
            for block, stop in zip(blocks, stops, strict=False)
        ]
        self._sections, self._phases = sections, self._phases.copy()  # The runs are kept by the old list.
        self.blocks[start:end], self._phases[start:end] = blocks, phases
        return self._phases


def _read_block(read: Callable[[Passage], Phase], block: Block, lines: list[Line]) -> Phase:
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
    return read(Passage(header, body, [], last, block.opener, block.closer))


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
