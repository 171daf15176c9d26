"""The editor offers only fixes that remove their finding and add no other."""

from collections import Counter

import pytest

from case_files import CASES
from helpers import ROOT, example, rules_in
from thoughtlint.engine.checker import Checker
from thoughtlint.ide.actions import actions, is_sound
from thoughtlint.ide.trials import Trials
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.edit import apply_edits
from thoughtlint.text.source import Source


def offered(text, offset, name="a.md"):
    checker = Checker(name, format_of(name) or Format.MARKDOWN)
    report = checker.check(Source(text))
    trials = Trials(checker)
    sound = [action for action in actions(checker, report, offset, offset) if is_sound(action, report, trials)]
    assert [found[:4] for found in checker.check(Source(text)).findings] == [found[:4] for found in report.findings]
    return sound


def titles(text, name="a.md"):
    return [action.title for action in offered(text.replace("‸", ""), text.index("‸"), name) if action.fix]


@pytest.mark.parametrize("case", CASES[::5], ids=lambda case: case.title)
def test_a_fresh_check_agrees_with_each_fix_that_is_offered(case):
    def findings(text):
        return Checker(case.name, format_of(case.name) or Format.MARKDOWN).check(Source(text)).findings

    before = findings(case.text)
    for start in {finding.start for finding in before[:5] if finding.fixes}:
        for action in (action for action in offered(case.text, start, case.name) if action.fix):
            after = findings(apply_edits(case.text, action.edits))
            added = Counter(found.rule for found in after) - Counter(found.rule for found in before)
            assert set(added) <= {"placeholder-left"}, action.title
            complaint = action.finding[2:4]
            assert sum(found[2:4] == complaint for found in after) < sum(found[2:4] == complaint for found in before)


@pytest.mark.parametrize(("ending", "is_offered"), [("```\nls\n", False), ("```\nls\n```\n", True), ("", True)])
def test_no_fix_is_offered_that_an_open_fence_would_swallow(ending, is_offered):
    text = f"Goal: I need to tidy up.\n\nPro‸gress: So far I have swept.\n\n{ending}"
    assert ("Add Synthesis" in titles(f"<!-- thoughtlint-protocol: thought-protocol -->\n{text}")) is is_offered


def test_no_choice_is_offered_where_one_would_bring_a_finding():
    assert titles(example("deep.md", {"| rule-based |": "| by ‸hunch |"})) == []


def test_all_choices_are_offered_where_each_mends():
    text = (ROOT / "examples" / "stepwise-thinking.md").read_text("utf-8")
    offers = titles(text.replace("**Overall Confidence:** medium", "**Overall Confidence:** ba‸nana"))
    assert offers == ["Change to high", "Change to medium", "Change to low"]


def test_a_part_of_a_fix_is_offered_where_it_leaves_less_to_do():
    text = "[THINKING]\nPHASE: DECOMPOSE\n1. Size\n2. Speed\n3. Cost\n[/THINKING]\n"
    text = "---\ncomplexity: 6\n---\n" + text
    last = text.index("PHASE")
    part = next(action for action in offered(text, last) if action.fix and not action.fix.whole)
    assert "run-unfinished" in rules_in(apply_edits(text, part.edits))


def test_in_mdx_a_finding_is_suppressed_with_a_comment_that_mdx_can_build():
    text = example("matrix.md", {"3.95": "4.45"})
    silenced = apply_edits(text, offered(text, text.index("4.45"), "a.mdx")[-1].edits)
    assert "<!--" not in silenced
    assert rules_in(silenced, "a.mdx") == []
