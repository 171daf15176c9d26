"""An edit keeps what it did not touch, and the result equals a fresh check."""

import gc
import weakref

import pytest

from damage import fresh_report, in_full
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.edit import shared_ends
from thoughtlint.text.source import Source

LOG = """\
Goal: I need to find why the build fails.

Research: I need to find out what the image holds, because it changed today.

Extraction: From the log, the linker lacks libz.

Reasoning:

## Notes

Some words.
"""


def before_and_after(edited):
    checker = Checker("notes.md", Format.MARKDOWN)
    [run] = checker.check(Source(LOG)).runs
    return run, checker.check(Source(edited))


def test_typing_under_a_later_heading_keeps_the_run_above():
    run, report = before_and_after(LOG.replace("Some words", "Some more words"))
    assert report.runs == [run]
    assert run.phases[-1].passage.rest[-1].raw == "Some more words."


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Some words.", "Other words."),
        ("Some words.", ""),
        ("Some words.", "Upshot: install libz."),
        ("Some words.", "Synthesis: Install libz."),
        ("Some words.", "```\nmake\n```"),
        ("## Notes", "Notes"),
        ("## Notes", "# Notes"),
        ("## Notes", "Pin it, because it changes.\n\n## Notes"),
    ],
)
def test_any_edit_under_a_later_heading_equals_a_fresh_check(old, new):
    edited = LOG.replace(old, new)
    assert in_full(before_and_after(edited)[1]) == in_full(fresh_report(edited, Format.MARKDOWN))


@pytest.mark.parametrize("head", [0, 1, 127, 128, 129, 256])
@pytest.mark.parametrize("tail", [0, 1, 128, 257])
def test_shared_ends_are_counted_exactly(head, tail):
    first, last = [object() for _ in range(head)], [object() for _ in range(tail)]
    assert shared_ends([*first, object(), *last], [*first, object(), *last]) == (head, tail)
    assert shared_ends([*first, *last], [*first, object(), *last]) == (head, tail)
    assert shared_ends([*first, *last], [*first, *last]) == (head + tail, 0)


def test_what_an_edit_replaces_does_not_wait_for_the_collector():
    ending = "Reasoning: This means I should add libz, because the linker needs it.\n\nSynthesis: The build lacks libz."
    checker, sound = Checker("notes.md", Format.MARKDOWN), LOG.replace("Reasoning:", ending)
    edited = weakref.ref(checker.check(Source(sound)).runs[0].phases[1])
    assert edited() is not None
    gc.disable()
    try:
        checker.check(Source(sound.replace("today", "this morning")))
        assert edited() is None
    finally:
        gc.enable()
