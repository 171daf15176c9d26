"""Which files a tool call wrote, for the tools of every agent."""

import os
from collections.abc import Iterable

from thoughtlint.text.patterns import lazy
from thoughtlint.transcripts.model import Call
from thoughtlint.transcripts.records import value_of

# In lower case, without underscores. An event need not name its tool.
_EDITING_TOOLS = ("", "write", "edit", "multiedit", "notebookedit", "writefile", "replace", "create", "strreplace")
_PATH_KEYS = ("file_path", "path", "notebook_path")
_COMMAND_KEYS = ("command", "cmd", "input", "patch")
_PATCHED = lazy(r"(?m)^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)")
_BETWEEN_NAMES = lazy(r"""[\s"'`<>|;&()=,/\\]+""")


def edited_by(tool: str, given: object) -> list[str]:
    """A patch may also have deleted or moved some of them."""
    given = _decoded(given)
    if isinstance(given, dict) and tool.lower().replace("_", "") in _EDITING_TOOLS:
        paths = [given[key] for key in _PATH_KEYS if isinstance(given.get(key), str)][:1]
    else:
        paths = []
    if not paths and "*** " in (patch := _command(given)):
        paths = [path.strip() for path in _PATCHED.findall(patch)]
    return [path for path in dict.fromkeys(paths) if path and "\0" not in path]


def _decoded(given: object) -> object:
    return value_of(given) or given if isinstance(given, str) else given


def _command(given: object) -> str:
    if isinstance(given, dict):
        given = next((given[key] for key in _COMMAND_KEYS if key in given), "")
    if isinstance(given, list):
        return "\n".join(word for word in given if isinstance(word, str))
    return given if isinstance(given, str) else ""


def _spaced(text: str) -> str:
    return f" {_BETWEEN_NAMES.sub(' ', text)} "


class Handled:
    """The files that editing tools were given, or that shell commands named."""

    def __init__(self, calls: Iterable[Call], cwd: str) -> None:
        self.edited: set[str] = set()
        commands = []
        for call in calls:
            if paths := edited_by(call.name, call.arguments):
                self.edited.update(os.path.realpath(os.path.join(cwd, path)) for path in paths)
            elif command := _command(_decoded(call.arguments)):
                commands.append(_spaced(command))
        self.commands = "".join(commands)

    def __contains__(self, path: str) -> bool:
        return os.path.realpath(path) in self.edited or _spaced(os.path.basename(path)) in self.commands
