"""A scoring table by itself. The table's reader and rules are shared, since runs hold tables too."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.run import Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.decision_matrix.runs import with_choices
from thoughtlint.rules import matrix
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.rules.matrix import score_range, score_total, selection_not_best, weights_sum
from thoughtlint.writing.catalogue import RUN, Template
from thoughtlint.writing.drafts import todo
from thoughtlint.writing.item_style import table_row


class DecisionMatrix(Protocol):
    rules = rules_in(matrix)

    def beside(self, own: Sequence[Subject], others: Sequence[Subject]) -> Sequence[Subject]:
        return with_choices(own, others)

    def markdown_templates(self, size: int | None, run: Run | None, before: int | None) -> Iterable[Template]:
        yield Template(RUN, self.grammar.title, self.grammar.help, partial(_blank_matrix, self.grammar), whole=True)

    def instructions(self) -> Iterator[Instruction]:
        yield weights_sum, "Give each criterion a weight, and make the weights add up to 100%."
        yield weights_sum, "Put each weight in its column's header. The form's weights and its size are examples."
        yield score_range, "Score every option on every criterion from 1 to 5, with 5 best, so a low cost scores high."
        yield score_total, "Each total is the sum of score × weight. Work it out; do not estimate."
        yield selection_not_best, "Under the table, write `Decision: OPTION, because …`."
        yield selection_not_best, "If it is not the top scorer, say what speaks against the leader."


def _blank_matrix(grammar: Grammar) -> str:
    weights = grammar.numbers["weights"]
    header = ["Option", *(f"{todo('criterion')} ({weight}%)" for weight in weights), "Total"]
    row = table_row([todo("option"), *[todo("score")] * len(weights), todo("total")])
    return "\n".join([table_row(header), "|---" * len(header) + "|", *[row] * grammar.numbers["options"]])


PROTOCOL = DecisionMatrix
