"""Whether the highest total of a matrix wins, or the lowest."""

from collections.abc import Sequence
from decimal import Decimal

from thoughtlint.model.matrix import Matrix
from thoughtlint.reading.tables.rows import Rows
from thoughtlint.text.words import stems


def lowest_wins(matrix: Matrix, rows: Rows, remarks: Sequence[str]) -> bool:
    """`remarks` are sentences beside the table. What is said of one criterion holds for that one alone."""
    known = rows.known
    total, labels = rows.label(rows.total) if rows.total else "", [rows.label(row.cells) for row in rows.scored]
    names = [name for criterion in matrix.criteria if (name := stems(criterion.name.partition("(")[0]))]
    general = [remark for remark in remarks if known.says(remark, "total") or not _names_one(remark, names)]
    # Beside a Rank column, "1 is best" speaks of that.
    has_rank = any(
        known.says(rows.label(row), "ranks") for row in (*rows.others, *rows.totals) if row is not rows.total
    )
    general = [remark for remark in general if not (has_rank and known.says(remark, "ranks", "ranking"))]
    for said in ([total], rows.heads, general):
        if (verdict := known.lowest_wins(said)) is not None:
            return verdict
    if all(known.lowest_wins([label]) for label in labels):
        return True
    columns = list(zip(*(scores for option in matrix.options if (scores := option.scores)), strict=True))
    holds_ranks = (
        any(known.says(label, "ranks") for label in (total, rows.heads[rows.label_at]))
        or all(known.says(label, "ranks") for label in labels)
        or any(known.says(remark, "holds_ranks") for remark in general)
    )
    if holds_ranks:
        return all(1 <= score <= len(matrix.options) for column in columns for score in column)
    return any(known.says(remark, "ranks", "ranking") for remark in general) and all(map(_is_ranking, columns))


def _names_one(remark: str, names: list[set[str]]) -> bool:
    """Whether it names some of the criteria, and not all."""
    found = stems(remark)
    return 0 < sum(name <= found for name in names) < len(names)


def _is_ranking(scores: Sequence[Decimal]) -> bool:
    """1, 2, 3; or with a tie, 1, 1, 3."""
    ordered = sorted(scores)
    return all(score == place or (place > 1 and score == ordered[place - 2]) for place, score in enumerate(ordered, 1))
