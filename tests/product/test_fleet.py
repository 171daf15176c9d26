"""`thoughtlint.check` can be mapped over many machines."""

import pickle
import subprocess
import sys

import thoughtlint
from command_line import GOOD, SKIPPED, WRONG_TOTAL, write
from helpers import ROOT
from sessions import claude_code, codex, gemini


def test_a_check_depends_on_no_earlier_one_and_its_results_pickle():
    texts = [(claude_code(SKIPPED, GOOD), "a.jsonl"), (codex(WRONG_TOTAL), "a.jsonl"), (SKIPPED, "a.md")]
    results = [thoughtlint.check(*text) for text in texts]
    assert [len(findings) for findings in results] == [1, 1, 1]
    assert [thoughtlint.check(*text) for text in reversed(texts)] == results[::-1]
    assert pickle.loads(pickle.dumps((thoughtlint.check, results))) == (thoughtlint.check, results)


def test_the_example_counts_findings_on_a_local_cluster(tmp_path):
    fleet = {"one/a": claude_code(SKIPPED, GOOD), "one/b": codex(WRONG_TOTAL), "two/a": gemini(SKIPPED)}
    write({tmp_path / f"{name}.jsonl": text for name, text in fleet.items()})
    command = [sys.executable, ROOT / "examples" / "fleet.py", "**/*.jsonl"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "2 phase-skipped\n1 score-total\n"), done.stderr
