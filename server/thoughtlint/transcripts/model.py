"""What every format is read into. It keeps nothing of a prompt or of a tool's output."""

from collections.abc import Callable, Iterator
from typing import Any

from thoughtlint.text.tuples import NamedTuple

Step = str | int
new_tuple = tuple.__new__  # Twice as quick as calling a named tuple's class, for what is made from every line.


class Place(NamedTuple):
    """A value in a record. A path that goes on past a string goes into the JSON that the string holds."""

    raw: str
    line: int
    path: tuple[Step, ...]
    column: int | None = None  # In a log of plain text, `raw` is the value itself, and starts at this column.


class Record(NamedTuple):
    """A line of JSON Lines, or the whole of a JSON file."""

    value: Any
    raw: str
    line: int  # Where `raw` starts, from 0.

    def at(self, *path: Step) -> Place:
        return new_tuple(Place, (self.raw, self.line, path, None))


class Said(NamedTuple):
    text: str
    place: Place  # Of the JSON string whose value is `text`.


class Call(NamedTuple):
    name: str  # As the format spells it, with the MCP server's name if it gives one.
    arguments: Any  # Decoded. They may hold secrets.
    place: Place  # Of the arguments, or of the string that holds them.
    id: str = ""


class Turn:
    """All that the assistant did between one prompt and the next."""

    def __init__(self, agent: str = "", session: str = "", model: str = "", time: str = "") -> None:
        self.agent = agent
        self.session = session
        self.model = model
        self.time = time  # ISO 8601, where the format has one.
        self.number = 0  # From 1, in its file. 0 where only the end of the file was read.
        self.answers: list[list[Said]] = [[]]  # A stop hook sent back all but the last.
        self.calls: list[Call] = []
        self.failed: set[str] = set()  # The ids of calls.
        self.is_subagent = False
        self.has_blank_text = False
        self.is_interrupted = False
        self.is_cut_off = False  # It ends on a call, with no word after it.

    def say(self, text: object, place: Place) -> None:
        if isinstance(text, str) and text and not text.isspace():
            self.answers[-1].append(new_tuple(Said, (text, place)))
            self.is_cut_off = False
        elif isinstance(text, str):
            self.has_blank_text = True

    def call(self, name: object, arguments: Any, place: Place, id: object = "") -> None:
        if isinstance(name, str):
            self.calls.append(new_tuple(Call, (name, arguments, place, id if isinstance(id, str) else "")))
            self.is_cut_off = True

    def send_back(self) -> None:
        """A stop hook refused what has been said so far."""
        if self.answers[-1]:
            self.answers.append([])

    @property
    def texts(self) -> list[Said]:
        return [said for answer in self.answers for said in answer]

    @property
    def is_empty(self) -> bool:
        return not (self.answers[0] or self.calls)

    @property
    def is_draft(self) -> bool:
        return self.is_interrupted or self.is_cut_off


class TranscriptFormat(NamedTuple):
    name: str
    # Whether one record's value, of any type, shows the format by its keys.
    recognises: Callable[[Any], bool]
    # Yields each turn once it is whole. It skips a record of the wrong shape. Empty turns are dropped afterwards.
    read: Callable[[Iterator[Record]], Iterator[Turn]]
    # Whether reading may begin at this record's value and still give the last turn. None: only at the top.
    opens_turn: Callable[[Any], bool] | None = None
    # Whether a line's text shows at a glance that `read` would take nothing from it. Most of a session's bytes do.
    is_idle: Callable[[str], bool] | None = None
