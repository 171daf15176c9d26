"""Which files have changed of late."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable
from pathlib import PurePosixPath

from thoughtlint.files.projects import path_within


def repository_around(folder: str) -> str | None:
    top = _git(folder, "rev-parse", "--show-toplevel")
    return os.path.normpath(top.rstrip("\n")) if top else None


def in_checkout_around(cwd: str, folder: str) -> str:
    """`folder` itself, unless `cwd` is in another worktree of its repository. Then it is the same folder there."""
    home, there = repository_around(folder), repository_around(cwd)
    if not home or not there or home == there or _store_of(home) != _store_of(there):
        return folder
    twin = os.path.normpath(os.path.join(there, os.path.relpath(os.path.realpath(folder), home)))
    return twin if os.path.isdir(twin) else folder


def _store_of(checkout: str) -> str:
    """The `.git` folder that all the worktrees of a repository share."""
    shared = _git(checkout, "rev-parse", "--git-common-dir") or ""
    return os.path.realpath(os.path.join(checkout, shared.rstrip("\n")))


def changed_among(paths: Iterable[str], root: str, since: float | None) -> list[str]:
    """Those that the last commit does not hold as they are, and those written `since`, which a commit would hide.

    Where there is no commit to go by, the time alone decides. With neither, every file counts.
    """
    committed = _as_committed(root)
    if committed is None:
        return [path for path in paths if since is None or _written_since(path, since)]

    def is_committed(path: str) -> bool:
        name = PurePosixPath(path_within(path, root) or path)
        return any(str(part) in committed for part in (name, *name.parents))  # A submodule is listed as one name.

    return [path for path in paths if not is_committed(path) or (since is not None and _written_since(path, since))]


def _as_committed(root: str) -> set[str] | None:
    listed = _git(root, "ls-tree", "-r", "-z", "--name-only", "HEAD")
    differing = _git(root, "diff", "-z", "--name-only", "--no-renames", "--relative", "HEAD", "--")
    return None if listed is None or differing is None else set(listed.split("\0")) - set(differing.split("\0"))


def _written_since(path: str, since: float) -> bool:
    """A file that is moved keeps the time of its last write, but not that of its last change."""
    try:
        status = os.stat(path)
    except OSError:
        return False
    return max(status.st_mtime, status.st_ctime) >= since


def _git(folder: str, *arguments: str) -> str | None:
    """None where there is no git, no repository or no commit."""
    command = ["git", "--no-optional-locks", *arguments]
    # In a partial clone, git would fetch what it lacks. The second setting stops a git that is too old for the first.
    offline = os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    try:
        done = subprocess.run(command, cwd=folder, env=offline, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout)
