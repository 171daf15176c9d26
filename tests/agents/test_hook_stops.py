"""A stop is held only for what the agent did."""

import json
import os
import re
import shutil
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest

from command_line import GOOD, SKIPPED, cli, commit_all, git, posix_only, process, write
from thoughtlint.agents import hook_turn

START = 1_700_000_000
QUIET = (0, "", "")


def event(name="Stop", **fields):
    return json.dumps({"hook_event_name": name, "cwd": os.getcwd(), "stop_hook_active": False, **fields})


def stop(name="Stop", **fields):
    return cli("hook", stdin=event(name, transcript_path=transcript("session"), **fields))


def held_for(result):
    return re.findall(r"^(.*\.md):", result.err, re.M)


def transcript(name, *calls):
    if not os.path.exists(path := os.path.abspath(f"../{name}.jsonl")) or calls:
        opening = {"type": "user", "timestamp": datetime.fromtimestamp(START, UTC).isoformat()}
        blocks = [{"type": "tool_use", "name": tool, "input": given} for tool, given in calls]
        reply = {"type": "assistant", "sessionId": name, "uuid": "1", "message": {"content": blocks}}
        records = [{"timestamp": None}, opening, reply]
        write({path: "\n".join(['{"timestamp": "cut', *map(json.dumps, records)])})
    return path


def write_earlier(files):
    write(files)
    for name in files:
        os.utime(name, (START - 60, START - 60))


@pytest.fixture(autouse=True)
def repository(in_empty_folder, monkeypatch):
    write_earlier({"old.md": SKIPPED, "edited.md": GOOD})
    with monkeypatch.context() as earlier:
        earlier.setenv("GIT_COMMITTER_DATE", f"{START - 120} +0000")
        commit_all()
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", os.getcwd())


def test_what_was_dirty_before_is_not_the_agent_s():
    write_earlier({"edited.md": SKIPPED, "untracked.md": SKIPPED, "staged.md": SKIPPED})
    git("add", "staged.md")
    assert stop() == QUIET
    commit_all()
    assert stop() == QUIET
    write({"untracked.md": SKIPPED + "More.\n", "new.md": SKIPPED})
    commit_all()
    assert held_for(stop()) == ["new.md", "untracked.md"]


def test_a_file_that_git_only_put_back_is_not_the_agent_s():
    os.remove("old.md")
    git("checkout", "old.md")
    assert stop() == QUIET


def test_a_file_that_the_agent_moved_is_its_own():
    os.rename("old.md", "my plan.md")
    transcript("session", ("Bash", {"command": "mv old.md './my plan.md'"}))
    assert held_for(stop()) == ["my plan.md"]


@pytest.mark.parametrize("place", [".claude/worktrees/other", "other"])
def test_each_worktree_answers_for_itself(place, monkeypatch):
    git("worktree", "add", place)
    write({f"{place}/theirs.md": SKIPPED})
    assert stop() == cli("hook", stdin=event()) == QUIET
    write({"ours.md": SKIPPED})
    assert held_for(stop()) == ["ours.md"]
    monkeypatch.chdir(place)
    assert held_for(stop()) == ["theirs.md"]


def test_a_repository_inside_the_project_is_no_worktree():
    git("clone", ".", "library")
    write({"library/new.md": SKIPPED})
    assert held_for(stop()) == ["library/new.md"]


@pytest.mark.parametrize("name", ["Stop", "SubagentStop"])
def test_a_pause_is_not_held(name):
    write({"a.md": SKIPPED})
    transcript("session", ("Write", {"file_path": "a.md"}))
    assert stop(name, background_tasks=[{"id": "1"}]) == stop(name, permission_mode="plan") == QUIET
    assert stop(name, background_tasks=[], permission_mode="default").code == 2


def test_a_subagent_does_not_wait_for_itself():
    write({"a.md": SKIPPED})
    own = {"agent_id": "1", "agent_transcript_path": transcript("subagent", ("Write", {"file_path": "a.md"}))}
    assert held_for(stop("SubagentStop", background_tasks=[{"id": "1"}], **own)) == ["a.md"]


def test_a_subagent_answers_for_what_it_wrote():
    def subagent(*calls):
        return stop("SubagentStop", agent_id="1", agent_transcript_path=transcript("subagent", *calls))

    write({"parent.md": SKIPPED, "a.md": SKIPPED, "b.md": SKIPPED})
    assert stop("SubagentStop", agent_id="1", agent_transcript_path="gone.jsonl") == subagent() == QUIET
    assert subagent(("Read", {"file_path": os.path.abspath("a.md")}), ("Bash", {"command": "cat old.md"})) == QUIET
    wrote = subagent(("Edit", {"file_path": os.path.abspath("a.md")}), ("Bash", {"command": "make >b.md"}))
    assert held_for(wrote) == ["a.md", "b.md"]


def test_a_subagent_with_no_transcript_of_its_own_is_not_held_for_all_that_is_dirty():
    write({"theirs.md": SKIPPED, "a.md": SKIPPED})
    for fields in ({}, {"transcript_path": "gone.jsonl"}, {"agent_id": "1"}, {"agent_transcript_path": None}):
        assert cli("hook", stdin=event("SubagentStop", **fields)) == QUIET
    transcript("session", ("Write", {"file_path": "a.md"}))
    assert held_for(stop("SubagentStop")) == ["a.md"]


@pytest.mark.parametrize("fault", [PermissionError(13, "Denied"), MemoryError(), KeyError("ours")], ids=repr)
def test_a_fault_of_ours_is_told_to_the_user_and_holds_nobody(fault, monkeypatch):
    monkeypatch.setattr(hook_turn, "Batch", Mock(side_effect=fault))
    code, _, err = stop()
    assert (code, "Nothing could be checked" in err) == (1, True)
    code, out, _ = stop(stop_hook_active=True)
    assert (code, "Nothing could be checked" in json.loads(out)["systemMessage"]) == (0, True)


@posix_only
def test_the_project_is_checked_after_the_agent_removed_its_own_folder(monkeypatch):
    write({"a.md": SKIPPED, "scratch/b.md": ""})
    monkeypatch.chdir("scratch")
    text = event()
    shutil.rmtree(os.getcwd())
    assert held_for(cli("hook", stdin=text)) == ["a.md"]


@posix_only
@pytest.mark.parametrize("folder", ["$CLAUDE_PROJECT_DIR/", "$EMPTY_AS_IN_POWERSHELL/", ""])
def test_each_spelling_of_the_recipe_finds_the_project_s_files(folder, monkeypatch):
    write({"thoughtlint.toml": 'protocols.notes = "madr"', "notes/a.md": "", "notes/thoughtlint.toml": ""})
    cli("check", "--write-baseline", "known.json")
    monkeypatch.chdir("notes")
    command = f'thoughtlint hook --config "{folder}thoughtlint.toml" --baseline "{folder}known.json"'
    assert process(command, event("PostToolUse", tool_input={"file_path": "../old.md"})) == QUIET
    assert held_for(process(command, event())) == ["a.md"]
