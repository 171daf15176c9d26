"""A large batch is shared among processes, and gives what one process would."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import Mock, patch

import pytest

from command_line import GOOD, ORDINARY, SKIPPED, WRONG_TOTAL, cli, process, write
from thoughtlint.cli import check, workers
from thoughtlint.cli.isolation import answer_for
from thoughtlint.files.batch import Batch

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc, and needs workers made by fork")
ON_FOUR_CORES = "import os, sys; os.sched_getaffinity = lambda _: range(4); from thoughtlint.cli.main import main; "
WITHOUT_FORK = "import multiprocessing, os; multiprocessing.set_start_method('spawn'); vars(os).pop('fork', None); "


@pytest.fixture
def alone(monkeypatch):
    """What one process says of a mixed folder."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(4), raising=False)
    kinds = [GOOD, SKIPPED, WRONG_TOTAL, b"caf\xe9", *[ORDINARY] * 16]
    write({f"notes/{number}.md": kinds[number % len(kinds)] for number in range(320)})
    write({"team/thoughtlint.toml": 'grammars = ["gone.yaml"]', **{f"team/{name}.md": GOOD for name in range(80)}})
    with patch.object(check, "_WORTH_WORKERS", 10**6):
        said = cli("check", "--format", "json", ".", "-", stdin=SKIPPED)
    assert (said.code, said.out.count("score-total"), said.out.count("phase-skipped")) == (2, 16, 17)
    return said


@pytest.mark.parametrize("system", ["", WITHOUT_FORK], ids=["forks", "pool"])
def test_workers_say_what_one_process_would(alone, system):
    script = f"{system}{ON_FOUR_CORES}sys.exit(main())"
    assert process([sys.executable, "-c", script, "check", "--format", "json", ".", "-"], SKIPPED) == alone


def test_the_files_are_checked_by_the_workers(alone):
    with patch.object(Batch, "check", autospec=True, side_effect=Batch.check) as here:
        assert cli("check", "--format", "json", ".", "-", stdin=SKIPPED) == alone
    assert [call.args[1].path for call in here.call_args_list] == ["-"]


@pytest.mark.parametrize("given", [0, 1])
def test_a_system_that_gives_too_few_processes_gets_the_same_answer(alone, monkeypatch, given):
    starts = iter([workers.Fork] * given)
    refuse = Mock(side_effect=OSError(11, "try again"))
    monkeypatch.setattr(workers, "Fork", lambda *arguments: next(starts, refuse)(*arguments))
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", refuse)
    assert cli("check", "--format", "json", ".", "-", stdin=SKIPPED) == alone
    assert refuse.called


@linux_only
def test_the_files_of_a_worker_that_dies_are_checked_all_the_same(alone, monkeypatch):
    def answer_or_die(batch, target):
        return os._exit(9) if target.path.endswith("219.md") else answer_for(batch, target)

    monkeypatch.setattr("thoughtlint.cli.isolation.answer_for", answer_or_die)
    assert cli("check", "--format", "json", ".", "-", stdin=SKIPPED) == alone


@linux_only
@pytest.mark.parametrize("how", ["killed", "interrupted"])
def test_the_workers_end_with_the_command(how):
    write({f"{number}.md": GOOD * 100 for number in range(400)})
    # A shell's background job inherits an ignored SIGINT.
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    command = [sys.executable, "-c", f"{heeding}{ON_FOUR_CORES}sys.exit(main())", "check"]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)

    def started():
        return len(Path(f"/proc/{child.pid}/task/{child.pid}/children").read_text().split())

    while started() < 4:
        assert child.poll() is None
        time.sleep(0.01)
    if how == "killed":
        child.kill()
    else:
        os.killpg(child.pid, signal.SIGINT)
    # The pipes close only when every worker has ended.
    assert child.communicate(timeout=120) == (b"", b"")
    assert child.returncode == (-signal.SIGKILL if how == "killed" else 130)
