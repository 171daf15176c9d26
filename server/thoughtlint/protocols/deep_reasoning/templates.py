"""The parts of deep reasoning that are computed: the matrix, the budget, the skip notice and the records."""

from collections.abc import Sequence
from typing import Any

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.model.run import Prefill
from thoughtlint.protocols.deep_reasoning.ledger import Ledger
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.outline import OPTIONS
from thoughtlint.protocols.deep_reasoning.tiers import budget_of
from thoughtlint.writing.data import hint_for, schema_at, skeleton
from thoughtlint.writing.drafts import choice, todo
from thoughtlint.writing.item_style import table_row


def skip_reasons(specs: Sequence[PhaseSpec], grammar: Grammar) -> list[str]:
    """Those that excuse all of these phases."""
    names = {spec.name for spec in specs}
    return [reason for reason, only in numbers_of(grammar).skip_reasons.items() if not only or names <= set(only)]


def skip_notice(spec: PhaseSpec, grammar: Grammar) -> str:
    return f"> ⚠️ PHASE SKIPPED: {spec.name} — Reason: {choice(skip_reasons([spec], grammar))}"


def blank_notice(grammar: Grammar) -> str:
    return f"> ⚠️ PHASE SKIPPED: Phase {choice(['1', '2', '3', '4'])} — Reason: {choice(skip_reasons([], grammar))}"


def blank_ledger(grammar: Grammar) -> str:
    return f"### MCP Results Ledger\n\n- {choice(list(grammar.terms))} | {todo('what the call found')}"


def optional_ledger() -> str:
    return f"### MCP Results Ledger\n\n- {todo('CODE | summary for each graph call, or No calls')}"


def audit_record(grammar: Grammar, tier: int | None) -> dict[str, Any]:
    """The event that ends a run, which has every field."""
    record = _record(grammar, "cot-audit", "then")
    record["metadata"]["cotEventType"] = "session-complete"
    if tier:
        record["metadata"] |= {"complexityTier": tier, "mcpBudget": budget_of(tier, grammar)}
    return record


def decision_record(grammar: Grammar) -> dict[str, Any]:
    return _record(grammar, "cot-decision", "else")


def _record(grammar: Grammar, kind: str, branch: str) -> dict[str, Any]:
    """`branch` is the one that the schema takes for this kind."""

    metadata, root = schema_at(grammar, "metadata")
    demands = root[branch]["properties"]["metadata"]
    keys = [*demands["required"], *demands.get("then", {}).get("required", ())]
    head = {key: hint_for(root["properties"][key]) for key in ("content", "sessionId", "projectName")}
    return {"kind": kind, **head, "metadata": {key: skeleton(metadata["properties"][key], root) for key in keys}}


def tier_values(tier: int, grammar: Grammar) -> dict[str, str]:
    budget = f"{todo('calls used')}/{budget_of(tier, grammar)} calls"
    return {"Final tier": f"Tier {tier}", "Complexity Tier": f"Tier {tier}", "MCP Budget": budget}


def matrix_table(grammar: Grammar, known: Matrix | None, approaches: int, *, status: bool) -> str:
    """The summary's matrix repeats Phase 2's, where there is one to repeat."""
    weights = {name: f"{weight}%" for name, weight in numbers_of(grammar).dimensions.items()}
    low, high = numbers_of(grammar).scale
    if known:
        weights = {criterion.name: criterion.weight.text for criterion in known.criteria}
        rows = [_row_of(option) for option in known.options]
    else:
        count = max(approaches, grammar.phases[OPTIONS].lists["approaches"].at_least)
        scores = [todo(f"{low} to {high}")] * len(weights)
        rows = [[f"{chr(ord('A') + at % 26)}. {todo('name')}", *scores, todo("total")] for at in range(count)]
    header = ["Approach", *(f"{name} ({weight})" for name, weight in weights.items()), "Weighted Total"]
    if status:
        header.append("Status")
        rows = [[*row, choice(["SELECTED", "Rejected"])] for row in rows]
    return "\n".join([table_row(header), "|---" * len(header) + "|", *map(table_row, rows)])


def _row_of(option: Option) -> list[str]:
    total = option.total_cell.text if option.total_cell else todo("total")
    return [option.name.text, *(cell.written.text for cell in option.cells), total]


def deep_prefill(
    grammar: Grammar,
    matrix: Matrix | None = None,
    approaches: int = 0,
    tier: int | None = None,
    ledger: Ledger | None = None,
) -> Prefill:
    summary = matrix_table(grammar, matrix, approaches, status=True)
    values = {"Options Evaluated": "\n\n" + "".join(f"  {row}\n" for row in summary.split("\n"))}
    if tier:
        values |= tier_values(tier, grammar)
    if ledger and not ledger.elided:
        values["Ledger Entries"] = f"{len(ledger.lines)} summaries"
    return Prefill(values, {OPTIONS: matrix_table(grammar, matrix, approaches, status=False)})
