"""Labels and sentences in a report's lines, each with its place."""

import re
from collections.abc import Iterable, Iterator, Sequence

from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple

_MARKS = "[*_`\"']{0,4}"
_SENTENCE = lazy(r"(?:[^.!?;]|[.!?](?![*_\"”)]{0,3}(?:\s|$)))+")
_QUOTED = lazy(r"[\"“]([^\"“”]{8,})[\"”]")
_WRAPPING = ' *_`"“”'
_LONGEST_WRAP = 6  # In lines.


class Field(NamedTuple):
    key: str  # In lower case, with any aside in brackets.
    value: Value
    line: Line


def key(names: str) -> re.Pattern[str]:
    """A label that opens a line, a cell or a sentence. A space in `names` stands for any joint."""
    spelt = names.replace(" ", r"(?:[ _-]|\\_)")
    return lazy(
        rf"(?:^|(?<=[.;|·,] )|(?<=[.:]\*\* )|(?<=\.\* ))[^\w\n]{{0,12}}?_{{0,2}}(?:\d{{1,3}}[.)] {_MARKS})?"
        rf"(?P<key>(?:{spelt})(?:{_MARKS} ?\([^()]{{1,60}}\))?)"
        rf"(?:{_MARKS}\s{{0,30}}(?:[:：=|→]|[-–—](?=\s))(?:[*_`]{{1,3}}(?=\s|$))?|\.?\*\*(?=\s)|{_MARKS}$)",
        re.I,
    )


def filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.kind not in (Kind.BLANK, Kind.RULE)]


def without_examples(lines: Sequence[Line]) -> Sequence[Line]:
    """A fence may hold a stage's output. One with headings in it quotes another document."""
    quotes = any(line.kind is Kind.FENCED and line.raw.lstrip().startswith("##") for line in lines)
    return [line for line in lines if line.kind is not Kind.FENCED] if quotes else lines


def prose_of(lines: Iterable[Line]) -> str:
    return "\n".join(plain(line.shown) for line in filled(lines))


def fields(lines: Sequence[Line], label: re.Pattern[str]) -> Iterator[Field]:
    """A label with nothing after it has its value below: on the next line, or in its column."""
    for at, line in enumerate(lines):
        for match in label.finditer(line.raw):
            if value := _value_at(lines, at, match):
                yield Field(plain(match["key"]).lower(), value, line)


def first_value(lines: Sequence[Line], label: re.Pattern[str]) -> Value | None:
    return next((field.value for field in fields(lines, label)), None)


def _value_at(lines: Sequence[Line], at: int, match: re.Match[str]) -> Value | None:
    line = lines[at]
    if line.cells:
        return _cell_after(lines, at, match.start("key"))
    if line.raw[match.end() :].strip(" *_|>-"):
        return _wrapped(lines, at, match.end())
    if match.start() and not match[0].rstrip("*_` ").endswith(":"):
        return None
    below = (place for place in range(at + 1, min(at + 4, len(lines))) if filled([lines[place]]))
    place = next(below, None)
    if place is None or lines[place].kind is not Kind.TEXT or (lines[place].bullet and lines[place].label):
        return None
    return _wrapped(lines, place, lines[place].content_at)


def _cell_after(lines: Sequence[Line], at: int, column: int) -> Value | None:
    line = lines[at]
    place = sum(line.column_of(cell.span.start) <= column for cell in line.cells) - 1
    if line.kind is Kind.HEADER_ROW:
        rows = [row for row in lines[at + 1 : at + 4] if row.kind is Kind.ROW]
        if len(rows) != 1 or place >= len(rows[0].cells):
            return None
        line = rows[0]
    elif line.raw[column:].partition("|")[0].rstrip("*_` ").partition(":")[2]:
        return bare(line, line.raw.index(":", column) + 1, line.column_of(line.cells[place].span.end))
    else:
        place += 1
    if not 0 <= place < len(line.cells):
        return None
    span = line.cells[place].span
    return bare(line, line.column_of(span.start), line.column_of(span.end))


def bare(line: Line, start: int, end: int | None = None) -> Value | None:
    """The stretch without the emphasis or quotes around it."""
    stretch = line.raw[start:end]
    lead = len(stretch) - len(stretch.lstrip(" *_"))
    if quoted := _QUOTED.match(stretch, lead):
        return line.value(start + quoted.start(1), start + quoted.end(1))
    start += len(stretch) - len(stretch.lstrip(_WRAPPING))
    text = stretch.strip(_WRAPPING)
    return line.value(start, start + len(text)) if text else None


def _wrapped(lines: Sequence[Line], at: int, column: int) -> Value | None:
    value, last = bare(lines[at], column), lines[at]
    for line in lines[at + 1 : at + _LONGEST_WRAP]:
        has_ended = last.raw.rstrip(_WRAPPING).endswith((".", "!", "?", "]")) or last.kind is not Kind.TEXT
        more = bare(line, line.content_at) if line.kind is Kind.TEXT and not line.bullet else None
        if value is None or more is None or has_ended or ":" in line.raw[:40]:
            break
        value, last = Value(f"{value.text} {more.text}", value.span.through(more.span)), line
    return value


def quotation(line: Line) -> Value | None:
    """A line that is a block quote, or the words that it puts in quotes."""
    if match := _QUOTED.search(line.raw):
        return line.value(*match.span(1))
    return bare(line, line.content_at) if ">" in line.margin and line.label is None else None


class Sentence(NamedTuple):
    """As much of one as stands on a line. A table's row is one."""

    line: Line
    start: int
    end: int
    context: str  # All of it, where it is wrapped over lines, without emphasis.

    def find(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(self.line.raw, self.start, self.end)


def sentences_in(lines: Iterable[Line]) -> Iterator[Sentence]:
    parts: list[tuple[Line, int, int]] = []
    for line in lines:
        goes_on = line.kind is Kind.TEXT and not line.bullet and line.label is None and len(parts) < _LONGEST_WRAP
        if not goes_on:
            yield from _joined(parts)
        if line.kind in (Kind.BLANK, Kind.RULE):
            continue
        whole = [(0, len(line.raw))] if line.cells else None
        for start, end in whole or [match.span() for match in _SENTENCE.finditer(line.raw, line.content_at)]:
            parts.append((line, start, end))
            if end < len(line.raw) or line.kind is not Kind.TEXT or line.raw.rstrip("*_").endswith(":"):
                yield from _joined(parts)
    yield from _joined(parts)


def _joined(parts: list[tuple[Line, int, int]]) -> list[Sentence]:
    """Empties `parts`."""
    context = plain(" ".join(line.raw[start:end] for line, start, end in parts))
    found = [Sentence(*part, context) for part in parts]
    parts.clear()
    return found
