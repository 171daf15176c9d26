"""A wrong total is found, however its table is dressed."""

import random

import pytest

from helpers import check, rules_in

TABLE = "| Way | Cost (60%) | Reach (40%) | Total |\n|---|---|---|---|\n| Tram | 3 | 4 | 3.4 |\n| Bus | 5 | 3 | {} |\n"


@pytest.mark.parametrize("form", ["=={}==", "==**{}**==", "~~3.9~~ {}", "<del>3.9</del> **{}**"])
def test_a_total_that_is_highlighted_or_corrected(form):
    check(TABLE.format(form.format("4.4")), "score-total = 4.4")
    check(TABLE.format(form.format("4.2")))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_comment_in_toml_front_matter_silences(line_end):
    text = '+++\n# thoughtlint-disable-file score-total: quoted\ntitle = "Plan: buses"\n+++\n\n' + TABLE.format("4.4")
    check(text.replace("\n", line_end))
    check(text.replace("thoughtlint-", "").replace("\n", line_end), "score-total = 4.4")


def test_weighted_columns_far_from_their_scores():
    options = [(10 + at, 99 - at) for at in range(80)]
    columns = [["Criterion", "---", "Cost", "Reach", "Total"], ["Weight", "---", "60%", "40%", "100%"]]
    columns += [[f"Bid {cost} Score", "---", str(cost), str(reach), ""] for cost, reach in options]
    random.Random(1).shuffle(options)
    for cost, reach in options:
        products = [cost * 0.6, reach * 0.4, cost * 0.6 + reach * 0.4 + (cost == 50)]
        columns.append([f"Bid {cost} Weighted", "---", *(f"{product:.1f}" for product in products)])
    table = "".join(f"| {' | '.join(row)} |\n" for row in zip(*columns, strict=True))
    assert rules_in(table) == ["score-total"]
