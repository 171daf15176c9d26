"""Checking a large batch on several cores. The libraries for that are slow to import, so they wait to be needed."""

import os
from collections.abc import Iterator
from contextlib import suppress

from thoughtlint.cli.isolation import Answer, answer_for, result_in_safety
from thoughtlint.cli.outcome import Result
from thoughtlint.cli.progress import with_progress
from thoughtlint.files.batch import Batch, CheckOptions, Target
from thoughtlint.syntax.formats import format_of

_FILES_A_TURN = 64
_MOST_WORKERS = 16

_batch: Batch  # In a worker, its own.


def results_in_parallel(batch: Batch) -> Iterator[Result]:
    """The same as checking one file after another, in the same order."""
    targets = batch.ready_targets()
    answers = _answers(batch, list(filter(_can_be_shared, targets)))
    for target in with_progress(targets):
        if _can_be_shared(target) and (answer := next(answers, None)):
            yield from filter(None, [answer.taken_by(batch)])
        elif result := result_in_safety(batch, target):
            yield result


def _can_be_shared(target: Target) -> bool:
    """Standard input, also under a name such as /dev/stdin, is open in this process alone."""
    return not target.piped and format_of(target.path) is not None


def _answers(batch: Batch, targets: list[Target]) -> Iterator[Answer]:
    """They end early where the system gives us no processes, threads or memory, or kills a worker."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_start_method

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, _MOST_WORKERS, len(targets) // _FILES_A_TURN)
    if workers < 2:
        return
    with suppress(OSError, RuntimeError, MemoryError):
        _require_threads()
        # A fork is given the batch with its configs read. Any other process would need it pickled.
        inherited = batch if get_start_method() == "fork" else None
        pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(batch.options, inherited))
        try:
            yield from pool.map(_answer, targets, chunksize=_FILES_A_TURN)
        finally:
            pool.shutdown(cancel_futures=True)


def _require_threads() -> None:
    """A pool has two, and waits for ever if the second cannot be started."""
    import threading

    done = threading.Event()
    threads = [threading.Thread(target=done.wait) for _ in range(2)]
    try:
        for thread in threads:
            thread.start()
    finally:
        done.set()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()


def _start(options: CheckOptions, inherited: Batch | None) -> None:
    import signal
    import threading

    global _batch
    _batch = inherited or Batch(options)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or Ctrl-C prints a traceback for each worker.
    try:
        threading.Thread(target=_end_with_parent, daemon=True).start()
    except (RuntimeError, MemoryError):
        os._exit(1)  # Without a traceback. The parent takes its files.


def _end_with_parent() -> None:
    """The workers of a pool whose owner was killed would wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _answer(target: Target) -> Answer:
    return answer_for(_batch, target)
