"""The files that are to change, and what the user is to be told."""

import os

from thoughtlint.files.documents import Document, FileError, cause_of, read_document, whole_text
from thoughtlint.files.paths import is_inside
from thoughtlint.files.writing import write_document
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple


class Change(NamedTuple):
    before: Document | None
    text: str
    purposes: tuple[str, ...]


class Plan:
    """Names start at the root, and have forward slashes. What cannot be read or written raises `ConfigError`."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.changes: dict[str, Change] = {}
        self.notes: list[str] = []
        self._read: dict[str, Document | None] = {}

    def path(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.root, name))

    def has(self, name: str) -> bool:
        return name in self.changes or os.path.lexists(self.path(name))

    def text(self, name: str) -> str:
        """As it is to be, so far."""
        if name in self.changes:
            return self.changes[name].text
        try:
            if name not in self._read:
                self._read[name] = read_document(self.path(name)) if self.has(name) else None
            return whole_text(self._read[name] or Document(""))
        except FileError as error:
            raise ConfigError(f"{name}: {error}.") from None

    def put(self, name: str, text: str, purpose: str) -> None:
        if text == self.text(name):
            return
        if not is_inside(os.path.realpath(self.path(name)), self.root):
            raise ConfigError(f"{name}: A link leads it out of the repository. Put a copy in the link's place.")
        earlier = self.changes[name].purposes if name in self.changes else ()
        self.changes[name] = Change(self._read[name], text, (*earlier, purpose))

    def write(self, name: str) -> None:
        change, path = self.changes[name], self.path(name)
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            write_document(path, change.text, replacing=change.before)
        except (OSError, FileError) as error:
            cause = cause_of(error) if isinstance(error, OSError) else error
            raise ConfigError(f"{name}: not written: {cause}. Mend that, and run init again.") from None


def spliced(text: str, start: int, end: int, new: str) -> str:
    """In the file's own line ends."""
    return text[:start] + Source(text).native(new) + text[end:]
