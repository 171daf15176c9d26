"""Deep reasoning: tiers, overrides, escalation, budgets, reentry and the ledger."""

import pytest

from helpers import check, check_fix, example, rules_in

STEP_0_BODY = "| Signal |…Tier 2 |"
LEDGER = "### MCP Results…Depth: 3\n```"


def row(name, value):
    return {f"| **{name}** |…|\n": f"| **{name}** | {value} |\n"}


def run(*changes):
    return example("deep.md", {old: new for change in changes for old, new in change.items()})


TIER_3 = {"Score | 4": "Score | 7", "Final tier | Tier 2": "Final tier | Tier 3", "3/14": "3/24"} | row(
    "Complexity Tier", "Tier 3"
)
FROM_TIER_1 = {"Score | 4": "Score | 3", "Final tier | Tier 2": "Final tier | Tier 1"}
OVERRIDDEN = {"Score | 4": "Score | 3", "rule-based": "agent-override"}


@pytest.mark.parametrize(
    "step",
    [
        "- Prompt score: 2\n- Graph score: 2\n- **Total score: 4 → Tier 2 (Moderate)**",
        "Score 4 falls in the 4–5 band (Tier 1 is 1–3, Tier 3 is 6+), so this is Tier 2.",
        "The prompt scores 2 and the graph adds 2, which gives Tier 2.",
        "### Layer 1\n\n- Score: 2\n\n### Layer 2\n\n- Score: 2\n\n**Tier:** 2",
        "- Weighted score: 1.6 (2×0.4 + 2×0.4)\n- Raw score: 4\n- Tier: 2",
        "- Total: 21 nodes\n- Tier: 2",
        "- Score: 3.5\n- Tier: 2",
        "Not Tier 3: the change touches one service. It is a moderate one.",
        "```\nScore: 4\nTier: 2\n```",
        "- Graph: no hot spots, 210 nodes\n- Tier: 2",
        "- Graph: 210 nodes (with no graph the tier would be capped)\n- Tier: 2",
    ],
)
def test_a_step_0_that_agrees(step):
    check(run({STEP_0_BODY: step}))


@pytest.mark.parametrize(
    ("step", "place"),
    [
        ("- **Total score: 7 → Tier 2**", "Total score"),
        ("**Score:** 7/10\n**Tier:** 2", "**Tier:** 2"),
        ("Score: 2 + 5 = 7\n\nTier: 2", "Tier: 2"),
        ("This is a task of Tier 3.", "Complexity Tier"),
        ("Score = 7, so Tier 2.", "so Tier 2"),
        ("| Tier | Score |\n|---|---|\n| 3 | 6 |", "Complexity Tier"),
        ("**Tier:** 3 (not Tier 2, because of the migration)", "Complexity Tier"),
        ("- Initial tier: Tier 2\n- **Tier**: Tier 1", "Complexity Tier"),
    ],
)
def test_a_step_0_that_disagrees(step, place):
    check(run({STEP_0_BODY: step}), f"tier-mismatch @ {place}")


@pytest.mark.parametrize("graph", ["❌ Not available", "No - pure reasoning", "none for this project"])
def test_ways_to_have_no_graph(graph):
    check(run({"210 nodes": graph}), "calls-without-graph @ MCP Budget")


def test_without_a_graph_the_tier_is_capped_and_no_calls_are_made():
    no_graph, no_calls = {"210 nodes": "not found"}, {"3/": "0/", LEDGER: "", "3 summaries": "0"}
    check(run(no_graph, no_calls))
    check(run(no_graph, no_calls, {"Score | 4": "Score | 3 (× 1.5 = 4.5)"}))
    check(run(no_graph), "calls-without-graph @ MCP Budget")
    check(run(no_graph, TIER_3, no_calls), "tier-capped @ Final tier")
    check(run(no_graph, TIER_3, no_calls, {"rule-based": "agent-override"}, row("Override", "up: it moves money")))


@pytest.mark.parametrize("name", ["Override", "Phase Reentry", "Escalation"])
@pytest.mark.parametrize("value", ["None", "no", "—", "-", "N/A", "not needed", "No (14 affected)"])
def test_ways_to_say_none(name, value):
    check(run(row(name, value)))


@pytest.mark.parametrize("value", ["up:money", "⬆️ Up (T1→T2): money", "up: 1 to 3 teams depend on it", "up: 涉及支付"])
def test_a_valid_override(value):
    check(run(OVERRIDDEN, row("Override", value)))


@pytest.mark.parametrize("value", ["none", "up", "up: T1→T2", "up: T1→T3, for the money"])
def test_an_invalid_override(value):
    check(run(OVERRIDDEN, row("Override", value)), "override-invalid @ Override")


@pytest.mark.parametrize(
    "value",
    [
        "T1→T2: 21 affected nodes",
        "T1→T2 — the impact was large",
        "Tier 1 -> Tier 2 (impact > 20 affected nodes)",
        "T1 ➜ T2: 27 nodes, past the limit of 20 affected nodes",
        "yes, T1 to T2: the change affects 3 services and 31 nodes",
    ],
)
def test_a_valid_escalation(value):
    check(run(FROM_TIER_1, row("Escalation", value)))


@pytest.mark.parametrize(
    "value",
    ["yes", "T1→T2", "T1→T2→T3: it grew", "T2→T3 — it grew", "T1→T2: affected nodes = 20", "T1→T2: it found 12 nodes"],
)
def test_an_invalid_escalation(value):
    check(run(FROM_TIER_1, row("Escalation", value)), "escalation-invalid @ Escalation")


@pytest.mark.parametrize(
    "value",
    [
        "14/14",
        "3 of 14 calls",
        "3 used, 14 allocated",
        "3 calls (budget 14)",
        "3/14 (Phase 1: 2/3, Phase 2: 1/5)",
        "P1: 2/3, P2: 1/5, in all 3/14",
        "3/14 (4/8/5/4 is for larger runs)",
    ],
)
def test_a_budget_that_holds(value):
    check(run(row("MCP Budget", value)))


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("15/14", "budget-exceeded = 15"),
        ("4/14 (P1: 4)", "budget-exceeded @ MCP Budget"),
        ("8/14 (1/6/1/0)", "budget-exceeded @ MCP Budget"),
        ("3/21", "budget-allocation = 21"),
        ("plenty", "value-invalid = plenty"),
    ],
)
def test_a_budget_that_does_not(value, expected):
    check(run(row("MCP Budget", value)), expected)


def test_the_fixes_write_the_right_numbers():
    check_fix(run({"3/14": "3/9", "3 summaries": "12 summaries"}), run())


@pytest.mark.parametrize(
    "why",
    [
        "25 of 210 nodes downstream, surveyed 55% < 70%",
        "Phase 3 → Phase 2 → Phase 3 → Phase 4",
        "2 downstream services (31 nodes, 15% of the graph)",
        "the retry ran twice in the stress test",
        "80% unsurveyed",
    ],
)
def test_a_valid_reentry(why):
    check(run(TIER_3, row("Phase Reentry", f"yes: {why}")))


@pytest.mark.parametrize(
    "why",
    [
        "twice, for more risk",
        "4→2",
        "3 nodes downstream",
        "downstream_count=3, surveyed=40%",
        "downstream 6/210",
        "20 downstream nodes (5% of graph)",
        "30 downstream, surveyed: 70%",
    ],
)
def test_an_invalid_reentry(why):
    check(run(TIER_3, row("Phase Reentry", f"yes: {why}")), "reentry-invalid @ Phase Reentry")


def test_asking_whether_to_reenter_is_no_reentry():
    check(run({"## Phase 4": "### Phase Reentry (3→2)\n\nOnly Tier 3 may.\n\n## Phase 4"}))
    check(run({"## Phase 4": "**Phase Reentry (3→2):** not triggered.\n\n## Phase 4"}))
    check(run({"## Phase 4": "> PHASE REENTRY: 3→2\n\n## Phase 4"}), "reentry-invalid @ PHASE REENTRY")


@pytest.mark.parametrize(
    "ledger",
    [
        "1. `GGN | a`\n2. `GQ | b`\n3. `XYZ | c`",
        "| Code | Summary |\n|---|---|\n| GGN | a |\n| GQ | b |\n| GIA | c |",
        "Three calls were made.\nGGN | a\nGQ | b\nGIA | c",
        "```\nCODE | summary\n[P1] GGN | a\n--- Phase 2 ---\nGQ (retry) | b\nGQ (retry) | b\n```",
        "- Phase 1\n  - GGN | a\n  - GQ | b\n- Phase 2\n  - GIA | c",
    ],
)
def test_a_ledger_is_counted_in_any_form(ledger):
    written = {LEDGER: f"### MCP Ledger\n\n{ledger}"}
    check(run(written))
    check(run(written, {"3 summaries": "2 summaries"}), "ledger-count = 2")


@pytest.mark.parametrize(
    "text",
    ["```\nGGN | a\nGQ | b\n...\n```", "One call gave:\n\n```\nGGN | a\n```", "### General ledger\n\ndebit | 10"],
)
def test_what_is_not_the_whole_ledger_is_not_counted(text):
    check(run({LEDGER: text}))


@pytest.mark.parametrize("line", ["6 functions match", "| 6 functions match", "GQ |", "GQ"])
@pytest.mark.parametrize("caption", ["### MCP Results Ledger", ""])
def test_a_ledger_line_needs_both_parts(caption, line):
    text = run({"### MCP Results Ledger": caption, "GQ | 6 functions match 'render'": line})
    check(text, f"ledger-format = {line}")


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({'"tierScore": "4"': '"tierScore": "1"'}, "tier-mismatch"),
        ({'"14"': '"24"'}, "budget-allocation"),
        ({'"mcpCallsUsed": "3"': '"mcpCallsUsed": 15'}, "budget-exceeded"),
        ({'"false"': "true"}, "reentry-invalid"),
        ({'"none"': '"T2→T3"'}, "escalation-invalid"),
        ({'"ledgerEntries": 3': '"ledgerEntries": 4'}, "ledger-count"),
        ({', "14 affected"': ""}, "field-missing"),
        ({'"4"': '"1"', '"2"': '"3"', '"14"': '"24"', "rule-based": "agent-override"}, "override-invalid"),
    ],
)
def test_the_same_rules_judge_a_record(changes, rule):
    assert rules_in(example("audit.json", changes), "audit.json") == [rule]


@pytest.mark.parametrize(
    "step", ["**Tier 2** (Tier 1 needs a score under 4).", "Keywords alone would be Tier 1; the graph makes it Tier 2."]
)
def test_a_tier_that_is_only_supposed_is_not_step_0s(step):
    detected = {"| Signal…Tier 2 |": step}
    check(example("deep.md", detected))
    check(example("deep.md", detected | {"Tier** | Tier 2": "Tier** | Tier 1"}), "tier-mismatch @ Complexity Tier")


@pytest.mark.parametrize("written", ["Tier II", "II", "**Tier II** (moderate)", "Tier I → Tier II"])
def test_a_tier_may_be_a_roman_numeral(written):
    check(example("deep.md", row("Complexity Tier", written)))
    check(example("deep.md", {"| Final tier | Tier 2": f"| Final tier | {written}"}))


def test_a_roman_tier_is_judged_like_any_other():
    check(example("deep.md", row("Complexity Tier", "Tier III")), "tier-mismatch = Tier III")
    check(example("deep.md", row("Complexity Tier", "Tier IV")), "value-invalid = Tier IV")
    check(example("deep.md", {STEP_0_BODY: "This is Tier I."}), "tier-mismatch @ Complexity Tier")


def test_a_pronoun_after_the_word_tier_is_no_numeral():
    check(example("deep.md", {STEP_0_BODY: "The tier I chose fits a change of this size."}))
