"""From a character of a decoded text back to its place in the file, through every escape."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.transcripts.model import Place, Step

_decode = json.JSONDecoder(strict=False).raw_decode
_GAP = lazy(r"[\s,:]*")
_ESCAPE = lazy(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_KEPT_RECORDS = 8


class _Json:
    """JSON text, taken apart only as far as it is asked."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._members: dict[int, dict[Step, int]] = {}
        self._strings: dict[int, _String] = {}

    @cached_property
    def source(self) -> Source:
        return Source(self.text)

    def _next(self, at: int) -> int:
        gap = _GAP.match(self.text, at)
        return gap.end() if gap else at

    def _members_at(self, start: int) -> dict[Step, int]:
        if start not in self._members:
            members: dict[Step, int] = {}
            at = self._next(start + 1)
            while self.text[at] not in "]}":
                key, at = _decode(self.text, at) if self.text[start] == "{" else (len(members), at)
                members[key] = at = self._next(at)
                at = self._next(_decode(self.text, at)[1])
            self._members[start] = members
        return self._members[start]

    def follow(self, path: Sequence[Step]) -> "tuple[int, _String | None, Sequence[Step]]":
        """As far as the first string: where it or the value starts, the string, and the rest of the path."""
        at = self._next(0)
        while path and self.text[at] != '"':
            at, path = self._members_at(at)[path[0]], path[1:]
        if self.text[at] == '"' and at not in self._strings:
            self._strings[at] = _String(self.text, at)
        return at, self._strings.get(at), path

    def offset(self, path: Sequence[Step], within: int) -> int:
        at, string, rest = self.follow(path)
        if string is None:
            return at + within
        return string.offset(string.held.offset(rest, within) if rest else within)

    def written(self, path: Sequence[Step]) -> str:
        at, string, rest = self.follow(path)
        if string is None:
            return self.text[at : _decode(self.text, at)[1]]
        return string.held.written(rest) if rest else string.held.text


class _String:
    def __init__(self, text: str, quote: int) -> None:
        value, end = _decode(text, quote)
        self.held = _Json(value)
        self._escaped: list[int] = []  # Offsets in the value.
        self._shifts = [quote + 1]  # For the characters before the first escape, and after each.
        for escape in _ESCAPE.finditer(text, quote, end):
            self._escaped.append(escape.start() - self._shifts[-1])
            self._shifts.append(self._shifts[-1] + len(escape[0]) - 1)

    def offset(self, within: int) -> int:
        return within + self._shifts[bisect_left(self._escaped, within)]


class Locator:
    """It remembers the last few records, since one may hold many findings."""

    def __init__(self) -> None:
        self._records: dict[str, _Json] = {}

    def _record(self, place: Place) -> _Json:
        if place.raw not in self._records and len(self._records) >= _KEPT_RECORDS:
            self._records.clear()
        return self._records.setdefault(place.raw, _Json(place.raw))

    def position(self, place: Place, within: int) -> tuple[int, int]:
        """The line and column of an offset in what is `written` there."""
        record = self._record(place)
        if place.column is not None:
            line, column = record.source.position(min(within, len(place.raw)))
            return place.line + line, column if line else place.column + column
        line, column = record.source.position(record.offset(place.path, within))
        return place.line + line, column

    def written(self, place: Place) -> str:
        """A string's value, or any other value as it stands."""
        return self._record(place).written(place.path)
