"""Where a new entry or key can go in YAML without coming between another and its comments."""

from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source

_BEFORE_DASH = lazy(r"(?:[&!]\S*+|\s++|#[^\r\n]*+)*+")
_PROPERTIES = lazy(r"(?:(?<![^\s\[{,])[&!][^\s\[\]{},]*+[ \t]++)++\Z")
_ABOUT_THE_FILE = lazy(r"#!|#[ \t]*(?:thoughtlint-(?:protocol|disable-file)|yaml-language-server)")
_NEXT_LINE = lazy(r"(?:\r\n?|\n)(?P<margin>[ \t]*+)(?P<text>[^\r\n]*+)")
_KEEPS_BLANK_LINES = lazy(r"[|>]\d?\+")
_TRAILING_COMMENT = lazy(r"[ \t]*+(?P<comma>,?)[ \t]*+(?<=[ \t])#")
_LONGEST_PROPERTIES = 200


def first_dash(source: Source, node: Node) -> int:
    """Of a block list, which may open with an anchor or a tag."""
    before = _BEFORE_DASH.match(source.text, node.span.start)
    return before.end() if before else node.span.start


def with_properties(source: Source, start: int) -> int:
    """A scalar's span leaves out its anchor and its tag."""
    properties = _PROPERTIES.search(source.text, max(start - _LONGEST_PROPERTIES, 0), start)
    return properties.start() if properties else start


def above_comments(source: Source, offset: int) -> int:
    """The start of this line, or of the comment lines that stand directly above it."""
    start = source.line_start(offset)
    while start:
        end = start - (2 if source.text.endswith("\r\n", 0, start) else 1)
        line = source.before(end).lstrip()
        if not line.startswith("#") or _ABOUT_THE_FILE.match(line):
            break
        start = source.line_start(end)
    return start


def is_silenced_entry(source: Source, start: int) -> bool:
    """Whether a key shares its line with a dash, under a comment that silences that line. It must then stay there."""
    comments = source.text[above_comments(source, start) : source.line_start(start)]
    return "thoughtlint-disable-next-line" in comments and bool(source.before(start).strip())


def below(source: Source, node: Node, end: int, column: int) -> int:
    """The end of the last line that belongs to a node: comments that are indented past `column` are still its own."""
    while not node.borrowed and (node.items or node.pairs):
        node = node.items[-1] if node.items else list(node.pairs)[-1].value
    keeps_blanks = node.style in ("|", ">") and _KEEPS_BLANK_LINES.match(source.text, node.span.start)
    end = at = source.line_end(end)
    while (line := _NEXT_LINE.match(source.text, at)) and line.start("margin") < len(source.text):
        at = line.end()
        if line["text"] and not (line["text"].startswith("#") and len(line["margin"]) > column):
            break
        if line["text"] or keeps_blanks:
            end = at
    return end


def comma_before_comment(source: Source, end: int) -> str | None:
    """In brackets: the comma or nothing, where a comment follows on this line. Else None."""
    comment = _TRAILING_COMMENT.match(source.text, end)
    return comment["comma"] if comment else None
