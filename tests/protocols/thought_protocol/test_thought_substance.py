"""What a log's own words show to be amiss."""

import pytest

import thoughtlint
from helpers import check

GOAL = "Goal: I need to mend the build.\n\n"
RESEARCH = "Research: I need to find out what the image holds, because it changed.\n\n"
EXTRACTION = "Extraction: From the log, libz is gone.\n\n"
END = "Synthesis: Install libz.\n"
OPEN = "\n✓ Pin the image\n○ Rerun the release job"


def levels(text, rule):
    return [found.level for found in thoughtlint.check(text) if found.rule == rule]


def log(progress, synthesis):
    return f"{GOAL}Progress: {progress}\n\nSynthesis: {synthesis}\n"


def test_research_wants_an_extraction_after_it_once_the_run_is_finished():
    assert levels(GOAL + EXTRACTION + RESEARCH + END, "extraction-missing") == ["info"]
    assert levels(GOAL + RESEARCH + RESEARCH + EXTRACTION + END, "extraction-missing") == []
    assert levels(GOAL + EXTRACTION + RESEARCH, "extraction-missing") == []


@pytest.mark.parametrize(
    "progress", [OPEN, "\n- [ ] Rerun the job\n- [x] Pin it", "Pinned. Remaining: the release job."]
)
@pytest.mark.parametrize("claim", ["All done.", "Everything is complete, and it builds.", "All three tasks are done."])
def test_open_items_contradict_a_claim_that_all_is_done(progress, claim):
    check(log(progress, claim), "progress-open @ Synthesis")


@pytest.mark.parametrize(
    ("progress", "synthesis"),
    [
        (OPEN, "The image is pinned."),
        (OPEN, "Everything is done except the last step."),
        (OPEN, "Once all steps are done, we can ship."),
        (OPEN, "Everything is done: the release job passed on its rerun."),
        (OPEN, "All work is done in the runner's image."),
        (OPEN + " (out of scope)", "All done."),
        ("Pinned. Remaining: none.", "All done."),
        ("Pinned.\n\nFor later:\n- [ ] Cache the image", "All done."),
        (OPEN + "\n\nProgress: Both are ticked off.", "All done."),
    ],
)
def test_an_honest_conclusion_is_left_alone(progress, synthesis):
    assert levels(log(progress, synthesis), "progress-open") == []


@pytest.mark.parametrize("between", ["Action: start it again", "Extraction: From CI, it is green."])
def test_the_work_may_have_been_done_in_between(between):
    assert levels(log(f"{OPEN}\n\n{between}", "All done."), "progress-open") == ["info"]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("> Edited `ci.yml` to try it.", ["info"]),
        ("*Removed the cache step.*", ["info"]),
        ("**Action:** edit ci.yml", ["info"]),
        ("Action: read the update notes", []),
        ("Updated images may lack it.", []),
        ("- Removed the libz package", []),
    ],
)
def test_a_note_under_research_may_report_a_change(note, expected):
    assert levels(f"{GOAL}{RESEARCH}{note}\n\n{EXTRACTION}{END}", "research-modifies") == expected


def test_a_label_may_say_thought_after_its_type():
    text = (RESEARCH + EXTRACTION + END).replace(":", " Thought:")
    check(text, "goal-missing @ Research")
    check(f"**Goal Thought** 🎯: mend the build.\n\n{text}")


@pytest.mark.parametrize(
    "form", ["{0}: {1}", "### Thought: {0}\n{1}", "**Thought: {0}** ✨\n{1}", "**{0}** ✨\n{0}: {1}"]
)
def test_captions_and_longer_names_are_no_faults(form):
    thoughts = [("Overall Goal", "Mend it."), ("Extraction", "From CI, libz."), ("Final Synthesis", "Pin the image.")]
    text = "\n\n".join(form.format(*thought) for thought in thoughts)
    check(text)
    check(text.replace("Pin the image.", "TBD"), "placeholder-left @ TBD")
