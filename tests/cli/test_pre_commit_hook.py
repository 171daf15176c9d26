"""The real pre-commit installs the hook from a git URL, so this needs a package index."""

import re
import shutil
from pathlib import Path

import yaml
from command_line import GOOD, ORDINARY, SKIPPED, commit_all, git, process, write

from helpers import ROOT
from programs import require
from thoughtlint.syntax.formats import format_of


def publish(folder, monkeypatch):
    """A repository of the package as it stands, committed or not."""
    for name in ("server", "grammars"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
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
    write({".pre-commit-config.yaml": config, "thoughtlint.toml": 'exclude = ["old"]'})
    commit_all()
    assert process([pre_commit, "install"]).code == 0

    def commit(text):
        write({"a.md": text, "b.md": ORDINARY, "old/c.md": SKIPPED})
        git("add", "--all")
        return git("commit", "--message", "Notes")

    blocked = commit(SKIPPED)
    assert blocked.code == 1
    assert "error[phase-skipped]" in blocked.err
    assert "b.md" not in blocked.err
    assert commit(GOOD).code == 0


def test_the_hook_is_given_the_files_that_we_read():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    endings = "md MD markdown mdx txt log yaml yml json jsonl ndjson py toml md.bak"
    names = [f"a.{ending}" for ending in endings.split()]
    assert [name for name in names if re.search(hook["files"], name)] == list(filter(format_of, names))
