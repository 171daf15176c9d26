"""What CommonMark finds in a stretch of Markdown, by way of pyromark."""

import re
from typing import Any

from thoughtlint.syntax.ansi import without_colours
from thoughtlint.syntax.limits import MAX_DEPTH
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

_NEEDS_PARSER = lazy(r"[`|#<>=\t]|~~~|--|\*\*\*|___|/\*|    |(?:[-*+] ){9}")
_SOFT_TAG = lazy(r"<(?!!--|/?(?:pre|script|style)\b)")
_MDX_OPENING = lazy(r"\{ ?/\*(?=\**(?:[\w\s?]|\Z))")
_MDX_CLOSING = lazy(r"\*/ ?\}")
_NOTE = lazy(r"(?<![^\r\n])([ \t]*+)(?:(?:!!!|\?\?\?\+?) (?=\w)|===[!+]{0,2} (?=[\"']))([^\r\n]*)")
_WIDE_SPACES = "\u00a0\u202f\u2007\u3000"
_NESTING = ("Item", {"BlockQuote": None})
_OF_NO_USE = ("Paragraph", "Item", "Strong", "Emphasis")  # The most common of those that give no region.
# Added to what is parsed. A fence or comment that is still open swallows it.
PROBE = "\n\n#"


class Region(NamedTuple):
    kind: str
    start: int
    end: int
    level: int = 0


TOO_DEEP = Region("TooDeep", 0, 0)


def parse(text: str) -> list[Region]:
    """What CommonMark finds. A region that ends past the text is a fence or comment that is still open."""
    text = without_colours(text)
    if not _NEEDS_PARSER.search(text):
        return []
    import pyromark

    narrow = _narrowed(text) + PROBE
    regions, depth = [], 0
    events: Any = pyromark.events_with_range(narrow, options=pyromark.Options.ENABLE_TABLES)
    for event, place in events:
        if "Text" in event or (start := place["start"]) >= len(text):
            continue
        if "Start" in event:
            depth += event["Start"] in _NESTING
            if depth > MAX_DEPTH:
                return [TOO_DEEP]
            if event["Start"] == "Item" and _NOTE.match(text, narrow.rfind("\n", 0, start) + 1):
                regions.append(Region("Note", start, min(place["end"], len(text))))
            elif event["Start"] not in _OF_NO_USE and (region := _block(event["Start"], start, place["end"], narrow)):
                regions.append(region)
        elif "End" in event:
            depth -= event["End"] in _NESTING
        elif "Code" in event or event == "Rule":
            regions.append(Region("Rule" if event == "Rule" else "Code", start, place["end"]))
        elif "InlineHtml" in event:
            regions.append(Region("Html", start, place["end"]))
    return regions


def with_plain_spaces(text: str) -> str:
    for space in () if text.isascii() else _WIDE_SPACES:
        text = text.replace(space, " ")
    return text


def _narrowed(text: str) -> str:
    """One byte a character, so that pyromark's offsets are ours. Tags are hidden, as they swallow the lines below."""
    text = with_plain_spaces(text)
    if "!!!" in text or "???" in text or "===" in text:
        text = _NOTE.sub(_as_list_item, text)
    narrow = text.encode("ascii", "replace").decode()
    narrow = _SOFT_TAG.sub("?", narrow.replace("\r\n", " \n").replace("\r", "\n"))
    return _with_mdx_comments(narrow) if "/*" in narrow else narrow


def _as_list_item(note: re.Match[str]) -> str:
    """A MkDocs note or tab holds the lines that are indented by four beneath it, just as this item does."""
    return f"{note[1]}-   ".ljust(len(note[0]), "x")


def _with_mdx_comments(narrow: str) -> str:
    """They are written as `<?` and `?>`, which CommonMark treats as it does a comment."""
    opened = _MDX_OPENING.sub(lambda mark: "<?".ljust(len(mark[0]), "x"), narrow.replace("?>", "??"))
    return _MDX_CLOSING.sub(lambda mark: "?>".rjust(len(mark[0]), "x"), opened)


def _block(tag: Any, start: int, end: int, narrow: str) -> Region | None:
    end_in_text = min(end, len(narrow) - len(PROBE))
    if tag in ("TableCell", "TableRow", "TableHead"):
        return Region(tag, start, end_in_text)
    if tag == "HtmlBlock":
        return Region("Html" if narrow[start:end].lstrip().startswith(("<!", "<?")) else "Fenced", start, end)
    if isinstance(tag, dict) and "Heading" in tag:
        return Region("Heading", start, end_in_text, int(tag["Heading"]["level"][1]))
    if isinstance(tag, dict) and "CodeBlock" in tag:
        return Region("Indented" if tag["CodeBlock"] == "Indented" else "Fenced", start, end)
    return None
