"""The ids that a text names: `H1–H3`, `(R1, R2)`, `sub-problems 2 and 4`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

_MEMBER = lazy(r"(?P<joint>\D*)(?P<number>\d+)")
_RANGE_JOINT = lazy(r"\s?(?:[–-]|\.\.|to|through)", re.I)
_HIGHEST = 99


class Citation(NamedTuple):
    """One id, or a range of them."""

    prefix: str  # In lower case.
    first: int
    last: int


@lru_cache(maxsize=64)
def _patterns(ids: frozenset[str]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A list of ids, and the prefix that one of its members ends with."""
    prefix = "|".join(sorted(map(re.escape, ids), key=lambda pattern: (-len(pattern), pattern)))
    more = rf"(?:\s?(?:[,&/+–-]|\.\.|,? ?and|to|through)\s?(?:(?:{prefix})-?)?\d{{1,4}})*"
    listed = rf"(?<![a-z\d])(?:{prefix})s?[ #-]?\d{{1,4}}{more}(?!\d)"
    return re.compile(listed, re.I), re.compile(rf"({prefix})s?[ #-]?$", re.I)


def citations(text: str, ids: frozenset[str]) -> Iterator[Citation]:
    if not ids:
        return
    listed, own_prefix = _patterns(ids)
    for group in listed.finditer(text):
        prefix, previous = "", None
        for member in _MEMBER.finditer(group[0]):
            named, number = own_prefix.search(member["joint"]), int(member["number"])
            prefix = named[1].lower() if named else prefix
            first = previous if previous is not None and _RANGE_JOINT.match(member["joint"]) else number
            yield Citation(prefix, min(first, number), number)
            previous = number


def is_only_citations(text: str, ids: frozenset[str]) -> bool:
    return bool(ids) and not any(map(str.isalnum, _patterns(ids)[0].sub("", text)))


def named_numbers(text: str, ids: frozenset[str], highest: int = _HIGHEST) -> set[str]:
    """A range counts up to `highest`, and its own two ends."""
    numbers: set[int] = set()
    reached = 0
    for first, last in sorted(cited[1:] for cited in citations(text, ids)):
        numbers.update((first, last), range(max(first, reached), min(last, highest + 1)))
        reached = max(reached, last)
    return set(map(str, numbers))
