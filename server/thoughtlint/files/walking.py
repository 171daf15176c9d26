"""Finding the files in a folder."""

import os
from collections.abc import Callable, Iterator
from enum import Enum, auto

from thoughtlint.files.ignoring import IsIgnored, ignored_below
from thoughtlint.syntax.formats import format_of
from thoughtlint.text.tuples import NamedTuple

# Agents keep their notes in hidden folders, so those are walked, all but these.
_NEVER = (".git", ".hg", ".svn", ".venv", "node_modules")


class Kind(Enum):
    FILE = auto()
    FOLDER_LINK = auto()
    BROKEN_LINK = auto()


class Met(NamedTuple):
    path: str
    kind: Kind
    ignored: bool


class _Place(NamedTuple):
    folder: str
    is_ignored: IsIgnored | None  # None where everything is.
    has_rules: bool
    prefix: str = ""  # From the folder that `is_ignored` speaks for.


def documents_in(folder: str) -> Iterator[str]:
    """The files in a format that we read, in order."""
    files = (met.path for met in walk(folder) if met.kind is Kind.FILE and not met.ignored)
    return iter(sorted(path for path in files if format_of(path)))


def walk(
    folder: str,
    *,
    wants_ignored: Callable[[str], bool] = lambda folder: False,
    on_error: Callable[[str, OSError], object] = lambda folder, error: None,
    on_listed: Callable[[str, list[str]], object] = lambda folder, names: None,
) -> Iterator[Met]:
    """No link is followed, and an ignored folder is entered only if it is wanted."""
    places = [_Place(os.path.normpath(folder), *ignored_below(folder, _NEVER))]
    while places:
        place = places.pop()
        try:
            with os.scandir(place.folder) as listing:
                entries = list(listing)
        except OSError as error:
            if place.is_ignored:
                on_error(place.folder, error)
            continue
        names = [entry.name for entry in entries]
        on_listed(place.folder, names)
        if place.is_ignored and place.prefix and ".git" in names:
            place = _Place(place.folder, *ignored_below(place.folder, _NEVER))  # A repository has its own rules.
        has_rules = place.has_rules or ".gitignore" in names
        for entry in entries:
            if entry.name in _NEVER:
                continue
            path, name = entry.name if place.folder == os.curdir else entry.path, place.prefix + entry.name
            ignored = place.is_ignored is None or (has_rules and place.is_ignored(name))
            if not entry.is_dir(follow_symlinks=False):
                if kind := _kind_of(entry):
                    yield Met(path, kind, ignored)
            elif not ignored or wants_ignored(path):
                places.append(_Place(path, None if ignored else place.is_ignored, has_rules, f"{name}/"))


def _kind_of(entry: os.DirEntry[str]) -> Kind | None:
    """None for a pipe or a device."""
    if not entry.is_symlink():
        return Kind.FILE if entry.is_file() else None
    if not os.path.exists(entry):
        return Kind.BROKEN_LINK
    return Kind.FOLDER_LINK if entry.is_dir() else Kind.FILE if entry.is_file() else None
