"""Safe fixes, where the author writes in another style than the templates do."""

import pytest
import yaml

import thoughtlint
from helpers import example, rules_in


@pytest.mark.parametrize("label", ["A)", "(a)", "- Migration:", "Cause A:"])
def test_no_verdict_is_added_beside_one_with_its_own_label(label):
    text = example("research.md", {"H1: confirmed": f"{label} confirmed"})
    assert "hypothesis-unverified" in rules_in(text)
    assert thoughtlint.fix(text, "notes.md") == text


@pytest.mark.parametrize("title", ["Queue vs. table", "Limits, e.g. on size", "Costs incl. storage"])
def test_an_abbreviation_does_not_end_a_copied_title(title):
    text = example("standard.md", {"3. Dead letter storage\n": f"3. Dead letter storage\n4. {title}. Ask first.\n"})
    assert f"4. {title}: [TODO" in thoughtlint.fix(text, "notes.md")


@pytest.mark.parametrize("stages", ["[{protocol: TA}]", "[{protocol: TA},]", "[\n    {protocol: TA} # First.\n  ]"])
def test_several_stages_go_into_brackets(stages):
    fixed = thoughtlint.fix(f"reasoning_chain:\n  name: T-V-F\n  stages: {stages}\n", "chain.yaml")
    written = yaml.safe_load(fixed)["reasoning_chain"]["stages"]
    assert [stage.get("protocol") for stage in written] == ["TA", None, "AC", "DF"]
