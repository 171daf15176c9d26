"""Calls of the tool, in a transcript."""

import pytest

import thoughtlint
from sessions import SECRET, claude_code, codex

TOOL = "mcp__sequential-thinking__sequentialthinking"


def thought(number, more=True, **others):
    text = f'Disk "{number}" 🙂\nis full'
    return {"thought": text, "thoughtNumber": number, "totalThoughts": 3, "nextThoughtNeeded": more, **others}


def in_claude_code(calls):
    return claude_code([*calls, "Rotate the logs."])


def in_codex(calls):
    return codex("Rotate the logs.", calls=calls)


def marked(text):
    lines, found = text.split("\n"), thoughtlint.check(text, "session.jsonl")
    assert all(each.protocol == "mcp-sequential-thinking" and SECRET not in each.message for each in found)
    return [(each.rule, lines[each.line - 1][each.column - 1 : each.end_column - 1]) for each in found]


@pytest.mark.parametrize("saved", [in_claude_code, in_codex])
@pytest.mark.parametrize("tool", [TOOL, "sequentialthinking", "mcp_think_sequential_thinking"])
def test_a_finding_stands_on_its_own_characters(saved, tool):
    calls = [(tool, thought(1)), ("Bash", {"command": SECRET}), (tool, thought(2, False))]
    assert marked(saved(calls)) == []
    assert marked(saved([*calls[:2], (tool, thought(37, False))])) == [("step-number", "37")]
    revision = thought(2, False, isRevision=True, revisesThought=19)
    assert marked(saved([*calls[:2], (tool, revision)])) == [("reference-invalid", "19")]


def test_a_single_call_is_a_run():
    assert [rule for rule, _ in marked(in_claude_code([(TOOL, thought(1))]))] == ["run-unfinished"]


def test_a_turn_that_is_cut_off_is_a_draft():
    assert marked(claude_code([(TOOL, thought(1)), (TOOL, thought(2))])) == []


def test_a_run_may_go_on_in_the_next_turn():
    assert marked(claude_code([(TOOL, thought(1)), "Which disk?"], [(TOOL, thought(2, False)), "Done."])) == []


def test_a_refused_call_gives_way_to_the_next():
    assert marked(in_claude_code([(TOOL, thought(1)), (TOOL, thought(9), True), (TOOL, thought(2, False))])) == []


def test_the_input_of_another_tool_is_no_thought():
    assert marked(in_claude_code([("Write", thought(1)), ("Write", thought(5))])) == []


@pytest.mark.parametrize("arguments", [None, "text", [], {}, {"key": SECRET}])
def test_arguments_of_any_shape(arguments):
    rules = {rule for rule, _ in marked(in_claude_code([(TOOL, arguments), (TOOL, thought(1, False))]))}
    assert rules <= {"field-missing", "value-invalid"}
