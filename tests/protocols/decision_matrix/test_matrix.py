import pytest

import thoughtlint
from helpers import check, check_fix, rules_in
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source


def table(rows):
    """Rows are parted by `//`, and cells by `|`."""
    return markdown([[cell.strip() for cell in row.split("|")] for row in rows.split("//")])


def turned(rows):
    return markdown(list(zip(*([cell.strip() for cell in row.split("|")] for row in rows.split("//")), strict=True)))


def markdown(grid):
    head, *body = grid
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))


def is_recognised(text):
    return Checker("notes.md", Format.MARKDOWN).check(Source(text)).holds_reasoning


both_ways = pytest.mark.parametrize("layout", [table, turned], ids=["as written", "turned"])

# Each has `@` where a total stands, then the right total and a wrong one.
SPELLINGS = {
    "percentages": ("Need|Weight|Tram|Bus // Cost|60%|4|2 // Reach|40%|3|5 // Total|100%|@|3.2", "3.6", "3.8"),
    "percent in the header": ("Need|Weight (%)|Tram // Cost|60|4 // Reach|40|3 // Total|100|@", "3.6", "3.8"),
    "fractions": ("Need|Weight|Tram|Bus // Cost|0.60|4|2 // Reach|.4|3|5 // Total|1.00|@|3.20", "3.60", "3.50"),
    "tenths": ("Need|Weight|Tram // Cost|7/10|9/10 // Reach|3/10|6/10 // Weighted score|-|@/10", "8.1", "8.4"),
    "multipliers": ("Need|Weight|Tram|Bus // Cost|×3|4|2 // Reach|2x|3|5 // Total| |**@**|16", "18", "19"),
    "points as a mean": ("Need|Wt|Tram|Bus // Cost|7|4|2 // Reach|3|3|5 // Overall|10|@|2.9", "3.7", "3.4"),
    "weights last": ("Need|Tram|Bus|Weight // Cost|4|2|60% // Reach|3|5|40% // Total|@|3.2| ", "3.6", "3.4"),
    "percent in labels": ("Need|Tram|Bus // Cost (60%)|4|2 // Reach (40%)|3|5 // Score|@|3.2", "3.6", "3.9"),
    "fraction in labels": ("Need|Tram|Bus // C1 (0.60)|4|2 // C2 (0.40)|3|5 // Total|@|3.2", "3.6", "3.9"),
    "w in labels": ("Need|Tram|Bus // Cost (w=3)|4|2 // Reach (w=2)|3|5 // Total|@|16", "18", "17"),
    "points in labels": ("Need|Tram|Bus // Cost (3)|4|2 // Reach (2)|3|5 // Total|@|16", "18", "17"),
    "decimal commas": ("Ziel|Gewicht|Tram // Preis|0,6|4,5 // Netz|0,4|3 // Nutzwert| |@", "3,9", "4,1"),
    "remarks": (
        "Need|Weight|Tram // Cost|60%|**5** (two rounds) // Reach|40%|3.0 (Two-Way) // Total| |@",
        "4.2",
        "4.4",
    ),
    "dashed remarks": ("Need|Weight|Tram // Cost|60%|5 -- 20+ bids // Reach|40%|3 — fair // Total| |@", "4.2", "4.4"),
    "bold lead-ins": ("Need|Weight|Tram // Cost|60%|**5.** Cheap // Reach|40%|**3.** Fair // Total| |@", "4.2", "4.4"),
    "products": ("Need|Weight|Tram // Cost|0.6|5 × 0.6 = **3.0** // Reach|0.4|3x0.40=1.20 // Total| |@", "4.2", "4.4"),
    "a Weighted column": (
        "Need|Weight|Score|Weighted // Cost|60%|5|3.0 // Reach|40%|3|1.2 // Total| | |@",
        "4.2",
        "4.3",
    ),
    "a decorated total": ("Need|Weight|Tram // Cost|60%|5 // Reach|40%|4 // Total| |**@/5 (92%)** ✅", "4.6", "4.8"),
    "a mean scaled to 100": ("Need|Weight|Tram|Bus // Cost|60%|4|2 // Reach|40%|3|5 // Total| |@|64", "72", "75"),
    "a sum scaled to 100": ("Need|Weight|Tram|Bus // Cost|60|8|4 // Reach|40|6|9 // Total|100|@|60", "72", "75"),
    "weighted cells": ("Need|Weight|Tram|Bus // Cost|60%|48|24 // Reach|40%|24|36 // Total| |@|60", "72", "75"),
    "columns to pass over": (
        "#|Need|Weight|Tram|Delta|Notes // 1|Cost|60%|4|+1|3 bids // 2|Reach|40%|3|-2|ok //  |Total| |@|+9|7",
        "3.6",
        "3.8",
    ),
    "rows to pass over": (
        "Need|Weight|Tram|Bus // Cost|60%|4|2 // Reach|40%|3|5 // Unweighted total| |9|9 // Weighted total| |@|3.2"
        " // Rank| |1|2 // Status| |kept|dropped",
        "3.6",
        "3.8",
    ),
    "an option named like a weight": (
        "Need|Light weight|Steel|Weight // Cost|4|2|60% // Life|3|5|40% // Total|@|3.2| ",
        "3.6",
        "3.8",
    ),
    "options marked as weighed": (
        "Need|Tram (weight)|Bus (weight) // Cost (60%)|4|2 // Reach (40%)|3|5 // Total|@|3.2",
        "3.6",
        "3.8",
    ),
    "French": ("Critère|Poids|Tram // Coût|60 %|4 // Réseau|40 %|3 // Total pondéré| |@", "3,6", "3,8"),
    "Portuguese": ("Critério|Peso|Nota // Custo|6|80 // Rede|4|70 // Total ponderado|10|@", "76", "79"),
    "Chinese": ("维度|权重|得分 // 成本|60%|8/10 // 覆盖|40%|7/10 // 加权总分|100%|@/10", "7.6", "7.9"),
    "Japanese": ("基準|重み|電車 // 費用|3|4 // 範囲|2|3 // 合計| |@", "18", "20"),
}


@both_ways
@pytest.mark.parametrize("name", SPELLINGS)
def test_a_wrong_total_is_found_and_fixed_and_a_right_one_passes(name, layout):
    rows, right, wrong = SPELLINGS[name]
    good, bad = (layout(rows.replace("@", total)) for total in (right, wrong))
    check(good)
    check(bad, f"score-total = {wrong}")
    check_fix(bad, good)


@pytest.mark.parametrize(("total", "is_right"), [("4.33", True), ("4.32", True), ("4.3", True), ("4.34", False)])
def test_a_total_may_be_rounded_either_way_at_a_tie_or_cut_off(total, is_right):
    text = table(f"Need|Weight|Tram // Cost|65%|4.5 // Reach|35%|4 // Total| |{total}")
    check(text, *([] if is_right else [f"score-total = {total}"]))


def test_the_message_shows_the_sum_and_the_new_winner():
    (found,) = thoughtlint.check(table("Way|Cost (60%)|Reach (40%)|Total // Tram|4|3|3.1 // Bus|2|5|3.2"))
    assert found.message == 'Total is 3.1, but the scores give 3.6 (4×60% + 3×40%). With the right totals, "Tram" wins.'


def test_the_fix_keeps_the_columns_aligned():
    text = "| Way  | Cost (×2) | Reach (×1) | Total |\n|---|---|---|---|\n| Tram | 4         | 2          | {} |\n"
    check_fix(text.format("9    "), text.format("10   "))


@both_ways
def test_a_wrong_product_that_the_total_adds_up_is_one_finding(layout):
    rows = "Need|Weight|Tram // Cost|0.6|5 × 0.6 = 3.2 // Reach|0.4|3 × 0.4 = 1.2 // Total| |4.4"
    check(layout(rows), "score-total = 3.2")


UNJUDGED = {
    "a blank score": "Need|Weight|Tram|Bus // Cost|60%| |2 // Reach|40%|3|5 // Total| |3.9|3.2",
    "a word": "Need|Weight|Tram|Bus // Cost|60%|high|2 // Reach|40%|3|5 // Total| |3.9|3.2",
    "a range": "Need|Weight|Tram|Bus // Cost|60%|4 - 5|2 // Reach|40%|3|5 // Total| |3.9|3.2",
    "an approximate total": "Need|Weight|Tram // Cost|60%|80 // Reach|40%|80 // Total| |~85",
    "an estimated total": "Need|Weight|Tram // Cost|60%|4 // Reach|40%|3 // Total| |3.9 (est.)",
    "a total far off": "Need|Weight|Tram // Cost|60%|4 // Reach|40%|3 // Total| |31",
    "a bonus": "Need|Weight|Tram // Cost|60%|4 // Reach|40%|3 // Bonus| |0.3 // Total| |3.9",
    "an average of totals": "Way|Cost (60%)|Reach (40%)|Total // Tram|4|3|3.6 // Bus|3|4|3.4 // Average|4|4|3.5",
}


@both_ways
@pytest.mark.parametrize("name", UNJUDGED)
def test_what_we_cannot_be_sure_of_is_left_alone(name, layout):
    check(layout(UNJUDGED[name]))


ORDINARY = {
    "priorities": "Kind|Count // Critical (P0)|6 // High (P1)|10 // Low (P2)|33 // Total|69",
    "counts in labels": "Part|Tests // Routes (13)|78 // Jobs (9)|38 // Total|116",
    "things counted in labels": "Part|Tests // Routes (3 files)|4 // Jobs (2 files)|3 // Total|17",
    "rounds": "Measure|Tram // Noise (round 1)|4 // Noise (round 2)|3 // Total|9",
    "tax rates": "Item|VAT (20%)|Duty (5%)|Total // Lamp|4|1|25",
    "no total": "Need|Weight|Tram // Cost|60%|4 // Reach|40%|3",
    "no scores": "Need|Weight|Meaning // Cost|60%|Price a year // Reach|40%|Stops served // Total|100%| ",
}


@both_ways
@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_table_is_no_matrix(name, layout):
    assert not is_recognised(layout(ORDINARY[name]))


@both_ways
def test_weights_that_miss_100_are_the_one_finding(layout):
    check(layout("Need|Weight|Tram // Cost|60%|4 // Reach|30%|3 // Total| |3.0"), "weights-sum @ | Need |")


@both_ways
def test_rounded_thirds_make_100(layout):
    check(layout("Need|Weight|Tram // Cost|33%|3 // Reach|33%|4 // Noise|33%|5 // Total| |4.0"))


@both_ways
@pytest.mark.parametrize(
    ("rows", "score"),
    [
        ("Need|Weight|Tram // Cost|50%|11/10 // Reach|50%|5/10 // Total| |7.5", "11/10"),
        ("Need|Weight|Score (1-5) // Cost|50%|6 // Reach|50%|4 // Total| |4.5", "6"),
        ("Need|Weight|Score (1-5) // Cost|50%|0 // Reach|50%|4 // Total| |2.5", "0"),
    ],
)
def test_a_score_off_its_scale_is_the_one_finding(rows, score, layout):
    check(layout(rows), f"score-range = {score}")


def test_a_plain_mean_may_be_meant_unless_the_table_shows_products():
    check(table("Need|Weight|Score // Cost|60%|4 // Reach|40%|3 // Total| |3.5"))
    rows = "Need|Weight|Score|Weighted // Cost|60%|4|2.4 // Reach|40%|3|1.2 // Total| | |3.5"
    check(table(rows), "score-total = 3.5")


def test_no_scale_is_guessed():
    check(table("Need|Weight|Tram // Cost|50%|12 // Reach|50%|4 // Total| |8"))


def test_rows_that_head_a_group_are_no_criteria():
    table = """
        | Criterion | Weight | Rent | Buy |
        |---|---|---|---|
        | **Money** | **60%** | | |
        | Price | 35% | 4 | 4 |
        | Upkeep | 25% | 4 | 2 |
        | **Use** | **40%** | | |
        | Control | 30% | 3 | 5 |
        | Speed | 10% | 5 | 3 |
        | **Total** | | 3.8 | 3.9 |
    """
    check(table, "score-total = 3.9")


def test_weights_that_miss_100_where_the_products_use_other_weights():
    table = (
        "| Option | Cost (50%) | Fit (55%) | Total |\n|---|---|---|---|\n| A | 2 × 0.5 = 1.0 | 4 × 0.5 = 2.0 | 3.0 |\n"
    )
    check(table, "weights-sum @ Option")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("3.4/5 (68%)", "3.2/5 (64%)"),
        ("**3.4** (68.0%) ✅", "**3.2** (64.0%) ✅"),
        ("3.4/5 (up 12%)", "3.2/5 (up 12%)"),
    ],
)
def test_the_fix_corrects_a_percentage_that_restates_the_total(before, after):
    rows = "Option | Cost (60%) | Speed (40%) | Total // Rent | 4 | 2 | {} // Buy | 2 | 2 | 2.0"
    check_fix(table(rows.format(before)), table(rows.format(after)))


@pytest.mark.parametrize(("total", "expected"), [("59.0", []), ("59.2", []), ("60.0", ["score-total"])])
def test_a_total_may_come_from_the_weights_before_they_were_rounded(total, expected):
    head = "| Option | Cost (17%) | Speed (17%) | Risk (17%) | Fit (50%) | Total |\n|---|---|---|---|---|---|\n"
    assert rules_in(f"{head}| Rent | 90 | 84 | 60 | 40 | {total} |\n| Buy | 50 | 50 | 50 | 50 | 50.0 |\n") == expected
