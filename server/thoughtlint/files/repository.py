"""A file's path as a code host wants it."""

import os
from collections.abc import Iterator
from functools import cache

from thoughtlint.files.git import ask_git, checkout_around
from thoughtlint.files.paths import is_inside, path_within


def repository_path(path: str) -> str:
    """From the repository's root, with forward slashes. Absolute, if it lies outside."""
    return place_in_repository(path)[1]


def place_in_repository(path: str) -> tuple[str | None, str]:
    """The root, and the path from there."""
    for root in _roots(path):
        if root and (name := path_within(path, root)):
            return root, name
    return None, os.path.abspath(path).replace(os.sep, "/")


def _roots(path: str) -> Iterator[str | None]:
    """The repository that we run in comes first. A job may also run beside one that it checked out under `path:`."""
    workspace = os.environ.get("GITHUB_WORKSPACE")
    for folder in [os.curdir, os.path.dirname(path)] if workspace else [os.curdir]:
        root = _repository_around(folder)
        if root and not (workspace and is_inside(workspace, root)):
            yield root
    yield workspace
    yield os.getcwd()


def _repository_around(folder: str) -> str | None:
    """A submodule counts as a folder of the repository that holds it."""
    root = checkout_around(folder)
    if root and os.path.isfile(os.path.join(root, ".git")) and (outer := _superproject(root)):
        return _repository_around(outer)
    return root


@cache
def _superproject(checkout: str) -> str:
    return (ask_git(checkout, "rev-parse", "--show-superproject-working-tree") or "").rstrip("\n")
