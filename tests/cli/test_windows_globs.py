"""The shells of Windows hand a glob over as it was typed."""

from pathlib import Path

import pytest

from command_line import GOOD, SKIPPED, cli, findings, write
from helpers import ROOT
from thoughtlint.cli import arguments


@pytest.fixture(autouse=True)
def as_on_windows(monkeypatch):
    monkeypatch.setattr(arguments, "SHELL_EXPANDS_GLOBS", False)


def checked(*paths):
    return [Path(finding["path"]).as_posix() for finding in findings(*paths)]


@pytest.mark.parametrize(
    ("patterns", "matched"),
    [
        (["*.md"], ["a.md", "b.md"]),
        (["?.md", "a.*"], ["a.md", "b.md"]),
        (["[b-z].md"], ["b.md"]),
        (["d*"], ["docs/[slug]/d.md", "docs/c.md"]),
        (["docs/**"], ["docs/[slug]/d.md", "docs/c.md"]),
        (["**/[cd].md"], ["docs/[slug]/d.md", "docs/c.md"]),
        (["docs/[slug]/*.md"], ["docs/[slug]/d.md"]),
    ],
)
def test_each_match_is_checked_once(patterns, matched):
    write(dict.fromkeys(["a.md", "b.md", "docs/c.md", "docs/[slug]/d.md"], SKIPPED))
    assert checked(*patterns) == matched


def test_a_name_that_exists_wins():
    write({"[a].md": SKIPPED, "a.md": SKIPPED})
    assert checked("[a].md") == ["[a].md"]


COMMANDS = ["check {}", "report {}", "convert {} --to yaml", "grammar infer {}", "grammar check {}"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_a_glob_as_it_takes_the_name(command):
    write({"a.md": GOOD, "a.yaml": (ROOT / "examples/grammars/incident-review.yaml").read_bytes()})
    suffix = "yaml" if "grammar check" in command else "md"
    named = cli(*command.format(f"a.{suffix}").split())
    assert named.code == 0
    code, out, err = cli(*command.format(f"*.{suffix}").split())
    assert (code, out.replace("'*.md'", "a.md").replace("*.md", "a.md"), err) == named  # A report quotes its operands.


@pytest.mark.parametrize("command", COMMANDS)
def test_no_match_is_an_error(command):
    code, out, err = cli(*command.format("*.md").split())
    assert (code, out) == (2, "")
    assert "No file or folder matches *.md." in err


def test_convert_takes_one_match():
    write({"a.md": GOOD, "b.md": GOOD})
    code, _, err = cli("convert", "*.md", "--to", "yaml")
    assert code == 2
    assert "*.md matches 2 files, and this command takes one." in err
