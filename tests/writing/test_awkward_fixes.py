"""Fixes in places where a plain insertion would go wrong."""

import json

import pytest
import yaml

import thoughtlint
from damage import fresh_report
from helpers import example, rules_in
from thoughtlint.syntax.formats import Format
from thoughtlint.text.edit import apply_edits

LOG = {"thought_log": {"loop_id": "a", "thoughts": [{"type": 3, "content": "Mend the build"}]}}


def results(text, rule, format=Format.MARKDOWN):
    """The text after each fix of the rule's first finding, as the editor would apply it."""
    report = fresh_report(text, format)
    finding = next(finding for finding in report.findings if finding.rule == rule)
    return [apply_edits(text, report.edits(fix)) for fix in finding.fixes]


@pytest.mark.parametrize("opening", ["```", "~~~", "<pre>"])
@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("[THINKING]\nPHASE: DECOMPOSE\n1. Size\n", "block-unclosed"),
        ("[THINKING]\nPHASE: DECOMPOSE\n1. Size\n", "run-unfinished"),
        ("## Deep Reasoning Summary (CoT)\n", "field-missing"),
        ("<!-- thoughtlint-protocol: madr -->\n", "run-unfinished"),
    ],
)
def test_nothing_is_added_inside_code_that_is_never_closed(text, rule, opening):
    assert set(results(f"{text}{opening}\nls\n", rule)) == {f"{text}{opening}\nls\n"}
    closed = f"{text}{opening}\nls\n{opening.replace('<', '</')}\n"
    assert results(closed, rule)[0] != closed


def test_a_new_item_takes_a_number_that_is_free():
    text = "[THINKING]\nPHASE: DECOMPOSE\nSP3: Two tabs\nSP4: Old drafts\n[/THINKING]\n"
    assert "SP4: Old drafts\nSP5: [TODO: sub-problem]\n" in results(text, "sub-problems-few")[0]


def test_new_items_go_before_a_closing_marker_on_their_line():
    text = "[THINKING]\nPHASE: VALIDATE\n✓ Fast\nEdge cases: [/THINKING]\n"
    assert "edge-cases-few" not in rules_in(results(text, "edge-cases-few")[0])


def test_a_new_field_has_a_colon_beside_a_bold_statement():
    text = example(
        "deep.md", {"**Root problem:** Rendering…invoices.\n\n": "", "**Sub-problems:**": "**Two sub-problems**"}
    )
    assert "**Root problem:** [TODO" in results(text, "field-missing")[0]


def test_a_new_field_is_a_heading_below_its_phase():
    text = "## Problem Decomposition & Invariants\n### Root problem\nSlow\n\n### Adaptive Reasoning Audit\nLater\n"
    assert "\n#### Complexity Tier\n" in thoughtlint.fix(text)


def test_a_choice_for_a_number_is_quoted_in_json():
    first = results(json.dumps(LOG), "thought-type-unknown", Format.JSON)[0]
    assert json.loads(first)["thought_log"]["thoughts"][0]["type"] == "goal"


def test_a_key_with_no_colon_gets_one():
    text = "thought_log: {loop_id, thoughts: [{type: goal, content: a}]}\n"
    assert yaml.safe_load(results(text, "field-missing", Format.YAML)[0])["thought_log"]["loop_id"].startswith("[TODO")


def test_a_key_on_two_lines_gets_no_colon():
    text = "thought_log: {loop_\n  id, thoughts: [{type: goal, content: a}]}\n"
    assert results(text, "field-missing", Format.YAML) == [text]


def test_no_key_is_added_beside_an_explicit_one():
    text = "thought_log:\n  ? thoughts\n  : [{type: goal, content: a}]\n"
    assert results(text, "field-missing", Format.YAML) == [text]


def test_a_remark_leaves_the_escapes_of_its_string():
    entry = '"Pick the \\x41 \\ud83c\\udfaf'
    text = f'thinking_trace:\n  phases:\n    reason:\n      analysis:\n        - {entry}"\n'
    assert f"{entry} → [TODO" in results(text, "trade-off-missing", Format.YAML)[0]


def test_half_a_surrogate_pair_is_copied_as_an_escape():
    trace = yaml.load(example("trace.yaml"), yaml.BaseLoader)
    trace["phases"]["decompose"]["sub_problems"].append("Emoji \ud83c in names")
    assert thoughtlint.fix(json.dumps(trace), "trace.json").encode().count(b"Emoji \\ud83c in names") == 2


def test_many_missing_entries_are_all_added_at_once():
    titles = "".join(f"      - Part {number}\n" for number in range(40))
    trace = example("trace.yaml", {"  reason:": f"{titles}  reason:"})
    steps = "".join(f"{number}. Part {number}\n" for number in range(1, 41))
    plan = f"## DECOMPOSE\nGoal: a\nSteps:\n{steps}\n## REASON — Step 1\nAction: a\n\n## SYNTHESIZE\nFinal Answer: b\n"
    for text, name in ((trace, "trace.yaml"), (plan, "plan.md")):
        assert rules_in(text, name).count("sub-problem-unaddressed") > 30
        assert "sub-problem-unaddressed" not in rules_in(thoughtlint.fix(text, name), name)


def test_new_text_is_kept_apart_from_dashes_that_would_underline_it():
    fixed = results("### Thought: Research\n---\n", "thought-empty")[0]
    assert fixed.endswith("].\n\n---\n")
    assert "thought-empty" not in rules_in(fixed)


def test_a_row_that_lacks_its_value_cell_gets_one():
    text = example("deep.md", {"| **Override** | none |": "| **Override**"})
    assert "| **Override** | [TODO: none, or up or down and the reason] |\n" in thoughtlint.fix(text)
