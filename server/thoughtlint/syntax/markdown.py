"""Markdown as a list of sections, each parsed by itself and kept until an edit touches it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, TypeVar

from thoughtlint.syntax.ansi import ESCAPE, anchor_for, shown_offset, without_colours, written_length
from thoughtlint.syntax.commonmark import PROBE, TOO_DEEP, Region, parse, with_plain_spaces
from thoughtlint.syntax.line import CODE, Kind, Line
from thoughtlint.syntax.plain_markdown import read_plain
from thoughtlint.text.anchors import Anchors
from thoughtlint.text.edit import Change, find_change
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Anchor, Value
from thoughtlint.text.tuples import NamedTuple

# A section may start where CommonMark would close every open list and quote: at a heading or after a blank line,
# in the first column. A marker or a label starts one too, so that it is never folded into the list or table above.
_CUTS = {
    (has_cr, has_codes): lazy(
        rf"{end}(?:(?={codes}(?:#{{1,6}}[ \t]|\[/?\w{{1,30}}\]|(?![-|\n])[^\w\s|>+-]{{0,4}}(?:(?<![*+-]) |)\*{{0,2}}"
        rf"[^\W\d][\w \[\]()*-]{{0,30}}+{codes}:[^|\r\n]{{0,2000}}+(?![^\r\n])))|[ \t]*+{end}(?={codes}[^\s>]))"
    )
    for has_cr, end in enumerate((r"\n", r"(?:\r\n?+|\n)"))
    for has_codes, codes in enumerate(("", rf"(?:{ESCAPE})*+"))
}
# Outputs that were joined without a line end give `[/THINKING][THINKING]`. Each marker is read as a line of its own.
_CUT_IN_LINE = lazy(r"\[/(\w{1,30})\][ \t]*(?=\[\1\])", re.I)
_LINE = lazy(r"([^\r\n]*)(?:\r\n|\r|\n|$)")
_NO_LINE_END = lazy(r"[^\r\n]")
_TOML_FRONT_MATTER = lazy(r"\+{3}[ \t]*(?=[\r\n])().*?[\r\n]\+{3}[ \t]*(?:\r\n?|\n|\Z)", re.S)
_FRONT_MATTER, _FRONT_MATTER_WITH_CR = (
    lazy(rf"---[ \t]*(?:\r\n?|\n)(?=[\w#\"'])((?:{line})+?)(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)")
    for line in (r".*+\n", r"[^\r\n]*+[\r\n]")
)
_COMMENT = lazy(r"<!--((?:[^-]++|-(?!->))*+)(?:-->|\Z)|\{ ?/\*(.*?)(?:\*/ ?\}|\Z)", re.S)
_NOTE_INDENT = 4
_OPENING = lazy(r"`{3,}|~{3,}|<!--|\{ ?/\*|<\w+")
_MARKER_CELL = lazy(r"[*_]{0,3}\\?\[/\w{1,30}\\?\][*_]{0,3}")
_FENCE = lazy(r"(?<![^\r\n]) {0,3}(?:`{3,}|~{3,})[^\r\n`]*")
_HEADING = Kind.HEADING  # Python 3.11 is slow to look a member up.
_HASHES = lazy(r"#{1,6}(?:[ \t]+|$)")

FactsT = TypeVar("FactsT")


class Section:
    """A stretch of whole lines. Regions and columns count in `shown`, which is `text` without colour codes."""

    __slots__ = ("_kept", "anchor", "comments", "lines", "quoted", "shown", "text", "too_deep", "unclosed")

    def __init__(self, offset: int, text: str, regions: list[Region], masked: str = "") -> None:
        """`masked` is the text of a plain section with its code hidden. Otherwise the regions say where code is."""
        self.anchor = anchor_for(offset, text)
        self.text = text
        self.shown = text if masked else without_colours(text)
        self.quoted: tuple[Value, ...] = ()  # Its fences and comments, each whole.
        self.unclosed: Value | None = None  # The opening of the first of those that has no end of its own.
        self.too_deep = TOO_DEEP in regions
        self.comments: list[Value] = []
        self._kept: tuple[object, Any] = (None, None)
        raw = text if masked and text.isascii() else with_plain_spaces(self.shown)
        masked = masked or _cover(raw, [(start, end) for kind, start, end, _ in regions if kind == "Code"], CODE)
        blocks = regions and [region for region in regions if region.kind in ("Fenced", "Html")]
        if blocks:
            self._note_quoted(blocks)
            comments = self._take_comments(raw, blocks)
            raw, masked = _cover(raw, comments, " "), _cover(masked, comments, " ")
        self.lines = _lines_of(raw, masked, self.anchor)
        if regions:
            self._classify(regions)

    def facts(self, read: "Callable[[Section], FactsT]") -> FactsT:
        """What `read` makes of it. The last answer is kept until an edit replaces the section."""
        if self._kept[0] is not read:
            self._kept = read, read(self)
        facts: FactsT = self._kept[1]
        return facts

    def number_of(self, line: Line) -> int:
        return bisect_left(self.lines, line.at, key=attrgetter("at"))

    def _take_comments(self, raw: str, regions: list[Region]) -> list[tuple[int, int]]:
        """Gives where they stand."""
        found = [match for kind, *ends, _ in regions if kind == "Html" for match in _COMMENT.finditer(raw, *ends)]
        self.comments = [
            Value((match[1] or match[2] or "").lstrip("*").strip(), self.anchor.span(*match.span())) for match in found
        ]
        return [match.span() for match in found]

    def _classify(self, regions: list[Region]) -> None:
        starts = [line.at for line in self.lines]
        cells: dict[Line, list[Value]] = {}
        for kind, start, end, level in regions:
            first = bisect_right(starts, start) - 1
            line = self.lines[first]
            if kind == "Heading":
                _mark_heading(self.lines[first : bisect_left(starts, end)], start - line.at, level)
            elif kind == "TableCell":
                # A short row is filled up with empty cells at its end, which nobody wrote.
                if line.kind in (Kind.ROW, Kind.HEADER_ROW) and start < line.at + len(line.raw):
                    cells.setdefault(line, []).append(line.value(start - line.at, end - line.at))
            elif kind == "TableRow" and "|" in line.text:
                line.kind = Kind.ROW
            elif kind == "TableHead":
                line.kind, self.lines[first + 1].kind = Kind.HEADER_ROW, Kind.RULE
            elif kind == "EvenTable":
                _mark_even_table(self.lines[first : bisect_left(starts, end)])
            elif kind == "Note":
                for held in self.lines[first + 1 : bisect_left(starts, end)]:
                    held.indent = max(held.indent - _NOTE_INDENT, 0)
            elif kind == "Rule":
                line.kind = Kind.RULE
            elif kind in ("Fenced", "Indented"):
                _mark_code(
                    self.lines[first : bisect_left(starts, end)], Kind.FENCED if kind == "Fenced" else Kind.INDENTED
                )
        for line, row in cells.items():
            line.cells = tuple(row)
        if "|" in self.shown and "[/" in self.shown:
            self._end_tables_at_markers()

    def _end_tables_at_markers(self) -> None:
        """A formatter takes a closing marker under a table for a row, and so each line down to the next blank one."""
        has_ended = False
        for at, line in enumerate(self.lines):
            if line.kind is not Kind.ROW or not line.cells:
                has_ended = False
            elif not any(cell.text for cell in line.cells[1:]):
                has_ended = has_ended or _MARKER_CELL.fullmatch(line.cells[0].text) is not None
                if has_ended:
                    self.lines[at] = _without_bars(line)

    def _note_quoted(self, regions: list[Region]) -> None:
        quoted = []
        for _, start, end, _ in regions:
            if opening := _OPENING.search(self.shown, start, end):
                block = self.shown[opening.start() : end]
                quoted.append(Value(block, self.anchor.span(opening.start(), opening.start() + len(block))))
                if self.unclosed is None and (
                    end == len(self.shown) + len(PROBE) or _borrows_its_end(block, opening[0])
                ):
                    self.unclosed = Value(opening[0], self.anchor.span(*opening.span()))
        self.quoted = tuple(quoted)


def _lines_of(raw: str, masked: str, anchor: Anchor) -> list[Line]:
    has_code = masked != raw
    if "\r" in raw:
        raw = raw.replace("\r\n", " \n").replace("\r", "\n")
    lines, start = [], 0
    for written in raw.removesuffix("\n").split("\n") if raw else ():
        shown = written.rstrip()
        text = masked[start : start + len(shown)] if has_code and shown else shown
        lines.append(Line(anchor, start, shown, text))
        start += len(written) + 1
    return lines


def _borrows_its_end(block: str, opening: str) -> bool:
    """Whether another of its kind opens inside it, so that what ends it was written for that one."""
    if opening == "<!--":
        return opening in block[len(opening) :].partition("-->")[0]
    if opening not in block.rstrip().rstrip(opening[0])[len(opening) :]:
        return False
    fences = (match[0].strip() for match in _FENCE.finditer(block, len(opening)))
    return any(fence.startswith(opening) and fence.lstrip(opening[0]) for fence in fences)


def _without_bars(row: Line) -> Line:
    """Its first cell as a line of text, as wide as the row so that nothing is inserted before the last bar."""
    start = row.column_of(row.cells[0].span.start)
    end = start + len(row.cells[0].text)
    raw, text = (written[start:end].rjust(end).ljust(len(written)) for written in (row.raw, row.text))
    return Line(row.anchor, row.at, raw, text)


def _mark_code(lines: list[Line], kind: Kind) -> None:
    is_fenced = kind is Kind.FENCED
    for line in lines:
        if is_fenced or line.kind is not Kind.BLANK:
            line.kind = kind


def _mark_even_table(lines: list[Line]) -> None:
    head, rule, *rows = lines
    head.split_at_bars(Kind.HEADER_ROW)
    rule.kind, kind = Kind.RULE, Kind.ROW
    for row in rows:
        row.split_at_bars(kind)


def _mark_heading(lines: list[Line], column: int, level: int) -> None:
    line = lines[0]
    if len(lines) > 1:
        lines[-1].kind = Kind.RULE
    elif hashes := _HASHES.match(line.text, column):
        line.content_at = hashes.end()
    # A paragraph of several lines above `---` is a heading only by accident.
    if len(lines) <= 2:
        line.kind, line.level = _HEADING, level


def _cover(text: str, ranges: list[tuple[int, int]], filler: str) -> str:
    parts: list[str] = []
    position = 0
    for start, end in ranges:
        hidden = text[start:end]
        cover = filler * len(hidden) if hidden.isprintable() else _NO_LINE_END.sub(filler, hidden)
        parts += (text[position:start], cover)
        position = end
    return "".join([*parts, text[position:]]) if parts else text


class _Cuts:
    """The last one found is kept, since many sections may end at their fences before it."""

    def __init__(self, text: str) -> None:
        self._text, self._cut = text, _CUTS["\r" in text, "\x1b" in text]
        self._searched_from, self._start, self._end = 0, -1, 0

    def after(self, position: int) -> int:
        if self._text.startswith("[/", position) and (match := _CUT_IN_LINE.match(self._text, position)):
            return match.end()
        if not self._searched_from <= position <= self._start:
            match, self._searched_from = self._cut.search(self._text, position), position
            self._start, self._end = match.span() if match else (len(self._text), len(self._text))
        return self._end


def _read_section(text: str, start: int, cuts: _Cuts) -> Section:
    end = cuts.after(start)
    if plain := read_plain(text, start, end):
        return Section(start, text[start : start + len(plain[1])], *plain)
    regions = parse(text[start:end])
    if regions and regions[-1].end == len(without_colours(text[start:end])) + len(PROBE) and end < len(text):
        # The cut fell inside a fence or comment. Double the window until that block ends, and cut there.
        opening = regions[-1].start
        may_close = not text.startswith("\n```", start + opening - 1) or text.find("```", end) >= 0
        while True:
            end = cuts.after(min(end + (end - start), len(text))) if may_close else len(text)
            regions = parse(text[start:end])
            closing = next((region.end for region in regions if region.start == opening), None)
            closing = end - start if closing is None else written_length(text[start:end], closing)
            if closing <= end - start or end == len(text):
                break
        last_line = _LINE.match(text, min(start + closing, len(text)) - 1)
        assert last_line is not None
        if last_line.end() != end:
            end = last_line.end()
            regions = parse(text[start:end])
    return Section(start, text[start:end], regions)


def _sections_from(text: str, position: int) -> Iterator[Section]:
    cuts = _Cuts(text)
    while position < len(text):
        section = _read_section(text, position, cuts)
        yield section
        position += len(section.text)


def front_matter(text: str) -> re.Match[str] | None:
    """Group 1 is the YAML between the dashes."""
    if not text.startswith("---"):
        return None
    return (_FRONT_MATTER_WITH_CR if "\r" in text else _FRONT_MATTER).match(text)


def toml_front_matter(text: str) -> re.Match[str] | None:
    """As Hugo and Zola have it. Only its comments can speak to us."""
    return _TOML_FRONT_MATTER.match(text) if text.startswith("+++") else None


def without_fences(text: str) -> str:
    """The text with its fence lines blanked, so that what they hold is read."""
    return _FENCE.sub(lambda match: " " * len(match[0]), text)


class Splice(NamedTuple):
    """What an edit did to the sections: those from `start` up to `stop` gave way to `fresh`."""

    start: int
    stop: int
    fresh: list[Section]


def _offset(section: Section) -> int:
    return section.anchor.offset


class MarkdownDocument:
    def __init__(self) -> None:
        self.sections: list[Section] = []
        self._anchors = Anchors()
        self._text = ""
        self._body_start = 0

    def update(self, text: str, body_start: int) -> Splice:
        change = find_change(self._text, text)
        if self.sections and body_start == self._body_start <= change.start:
            splice = self._read_around(text, change)
        elif self.sections and change.old_end < self._body_start == body_start - change.growth:
            splice = Splice(0, 0, [])  # Only the front matter changed.
        else:
            splice = Splice(0, len(self.sections), list(_sections_from(text, body_start)))
        self._anchors.splice(splice.start, splice.stop, [section.anchor for section in splice.fresh], change.growth)
        self.sections = self.sections.copy()
        self.sections[splice.start : splice.stop] = splice.fresh
        self._text, self._body_start = text, body_start
        return splice

    def _read_around(self, text: str, change: Change) -> Splice:
        """Parse from just before the change until a section ends where an old one began."""
        old = self.sections
        # A cut depends on the line after it, so the section before the change is read again too.
        start, stop = max(bisect_right(old, change.start, key=_offset) - 2, 0), len(old)
        fresh: list[Section] = []
        for section in _sections_from(text, _offset(old[start])):
            end = _offset(section) + len(section.text)
            if not fresh and end <= change.start and start < len(old) and section.text == old[start].text:
                start += 1
            else:
                fresh.append(section)
            if end > change.new_end:
                following = bisect_left(old, end - change.growth, key=_offset)
                if following < len(old) and _offset(old[following]) == end - change.growth:
                    stop = following
                    break
        return Splice(start, stop, fresh)

    def lines(self) -> Iterator[Line]:
        for section in self.sections:
            yield from section.lines

    def line_at(self, offset: int) -> Line | None:
        index = bisect_right(self.sections, offset, key=_offset) - 1
        if index < 0:
            return None
        section = self.sections[index]
        if not section.lines:  # It holds colour codes alone.
            return None
        return section.lines[
            bisect_right(section.lines, shown_offset(section.anchor, offset), key=attrgetter("at")) - 1
        ]
