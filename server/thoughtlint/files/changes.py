"""Which files have changed of late."""

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from thoughtlint.files.git import are_worktrees, ask_git, checkout_around
from thoughtlint.files.paths import path_within


def in_checkout_around(cwd: str, folder: str) -> str:
    """`folder` itself, unless `cwd` is in another worktree of its repository. Then it is the same folder there."""
    home, there = checkout_around(folder), checkout_around(cwd)
    if not home or not there or not are_worktrees(home, there):
        return folder
    twin = os.path.normpath(os.path.join(there, os.path.relpath(os.path.realpath(folder), home)))
    return twin if os.path.isdir(twin) else folder


def differing_among(paths: Iterable[str], home: str | None, since: float | None) -> list[str]:
    """Those that the last commit before `since` does not hold as they are, less any in another worktree of `home`."""
    around = cache(checkout_around)
    by_checkout: dict[str | None, list[str]] = defaultdict(list)
    for path in paths:
        by_checkout[around(os.path.dirname(os.path.realpath(path)))].append(path)
    differing = by_checkout.pop(None, [])
    for checkout, own in by_checkout.items():
        if checkout and not (home and are_worktrees(home, checkout)):
            committed = _as_committed(checkout, since)
            differing += [path for path in own if path_within(os.path.realpath(path), checkout) not in committed]
    return differing


def text_before(path: str, since: float | None) -> str | None:
    """As the last commit before `since` holds it. None, where that has no such file or there is no repository."""
    checkout = checkout_around(os.path.dirname(path))
    if not checkout or not (commit := _commit_before(checkout, since)):
        return None
    return ask_git(checkout, "cat-file", "blob", f"{commit}:{path_within(path, checkout)}")


def _commit_before(checkout: str, since: float | None) -> str:
    # A commit's time is in whole seconds, and one made in the same second may have come after.
    before = [] if since is None else [f"--min-age={int(since) - 1}"]
    return (ask_git(checkout, "rev-list", "-1", "--first-parent", *before, "HEAD", "--") or "").strip()


def _as_committed(checkout: str, since: float | None) -> set[str]:
    commit = _commit_before(checkout, since)
    if not commit:
        return set()
    listed = ask_git(checkout, "ls-tree", "-r", "-z", "--name-only", commit)
    differing = ask_git(checkout, "diff", "-z", "--name-only", "--no-renames", commit, "--")
    return set() if listed is None or differing is None else set(listed.split("\0")) - set(differing.split("\0"))
