"""A line that says how far a long run has come."""

import sys
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

_QUIET_SECONDS = 0.5  # Most runs are over by then, and show nothing.
_REDRAW_SECONDS = 0.1


def with_progress(files: Sequence[T]) -> Iterator[T]:
    """Shows on standard error, in a terminal only, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield from files
        return
    due, line = monotonic() + _QUIET_SECONDS, ""
    try:
        for done, file in enumerate(files):
            if (now := monotonic()) >= due:
                due, line = now + _REDRAW_SECONDS, f"Checking file {done + 1:,} of {len(files):,}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield file
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
