"""Markdown so plain that it can mean only one thing. Most sections are, and are spared the parser.

A test holds the two to the same result.
"""

from thoughtlint.syntax.commonmark import Region
from thoughtlint.text.patterns import lazy

_END = r"(?:\r?\n|\Z)"
_CODE = r"`[^`\r\n]++`(?!`)"
_TEXT = rf"(?:[^`\r\n]++|(?<!\\){_CODE})*+{_END}"
_OPENING = lazy(rf"(?:(#{{1,6}}) {_TEXT}|--- *+{_END})?+")
# A line of a paragraph, or the first of an item, whose content opens no block.
_SENTENCE = rf"(?:(?:[-*+]|[0-9]{{1,9}}[.)]) )?+(?=[^\s#>=<|:+_~*0-9-]|\*++[^\s*]|[0-9]++(?![.)]\s)){_TEXT}"
# Only the first line of a paragraph can be indented code.
_LINES = lazy(rf"(?: *+\r?\n|<!--[^>\r\n]*+(?<=...--)>{_END}|(?! {{4}})(?: {{0,8}}+{_SENTENCE})++)*+")
_ROW = rf"\|(?:(?:[^|`\\\r\n]++|`[^|`\\\r\n]++`(?!`))*+\|)++ *+{_END}"
_TABLE = lazy(rf"{_ROW}\|(?: *+:?-++:? *+\|)++ *+{_END}(?:{_ROW})*+(?= *+{_END})")
_FENCE = lazy(r"(`{3,}+)[^`\r\n]*+\r?\n(?:(?![^\S\r\n]*+\1)[^\r\n]*+\r?\n)*+\1`*+ *+(?:\r?\n|\Z)")
_CODE_OR_COMMENT = lazy(rf"{_CODE}|<!--[^>]*+>")
# What only the parser can follow, by a character that it has: a comment among words, a link whose target may hold a
# backtick, a link's definition, an MDX comment, a note, a colour, a wide space.
_HARD = {
    "<": lazy(r"<(?:(?<=[^\n]<)!--|/?(?:pre|script|style))"),
    "]": lazy(r"\](?::|\((?![^`()<\"'\\\r\n]*+\)))"),
    "{": lazy(r"\{ ?/\*"),
    "!": lazy("!!!"),
    "?": lazy(r"\?\?\?"),
    **{character: lazy(character) for character in "\x1b\xa0\u2007\u202f\u3000"},
}


def read_plain(text: str, start: int, end: int) -> tuple[list[Region], int] | None:
    """The regions of a section, and where it ends: at `end`, or after its first fence. None if it is not plain."""
    regions, position = [], start
    if text[start] in "#-" and (opening := _OPENING.match(text, start, end)) and opening[0]:
        regions.append(Region("Heading", 0, 1, len(opening[1])) if opening[1] else Region("Rule", 0, 1))
        position = opening.end()
    if text.startswith("|", position) and (table := _TABLE.match(text, position, end)):
        if len({row.count("|") for row in table[0].rstrip().split("\n")}) > 1:
            return None
        regions.append(Region("EvenTable", position - start, table.end() - start))
        position = table.end()
    lines = _LINES.match(text, position, end)
    assert lines is not None
    plain = text[start : lines.end()]
    if _is_hard(plain):
        return None
    if "`" in plain or "<!--" in plain:
        found = _CODE_OR_COMMENT.finditer(plain)
        regions += [Region("Code" if match[0][0] == "`" else "Html", *match.span()) for match in found]
    if lines.end() == end:
        return regions, end
    fence = _FENCE.match(text, lines.end()) if text.startswith("```", lines.end()) else None
    if fence is None or "\x1b" in fence[0]:
        return None
    return [*regions, Region("Fenced", len(plain), len(plain) + len(fence[0].rstrip("\r\n")))], fence.end()


def _is_hard(plain: str) -> bool:
    for character, hard in _HARD.items():  # noqa: SIM110 Twice as quick as `any`.
        if character in plain and hard.search(plain):
            return True
    return False
