"""What the hook keeps between the events of a session: counts, times and digests, and never a text or a path."""

import json
import os
import time
from _blake2 import blake2s  # hashlib has the same, and takes long to load OpenSSL.
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from thoughtlint.text.tuples import NamedTuple

_KEPT_FOR = 30 * 24 * 3600  # Seconds.


def digest(text: str) -> str:
    return blake2s(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()


class Notes(NamedTuple):
    started: float = 0.0
    turn_started: float = 0.0  # When a stop was last let through.
    speakers: Sequence[str] = ()  # Which entry serves each kind of event, for an agent that runs two.
    clean_state: str = ""  # Of the files, when a stop last found nothing.

    # The holds of this turn.
    holds: int = 0
    held_for: str = ""
    held_at: float = 0.0
    follow_ups: int = 0
    plan_holds: int = 0
    plan_held_for: str = ""

    # The answers that were sent back.
    judged: Sequence[str] = ()  # Each of their texts.
    judged_length: int = 0  # Where the agent joins them into one.
    judged_thoughts: int = 0
    broken: Sequence[str] = ()  # Rules.
    given: Sequence[str] = ()  # Phases.
    lacking: Sequence[str] = ()  # Phases. They outlast a turn that left its run unfinished.

    # For `require`.
    edited_at: float = 0.0
    run_size: float = 0.0  # Of the deepest run that the turn has given.

    # Of a reply that came in an event of its own: its digest, and each finding's line and rule.
    heard: str = ""
    found: Sequence[Any] = ()
    heard_before: Sequence[Any] = ()  # `broken`, `given` and `lacking`, as they were.

    def without_holds(self) -> "Notes":
        """The holds and the answers of a turn that never came to its last stop."""
        edited_at = self.edited_at if self.edited_at > self.held_at else 0.0
        fresh = self.for_next_turn(self.held_at)._replace(edited_at=edited_at)
        return fresh._replace(heard=self.heard, found=self.found, heard_before=self.heard_before)

    def for_next_turn(self, now: float) -> "Notes":
        return Notes(
            self.started, now, self.speakers, self.clean_state, follow_ups=self.follow_ups, lacking=self.lacking
        )


def _folder() -> str:
    named = os.environ.get("XDG_STATE_HOME") or (os.name == "nt" and os.environ.get("LOCALAPPDATA")) or ""
    home = named if os.path.isabs(named) else os.path.expanduser(os.path.join("~", ".local", "state"))
    return os.path.join(home, "thoughtlint", "sessions") if os.path.isabs(home) else ""


class Memory:
    """One that is lost, damaged or cannot be written is empty, and the hook then holds an agent less."""

    def __init__(self, session: str) -> None:
        self._folder = _folder()
        self._path = os.path.join(self._folder, f"{digest(session)}.json")
        self._stored = self._read() if self._folder else None
        self.notes = self._stored or Notes()

    def note(self, **changes: Any) -> None:
        self.notes = self.notes._replace(**changes)

    def _read(self) -> Notes | None:
        try:
            with open(self._path, "rb") as file:
                notes = Notes(**json.load(file))
        except (OSError, ValueError, TypeError, RecursionError):
            return None
        kinds = (list if default == () else type(default) for default in Notes())
        return notes if all(map(isinstance, notes, kinds)) else None

    def save(self) -> bool:
        if self.notes == (self._stored or Notes()):
            return True
        if not self._folder:
            return False
        draft = f"{self._path}.{os.getpid()}"
        try:
            os.makedirs(os.path.dirname(self._folder), 0o700, exist_ok=True)
            os.makedirs(self._folder, 0o700, exist_ok=True)
            with open(draft, "x", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                json.dump(self.notes._asdict(), file)
            os.replace(draft, self._path)
        except OSError:
            with suppress(OSError):
                os.unlink(draft)
            return False
        if self._stored is None:
            self._forget_old_sessions()
        self._stored = self.notes
        return True

    def _forget_old_sessions(self) -> None:
        oldest = time.time() - _KEPT_FOR
        with suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                if entry.stat().st_mtime < oldest:
                    os.unlink(entry)
