"""Long answers are made a little at a time, JSON and all, so that a keystroke goes first."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from enum import Enum, auto
from json import JSONEncoder
from time import perf_counter
from typing import Any, TypeVar

from thoughtlint.lsp.messages import written
from thoughtlint.text.tuples import NamedTuple

Item = TypeVar("Item")

# How long a keystroke may have to wait for a job's turn, or for another thread's.
TURN_SECONDS = 0.0002

encode = JSONEncoder(separators=(",", ":"), default=lambda it: it.value if isinstance(it, Enum) else written(it)).encode


class Pause(Enum):
    BUSY = auto()  # Go on as soon as no message waits.
    RESTING = auto()


Job = Generator[Pause, None, Any]


class Background(NamedTuple):
    """What the handler of a long request returns."""

    job: Job


class Encoded(NamedTuple):
    """A result that is JSON already."""

    pieces: Sequence[str]


def gathered(items: Iterable[Item]) -> Generator[Pause, None, list[Item]]:
    """Each item should take but a moment to come."""
    found, until = [], perf_counter() + TURN_SECONDS
    for item in items:
        found.append(item)
        if perf_counter() > until:
            yield Pause.BUSY
            until = perf_counter() + TURN_SECONDS
    return found


def separated(pieces: Iterable[str]) -> Iterator[str]:
    for number, piece in enumerate(pieces):
        yield f",{piece}" if number else piece


def as_array(pieces: Iterable[str], key: str = "") -> Generator[Pause, None, Encoded]:
    """With a `key`, the array is the one value of an object."""
    inside = yield from gathered(separated(pieces))
    return Encoded([f'{{"{key}":[', *inside, "]}"] if key else ["[", *inside, "]"])
