"""Regular expressions that cost nothing until they are used. One check uses few of the many that we declare."""

import re
import sys
from typing import Any, cast

# Before 3.11.5, as in Debian 12, a group with a possessive quantifier keeps the part of a repetition that failed.
_MISREADS_POSSESSIVES = sys.version_info < (3, 11, 5)
_PIECE = (
    r"(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*\]"  # In an escape or a class, a bracket is no group's.
    r"|(?P<opens>\()|(?P<closes>\))(?:(?:[*+?]|\{[0-9,]+\})(?P<possessive>\+))?|."
)


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        # Kept on the instance, so that from now on a call goes straight to the compiled pattern.
        found = vars(self)[name] = getattr(compiled(self.pattern, self._flags), name)
        return found


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. Call the result's own methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))


def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, and right on every Python that we run on."""
    return re.compile(with_atomic_groups(pattern) if _MISREADS_POSSESSIVES else pattern, flags)


def with_atomic_groups(pattern: str) -> str:
    """Each `(…)*+` as `(?>(…)*)`, which means the same, and takes more memory."""
    pieces: list[str] = []
    opened: list[int] = []
    for piece in re.finditer(_PIECE, pattern):
        if piece["opens"]:
            opened.append(len(pieces))
        pieces.append(piece[0])
        if piece["closes"]:
            start = opened.pop()
            if piece["possessive"]:
                pieces[start], pieces[-1] = "(?>(", f"{piece[0][:-1]})"
    return "".join(pieces)
