"""Matrices whose reading is known, that stand in markup, or that lean on the text beside them."""

import random

import pytest

from helpers import check, check_fix, example, rules_in
from overviews import hints_in
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

DECLARED = "<!-- thoughtlint-protocol: decision-matrix -->\n\n"


def table(*rows):
    head, *body = (f"| {row} |\n" for row in rows)
    return "".join([head, "|---" * (head.count("|") - 1) + "|\n", *body])


def ways(*rows, total="Total"):
    return table(f"Way | Cost (45%) | Reach (55%) | {total}", *rows)


def report(text):
    return Checker("notes.md", Format.MARKDOWN).check(Source(text))


CARD = table("Area | Weight | Score", "Brakes | 50% | 8/10", "Lights | 30% | 6/10", "Tyres | 20% | 5/10")
PRODUCTS = table("Area | Weight | Score | Weighted", "Brakes | 60% | 4 | 2.4", "Lights | 40% | 3 | 1.2")


def test_two_right_totals_prove_the_reading_and_one_does_not():
    check(ways("Tram | 5 | 4 | 4.45", "Bus | 2 | 3 | 2.55", "Cab | 1 | 2 | 15.5"), "score-total = 15.5")
    check(ways("Tram | 5 | 4 | 4.45", "Bus | 5 | 4 | 4.45", "Cab | 1 | 2 | 15.5"))


def test_a_declared_file_has_errors_of_any_size_reported():
    text = ways("Tram | 5 | 4 | 4.45", "Cab | 1 | 2 | 15.5")
    check(text)
    check(DECLARED + text, "score-total = 15.5")


def test_weights_far_from_100_are_reported_where_the_reading_is_known():
    head = "Way | Cost (40%) | Reach (20%) | Total"
    check(table(head, "Tram | 5 | 4 | 7"))
    check(DECLARED + table(head, "Tram | 5 | 4 | 7"), "weights-sum @ Way")
    check(table(head, "Tram | 5 | 4 | 2.8", "Bus | 2 | 3 | 1.4"), "weights-sum @ Way")


def test_a_declaration_makes_no_weights_of_counts():
    counts = table("Part | Tests", "Routes (13) | 78", "Jobs (9) | 38", "Total | 400")
    check(f"{DECLARED}{ways('Tram | 5 | 4 | 4.45')}\n{counts}")


@pytest.mark.parametrize(
    ("total", "expected"), [("5.6", ["score-total"]), ("0.72", []), ("3.6/5 = 0.72", []), ("7.2", []), ("72", [])]
)
def test_a_total_is_held_to_its_weighted_column_unless_it_is_rescaled(total, expected):
    assert rules_in(f"{PRODUCTS}| Total | | | {total} |\n") == expected


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("5", "4.45"),
        ("4.100", "4.450"),
        ("4,1", "4,45"),
        ("4.1/5 (82%)", "4.45/5 (89%)"),
        ("<b>4.1</b> (<i>82%</i>)", "<b>4.45</b> (<i>89%</i>)"),
        ('<span style="width: 82%">**4.1**</span>', '<span style="width: 82%">**4.45**</span>'),
        ("[4.1](sums.md#82%)", "[4.45](sums.md#82%)"),
        ("4\\.1", "4\\.45"),
        ("&nbsp;4.1[^1]", "&nbsp;4.45[^1]"),
        ("４．１", "４．４５"),
    ],
)
def test_the_fix_writes_the_exact_value_in_the_same_markup(wrong, right):
    before, after = (ways("Bus | 4 | 4 | 4", f"Tram | 5 | 4 | {total}") for total in (wrong, right))
    check_fix(before, after)
    check(after)


@pytest.mark.parametrize(("total", "hint"), [("", "4.45"), ("5", "= 4.45")])
def test_the_hint_is_the_exact_value(total, hint):
    text = ways("Bus | 4 | 4 | 4", f"Tram | 5 | 4 | {total}")
    assert [found.text for found in hints_in(report(text), 0, len(text))] == [hint]


def test_a_value_without_an_end_is_rounded():
    rows = "Way | Cost (×1) | Reach (×2) | Total", "Bus | 3 | 3 | 3", "Cab | 1 | 4 | 3.0"
    check_fix(table(*rows, "Tram | 5 | 4 | 4.6"), table(*rows, "Tram | 5 | 4 | 4.3"))


@pytest.mark.parametrize(
    "head",
    [
        "Way | <b>Cost (45%)</b> | <b>Reach (55%)</b> | <b>Total</b>",
        "Way | [Cost (45%)](a.md) | [Reach](b.md) (55%) | [Total][sum]",
        "Way | Cost \\(45\\%\\) | Reach \\(55\\%\\) | Total",
        "Way | Cost（45％） | Reach（55％） | Total",
        "Way | Cost (45&nbsp;%) | Reach (55&#37;) | Total",
    ],
)
def test_headers_are_read_as_shown(head):
    check(table(head, "Tram | <em>5</em> | [4](c.md) | 4.1"), "score-total = 4.1")


@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
@pytest.mark.parametrize(
    "line", ["**Overall Score: @ / 10**", "**Weighted total:** @", "### Final score: @/10", "- Total = @", "总分：@"]
)
def test_the_total_may_stand_under_the_table(gap, line):
    good, bad = (f"{CARD}{gap}{line.replace('@', total)}\n" for total in ("6.8", "7.2"))
    check(good)
    check_fix(bad, good)


@pytest.mark.parametrize(
    "below", ["Total cost: 7.2", "Previous score: 7.2", "Target score: 7.2", "Total: ~7", "Some text.\n\nTotal: 7.2"]
)
def test_another_number_under_the_table_is_not_its_total(below):
    check(f"{CARD}\n{below}\n")


def test_an_edit_beside_a_table_gives_what_a_fresh_check_gives():
    def seen(found):
        matrices = [
            (matrix.header.start, matrix.lowest_wins) for matrix in found.subjects if hasattr(matrix, "options")
        ]
        return [finding[:4] for finding in found.findings], matrices

    far_off = ways("Tram | 5 | 4 | 4.45", "Cab | 1 | 2 | 15.5")
    pieces = [CARD, CARD, far_off, "Total: 7.2\n", "Total: 6.8\n", "Lower is better.\n", "# Next\n", "\n", DECLARED]
    chance, checker, parts = random.Random(0), Checker("notes.md", Format.MARKDOWN), []
    for _ in range(300):
        at = chance.randint(0, len(parts))
        parts[at : at + chance.randint(0, 1 + len(parts) // 6)] = chance.choices(pieces, k=chance.randint(0, 2))
        text = "\n".join(parts)
        assert seen(checker.check(Source(text))) == seen(report(text)), text


SCORED = ("Tram | 1 | 1 | 1.0", "Bus | 2 | 2 | 2.0")


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        (ways(*SCORED), "Bus"),
        (ways(*SCORED, total="Total (lower is better)"), "Tram"),
        (ways(*SCORED, total="Total (1 = best)"), "Tram"),
        (ways(*SCORED, total="Weighted rank"), "Tram"),
        (ways(*SCORED, total="Rank sum"), "Tram"),
        ("Lower scores are\nbetter.\n\n" + ways(*SCORED), "Tram"),
        ("## Risk (lower = better)\n\nWe met twice.\n\n" + ways(*SCORED), "Tram"),
        (ways(*SCORED) + "\n*The lowest total wins.*\n", "Tram"),
        ("The cells are ranks.\n\n" + ways(*SCORED), "Tram"),
        ("We ranked the ways on each need.\n\n" + ways(*SCORED), "Tram"),
        ("We ranked the ways.\n\n" + ways("Tram | 2 | 2 | 2.0", "Bus | 4 | 4 | 4.0"), "Bus"),
        ("For cost, lower is better.\n\n" + ways(*SCORED), "Bus"),
        (ways(*SCORED).replace("Cost", "Cost, lower is better"), "Bus"),
        ("Lower is better.\n\n## Scores\n\n" + ways(*SCORED), "Bus"),
        (ways(*SCORED) + "\nHere lower is better:\n\n" + table("Way | Delay", "Tram | 3"), "Bus"),
        (ways("Tram | 1 | 1 | 1.0 | 2", "Bus | 2 | 2 | 2.0 | 1", total="Total | Rank") + "\nRank 1 is best.\n", "Bus"),
    ],
)
def test_which_end_wins(text, winner):
    (matrix,) = report(text).subjects
    assert matrix.ranking[0][1].name.text == winner


def test_a_group_may_be_of_any_size():
    members = [f"Need {at} | 1% | 4" for at in range(50)]
    rows = ["Need | Weight | Tram", "**Money** | 50% | ", *members, "**Use** | 50% | ", *members, "Total | | 4.2"]
    check(table(*rows), "score-total = 4.2")


def test_weighted_columns_may_stand_far_from_their_scores():
    def row(label, weight, score, product):
        return " | ".join([label, weight, *map(score, range(1, 41)), *map(product, range(1, 41))])

    rows = [
        row("Need", "Weight", "Way {}".format, "Weighted {}".format),
        *(row(need, "50%", str, lambda at: str(at / 2)) for need in ("Cost", "Reach")),
        row("Total", "", lambda _: "", lambda at: "7.5" if at == 7 else f"{at}.0"),
    ]
    check(table(*rows), "score-total = 7.5")


DIMENSIONS = "Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total"


def test_a_deep_run_compares_any_number_of_matrices():
    first, *later = (table(DIMENSIONS, f"Plan {at + 100} | 4 | 4 | 4 | 4 | 4 | 4.0") for at in range(40))
    summary = table(DIMENSIONS, "Plan 100 | 4 | 4 | 5 | 4 | 4 | 4.2")
    phase = "\n".join(["## Phase 2: Divergent Exploration & Scoring", first, *later])
    assert "matrix-mismatch" in rules_in(f"{phase}\n## Deep Reasoning Summary (CoT)\n{summary}")


def test_a_decision_is_read_however_often_it_chooses():
    prose = "".join(f"We adopt setting {at + 100}. " for at in range(40))
    summary = table("Approach | Total | Status", "A. Cache | 4.0 | SELECTED", "B. Index | 3.5 | Rejected")
    phase = f"## Phase 4: Convergence & Decision\n{prose}We select Approach B.\n"
    assert "selection-mismatch" in rules_in(f"{phase}\n## Deep Reasoning Summary (CoT)\n{summary}")


@pytest.mark.parametrize(
    "frame", ["> ```text\n{}> ```", "> [!NOTE]\n{}", "> [!tip]- Calls\n>\n{}", "> ~~~\n{}> ~~~\n>\n> That is all."]
)
def test_a_ledger_may_stand_in_a_quote(frame):
    entries = "> GGN | Total: 210 nodes\n> GQ | 6 functions match\n> GIA | 14 affected\n"
    check(example("deep.md", {"```\nGGN…```": frame.format(entries)}))


def already_weighted(*products):
    rows = zip(("Brakes | B | 25%", "Lights | B | 35%", "Tyres | A | 40%"), products, strict=True)
    return table("Area | Grade | Weight | Weighted", *(f"{row} | {product}" for row, product in rows))


def test_a_total_may_come_from_products_before_they_were_rounded():
    card = already_weighted("0.188", "0.298", "0.360")  # 0.1875 and 0.2975
    check(f"{card}\n**Weighted total: 0.845**\n")
    check(f"{card}\n**Weighted total: 0.846**\n")
    check(f"{card}\n**Weighted total: 0.849**\n", "score-total = 0.849")


def test_products_that_are_exact_leave_no_room():
    check(f"{already_weighted('0.225', '0.245', '0.360')}\n**Weighted total: 0.831**\n", "score-total = 0.831")
    check(f"{already_weighted('22', '31', '37')}\n**Weighted total: 91**\n", "score-total = 91")


@pytest.mark.parametrize("times", ["·", " · ", "⋅", "×"])
def test_the_first_factor_of_a_sum_is_not_its_total(times):
    working = "8*0.5 + 6*0.3 + 5*0.2".replace("*", times)
    check(f"{CARD}\n**Weighted total = {working} = 6.8**\n")
    check(f"{CARD}\n**Weighted total = {working} = 7.1**\n", "score-total = 7.1")
