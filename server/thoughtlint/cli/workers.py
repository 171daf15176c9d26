"""Checking a large batch on several cores."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import parent_process
from typing import NamedTuple

from thoughtlint.cli.batch import Batch, Target, Terms
from thoughtlint.cli.outcome import Result, result_for
from thoughtlint.cli.progress import with_progress
from thoughtlint.syntax.formats import format_of

_FILES_A_TURN = 64
_MOST_WORKERS = 16

_batch: Batch  # In a worker, its own.


class _Answer(NamedTuple):
    result: Result | None
    failures: list[str]
    passed_over: list[str]
    unchecked: dict[str, str]


def results_in_parallel(batch: Batch) -> Iterator[Result]:
    """The same as checking one file after another, in the same order."""
    targets = batch.ready_targets()
    answers = _answers(batch.terms, list(filter(_can_be_shared, targets)))
    for target in with_progress(targets):
        if _can_be_shared(target) and (answer := next(answers, None)):
            batch.note(answer.failures, answer.passed_over, answer.unchecked.items())
            yield from filter(None, [answer.result])
        elif result := result_for(batch, target):
            yield result


def _can_be_shared(target: Target) -> bool:
    """Standard input, also under a name such as /dev/stdin, is open in this process alone."""
    return not target.piped and format_of(target.path) is not None


def _answers(terms: Terms, targets: list[Target]) -> Iterator[_Answer]:
    """They end early where the system gives us no processes, threads or memory, or kills a worker."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, _MOST_WORKERS, len(targets) // _FILES_A_TURN)
    if workers < 2:
        return
    with suppress(OSError, RuntimeError, MemoryError):
        pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(terms,))
        try:
            yield from pool.map(_answer, targets, chunksize=_FILES_A_TURN)
        finally:
            pool.shutdown(cancel_futures=True)


def _start(terms: Terms) -> None:
    global _batch
    _batch = Batch(terms)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or Ctrl-C prints a traceback for each worker.
    try:
        threading.Thread(target=_end_with_parent, daemon=True).start()
    except (RuntimeError, MemoryError):
        os._exit(1)  # Without a traceback. The parent takes its files.


def _end_with_parent() -> None:
    """The workers of a pool whose owner was killed would wait for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _answer(target: Target) -> _Answer:
    _batch.failures, _batch.passed_over, _batch.unchecked = [], [], {}
    return _Answer(result_for(_batch, target), _batch.failures, _batch.passed_over, _batch.unchecked)
