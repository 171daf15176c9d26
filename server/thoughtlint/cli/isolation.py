"""Checking files in a process of their own.

Short of memory, a parser that is not Python aborts, and the system kills the largest process. Neither can be caught.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NoReturn

from thoughtlint.cli.outcome import Result, result_for
from thoughtlint.files.batch import Batch, Target
from thoughtlint.files.documents import OUT_OF_MEMORY
from thoughtlint.files.paths import stamp_of
from thoughtlint.text.tuples import NamedTuple

_LARGE_BYTES = 1 << 20
_TERMINATE = 15  # SIGTERM, whose module is slow to import.


class Answer(NamedTuple):
    """What another process made of one file."""

    result: Result | None
    failures: list[str]
    passed_over: list[str]
    unchecked: dict[str, str]

    def taken_by(self, batch: Batch) -> Result | None:
        if self.failures or self.passed_over:
            batch.note(self.failures, self.passed_over, self.unchecked.items())
        return self.result


def answer_for(batch: Batch, target: Target) -> Answer:
    """For a batch that is this process's own copy."""
    batch.failures, batch.passed_over, batch.unchecked = [], [], {}
    return Answer(result_for(batch, target), batch.failures, batch.passed_over, batch.unchecked)


class Fork:
    """A copy of this process, which answers for each turn whose number it gets from `numbers`. Raises `OSError`."""

    def __init__(self, batch: Batch, turns: Sequence[Sequence[Target]], numbers: Iterable[int]) -> None:
        import pickle  # noqa: F401 Once, before there are several of us.

        parent = os.getpid()
        reading, writing = os.pipe()
        self._pipe = open(reading, "rb")  # noqa: SIM115
        try:
            self._child = os.fork()
        except OSError:
            self._pipe.close()
            os.close(writing)
            raise
        if not self._child:
            self._pipe.close()
            _answer_and_exit(batch, turns, takewhile(lambda _: os.getppid() == parent, numbers), writing)
        os.close(writing)

    def turns_taken(self) -> "Iterator[tuple[int, Fork]]":
        """Each as soon as it is begun. Ask for its `answers` before the next."""
        while (number := self._received()) is not None:
            yield number, self

    def answers(self) -> list[Answer]:
        """None at all if it ended first, as when it was killed."""
        return [Answer(result and Result(*result), *notes) for result, *notes in self._received() or ()]

    def _received(self) -> Any:
        import pickle

        with suppress(EOFError, pickle.UnpicklingError):
            return pickle.load(self._pipe)

    def end(self) -> int:
        """Stops it if it is still at work, and gives its exit code."""
        self._pipe.close()
        os.kill(self._child, _TERMINATE)
        return os.waitstatus_to_exitcode(os.waitpid(self._child, 0)[1])


def _answer_and_exit(batch: Batch, turns: Sequence[Sequence[Target]], numbers: Iterable[int], pipe: int) -> NoReturn:
    import pickle

    try:
        with open(pipe, "wb") as stream:
            for number in numbers:
                pickle.dump(number, stream)
                stream.flush()
                answers = (answer_for(batch, target) for target in turns[number])
                # Plain tuples pass several times as quickly.
                pickle.dump([(result and tuple(result), *notes) for result, *notes in answers], stream)
            sys.stderr.flush()
    finally:
        os._exit(0)


def result_in_safety(batch: Batch, target: Target) -> Result | None:
    stamp = None if target.piped else stamp_of(target.path)
    if not (stamp and stamp[1] > _LARGE_BYTES and hasattr(os, "fork")):
        return result_for(batch, target)
    import signal

    try:
        fork = Fork(batch, [[target]], [0])
    except OSError:
        return result_for(batch, target)
    try:
        answers = batch.guarded(target, lambda: [answer for _ in fork.turns_taken() for answer in fork.answers()])
    finally:
        code = fork.end()
    if answers:
        return answers[0].taken_by(batch)
    if -code in (signal.SIGABRT, signal.SIGKILL):
        batch.fail(target.path, OUT_OF_MEMORY)
    # What it raised, such as a wrong protocol, is raised here in its turn.
    return None if target.path in batch.unchecked else result_for(batch, target)
