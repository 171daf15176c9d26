"""The grammar's `numbers`."""

from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.text.tuples import NamedTuple


class ThoughtNumbers(NamedTuple):
    research_from_thoughts: int
    progress_from_thoughts: int
    roles: dict[str, list[str]]


@lru_cache(maxsize=16)
def numbers_of(grammar: Grammar) -> ThoughtNumbers:
    return ThoughtNumbers(**grammar.numbers)
