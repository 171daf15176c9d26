"""Deep reasoning: its headings, notices, matrices and selection."""

import pytest

import thoughtlint
from helpers import check, example
from thoughtlint.engine.checker import Checker
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

PHASE_2_MATRIX = "| Approach | Blast…3.05 |\n"
PHASE_3 = "## Phase 3…issuing.\n"
PHASE_4_BODY = "**Selected:** Approach…stopped."
NOTICE = "> ⚠️ PHASE SKIPPED: "


def run(changes=None):
    return example("deep.md", changes)


@pytest.mark.parametrize(
    "notice",
    [
        f"{NOTICE}Phase 3 — Reason: user-requested",
        f"{NOTICE}Phase 3\n> Reason: empty-graph-downgrade",
        f"{NOTICE}Phase 3 (user-requested)",
        f"{NOTICE}Stress Testing — Reason: user-requested (two minutes left)",
        f"{NOTICE}the attack — Reason: user-requested",
        "> **PHASE SKIPPED:** Red-Team & Stress Testing — **Reason:** `time-budget-exceeded`",
    ],
)
def test_a_notice_stands_for_its_phase(notice):
    check(run({PHASE_3: notice + "\n"}))


@pytest.mark.parametrize("rest", ["", " — Reason:", " — Reason: obvious", " — the 2 options are plain"])
def test_a_notice_needs_an_allowed_reason(rest):
    check(run({PHASE_3: f"{NOTICE}Phase 3{rest}\n"}), "skip-reason @ PHASE SKIPPED")


def test_a_notice_for_another_phase_excuses_nothing():
    check(run({PHASE_3: f"{NOTICE}Phase 2 — Reason: user-requested\n"}), "phase-skipped @ Phase 4")


def test_phases_are_hidden_only_where_they_stand_nowhere_else():
    check(f"<thought>\n{run()}</thought>\n", "phase-hidden = <thought>")
    check(f"<thought>\n## Phase 1: Problem Decomposition & Invariants\nA draft.\n</thought>\n\n{run()}")


@pytest.mark.parametrize(("lines", "expected"), [(300, []), (301, ["thought-too-long = <thought>"])])
def test_a_thought_may_have_300_lines(lines, expected):
    check("<thought>\n" + "Hm.\n" * lines + f"</thought>\n\n{run()}", *expected)


@pytest.mark.parametrize(
    "plan",
    [
        "## Phase 1: Set up\n\nText.\n\n## Phase 2: Build\n\nText.\n",
        "## Phase 0: Prepare\n\nText.\n\n## Phase 1: Build\n\nText.\n",
        "## Plan\n\n### Step 0: Prepare\n\nText.\n\n### Step 1: Build\n\nText.\n",
    ],
)
def test_a_plan_is_not_part_of_the_run(plan):
    check(f"{run()}\n{plan}")
    check(f"{plan}\n{run()}")


def test_a_plan_does_not_stand_in_for_a_missing_phase():
    plan = "\n## Phase 1: Set up\n\nText.\n\n## Phase 2: Build\n\nText.\n\n## Phase 3: Ship\n\nText.\n"
    check(run({PHASE_3: ""}) + plan, "phase-skipped @ Phase 4")


@pytest.mark.parametrize(("right", "wrong"), [("Phase 3: Red", "Phse 3: Red"), ("Summary (CoT)", "Sumary (CoT)")])
def test_a_misspelt_heading_is_corrected(right, wrong):
    check(run({right: wrong}), f"phase-unknown @ {wrong}")
    assert thoughtlint.fix(run({right: wrong}), "notes.md") == run()


def test_two_approaches_are_a_warning_only_where_one_is_far_ahead():
    without_a = {"- **Approach A…\n": "", "| A. More…\n": "", "  | **A. More…\n": ""}
    without_c = {"- **Approach C…\n": "", "| C. New…\n": "", "  | **C. New…\n": ""}
    levels = [
        found.level
        for changes in (without_a, without_c)
        for found in check(run(changes), "approaches-few @ Phase 2")
        if found.rule == "approaches-few"
    ]
    assert levels == ["warning", "error"]


@pytest.mark.parametrize("names", [{"Blast Radius": "BR"}, {"Door Type": "Reversibility"}, {"Security": "Sec."}])
def test_a_dimension_may_have_another_name(names):
    check(run(names))


def test_another_dimension_is_reported():
    check(run({"Security": "Cost"}), "dimension-mismatch @ | Approach |")


def test_a_missing_dimension_is_not_blamed_on_weights_that_the_table_does_not_give():
    table = "| Approach | Blast Radius | Maintainability | Security | Door Type | Total |\n|---|---|---|---|---|---|\n"
    rows = "| A | 5 | 2 | 4 | 5 | 3.75 |\n| B | 4 | 4 | 4 | 5 | 4.15 |\n| C | 2 | 5 | 3 | 2 | 3.05 |\n"
    check(run({PHASE_2_MATRIX: table + rows}), "dimension-mismatch @ | Approach |")


def test_a_miscopied_score_is_one_finding():
    check(run({"queue** | 4.0": "queue** | 3.0"}), "matrix-mismatch = 3.0")


@pytest.mark.parametrize("status", ["✅", "Selected ✓", "**Winner**", "CHOSEN (no blockers)"])
def test_ways_to_select(status):
    check(run({"**SELECTED**": status}))
    check(run({"| Rejected": f"| {status}"}), "selection-count @ Status")


@pytest.mark.parametrize("status", ["❌", "—", "Not selected", "Runner-up", "Rejected: B was selected"])
def test_ways_to_reject(status):
    check(run({"| Rejected": f"| {status}"}))
    check(run({"**SELECTED**": status}), "selection-count @ Status")


def test_the_leader_may_lose_for_a_reason():
    statuses = {"**SELECTED**": "Rejected", "**3.75** | Rejected": "**3.75** | SELECTED"}
    check(run(statuses | {PHASE_4_BODY: "We select Approach A."}), "selection-not-best @ A. More workers")
    check(run(statuses | {PHASE_4_BODY: "We select Approach A, since the render queue loses jobs."}))


@pytest.mark.parametrize(
    "decision",
    [
        "**Selected:** A background render queue.",
        "**Selected:** Approach B, with the worker pool of Approach A.",
        "**Decision:** Reject Approach A and take the queue.",
        "**Recommendation:** 2 workers behind the render queue",
        "### Selection Rationale\n\nApproach A is cheap but only delays the trouble. Approach B is selected.",
        "Approach A was the early pick. After the stress tests we select Approach B.",
        "Approach C wins on maintainability. Still, the render queue is our choice.",
        "We would choose Approach C if time allowed. We go with B.",
        "We implement Approach B (Render queue) since it has the top total.",
    ],
)
def test_a_decision_that_names_other_approaches_still_agrees(decision):
    check(run({PHASE_4_BODY: decision}))


@pytest.mark.parametrize(
    "decision",
    [
        "**Selected:** C — New service",
        "**Decision:** Option C over Option B",
        "### Selected\n\nThe new service.",
        "We go with Approach C.",
        "The winner is Approach C.",
        "Approach C is selected; B is rejected.",
    ],
)
def test_a_decision_for_another_approach(decision):
    check(run({PHASE_4_BODY: decision}), "selection-mismatch @ B. Render queue")


def test_a_decision_that_only_rejects_selects_nothing():
    check(run({"**Selected:** Approach B (Render queue).": ""}), "field-missing @ Phase 4")


@pytest.mark.parametrize(
    "door", ["🚪 Two-way door", "**Two-Way Door** — unlike the one-way C", "Type 2 (two-way door)"]
)
def test_the_door(door):
    check(run({"Type:** Two-Way Door": f"Type:** {door}"}))
    check(run({"Type:** Two-Way Door": f"Type:** {door.lower().replace('two', 'one')}"}), "door-mismatch @ Type")


@pytest.mark.parametrize(
    ("changes", "other_statement"),
    [
        ({"queue** | 4.0": "queue** | 3.0"}, "| B. Render queue | 4 |"),
        ({"Selected:** Approach B (Render queue)": "Selected:** Approach C"}, "**Selected:**"),
        ({"Type:** Two-Way": "Type:** One-Way"}, "**B. Render queue**"),
        ({"Tier** | Tier 2": "Tier** | Tier 1"}, "Final tier"),
        ({"Score | 4": "Score | 7"}, "Score | 7"),
        ({"210 nodes": "none"}, "| Graph | none"),
        ({"rule-based": "agent-override"}, "Detection Method"),
        ({"3/14": "3/9"}, "Complexity Tier"),
        ({"3 summaries": "2 summaries"}, "GGN |"),
    ],
)
def test_a_disagreement_points_at_both_statements(changes, other_statement):
    source = Source(run(changes))
    (finding,) = (f for f in Checker("notes.md", Format.MARKDOWN).check(source).findings if f.level != Level.INFO)
    start = finding.related[0].span.start
    assert other_statement in source.text[source.line_start(start) : source.line_end(start)]


@pytest.mark.parametrize("value", ["It is a two-way door.", "Not a one-way door: Two-Way Door."])
def test_a_door_in_a_sentence(value):
    check(example("deep.md", {"Two-Way Door": value}))


def test_the_summary_s_table_needs_no_label():
    check(example("deep.md", {"- **Options Evaluated & Scoring:**\n": ""}))
