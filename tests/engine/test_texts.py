"""A file that holds a text at its own offsets."""

import thoughtlint
from helpers import example

WRONG_TOTAL = example("matrix.md", {"3.95": "4.45"})


def test_a_declared_file_that_is_all_fences_is_checked_and_fixed_in_place():
    table = "```\n" + WRONG_TOTAL[WRONG_TOTAL.index("|") :] + "```\n"
    assert thoughtlint.check(table) == []
    assert [found.rule for found in thoughtlint.check(table, protocol="decision-matrix")] == ["score-total"]
    assert thoughtlint.fix(table, protocol="decision-matrix", unsafe=True) == table.replace("4.45", "3.95")
