"""Text that stands for what the author has yet to write."""

import re
from collections.abc import Iterator
from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.text.patterns import lazy

TODO = lazy(r"\[TODO:(?:[^\[\]\r\n]|\[[^\[\]\r\n]{0,80}\]){0,400}+\]", re.I)
_BLANK = lazy(r"\{\{[^{}]{1,200}\}\}|\{[^{}]{2,600}\}|<[^<>/][^<>]{1,200}>|\[[^\[\]^!]{3,600}\](?![(\[:])")
_HTML_TAG = lazy(r"<(?:details|summary|br|hr|div|span|img|sub|sup|kbd|em|ul|ol|li|table|t[rdh]|https?:)\b", re.I)


def blanks_in(text: str) -> list[str]:
    """What a template leaves for the author: `{title}`, `<who>`, `[one sentence]`."""
    found = (match[0] for match in _BLANK.finditer(text))
    return [blank for blank in found if not _HTML_TAG.match(blank) and any(map(str.isalpha, blank))]


def opens_with_todo(text: str) -> bool:
    return TODO.match(text) is not None


def _own_pattern(text: str) -> str:
    """A link is no placeholder. Nor is one word in brackets inside a phrase: `rows[items]`, `the [data] section`."""
    if re.fullmatch(r"\[[a-z]+\]", text):
        return rf"(?<![\w\]]){re.escape(text)}(?=[,.;]|\s*$| because\b)"
    return rf"{re.escape(text)}(?!\()"


@lru_cache(maxsize=32)
def _pattern(own: tuple[str, ...]) -> tuple[set[str], re.Pattern[str]]:
    """The characters that a placeholder can start with, and the pattern of them all."""
    firsts = {"[", *(text[:1].lower() for text in own), *(text[:1].upper() for text in own)}
    return firsts, lazy("|".join([TODO.pattern, *map(_own_pattern, own)]), re.I)


def find_placeholders(text: str, grammar: Grammar | None = None) -> Iterator[re.Match[str]]:
    firsts, pattern = _pattern(grammar.placeholders if grammar else ())
    if any(first in text for first in firsts):
        yield from pattern.finditer(text)


def has_placeholder(text: str, grammar: Grammar | None = None) -> bool:
    return any(find_placeholders(text, grammar))
