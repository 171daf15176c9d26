"""The parts of a document whose protocol is not known yet, for drafting a grammar from."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

from thoughtlint.reading.body.placeholders import blanks_in
from thoughtlint.reading.markdown.headers import COLONS, rest_of, split_label, split_title
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.syntax.markdown import MarkdownDocument, front_matter
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt, name_key

HELP_WIDTH = 160
_LABEL_WIDTH = 40
_OPENING = lazy(r"\[(\w[\w -]{0,40})\]")
_NUMBERED = lazy(r"(.+?) #?\d{1,4}")
_OPTIONAL = lazy(r"\boptional\b|\bif (?:any|applicable|needed|relevant)\b", re.I)
_WHYS = lazy(r"\d+ whys\??", re.I)
_CHOICES = lazy(r"(?:(?<!\s)\s+)?[|/]\s*")


class Part(NamedTuple):
    """What stands under one heading or label, or in one block."""

    name: str  # Without any subtitle.
    whole: str
    body: Sequence[Line]
    comments: Sequence[str] = ()
    numbered: bool = False  # A number follows the name.
    optional_lines: Sequence[Line] = ()  # Sub-headings that a comment calls optional.

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.body if line.kind not in (Kind.BLANK, Kind.RULE, Kind.FENCED, Kind.INDENTED)]

    @property
    def is_unwritten(self) -> bool:
        """As in a template."""
        lines = [line for line in self.body if line.kind not in (Kind.BLANK, Kind.RULE, Kind.HEADING, Kind.HEADER_ROW)]
        return 2 * sum(line.kind is not Kind.FENCED and bool(blanks_in(line.text)) for line in lines) >= len(lines)

    @property
    def is_marked_optional(self) -> bool:
        return _say_optional([self.whole, *self.comments])


def hint_in(text: str) -> str:
    """The words inside, where the text is one blank and no more."""
    return text.strip("{}<>[] ").removeprefix("TODO:").strip() if blanks_in(text) == [text] else ""


def choices_in(text: str) -> list[str]:
    """`[low / medium / high]`, `low | medium | high`"""
    options = _CHOICES.split(hint_in(text) or text)
    are_words = all(name_key(option) and len(option.split()) <= 3 and "…" not in option for option in options)
    is_date = any(name_key(option) in ("yyyy", "mm", "dd") for option in options)
    return options if len(options) > 1 and are_words and not is_date else []


def stated_by(value: str) -> dict[str, Any]:
    """What a template's value says of its field. A few examples never show all the allowed values."""
    if values := choices_in(value):
        return {"values": values}
    return {"help": excerpt(hint, HELP_WIDTH)} if (hint := hint_in(value)) else {}


def is_field_name(name: str) -> bool:
    is_name = bool(name_key(name)) and len(name) <= _LABEL_WIDTH and len(name.split()) <= 5 and name.isprintable()
    return is_name and not any(character.isdigit() or character in "{}<>[]:|" for character in name)


def _say_optional(texts: Sequence[str]) -> bool:
    return any(_OPTIONAL.search(text[:80]) for text in texts)


def _names_in(heading: Line) -> tuple[str, str]:
    """A heading's name, and the same with its subtitle. One that starts with a blank has none."""
    title, written = split_title(heading), plain(heading.content)
    if written.startswith(tuple(blanks_in(written))):
        return "", ""
    # The reader sets numbers and marks aside, but they belong in `5 Whys` and `What went well?`.
    whole = written if _WHYS.fullmatch(written) else plain(title.whole.text) + "?" * written.endswith("?")
    return plain(title.first.text) if title.subtitle else whole, whole


def _is_bold_line(line: Line, label: re.Match[str]) -> bool:
    return "**" in label["lead"] and not line.text[label.end() :].strip() and label["separator"] is None


class Example:
    def __init__(self, text: str) -> None:
        front = front_matter(text)
        document = MarkdownDocument()
        document.update(text, front.end() if front else 0)
        self._lines = list(document.lines())
        self._comments: list[Value] = [comment for section in document.sections for comment in section.comments]

    def under_headings(self, level: int) -> list[Part]:
        starts = [at for at, line in enumerate(self._lines) if 0 < line.level <= level]
        parts = (self._section(at, end) for at, end in self._stretches(starts) if self._lines[at].level == level)
        return [part for part in parts if name_key(part.name) and not blanks_in(part.name)]

    def _section(self, at: int, end: int) -> Part:
        name, whole = _names_in(self._lines[at])
        numbered = _NUMBERED.fullmatch(name)
        subheadings = (place for place in range(at + 1, end) if self._lines[place].level)
        return Part(
            numbered[1] if numbered else name,
            whole,
            self._lines[at + 1 : end],
            self._comments_on(at),
            numbered=bool(numbered),
            optional_lines=[self._lines[place] for place in subheadings if _say_optional(self._comments_on(place))],
        )

    def _comments_on(self, at: int) -> list[str]:
        """Those that touch the line from above, or stand first beneath it and touch no heading."""
        lines = self._lines
        blank = (Kind.BLANK, Kind.RULE)
        below = next((place for place in range(at + 1, len(lines)) if lines[place].kind not in blank), None)
        if below is None:
            end = lines[-1].whole.end + 1
        else:
            end = lines[below - 1 if lines[below].level and below > at + 2 else below].whole.start
        start = lines[at - 1].whole.start if at and not lines[max(at - 2, 0)].level else lines[at].whole.start
        first, last = (bisect_left(self._comments, offset, key=lambda c: c.span.start) for offset in (start, end))
        return [" ".join(comment.text.split()) for comment in self._comments[first:last]]

    def under_labels(self) -> list[Part]:
        """Where lines that are all in bold serve as headings, other labels are their content."""
        labels = {at: label for at, line in enumerate(self._lines) if (label := split_label(line))}
        found = {at: label for at, label in labels.items() if _is_bold_line(self._lines[at], label)}
        if len(found) < 2:
            found = {at: label for at, label in labels.items() if label["separator"] in COLONS}
        parts = []
        for at, end in self._stretches(list(found)):
            name, body = found[at]["name"], [rest_of(self._lines[at], found[at].end()), *self._lines[at + 1 : end]]
            parts.append(Part(name, name, body, self._comments_on(at), numbered=bool(found[at]["number"])))
        return parts

    def in_blocks(self) -> Iterator[tuple[tuple[str, str], Part]]:
        """Each with the word in its brackets, and the label that names it."""
        lines = [line for line in self._lines if line.kind not in (Kind.BLANK, Kind.FENCED)]
        opened: tuple[int, str] | None = None
        for at, line in enumerate(lines):
            if marker := _OPENING.fullmatch(plain(line.content)):
                opened = at, marker[1]
            elif opened and plain(line.content) == f"[/{opened[1]}]":
                if (label := lines[opened[0] + 1].label) and (name := plain(label.value.text)):
                    yield (opened[1], plain(label.name.text)), Part(name, name, lines[opened[0] + 2 : at])
                opened = None

    def _stretches(self, starts: list[int]) -> Iterator[tuple[int, int]]:
        return zip(starts, [*starts[1:], len(self._lines)], strict=False)
