"""Text that stands for what the author has yet to write."""

import re
from collections.abc import Iterable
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
def _patterns(own: tuple[str, ...]) -> tuple[re.Pattern[str], list[str], re.Pattern[str]]:
    """Two quick signs of one in a text in lower case, in brackets and without; and the pattern of them all."""
    lowered = [text.lower() for text in ("[TODO:", *own)]
    bracketed = sorted({re.escape(text.partition("[")[2][:4]) for text in lowered if "[" in text})
    others = sorted({text[:12] for text in lowered if "[" not in text})
    whole = lazy("|".join([TODO.pattern, *map(_own_pattern, own)]), re.I)
    return lazy(rf"\[(?:{'|'.join(bracketed)})"), others, whole


def may_hold_placeholder(text: str, grammar: Grammar | None = None) -> bool:
    bracketed, others, _ = _patterns(grammar.placeholders if grammar else ())
    if not others and "[" not in text:
        return False
    text = text.lower()
    return bracketed.search(text) is not None or any(map(text.__contains__, others))


def find_placeholders(text: str, grammar: Grammar | None = None) -> Iterable[re.Match[str]]:
    if not may_hold_placeholder(text, grammar):
        return ()
    return _patterns(grammar.placeholders if grammar else ())[-1].finditer(text)


def has_placeholder(text: str, grammar: Grammar | None = None) -> bool:
    return any(find_placeholders(text, grammar))
