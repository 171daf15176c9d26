"""The real pre-commit installs the hook from a git URL, so this needs a package index."""

import re
import shutil
from pathlib import Path

import yaml

from command_line import GOOD, ORDINARY, SKIPPED, commit_all, found, git, process, write
from helpers import ROOT
from programs import require


def publish(folder, monkeypatch):
    """A repository of the package as it stands, committed or not."""
    for name in ("server", "grammars"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "setup.py", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    with monkeypatch.context() as there:
        there.chdir(folder)
        commit_all()
        return git("rev-parse", "HEAD").out.strip()


def test_pre_commit_blocks_a_faulty_commit_and_lets_a_clean_one_through(tmp_path, monkeypatch):
    pre_commit = require("pre-commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    source = Path(tmp_path / "thoughtlint")
    revision = publish(source, monkeypatch)
    config = f"repos:\n- repo: {source.as_uri()}\n  rev: '{revision}'\n  hooks:\n  - id: thoughtlint\n"
    write(
        {
            ".pre-commit-config.yaml": config,
            "thoughtlint.toml": 'exclude = ["old"]\nprotocols.plans = "sequential-thinking"',
        }
    )
    commit_all()
    assert process([pre_commit, "install"]).code == 0

    def commit(text):
        write({"-draft.md": text, "plans/a": text, "b.md": ORDINARY, "d.py": SKIPPED, "old/c.md": SKIPPED})
        git("add", "--all")
        return git("commit", "--message", "Notes")

    blocked = commit(SKIPPED)
    assert blocked.code == 1
    assert re.findall(r"^(\S+):\d+:\d+: error", blocked.err, re.M) == ["-draft.md", "plans/a"]
    assert "b.md" not in blocked.err
    assert commit(GOOD).code == 0


def test_a_name_may_start_with_a_dash():
    names = ["--draft.md", "--format=a.md", "-a b.md", "-draft.md", "-help.md"]
    write(dict.fromkeys(names, SKIPPED))
    assert found("--force-exclude", *names, "--draft") == [f"{name} phase-skipped" for name in names]


def test_a_name_that_is_a_flag_is_not_passed():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    names = ["--fix", "-", "-h", "-draft.md", "plans/--fix"]
    assert [name for name in names if re.search(hook["exclude"], name)] == ["--fix", "-", "-h"]
