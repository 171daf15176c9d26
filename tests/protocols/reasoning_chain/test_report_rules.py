"""The rules of a chain report: each slip gets one finding, and honest wording none."""

import pytest

from helpers import check, example

STORE = "Keep artifacts in the Object store."
EVERY_FEED = "Load every feed straight into the live tables."
DECISION = "Decision: Load…tables."
EARLY_EXIT = {"**modified**…tables.\n": "**early-exit**\n", "Modified, so the revised": "The original"}
REFUTED = {"**modified**…tables.\n": "**refuted**\n", "Modified, so…goes on.": "The pattern ends here."}
LOSER = {
    f"\nClaim: {STORE}": "\nClaim: Keep artifacts in the Registry.",
    f"`: {STORE}": "`: Keep artifacts in the Registry.",
    f"Input: {STORE}": "Input: Keep artifacts in the Registry.",
}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({DECISION: "Decision: load every feed straight into live tables"}, ["claim-mismatch @ Decision: load"]),
        ({DECISION: "Decision: the original claim"}, ["claim-mismatch @ Decision: the"]),
        ({DECISION: "Decision: the revised claim, not the original claim"}, []),
        ({DECISION: "Decision: Load every internal feed straight into the live tables."}, []),
        (
            {"Final claim: Load…tables.": f"Final claim: {EVERY_FEED}", DECISION: f"Decision: {EVERY_FEED}"},
            ["claim-mismatch @ Final claim"],
        ),
        (EARLY_EXIT | {DECISION: f"Decision: {EVERY_FEED}"}, []),
        (EARLY_EXIT | {DECISION: "Decision: drop the staging table."}, []),
        (
            EARLY_EXIT | {DECISION: "Decision: Load every feed twice a day from a partner's own bucket."},
            ["claim-mismatch @ Decision: Load"],
        ),
        (EARLY_EXIT | {"## Stage 3…pass.\n": ""}, ["run-unfinished @ Stage 2"]),
        (REFUTED | {DECISION + "…pass.": "Not run, since the claim was refuted."}, []),
        ({DECISION + "…pass.": "Skipped."}, ["phase-skipped @ Stage 3"]),
        ({DECISION + "…pass.": ""}, ["phase-empty @ Stage 3"]),
        ({DECISION + "…pass.": "TBD"}, ["placeholder-left = TBD"]),
        ({"**modified**": "TBD"}, ["placeholder-left = TBD"]),
        ({"No feed has…March.": "N/A"}, ["placeholder-left = N/A"]),
        ({"Modified, so…on.": "whether the chain goes on, and with which claim"}, ["placeholder-left @ whether"]),
        ({"Go ahead": "Owner: TBD\n\nGo ahead"}, []),
        ({"**modified**": "[TODO: the status]"}, ["placeholder-left @ Validation status"]),
        ({"Go ahead": "Path B. Go ahead"}, ["value-invalid @ Path B"]),
        ({"Go ahead": "Path A. Go ahead"}, []),
        ({"Modified, so…on.": "Validation status: validated"}, ["value-invalid = validated"]),
        ({"## Stage 2…on.\n": "The gate lets the revised claim through.\n"}, []),
        ({"## Stage 2 – Validation Gate": "## Stage 2 – Adapter\n\nIt passes the gate."}, ["pattern-impure @ Stage 2"]),
        ({"validate-and-forecast": "T-V"}, ["chain-shape = T-V"]),
    ],
)
def test_a_claim_on_its_way_to_the_forecast(changes, expected):
    check(example("chain-validate.md", changes), *expected)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({f"`: {STORE}": "`: The Object store is where artifacts belong."}, []),
        ({f"`: {STORE}": "`: Keep artifacts in the Object store, except releases."}, ["claim-mismatch @ final_claim"]),
        (LOSER | {"It may call": "The Object store is ruled out, because legal forbids it. It may call"}, []),
        ({old: new.replace("Keep artifacts in", "Move off") for old, new in LOSER.items()}, []),
        ({"so it fell.": "so it fell.\n\nCycle result: Fail: downloads are slow"}, ["value-invalid = validated"]),
        ({"so it has converged.": "\n\nConvergence status: refinement-needed"}, ["not-converged @ refinement"]),
        ({"so it fell.": "and the counter-claim stands."}, ["value-invalid = validated"]),
        ({"so it fell.": "so it fell. No counter-claim survived."}, []),
        ({"so it fell.": "so the counter-claim survived. Cycle 2 answered it with a cache."}, []),
        ({"It may call": "It rated the fragility of each option. It may call"}, ["adapter-invalid @ S2"]),
        ({"It may call": "It rated no fragility. It may call"}, []),
        ({"It may call": "It invoked the validate-and-forecast pattern. It may call"}, ["adapter-invalid @ S2"]),
        ({"No change": "Winner: Registry\n\nNo change"}, ["claim-mismatch = Registry"]),
        ({f"`: {STORE}": f"`: {STORE} It holds unless prices double."}, []),
        ({f"Input: {STORE}": "Input: Keep artifacts in a bucket that our cloud vendor runs and bills monthly."}, []),
        (
            {
                old: new.replace("Keep artifacts in the Registry", "The Registry is unnecessary")
                for old, new in LOSER.items()
            },
            [],
        ),
        ({"Synthesizing": "Bifurcating"}, ["chain-shape = T-V-F"]),
        ({"## S2…## S3": "## S3"}, []),
        (
            {
                "**Pipeline:** T-V-F": "",
                "## S2…## S4": "## S4",
                "S1 · TA": "S1 · Tradeoff Analysis",
                "· DF": "· Downstream Forecasting",
            },
            ["chain-edge @ S4"],
        ),
        ({"T-V-F": "T-V-F\n\nvalidation_tier: Fallback"}, []),
        (
            {
                "T-V-F": "T-V-F\n\nvalidation_tier: Fallback",
                "converged.": "converged.\n\nvalidation_tier: Fallback",
                "it fell.": "it fell.\n\nvalidation_tier: Fallback",
            },
            ["fallback-undeclared @ S4"],
        ),
    ],
)
def test_a_winner_on_its_way_to_the_forecast(changes, expected):
    check(example("chain-compare.md", changes), *expected)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"A1 and A2 have…through.": "- To DF: A1, A2, A3\n- Coverage gaps: A4, A5"}, ["assumption-misrouted = A3"]),
        ({"A1 and A2 have…through.": "- To DF: A1, A2\n- Coverage gaps: A3, A4"}, ["assumption-misrouted @ Gate"]),
        ({"Input: A1, A2…Constraint).": "Input: A1\n"}, ["assumption-misrouted @ Downstream"]),
        ({"Input: A1, A2…fails": "Input: A1\n\n- If a day needs more people"}, []),
        ({"Input: A1, A2": "Input: A2", "- If A1…\n": ""}, []),
        ({"A1 and A2 have…through.": "- To DF: A2\n- Coverage gaps: A1, A3–A5"}, ["assumption-misrouted = A1"]),
        ({"- If A2": "The dependency graph is used as the cascade.\n\n- If A2"}, ["assumption-misrouted @ graph"]),
        ({"- If A2": "The dependency graph is not used as the cascade.\n\n- If A2"}, []),
        ({"Hire": "The gaps are low risk. Hire"}, ["assumption-misrouted = low risk"]),
        ({"Hire": "The gaps are not low risk. Hire"}, []),
        ({"1. A3 (9)": "1. A8 (9)"}, ["reference-invalid = A8"]),
        ({"1. A3 (9)": "1. A3 (7)"}, ["value-invalid = A3"]),
        ({"without-basis | | 9": "without-basis | High | 9"}, ["value-invalid = High"]),
        ({"ungrounded | | 4": "ungrounded | | 6", "A4 (4)": "A4 (6)"}, ["gap-order @ Coverage gaps"]),
        ({"### 4…grounds.": ""}, ["run-unfinished @ Downstream"]),
    ],
)
def test_assumptions_on_their_way_to_the_merge(changes, expected):
    check(example("chain-assume.md", changes), *expected)
