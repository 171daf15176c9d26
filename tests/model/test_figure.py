"""How a right total is spelt in a cell that held a wrong one."""

from decimal import Decimal

import pytest

from thoughtlint.model.figure import in_full

ENDLESS = Decimal(265) / 43


@pytest.mark.parametrize(("unit", "expected"), [("1", "6.16"), ("0.1", "6.2"), ("0.01", "6.16"), ("0.001", "6.163")])
def test_a_value_with_no_end_keeps_the_decimals_of_its_cell_or_gets_two(unit, expected):
    assert in_full(ENDLESS, Decimal(unit)) == expected


@pytest.mark.parametrize(("unit", "expected"), [("1", "4.45"), ("0.1", "4.45"), ("0.001", "4.450")])
def test_a_value_that_ends_stays_exact(unit, expected):
    assert in_full(Decimal("4.45"), Decimal(unit)) == expected
