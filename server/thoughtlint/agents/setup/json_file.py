"""Adding to JSON that may have comments. Nothing that is there is written anew, so it keeps its form."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from thoughtlint.agents.setup.plan import spliced
from thoughtlint.settings.config import ConfigError
from thoughtlint.syntax.json_parser import json_error
from thoughtlint.syntax.limits import TOO_DEEP
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import LINE_END, Source, start_of_line
from thoughtlint.text.tuples import NamedTuple

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_COMMENT = lazy(rf"({_STRING})|//[^\r\n]*+|/\*.*?\*/|(/\*.*+)", re.S)
_TRAILING_COMMA = lazy(rf"({_STRING}|[\[{{,]\s*+,)|,(?=\s*+[\]}}])", re.S)
_GAP = lazy(r"[\s,:]*")
_INDENT = lazy(r"[ \t]*")
_FIRST_INDENT = lazy(r"[\r\n]([ \t]++)\S")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    key: str
    start: int
    value_start: int
    end: int


def _blanked(match: re.Match[str]) -> str:
    return match[0] if match.lastindex else " " * len(match[0])


def _plain(text: str) -> str:
    """Strict JSON, with everything at its old offset."""
    return _TRAILING_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text))


def read_json(text: str, name: str) -> Any:
    plain = _plain(text)
    if error := json_error(plain):
        line = Source(text).line_of(error.offset) + 1
        raise ConfigError(f"{name}:{line}: This is not JSON: {error.message}.")
    try:
        return json.loads(plain)
    except (RecursionError, ValueError):
        raise ConfigError(f"{name}: {TOO_DEEP}, or a number is too long; simplify it.") from None


def with_member(text: str, keys: Sequence[str], value: object, key: str | None = None) -> str:
    """Appends to the object or, with no `key`, the list that `keys` lead to."""
    plain = _plain(text)
    opening = _skip(plain, 0)
    for step in keys:  # Of two like keys, the last counts.
        opening = {member.key: member.value_start for member in _members(plain, opening)}[step]
    members, closing = list(_members(plain, opening)), _DECODER.raw_decode(plain, opening)[1] - 1
    label = "" if key is None else f"{json.dumps(key)}: "
    # What is on one line stays so. An empty list or object follows the file.
    around = plain[opening:closing] if members else plain.strip()
    if '"' in around and not LINE_END.search(around):
        at = members[-1].end if members else opening + 1
        return spliced(text, at, at, f"{', ' * bool(members)}{label}{json.dumps(value)}")

    unit, outer = found[1] if (found := _FIRST_INDENT.search(plain)) else "  ", _indent(text, opening)
    has_own_line = members and start_of_line(text, members[-1].start) > opening
    indent = _indent(text, members[-1].start) if has_own_line else outer + unit
    new = f"\n{label}{json.dumps(value, indent=unit)}".replace("\n", f"\n{indent}")
    has_comma = members and "," in _COMMENT.sub(_blanked, text[members[-1].end : closing])
    at = len(text[:closing].rstrip())  # After any comment on the last member.
    new += "," * bool(has_comma) + f"\n{outer}" * (start_of_line(text, closing) <= at)
    text = spliced(text, at, at, new)
    return spliced(text, members[-1].end, members[-1].end, ",") if members and not has_comma else text


def _members(plain: str, opening: int) -> Iterator[_Member]:
    at = _skip(plain, opening + 1)
    while plain[at] not in "]}":
        key, end = _DECODER.raw_decode(plain, at) if plain[opening] == "{" else ("", at)
        value_start = _skip(plain, end)
        end = _DECODER.raw_decode(plain, value_start)[1]
        yield _Member(key, at, value_start, end)
        at = _skip(plain, end)


def _skip(plain: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(plain, at)) else at


def _indent(text: str, at: int) -> str:
    return found[0] if (found := _INDENT.match(text, start_of_line(text, at))) else ""
