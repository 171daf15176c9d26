"""Checking a large batch on several cores. A pool takes as long to import as 100 files to check, so forks go first."""

import os
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress

from thoughtlint.cli.isolation import Answer, Fork, answer_for, result_in_safety
from thoughtlint.cli.outcome import Result
from thoughtlint.cli.progress import with_progress
from thoughtlint.files.batch import Batch, CheckOptions, Target
from thoughtlint.syntax.formats import format_of

_FILES_A_WORKER = 64  # At least.
_FILES_A_TURN = 20
_MOST_TURNS = 2048  # Their numbers fit the smallest pipe.
_MOST_WORKERS = 16

_batch: Batch  # In a pool's worker, its own.


def results_in_parallel(batch: Batch) -> Iterator[Result]:
    """The same as checking one file after another, in the same order."""
    targets = batch.ready_targets()
    shared = list(filter(_can_be_shared, targets))
    own = set(targets).difference(shared)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, _MOST_WORKERS, len(shared) // _FILES_A_WORKER)
    answers_of = _answers_of_forks if hasattr(os, "fork") else _answers_of_pool
    with closing(answers_of(batch, shared if workers > 1 else [], workers)) as answers:
        for target in with_progress(targets):
            answer = None if target in own else next(answers, None)
            if result := answer.taken_by(batch) if answer else result_in_safety(batch, target):
                yield result


def _can_be_shared(target: Target) -> bool:
    """Standard input, also under a name such as /dev/stdin, is open in this process alone."""
    return not target.piped and format_of(target.path) is not None


def _answers_of_forks(batch: Batch, targets: list[Target], workers: int) -> Generator[Answer | None, None, None]:
    """None stands for each file of a fork that was killed. They end early where none is left, or none could start."""
    from heapq import merge

    size = max(_FILES_A_TURN, len(targets) // _MOST_TURNS + 1)
    turns = [targets[start : start + size] for start in range(0, len(targets), size)]
    forks: list[Fork] = []
    try:
        with suppress(OSError), _shared_numbers(len(turns)) as numbers:
            while turns and len(forks) < workers:
                forks.append(Fork(batch, turns, numbers))
        given = 0
        for number, fork in merge(*(fork.turns_taken() for fork in forks)):
            answers = [*[None] * (number * size - given), *fork.answers()]
            given += len(answers)
            yield from answers
    finally:
        for fork in forks:
            fork.end()


@contextmanager
def _shared_numbers(count: int) -> Iterator[Iterator[int]]:
    """From 0 up. Each goes to only one of the forks that are made meanwhile, whichever is free first."""
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(b"".join(number.to_bytes(2) for number in range(count)))
    with open(reading, "rb", buffering=0) as numbers:
        yield map(int.from_bytes, iter(lambda: numbers.read(2), b""))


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
