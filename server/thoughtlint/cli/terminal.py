"""Exit codes, and what every command prints."""

import sys

from thoughtlint.text.printable import printable, without_controls

CLEAN, FOUND, TROUBLE = 0, 1, 2


def print_document(text: str) -> None:
    """A pipe or a file needs the text as it is. A terminal must not be driven by it."""
    if sys.stdout.isatty():
        text = "\n".join(without_controls(line.removesuffix("\r")) for line in text.split("\n"))
    sys.stdout.write(text)


def complain(message: str) -> None:
    print(f"thoughtlint: {printable(message)}", file=sys.stderr)
