"""What the push or pull request of a GitHub job changed, as far as the clone shows. Nothing is fetched."""

import json
import os
from typing import Any

from thoughtlint.files.git import ask_git


def read_event() -> object:
    """None outside a job."""
    try:
        with open(os.environ["GITHUB_EVENT_PATH"], "rb") as file:
            return json.load(file)
    except (KeyError, OSError, ValueError, RecursionError):
        return None


def is_change(event: object) -> bool:
    return bool(_stated_base(event))


def changed_files(event: object, root: str) -> set[str] | None:
    """From the root of that repository. None, where the clone holds nothing to compare with."""
    base = _base(event, root)
    names = ask_git(root, "diff-tree", "-r", "-z", "--name-only", base, "HEAD", "--") if base else None
    return None if names is None else set(names.split("\0"))


def _base(event: object, root: str) -> str:
    def words(*arguments: str) -> list[str]:
        return (ask_git(root, *arguments) or "").split()

    # A pull request is checked out merged into its target, which may have moved on since the event's `base`.
    parents = words("rev-parse", "HEAD^@")
    if len(parents) == 2 and parents[1] == _at(event, "pull_request", "head", "sha"):
        return parents[0]
    stated = _stated_base(event)
    branch = _at(event, "pull_request", "base", "ref") or _at(event, "repository", "default_branch")
    remote = f"refs/remotes/origin/{branch}"
    # The push of a new branch states no commit, and a forced one a commit that is gone.
    is_that_branch = _at(event, "ref") == f"refs/heads/{branch}"
    for other in [stated] if is_that_branch else [stated, remote]:
        if forks := words("merge-base", "--end-of-options", other, "HEAD"):
            return forks[0]
    # The clone is too shallow for those, so go back by the number of commits, or as far as it reaches.
    commits = _at(event, "pull_request", "commits") or _at(event, "commits")
    count = len(commits) if isinstance(commits, list) else commits if isinstance(commits, int) else 0
    earlier = words("rev-list", "--first-parent", "--skip=1", f"--max-count={max(count, 1)}", "HEAD", "--")
    return (earlier or words("rev-parse", "--verify", "--end-of-options", f"{stated}^{{commit}}") or [""])[-1]


def _stated_base(event: object) -> str:
    base = _at(event, "pull_request", "base", "sha") or _at(event, "merge_group", "base_sha") or _at(event, "before")
    return base if isinstance(base, str) and base.isalnum() else ""


def _at(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
