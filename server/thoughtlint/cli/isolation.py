"""Checking a large file in a process of its own.

Short of memory, a parser that is not Python aborts, and the system kills the largest process. Neither can be caught.
"""

import os
import sys
from typing import NoReturn

from thoughtlint.cli.outcome import Result, result_for
from thoughtlint.files.batch import Batch, Target
from thoughtlint.files.documents import OUT_OF_MEMORY
from thoughtlint.files.paths import stamp_of
from thoughtlint.text.tuples import NamedTuple

_LARGE_BYTES = 1 << 20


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


def result_in_safety(batch: Batch, target: Target) -> Result | None:
    stamp = None if target.piped else stamp_of(target.path)
    if not (stamp and stamp[1] > _LARGE_BYTES and hasattr(os, "fork")):
        return result_for(batch, target)
    import pickle
    import signal

    reading, writing = os.pipe()
    with open(reading, "rb") as answers:
        try:
            if not (child := os.fork()):
                answers.close()
                _answer_and_exit(batch, target, writing)
        except OSError:
            return result_for(batch, target)
        finally:
            os.close(writing)
        data = answers.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if -code in (signal.SIGABRT, signal.SIGKILL):
        batch.fail(target.path, OUT_OF_MEMORY)
        return None
    if code:  # Such as a wrong protocol, which is raised here in its turn.
        return result_for(batch, target)
    return batch.guarded(target, lambda: Answer.taken_by(pickle.loads(data), batch))


def _answer_and_exit(batch: Batch, target: Target, pipe: int) -> NoReturn:
    import pickle

    try:
        with open(pipe, "wb") as stream:
            pickle.dump(answer_for(batch, target), stream)
        sys.stderr.flush()
        os._exit(0)
    finally:
        os._exit(1)
