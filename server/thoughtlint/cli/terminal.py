"""Exit codes, and text that is safe to print."""

from __future__ import annotations

import sys

from thoughtlint.text.patterns import lazy

CLEAN, FOUND, TROUBLE = 0, 1, 2

# Control characters, those that reorder text on the screen, and those that UTF-8 or XML cannot hold.
_UNPRINTABLE = lazy("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line in which nothing from a document can drive the terminal. Each character keeps its column."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)


def complain(message: str) -> None:
    for line in message.split("\n"):
        print(f"thoughtlint: {printable(line)}", file=sys.stderr)
