"""A unified diff. That of `difflib` takes minutes where thousands of like lines change."""

import io
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein, Opcode

_CONTEXT = 3


def unified_diff(name: str, before: str, after: str) -> str:
    old, new = _lines(before), _lines(after)
    numbers = {line: at for at, line in enumerate(old + new)}  # Texts would be compared by their hashes alone.
    steps = Levenshtein.opcodes([numbers[line] for line in old], [numbers[line] for line in new])
    changes = [step for step in steps if step.tag != "equal"]
    lines = (line for hunk in _hunks(changes) for line in _written(hunk, old, new))
    ended = (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return f"--- {name}\n+++ {name}\n{''.join(ended)}"


def _lines(text: str) -> list[str]:
    """As `patch` counts them: only LF ends one."""
    return io.StringIO(text, newline="\n").readlines()


def _hunks(changes: list[Opcode]) -> list[list[Opcode]]:
    hunks: list[list[Opcode]] = []
    for change in changes:
        if not hunks or change.src_start - hunks[-1][-1].src_end > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
    return hunks


def _written(hunk: list[Opcode], old: list[str], new: list[str]) -> Iterator[str]:
    first, last = hunk[0], hunk[-1]
    above, below = min(_CONTEXT, first.src_start), min(_CONTEXT, len(old) - last.src_end)
    at, end = first.src_start - above, last.src_end + below
    yield f"@@ -{_range(at, end)} +{_range(first.dest_start - above, last.dest_end + below)} @@\n"
    for change in hunk:
        yield from (f" {line}" for line in old[at : change.src_start])
        yield from (f"-{line}" for line in old[change.src_start : change.src_end])
        yield from (f"+{line}" for line in new[change.dest_start : change.dest_end])
        at = change.src_end
    yield from (f" {line}" for line in old[at:end])


def _range(start: int, end: int) -> str:
    """An empty one is named by the line before it."""
    return f"{start + 1},{end - start}" if start < end else f"{start},0"
