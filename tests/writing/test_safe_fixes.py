"""A safe fix keeps the author's meaning, adds nothing that is there under another name, and writes sound Markdown."""

import pytest

import thoughtlint
from grammar_helpers import checker, fixed, grammar, rules
from helpers import check, example, rules_in
from thoughtlint.engine.fixer import fix_all
from thoughtlint.text.source import Source

DESIGN = grammar("phases: {Overview: {}, Approach: {}, Edge Cases: {}, Rollout: {}}")
REVIEW = grammar("phases: {Summary: {}, Timeline: {}, Actions: {}, Links: {required: false}}")


def sections(*titles, level=2):
    return "\n".join(f"{'' if title[0] == '#' else '#' * level + ' '}{title}\n\nSome words.\n" for title in titles)


def safely_fixed(own, text):
    return fix_all(checker(own), Source(text), unsafe=False).report.source.text


def assert_waits_to_be_asked(text, path="notes.md"):
    assert thoughtlint.fix(text, path) == text
    assert thoughtlint.fix(text, path, unsafe=True) != text


@pytest.mark.parametrize(
    "titles",
    [
        ("Overview", "Approach", "Pitfalls", "Rollout"),
        ("Overview", "Approach", "Rollout", "Pitfalls"),
        ("Overview", "Approach", "### Cases", "Rollout"),
        ("Overview", "Approach", "Edge Case", "Rollout"),
        ("Overview", "Approach", "Edge Cases", "Launch"),
        ("# A cache", "Background", "Approach", "Edge Cases", "Rollout"),
    ],
)
def test_a_phase_that_may_stand_under_another_heading_is_added_only_when_asked(titles):
    text = sections(*titles)
    assert rules(DESIGN, text) in (["phase-skipped"], ["run-unfinished"])
    assert safely_fixed(DESIGN, text) == text
    assert "[TODO" in fixed(DESIGN, text)


@pytest.mark.parametrize(
    "titles",
    [
        ("Overview", "Approach", "Rollout"),
        ("Overview", "Approach", "### Eviction", "Rollout"),
        ("# Other", "Notes", "# A cache", "Approach", "Edge Cases", "Rollout"),
    ],
)
def test_a_phase_that_nothing_stands_in_for_is_added(titles):
    assert rules(DESIGN, safely_fixed(DESIGN, sections(*titles))) == ["placeholder-left"]


def test_a_heading_typed_above_a_run_makes_its_kept_fix_unsafe():
    kept, run = checker(DESIGN), sections("Approach", "Edge Cases", "Rollout")
    texts = [sections("# A cache", *above) + "\n" + run for above in ((), ("Background",), ())]
    assert [kept.check(Source(text)).findings[0].fixes[0].safe for text in texts] == [True, False, True]


@pytest.mark.parametrize(
    "change", [{"Goal: I": "Objective: I"}, {"Synthesis:": "Conclusion:"}, {"Research:": "**Lookup:**"}]
)
def test_a_thought_under_another_label_is_not_added_again(change):
    assert_waits_to_be_asked(example("thoughts-inline.md", change))


def test_a_field_under_another_label_is_not_added_again():
    assert_waits_to_be_asked(example("cycle.md", {"**Response:**": "**Rebuttal:**"}))
    assert "**Response:** [TODO" in thoughtlint.fix(example("cycle.md", {"**Response:**…\n\n": ""}), "notes.md")


def test_a_value_under_another_key_is_not_added_again():
    assert_waits_to_be_asked(example("thought-log.yaml", {"content: Stop": "text: Stop"}), "log.yaml")


def test_an_exception_that_is_judged_by_its_words_is_answered_only_when_asked():
    text = "Goal: Mend the build.\nExtraction: From the log, libz lacks.\nException: Wait, two tests time out.\n"
    assert_waits_to_be_asked(text + "Synthesis: Install libz.\n")


@pytest.mark.parametrize("line", ["Pipeline: TA → DF\n", "Pipeline (T-V-F): TA → AC\n"])
def test_a_line_that_may_record_a_run_gains_no_stage(line):
    assert_waits_to_be_asked(line)


def with_phase(name, required="true"):
    return grammar(f"phases: {{Date: {{}}, Agenda: {{}}, {name}: {{required: {required}}}, Close: {{}}}}")


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Decisions", "Decision: use Postgres"),
        ("Decision", "Decisions"),
        ("Lessons Learned", "Lesson Learned"),
        ("Hypotheses", "Hypothesis"),
        ("Approved", "Approve"),
        ("Context", "Contest"),
        ("Contract", "Contact"),
        ("Causal Chain", "Casual Chain"),
        ("Revision", "Prevision"),
    ],
)
def test_another_word_is_not_corrected_to_a_phase(name, written):
    text = sections("Date", "Agenda", written, "Close")
    assert rules(with_phase(name, required="false"), text) == []
    assert rules(with_phase(name), text) in (["phase-skipped"], ["phase-unknown"])
    assert safely_fixed(with_phase(name), text) == text


@pytest.mark.parametrize("required", ["true", "false"])
@pytest.mark.parametrize(
    ("name", "written"),
    [("Timeline", "Timleine"), ("Timeline", "Timelline"), ("Approach", "Aproach"), ("Mitigation", "Mitigaton")],
)
def test_a_slip_in_a_heading_is_corrected(name, written, required):
    text = sections("Date", "Agenda", written, "Close")
    assert safely_fixed(with_phase(name, required), text) == sections("Date", "Agenda", name, "Close")


def test_a_slip_in_an_alias_is_corrected_to_the_alias():
    own = grammar("phases: {Date: {}, Agenda: {}, Risks: {aliases: [Open Questions]}, Close: {}}")
    assert "## Open Questions\n" in safely_fixed(own, sections("Date", "Agenda", "Open Qeustions", "Close"))


@pytest.mark.parametrize("change", [{"DECOMPOSE": "RECOMPOSE"}, {"VALIDATE": "INVALIDATE"}, {"REASON": "SEASON"}])
def test_a_block_named_by_another_word_is_renamed_only_when_asked(change):
    assert_waits_to_be_asked(example("standard.md", change))


@pytest.mark.parametrize("change", [{"DECOMPOSE": "DECOMPSE"}, {"DECOMPOSE": "DECOMPOZE"}, {"REASON": "REASONS"}])
def test_a_misspelt_block_is_renamed(change):
    assert thoughtlint.fix(example("standard.md", change), "notes.md") == example("standard.md")


def test_a_label_that_may_be_a_name_is_corrected_only_when_asked():
    assert_waits_to_be_asked(example("thoughts-inline.md", {"Goal: I": "Goel: I"}))


@pytest.mark.parametrize(
    "prose",
    [
        "timed it.\nMeasured – 9 minutes\nGoal – 4 minutes",
        "timed it.\n\nGoal - 4 minutes\nMeasured - 9 minutes",
        "timed it.\nGoal — under four minutes",
        "timed it.\nIt took nine minutes, against our\nGoal - Four at most.",
        "timed it.\nResearch; then lunch.",
        "timed it.\n\nResearch – or its lack – cost us a day.",
    ],
)
def test_prose_that_opens_with_a_type_and_a_dash_is_no_thought(prose):
    text = example("thoughts-inline.md", {"added a test.": prose})
    check(text)
    assert thoughtlint.fix(text, "notes.md") == text


def test_a_dash_before_no_sentence_is_rewritten_only_when_asked():
    assert_waits_to_be_asked(example("thoughts-inline.md", {"added a test.": "timed it.\n\nGoal – 4 minutes"}))


@pytest.mark.parametrize("mark", ["**", "*", "__", "_", "***"])
def test_an_inserted_thought_closes_its_emphasis(mark):
    thoughts = ("Extraction: From du, logs take 40 GB.", "Reasoning: I rotate, because of age.", "Synthesis: Rotate.")
    text = "\n\n".join(mark + thought + mark for thought in thoughts)
    mended = thoughtlint.fix(text, "notes.md")
    assert mended.startswith(f"{mark}Goal:{mark} I need to [TODO")
    assert rules_in(mended) == ["placeholder-left"]


@pytest.mark.parametrize("lead", ["**", "* **", "- *", "__"])
def test_an_inserted_field_closes_its_emphasis(lead):
    mark = lead.split()[-1]
    change = {"**Conclusion:**…minutes.": f"{lead}Conclusion: Cache it.{mark}", "**Response:**…\n\n": ""}
    assert f"\n{lead}Response:{mark} [TODO" in thoughtlint.fix(example("cycle.md", change), "notes.md")


@pytest.mark.parametrize("form", ["[{}]", '"{}"', "**[{}]**", "<{}>"])
def test_an_inserted_name_leaves_no_bracket_open(form):
    text = example("standard.md", {"[THINKING]\nPHASE: REASON…[/THINKING]\n": ""})
    for name in ("COMPLEXITY_ASSESSMENT", "DECOMPOSE", "VALIDATE", "SYNTHESIZE"):
        text = text.replace(f"PHASE: {name}", f"PHASE: {form.format(name)}")
    assert "\nPHASE: REASON\n" in thoughtlint.fix(text, "notes.md").replace("**REASON**", "REASON")


def test_an_inserted_thought_does_not_join_a_table():
    text = "<!-- thoughtlint-protocol: thought-protocol -->\nGoal: Free the disk.\nExtraction: From du:\n\n"
    assert "| logs | 40 |\n\nSynthesis:" in thoughtlint.fix(text + "| Dir | GB |\n|---|---|\n| logs | 40 |\n", "a.md")


@pytest.mark.parametrize(
    ("titles", "heading"),
    [
        (("# Overview", "Approach", "Rollout"), "### Edge Cases"),
        (("# Overview", "Approach", "Edge Cases"), "### Rollout"),
        (("# Overview", "Edge Cases", "Rollout"), "### Approach"),
        (("Overview", "Approach", "# Rollout"), "### Edge Cases"),
    ],
)
def test_an_inserted_heading_takes_its_neighbours_level(titles, heading):
    assert f"\n{heading}\n" in fixed(DESIGN, sections(*titles, level=3))


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (("Summary",), ["phase-duplicate"]),
        (("Summary", "Links"), ["phase-duplicate"]),
        (("Summary", "Summary", "Timeline", "Actions"), ["phase-duplicate"]),
        (("Summary", "Timeline", "Actions"), []),
        (("Summary", "Timeline"), ["run-unfinished"]),
        (("# The next outage", "Summary"), ["run-unfinished"]),
    ],
)
def test_a_first_phase_that_closes_a_run_starts_no_other(after, expected):
    assert rules(REVIEW, sections("Summary", "Timeline", "Actions", *after)) == expected


INCIDENT = grammar("phases: {Evidence: {repeats: true, numbered: true}, Action: {repeats: true, numbered: true}}")


def test_numbered_phases_outside_a_loop_count_by_themselves():
    assert rules(INCIDENT, sections("Evidence 1", "Evidence 2", "Action 1", "Action 2")) == []
    assert rules(INCIDENT, sections("Evidence 1", "Evidence 2", "Action 1", "Action 3")) == ["step-number"]
    declared = "<!-- thoughtlint-protocol: own -->\n\n"
    assert "## Action 1\n" in fixed(INCIDENT, declared + sections("Evidence 1", "Evidence 2"))
