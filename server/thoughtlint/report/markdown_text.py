"""Users' text inside a line of Markdown, where it must stay text.

A backslash does not stop a code host from making a link of `@name`, `#12` or an address. A code span does.
"""

from itertools import groupby

from thoughtlint.text.patterns import lazy
from thoughtlint.text.printable import printable
from thoughtlint.text.words import excerpt

_WIDTH = 300
_MAY_BE_MARKUP = lazy(r"(?i)[\\`*_\[\]<>&@#~|$]|:\S|www\.|gh-\d|[0-9a-f]{7}")
_BACKTICKS = lazy("`+")


def code(text: str) -> str:
    return verbatim(excerpt(text, _WIDTH))


def verbatim(text: str) -> str:
    """Whole, and with its spaces, as a path must be."""
    text = printable(text)
    fence = "`" * (max(map(len, _BACKTICKS.findall(text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def prose(text: str) -> str:
    """Not for the start of a line. Only the words that could be taken for markup become code."""
    words = printable(excerpt(text, _WIDTH)).split()
    stretches = groupby(words, key=lambda word: bool(_MAY_BE_MARKUP.search(word)))
    return " ".join(code(" ".join(own)) if is_risky else " ".join(own) for is_risky, own in stretches)
