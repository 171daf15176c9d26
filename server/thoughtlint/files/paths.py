"""Where a file lies, and whether it has changed."""

import os

Stamp = tuple[int, int] | None


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def path_within(path: str, folder: str) -> str | None:
    """From that folder, with forward slashes. Either may have been reached through a link."""
    for resolved in (os.path.abspath, os.path.realpath):
        whole, prefix = resolved(path), resolved(folder).rstrip(os.sep) + os.sep
        if os.path.normcase(whole).startswith(os.path.normcase(prefix)):
            return whole[len(prefix) :].replace(os.sep, "/")
    return None


def is_inside(path: str, folder: str) -> bool:
    return os.path.realpath(path).startswith(os.path.realpath(folder).rstrip(os.sep) + os.sep)
