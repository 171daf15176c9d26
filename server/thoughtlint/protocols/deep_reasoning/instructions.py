"""What the protocol's own rules ask of an agent. Every number comes from the grammar."""

from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.deep_reasoning.calls_made import tools_by_code
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.rules.budget import (
    budget_allocation,
    budget_exceeded,
    calls_without_graph,
    reentry_invalid,
)
from thoughtlint.protocols.deep_reasoning.rules.evidence import graph_unused
from thoughtlint.protocols.deep_reasoning.rules.ledger import ledger_count, ledger_format
from thoughtlint.protocols.deep_reasoning.rules.phases import (
    approaches_few,
    phase_hidden,
    skip_reason,
    thought_too_long,
)
from thoughtlint.protocols.deep_reasoning.rules.selection import (
    dimension_mismatch,
    door_mismatch,
    matrix_mismatch,
    selection_count,
    selection_mismatch,
)
from thoughtlint.protocols.deep_reasoning.rules.tiers import (
    escalation_invalid,
    override_invalid,
    tier_capped,
    tier_mismatch,
)
from thoughtlint.protocols.deep_reasoning.tiers import budget_of
from thoughtlint.rules.base import Instruction
from thoughtlint.rules.fields import field_missing
from thoughtlint.rules.matrix import score_range, score_total, selection_not_best
from thoughtlint.text.words import listed


def own_instructions(grammar: Grammar) -> Iterator[Instruction]:
    yield phase_hidden, "Write the phases in your answer, not only inside `<thought>`."
    yield thought_too_long, f"Keep a `<thought>` to {numbers_of(grammar).thought_lines} lines."
    reasons = [
        f"{reason} ({listed(only)} only)" if only else reason
        for reason, only in numbers_of(grammar).skip_reasons.items()
    ]
    notice = "`> ⚠️ PHASE SKIPPED: Phase N — Reason: …`"
    yield skip_reason, f"To skip a phase, write {notice} in its place. The reason is {listed(reasons, 'or')}."
    yield skip_reason, "Having no graph is no reason to skip a phase."
    yield from _scoring(grammar)
    yield from _detecting()
    yield from _sizing(grammar)
    yield from _logging(grammar)


def _scoring(grammar: Grammar) -> Iterator[Instruction]:
    numbers = numbers_of(grammar)
    weights = [f"{name} {weight}%" for name, weight in numbers.dimensions.items()]
    yield dimension_mismatch, f"Score on {listed(weights)}."
    yield score_range, "Scores run from {} to {}, and the highest is best.".format(*numbers.scale)
    yield score_range, "That holds for a risk or a cost too: the smaller it is, the higher it scores."
    yield score_total, "Each total is the sum of score × weight. Work it out; do not estimate."
    yield approaches_few, "Weigh approaches that differ in kind: a small change, a balanced one and a redesign."
    yield selection_count, "Select exactly one approach."
    yield selection_not_best, "If it is not the top scorer, say what speaks against the leader."
    yield selection_mismatch, "In the summary, select the same approach."
    yield matrix_mismatch, "In the summary, keep every row of Phase 2, with the same scores."
    yield door_mismatch, "Give the decision type of the selected approach: Two-Way if it is easy to undo, else One-Way."
    yield field_missing, "In Phase 4, name each rejected approach by its letter, and give a real check as Verification."


def _detecting() -> Iterator[Instruction]:
    yield (
        tier_mismatch,
        "Score the request in Step 0: 1 for one function or module, 2 for work across modules, and 3 for Tier 3 "
        "keywords (redesign, migration, architecture, cross-cutting) or a comparison of three options or more.",
    )
    yield (
        tier_mismatch,
        "The graph is the project's code graph, if you have MCP tools for one. With it, call `graph_god_nodes` and add "
        "1 for up to 50 nodes, 2 for up to 200 or 3 for more, and 1 more if a node has over 40 edges. Without it, "
        'write "no graph", multiply by 1.5 and round down.',
    )


def _logging(grammar: Grammar) -> Iterator[Instruction]:
    codes = [f"{code} for `{tool}`" for code, tool in tools_by_code(grammar).items()]
    yield ledger_format, f"Under MCP Results Ledger, log each graph call as `CODE | summary`: {listed(codes)}."
    yield (
        ledger_count,
        'In the audit, count those lines exactly. With no calls, the ledger says "No calls", and the count is 0.',
    )
    yield ledger_count, "Log only calls that you made in this turn, and count every one of them in MCP Budget."


def _sizing(grammar: Grammar) -> Iterator[Instruction]:
    numbers = numbers_of(grammar)
    tiers, reentry = numbers.tiers, numbers.reentry
    starts = [f"Tier {name} from a score of {tier.from_score}" for name, tier in tiers.items()]
    budgets = [f"{budget_of(name, grammar)} calls at Tier {name}" for name in tiers]
    shares = [f"{'/'.join(map(str, tier.calls))} at Tier {name}" for name, tier in tiers.items()]
    yield tier_mismatch, f"Take {listed(starts)}, and give the same tier in the audit."
    yield tier_capped, f"With no graph, go no higher than Tier {numbers.tier_without_graph}."
    yield calls_without_graph, "Only graph calls count toward the budget, so with no graph 0 are used."
    yield graph_unused, "With a graph, ground the phases in calls to it. The call of Step 0 counts in Phase 1."
    yield budget_allocation, f"The allocation is {listed(budgets)}."
    yield budget_exceeded, f"In Phases 1 to 4, make at most these calls: {listed(shares)}."
    yield override_invalid, "An override moves one tier, gives its reason, and makes the method agent-override."
    yield override_invalid, "Never override downward if the request has Tier 3 keywords."
    yield (
        escalation_invalid,
        f"At Tier 1, if Phase 2 finds over {numbers.escalation_over_nodes} affected nodes, go on at Tier 2, and give "
        "Tier 2 and `T1→T2: reason` in the audit. There is no other escalation.",
    )
    yield (
        reentry_invalid,
        f"Go back only from Phase 3 to Phase 2, once, at Tier {reentry.tier}, with {reentry.calls} more calls: "
        f"when {reentry.downstream_nodes} or more downstream nodes make up {reentry.graph_percent}% of the "
        f"graph or more, and under {reentry.surveyed_under_percent}% were surveyed.",
    )
