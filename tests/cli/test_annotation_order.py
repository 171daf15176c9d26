"""Which annotations GitHub gets to show, and under what path."""

import json
import os
import re
from pathlib import Path

import pytest

from command_line import GOOD, SKIPPED, cli, commit_all, git, write

OLD = [f"a{number:02}.md" for number in range(12)]
INFO = f"<!-- thoughtlint-disable-file score-total -->\n{GOOD}"


def annotations(*paths):
    return cli("check", "--format", "github", *paths).out


def files(*paths):
    return re.findall(r",file=([^,:]+)", annotations(*paths))


def commit(*names):
    write(dict.fromkeys(names, SKIPPED))
    commit_all()
    return git("rev-parse", "HEAD").out.strip()


@pytest.fixture
def history():
    """A branch of two commits, and its merge into a `main` that has moved on."""
    git("init", "--initial-branch=main")
    commits = {"fork": commit(*OLD)}
    git("switch", "--create", "topic")
    commits |= {"first": commit("y é.md"), "topic": commit("z.md")}
    git("switch", "main")
    commits["main"] = commit("m.md")
    git("switch", "--create", "merged")
    git("merge", "--no-edit", "topic")
    git("switch", "main")
    return commits


@pytest.fixture
def job(tmp_path, monkeypatch):
    def start(event, branch, depth):
        depths = [f"--depth={depth}"] if depth else []
        assert git("clone", *depths, "--branch", branch, Path.cwd().as_uri(), str(tmp_path / "job")).code == 0
        (tmp_path / "event.json").write_text(event if isinstance(event, str) else json.dumps(event))
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
        monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path / "job"))
        monkeypatch.chdir(tmp_path / "job")

    return start


def pull_request(history):
    base = {"sha": history["fork"], "ref": "main"}
    return {"pull_request": {"base": base, "head": {"sha": history["topic"]}, "commits": 2}}


def push(before, commits=2):
    return {
        "before": before,
        "ref": "refs/heads/x",
        "commits": [{}] * commits,
        "repository": {"default_branch": "main"},
    }


BOTH = ["y é.md", "z.md"]
EVENTS = {
    "merge commit": (pull_request, "merged", 0, BOTH),
    "shallow merge commit": (pull_request, "merged", 2, BOTH),
    "head of a pull request": (pull_request, "topic", 0, BOTH),
    "shallow head": (pull_request, "topic", 2, ["z.md"]),
    "merge queue": (lambda history: {"merge_group": {"base_sha": history["main"]}}, "merged", 2, BOTH),
    "push": (lambda history: push(history["first"], 1), "topic", 0, ["z.md"]),
    "push deeper than the clone": (lambda history: push(history["fork"]), "topic", 2, ["z.md"]),
    "push of a merge": (lambda history: push(history["main"], 3), "merged", 2, BOTH),
    "new branch": (lambda _: push("0" * 40, 1), "topic", 0, BOTH),
    "shallow new branch": (lambda _: push("0" * 40), "topic", 50, BOTH),
    "forced push": (lambda _: push("f" * 40), "topic", 0, BOTH),
}


@pytest.mark.parametrize(("event", "branch", "depth", "changed"), EVENTS.values(), ids=EVENTS)
def test_changed_files_come_first_and_none_is_lost(event, branch, depth, changed, history, job):
    job(event(history), branch, depth)
    assert files() == changed + sorted({path.name for path in Path().glob("*.md")} - set(changed))
    assert annotations().endswith(" more errors. Changed files come first.\n")


def test_a_clone_of_one_commit_says_what_it_lacks(history, job):
    job(pull_request(history), "merged", 1)
    assert files() == [*OLD, "m.md", *BOTH]
    assert "5 more errors. To see changed files first, give actions/checkout a fetch-depth" in annotations()


@pytest.mark.parametrize("event", ["", "[1]", '{"schedule": "0 0 * * *"}', '{"pull_request": 1, "before": []}'])
def test_any_other_event_leaves_the_order(event, history, job):
    job(event, "topic", 0)
    assert files() == [*OLD, *BOTH]
    assert annotations().endswith("This step's log has 4 more errors.\n")


@pytest.mark.parametrize(
    ("errors", "notices", "more"),
    [(10, 10, None), (11, 9, "1 more error"), (12, 10, "2 more errors and 1 more notice"), (0, 11, "2 more notices")],
)
def test_the_count_of_the_rest_is_itself_shown(errors, notices, more):
    write({f"e{at}.md": SKIPPED for at in range(errors)} | {f"a{at}.md": INFO for at in range(notices)})
    lines = annotations().splitlines()
    assert len(lines) == errors + notices + bool(more)
    assert next(line for line in lines if line.startswith("::notice")).endswith(f"log has {more}.") == bool(more)


def test_a_file_that_was_not_checked_is_not_crowded_out():
    write(dict.fromkeys(OLD, SKIPPED))
    assert files(".", "missing.md")[0] == "missing.md"


@pytest.mark.parametrize("in_a_job", [True, False])
def test_paths_start_at_a_repository_below_the_workspace(in_a_job, monkeypatch):
    write({"main/docs/a.md": SKIPPED})
    git("init", "main")
    if in_a_job:
        monkeypatch.setenv("GITHUB_WORKSPACE", os.getcwd())
        assert files("main") == ["docs/a.md"]
    monkeypatch.chdir("main/docs")
    assert files() == ["docs/a.md"]
    assert '"uri": "docs/a.md"' in cli("check", "--format", "sarif").out


def test_a_repository_around_the_workspace_is_not_the_job_s(monkeypatch):
    write({"work/a.md": SKIPPED})
    git("init")
    monkeypatch.chdir("work")
    monkeypatch.setenv("GITHUB_WORKSPACE", os.getcwd())
    assert files() == ["a.md"]


def test_a_submodule_is_a_folder_of_its_repository(history, monkeypatch):
    assert git("-c", "protocol.file.allow=always", "submodule", "add", Path.cwd().as_uri(), "inner").code == 0
    assert files("inner/m.md") == ["inner/m.md"]
    monkeypatch.chdir("inner")
    assert files("m.md") == ["inner/m.md"]
