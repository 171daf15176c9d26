"""The counts, open questions and blanks of a Spec Kit plan."""

import pytest

import thoughtlint

TASKS = """# Tasks: Export

## Phase 1: Setup

- [x] T001 [P] Add the route
- [X] T001a Name it
- [ ] T002 [P] Guard it
- [ ] T003 Log it

## Summary

"""
SPEC = "# Feature Specification: Export\n\n- **FR-001**: A table MUST export.\n\n"


def found(tmp_path, text, name="tasks.md"):
    return [finding.rule for finding in thoughtlint.check(text, tmp_path / name)]


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("**Total**: {} tasks", 4),
        ("- **Total tasks:** {} (T001–T003)", 4),
        ("## Total Task Count: {}", 4),
        ("Total tasks: 4\n\nCompleted: {}", 2),
        ("**Remaining Tasks**: {} tasks", 2),
        ("**Parallel Opportunities**: {} tasks marked `[P]`", 2),
    ],
)
def test_a_stated_count_is_held_to_the_tasks(tmp_path, line, right):
    assert found(tmp_path, TASKS + line.format(right)) == []
    assert found(tmp_path, TASKS + line.format(9)) == ["count-mismatch"]
    assert found(tmp_path, (TASKS + line.format(9)).replace("\n", "\r\n")) == ["count-mismatch"]


@pytest.mark.parametrize(
    "line",
    [
        "Total: ~9 tasks",
        "Total: 9 hours",
        "Total: 9",
        "Total tasks: 9-12",
        "Completed: 2025-01-05",
        "### MVP\n\nTotal: 9 tasks",
        "Total: 1 task\n\nTotal: 3 tasks",
        "Parallel opportunities: 9 tasks can run at once",
        "```\nTotal: 9 tasks\n```",
    ],
)
def test_other_numbers_are_not_judged(tmp_path, line):
    assert found(tmp_path, TASKS + line) == []


@pytest.mark.parametrize(
    ("line", "is_open"),
    [
        ("Kept for [NEEDS CLARIFICATION: how long?]", True),
        ("- zbus (NEEDS CLARIFICATION: which bus)", True),
        ("Not resolved: [NEEDS CLARIFICATION: how long?]", True),
        ("No [NEEDS CLARIFICATION] markers remain", False),
        ("Use [NEEDS CLARIFICATION: specific question] for a guess", False),
        ("~~Kept for [NEEDS CLARIFICATION: how long?]~~", False),
        ("[NEEDS CLARIFICATION: how long?] Resolved: a month", False),
        ("`[NEEDS CLARIFICATION: how long?]`", False),
    ],
)
def test_a_question_is_reported_once_there_are_tasks(tmp_path, line, is_open):
    assert found(tmp_path, SPEC + line, "spec.md") == []
    (tmp_path / "tasks.md").write_text(TASKS)
    assert found(tmp_path, SPEC + line, "spec.md") == ["question-open"] * is_open


def test_a_blank_is_reported_except_in_the_template(tmp_path):
    text = SPEC + "### User Story 1 - [Brief Title] (Priority: P1)\n"
    assert found(tmp_path, text, "spec.md") == ["placeholder-left"]
    assert found(tmp_path, text, "spec-template.md") == []
