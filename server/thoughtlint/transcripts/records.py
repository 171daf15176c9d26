"""A file's records: each line of JSON Lines, or the whole of a JSON file."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from thoughtlint.text.patterns import lazy
from thoughtlint.transcripts.model import Record, new_tuple

_decode = json.JSONDecoder(strict=False).raw_decode
_NOT_SPACE = lazy(r"\S")
_STRING_OR_BRACKET = lazy(r'"(?:[^"\\]++|\\.)*+"?|[][{},]')


def value_of(raw: str) -> Any:
    """None for what is not a JSON object or list, as when it is cut off."""
    try:
        value = _decode(raw, 0 if raw[:1] == "{" else len(raw) - len(raw.lstrip()))[0]
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, (dict, list)) else None


def records_of(lines: Iterable[str], is_idle: Callable[[str], bool] | None = None, first: int = 0) -> Iterator[Record]:
    for number, raw in enumerate(lines, first):
        if not (is_idle and is_idle(raw)) and (value := value_of(raw)) is not None:
            yield new_tuple(Record, (value, raw, number))


def lines_of(text: str) -> Iterator[str]:
    start = 0
    while (end := text.find("\n", start)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def long_records_of(text: str) -> Iterator[Record]:
    """Values that each take many lines, up to the first that is broken."""
    end = line = counted = 0
    while first := _NOT_SPACE.search(text, end):
        start = max(text.rfind("\n", end, first.start()) + 1, end)
        try:
            value, end = _decode(text, first.start())
        except (ValueError, RecursionError):
            return
        line, counted = line + text.count("\n", counted, start), start
        if isinstance(value, (dict, list)) and text[start - 1 : start] in ("", "\n"):
            yield Record(value, text[start:end], line)


def closed(text: str) -> str:
    """As much of a cut-off value as is whole, with its brackets closed, so that its keys can be seen."""
    closers: list[str] = []
    end = depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in "[{":
            closers.append("]" if token[0] == "[" else "}")
        elif token[0] in "]}":
            del closers[-1:]
            end, depth = token.end(), len(closers)
        elif token[0] == ",":
            end, depth = token.start(), len(closers)
    return text[:end] + "".join(reversed(closers[:depth]))
