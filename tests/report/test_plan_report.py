"""`report` shows a plan as one run."""

import json
from collections import Counter
from pathlib import Path

import pytest

from command_line import GOOD, cli, write
from helpers import changed
from plan_files import DESIGN, PLAN, SPEC, TASKS, record

UNSETTLED = {
    SPEC: changed(PLAN[SPEC], {"a mail": "a mail [NEEDS CLARIFICATION: how <b>large</b> may it be?]"}),
    DESIGN: changed(PLAN[DESIGN], {"FR-001": "FR-009"}),
    TASKS: changed(PLAN[TASKS], {"[US3] Store the schedule (FR-003)": "[US2] Send it after T077"}),
}


def reported(*arguments):
    return json.loads(cli("report", "--format", "json", *arguments).out)


def test_a_plan_is_one_run_with_its_progress():
    write(PLAN)
    whole = reported()
    [run] = whole["runs"]
    assert (whole["files_with_reasoning"], run["path"], run["status"]) == (3, SPEC, "complete")
    assert run["plan"] == {
        "files": [SPEC, DESIGN, TASKS],
        "progress": {"tasks": 4, "done": 1, "started": 0, "skipped": 1, "open": 2},
        "open_questions": [],
        "without_task": [],
    }


@pytest.mark.parametrize("named", [".", SPEC, TASKS])
def test_any_of_its_files_shows_what_is_open(named):
    write(UNSETTLED)
    [run] = reported(named)["runs"]
    [question] = run["plan"]["open_questions"]
    assert (question["path"], question["line"], "may it be?" in question["text"]) == (SPEC, 12, True)
    left = [(row["path"], row["line"], row["id"]) for row in run["plan"]["without_task"]]
    assert left == [(SPEC, 7, "User Story 3"), (SPEC, 13, "FR-003")]


@pytest.mark.parametrize("flags", [[], ["--ignore", "question-open"], [TASKS]])
def test_its_counts_are_those_of_check(flags):
    other = {path.replace("001", "002"): text for path, text in UNSETTLED.items()}
    records = {"adr/0001-a.md": record(1), "adr/0001-b.md": record(1)}
    write({**UNSETTLED, **other, **records, "specs/001-export/notes.md": GOOD})
    whole, found = reported(*flags), json.loads(cli("check", "--format", "json", *flags).out)
    assert len(whole["runs"]) == (1 if TASKS in flags else 5)
    assert whole["total"]["findings_by_rule"] == Counter(one["rule"] for one in found) != {}
    assert sorted(json.dumps(one) for run in whole["runs"] for one in run["findings"]) == sorted(map(json.dumps, found))


def test_text_and_page_say_which_file_a_line_is_in():
    write(UNSETTLED)
    text, page = cli("report").out, cli("report", "--format", "html").out
    for said in ("1 of 4 tasks done, 1 skipped", "FR-003: System MUST keep a schedule (spec.md:13)", "(spec.md:12)"):
        assert said in text
        assert said in page
    assert "1 run " in text
    assert (page.count("item run"), "tasks.md:6<" in page, "<b>large" in page) == (1, True, False)


def test_with_no_tasks_yet_no_requirement_lacks_one():
    write({SPEC: UNSETTLED[SPEC]})
    [run] = reported()["runs"]
    plan = run["plan"]
    assert (plan["progress"]["tasks"], plan["without_task"], len(plan["open_questions"])) == (0, [], 1)
    assert "no tasks yet" in cli("report").out


def test_a_plan_with_a_file_that_cannot_be_read_is_not_complete():
    write(PLAN)
    Path(SPEC).write_bytes(PLAN[SPEC].encode("utf-16"))
    [run] = reported(TASKS)["runs"]
    assert run["status"] == "not_judged"
    assert "spec.md" in json.dumps(run["reasons"])


STUDY = """format: 1
name: study
files:
  question.md: {headings: [Question], lists: {hypotheses: {item: hypothesis, ids: [H]}}}
  results.md: {headings: [Results], lists: {results: {ids: [R], covers: hypotheses}}}
phases:
  Question: {file: question.md}
  Verdict: {file: results.md}
"""


def test_a_team_s_own_files_are_one_run_in_its_own_words():
    write({"thoughtlint.toml": 'grammars = ["study.yaml"]', "study.yaml": STUDY})
    write({"question.md": "# Question\n\n- H1: It is the disk.\n- H2: It is the net.\n"})
    write({"results.md": "# Results\n\n- R1: The disk is full (H1).\n\n# Verdict\n\nBuy a disk.\n"})
    [run] = reported()["runs"]
    assert run["plan"]["progress"] is None
    text = cli("report").out
    assert ("no result cites: H2: It is the net. (question.md:4)" in text, "task" in text) == (True, False)
