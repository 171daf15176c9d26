"""The page's tables: who skips what, and the totals."""

from collections.abc import Iterator

from thoughtlint.report.html.filters import filter_link
from thoughtlint.report.html.markup import Content, bar, facts, folded, spaced, table, tag
from thoughtlint.report.metrics import describe
from thoughtlint.report.model import INCOMPLETE, Review, Tally
from thoughtlint.report.skips import Cell, Grid, Row, grids_of
from thoughtlint.report.totals import commonest_findings
from thoughtlint.text.words import counted

_MOST_COLUMNS = 7
_KEY = "Of the runs that owe a phase, how many lack it (missing) or pass over it with a notice (skipped)."
_UNFILTERED = tag("p.filtered.quiet", "These tables count all runs, whatever the filters.", hidden="")


def who_skips_what(review: Review) -> Iterator[Content]:
    grids = sorted(grids_of(review.runs), key=lambda grid: _most_gaps_first(grid.total))
    if grids:
        yield tag("p.quiet", _KEY), _UNFILTERED
    for grid in grids:
        total = grid.total
        if total.has_gaps:
            yield tag("h3", filter_link("protocol", grid.protocol), f", {counted(total.runs, 'run')}")
            yield tag("div.grid", _grid(grid))
        else:
            label = f"{grid.protocol}, {counted(total.runs, 'run')}: nothing is missing or skipped"
            yield folded(label, tag("div.grid", _grid(grid)))


def _most_gaps_first(row: Row) -> tuple[int, int]:
    return -row.with_missing, -row.with_skipped


def _grid(grid: Grid) -> Iterator[Content]:
    """Many phases do not fit side by side, so those with gaps get the columns, and the rest a line."""
    phases = grid.phases
    gaps = [phase for phase, cell in grid.total.cells.items() if cell.has_gaps]
    if len(phases) > _MOST_COLUMNS and gaps:
        phases = gaps
    parts = [
        ("agent", "Agent", sorted(grid.agents, key=_most_gaps_first)),
        ("model", "Model", sorted(grid.models, key=_most_gaps_first)),
        ("week", "Trend by week, latest first", grid.weeks[::-1] if len(grid.weeks) > 1 else []),
    ]
    for kind, title, rows in parts:
        for start in range(0, len(phases) if rows else 0, _MOST_COLUMNS):
            columns = phases[start : start + _MOST_COLUMNS]
            cells = [[_name(kind, row), *(_cell(row.cells[phase]) for phase in columns)] for row in rows]
            yield table([title, *columns], cells)
    if sound := [phase for phase in grid.phases if phase not in phases]:
        yield tag("p.quiet", f"Never missing or skipped: {', '.join(sound)}.")


def _name(kind: str, row: Row) -> Content:
    if kind != "week":
        return filter_link(kind, row.name)
    share = row.with_missing / row.runs
    return (
        row.name,
        " ",
        tag("div.quiet", bar(share, "gap"), tag("small", f"{row.with_missing} of {row.runs} with a gap")),
    )


def _cell(cell: Cell) -> Content:
    if not cell.owed:
        return tag("span.quiet", "not owed")
    if not cell.has_gaps:
        return tag("span.quiet", f"✓ {cell.owed} of {cell.owed}")
    weight = "most" if cell.missing * 2 > cell.owed else "some"
    missing = tag(f"b.missing.{weight}", f"{cell.missing} of {cell.owed} missing") if cell.missing else ""
    return spaced(missing, tag("span", f"{cell.skipped} of {cell.owed} skipped") if cell.skipped else "")


def totals(review: Review) -> Iterator[Content]:
    if review.total.rules or review.groups:
        yield _UNFILTERED
    if rules := review.total.rules.most_common():
        rows = [[filter_link("rule", rule), (bar(count / rules[0][1]), count)] for rule, count in rules]
        yield tag("h3", "By rule"), table(["Rule", "Findings"], rows, shown=8)
    for kind, groups in review.groups.items():
        yield tag("h3", f"By {kind}"), _group_table(kind, groups)
    if review.total.metrics:
        yield tag("h3", "Thought metrics"), facts(describe(review.total.metrics).items())


def _group_table(kind: str, groups: dict[str, Tally]) -> Content:
    described = {name: describe(tally.metrics) for name, tally in groups.items() if tally.metrics}
    labels = [
        label for label in ("exception rate", "synthesis quality") if any(label in own for own in described.values())
    ]

    def row(name: str, tally: Tally) -> list[Content]:
        metrics = (described.get(name, {}).get(label, "") for label in labels)
        return [filter_link(kind, name), tally.runs, tally.statuses[INCOMPLETE], *metrics, commonest_findings(tally)]

    titles = [title.capitalize() for title in (kind, "runs", "incomplete", *labels, "commonest findings")]
    return table(titles, [row(name, tally) for name, tally in groups.items()])
