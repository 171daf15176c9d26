"""`report` calls complete only what is."""

import json
from cProfile import Profile

import pytest

from command_line import GOOD, cli, write
from helpers import example

INCOMPLETE = "INCOMPLETE_REASONING"
TABLE = "| Way | Cost (60%) | Reach (40%) | Total |\n|---|---|---|---|\n"
STEPS = "Research: I need the log, because it shows the fault.\nExtraction: From the log, libz is missing.\n"


def only_run(text, *arguments):
    write({"a.md": text})
    [run] = json.loads(cli("report", "--format", "json", *arguments, "a.md").out)["runs"]
    return run


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (TABLE + "| Tram | 4 | 3 | 31 |\n", "more than 20% off"),
        (TABLE + "| Tram | 4 | 3 | 3.6 |\n| Bus | ~4 | 3 | 3.9 |\n", '"Bus" was left out'),
        (TABLE.replace("60%", "50%") + "| Tram | 4 | 3 | 3.2 |\n", "add up to 90%"),
        (TABLE + "| Tram | 4 | 3 | 3.5 |\n", "leave the weights out"),
    ],
)
def test_a_matrix_that_was_not_judged_says_why(text, reason):
    run = only_run(text)
    assert run["status"] == "not_judged"
    assert reason in run["reasons"][0]["message"]
    assert "1 not judged" in cli("report", "a.md").out
    assert "not judged" in cli("report", "--format", "html", "a.md").out


def test_a_log_needs_a_goal():
    run = only_run(f"{STEPS}Synthesis: Install libz.\n", "--protocol", "thought-protocol")
    assert (run["status"], [reason["rule"] for reason in run["reasons"]]) == (INCOMPLETE, ["goal-missing"])


@pytest.mark.parametrize("flags", [["--draft"], ["--select", "score-total"], ["--ignore", "run-unfinished"]])
def test_a_flag_hides_findings_and_completes_nothing(flags):
    run = only_run("<!-- thoughtlint-protocol: madr -->\n", *flags)
    assert (run["status"], run["findings"]) == (INCOMPLETE, [])
    assert only_run(GOOD, *flags)["status"] == "complete"


def test_a_comment_hides_findings_and_completes_nothing():
    run = only_run("<!-- thoughtlint-protocol: madr -->\n<!-- thoughtlint-disable-file run-unfinished -->\n")
    assert (run["status"], run["findings"]) == (INCOMPLETE, [])


@pytest.mark.parametrize("name", ["deep.md", "matrix.md"])
def test_the_examples_are_complete(name):
    assert only_run(example(name))["status"] == "complete"


@pytest.mark.parametrize("broken", [0, 1, 2])
def test_a_run_with_a_broken_line_is_not_complete(broken):
    thoughts = [
        {"thought": "A step", "thoughtNumber": n, "totalThoughts": 3, "nextThoughtNeeded": n < 3} for n in (1, 2, 3)
    ]
    lines = [json.dumps(thought)[: -1 if at == broken else None] for at, thought in enumerate(thoughts)]
    write({"a.jsonl": "\n".join(lines)})
    runs = json.loads(cli("report", "--format", "json", "a.jsonl").out)["runs"]
    assert sorted(run["status"] for run in runs) == ["not_checked", "not_judged"]


@pytest.mark.parametrize("flags", [[], ["--ignore", "reference-invalid"]])
def test_a_run_whose_spec_was_not_read_is_not_judged(flags):
    run = only_run(f"---\nspec: gone.md\n---\n{GOOD}", *flags)
    [reason] = run["reasons"]
    assert (run["status"], reason["line"], '"gone.md" were not checked' in reason["message"]) == ("not_judged", 2, True)
    assert [found["rule"] for found in run["findings"]] == ([] if flags else ["reference-invalid"])


def test_work_grows_in_step_with_the_open_exceptions():
    def calls_for(count):
        profile = Profile()
        exceptions = "Exception: It timed out.\n" * count
        run = profile.runcall(only_run, f"Goal: I need the cause.\n{STEPS}{exceptions}Synthesis: Install libz.\n")
        assert len(run["exceptions"]) == count == len(run["open_failures"])
        return sum(entry.callcount for entry in profile.getstats())

    calls_for(3)  # Imports are no part of the work.
    assert calls_for(600) / calls_for(200) < 3.3
