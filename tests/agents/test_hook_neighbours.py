"""A hook never judges the files of another project."""

import os

import pytest

from agent_events import AGENTS, Agent, Answer
from command_line import SKIPPED, write
from sessions import claude_code

pytestmark = pytest.mark.usefixtures("in_empty_folder")
OTHERS = {"a/b/thoughtlint.toml": "not = [toml", "a/b/plan.md": SKIPPED, "shop/.git/HEAD": "", "shop/plan.md": SKIPPED}


@pytest.mark.parametrize("name", AGENTS)
def test_the_projects_below_a_folder_that_is_none_are_left_alone(name):
    write(OTHERS)
    assert Agent(name).stop() == Answer()
    write({"notes/own.md": SKIPPED})
    held = Agent(name).stop().held
    assert "own.md" in held and "plan.md" not in held and "toml" not in held


@pytest.mark.parametrize("call", [("Write", {"file_path": "shop/plan.md"}), ("Bash", {"command": "cd shop && make"})])
def test_one_that_the_session_worked_in_is_checked(call):
    write({**OTHERS, "../session.jsonl": claude_code([call, "Done."], times=["2020-01-01T00:00:00Z"])})
    held = Agent("claude-code").stop(transcript_path=os.path.abspath("../session.jsonl")).held
    assert "shop/plan.md" in held and "toml" not in held


@pytest.mark.parametrize("name", ["codex", "copilot"])
def test_the_project_of_the_agent_that_started_this_one_is_not_its_own(name, monkeypatch):
    write({"../other/plan.md": SKIPPED})
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", os.path.abspath("../other"))
    assert Agent(name).stop() == Answer()
