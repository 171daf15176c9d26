"""Deleting a required phase from a shipped example is reported, rather than turning recognition off."""

import pytest

import thoughtlint
from helpers import ROOT
from thoughtlint.engine.checker import Checker
from thoughtlint.model.run import Run
from thoughtlint.syntax.formats import format_of
from thoughtlint.text.source import Source

EXAMPLES = ROOT / "examples"
# A decision record is recognised by all three of its headings, so one that may lack any is declared.
DECLARED = {"madr.md": "<!-- thoughtlint-protocol: madr -->\n"}


def deletions():
    for path in sorted(EXAMPLES.glob("*.md")):
        text = DECLARED.get(path.name, "") + path.read_text("utf-8")
        report = Checker(path.name, format_of(path.name)).check(Source(text))
        for run in (subject for subject in report.subjects if isinstance(subject, Run)):
            for at, phase in enumerate(run.phases):
                if phase.spec in run.required:
                    rest = text[: phase.extent.start] + text[phase.extent.end :]
                    yield pytest.param(rest, id=f"{path.name}: {at} {phase.spec.name}")


@pytest.mark.parametrize("text", list(deletions()))
def test_a_deleted_phase_is_reported(text):
    assert [found for found in thoughtlint.check(text, "notes.md") if found.level != "info"]


def test_the_examples_that_hang_on_one_phase_are_among_them():
    assert {"stepwise-thinking.md: 0 DECOMPOSE", "react.md: 2 Action"} <= {case.id for case in deletions()}
