"""`--sessions` and `--since`"""

import json
import os
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from command_line import GOOD, SKIPPED, cli, commit_all, findings, git, posix_only, write
from sessions import claude_code, claude_folder, codex, gemini, save_sessions

AGENTS = ("claude", "codex", "gemini")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


def faulty(*arguments):
    return sorted(Path(finding["path"]).stem for finding in findings("--sessions", *arguments))


def of_each_agent(*names):
    return sorted(f"{agent}-{name}" for agent in AGENTS for name in names)


def test_each_agent_s_sessions_are_checked_and_no_file_of_the_project():
    write({"notes.md": SKIPPED})
    save_sessions("ours", Path.cwd(), SKIPPED)
    assert faulty() == of_each_agent("ours")
    assert faulty("notes.md") == [*of_each_agent("ours"), "notes"]
    assert json.loads(cli("report", "--sessions", "--format", "json").out)["total"]["errors"] == 3


def test_subfolders_and_worktrees_are_ours_and_neighbours_and_inner_repositories_are_not(monkeypatch):
    here = Path.cwd()
    write({"api/a.md": GOOD})
    commit_all()
    git("worktree", "add", "../branch")
    git("init", "vendor")
    ours = {"top": here, "below": here / "api", "gone": here / "deleted", "tree": here.parent / "branch"}
    # Claude Code keeps the first of these in the same folder as project/api.
    others = {"twin": f"{here}-api", "longer": f"{here}2", "above": here.parent, "inner": here / "vendor"}
    for name, folder in (ours | others).items():
        save_sessions(name, folder, SKIPPED)
    assert faulty() == of_each_agent(*ours)
    monkeypatch.chdir("api")
    assert faulty() == of_each_agent(*ours)


def test_a_home_under_git_is_no_project(home, monkeypatch):
    write({home / "one/a.md": GOOD})
    git("init", str(home))
    monkeypatch.chdir(home / "one")
    for name in ("one", "two"):
        save_sessions(name, home / name, SKIPPED)
    assert faulty() == of_each_agent("one")


@pytest.mark.parametrize("name", ["a b_c.d", "café", "x" * 220])
def test_a_folder_of_any_name(name, monkeypatch):
    Path(name).mkdir()
    monkeypatch.chdir(name)
    save_sessions("ours", Path.cwd(), SKIPPED)
    assert faulty() == of_each_agent("ours")


def test_a_subagent_goes_with_its_session(home):
    here = Path.cwd()
    save_sessions("ours", here, GOOD)
    write(
        {
            claude_folder(here) / "claude-ours/subagents/agent-1.jsonl": claude_code(SKIPPED, folder="/elsewhere"),
            home / ".gemini/tmp/ours/chats/c-ours/agent-2.jsonl": gemini(SKIPPED),
        }
    )
    assert faulty() == ["agent-1", "agent-2"]


def test_the_variables_that_move_an_agent_s_home(home, tmp_path, monkeypatch):
    save_sessions("ours", Path.cwd(), SKIPPED)
    moved = home.rename(tmp_path / "moved")
    assert faulty() == []
    for name, folder in {"CLAUDE_CONFIG_DIR": ".claude", "CODEX_HOME": ".codex", "GEMINI_CLI_HOME": ""}.items():
        monkeypatch.setenv(name, str(moved / folder))
    assert faulty() == of_each_agent("ours")


def test_older_places_are_read_and_a_copy_counts_once(home):
    write({"api/a.md": GOOD})
    top, below, other = (
        home / ".gemini/tmp" / sha256(os.fsencode(folder)).hexdigest() / "chats"
        for folder in (Path.cwd(), Path.cwd() / "api", Path.cwd().parent)
    )
    write({chats / f"{name}.jsonl": gemini(SKIPPED) for name, chats in {"a": top, "b": below, "c": other}.items()})
    write({home / ".gemini/projects.json": json.dumps({"projects": {os.getcwd(): "shop"}})})
    shutil.copytree(top, home / ".gemini/tmp/shop/chats")
    write({home / ".gemini/tmp/shop/chats/d.jsonl": gemini(SKIPPED)})
    write({home / ".codex/archived_sessions/e.jsonl": codex(SKIPPED, Path.cwd())})
    assert faulty() == ["a", "b", "d", "e"]


def test_the_project_s_config_applies_and_not_that_of_the_home(home):
    save_sessions("ours", Path.cwd(), SKIPPED)
    write({home / "thoughtlint.toml": '[rules]\nphase-skipped = "off"\n'})
    assert faulty() == of_each_agent("ours")
    write({"thoughtlint.toml": '[rules]\nphase-skipped = "info"\n'})
    assert [finding["level"] for finding in findings("--sessions")] == ["info"] * 3


def test_since_leaves_out_earlier_turns_and_keeps_their_numbers():
    times = ["2026-01-01T10:00:00Z", "2026-01-09T10:00:00Z"]
    write({claude_folder(Path.cwd()) / "a.jsonl": claude_code(SKIPPED, SKIPPED, folder=Path.cwd(), times=times)})

    def turns(since):
        runs = json.loads(cli("report", "--sessions", "--since", since, "--format", "json").out)["runs"]
        assert len(faulty("--since", since)) == len(runs)
        return [run["turn"] for run in runs]

    assert turns("2025-12-30") == [1, 2]
    assert turns("2026-01-05") == turns("2026-01-09T11:30+02:00") == [2]
    assert turns("2026-01-09T12:30+02:00") == turns("2999-01-01") == []


@pytest.mark.parametrize("arguments", [["--since", "2026-01-01"], ["--sessions", "--since", "2026-13-01"]])
def test_a_wrong_since_is_explained(arguments):
    said = cli("check", *arguments)
    assert (said.code, "--since" in said.err) == (2, True)


@pytest.mark.parametrize("command", ["check", "report"])
def test_with_none_it_says_where_it_looked(command, home):
    said = cli(command, "--sessions")
    assert said.code == 0
    for place in (".claude/projects", ".codex/sessions", ".gemini/tmp"):
        assert str(home / place) in said.out + said.err


@posix_only
def test_damaged_files_hide_no_other(home):
    save_sessions("ours", Path.cwd(), SKIPPED)
    odd = {"cut": '{"payload": {"cw', "binary": b"\xff\0", "empty": "", "nul": codex(SKIPPED, "/\0"), "list": "[1]"}
    write({home / f".codex/sessions/{name}.jsonl": content for name, content in odd.items()})
    write({home / ".gemini/projects.json": '{"projects": [', home / ".codex/sessions/old.jsonl.zst": b"\x28\xb5"})
    os.mkfifo(home / ".codex/sessions/pipe.jsonl")
    assert faulty() == of_each_agent("ours")
    assert "1 compressed Codex session" in cli("check", "--sessions").out
