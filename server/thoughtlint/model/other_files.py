"""How a check asks for the facts of another file."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from thoughtlint.text.tuples import NamedTuple

FactsT = TypeVar("FactsT")


class Unread(NamedTuple):
    """Why a file that a document names could not be read, as in `there is no such file`."""

    cause: str
    exists: bool = False


class OtherFile(NamedTuple):
    path: str  # Where it is, or would be, with links resolved.
    content: str | Unread


ReadFile = Callable[[str], OtherFile]  # From the edge. It takes the name as the document wrote it.
Dependencies = Mapping[str, OtherFile]  # By that name, each as the check saw it.
NO_DEPENDENCIES: Dependencies = {}
# Before a name, it means the file in the document's own folder. Alone, it means that folder's names, a line each.
BESIDE = "\0/"


def no_files(name: str) -> OtherFile:
    return OtherFile("", Unread("this text has no path to find it from"))


def is_outdated(dependencies: Dependencies, read_file: ReadFile) -> bool:
    return any(read_file(name) != seen for name, seen in dependencies.items())


class OtherFiles:
    """One for each checker. Ask while reading, at every check: a rule's findings are kept from one to the next."""

    def __init__(self, read_file: ReadFile = no_files) -> None:
        self._read_file = read_file
        self.asked: dict[str, OtherFile] = {}  # In this check.

    def facts(self, name: str, parse: Callable[..., FactsT], *options: Hashable) -> FactsT | Unread:
        """What `parse(text, *options)` makes of the file. It is called again only for other content."""
        content = self.file(name).content
        facts: FactsT | Unread = content if isinstance(content, Unread) else _parsed(parse, content, options)
        return facts

    def file(self, name: str) -> OtherFile:
        if name not in self.asked:
            self.asked[name] = self._read_file(name)
        return self.asked[name]

    def names_beside(self) -> tuple[str, ...]:
        """Those in the document's folder, sorted. The tuple is the same object until they change."""
        names = self.facts(BESIDE, _lines)
        return () if isinstance(names, Unread) else names


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split("\n")))


@lru_cache(maxsize=64)
def _parsed(parse: Callable[..., Any], text: str, options: tuple[Hashable, ...]) -> Any:
    return parse(text, *options)
