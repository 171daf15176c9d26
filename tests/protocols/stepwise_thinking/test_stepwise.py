import re

import pytest

import thoughtlint
from helpers import ROOT, changed, check, rules_in

RUN = (ROOT / "tests" / "cases" / "styles" / "stepwise-headings.md").read_text("utf-8")
PHASES = re.split(r"(?m)^(?=## )", RUN)[1:]


@pytest.mark.parametrize("at", range(1, 8))
def test_each_absent_phase_is_one_finding_that_its_fix_removes(at):
    text = "".join(PHASES[:at] + PHASES[at + 1 :])
    rule = {"## REASON": "sub-problem-unaddressed", "## VALIDATE": "phase-skipped"}.get(PHASES[at].partition(" —")[0])
    assert rules_in(text) == [rule or "run-unfinished"]
    fixed = thoughtlint.fix(text, "notes.md")
    assert set(rules_in(fixed)) == {"placeholder-left"}
    assert re.findall(r"(?m)^(?:## .*|\*\*.*?\*\*:)", fixed) == re.findall(r"(?m)^(?:## .*|\*\*.*?\*\*:)", RUN)


@pytest.mark.parametrize("at", [1, 3, 5])
def test_a_step_is_not_validated_before_it_is_worked_out(at):
    text = "".join([*PHASES[:at], PHASES[at + 1], PHASES[at], *PHASES[at + 2 :]])
    check(text, "phase-order @ ## REASON")
    assert thoughtlint.fix(text, "notes.md", unsafe=True) == RUN


def test_steps_may_be_taken_in_another_order_or_again():
    check("".join(PHASES[at] for at in (0, 3, 4, 1, 2, 1, 2, 5, 6, 7)))


@pytest.mark.parametrize("spelling", [" — depends on: ", "\n   depends on: ", "\n   - **Depends on:** step "])
def test_dependencies(spelling):
    def depending(changes):
        return changed(RUN, changes).replace(" — depends on: ", spelling)

    check(depending({}))
    check(depending({"1, 2": "1, 7"}), "reference-invalid = 7")
    check(depending({"depends on: none": "depends on: 3"}), "reference-invalid = 3")


def test_fields_and_their_values():
    check(changed(RUN, {"**Match**: yes\n": ""}), "field-missing @ VALIDATE — Step 1")
    check(changed(RUN, {": high": ": certain"}), "value-invalid = certain")
    check(changed(RUN, {": high": ": 🟢 HIGH (measured)"}))
