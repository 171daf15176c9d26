"""The grammar's `numbers`. Its comments say what each one means."""

from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.text.tuples import NamedTuple


class Depth(NamedTuple):
    up_to: int
    requires: list[str]


class SequentialNumbers(NamedTuple):
    depths: dict[str, Depth]
    trace_from_complexity: int


@lru_cache(maxsize=16)
def numbers_of(grammar: Grammar) -> SequentialNumbers:
    depths = {name: Depth(**depth) for name, depth in grammar.numbers["depths"].items()}
    return SequentialNumbers(**grammar.numbers)._replace(depths=depths)
