"""A run that is too short to be recognised is a run to the editor."""

import pytest

from thoughtlint.engine.checker import Checker
from thoughtlint.ide import progress
from thoughtlint.ide.begun import BegunRuns
from thoughtlint.ide.completion import complete
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

STEP_0 = "## Step 0: Tier Detection Log\n\n**Final tier:** Tier 1\n\n"


def viewed(text, name="a.md"):
    checker = Checker(name, Format.MARKDOWN)
    return checker, BegunRuns(checker).added_to(checker.check(Source(text)))


@pytest.mark.parametrize(
    ("text", "due"),
    [
        (STEP_0, "Phase 1"),
        (f"# Notes\n\nSome thoughts.\n\n## Background\n\nMore.\n\n{STEP_0}", "Phase 1"),
        (STEP_0.replace("\n", "\r\n"), "Phase 1"),
        ("# Uploads\n\n## Context and Problem Statement\n\nDisks fill up.\n\n", "Considered Options"),
        ("Thought 1: I should search.\nAction 1: search[it]\n", "Observation"),
        (
            "# Split?\n\n**Pattern:** validate-and-forecast\n\n## Stage 1: Adversarial Cycle\n\nIt costs.\n\n",
            "Validation Gate",
        ),
        ("Goal: Find out why the build is slow.\n\n", "Synthesis"),
        ("## DECOMPOSE — the build\n\n**Goal:** A fast build\n\n", "REASON"),
    ],
)
def test_the_next_phase_is_offered(text, due):
    checker, report = viewed(text)
    [lens] = progress.lenses(report)
    assert lens.title.endswith(f"next: {due}")
    assert complete(checker, report, len(text), asked=True)[0].label.count(due) == 1
    assert due in progress.add_next(report, 0)[0].text
    assert report.findings == []


@pytest.mark.parametrize(
    "text",
    [
        "# Setup\n\n## Step 0\n\nInstall it.\n",
        "## Context\n\nDisks fill up.\n",
        "## Context and Problem Statement\n\nDisks fill up.\n\n### Decision Outcome: buy more\n\nYes.\n",
        "Some notes.\n\nGoal: ship it\n",
        "Goal: ship it\n\nWe met on Monday, and agreed.\n",
        "Question: Why?\n\nAnswer: Because.\n\nQuestion: How?\n",
        f"{STEP_0}## Install\n\nRun it.\n",
        f"```\n{STEP_0}```\n",
        f"<!-- thoughtlint-protocol: none -->\n{STEP_0}",
    ],
)
def test_an_ordinary_file_has_no_lens(text):
    assert not list(progress.lenses(viewed(text)[1]))


def test_an_edit_gives_what_a_fresh_reading_does():
    checker = Checker("a.md", Format.MARKDOWN)
    begun = BegunRuns(checker)
    for text in (STEP_0, STEP_0.replace("Tier 1", "Tier 2"), "Nothing.\n", f"# Title\n\n{STEP_0}"):
        assert list(progress.lenses(begun.added_to(checker.check(Source(text))))) == list(
            progress.lenses(viewed(text)[1])
        )
