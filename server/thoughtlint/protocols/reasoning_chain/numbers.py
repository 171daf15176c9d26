"""The grammar's `numbers`. Its comments say what each one means."""

from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key


class RejectedEdge(NamedTuple):
    earlier: str
    later: str
    between: str
    why: str


class NamedChain(NamedTuple):
    kind: str
    stages: list[str]
    inputs: list[str]


class ChainNumbers(NamedTuple):
    analyses: dict[str, str]
    rejected_edges: list[RejectedEdge]
    chains: dict[str, NamedChain]

    def analysis_named(self, text: str) -> str:
        """The abbreviation of the analysis that the text names, or nothing."""
        key = name_key(text)
        for short, name in self.analyses.items():
            if key in map(name_key, (short, name, name + short, short + name)):
                return short
        return ""


@lru_cache(maxsize=16)
def numbers_of(grammar: Grammar) -> ChainNumbers:
    raw = grammar.numbers
    edges = [RejectedEdge(edge["from"], edge["to"], edge["between"], edge["why"]) for edge in raw["rejected_edges"]]
    return ChainNumbers(raw["analyses"], edges, {name: NamedChain(**chain) for name, chain in raw["chains"].items()})
