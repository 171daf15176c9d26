"""The chain report, in the styles in which it is written."""

import pytest

from damage import an_edit, by_chance, fresh_report, in_full, rules_of, seeded
from helpers import changed, check, example
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

STYLES = ("assume", "compare", "validate", "phased", "plain", "tabled", "quoted")
REPORTS = {style: example(f"chain-{style}.md") for style in STYLES}
DECLARED = "<!-- thoughtlint-protocol: reasoning-chain -->\n"
EFFECTS = "- Backups take longer (High)\n- The runbook changes (Low)\n"


def forecast_after(verdict, first="## Adversarial Cycle", second="## Downstream Forecasting", opening=""):
    attack = "Counter-claim: the disk fills up. Response: it has room for a year."
    return f"{opening}\n\n{first}\n\n{attack}\n\n{verdict}\n\n{second}\n\n{EFFECTS}"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("declaration", ["", DECLARED])
def test_a_correct_report_is_read_and_silent(style, newline, declaration):
    text = (declaration + REPORTS[style]).replace("\n", newline)
    assert fresh_report(text).holds_reasoning
    check(text)


@pytest.mark.parametrize(
    ("first", "second", "opening"),
    [
        ("## S1: AC", "## S2: DF", ""),
        ("### ⚔️ Step 1 — adversarial cycle", "### 🌊 Step 2 — downstream forecast", ""),
        ("Adversarial Cycle\n---", "Downstream Forecasting\n---", ""),
        ("**1. Adversarial Cycle**", "**2. Downstream Forecasting**", ""),
        ("STAGE 1: ADVERSARIAL CYCLE", "STAGE 2: DOWNSTREAM FORECASTING", ""),
        ("## Attacking it", "## Knock-on effects", "I ran the Validate and Forecast pattern, gate and all."),
        ("## Does it hold?", "## And then?", "| | |\n|---|---|\n| Pattern | validate-and-forecast |\n\nThe gate ran."),
    ],
)
def test_stages_are_found_under_any_heading(first, second, opening):
    check(forecast_after("Validation status: validated", first, second, opening))
    check(forecast_after("Validation status: refuted", first, second, opening), f"refuted-forecast @ {second[:8]}")


@pytest.mark.parametrize(
    "verdict",
    [
        "`validation_status`: `REFUTED`",
        "**Verdict:** ❌ Refuted",
        "So the claim is **refuted**.",
        "### Validation status\n\nRefuted",
        "| Field | Value |\n|---|---|\n| validation_status | refuted |",
        "| validation_status | cycles |\n|---|---|\n| refuted | 2 |",
        '```json\n{\n  "validation_status": "refuted"\n}\n```',
    ],
)
def test_a_status_is_read_in_any_form(verdict):
    check(forecast_after(verdict), "refuted-forecast @ Downstream")


@pytest.mark.parametrize(
    "verdict",
    [
        "The counter-claim was refuted.",
        "- Result: refuted",
        "Verdict: refuted\n\nCounter-claim: it is slow.\n\nVerdict: refuted",
        "If the claim is refuted, we stop. The claim holds.",
    ],
)
def test_a_counter_claim_that_lost_is_no_refutation(verdict):
    check(forecast_after(verdict))


@pytest.mark.parametrize(
    ("style", "changes", "expected"),
    [
        ("phased", {"Input: A1, A2 (A3–A5 excluded)": "Input: A1 to A3"}, "assumption-misrouted = A3"),
        ("phased", {"#### A2 — deferral": "#### A9 — deferral"}, "reference-invalid = A9"),
        ("phased", {"1. **A3**…on it.\n": "", "   - A4\n": "   - A4\n3. A3\n"}, "gap-order @ Coverage gaps"),
        ("plain", {"AS-4 (5)\nAS-2 (4)": "AS-2 (4)\nAS-4 (5)"}, "gap-order @ Coverage gaps"),
        ("plain", {"S2: ROUTING…S4\n\n": ""}, "phase-skipped @ S3: DOWNSTREAM"),
        ("phased", {"| A1 | with-basis |": "| A1 | probable |"}, "field-missing @ A1: Churn"),
        ("tabled", {"### 1.3": "\nMongo ranks first.\n\n### 1.3"}, "claim-mismatch = Mongo"),
        ("tabled", {"| 3.4 |": "| 3.9 |"}, "score-total = 3.9"),
        ("tabled", {"We got a quote…cell.\n": ""}, "not-converged = not converged"),
        ("tabled", {"- Type:": "- AC was re-invoked three times.\n- Type:"}, "adapter-invalid @ TA → AC"),
    ],
)
def test_a_fault_is_found_in_each_style(style, changes, expected):
    check(changed(REPORTS[style], changes), expected)


@pytest.mark.parametrize(
    "text",
    [
        "Use the validate-and-forecast pattern.\n\n## Adversarial Cycle\n\n- Counter-claim: the strongest objection\n"
        "- validation_status: one of Validated, Modified, Refuted or Early-exit\n\n## Validation Gate\n\n"
        "If the claim is refuted, stop.\n\n## Downstream Forecasting\n\nIt rates each effect: High, Medium, Low.\n",
        f"# Chains\n\n## An example\n\n```markdown\n{REPORTS['validate']}```\n",
        "# Story 12\n\n## AC\n\nStatus: validated\n\n## Release gate\n\nAll tests pass.\n",
        "# Design\n\n## Trade-off analysis\n\n- Cost (High)\n- Risk (Low)\n\n## Adapter\n\nIt wraps the client.\n",
    ],
)
def test_other_pages_are_no_runs(text):
    assert not fresh_report(text).holds_reasoning


@pytest.mark.parametrize(
    ("style", "changes"),
    [
        ("validate", {"- Longer…second pass.": "Skipped branches: none. Vacuum is held back."}),
        ("phased", {"A3 → A1;": "A3 → A1 (with-basis);"}),
        ("phased", {"#### A1 —": "A3 and A4 have unknown fragility.\n\n#### A1 —"}),
        ("assume", {"Coverage gaps:…grounds.": "- Coverage gap: A3\n- Coverage gap: A4\n- Coverage gap: A5, tied"}),
    ],
)
def test_a_remark_is_not_taken_for_a_fault(style, changes):
    check(changed(REPORTS[style], changes))


def test_a_forecasts_heading_may_stand_over_the_reason_that_there_is_none():
    check(changed(forecast_after("Status: refuted"), {EFFECTS: "The gate closed, which leaves nothing to do."}))


def test_each_report_in_a_file_is_judged_by_itself():
    faulty = changed(REPORTS["compare"], {"`: validated": "`: plausible"})
    check("\n".join([REPORTS["validate"], REPORTS["phased"], faulty, REPORTS["quoted"]]), "value-invalid = plausible")


@seeded
@by_chance
def test_after_any_edits_a_report_is_read_as_a_fresh_one(chance):
    source = Source("\n".join(chance.choices(list(REPORTS.values()), k=chance.randint(1, 2))))
    checker = Checker("notes", Format.MARKDOWN)
    checker.check(source)
    for _ in range(5):
        source = source.replace(*an_edit(chance, source.text))
        report = checker.check(source)
        assert "internal-error" not in rules_of(report), source.text
        assert in_full(report) == in_full(fresh_report(source.text)), source.text
