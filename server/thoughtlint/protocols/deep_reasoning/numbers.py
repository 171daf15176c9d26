"""The grammar's `numbers`. Its comments say what each one means."""

from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.text.tuples import NamedTuple


class Tier(NamedTuple):
    from_score: int
    calls: list[int]

    @property
    def budget(self) -> int:
        return sum(self.calls)


class ReentryLimits(NamedTuple):
    tier: int
    calls: int
    downstream_nodes: int
    graph_percent: int
    surveyed_under_percent: int


class DeepNumbers(NamedTuple):
    tiers: dict[int, Tier]
    tier_without_graph: int
    dimensions: dict[str, int]
    dimension_aliases: dict[str, list[str]]
    scale: list[int]
    early_exit_lead: float
    thought_lines: int
    escalation_over_nodes: int
    reentry: ReentryLimits
    highlights: int
    skip_reasons: dict[str, list[str]]


@lru_cache(maxsize=16)
def numbers_of(grammar: Grammar) -> DeepNumbers:
    raw = grammar.numbers
    tiers = {int(name): Tier(**tier) for name, tier in raw["tiers"].items()}
    return DeepNumbers(**raw)._replace(tiers=tiers, reentry=ReentryLimits(**raw["reentry"]))
