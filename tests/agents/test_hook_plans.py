"""At a stop, the hook tells what a change broke in the files beside it."""

import os
import re

import pytest

from agent_events import Agent
from command_line import commit_all, write
from helpers import changed
from plan_files import PLAN, SPEC, TASKS, record

WITHOUT_FR_3 = changed(PLAN[SPEC], {"- **FR-003**: System MUST keep a schedule\n": ""})
RECORDS = {
    "adr/0001-files.md": record(1, "Superseded by [2. Use a queue](0002-queue.md)"),
    "adr/0002-queue.md": record(2),
    "adr/0003-log.md": record(30),
}


def held_for():
    return re.findall(r"^(.*\.md):\d+:\d+: \w+\[(.*?)\]", Agent("codex").stop().held, re.M)


@pytest.fixture(autouse=True)
def repository(in_empty_folder):
    elsewhere = {path.replace("001", "002"): text for path, text in (PLAN | {SPEC: WITHOUT_FR_3}).items()}
    write(PLAN | RECORDS | elsewhere)
    commit_all()


def test_a_deletion_in_the_spec_breaks_the_tasks():
    assert held_for() == []
    write({SPEC: WITHOUT_FR_3})
    assert held_for() == [(TASKS, "reference-invalid")]


def test_a_deletion_in_the_tasks_leaves_a_story_without_one():
    write({TASKS: changed(PLAN[TASKS], {"- [ ] T004 [US3] Store the schedule (FR-003)\n": ""})})
    assert held_for() == [(SPEC, "item-uncovered")]


def test_what_was_broken_before_is_not_the_agent_s():
    write({SPEC: WITHOUT_FR_3})
    commit_all()
    write({SPEC: changed(WITHOUT_FR_3, {"a table": "a sorted table"}), "adr/0004-cache.md": record(4)})
    assert held_for() == []


def test_a_file_that_is_gone_is_no_fault_of_the_others():
    os.remove(SPEC)
    assert held_for() == []


def test_a_record_that_is_gone_breaks_the_one_that_it_superseded():
    os.remove("adr/0002-queue.md")
    assert held_for() == [("adr/0001-files.md", "reference-invalid")]


def test_a_new_record_may_take_the_number_of_an_old_one():
    write({"adr/0002-cache.md": record(2)})
    assert [rule for _, rule in held_for()] == ["id-duplicate"]


def test_a_spec_that_is_no_longer_text_is_named():
    with open(SPEC, "wb") as file:
        file.write(b"\xff\0")
    assert "spec.md could not be read" in Agent("codex").stop().held
