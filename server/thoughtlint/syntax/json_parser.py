"""JSON to a tree. The standard parser judges the text; the tokens of a text that it accepts give the positions."""

import json
import re
from typing import NoReturn

from thoughtlint.syntax.tree import BROKEN, ParseError, Shape, TreeBuilder
from thoughtlint.text.patterns import lazy

_TOKEN = lazy(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[\]{}]|[^\s,:\[\]{}"]+', re.S)
_TRAILING_COMMA = "JSON allows no comma before a closing bracket; remove it"
# By what stands where the parser stopped.
_CAUSES = {
    ("/", "#"): "JSON has no comments; remove this one",
    ("'", "“", "”", "„", "‘"): "JSON takes only straight double quotes; replace these",
    ("\u00a0",): "this is a non-breaking space; replace it with a plain one",
    ("True", "False", "None"): "JSON writes true, false and null, in lower case",
}


class _NoNumberError(ValueError):
    """Python's parser takes NaN and Infinity, which JSON has not."""


def _refuse(constant: str) -> NoReturn:
    raise _NoNumberError(constant)


_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=_refuse)


def json_error(text: str, base: int = 0) -> ParseError | None:
    try:
        _DECODER.decode(text)
    except json.JSONDecodeError as error:
        return _in_plain_words(error, base)
    except _NoNumberError as error:
        at = next(token.start() for token in _TOKEN.finditer(text) if token[0].startswith(str(error)))
        return ParseError(f"JSON has no {error}; write a number or null", base + at)
    except RecursionError:
        pass  # The builder names the place where it gets too deep.
    return None


def parse_json(text: str, builder: TreeBuilder, base: int = 0) -> None:
    if error := json_error(text, base):
        raise error
    _build(text, builder, 0, len(text))


def parse_json_line(text: str, builder: TreeBuilder, start: int, end: int) -> None:
    """A line that does not parse becomes one scalar, so that the other lines can still be read."""
    if json_error(text[start:end]):
        builder.scalar(start, end, text[start:end], BROKEN)
    else:
        _build(text, builder, start, end)


def _build(text: str, builder: TreeBuilder, start: int, end: int) -> None:
    for match in _TOKEN.finditer(text, start, end):
        token = match[0]
        if token in "[{":
            builder.start(Shape.LIST if token == "[" else Shape.MAPPING, match.start(), flow=True)
        elif token in "]}":
            builder.end(match.end())
        elif token[0] == '"':
            builder.scalar(*match.span(), json.loads(token) if "\\" in token else token[1:-1], '"')
        else:
            builder.scalar(*match.span(), token)


def _in_plain_words(error: json.JSONDecodeError, base: int) -> ParseError:
    before, rest = error.doc[: error.pos].rstrip(" \t\r\n"), error.doc[error.pos :]
    if "trailing comma" in error.msg and rest.startswith(","):  # From Python 3.13 on, the error is at the comma.
        return ParseError(_TRAILING_COMMA, base + error.pos)
    if rest.startswith(("]", "}")) and before.endswith(","):
        return ParseError(_TRAILING_COMMA, base + len(before) - 1)
    if not rest:
        return ParseError("the text ends before its brackets are closed", base + max(len(before) - 1, 0))
    return ParseError(_cause(error.msg, rest), base + error.pos)


def _cause(message: str, rest: str) -> str:
    if message.startswith("Unterminated string"):
        return "this quote is never closed"
    if message.startswith("Invalid control character"):
        return "a text cannot hold a line break or a tab; close its quote, or write \\n or \\t"
    if message == "Extra data":
        return "no comma may follow a whole record; remove it" if rest[0] == "," else "more follows the last bracket"
    known = (cause for starts, cause in _CAUSES.items() if rest.startswith(starts))
    return next(known, message[0].lower() + message[1:].removesuffix(" at"))
