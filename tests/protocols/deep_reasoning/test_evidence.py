"""Deep reasoning: what a run says that it found, against what it did; and phases under bold titles."""

import re

import pytest

from helpers import check, example, rules_in
from thoughtlint import fix

LEDGER = "### MCP Results…Depth: 3\n```"
NO_CALLS = {LEDGER: "", "3/14": "0/14", "3 summaries": "0 summaries"}
NO_GRAPH = NO_CALLS | {"Graph | 210 nodes": "Graph | none"}
TIER_1 = {
    "Score | 4": "Score | 3",
    "tier | Tier 2": "tier | Tier 1",
    "Tier** | Tier 2": "Tier** | Tier 1",
    "3/14": "3/9",
}
DOWN = {"Score | 4": "Score | 6", "rule-based": "agent-override", "Override** | none": "Override** | down: one service"}
KEYWORDS = "| Prompt keywords | refactor, billing |"
REJECTIONS = "A is rejected…cheaply."


def run(changes):
    return example("deep.md", changes)


@pytest.mark.parametrize(
    "found",
    [
        "| Tier 3 keywords | redesign |",
        "| Prompt keywords | migration (Tier 3) |",
        "| Prompt keywords | migration → Tier 3 |",
        '| Prompt | has the tier3 keyword "migration" |',
        "| Prompt | Tier 3 keywords found: redesign |",
    ],
)
def test_no_downgrade_after_tier_3_keywords(found):
    check(run(DOWN | {KEYWORDS: found}), "override-invalid @ **Override**")
    check(run({KEYWORDS: found}))


@pytest.mark.parametrize(
    "said",
    [
        "| Tier 3 keywords | none |",
        "| Tier 3 keywords | — |",
        "| Tier 3 keywords found | 0 |",
        "| Tier 3 keywords present? | No |",
        "| Prompt | refactor; no tier3 keywords |",
        "| Prompt | Tier 3 keywords were not found |",
        "| Prompt | Tier 3 keywords are absent |",
        "| Prompt | keywords give Tier 2, and the graph gives Tier 3 |",
        "| Prompt | keywords plus graph → Tier 3 |",
        "| Prompt | a downgrade is barred when a prompt contains Tier 3 keywords |",
    ],
)
def test_a_downgrade_without_them(said):
    check(run(DOWN | {KEYWORDS: said}))


@pytest.mark.parametrize("graph", ["210 nodes", "available", "yes", "totalNodes: 210", "found, 1,210 nodes"])
def test_a_graph_and_no_call(graph):
    check(run(NO_CALLS | {"210 nodes |": f"{graph} |"}), "graph-unused @ MCP Budget")


@pytest.mark.parametrize(
    "graph", ["none", "0 nodes", "not found", "found, but empty", "210 nodes; the MCP server is down", "skipped"]
)
def test_no_call_with_no_graph_to_call(graph):
    check(run(NO_CALLS | {"210 nodes |": f"{graph} |"}))


@pytest.mark.parametrize("count", ["0 summaries", "none"])
def test_calls_and_no_ledger_entry(count):
    check(run({LEDGER: "", "3 summaries": count}), "ledger-count @ Ledger Entries")
    check(run({LEDGER: "", "3 summaries": count, "Graph | 210 nodes": "Graph | none"}), "calls-without-graph @ MCP")


@pytest.mark.parametrize(("code", "rules"), [("ZZ", ["ledger-format"]), ("MP", []), ("grep_search", [])])
def test_a_code_that_is_none_of_the_protocols(code, rules):
    assert rules_in(run({"GQ |": f"{code} |"})) == rules


@pytest.mark.parametrize(
    "change",
    [
        {"14 affected": "21 affected"},
        {"add capacity.": "add capacity. It affects 34 nodes."},
        {"add capacity.": "add capacity. Impact analysis: 34 affected nodes."},
    ],
)
def test_many_affected_nodes_at_tier_1(change):
    check(run(TIER_1 | change), "escalation-invalid @ Escalation")
    check(run(change))


@pytest.mark.parametrize(
    "said",
    [
        "20 affected nodes.",
        "Fewer than 21 nodes are affected.",
        "The impact is 300 affected users.",
        "9 of 210 nodes are affected.",
    ],
)
def test_few_affected_nodes_at_tier_1(said):
    check(run(TIER_1 | {"add capacity.": f"add capacity. {said}"}))


def test_an_empty_graph_needs_a_graph():
    skip = {"## Phase 3…issuing.\n": "> PHASE SKIPPED: Phase 3 — Reason: empty-graph-downgrade\n"}
    check(run(NO_GRAPH | skip), "skip-reason @ PHASE SKIPPED")
    check(run(skip))


@pytest.mark.parametrize(
    ("said", "rules"),
    [
        ("A is rejected because it only delays the trouble.", ["field-missing"]),
        ("A only delays the trouble, and C is hard to undo.", []),
        ("Extra workers are rejected as a delay, and a separate service as hard to undo.", []),
        ("The others are rejected, since they cost more.", []),
    ],
)
def test_each_rejected_approach_is_mentioned(said, rules):
    assert rules_in(run({REJECTIONS: said})) == rules


@pytest.mark.parametrize("said", ["none", "None needed.", "N/A", "not required, it is simple", "No tests."])
def test_verification_is_declined(said):
    assert len(rules_in(run({"a load test…stopped.": said}))) == 1


@pytest.mark.parametrize("said", ["None of 1,000 invoices is late.", "No test fails.", "Not one request times out."])
def test_a_verification_that_opens_with_no(said):
    check(run({"a load test…stopped.": said}))


@pytest.mark.parametrize("said", ["Graph available? | ❌", "Check that the graph exists | negative", "Graph found | ✗"])
def test_a_question_about_the_graph_is_no_graph(said):
    check(run(NO_CALLS | {"Graph | 210 nodes": said}))


@pytest.mark.parametrize(
    "said", ["Skipped, as the change is small.", "This phase was omitted.", "Not needed: low risk."]
)
def test_a_phase_skipped_in_prose(said):
    check(run({"- At ten times…issuing.\n": f"{said}\n"}), "skip-reason @ Phase 3")


def test_a_phase_that_speaks_of_something_skipped():
    check(run({"- At ten times…issuing.\n": "Skipped jobs are retried, at the cost of a delay.\n"}))


@pytest.mark.parametrize("said", ["raised two levels", "upgraded from Tier 1 to Tier 3"])
def test_step_0_overrides_by_two_tiers(said):
    up = {
        "| Score | 4 |": f"| Override | {said} |",
        "tier | Tier 2": "tier | Tier 3",
        "Tier** | Tier 2": "Tier** | Tier 3",
    }
    audit = {"3/14": "3/21", "rule-based": "agent-override", "Override** | none": "Override** | up: payments"}
    check(run(up | audit), "override-invalid @ **Override**")


@pytest.mark.parametrize(
    ("said", "rules"), [("Calls: 7.", ["budget-exceeded"]), ("Calls: 7 so far.", []), ("Calls: 2.", [])]
)
def test_calls_stated_at_the_end_of_a_paragraph(said, rules):
    assert rules_in(run({"a minute for the PDF.": f"a minute for the PDF. {said}"})) == rules


@pytest.mark.parametrize(("nodes", "rules"), [(9, ["reentry-invalid"]), (40, [])])
def test_a_reentry_is_held_to_the_figures_of_phase_3(nodes, rules):
    tier_3 = {
        "Score | 4": "Score | 7",
        "tier | Tier 2": "tier | Tier 3",
        "Tier** | Tier 2": "Tier** | Tier 3",
        "3/14": "3/24",
    }
    reentry = {
        "Reentry** | no": "Reentry** | yes: new risk",
        "of delay.": f"of delay. {nodes} of 210 nodes are downstream.",
    }
    assert rules_in(run(tier_3 | reentry)) == rules


def test_a_short_title_beside_its_phase_is_no_phase():
    check(run({"## Phase 3…\n": "## Phase 3: attack\n", "## Phase 4": "## Stress testing\n\nIt held.\n\n## Phase 4"}))


@pytest.mark.parametrize("entry", ["No calls", "None"])
def test_the_ledger_of_the_form_with_no_graph(entry):
    assert rules_in(run(NO_GRAPH | {LEDGER: f"### MCP Results Ledger\n\n- {entry}"})) == []


def test_phases_under_the_names_of_the_cycle():
    titles = ["DECOMPOSE & BOUNDS", "DIVERGE & SCORE", "RED-TEAM & STRESS", "CONVERGE & SYNTHESIZE"]
    check(run({f"## Phase {at}…\n": f"## {at}. {title}\n" for at, title in enumerate(titles, 1)}))


def test_a_summary_alone_is_for_chat():
    summary = run({"## Step 0…### 🧠": "### 🧠"})
    check(summary)
    check(f"<!-- thoughtlint-protocol: deep-reasoning -->\n{summary}", "phase-skipped @ Deep Reasoning Summary")


@pytest.mark.parametrize(
    ("heading", "bold"),
    [
        (r"^## (.*)", r"**\1**"),
        (r"^##+ (.*)", r"**\1**"),
        (r"^## (.*)", r"\1"),
        (r"^## (.*)", r"*\1*"),
        (r"^## (.*)", r"<details><summary>\1</summary>"),
        (r"^## (\w+ \d).*", r"**\1: next**"),
        (r"^## (\w+ \d).*", r"**\1.** Here it is."),
    ],
)
def test_phases_under_bold_titles(heading, bold):
    def styled(changes):
        return re.sub(heading, bold, run(changes), flags=re.M)

    check(styled({}))
    check(styled({"3/14": "3/9"}), "budget-allocation @ MCP Budget")
    check(styled({"## Phase 3…issuing.\n\n": ""}), "phase-skipped @ Phase 4")


def test_a_missing_phase_is_restored_in_bold():
    before = re.sub(r"^## (.*)", r"**\1**", run({"## Phase 3…issuing.\n\n": ""}), flags=re.M)
    assert "\n**Phase 3: Red-Team & Stress Testing**\n" in fix(before, unsafe=True)


def test_a_plan_in_bold_is_no_phase():
    plan = "**Phase 1: Add the queue**\n\nOne day.\n\n**Phase 2:** move the rendering.\n\n### MCP Results Ledger"
    check(run({"### MCP Results Ledger": plan}))
    check(run({"### MCP Results Ledger": plan, "## Step 0…**Verification:**": ""}))
    check(re.sub(r"^## (.*)", r"**\1**", run({"### MCP Results Ledger": plan}), flags=re.M))
