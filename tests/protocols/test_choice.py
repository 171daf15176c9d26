"""A decision agrees with its own numbers, wherever it is stated."""

import pytest

from helpers import check, check_fix, example
from thoughtlint.engine.checker import Checker
from thoughtlint.model.matrix import Matrix
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

TABLE = """\
| Option | Cost (60%) | Speed (40%) | Total |
|---|---|---|---|
| Rent a van | 4 | 2 | 3.2 |
| Buy outright | 2 | 4 | 2.8 |
"""
RECORD = f"""\
# Deliveries

## Context and Problem Statement

Parcels wait for days.

## Considered Options

* Rent a van
* Buy outright

{TABLE}
## Decision Outcome

Chosen option: CHOICE
"""
WITH_STATUS = """\
| Option | Cost (60%) | Speed (40%) | Total | Status |
|---|---|---|---|---|
| Rent a van | 4 | 2 | 3.2 | Rejected |
| Buy outright | 2 | 4 | 2.8 | Selected |
"""
FORMS = pytest.mark.parametrize("form", [f"{TABLE}\n**Decision:** CHOICE\n", RECORD], ids=["line", "record"])


@FORMS
@pytest.mark.parametrize(
    "choice",
    [
        '"Buy outright", because it scores highest.',
        "Buy outright, because it has the highest weighted score and we like it.",
        "Buy outright, since it scores\nhighest in the matrix.",
        "**Buy outright**, because it comes out on top.",
        "Buy outright, because its total is the highest among the options.",
        "Buy, because it has the best total.",
    ],
)
def test_the_loser_is_said_to_score_highest(form, choice):
    check(form.replace("CHOICE", choice), "selection-not-best @ Buy")


@FORMS
@pytest.mark.parametrize(
    "choice",
    [
        "Rent a van, because it scores highest (3.2).",
        "Rent a van, because it has a total of 3.20 against 2.8.",
        "Rent a van (3.2) over Buy outright (2.8), because of the price.",
        "Rent a van, because it wins on cost with a score of 4.",
        "Rent a van, because it has a cost score of 4.5 in the survey.",
        "Rent a van, because it leads by 0.4.",
        "Rent a van, because Buy outright has only\na total of 2.8.",
        "Rent a van, because it scores 64 out of 100.",
        "Buy outright, because no van is to let.",
        "Buy outright, because it scores highest on speed.",
        "Buy outright, because it scores highest\non speed.",
        "Buy outright, because on speed it scores highest.",
        "Buy outright, because it has the highest speed score.",
        "Buy outright, because it scores highest among those that we may use.",
        "Buy outright, because we need it daily. Rent a van scores highest.",
        "Buy outright, although it does not score highest, because we need it daily.",
        "Rent a van, because it is cheap. The runner-up scored 2.8.",
        "Rent a van, because it is cheap. Comfort (score: 2.5) is fine.",
        "Buy outright, because we need it daily, giving up the highest score.",
        "Buy outright, because the best score (3.2) belongs to what we cannot get.",
        "Buy outright. The highest-scoring option, Rent a van, is banned.",
        "Buy outright, weil kein Wagen frei ist.",
        "Buy outright and Rent a van, because each scores highest.",
    ],
)
def test_an_honest_choice_passes(form, choice):
    check(form.replace("CHOICE", choice))


@FORMS
@pytest.mark.parametrize(
    "choice",
    [
        "Rent a van, because it scores highest (3.9).",
        "Rent a van, because it has a weighted score of **3.9**/5.",
        "Rent a van (3.9), because it is cheap.",
        "Rent a van at 3.9, because it is cheap.",
        "Rent a van, because it scores\n3.9 vs 2.8.",
    ],
)
def test_a_wrong_quoted_total_is_corrected(form, choice):
    text = form.replace("CHOICE", choice)
    check(text, "score-total = 3.9")
    check_fix(text, text.replace("3.9", "3.2"))


@pytest.mark.parametrize(
    "line", ["Decision: Buy outright", "## Decision: Buy outright", "## Decision\n\n**Winner: Buy outright (2.8)**"]
)
def test_a_bare_choice_needs_a_reason(line):
    check(f"{TABLE}\n{line}\n", "selection-not-best @ : Buy outright")
    check(f"{TABLE}\n{line}\n\nNo depot has one free.\n")
    check(f"{TABLE}\n{line}\n\n### Why\n")
    check(f"We cannot rent a van here.\n\n{TABLE}\n{line}\n")


def test_lower_is_better():
    table = TABLE.replace("Total", "Total (lower is better)")
    check(f"{table}\nDecision: Buy outright, because it has the lowest total.\n")
    check(f"{table}\nDecision: Rent a van, because it has the lowest total.\n", "selection-not-best @ Decision")


def test_a_selected_row():
    check(WITH_STATUS, "selection-not-best @ Buy outright")
    check(WITH_STATUS.replace("Rejected", "Rejected: none is free"))
    check(f"{WITH_STATUS}\nWe buy because no depot has one free.\n")
    check(WITH_STATUS.replace("Rejected", "Selected"))


def test_a_fix_that_changes_the_winner_leaves_a_finding():
    wrong = f"{TABLE.replace('2.8', '3.3')}\nDecision: Buy outright"
    check_fix(f"{wrong}\n", f"{wrong}\n".replace("3.3", "2.8"))
    argued = f"{wrong}, because it is quick.\n"
    check(argued, "score-total = 3.3")
    check_fix(argued, argued)


def test_a_deep_summary_keeps_every_row():
    text = example("deep.md")
    last_row = [line for line in text.splitlines(keepends=True) if "C. New service" in line and "|" in line][-1]
    before, _, after = text.rpartition(last_row)
    check(before + after, "matrix-mismatch @ Status")


def test_a_deep_run_may_not_call_the_loser_the_top_scorer():
    statuses = {"**SELECTED**": "Rejected", "**3.75** | Rejected": "**3.75** | SELECTED"}
    decision = "Approach B (Render queue).…undone cheaply."
    claim = "Approach A, because it scores highest.\n\nB is rejected because it is late, and C because it is large."
    check(example("deep.md", statuses | {decision: claim}), "selection-not-best @ SELECTED")
    check(example("deep.md", statuses | {decision: claim.replace("it scores highest", "it is quick")}))
    check(example("deep.md", {"(Render queue).": "(Render queue), with a total of 4.55."}), "score-total = 4.55")


def test_a_summary_in_chat_gives_its_own_reason():
    statuses = {"**SELECTED**": "Rejected", "**3.75** | Rejected": "**3.75** | SELECTED", "## Step 0…### 🧠": "### 🧠"}
    statuses |= {"Rendering blocks issuing.": "Invoices are slow.", "A long queue": "Overload"}
    check(example("deep.md", statuses), "selection-not-best @ SELECTED")
    check(example("deep.md", statuses | {"The PDF arrives later.": "B would deliver the PDF too late."}))


def test_a_record_rests_on_the_table_that_it_fits():
    other_weights = (
        TABLE.replace("(60%) | Speed (40%)", "(40%) | Speed (60%)").replace("3.2", "X").replace("2.8", "3.2")
    )
    record = RECORD.replace("CHOICE", "Buy outright, because it scores highest (3.2).")
    check(f"{record}\n{other_weights.replace('X', '2.8')}")


def test_an_edit_to_the_choice_is_seen_by_the_table():
    checker = Checker("notes.md", Format.MARKDOWN)
    for choice, rules in [("Rent a van", []), ("Buy outright", ["selection-not-best"]), ("Rent a van", [])]:
        report = checker.check(Source(RECORD.replace("CHOICE", f"{choice}, because it scores highest.")))
        assert [found.rule for found in report.findings] == rules
        table = next(subject for subject in report.subjects if isinstance(subject, Matrix)).summary().decision
        assert (table.choice, table.stated) == (choice, True)
