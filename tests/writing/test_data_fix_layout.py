"""A fix leaves YAML valid, and each comment with its entry."""

import pytest
import yaml

import thoughtlint

HEAD = "thought_log:\n  loop_id: a\n  thoughts:"
FIRST, LAST = "type: extraction, content: From du the logs take 40 GB", "type: synthesis, content: Rotate them"


def fixed(entries):
    text = thoughtlint.fix(HEAD + entries, "log.yaml", unsafe=True)
    thoughts = yaml.safe_load(text)["thought_log"]["thoughts"]
    assert [thought["type"] for thought in thoughts] == ["goal", "extraction", "synthesis"]
    assert all(thought["content"] for thought in thoughts)
    return text


@pytest.mark.parametrize(
    ("before", "whole", "after"),
    [
        ("\n", f"    # Measured\n    # at noon\n    - {{{FIRST}}}\n", f"    - {{{LAST}}}\n"),
        ("\n", f"  # thoughtlint-disable-next-line log-order\n  - {{{FIRST}}}\n", f"  - {{{LAST}}}\n"),
        ("\n", f"    - # a well-known one\n      {{{FIRST}}}\n", f"    - {{{LAST}}}\n"),
        (" &all-of-them # so far\n", f"    - &first-one {{{FIRST}}}\n", f"    - {{{LAST}}}\n"),
        (" [\n", f"    # Measured\n    {{{FIRST}}}, # at noon\n", f"    {{{LAST}}}\n  ]\n"),
        (" [", f"&first {{{FIRST}}}, # at noon\n", f"    {{{LAST}}}]\n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_new_first_entry_goes_above_the_comments_of_the_old_one(before, whole, after, newline):
    text = thoughtlint.fix((HEAD + before + whole + after).replace("\n", newline), "log.yaml")
    assert text.replace(newline, "\n") == fixed(before + whole + after)
    assert (whole + after).replace("\n", newline) in text


@pytest.mark.parametrize(
    ("last", "kept"),
    [
        (f"\n    - {{type: goal, content: Free the disk}}\n    - {{{FIRST}}}\n      # twice\n", "GB}\n      # twice\n"),
        (f" [\n    {{type: goal, content: Free the disk}},\n    {{{FIRST}}} # twice\n  ]\n", "GB}, # twice\n"),
        (f" [\n    {{type: goal, content: Free the disk}},\n    {{{FIRST}}}, # twice\n  ]\n", "GB}, # twice\n"),
        (f" [{{type: goal, content: Free the disk}}, {{{FIRST}}} # twice\n  ]\n", "GB}, # twice\n"),
        ("\n  - {type: goal, content: Free it}\n  - type: extraction\n    content: |+\n      40 GB\n\n", "40 GB\n\n"),
    ],
)
def test_a_new_last_entry_goes_below_all_of_the_old_one(last, kept):
    assert kept in fixed(last)


@pytest.mark.parametrize("goal", ["type: goal", "&k type: goal", "{type: goal # why\n   }", "{type: goal, content}"])
def test_a_key_is_added_inside_its_mapping_in_brackets(goal):
    assert "goal, # why" in fixed(f" [{goal}, {{{FIRST}}}, {{{LAST}}}]\n") or "#" not in goal


def test_a_new_first_key_leaves_a_silenced_line_under_its_comment():
    entry = "\n    # thoughtlint-disable-next-line log-order\n    - content: Free the disk\n"
    assert f"{entry}      type: " in thoughtlint.fix(HEAD + entry, "log.yaml")


def test_several_entries_are_added_in_brackets():
    entries = "[\n    {step: 1, thinking: It holds} # so far\n  ]"
    steps = ", ".join(f"{{number: {number}, description: Part {number}}}" for number in (1, 2, 3))
    text = f"task: Mend it\ncomplexity: simple\nphases:\n  decompose: {{steps: [{steps}]}}\n  reason: {entries}\n"
    phases = yaml.safe_load(thoughtlint.fix(text, "trace.yaml", unsafe=True))["phases"]
    assert [entry["step"] for entry in phases["reason"]] == [1, 2, 3]
