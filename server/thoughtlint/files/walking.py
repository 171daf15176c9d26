"""Finding the documents in a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from thoughtlint.syntax.formats import format_of

# Agents keep their notes in hidden folders, so those are walked, all but these.
_NEVER = (".git", ".hg", ".svn", ".venv", "node_modules")


def documents_in(
    folder: str, *, gitignore: bool = True, on_error: Callable[[str], object] = lambda problem: None
) -> Iterator[str]:
    """Those in a format that we read, in order. `on_error` hears of each folder that cannot be listed."""
    paths = map(os.path.normpath, _walk(folder, gitignore, on_error))
    return iter(sorted(path for path in paths if format_of(os.path.basename(path)) and os.path.isfile(path)))


def _walk(folder: str, gitignore: bool, on_error: Callable[[str], object]) -> list[str]:
    import rignore

    walker = rignore.walk(
        Path(folder),
        ignore_hidden=False,
        require_git=False,
        overrides=[f"!{name}/" for name in _NEVER],
        read_ignore_files=False,
        read_git_ignore=gitignore,
        read_git_exclude=gitignore,
        read_global_git_ignore=gitignore,
    )
    paths: list[str] = []
    met_odd_name = False
    while True:  # After an error, the walker goes on from the next entry.
        try:
            for path in walker:
                paths.append(os.fsdecode(str(path).encode()))  # It decodes as UTF-8, whatever the locale says.
            break
        except ValueError:  # It cannot give us a name that is not UTF-8.
            met_odd_name = True
        except OSError as error:
            # It also complains of lines in a `.gitignore` that git takes as they are.
            name, unreadable, cause = str(error).partition(": IO error for operation on ")
            if unreadable:
                on_error(f"{os.path.normpath(name)}: {cause.rpartition(': ')[2].partition(' (os')[0].lower()}")
    if not met_odd_name:
        return paths
    odd = [entry for path in paths for entry in _entries(path) if not _is_utf8(entry)] if paths else _entries(folder)
    return [*paths, *_with_contents(odd)]


def _is_utf8(path: str) -> bool:
    name = os.fsencode(path)
    return name.decode(errors="ignore").encode() == name


def _entries(folder: str) -> list[str]:
    """None for a file, or a link."""
    try:
        names = [] if os.path.islink(folder) else os.listdir(folder)
    except OSError:
        return []
    return [os.path.join(folder, name) for name in names if name not in _NEVER]


def _with_contents(paths: list[str]) -> Iterator[str]:
    while paths:
        yield (path := paths.pop())
        paths += _entries(path)
