"""Broken configs, grammars and baselines: each is said once, and marked on its line until it is mended."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from thoughtlint.files.documents import FileError, read_text
from thoughtlint.files.paths import Stamp, stamp_of
from thoughtlint.settings.config import Fault
from thoughtlint.settings.toml import line_of_key
from thoughtlint.text.source import Source, with_lf
from thoughtlint.text.tuples import NamedTuple


class _Standing(NamedTuple):
    fault: Fault
    document: str | None  # One whose settings it spoils.
    stamps: Mapping[str, Stamp]  # Of the files whose change may mend it, as they were read.


def saved(path: str) -> Source:
    with suppress(FileError):
        return Source(with_lf(read_text(path)))
    return Source("")


def on_a_line(fault: Fault, config: str, key: str) -> Fault:
    """A file that is missing or unreadable has no line, so its fault goes where the config names it."""
    if fault.line:
        return fault
    keys = ["thoughtlint", key] if config.endswith("pyproject.toml") else [key]
    return Fault(config, line_of_key(saved(config).text, keys) if config else 0, str(fault))


class Faults:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.unmarked: set[str] = set()  # The files whose marks the client has yet to be told.
        self._complain = complain
        self._standing: dict[str, _Standing] = {}  # By the config, baseline or editor's folder that has it.

    def note(self, about: str, fault: Fault, document: str | None, stamps: Mapping[str, Stamp]) -> Fault:
        if all(known.fault != fault for known in self._standing.values()):
            self.end(about)
            self.unmarked.add(fault.path)
            self._complain(str(fault))
        self._standing[about] = _Standing(fault, document, stamps)
        return fault

    def end(self, about: str) -> None:
        if known := self._standing.pop(about, None):
            self.unmarked.add(known.fault.path)

    def in_file(self, path: str | None) -> list[Fault]:
        return sorted({known.fault for known in self._standing.values() if known.fault.path == path})

    def review(self, resolve: Callable[[str | None], object]) -> None:
        """A fault must clear although no document that it spoiled is open any more."""
        for about, known in list(self._standing.items()):
            if any(stamp_of(path) != stamp for path, stamp in known.stamps.items()):
                resolve(known.document)
                self.unmarked.add(known.fault.path)  # Its line may have another length.
                if self._standing.get(about) is known:
                    self.end(about)
