"""Asking git. Every answer is None where there is no git, or it will not read the repository."""

import os

# Inside one of git's hooks these name one repository, and would be taken for that of any folder.
_OF_ONE_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
# In a partial clone, git would fetch what it lacks. The second setting stops a git that is too old for the first.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}


def ask_git(folder: str, *arguments: str) -> str | None:
    import subprocess

    # A file monitor is a program that the repository's own config names.
    command = ["git", "--no-optional-locks", "-c", "core.fsmonitor=", *arguments]
    environment = {name: value for name, value in os.environ.items() if name not in _OF_ONE_REPOSITORY} | _OFFLINE
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout)


def checkout_around(folder: str) -> str | None:
    """The top of the nearest repository, submodule or worktree, with links resolved."""
    folder = os.path.realpath(folder)
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == (parent := os.path.dirname(folder)):
            return None
        folder = parent
    return folder


def are_worktrees(one: str, other: str) -> bool:
    """Whether these are two checkouts of one repository."""
    return one != other and _store_of(one) == _store_of(other)


def _store_of(checkout: str) -> str:
    """The `.git` folder that all the worktrees of a repository share."""
    shared = ask_git(checkout, "rev-parse", "--git-common-dir") or ""
    return os.path.realpath(os.path.join(checkout, shared.rstrip("\n")))
