"""What an agent's transcript tells of its session. Only the first lines and the last turn are read as a rule."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from itertools import islice

from thoughtlint.agents.session_calls import Handled
from thoughtlint.agents.session_logs import EDITOR_LOGS
from thoughtlint.transcripts.model import Call, Record, TranscriptFormat, Turn
from thoughtlint.transcripts.reading import format_of
from thoughtlint.transcripts.records import records_of
from thoughtlint.transcripts.tail import last_turn

_OPENING_RECORDS = 200
# A file's time comes from a coarser clock than the transcript's, and may lag behind it.
CLOCK_TICK = 0.01
_LONGEST_LAG = 1.5
_TAIL = 4096


def seconds_of(stamp: object) -> float | None:
    try:
        return datetime.fromisoformat(stamp).timestamp() if isinstance(stamp, str) else None
    except (ValueError, OverflowError, OSError):
        return None


def wait_for_log(path: str, moment: float) -> None:
    """Until it has a record from this moment on, and so all that was said before."""
    deadline = min(moment, time.time()) + _LONGEST_LAG
    while time.time() < deadline and round(_logged_until(path) - moment, 3) < 0:
        time.sleep(CLOCK_TICK)


def _logged_until(path: str) -> float:
    if not os.path.isfile(path):
        return 0
    with suppress(OSError), open(path, "rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL, 0))
        stamps = re.findall(r'"timestamp": ?"([^"]+)"', file.read().decode(errors="replace"))
        return max((seconds_of(stamp) or 0 for stamp in stamps), default=0)
    return 0


class Session:
    def __init__(self, transcript_path: str, cwd: str, started: float = 0) -> None:
        """`started` serves where the transcript has no time."""
        self._path = transcript_path if os.path.isfile(transcript_path) else ""
        self._cwd = cwd
        self._started = started

    def _records(self) -> Iterator[Record]:
        with suppress(OSError), open(self._path, encoding="utf-8-sig", errors="replace", newline="\n") as lines:
            yield from records_of(lines)

    def _opening(self) -> Iterator[dict[str, object]]:
        return (value for value, *_ in islice(self._records(), _OPENING_RECORDS) if isinstance(value, dict))

    @cached_property
    def start(self) -> float | None:
        times = (seconds_of(value.get("timestamp") or value.get("startTime")) for value in self._opening())
        return next(filter(None, times), self._started or None)

    @cached_property
    def _format(self) -> TranscriptFormat | None:
        formats = (EDITOR_LOGS if EDITOR_LOGS.recognises(value) else format_of(value) for value in self._opening())
        return next(filter(None, formats), None)

    @cached_property
    def turn(self) -> Turn:
        """The last one. It is empty where the transcript is absent, or of a format that we do not know."""
        if self._format:
            with suppress(OSError), open(self._path, "rb") as file:
                return last_turn(file, self._format) or Turn()
        return Turn()

    @cached_property
    def handled(self) -> Handled:
        """In any turn."""
        turns = self._format.read(self._records()) if self._format else iter(())
        calls: Iterator[Call] = (call for turn in turns for call in turn.calls)
        return Handled(calls, self._cwd)

    @property
    def calls(self) -> tuple[str, ...] | None:
        """The tools that the last turn called. None where the transcript may be one that records no calls."""
        if self.turn.is_empty or not self._format:
            return None
        opening = self._format.read(islice(self._records(), _OPENING_RECORDS))
        shows_calls = self.turn.calls or any(turn.calls for turn in opening)
        return tuple(call.name for call in self.turn.calls) if shows_calls else None

    def is_kept_in(self, path: str) -> bool:
        """Whether this is the transcript itself, which may lie in the project."""
        same_name = os.path.basename(path) == os.path.basename(self._path)
        return same_name and os.path.realpath(path) == os.path.realpath(self._path)

    def was_written(self, path: str) -> bool:
        return self.start is None or _times(path)[0] >= self.start - CLOCK_TICK

    def may_have_changed(self, path: str) -> bool:
        return self.start is None or max(_times(path)) >= self.start - CLOCK_TICK

    def owns(self, path: str) -> bool:
        """A file that is moved keeps the time of its last write, and shows only that something was done to it."""
        return self.was_written(path) or (self.may_have_changed(path) and path in self.handled)


def _times(path: str) -> tuple[float, float]:
    try:
        status = os.stat(path)
    except OSError:
        return 0, 0
    return status.st_mtime, status.st_ctime
