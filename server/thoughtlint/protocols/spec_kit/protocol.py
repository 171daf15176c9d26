"""The grammar says all that there is to say of IDs. This adds the two rules that read prose."""

from collections.abc import Iterator

from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.spec_kit import rules as own_rules
from thoughtlint.protocols.spec_kit.plan import Plan
from thoughtlint.rules.base import Instruction, rules_in


class SpecKit(Protocol):
    rules = rules_in(own_rules)
    ids_class = Plan

    def instructions(self) -> Iterator[Instruction]:
        marker = self.grammar.words["question"][0]
        yield own_rules.question_open, f"Mark what you do not know as `[{marker}: …]`. Settle each before the tasks."
        yield own_rules.count_mismatch, "If you state how many tasks there are, count them, and keep the count true."


PROTOCOL = SpecKit
