"""The formats that print a finding at a time."""

import os
from typing import TextIO

from thoughtlint.cli.outcome import Outcome
from thoughtlint.engine.diagnostics import Diagnostic
from thoughtlint.files.quoted import QuotedDiagnostic
from thoughtlint.text.printable import printable

_COLOURS = {"error": "bold red", "warning": "bold yellow", "info": "bold blue"}
_WIDTH = 140


def print_concise(outcome: Outcome, stream: TextIO) -> None:
    stream.writelines(quoted.heading + "\n" for quoted in outcome.findings)


def print_json(outcome: Outcome, stream: TextIO) -> None:
    import json

    found = [quoted.diagnostic for quoted in outcome.findings]
    found += [_not_checked(path, cause) for path, cause in outcome.unchecked.items() if os.path.lexists(path)]
    rows = ",\n ".join(json.dumps(one.as_json()) for one in sorted(found, key=lambda one: one.path or ""))
    stream.write(f"[{rows}]\n")


def _not_checked(path: str, cause: str) -> Diagnostic:
    return Diagnostic(path, 1, 1, 1, 1, "not-checked", "error", "none", f"Not checked: {cause.rstrip('.')}.", ())


def print_text(outcome: Outcome, stream: TextIO) -> None:
    frames = map(_frame, outcome.findings)
    if outcome.findings and stream.isatty():
        from rich.console import Console
        from rich.text import Text

        console = Console(file=stream, soft_wrap=True)
        for frame in frames:
            console.print(Text.assemble(*frame), end="")
    else:
        stream.writelines(text for frame in frames for text, _ in frame)


def _frame(quoted: QuotedDiagnostic) -> list[tuple[str, str]]:
    """A finding with its source line, as pieces of text and their styles."""
    found = quoted.diagnostic
    before, marked, after = _window(quoted)
    label = f"turn {quoted.turn.number}" if quoted.turn else str(found.line)
    margin, colour = " " * len(label), _COLOURS[found.level]
    pieces = [
        (printable(f"{quoted.path}:{found.line}:{found.column}: "), "bold"),
        (f"{found.level}[{found.rule}]", colour),
        (f" {printable(found.message)}\n", ""),
        (f" {label} | ", "dim"),
        (f"{before}{marked}{after}\n", ""),
        (f" {margin} | ", "dim"),
        (" " * _width(before) + "^" * max(_width(marked), 1) + "\n", colour),
    ]
    if quoted.turn and not quoted.turn.number:
        del pieces[3:]
    for fix in found.fixes[:1]:
        pieces.append((f" {margin} = fix: {printable(fix.title)}{'' if fix.safe else ' (unsafe)'}\n", "green"))
    return [*pieces, ("\n", "")]


def _window(quoted: QuotedDiagnostic) -> list[str]:
    """As much of the line as fits: what is before the finding, under it, and after it."""
    found, line = quoted.diagnostic, quoted.line
    start, end = found.column - 1, found.end_column - 1 if found.end_line == found.line else len(line)
    if quoted.turn:
        start, end = quoted.turn.start, quoted.turn.end
    left = max(min(start - _WIDTH // 2, len(line) - _WIDTH), 0)
    right = left + _WIDTH
    end = min(end, right)
    text = printable(line[left:right].replace("\t", " "))
    before = ("…" if left else "") + text[: start - left]
    after = text[end - left :] + ("…" if len(line) > right else "")
    return [before, text[start - left : end - left], after]


def _width(text: str) -> int:
    """In cells of the terminal, where an accent takes none and a Chinese character two."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    visible = (char for char in text if category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in visible)
