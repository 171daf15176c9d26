"""What each built-in protocol's own rules ask for, as instructions. Every number comes from the grammar."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.protocols.deep.tiers import budget_of
from thoughtlint.text.words import listed

Demand = tuple[str, str]  # A rule, and what it asks for.


def protocol_demands(grammar: Grammar) -> Iterable[Demand]:
    return _BY_FAMILY[grammar.family](grammar) if grammar.family in _BY_FAMILY else ()


def _names(grammar: Grammar, *names: str) -> list[str]:
    return [grammar.phases[name].short for name in names]


def _sequential(grammar: Grammar) -> Iterator[Demand]:
    decompose, reason, validate, synthesize, verify = _names(
        grammar, "DECOMPOSE", "REASON", "VALIDATE", "SYNTHESIZE", "VERIFY"
    )
    ranges, low = {}, 1
    for name, depth in grammar.numbers["depths"].items():
        ranges[name] = f"{low} to {depth['up_to']}" if low < depth["up_to"] else str(low)
        needs = listed(_names(grammar, *depth["requires"])) or "no phase"
        usual = ", or none stated," if name == "standard" else ""
        yield "phase-skipped", f"Complexity {ranges[name]} ({name}){usual} requires {needs}."
        low = depth["up_to"] + 1
    yield "complexity-mismatch", "Name the depth that goes with your number."
    yield "depth-shallow", f"Do research at complexity {ranges['deep']}, and a second pass at {ranges['exhaustive']}."
    yield "decision-too-early", f"Make no choice in {decompose}."
    yield "trade-off-missing", f"In each entry of {reason}, weigh an alternative or cite the spec."
    yield "checks-missing", f"In {validate}, check the result against the requirements."
    yield "check-unmarked", "Mark every check ✓ or ✗."
    yield "requirement-unchecked", "Check every requirement that the front matter lists, or its `spec:` file."
    yield "check-unresolved", f"Give every failed check a remedy, beside it or in {synthesize}."
    yield "edge-case-unmitigated", "Say what handles each edge case."
    yield "hypothesis-unknown", f"In {verify}, judge only hypotheses that you stated."
    yield "code-in-thinking", "Run no commands or tools inside a block."


def _stepwise(grammar: Grammar) -> Iterator[Demand]:
    yield "sub-problem-unaddressed", f"Leave no step without its {grammar.phases['REASON'].short}."


def _thoughts(grammar: Grammar) -> Iterator[Demand]:
    goal, research, progress, extraction, reasoning, exception, synthesis = _names(
        grammar, "Goal", "Research", "Progress", "Extraction", "Reasoning", "Exception", "Synthesis"
    )
    numbers = grammar.numbers
    yield "thought-type-unknown", "Use only these types. Each may come many times."
    yield "goal-missing", f"Open with {goal}."
    yield (
        "research-missing",
        f"From {numbers['research_from_thoughts']} thoughts up, put {research} before {reasoning}.",
    )
    yield "progress-missing", f"From {numbers['progress_from_thoughts']} thoughts up, include {progress}."
    yield "exception-unaddressed", f"Follow up every {exception} before {synthesis}."
    yield "thought-incomplete", f"Give the reason in {listed([research, reasoning, exception])}."
    yield "thought-incomplete", f"Name the source in {extraction}."
    yield "research-modifies", f"Change nothing during {research}."
    roles = "; ".join(f"{role}: {', '.join(_names(grammar, *types))}" for role, types in numbers["roles"].items())
    yield "role-emphasis", f"If `agent:` names your role, use its types ({roles})."
    openings = "; ".join(f'{spec.short}: "{spec.template}"' for spec in grammar.phases.values() if spec.template)
    yield "thought-wording", f"Keep to each type's sentence ({openings})."


def _deep(grammar: Grammar) -> Iterator[Demand]:
    yield "phase-hidden", "Write the phases in your answer, not only inside `<thought>`."
    yield "thought-too-long", f"Keep a `<thought>` to {grammar.numbers['thought_lines']} lines."
    reasons = [
        f"{reason} ({listed(only)} only)" if only else reason
        for reason, only in grammar.numbers["skip_reasons"].items()
    ]
    notice = "`> ⚠️ PHASE SKIPPED: Phase N — Reason: …`"
    yield "skip-reason", f"To skip a phase, write {notice} in its place. The reason is {listed(reasons, 'or')}."
    yield from _scoring(grammar)
    yield from _sizing(grammar)


def _scoring(grammar: Grammar) -> Iterator[Demand]:
    numbers = grammar.numbers
    weights = [f"{name} {weight}%" for name, weight in numbers["dimensions"].items()]
    yield "dimension-mismatch", f"Score on {listed(weights)}."
    yield "score-range", "Scores run from {} to {}, and the highest is best.".format(*numbers["scale"])
    yield "score-total", "Each total is the sum of score × weight. Work it out; do not estimate."
    yield "approaches-few", f"Stop short of that many approaches only if one leads by {numbers['early_exit_lead']}."
    yield "selection-count", "Select exactly one approach."
    yield "selection-not-best", "If it is not the top scorer, say what speaks against the leader."
    yield "selection-mismatch", "In the summary, select the same approach."
    yield "matrix-mismatch", "In the summary, repeat the same scores."
    yield "door-mismatch", "Give the decision type that the selected approach has."


def _sizing(grammar: Grammar) -> Iterator[Demand]:
    numbers = grammar.numbers
    tiers, reentry = numbers["tiers"], numbers["reentry"]
    starts = [f"Tier {name} from a score of {tier['from_score']}" for name, tier in tiers.items()]
    budgets = [f"{budget_of(int(name), grammar)} calls at Tier {name}" for name in tiers]
    shares = [f"{'/'.join(map(str, tier['calls']))} at Tier {name}" for name, tier in tiers.items()]
    yield "tier-mismatch", f"Take {listed(starts)}, and give the same tier in the audit."
    yield "tier-capped", f"With no graph, go no higher than Tier {numbers['tier_without_graph']}."
    yield "calls-without-graph", "With no graph, make no graph calls."
    yield "budget-allocation", f"The allocation is {listed(budgets)}."
    yield "budget-exceeded", f"In Phases 1 to 4, make at most these calls: {listed(shares)}."
    yield "override-invalid", "An override moves one tier, gives its reason, and makes the method agent-override."
    yield (
        "escalation-invalid",
        f"Escalate only T1→T2, once, with a reason, when over {numbers['escalation_over_nodes']} nodes are affected.",
    )
    yield (
        "reentry-invalid",
        f"Go back only from Phase 3 to Phase 2, once, at Tier {reentry['tier']}, with {reentry['calls']} more calls: "
        f"when {reentry['downstream_nodes']} or more downstream nodes make up {reentry['graph_percent']}% of the "
        f"graph or more, and under {reentry['surveyed_under_percent']}% were surveyed.",
    )
    yield "ledger-format", f"Log each tool call as `CODE | summary` ({', '.join(grammar.terms)})."
    yield "ledger-count", "In the audit, count the ledger's lines exactly."


def _chains(grammar: Grammar) -> Iterator[Demand]:
    numbers = grammar.numbers
    analyses = listed([f"{short} ({name})" for short, name in numbers["analyses"].items()], "or")
    yield "value-invalid", f"Write a chain in YAML. Each analysis in it is {analyses}."
    for name, chain in numbers["chains"].items():
        yield "chain-shape", f"The {chain['kind']} {name} is: {', '.join(chain['stages'])}."
        if chain["inputs"]:
            yield "field-missing", f"Give {name} the inputs {listed(chain['inputs'])}."
    for edge in numbers["rejected_edges"]:
        yield "chain-edge", f"Do not feed {edge['from']} straight into {edge['to']}: {edge['why']}."
    yield "grounding-missing", "Start with a research stage."
    yield "pattern-impure", "In a pattern, use no adapter, and each analysis once."
    yield "adapter-invalid", "Give every adapter `max_invocations`, keep to it, and give it no findings of its own."
    yield "refuted-forecast", "Do not forecast a claim that AC refuted."
    yield "claim-mismatch", "After AC, give DF its `final_claim` word for word as `decision`."
    yield "assumption-misrouted", "Give DF only with-basis assumptions, and list those without one in `coverage_gaps`."
    yield "gap-order", "Order `coverage_gaps` by falling structural importance, with equal ones in `tie_groups`."
    yield "not-converged", "Do not go on from a TA that is refinement-needed."
    yield "fallback-undeclared", "If the chain has `validation_tier: Fallback`, say so in every output."
    yield "weights-sum", "Make TA's weights add up to 100."
    yield "score-total", "Each TA total is the sum of rank × weight ÷ 100, and the lowest wins."


def _react(grammar: Grammar) -> Iterator[Demand]:
    observation, thought = _names(grammar, "Observation", "Thought")
    failed, exception = grammar.words["failed"][0], grammar.words["exception"][0]
    yield "action-repeated", "Never make the same call with the same input twice running."
    yield "failure-ignored", f"If you use tags, follow `{observation} [{failed}]:` with `{thought} [{exception}]:`."


def _numbered(grammar: Grammar) -> Iterator[Demand]:
    yield "field-missing", "Give `thought`, `thoughtNumber`, `totalThoughts` and `nextThoughtNeeded` in each."
    yield "field-missing", "Give a branch its `branchId`."
    yield "step-number", "Count `thoughtNumber` up from 1, with no gap. `totalThoughts` may grow."
    yield "reference-invalid", "In `revisesThought` and `branchFromThought`, name an earlier thought."
    yield "run-unfinished", "End with `nextThoughtNeeded: false`."
    yield "thought-after-end", "Add no thought after the last."


def _matrix(grammar: Grammar) -> Iterator[Demand]:
    yield "weights-sum", "Give each criterion a weight, and make the weights add up to 100%."
    yield "score-range", "Keep every score within one scale."
    yield "score-total", "Each total is the sum of score × weight. Work it out; do not estimate."


_BY_FAMILY: dict[str, Callable[[Grammar], Iterable[Demand]]] = {
    "sequential-thinking": _sequential,
    "stepwise-thinking": _stepwise,
    "thought-protocol": _thoughts,
    "deep-reasoning": _deep,
    "reasoning-chain": _chains,
    "react": _react,
    "mcp-sequential-thinking": _numbered,
    "decision-matrix": _matrix,
}
