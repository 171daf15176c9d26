"""Taking values from a record that may have any shape."""

from collections.abc import Hashable
from typing import Any

from thoughtlint.transcripts.records import value_of

Object = dict[str, Any]

# A format whose later records change or precede earlier ones is held back for this many characters, and no more.
WINDOW = 8_000_000
_REMEMBERED = 100_000


def as_object(value: object) -> Object:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def objects_in(value: object) -> list[tuple[int, Object]]:
    """The objects of a list, each with its index."""
    if not isinstance(value, list):
        return []
    return [(index, item) for index, item in enumerate(value) if isinstance(item, dict)]


def decoded(value: Any) -> Any:
    """What a string of JSON holds. Anything else stays as it is."""
    held = value_of(value) if isinstance(value, str) else None
    return value if held is None else held


def first_words(content: object) -> str:
    """Of a message's content, which is a string or a list of parts."""
    if isinstance(content, str):
        return content
    return next((part["text"] for _, part in objects_in(content) if isinstance(part.get("text"), str)), "")


class Seen:
    """The latest ids, in level memory."""

    def __init__(self) -> None:
        self._newer: set[int] = set()
        self._older: set[int] = set()

    def __contains__(self, id: Hashable) -> bool:
        return (key := hash(id)) in self._newer or key in self._older

    def is_new(self, id: Hashable) -> bool:
        """Afterwards it is not."""
        if (key := hash(id)) in self._newer or key in self._older:
            return False
        if len(self._newer) == _REMEMBERED:
            self._newer, self._older = set(), self._newer
        self._newer.add(key)
        return True

    def add(self, id: Hashable) -> None:
        self.is_new(id)
