"""A test is a document and one helper."""

import re
import shutil
from pathlib import Path
from textwrap import dedent

import thoughtlint

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "tests" / "cases" / "examples"


def example(name, changes=None):
    """An example's text, with each key of `changes` replaced once. `…` in a key matches any text."""
    return changed((EXAMPLES / name).read_text("utf-8"), changes or {})


def copy_source(to):
    """What a build needs, and nothing left by an earlier one, which could stand in for a file that is not listed."""
    for folder in ("server", "grammars"):
        shutil.copytree(ROOT / folder, to / folder, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, to)


def changed(text, changes):
    for old, new in changes.items():
        start, end = find(old, text).span()
        text = text[:start] + new + text[end:]
    return text


def find(pattern, text):
    match = re.search(".*?".join(map(re.escape, pattern.split("…"))), text, re.DOTALL)
    assert match, f"the text lacks {pattern!r}"
    return match


def tidy(text):
    return dedent(text).lstrip("\n") if text.startswith("\n") else text


def meets(found, expectation, lines):
    """An expectation is `rule @ text on its line`, or `rule = its exact text`."""
    rule, how, text = expectation.split(" ", 2)
    line = lines[found.line - 1]
    return found.rule == rule and (
        text in line if how == "@" else text == line[found.column - 1 : found.end_column - 1]
    )


def check(text, *expected, path="notes.md", **options):
    """Errors and warnings must be exactly those expected. Infos count only when listed."""
    text = tidy(text)
    findings = thoughtlint.check(text, path, **options)
    left, lines = list(findings), re.split(r"\r\n|\r|\n", text)
    for expectation in expected:
        met = next((found for found in left if meets(found, expectation, lines)), None)
        assert met, f"missed {expectation}; got {[(found.rule, found.line, found.message) for found in findings]}"
        left.remove(met)
    assert [(found.rule, found.line, found.message) for found in left if found.level != "info"] == []
    return findings


def rules_in(text, path="notes.md", **options):
    return [found.rule for found in thoughtlint.check(tidy(text), path, **options)]


def check_fix(before, after, path="notes.md", **options):
    assert thoughtlint.fix(tidy(before), path, unsafe=True, **options) == tidy(after)
