"""`report` and `convert` on transcripts, and the baseline."""

import json

import pytest

from command_line import GOOD, SKIPPED, SPECIAL, UNFINISHED, WRONG_TOTAL, cli, findings, write
from sessions import SECRET, claude_code, codex, gemini


def report(*arguments):
    return json.loads(cli("report", "--format", "json", *arguments).out)


@pytest.fixture
def transcripts():
    times = ["2026-01-07T10:00:00Z", "2026-01-08T10:00:00Z", "2026-01-13T10:00:00Z"]
    turns = "Hello.", [("Bash", {"command": SECRET}), SKIPPED], GOOD
    write({"a.jsonl": claude_code(*turns, times=times), "b.jsonl": codex(WRONG_TOTAL), "c.jsonl": gemini(UNFINISHED)})


def test_each_run_has_its_agent_model_session_and_turn(transcripts):
    keys = ("agent", "model", "session", "turn", "status")
    assert [tuple(run[key] for key in keys) for run in report()["runs"]] == [
        ("claude-code", "claude-a", "s-1", 2, "INCOMPLETE_REASONING"),
        ("claude-code", "claude-a", "s-1", 3, "complete"),
        ("codex", "gpt-b", "s-2", 1, "complete"),
        ("gemini", "gemini-c", "s-3", 1, "INCOMPLETE_REASONING"),
    ]


def test_runs_are_grouped(transcripts):
    whole = report()

    def sums(rows, key):
        return {row[key]: (row["runs"], row["incomplete"]) for row in rows}

    assert sums(whole["models"], "model") == {"claude-a": (2, 1), "gpt-b": (1, 0), "gemini-c": (1, 1)}
    assert sums(whole["weeks"], "week") == {"2026-01-05": (3, 2), "2026-01-12": (1, 0)}
    assert sums(whole["sessions"], "session") == {"s-1": (2, 1), "s-2": (1, 0), "s-3": (1, 1)}
    assert sums(whole["sessions"][-1]["turns"], "turn") == {2: (1, 1), 3: (1, 0)}
    assert "Model claude-a: 2 runs (1 complete, 1 INCOMPLETE_REASONING)" in cli("report").out
    assert "By model" in cli("report", "--format", "html").out


@pytest.mark.parametrize("flags", [[], ["--draft"], ["--ignore", "phase-skipped"], ["--select", "score-total"]])
def test_the_findings_are_those_of_check_and_flags_complete_no_run(transcripts, flags):
    whole = report(*flags)
    assert [found for run in whole["runs"] for found in run["findings"]] == findings(*flags)
    assert whole["total"]["incomplete"] == 2


def test_a_run_is_shown_as_in_a_file_but_at_the_transcript_s_lines():
    write({"a.md": SKIPPED, "b.jsonl": claude_code(SKIPPED)})
    plain, spoken = report()["runs"]
    assert [phase["state"] for phase in spoken["phases"]] == [phase["state"] for phase in plain["phases"]]
    assert {row["line"] for row in (spoken, *spoken["phases"], *spoken["reasons"])} == {3, None}


@pytest.mark.parametrize("format", ["text", "json", "html"])
def test_nothing_of_a_prompt_or_a_tool_is_shown(transcripts, format):
    said = cli("report", "--format", format)
    assert ("s-1" in said.out, SECRET in said.out + said.err) == (True, False)


@pytest.mark.parametrize("command", ["report", "report --format html", "convert a.jsonl --to markdown"])
def test_odd_names_and_times_stay_text(command):
    write({"a.jsonl": claude_code(GOOD, model=SPECIAL, session=SPECIAL, times=["soon"])})
    said = cli(*command.split())
    assert (said.code, "\x1b" in said.out, "<img" in said.out and command != "report") == (0, False, False)


def test_a_transcript_with_no_turn_is_counted_as_by_check():
    write({"a.jsonl": "".join(codex(GOOD).splitlines(keepends=True)[:1])})
    assert [found for run in report("a.jsonl")["runs"] for found in run["findings"]] == findings("a.jsonl")


def test_the_config_s_baseline_hides_findings_and_completes_no_run(transcripts):
    write({"old.md": SKIPPED})
    cli("check", "--write-baseline", "accepted.json")
    write({"thoughtlint.toml": 'baseline = "accepted.json"\n', "new.md": SKIPPED})
    whole = report()
    assert [found["path"] for run in whole["runs"] for found in run["findings"]] == ["new.md"]
    assert [found["path"] for found in findings()] == ["new.md"]
    assert (whole["hidden_by_baseline"], whole["total"]["incomplete"]) == (4, 4)
    assert "The baseline hides 4 findings." in cli("report").out


def test_convert_prints_the_assistant_s_side(transcripts):
    said = cli("convert", "a.jsonl", "--to", "markdown")
    assert (said.code, said.err, SECRET in said.out) == (0, "", False)
    assert said.out.startswith("# Turn 1 (claude-code, claude-a)\n\nHello.\n\n# Turn 2")
    assert said.out.index(SKIPPED) < said.out.index("# Turn 3") < said.out.index(GOOD)
    write({"a.md": said.out})
    assert [found["rule"] for found in findings("a.md")] == ["phase-skipped"]


def test_convert_reads_a_transcript_from_standard_input():
    assert "\n\nDone.\n" in cli("convert", "-", "--to", "markdown", stdin=codex("Done.")).out


@pytest.mark.parametrize(("text", "to"), [(codex(GOOD), "json"), (codex(GOOD), "yaml"), (codex(" "), "markdown")])
def test_convert_refuses_what_it_cannot_print(text, to):
    write({"a.jsonl": text})
    said = cli("convert", "a.jsonl", "--to", to)
    assert (said.code, said.out, "transcript" in said.err) == (2, "", True)
