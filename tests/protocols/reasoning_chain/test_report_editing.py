"""A chain report in the editor: what is added to it, and what is shown of it. A `‸` is the cursor."""

import json
import re

import pytest

import thoughtlint
from helpers import ROOT, changed
from overviews import outline_of
from thoughtlint.cli.main import main
from thoughtlint.engine.checker import Checker
from thoughtlint.ide import hover, navigation, progress
from thoughtlint.ide.completion import complete
from thoughtlint.syntax.formats import Format
from thoughtlint.text.edit import apply_edits
from thoughtlint.text.source import Source

SEARCH = (ROOT / "examples/reasoning-chain.md").read_text("utf-8")
UNFORECAST = SEARCH.partition("## Stage 4")[0]
MATRIX = (
    "| Option | Cost (60%) | Speed (40%) | Total |\n|---|---|---|---|\n| Queue | 5 | 3 | 4.2 |\n| Poll | 3 | 2 | 2.6 |"
)
EFFECT = "Workers need a broker (Requires Adaptation)."
INVENTORY = """\
| ID | Assumption | Epistemic status | Fragility | Structural importance |
|---|---|---|---|---|
| A1 | Traffic stays flat | with-basis | High | |
| A2 | The vendor stays | ungrounded | | 4 |
| A3 | Nobody needs exports | without-basis | | 8 |
| A4 | The budget holds | ungrounded | | 4 |"""
ROUTED = f"""\
Pattern: assumption-and-forecast

## 1. Assumption Surfacing

{INVENTORY}

## 2. Routing Gate

A1 goes to the forecast. A2, A3 and A4 pass through as gaps.

## 3. Downstream Forecasting

Input: A1

If A1 fails, the queue backs up (Breaks Constraint).
"""


def at_cursor(text):
    checker = Checker("a.md", Format.MARKDOWN)
    return checker, checker.check(Source(text.replace("‸", ""))), text.find("‸")


def faults(text):
    return {found.rule for found in thoughtlint.check(text, "a.md") if found.level != "info"}


def clicked(text):
    report = at_cursor(text)[1]
    [lens] = progress.lenses(report)
    return apply_edits(text, progress.add_next(report, report.source.line_end(lens.offset)))


def without_ac(first, last, tail=""):
    return f"Pipeline: T-V-F\n\n{first}\n\n{MATRIX}\n\nConvergence status: robust\n\n{last}\n\n{EFFECT}\n{tail}"


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("### S1 · TA", "### S3 · DF", ["### S2 · AC", "### S3 · DF"]),
        ("## 1. Tradeoff Analysis", "## 2. Downstream Forecasting", ["## 2. Adversarial Cycle", "## 3. Downstream"]),
        ("## Step 1 — Tradeoff Analysis (TA)", "## Step 3 — DF", ["## Step 2 — Adversarial Cycle (AC)\n"]),
        ("# TRADEOFF ANALYSIS", "# DOWNSTREAM FORECASTING", ["\n# ADVERSARIAL CYCLE\n"]),
        ("## ⚖️ **TA: Tradeoff Analysis**", "## 🔮 **DF: Downstream Forecasting**", ["## **AC: Adversarial Cycle**\n"]),
        ("Tradeoff Analysis\n---", "Downstream Forecasting\n---", ["\n\nAdversarial Cycle\n-----------------\n"]),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_stage_is_restored_in_the_reports_style(first, last, expected, newline):
    text = without_ac(first, last).replace("\n", newline)
    assert faults(text) == {"phase-skipped"}
    fixed = thoughtlint.fix(text, "a.md", unsafe=True)
    assert all(part.replace("\n", newline) in fixed for part in [*expected, "\nValidation status: [TODO"])
    assert faults(fixed) == {"placeholder-left"}
    assert clicked(text) == fixed


def test_a_heading_that_is_numbered_with_the_stages_moves_up_too():
    fixed = clicked(without_ac("## 1. TA", "## 2. DF", "\n## 3. Conclusion\n\nUse the queue.\n"))
    assert [line for line in fixed.splitlines() if line.startswith("#")][1:] == [
        "## 2. AC",
        "## 3. DF",
        "## 4. Conclusion",
    ]


def test_a_number_that_the_text_cites_stays():
    fixed = clicked(without_ac("## Stage 1: TA", "## Stage 2: DF", "\n## Result\n\nStage 2 found one cost.\n"))
    assert "\n## AC\n" in fixed
    assert "\n## Stage 2: DF\n" in fixed


def test_the_lens_adds_a_forecast_of_the_final_claim_before_the_conclusion():
    text = f"{UNFORECAST}## Conclusion\n\nUse a replica.\n"
    [lens] = progress.lenses(at_cursor(text)[1])
    assert (lens.title, lens.adds_next) == ("T-V-F · 3 of 4 stages · next: Downstream Forecasting", True)
    added = clicked(text)
    assert added.startswith(SEARCH.partition("| Node")[0])
    assert added.endswith("]\n\n## Conclusion\n\nUse a replica.\n")
    assert faults(added) == {"placeholder-left"}


def test_nothing_is_due_after_a_refutation():
    text = changed(UNFORECAST, {"modified…on a read replica.": "refuted"})
    assert [lens.adds_next for lens in progress.lenses(at_cursor(text)[1])] == [False]


def test_nothing_is_added_inside_an_open_fence():
    text = f"{UNFORECAST}```\nselect 1\n"
    assert clicked(text) == text


def test_a_merge_lists_the_gaps_in_order():
    added = clicked(ROUTED)
    assert "\n## 4. Output Merge\n" in added
    assert added.endswith("Coverage gaps: A3, A2, A4\n\nTie group: A2, A4\n")
    assert faults(added) == {"placeholder-left"}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("## 3a. AC\n\nValidation status: validated\n", "validated\n\n## 3b. DF\n\nAssumptions: A1\n"),
        (f"## 3b. DF\n\nInput: A1\n\n{EFFECT}\n", "once.\n\n## 3a. AC\n"),
    ],
)
def test_a_parallel_stage_shares_its_siblings_number(written, expected):
    adapter = "## 2. Bifurcating Adapter\n\nIt calls each at most once."
    text = f"Pipeline: A-V-F\n\n## 1. AS\n\n{INVENTORY}\n\n{adapter}\n\n{written}"
    for added in (clicked(text), thoughtlint.fix(text, "a.md", unsafe=True)):
        assert ("3a. AC" in added, "3b. DF" in added, faults(added)) == (True, True, {"placeholder-left"})
    assert expected in clicked(text)


def test_a_restored_inventory_has_the_ids_that_are_cited_and_the_chains_tier():
    fallback = "\n\nValidation tier: Fallback\n"
    text = changed(ROUTED, {"\n\n## 1. Assumption…## 2.": f"{fallback}\n## 2."}) + fallback
    fixed = clicked(
        f"<!-- thoughtlint-protocol: reasoning-chain -->\n{text}\nCoverage gaps: A3, then A2 and A4, which tie.\n"
    )
    assert f"{fallback}\n## 2. Routing Gate" in fixed
    assert "\n| A4 | [TODO" in fixed
    assert faults(fixed) == {"placeholder-left"}


def test_a_status_is_added_at_the_end_of_its_stage():
    text = changed(SEARCH, {"**Validation status:**…on a read replica.": "---"})
    fixed = thoughtlint.fix(text, "a.md", unsafe=True)
    assert "at all.\n\n**Validation status:** [TODO: validated / modified / refuted / early-exit]\n\n---\n" in fixed
    assert faults(fixed) == {"placeholder-left"}


@pytest.mark.parametrize("typed", ["‸", "## ‸", "## Stage 4‸", "down‸", "## DF‸"])
def test_the_stage_that_is_due_is_offered_first(typed):
    first = complete(*at_cursor(UNFORECAST + typed), asked=True)[0]
    assert first.text.startswith("## Stage 4: Downstream Forecasting\n\n**Decision:** Serve search from Postgres")


def test_a_status_is_completed():
    text = changed(SEARCH, {"** modified": "** ‸"})
    labels = [found.label for found in complete(*at_cursor(text), asked=True)]
    assert labels == ["validated", "modified", "refuted", "early-exit"]


def test_the_outline_holds_stages_and_assumptions():
    [chain] = outline_of(at_cursor(ROUTED)[1])
    assert [stage.name for stage in chain.children] == [
        "Assumption Surfacing",
        "Routing Gate",
        "Downstream Forecasting",
    ]
    assert (chain.children[0].children[0].name, chain.children[0].children[0].detail) == (
        "A1 Traffic stays flat",
        "with-basis",
    )


def test_hover_says_what_a_stage_lacks_and_what_an_id_means():
    text = changed(SEARCH, {"**Validation status:**…on a read replica.": "", "Adversarial": "Adver‸sarial"})
    assert ("Still lacks", ["a validation status"]) in hover.hover(*at_cursor(text)[1:]).lists
    found = hover.hover(*at_cursor(changed(ROUTED, {"Input: A1": "Input: A‸1"}))[1:])
    assert found.paragraphs == ["Traffic stays flat", "with-basis."]


def test_one_key_goes_between_an_assumption_and_its_uses():
    def lines(text):
        _, report, offset = at_cursor(text)
        return [report.source.before(span.end) for span, _, _ in navigation.definitions(report, offset)]

    assert lines(changed(ROUTED, {"Input: A1": "Input: A‸1"})) == ["| A1"]
    assert lines(changed(ROUTED, {"| A1": "| A‸1"})) == ["A1", "Input: A1", "If A1"]


def test_the_report_gives_the_decision_and_the_faulty_stage(tmp_path, capsys):
    (tmp_path / "a.md").write_text(changed(SEARCH, {"| 3.7 |": "| 3.9 |"}), "utf-8")
    main(["report", str(tmp_path / "a.md"), "--format", "json"])
    [run] = json.loads(capsys.readouterr().out)["runs"]
    assert run["decision"]["choice"] == "Serve search from Postgres full-text search, on a read replica."
    assert [step["name"] for step in run["phases"] if step["state"] == "faulty"] == ["TA"]


ANSWERS = {
    "the question": "Should orders go through a queue?",
    "what is being decided": "Checkout times out whenever the warehouse is slow.",
    "the claim to test": "Orders should go through the Queue.",
    "the case for the claim": "Most timeouts wait on the warehouse.",
    "where the analysis stops": "Checkout and fulfilment.",
    "where the facts come from": "Last quarter's traces.",
    "the facts that were found": "The warehouse answers in nine seconds at peak.",
    "the most calls": "2",
    "what each of the two": "AC gets the decision to queue orders, and DF gets A1.",
    "the winner": "Orders should go through the Queue.",
    "the claim under attack": "Orders should go through the Queue.",
    "the strongest case": "Stock may sell twice while an order waits.",
    "your answer": "It may, so stock must be reserved first.",
    "validated": "modified",
    "the claim as it now stands": "Orders should go through the Queue once stock is reserved.",
    "the claim that survived": "Orders should go through the Queue once stock is reserved.",
    "whether the chain goes on": "The claim was modified, so its new form is forecast.",
    "which assumptions go": "A1 goes to the forecast. A2, A3 and A4 pass through.",
    "the IDs of those that have": "A1",
    "the IDs of those with no": "A3, A2, A4\n\n**Tie group:** A2, A4",
    "what would flip": "Only halving the weight of cost.",
    "robust": "robust",
    "what must be done": "Change the confirmation mail before launch.",
    "what the forecast and": "Traffic is the known risk, and exports the largest unknown.",
}
TABLES = {"Option": MATRIX, "ID": INVENTORY, "Node": "| Node | Severity |\n|---|---|\n| Mail comes late | Absorbed |"}


@pytest.mark.parametrize("name", ["validate-and-forecast", "assumption-and-forecast", "A-V-F", "T-V", "T-V-F"])
def test_each_named_chain_passes_once_it_is_filled_in(name, capsys):
    def answer(hint):
        return next(text for start, text in ANSWERS.items() if hint[1].startswith(start))

    main(["new", "reasoning-chain", name])
    text = re.sub(r"(?m)^\| (\w+) .*(?:\n\|.*)+", lambda table: TABLES[table[1]], capsys.readouterr().out)
    report = at_cursor(re.sub(r"\[TODO: (.*?)\]", answer, text))[1]
    assert report.findings == []
    assert [(lens.title.split()[0], lens.adds_next) for lens in progress.lenses(report)] == [(name, False)]
