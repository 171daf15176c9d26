"""Checking files in a process of their own.

Short of memory, a parser that is not Python aborts, and the system kills the largest process. Neither can be caught.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NoReturn

from thoughtlint.cli.outcome import Result, result_for
from thoughtlint.files.batch import Batch, Target
from thoughtlint.files.documents import OUT_OF_MEMORY
from thoughtlint.files.paths import stamp_of
from thoughtlint.text.tuples import NamedTuple

_LARGE_BYTES = 1 << 20
_ANSWERS_A_TIME = 32
_TERMINATE = 15  # SIGTERM, whose module is slow to import.


class Answer(NamedTuple):
    """What another process made of one file."""

    result: Result | None
    failures: list[str]
    passed_over: list[str]
    unchecked: dict[str, str]

    def taken_by(self, batch: Batch) -> Result | None:
        batch.note(self.failures, self.passed_over, self.unchecked.items())
        return self.result


def answer_for(batch: Batch, target: Target) -> Answer:
    """For a batch that is this process's own copy."""
    batch.failures, batch.passed_over, batch.unchecked = [], [], {}
    return Answer(result_for(batch, target), batch.failures, batch.passed_over, batch.unchecked)


class Fork:
    """A copy of this process, which answers for some files in their order. Raises `OSError`."""

    def __init__(self, batch: Batch, targets: Sequence[Target]) -> None:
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
            _answer_and_exit(batch, takewhile(lambda _: os.getppid() == parent, targets), writing)
        os.close(writing)

    def answers(self) -> Iterator[Answer]:
        """They end early if it does, as when it is killed."""
        import pickle

        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield from pickle.load(self._pipe)

    def end(self) -> int:
        """Stops it if it is still at work, and gives its exit code."""
        self._pipe.close()
        os.kill(self._child, _TERMINATE)
        return os.waitstatus_to_exitcode(os.waitpid(self._child, 0)[1])


def _answer_and_exit(batch: Batch, targets: Iterator[Target], pipe: int) -> NoReturn:
    import pickle

    try:
        with open(pipe, "wb") as stream:
            while answers := [answer_for(batch, target) for target in islice(targets, _ANSWERS_A_TIME)]:
                pickle.dump(answers, stream)
                stream.flush()
            sys.stderr.flush()
    finally:
        os._exit(0)


def result_in_safety(batch: Batch, target: Target) -> Result | None:
    stamp = None if target.piped else stamp_of(target.path)
    if not (stamp and stamp[1] > _LARGE_BYTES and hasattr(os, "fork")):
        return result_for(batch, target)
    import signal

    try:
        fork = Fork(batch, [target])
    except OSError:
        return result_for(batch, target)
    try:
        answer = batch.guarded(target, lambda: next(fork.answers(), None))
    finally:
        code = fork.end()
    if answer:
        return answer.taken_by(batch)
    if -code in (signal.SIGABRT, signal.SIGKILL):
        batch.fail(target.path, OUT_OF_MEMORY)
    # What it raised, such as a wrong protocol, is raised here in its turn.
    return None if target.path in batch.unchecked else result_for(batch, target)
