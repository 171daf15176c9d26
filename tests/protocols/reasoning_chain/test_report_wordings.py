"""Faults that stand under other labels, or in other words, than the usual ones."""

import pytest

from helpers import check, example


@pytest.mark.parametrize("label", ["Claim handed on", "Input to the cycle", "Claim for testing"])
def test_a_label_may_say_where_its_claim_goes(label):
    claim = "Claim: Keep artifacts in the Object store."
    check(example("chain-compare.md", {"Claim:": f"{label}:"}))
    text = example("chain-compare.md", {claim: f"{label}: Keep artifacts on the Shared disk."})
    check(text, f"claim-mismatch @ {label}")


@pytest.mark.parametrize("said", ["It looked fine, so we bypassed the gate.", "It held, so the gate was not run."])
def test_a_gate_may_own_to_its_skip_after_a_reason(said):
    text = example("chain-validate.md", {"Modified, so the revised claim goes on.": said})
    check(text, "phase-skipped @ Gate")


def test_an_attack_may_be_left_standing_in_a_sentence_of_its_own():
    text = example("chain-compare.md", {"A trial added four seconds, so it fell.": "That one is unanswered."})
    check(text, "value-invalid @ alidated")


def test_a_table_of_gaps_needs_no_caption():
    def merged(*rows):
        table = "| Gap | Importance | Note |\n|---|---|---|\n" + "".join(f"| {row} |\n" for row in rows)
        return example("chain-assume.md", {"Coverage gaps:…grounds.\n": table})

    first, tied = "A3 | 9 | alone", ("A4 | 4 | tied", "A5 | 4 | tied")
    check(merged(first, *tied))
    check(merged(*tied, first), "gap-order @ Gap")
