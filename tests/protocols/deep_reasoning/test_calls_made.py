"""Claims held against a transcript's record."""

import pytest

import thoughtlint
from agent_events import Agent
from command_line import write
from helpers import ROOT
from sessions import claude_code

# Its audit states 2 calls, and its ledger has GQ and GIA.
RUN = (ROOT / "examples" / "deep-reasoning.md").read_text("utf-8")
QUERY, IMPACT = "mcp__graph__graph_query", "mcp__graph__graph_impact_analysis"


def marked(*tools, reply=RUN):
    text = claude_code([*((tool, {}) for tool in tools), reply])
    lines = text.split("\n")
    found = thoughtlint.check(text, "session.jsonl")
    return [(each.rule, lines[each.line - 1][each.column - 1 : each.end_column - 1]) for each in found]


@pytest.mark.parametrize(
    "tools",
    [
        (QUERY, IMPACT),
        ("graph_query", "mcp_code-graph_graph_impact_analysis"),
        (QUERY, "Read", "mcp__graph__memory_push", "mcp__graph__graph_edges", IMPACT),
        (QUERY, "Task"),
        (),
    ],
    ids=["true", "other spellings", "other tools", "a subagent may have made it", "no calls were saved"],
)
def test_a_claim_that_the_record_does_not_refute_passes(tools):
    assert marked(*tools) == []


def test_fewer_calls_are_stated_than_were_made():
    assert marked(QUERY, QUERY, IMPACT) == [("ledger-count", "2")]


def test_a_line_logs_a_tool_that_was_never_called():
    [(rule, text)] = marked(QUERY, "Read")
    assert (rule, "GIA | Two routes call it" in text) == ("ledger-count", True)


def test_two_runs_share_the_calls_of_their_turn():
    assert marked(QUERY, IMPACT, QUERY, IMPACT, reply=RUN + "\n" + RUN) == []


def test_the_calls_of_another_turn_do_not_count():
    turn = [(QUERY, {}), (IMPACT, {}), RUN]
    assert thoughtlint.check(claude_code(turn, turn), "session.jsonl") == []


@pytest.mark.parametrize("step", [1, -1], ids=["before", "after"])
def test_a_turn_with_no_call_is_refuted_where_another_turn_shows_one(step):
    text = claude_code(*[[("Read", {}), "Done."], RUN][::step])
    assert [found.rule for found in thoughtlint.check(text, "session.jsonl")] == ["ledger-count"] * 2


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize(("earlier", "is_held"), [([("Read", {}), "Done."], True), ("Done.", False)])
def test_the_hook_holds_it_to_the_same_record(earlier, is_held):
    write({"../session.jsonl": claude_code(earlier, RUN)})
    assert ("ledger-count" in Agent("claude-code").stop(RUN, transcript_path="../session.jsonl").held) == is_held
