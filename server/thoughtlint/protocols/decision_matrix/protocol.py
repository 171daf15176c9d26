"""A scoring table by itself. The table's reader and rules are shared, since runs hold tables too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.run import Run
from thoughtlint.protocols.base import Protocol
from thoughtlint.rules import matrix
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.rules.matrix import score_range, score_total, weights_sum
from thoughtlint.writing.catalogue import RUN, Template
from thoughtlint.writing.drafts import todo
from thoughtlint.writing.item_style import table_row


class DecisionMatrix(Protocol):
    rules = rules_in(matrix)

    def markdown_templates(self, size: int | None, run: Run | None, before: int | None) -> Iterable[Template]:
        yield Template(RUN, self.grammar.title, self.grammar.help, partial(_blank_matrix, self.grammar), whole=True)

    def instructions(self) -> Iterator[Instruction]:
        yield weights_sum, "Give each criterion a weight, and make the weights add up to 100%."
        yield score_range, "Keep every score within one scale."
        yield score_total, "Each total is the sum of score × weight. Work it out; do not estimate."


def _blank_matrix(grammar: Grammar) -> str:
    weights = grammar.numbers["weights"]
    header = ["Option", *(f"{todo('criterion')} ({weight}%)" for weight in weights), "Total"]
    row = table_row([todo("option"), *[todo("score")] * len(weights), todo("total")])
    return "\n".join([table_row(header), "|---" * len(header) + "|", *[row] * grammar.numbers["options"]])


PROTOCOL = DecisionMatrix
