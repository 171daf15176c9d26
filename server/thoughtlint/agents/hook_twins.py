"""Cursor and Copilot run Claude Code's entry of the hook beside their own. Only one of the two may answer."""

import json
import os
from fnmatch import fnmatchcase

from thoughtlint.agents.dialects import Dialect, Moment
from thoughtlint.agents.memory import Memory, digest


def may_speak(moment: Moment, dialect: Dialect, root: str, memory: Memory, *, is_borrowed: bool) -> bool:
    """The project's own entry speaks. Where there is none, as with one in the user's settings, the first does."""
    if not dialect.own_hooks:
        return True
    if moment in _served_by_own(dialect, root):
        return not is_borrowed
    ours, theirs = (digest(f"{moment.value} {entry}") for entry in (is_borrowed, not is_borrowed))
    speakers = memory.notes.speakers
    if ours not in speakers and theirs not in speakers:
        memory.note(speakers=[*speakers, ours])
    return theirs not in speakers


def _served_by_own(dialect: Dialect, root: str) -> set[Moment | None]:
    folder, pattern = os.path.split(os.path.join(root, dialect.own_hooks))
    served: set[Moment | None] = set()
    for name in os.listdir(folder) if os.path.isdir(folder) else ():
        for event, entries in _hooks_in(os.path.join(folder, name)).items() if fnmatchcase(name, pattern) else ():
            if "thoughtlint" in (commands := str(entries)) and dialect.name in commands.partition("--agent")[2]:
                served.add(dialect.events.get(event))
    return served


def _hooks_in(path: str) -> dict[str, object]:
    try:
        with open(path, "rb") as file:
            return dict(json.load(file)["hooks"])
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return {}
