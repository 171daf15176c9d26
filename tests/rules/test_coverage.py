"""Which entries cover an item, and which fixes rest on a guess."""

import pytest

import thoughtlint
from grammar_helpers import fixed, grammar, report, rules
from helpers import check, example

PLAN = grammar("""
    phases:
      Requirements:
        lists:
          requirements: {ids: [R, FR, NFR, REQ, Requirement]}
      Tasks:
        lists:
          tasks: {covers: requirements}
    """)
THREE = "- R1: Export as CSV\n- R2: Admins only\n- R3: Log each download\n"


def plan(tasks, requirements=THREE):
    return f"## Requirements\n\n{requirements}\n## Tasks\n\n{tasks}\n"


def uncovered(text):
    findings = report(PLAN, text).findings
    assert {found.rule for found in findings} <= {"item-uncovered", "reference-invalid"}
    assert set(rules(PLAN, fixed(PLAN, text))) <= {"placeholder-left", "reference-invalid"}
    return [
        text[found.start : found.end].removeprefix("- ").partition(":")[0]
        for found in findings
        if found.rule == "item-uncovered"
    ]


@pytest.mark.parametrize(
    "tasks",
    [
        "- Add a guarded route (R1, R2)\n- Write an audit line (R3)",
        "- Add a guarded route [R1 and R2]\n- Write an audit line for R3",
        "- Build it all (R1–R3)",
        "- Build it all (Requirements 1, 2 and 3)",
        "1. Write an audit line (R3)\n2. Add a guarded route (R1/R2)",
        "- [ ] Add a guarded route\n  - _Covers: R1, R2_\n- [x] Write an audit line\n  - _Covers: R3_",
        "- R1: add a route, which also gives R2\n- R3: write a line",
        "| Task | For |\n|---|---|\n| Add a route | R1, R2 |\n| Write a line | R3 |",
        "### Route\n\nGives R1 and R2.\n\n### Audit\n\nGives R3.",
        "- Export as CSV: add a route\n- Guard it (R2)\n- Write a line for every download\n- Order lunch",
        "1. Add a route\n2. Guard it, after R1\n3. Write a line",
        "- Add an export route\n- Check the role\n- Write an audit line",
    ],
)
def test_all_are_covered(tasks):
    assert uncovered(plan(tasks)) == []


@pytest.mark.parametrize(
    "tasks",
    [
        "- Add a route (R1)\n- Stream the rows (R1)\n- Write a line (R3)",
        "1. Add a route (R1)\n2. Stream the rows (R1)\n3. Write a line (R3)",
        "1. Add a route (R1)\n2. Order lunch\n3. Write a line (R3)",
        "- T1 Add a route (R1)\n- T2 Stream the rows (R1)\n- T3 Write a line (R3)",
        "- R1: add a route\n- R1: stream the rows\n- R3: write a line",
        "- Export as CSV: add a route\n- Export as CSV: for admins too\n- Log each download: a line",
        "- Export as CSV: add a route\n- Order lunch\n- Log each download: a line",
        "- Add a route (R1, R3)\n- Guard it (R9)",
        "| Task | For |\n|---|---|\n| Add a route | R1 |\n| Stream it | R1 |\n| Write a line | R3 |",
    ],
)
def test_one_is_left_out(tasks):
    assert uncovered(plan(tasks)) == ["R2"]


def test_tasks_that_have_nothing_to_do_with_any_requirement():
    assert uncovered(plan("- Order lunch\n- Water the plants\n- Go home")) == ["R1", "R2", "R3"]


def test_a_citation_is_of_one_series():
    requirements = "- FR-1: Export as CSV\n- FR-2: Admins only\n- NFR-1: Fast\n- NFR-2: Small\n"
    assert uncovered(plan("- Add a route (FR-1, NFR-2)\n- Guard it (FR-2)", requirements)) == ["NFR-1"]


def test_a_range_may_be_long():
    requirements = "".join(f"- REQ-{number}: Rule {number}\n" for number in range(1, 122))
    assert uncovered(plan("- Build them (REQ-1–REQ-120)", requirements)) == ["REQ-121"]


def test_the_fix_for_a_count_adds_no_other_finding():
    assert len(uncovered(plan("- Add a route\n- Check the role", "- Export\n- Admins\n- Audit\n"))) == 1


def reasoned(entries):
    items = "SP1: Backoff schedule\nSP2: Duplicate deliveries\nSP3: Dead letter storage"
    return example("standard.md", {"1. Backoff schedule\n…storage": items, "1. Backoff schedule:…→ Table": entries})


def test_an_argument_cites_beside_its_title_and_not_in_passing():
    check(reasoned("- Jitter and a key (SP1, SP2): cheap, but slow\n- A table (SP3): lasts, but grows"))
    in_passing = "- Backoff schedule: jitter, unlike SP2\n- Dead letter storage (after SP2): a table"
    check(reasoned(in_passing), "sub-problem-unaddressed @ SP2: Duplicate")


def test_two_entries_for_one_sub_problem_answer_no_other():
    check(reasoned("SP1: jitter\nSP1: and a cap\nSP3: a table"), "sub-problem-unaddressed @ SP2: Duplicate")


GUESSES = {
    "count": reasoned("- Jitter spreads the load, but is slow\n- A table lasts, but grows"),
    "prose": example("lightweight.md", {"1. Flag parsing…[/THINKING]": "Mostly the flag.\n[/THINKING]"}),
    "remark": example("standard.md", {"✓ No event is lost": "✗ Payloads are signed (the gateway is not ours)"}),
    "label": example("research.md", {"H2: rejected": "Batching: rejected"}),
    "wording": "---\nrequirements: [Payloads are signed]\n---\n" + example("standard.md"),
}
CERTAIN = {
    "title": reasoned("- Backoff schedule: jitter, but slow\n- Dead letter storage: a table, but large"),
    "failure": example("standard.md", {"✓ No event is lost": "✗ Payloads are signed"}),
    "id": "---\nrequirements: ['REQ-1: Payloads are signed']\n---\n" + example("standard.md", {"✓ No": "✓ REQ-2 No"}),
}


@pytest.mark.parametrize("name", GUESSES)
def test_a_fix_that_rests_on_a_guess_is_unsafe(name):
    assert thoughtlint.fix(GUESSES[name]) == GUESSES[name]
    assert "[TODO" in thoughtlint.fix(GUESSES[name], unsafe=True)


@pytest.mark.parametrize("name", CERTAIN)
def test_any_other_is_safe(name):
    assert "[TODO" in thoughtlint.fix(CERTAIN[name])
