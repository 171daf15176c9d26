"""What each line may define, and what it cites, whatever stands around it."""

import re
from collections.abc import Sequence
from enum import IntEnum

from thoughtlint.grammar.model import Grammar, ListSpec
from thoughtlint.model.ids import Citation, Cited, Definition, TaskState
from thoughtlint.reading.body.filler import blanks_of
from thoughtlint.reading.body.placeholders import find_placeholders, may_hold_placeholder
from thoughtlint.reading.ids.notes import with_notes_excused
from thoughtlint.reading.ids.spelling import spelling_of
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.markdown import Section
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple

_MARK = "[ xX✓✔✅~/-]?|(?i:done|skip|skipped|n/a|deferred|cancell?ed)"
_BOX = lazy(rf"(?:[-*] )?(?P<box>\\?\[(?P<mark>{_MARK})\\?\])(?P<optional>\\?\*(?=\s))?(?![(\[:])\s*")
_STAR_AFTER_ID = lazy(r"[A-Z]{0,4}[0-9.]{1,12}+\\?\*\s")
_STATES = {
    "": TaskState.OPEN,
    " ": TaskState.OPEN,
    "-": TaskState.STARTED,
    "/": TaskState.STARTED,
    **dict.fromkeys(("x", "✓", "✔", "✅", "done"), TaskState.DONE),
}
_LEAD = lazy(r"[^\w\"'“(]{0,12}_{0,3}")
_OUTLINE_NUMBER = lazy(r"[0-9]{1,3}(?:\.[0-9]{1,3}){0,3}\.? +[*_]{0,3}")
# What sets an ID off from its item's text.
_SET_OFF = lazy(r"[*_`~\]]{2}|[*_`\]]?(?:\s*(?:[:：|(（\[–—]|$)|[.)](?!\w)| -+ )")
_COUNTS = lazy(r"[0-9]{1,2} [A-Z][a-z]")  # `3 Add tests`, but not `3 more tests`.
# `T039-A`, `T083.pre`, `7.1-Spike` and `1.4a.1` are IDs of their own.
_GOES_ON = lazy(r"[-_][A-Za-z0-9]{1,20}+|\.(?:[0-9]{1,4}+|[a-z]{1,20}+\b|[A-Z]{1,20}+\b)|′")
_MOST_TAGS = 8
_TAGS = lazy(rf"(?:\[[^\[\]]{{1,30}}\] *){{1,{_MOST_TAGS}}}")
_UNREAD = (Kind.BLANK, Kind.FENCED, Kind.RULE)


class Shape(IntEnum):
    """Where an ID opens several lines, those of the first shape here define it, and the others cite it."""

    TASK = 0
    HEADING = 1
    ITEM = 2
    ROW = 3
    RUNNING = 4  # The ID is the first word of a sentence.


_INDENTED, _TASK, _RUNNING = Kind.INDENTED, Shape.TASK, Shape.RUNNING  # Python 3.11 is slow to look a member up.


class Opening(NamedTuple):
    """A line that may define an item."""

    definition: Definition
    shape: Shape
    as_citation: Citation | None = None  # As it is written.


class ReadLine(NamedTuple):
    line: Line
    opening: Opening | None
    citations: Sequence[Citation]
    placeholders: Sequence[Value]
    after_blank: bool
    cites_all: str = ""  # The list whose every item it cites at once.


class LineReader:
    """For one file. It keeps what it read of each section until an edit replaces that."""

    def __init__(self, grammar: Grammar, file: str = "") -> None:
        self._grammar, self._file = grammar, file
        self._spelling = spelling_of(grammar)
        self._finds_placeholders = bool(file)  # Elsewhere, phases do.
        tasks = [spec for spec in grammar.traced.values() if spec.checkboxes and spec.file == file]
        self._tasks = next(iter(tasks), None)
        self._numbered = next((spec for spec in tasks if spec.numbered and not spec.ids), None)
        own = grammar.files.get(file.lower())
        self._blanks = blanks_of(own.template or "", may_be_none=True) if own else None
        self._kept: dict[Section, list[ReadLine]] = {}

    def read(self, sections: Sequence[Section]) -> list[list[ReadLine]]:
        kept = self._kept
        self._kept = {section: kept[section] if section in kept else self._section(section) for section in sections}
        return list(self._kept.values())

    def _section(self, section: Section) -> list[ReadLine]:
        has_blanks = self._finds_placeholders and may_hold_placeholder(section.shown, self._grammar)
        # Most sections have nothing but their shape to tell.
        may_tell = has_blanks or "[" in section.shown or self._spelling.may_cite(section.shown)
        found: list[ReadLine] = []
        after_blank = True
        for line in section.lines:
            if not (is_unread := line.kind in _UNREAD):
                before = None if after_blank else found[-1]
                read = self._line(line, before, has_blanks=has_blanks) if may_tell else None
                found.append(read or ReadLine(line, None, (), (), after_blank))
            after_blank = is_unread
        return found

    def _line(self, line: Line, before: ReadLine | None, *, has_blanks: bool) -> ReadLine | None:
        box = _BOX.match(line.raw, line.content_at) if "[" in line.raw else None
        if box and not (line.bullet or line.level or self._spelling.id_at(line, box.end())):
            box = None  # Without a bullet, only an ID after it shows it to be one.
        if line.kind is _INDENTED and not box:
            return None
        at = box.end() if box else line.content_at
        carried = None
        if before and not (line.bullet or line.level):
            carried = self._spelling.carried_over(before.line, before.citations)
        citations = self._spelling.citations(line, at, carried)
        opening = self._opening(line, at, citations, has_box=box is not None) if citations or box else None
        own = citations.index(opening.as_citation) if opening and opening.as_citation else None
        if len(citations) > (own is not None):
            citations = with_notes_excused(citations, line)
        if own is not None:
            del citations[own]
        if box and self._tasks:
            opening = _as_task(opening, self._tasks, line, box)
        placeholders = []
        if has_blanks:
            placeholders = [line.value(*match.span()) for match in find_placeholders(line.text, self._grammar)]
        if opening and self._is_unfilled(opening):
            placeholders.append(Value(opening.definition.text, line.value(opening.definition.title_at).span))
        return ReadLine(line, opening, citations, placeholders, before is None, self._spelling.cited_whole(line))

    def _is_unfilled(self, opening: Opening) -> bool:
        """`N/A` may stand for an item that was withdrawn, and a row or a plain line may give an item's state."""
        item = opening.definition
        if not self._blanks or not item.id or item.spec.file != self._file or item.is_struck:
            return False
        is_own = opening.shape is _TASK or (opening.shape is Shape.ITEM and item.line.content.startswith("**"))
        return is_own and self._blanks.is_unfilled(item.text)

    def _opening(self, line: Line, start: int, citations: list[Citation], *, has_box: bool) -> Opening | None:
        at = _after_lead(line, start)
        if has_box and self._numbered and (number := self._spelling.number_at(line, at, self._numbered)):
            is_number = (
                len(number.id.numbers) > 1 or _SET_OFF.match(line.raw, number.end) or _COUNTS.match(line.raw, at)
            )
            is_own = is_number and not _GOES_ON.match(line.raw, number.end)
            return Opening(self._definition(number, line, start), _TASK) if is_own else None
        if line.level and (outline := _OUTLINE_NUMBER.match(line.raw, at)):
            at = outline.end()
        places = {one.first.start: one for one in citations[:_MOST_TAGS]}
        opener = places.get(at)
        if line.bullet and (tags := _TAGS.match(line.raw, start)):
            tagged = (one for one in (places.get(_after_lead(line, tags.end())), opener) if one)
            tasks = (one for one in tagged if self._grammar.traced[one.first.id.kind].checkboxes)
            opener = next(tasks, None if has_box else opener)
        if not opener or opener.last or not self._spelling.stands_alone(opener.first, line):
            return None
        first = opener.first
        if line.raw.startswith("- [", first.end):  # What a botched tick left, as in `[x] T01- [ ] T012`.
            return None
        if rest := _GOES_ON.match(line.raw, first.end):
            id = first.id._replace(suffix=first.id.suffix + rest[0].lower())
            first = first._replace(id=id, text=first.text + rest[0], end=rest.end())
        is_set_off = _SET_OFF.match(line.raw, first.end) is not None
        # A mark of the author's own may stand for a box: `[BLOCKED] T004`.
        is_set_off |= bool(line.bullet and line.raw[start : first.start].strip("*_ "))
        shape = (
            Shape.HEADING
            if line.level
            else Shape.ROW
            if line.has_cells
            else Shape.ITEM
            if is_set_off
            else Shape.RUNNING
        )
        if shape is _RUNNING and not (line.bullet or has_box):
            return None
        return Opening(self._definition(first, line, start), shape, opener)

    def _definition(self, written: Cited, line: Line, start: int) -> Definition:
        spec = self._grammar.traced[written.id.kind]
        found = Definition(spec, written.id, written.text, line, (written.start, written.number_at, written.end))
        if "~" in line.raw:
            before, after = line.raw[start : written.start], line.raw[written.end :]
            found.is_struck = "~~" in before or after.lstrip("*_:.-–— ").startswith("~~")
        return found


def _after_lead(line: Line, start: int) -> int:
    lead = _LEAD.match(line.raw, start)
    return lead.end() if lead else start


def _as_task(opening: Opening | None, tasks: ListSpec, line: Line, box: re.Match[str]) -> Opening:
    if opening and opening.definition.spec.checkboxes:
        opening = Opening(opening.definition, _TASK, opening.as_citation)
    elif opening:
        return opening  # A box before an ID of another list.
    else:
        opening = Opening(Definition(tasks, None, "", line, (box.start("box"), *box.span("box"))), _TASK)
        opening.definition.title_at = box.end()
        opening.definition.is_struck = line.raw.startswith("~~", box.end())
    task = opening.definition
    task.state = _STATES.get(box["mark"].lower()) or TaskState.SKIPPED
    is_starred = box["optional"] or _STAR_AFTER_ID.match(line.raw, box.end())
    task.is_optional = bool(is_starred) or "(optional)" in line.raw.lower()
    return opening
