"""What the text beside a table says of it: its total, the choice, and whether the lowest wins."""

from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.tables.words import TableWords
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import sentences

_MOST_LINES = 12  # To either side, blank ones too.
_MOST_LINES_OF_A_CHOICE = 40
_LONGEST_LINE = 600
_STATEMENT = lazy(r"(?P<label>[^:：=|]{1,80})[:：=](?:\s?(?:[*_]{1,3}|</\w{1,8}>)(?=\s))?")
_PROSE = (Kind.TEXT, Kind.HEADING, Kind.INDENTED)


class StatedTotal(NamedTuple):
    """`**Overall score: 7.2 / 10**`"""

    line: Line
    label: str
    value_at: int

    @property
    def value(self) -> Value:
        return self.line.value(self.value_at)


class Surroundings(NamedTuple):
    total: StatedTotal | None = None
    remarks: tuple[str, ...] = ()  # The sentences that may say which end wins.
    above: tuple[Line, ...] = ()
    below: tuple[Line, ...] = ()  # Up to the first line of the next table or fence, and with it.


def read_surroundings(tables: list[list[Line]], lines: list[Line], grammar: Grammar) -> list[Surroundings]:
    """For each table, all of whose lines are among `lines`."""
    known, places = TableWords(grammar), {line: at for at, line in enumerate(lines)}
    found = []
    for table in tables:
        first, last = places[table[0]], places[table[-1]] + 1
        above = list(_prose_above(lines[max(first - _MOST_LINES, 0) : first]))
        below = list(_prose_below(lines[last : last + _MOST_LINES]))
        beside = (*_passages(above[::-1]), *_passages([line for line in below if not line.level]))
        remarks = tuple(remark for text in beside for remark in sentences(text) if known.speaks_of_direction(remark))
        sequel = tuple(_up_to_next_block(lines[last : last + _MOST_LINES_OF_A_CHOICE]))
        found.append(Surroundings(_total(below[0], known) if below else None, remarks, tuple(above), sequel))
    return found


def _up_to_next_block(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if line.kind not in (Kind.BLANK, Kind.RULE):
            yield line
        if line.kind in (Kind.HEADER_ROW, Kind.FENCED):
            return


def _prose_below(lines: list[Line]) -> Iterator[Line]:
    """Up to the next heading, and with it. Text that leads into another table is that one's."""
    paragraph: list[Line] = []
    is_first, follows_blank = True, False
    for line in lines:
        if line.kind is Kind.BLANK:
            follows_blank = True
            continue
        if line.kind is Kind.HEADER_ROW and paragraph and (not is_first or _leads_in(paragraph[-1])):
            return
        if line.kind not in _PROSE:
            break
        if follows_blank and paragraph:
            yield from paragraph
            paragraph, is_first = [], False
        paragraph.append(line)
        follows_blank = False
        if line.level:
            break
    yield from paragraph


def _prose_above(lines: list[Line]) -> Iterator[Line]:
    """Back to the heading, and with it. Under another table, only what leads into this one."""
    found: list[Line] = []
    for line in reversed(lines):
        if line.kind is Kind.ROW:
            yield from (lead for lead in found[:1] if _leads_in(lead))
            return
        if line.kind in _PROSE:
            found.append(line)
        if line.level or line.kind in (Kind.RULE, Kind.FENCED):
            break
    yield from found


def _passages(lines: list[Line]) -> Iterator[str]:
    """A sentence may be wrapped over lines."""
    text = ""
    for line in lines:
        if not line.content[:1].islower() or line.bullet:
            yield text
            text = ""
        text += f" {line.content[:_LONGEST_LINE]}"
    yield text


def _leads_in(line: Line) -> bool:
    return line.text.rstrip("*_").endswith((":", "："))


def _total(line: Line, known: TableWords) -> StatedTotal | None:
    match = _STATEMENT.match(line.raw, line.content_at)
    if match is None or not known.states_total(match["label"]):
        return None
    return StatedTotal(line, match["label"], match.end())
