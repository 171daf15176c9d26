"""Checking a large batch on several cores. A pool takes as long to import as 100 files to check, so forks go first."""

import os
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import cycle, islice

from thoughtlint.cli.isolation import Answer, Fork, answer_for, result_in_safety
from thoughtlint.cli.outcome import Result
from thoughtlint.cli.progress import with_progress
from thoughtlint.files.batch import Batch, CheckOptions, Target
from thoughtlint.syntax.formats import format_of

_FILES_A_TURN = 64
_MOST_WORKERS = 16

_batch: Batch  # In a pool's worker, its own.


def results_in_parallel(batch: Batch) -> Iterator[Result]:
    """The same as checking one file after another, in the same order."""
    targets = batch.ready_targets()
    shared = list(filter(_can_be_shared, targets))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, _MOST_WORKERS, len(shared) // _FILES_A_TURN)
    answers_of = _answers_of_forks if hasattr(os, "fork") else _answers_of_pool
    with closing(answers_of(batch, shared if workers > 1 else [], workers)) as answers:
        for target in with_progress(targets):
            answer = next(answers, None) if _can_be_shared(target) else None
            if result := answer.taken_by(batch) if answer else result_in_safety(batch, target):
                yield result


def _can_be_shared(target: Target) -> bool:
    """Standard input, also under a name such as /dev/stdin, is open in this process alone."""
    return not target.piped and format_of(target.path) is not None


def _answers_of_forks(batch: Batch, targets: list[Target], workers: int) -> Generator[Answer | None, None, None]:
    """They take the files in turn. None stands for each file of one that could not start, or was killed."""
    forks: list[Fork] = []
    try:
        with suppress(OSError):
            for place in range(workers if targets else 0):
                forks.append(Fork(batch, targets[place::workers]))
        answers = [fork.answers() for fork in forks] + [iter(())] * (workers - len(forks))
        for own in islice(cycle(answers), len(targets)):
            yield next(own, None)
    finally:
        for fork in forks:
            fork.end()


def _answers_of_pool(batch: Batch, targets: list[Target], workers: int) -> Generator[Answer | None, None, None]:
    """For Windows. They end early where the system gives us no processes or memory, or kills a worker."""
    from concurrent.futures import ProcessPoolExecutor

    with suppress(OSError, RuntimeError, MemoryError):
        pool = ProcessPoolExecutor(max(workers, 1), initializer=_start, initargs=(batch.options,))
        try:
            yield from pool.map(_answer, targets, chunksize=_FILES_A_TURN)
        finally:
            pool.shutdown(cancel_futures=True)


def _start(options: CheckOptions) -> None:
    import signal
    import threading

    global _batch
    _batch = Batch(options)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or Ctrl-C prints a traceback for each worker.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The workers of a pool whose owner was killed would wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _answer(target: Target) -> Answer:
    return answer_for(_batch, target)
