import json
import shutil
from collections import Counter

import pytest

from command_line import FEW_EDGE_CASES, GOOD, ORDINARY, SKIPPED, SPECIAL, UNFINISHED, WRONG_TOTAL, cli, findings, write
from helpers import EXAMPLES, example
from reports import only_run, report

INCOMPLETE = "INCOMPLETE_REASONING"
FAILED_CHECK = {"✓ Support can replay an event": "✗ Invoices are signed"}


def log(agent, *types, rating=None):
    thoughts = [{"type": kind, "content": f"Next, the {kind}, because it is due"} for kind in types]
    rated = {} if rating is None else {"synthesis_quality": rating}
    return json.dumps({"thought_log": {"loop_id": "1", "agent": agent, "thoughts": thoughts, **rated}}, indent=1)


@pytest.mark.parametrize(
    ("text", "status", "reasons"),
    [
        (GOOD, "complete", []),
        (WRONG_TOTAL, "complete", []),
        (SKIPPED, INCOMPLETE, ["phase-skipped"]),
        (UNFINISHED, INCOMPLETE, ["run-unfinished"]),
        (FEW_EDGE_CASES, INCOMPLETE, ["edge-cases-few"]),
        (example("standard.md", FAILED_CHECK), INCOMPLETE, ["check-unresolved"]),
        ("<!-- thoughtlint-protocol: madr -->\n", INCOMPLETE, ["run-unfinished"]),
    ],
    ids=range(7),
)
def test_status_and_reasons(text, status, reasons):
    run = only_run(text)
    assert (run["status"], [reason["rule"] for reason in run["reasons"]]) == (status, reasons)


def test_a_missing_trade_off_counts_only_once_raised():
    text = example("standard.md", {"   - Fixed delay…   → Exponential with jitter": "   Use exponential backoff."})
    assert only_run(text)["status"] == "complete"
    write({"thoughtlint.toml": '[rules]\ntrade-off-missing = "warning"'})
    assert only_run(text)["status"] == INCOMPLETE


def test_a_file_that_does_not_parse_is_not_called_complete():
    assert only_run(example("thought-log.yaml", {"type: goal": "type: [goal"}), "a.yaml")["status"] == "not_checked"


def test_each_run_of_a_file_has_its_own_status():
    write({"a.md": "\n".join([GOOD, SKIPPED, GOOD])})
    assert [run["status"] for run in report()["runs"]] == ["complete", INCOMPLETE, "complete"]


def test_the_strip_shows_where_a_phase_is_missing():
    run = only_run(SKIPPED)
    states = [(phase["name"], phase["state"]) for phase in run["phases"]]
    assert states == [("DECOMPOSE", "done"), ("REASON", "missing"), ("VALIDATE", "done"), ("SYNTHESIZE", "done")]
    assert [skip["text"] for skip in run["skips"]] == ["REASON, with no notice"]


def test_an_announced_skip_gives_its_reason():
    run = only_run(example("../styles/deep-skips.md"))
    assert (run["status"], run["skips"][0]["text"]) == ("complete", "Phase 1: user-requested")


def test_the_margin_comes_from_the_right_totals():
    decision = only_run(WRONG_TOTAL)["decision"]
    assert (decision["choice"], decision["margin"], decision["rival"]) == ("Object store", 0.4, "Local disk")
    assert [score["total"] for score in decision["scores"]] == [4.35, 3.95]


def test_a_selection_that_is_not_the_best_has_a_margin_below_zero():
    assert only_run(example("../styles/deep-escalation.md"))["decision"]["margin"] == -0.25
    assert "decision: B. Date type, 0.25 behind A. Patch the view" in cli("report").out


def test_a_tie_has_no_winner():
    assert only_run(WRONG_TOTAL.replace("5 | 2 | 5 | 4.25", "4 | 5 | 4 | 4.35"))["decision"]["choice"] is None
    assert "a tie between Local disk and Object store" in cli("report").out


def test_a_decision_record_gives_its_choice():
    assert only_run(example("../styles/madr-short.md"))["decision"]["choice"].startswith("Whole cents")


def test_a_failure_is_open_until_something_answers_it():
    def open_failures(changes):
        return [
            failure["text"] for failure in only_run(example("standard.md", FAILED_CHECK | changes))["open_failures"]
        ]

    assert open_failures({}) == ["Invoices are signed"]
    assert open_failures({"\n[THINKING]\nPHASE: SYNTHESIZE…[/THINKING]\n": ""}) == ["Invoices are signed"]
    assert open_failures({"replay command\n": "replay command\n4. Have all invoices signed\n"}) == []


def test_thought_metrics_by_run_by_agent_and_in_total():
    write({"a.json": log("tester", "goal", "exception", "reasoning", "synthesis", rating=4)})
    write({"b.json": log("tester", "goal", "exception", "reasoning", "exception", "reasoning", "synthesis", rating=5)})
    write({"c.json": log("planner", "goal", "reasoning"), "d.md": f"---\nagent: planner\n---\n{SKIPPED}"})
    whole = report()
    first, (planner, tester), total = whole["runs"][0], whole["agents"], whole["total"]["metrics"]
    assert first["metrics"]["thoughts_by_type"] == {"Goal": 1, "Exception": 1, "Reasoning": 1, "Synthesis": 1}
    assert (first["metrics"]["exception_rate"], len(first["exceptions"])) == (0.25, 1)
    assert (tester["metrics"]["exception_rate"], tester["metrics"]["synthesis_quality"]) == (0.3, 4.5)
    assert (planner["agent"], planner["findings_by_rule"]) == ("planner", {"run-unfinished": 1, "phase-skipped": 1})
    assert planner["metrics"]["synthesis_quality"] is None
    assert total["thoughts"] == 12
    assert total["commonest_pairs"][0] == {"types": ["Exception", "Reasoning"], "count": 3}
    assert total["commonest_triples"][0] == {"types": ["Goal", "Exception", "Reasoning"], "count": 2}


def test_its_counts_equal_those_of_check():
    """Every example, whole, cut short, and with a line taken out."""
    shutil.copytree(EXAMPLES, "whole")
    for path in [*EXAMPLES.iterdir(), *(EXAMPLES.parent / "styles").iterdir()]:
        lines = path.read_text("utf-8").splitlines(keepends=True)
        write(
            {
                f"cut/{path.name}": "".join(lines[: len(lines) * 2 // 3]),
                f"gap/{path.name}": "".join(lines[:1] + lines[2:]),
            }
        )
    write({"g.yaml": "# thoughtlint-protocol: grammar\n[", "m.md": "<!-- thoughtlint-protocol: nothing -->"})
    whole, expected = report(), findings()
    levels = Counter(finding["level"] for finding in expected)
    assert len(expected) > 50
    assert sorted(json.dumps(found) for run in whole["runs"] for found in run["findings"]) == sorted(
        map(json.dumps, expected)
    )
    assert [whole["total"][f"{level}s"] for level in levels] == list(levels.values())
    assert f"Read {whole['files_read']} files; {whole['files_with_reasoning']} held" in cli("check").out
    assert cli("report", "--format", "html").code == cli("report").code == 0


def test_text_puts_what_needs_attention_first():
    write({"a.md": GOOD, "b.md": f"---\nagent: {SPECIAL}\n---\n{SKIPPED}", "c.md": ORDINARY})
    code, out, _ = cli("report")
    lines = out.splitlines()
    assert code == 0
    assert lines[0].startswith(f"b.md:7: {INCOMPLETE}  sequential-thinking (Standard), by <img")
    assert lines[1].startswith("  why: REASON is missing")
    assert f"Read 3 files; 2 held reasoning. 2 runs (1 complete, 1 {INCOMPLETE}), with 1 error." in lines
    assert all(line.isprintable() for line in lines)


def test_a_file_that_cannot_be_read_is_named_and_is_trouble():
    code, out, _ = cli("report", "gone.md")
    assert code == 2
    assert "Nothing to report.\nNot read: gone.md: no such file" in out
