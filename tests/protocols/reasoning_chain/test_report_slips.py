"""Slips in a chain report, each beside the honest text that is most like it."""

from pathlib import Path

import pytest

import thoughtlint

CLAIM = "Night buses will make the town feel safer for decades."
VALIDATED = f"""# Night buses

Pattern: validate-and-forecast

## Adversarial Cycle

Claim: {CLAIM}

Supporting argument: riders ask for them.

Counter-claim: Few would ride. Response: The pilot was full.

Validation status: validated

## Validation Gate

It goes on.

## Downstream Forecasting

Input: {CLAIM}

- Drivers work later shifts (High)
- Taxis lose fares (Low)
"""
EARLY = VALIDATED.replace("status: validated", "status: early-exit")
MODIFIED = VALIDATED.replace("status: validated", "status: modified").replace(f"Input: {CLAIM}\n\n", "")
PLAIN = """# The new kiln

I ran the assumption-and-forecast chain.

**Step one: what we assume**

- A1: The flue draws well. Status: with-basis.
- A2: The floor bears it. Status: ungrounded.

**Step two: sorting them**

A1 is forecast. A2 is a gap.

**Step three: what would follow**

- A1 fails: smoke fills the shed (High)
- Firing stops for a week (Medium)

**Step four: the merged picture**

Coverage gaps: A2
"""
UNNUMBERED = PLAIN
for number in ("one", "two", "three", "four"):
    UNNUMBERED = UNNUMBERED.replace(f"Step {number}: ", "")
FALLBACK = PLAIN.replace("**\n\n", "**\n\nValidation tier: Fallback\n\n")
LISTED = """# Which van

Pipeline: T-V

## Tradeoff Analysis

Weights: running cost 60%, range 40%.

- Diesel: cost 2, range 5, total 3.2
- Electric: cost 5, range 3, total 4.2
- Hybrid: cost 3, range 4, total 3.4

## Adversarial Cycle

Claim: Buy the electric van.

Counter-claim: Winter cuts its range. Response: Our routes are short.

Validation status: validated
"""
OTHER = "Input: Cheaper parking permits attract weekend shoppers downtown."
GATE = "A1 is forecast. A2 is a gap."


def faults(text: str) -> list[str]:
    return [finding.rule for finding in thoughtlint.check(text, Path("report.md")) if finding.level != "info"]


@pytest.mark.parametrize(
    ("base", "old", "new", "rule"),
    [
        (PLAIN, "Coverage gaps: A2", "Coverage gaps: none", "assumption-misrouted"),
        (UNNUMBERED, "Coverage gaps: A2", "Coverage gaps: none", "assumption-misrouted"),
        (PLAIN, GATE, "Bypassed, because the list is short.", "phase-skipped"),
        (FALLBACK, GATE, "I skipped this gate.", "phase-skipped"),
        (FALLBACK, "follow**\n\nValidation tier: Fallback", "follow**", "fallback-undeclared"),
        (VALIDATED, f"Input: {CLAIM}", OTHER, "claim-mismatch"),
        (EARLY, f"Input: {CLAIM}", OTHER, "claim-mismatch"),
        (EARLY, f"Input: {CLAIM}", "Input: Night buses will halve drink-driving arrests by spring.", "claim-mismatch"),
        (EARLY, "early-exit", f"early-exit\n\nFinal claim: {CLAIM}", "claim-mismatch"),
        (VALIDATED, "Counter-claim: Few would ride. Response: The pilot was full.", "", "field-missing"),
        (VALIDATED, "It goes on.", "The pattern terminates here.", "value-invalid"),
        (f"{MODIFIED}\nFinal claim: Weekend buses do.\n", "Final claim: Weekend buses do.", "", "field-missing"),
        (LISTED, "total 3.4", "total 3.7", "score-total"),
        (LISTED, "cost 3, range 4, total 3.4", "3, 4 → **3.7**", "score-total"),
        (LISTED, "Buy the electric van", "Buy the diesel van", "claim-mismatch"),
    ],
)
def test_a_slip_is_found(base: str, old: str, new: str, rule: str) -> None:
    assert faults(base) == []
    assert faults(base.replace(old, new)) == [rule]


@pytest.mark.parametrize(
    ("base", "old", "new"),
    [
        (VALIDATED, f"Input: {CLAIM}", "Input: Running buses after midnight leaves residents feeling safer."),
        (VALIDATED, f"Input: {CLAIM}", "Input: the claim, exactly as it came through the earlier stages."),
        (EARLY, f"Input: {CLAIM}", "Input: Run night buses."),
        (EARLY, "early-exit", "early-exit\n\nFinal claim: omitted, as nothing could be tested within scope."),
        (EARLY, "It goes on.", f"Final claim: {CLAIM}"),
        (VALIDATED, "Counter-claim: Few would ride. Response:", "One might doubt the demand."),
        (VALIDATED, "It goes on.", "A refutation terminates the pattern. This one stood."),
        (MODIFIED, "The pilot was full.", "True on weekdays, so I narrow it to weekends."),
        (PLAIN, GATE, f"Skipped: none. {GATE}"),
        (PLAIN, "Firing stops", "Validation tier: Fallback. Firing stops"),
        (VALIDATED, "## Downstream Forecasting\n\nInput:", "**Downstream Forecasting.** It starts from this:"),
        (LISTED, "cost 2, range 5", "range 5, cost 2"),
    ],
)
def test_honest_text_passes(base: str, old: str, new: str) -> None:
    assert old in base
    assert faults(base.replace(old, new)) == []
