"""Markdown so plain that it can mean only one thing. Most sections are, and are spared the parser.

A test holds the two to the same result.
"""

import re

from thoughtlint.syntax.commonmark import Region, with_plain_spaces
from thoughtlint.syntax.line import CODE
from thoughtlint.text.patterns import lazy

_CODE = lazy(r"`(?<![\\`]`)[^`\n]++`(?!`)")
# These read a text with its code hidden and no lone CR, where the rest of a line is the quick `.*`.
_END = r"(?:\r?\n|\Z)"
_OPENING = rf"(?:(?P<hashes>#{{1,6}}) .*+\n?|(?P<rule>---) *+{_END})?+"
_ROW = rf"\|.+\| *+{_END}"
_TABLE = rf"(?P<table>{_ROW}\|(?: *+:?-++:? *+\|)++ *+{_END}(?:{_ROW})*+(?= *+{_END}))?+"
# A line of a paragraph, or the first of an item, whose content opens no block.
_SENTENCE = r"(?:(?:[-*+]|[0-9]{1,9}[.)]) )?+(?=[^\s#>=<|:+_~*`0-9-]|\*++[^\s*]|[0-9]++(?![.)]\s)).*+\n?"
# Only the first line of a paragraph can be indented code.
_LINES = rf"(?: *+\r?\n|<!--[^>\n{CODE}]*+(?<=...--)>{_END}|(?! {{4}})(?: {{0,8}}+{_SENTENCE})++)*+"
_PLAIN = lazy(_OPENING + _TABLE + _LINES)
_FENCE = lazy(rf"(`{{3,}}+)[^`\n]*+\n(?:(?![^\S\n]*+\1).*+\n)*+\1`*+ *+{_END}")
_COMMENT = lazy(r"<!--[^>]*+>")
# What only the parser can follow, by a character that it has: a comment among words, a link whose target may hold a
# backtick, a link's definition, an MDX comment, a note, a lone CR, a colour, a wide space.
_HARD = {
    "<": lazy(r"<(?:(?<=[^\n]<)!--|/?(?:pre|script|style))"),
    "]": lazy(r"\](?::|\((?![^`()<\"'\\\r\n]*+\)))"),
    "{": lazy(r"\{ ?/\*"),
    "\r": lazy(r"\r(?!\n)"),
    "!": lazy("!!!"),
    "?": lazy(r"\?\?\?"),
    **{character: lazy(character) for character in "\x1b\xa0\u2007\u202f\u3000"},
}


def read_plain(text: str, start: int, end: int) -> tuple[list[Region], str] | None:
    """A section's regions, and its text with the code hidden. It ends at `end`, or after its first fence."""
    fence_at = text.find("\n```", start, end)
    written = text[start : end if fence_at < 0 else fence_at + len("\n```")]
    match = _PLAIN.match(_CODE.sub(_hidden, written) if "`" in written else written)
    assert match is not None
    masked, plain = match[0], written[: match.end()]
    if "`" in masked or _is_hard(plain):
        return None
    hashes, rule, table = match.groups()
    regions = [Region("Heading", 0, 1, len(hashes))] if hashes else [Region("Rule", 0, 1)] if rule else []
    if table:
        if not _is_even(table, plain[match.start("table") : match.end("table")]):
            return None
        regions.append(Region("EvenTable", *match.span("table")))
    if "<" in plain:
        regions += [Region("Html", *comment.span()) for comment in _COMMENT.finditer(plain)]
    if len(plain) == len(written):
        return regions, masked
    fence = _FENCE.match(text, start + len(plain)) if written.startswith("```", len(plain)) else None
    if fence is None or "\x1b" in fence[0] or ("\r" in fence[0] and _HARD["\r"].search(fence[0])):
        return None
    regions.append(Region("Fenced", len(plain), len(plain) + len(fence[0].rstrip("\r\n"))))
    return regions, masked + with_plain_spaces(fence[0])


def _hidden(code: re.Match[str]) -> str:
    return CODE * len(code[0])


def _is_even(table: str, written: str) -> bool:
    """Whether every row has all its bars, and none is escaped or in code."""
    bars = [row.count("|") for row in table.rstrip().split("\n")]
    return min(bars) == max(bars) and sum(bars) == written.count("|") and "\\" not in written


def _is_hard(plain: str) -> bool:
    for character, hard in _HARD.items():  # noqa: SIM110 Twice as quick as `any`.
        if character in plain and hard.search(plain):
            return True
    return False
