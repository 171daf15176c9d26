"""Outputs that were joined without a line end have a closing and an opening marker on one line."""

import re
from itertools import permutations

import pytest

import thoughtlint
from helpers import check, example, rules_in

BLOCKS = re.findall(r"\[THINKING\].*?\[/THINKING\]", example("standard.md"), re.S)


@pytest.mark.parametrize("joint", ["", " "])
def test_they_are_read_as_if_each_marker_had_its_line(joint):
    check(joint.join(BLOCKS * 2))


def test_a_skipped_phase_is_put_between_the_markers():
    text = "".join([BLOCKS[0], *BLOCKS[2:]])
    check(text, "phase-skipped @ VALIDATE")
    assert set(rules_in(thoughtlint.fix(text))) == {"placeholder-left"}


@pytest.mark.parametrize("order", list(permutations(range(4))), ids=str)
def test_blocks_move_as_they_do_on_lines_of_their_own(order):
    joined, apart = (thoughtlint.fix(joint.join(BLOCKS[at] for at in order), unsafe=True) for joint in ("", "\n"))
    assert "".join(joined.split()) == "".join(apart.split())
    assert rules_in(joined) == rules_in(apart)
