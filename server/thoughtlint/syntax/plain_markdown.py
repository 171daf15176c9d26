"""Markdown so plain that it can mean only one thing. Most sections are, and are spared the parser.

A test holds the two to the same result.
"""

from thoughtlint.syntax.commonmark import Region
from thoughtlint.text.patterns import lazy

_END = r"(?:\r?\n|\Z)"
_CODE = r"`[^`\r\n]++`(?!`)"
_WORDS = r"[^`\r\n]*+"
_TEXT = rf"{_WORDS}(?:(?<!\\){_CODE}{_WORDS})*+{_END}"
_HEADING = r"#{1,6} "
_COMMENT = r"<!--[^>\r\n]*+(?<=...--)>"
# A line of a paragraph, or the first of an item, whose content opens no block.
_SENTENCE = rf"(?:(?:[-*+]|[0-9]{{1,9}}[.)]) )?+(?=[^\s#>=<|:+_~*0-9-]|\*++[^\s*]|[0-9]++(?![.)]\s)){_TEXT}"
_ROW = rf"\|(?:[^|`\\\r\n]*+(?:`[^|`\\\r\n]++`(?!`)[^|`\\\r\n]*+)*+\|)++ *+{_END}"
_TABLE = rf"{_ROW}\|(?: *+:?-++:? *+\|)++ *+{_END}(?:{_ROW})*+(?= *+{_END})"
_LINES = lazy(
    rf"(?:{_HEADING}{_TEXT}|--- *+{_END})?+(?P<table>{_TABLE})?+"
    rf"(?: *+\r?\n|{_COMMENT}{_END}| {{0,3}}{_SENTENCE}(?: {{0,8}}+{_SENTENCE})*+)*+"
)
_FENCE = lazy(r"(`{3,}+)[^`\r\n]*+\r?\n(?:(?![^\S\r\n]*+\1)[^\r\n]*+\r?\n)*+\1`*+ *+(?:\r?\n|\Z)")
# What only the parser can follow: a comment among words, a link that may hold a backtick, a note, a wide space.
_HARD = lazy(
    r"[<\]*!?\x1b\xa0\u2007\u202f\u3000](?:(?<=<)(?:(?<=[^\n]<)!--|/?(?:pre|script|style))"
    r"|(?<=\])(?::|\((?![^`()<\"'\\\r\n]*+\)))|(?<=/\*)(?:(?<=\{/\*)|(?<=\{ /\*))|(?<=!!!|\?\?\?)|(?<=[^<\]*!?]))"
)
_CODE_OR_COMMENT = lazy(rf"{_CODE}|<!--[^>]*+>")


def read_plain(text: str, start: int, end: int) -> tuple[list[Region], int] | None:
    """The regions of a section, and where it ends: at `end`, or after its first fence. None if it is not plain."""
    lines = _LINES.match(text, start, end)
    assert lines is not None
    fence = _FENCE.match(text, lines.end()) if lines.end() < end else None
    if (lines.end() < end and not fence) or _HARD.search(plain := lines[0]) or (fence and "\x1b" in fence[0]):
        return None
    regions = []
    if plain.startswith("#"):
        regions.append(Region("Heading", 0, 1, plain.index(" ")))
    elif plain.startswith("---"):
        regions.append(Region("Rule", 0, 1))
    if table := lines["table"]:
        if len({row.count("|") for row in table.rstrip().split("\n")}) > 1:
            return None
        regions.append(Region("EvenTable", lines.start("table") - start, lines.end("table") - start))
    if "`" in plain or "<!--" in plain:
        found = _CODE_OR_COMMENT.finditer(plain)
        regions += [Region("Code" if match[0][0] == "`" else "Html", *match.span()) for match in found]
    if fence:
        return [*regions, Region("Fenced", len(plain), len(plain) + len(fence[0].rstrip("\r\n")))], fence.end()
    return regions, end
