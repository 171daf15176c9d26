"""Lines that may start a phase, taken apart without regard to any grammar."""

import re
from typing import TYPE_CHECKING

from thoughtlint.model.header import Header
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

if TYPE_CHECKING:
    from thoughtlint.syntax.markdown import Section

COLONS = (":", "：")
# Accents and vowel signs that are written apart from their letter. `\w` leaves them out.
SIGNS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e\u200c"
_WORD = rf"[^\W\d_](?:[^\W\d_]|[{SIGNS}]){{0,29}}"
_LABEL = lazy(
    r"(?P<lead>[^\w\x1a\"'“«(\[|>$/#]{0,12}_{0,3})"  # Emoji and emphasis.
    rf"(?P<name>{_WORD}(?:(?:[ _'’/-]|\\_| & ){_WORD}){{0,4}})[*_]{{0,3}}"
    r"(?: ?#?(?P<number>\d{1,9}))?[*_]{0,3}"
    r"(?: ?[\[(](?P<tag>[^\])]{1,40})[\])]| [-–—] (?P<dashed>[^\W\d_]{1,30})(?=[*_]{0,3}:))?"
    r"(?P<trail>[^\w:：;\x1a]{0,6}?_{0,3})"
    r"(?:(?P<separator>[:：;]|\s?[-–—](?=[\s*])|(?<=\w)—)(?:[*_]{1,3}(?![^\W_])|\*\*)?"
    r"|(?<=\*\*)(?=\s|$)(?!\s*\W{0,4}[-–—:]))"  # Bold, with no separator.
)
_HEADING_LEAD = lazy(r"[\W_]{0,12}(?:(?:\d{1,3}\.)*\d{1,3}[.)]?\s[\W_]{0,6})?")
# Matched against the heading backwards.
_HEADING_TRAIL = lazy(rf"(?:[^\w)\]{SIGNS}]|_)*")
_HEADING_ANCHOR = lazy(r"\s\{#[\w-]{1,80}$")
_TITLE_BREAK = lazy(r"[*_]{0,3}(?:\s?[:：–—(]|\s-\s|\.\s)")


class Title(NamedTuple):
    """A heading's words: all of them, and those before any subtitle."""

    whole: Value
    key: str
    first: Value
    first_key: str
    subtitle: str


def split_label(line: Line) -> re.Match[str] | None:
    """`**Thought 3** [Goal]:` and the like, at the start of a line that is in no list or quote."""
    underlined = line.kind is Kind.HEADING and not line.raw.lstrip().startswith("#")
    if (line.kind is Kind.TEXT or underlined) and line.indent < 2 and not line.bullet:
        return _LABEL.match(line.text, line.content_at)
    return None


def split_title(line: Line) -> Title:
    lead = _HEADING_LEAD.match(line.text, line.content_at)
    trail = _HEADING_TRAIL.match(line.text[::-1])
    assert lead is not None and trail is not None
    end = len(line.text) - trail.end()
    if "{#" in line.text and (anchor := _HEADING_ANCHOR.search(line.text, 0, end)):
        end = anchor.start()
    whole = line.value(lead.end(), max(end, lead.end()))
    cut = _TITLE_BREAK.search(line.text, lead.end(), end)
    first = line.value(lead.end(), cut.start()) if cut else whole
    subtitle = line.raw[cut.end() : end].strip(" *_") if cut else ""
    return Title(whole, name_key(whole.text), first, name_key(first.text), subtitle)


def group_value(line: Line, match: re.Match[str], group: str) -> Value | None:
    return line.value(*match.span(group)) if match[group] else None


def rest_of(line: Line, column: int) -> Line:
    """What follows a label, as if it stood on a line of its own."""
    start = len(line.raw) - len(line.raw[column:].lstrip())
    return Line(line.anchor, line.at + start, line.raw[start:], line.text[start:])


def line_beside(header: Header, step: int, sections: "list[Section]") -> Line | None:
    """The line above the header for a step of -1, and the one below for 1."""
    lines = sections[header.place].lines
    if 0 <= (at := sections[header.place].number_of(header.line) + step) < len(lines):
        return lines[at]
    beyond = sections[header.place + step].lines if 0 <= header.place + step < len(sections) else []
    return beyond[min(step, 0)] if beyond else None


def lines_from(header: Header, stop: Header | None, sections: "list[Section]") -> list[Line]:
    """The header's line and those after it, up to the line of `stop`."""
    first = sections[header.place]
    start = first.number_of(header.line)
    if stop and stop.place == header.place:
        return first.lines[start : max(first.number_of(stop.line), start + 1)]
    lines = first.lines[start:]
    for section in sections[header.place + 1 : stop.place if stop else None]:
        lines += section.lines
    if stop:
        last = sections[stop.place]
        lines += last.lines[: last.number_of(stop.line)]
    return lines
