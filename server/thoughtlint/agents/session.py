"""What an agent's transcript tells of the files it changed. Its format is no promise, so odd lines are skipped."""

import json
import os
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any

from thoughtlint.text.patterns import lazy

_OPENING_RECORDS = 1000
_EDITING_TOOLS = ("Write", "Edit", "MultiEdit")
_BETWEEN_NAMES = lazy(r"""[\s"'`<>|;&()=,/\\]+""")
# A file's time comes from a coarser clock than the transcript's, and may lag behind it.
_CLOCK_TICK = 0.01


class Session:
    def __init__(self, transcript_path: str, cwd: str) -> None:
        self._path = os.path.expanduser(transcript_path)
        self._cwd = cwd

    @cached_property
    def start(self) -> float | None:
        for record in islice(self._records(b'"timestamp"'), _OPENING_RECORDS):
            try:
                return datetime.fromisoformat(record["timestamp"]).timestamp()
            except (KeyError, ValueError, TypeError, OverflowError):
                continue
        return None

    def may_have_changed(self, path: str) -> bool:
        """A file that is moved keeps the time of its last write, and shows only that something was done to it."""
        if self.start is None:
            return True
        try:
            status = os.stat(path)
        except OSError:
            return False
        since = self.start - _CLOCK_TICK
        return status.st_mtime >= since or (status.st_ctime >= since and self.has_handled(path))

    def has_handled(self, path: str) -> bool:
        """Whether an editing tool was given the file, or a shell command named it."""
        edited, commands = self._calls
        return os.path.realpath(path) in edited or _spaced(os.path.basename(path)) in commands

    @cached_property
    def _calls(self) -> tuple[set[str], str]:
        edited, commands = set(), []
        for tool, given in self._tool_uses():
            if tool in _EDITING_TOOLS and isinstance(path := given.get("file_path"), str) and "\0" not in path:
                edited.add(os.path.realpath(os.path.join(self._cwd, path)))
            elif isinstance(command := given.get("command"), str):
                commands.append(_spaced(command))
        return edited, "".join(commands)

    def _tool_uses(self) -> Iterator[tuple[object, dict[str, Any]]]:
        for record in self._records(b'"tool_use"'):
            match record:
                case {"message": {"content": [*blocks]}}:
                    for block in blocks:
                        match block:
                            case {"type": "tool_use", "name": tool, "input": dict() as given}:
                                yield tool, given

    def _records(self, cue: bytes) -> Iterator[Any]:
        """Only lines that hold the cue are parsed, since a transcript may be large."""
        if not os.path.isfile(self._path):
            return
        try:
            with open(self._path, "rb") as transcript:
                for line in (line for line in transcript if cue in line):
                    try:
                        yield json.loads(line)
                    except (ValueError, RecursionError):
                        continue
        except OSError:
            return


def _spaced(text: str) -> str:
    return f" {_BETWEEN_NAMES.sub(' ', text)} "
