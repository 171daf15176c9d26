"""The report for a pull request or a CI job's summary. Each section is capped, and says how much it leaves out."""

from collections.abc import Iterable, Iterator

from thoughtlint.report.decisions import details_of, sentence_of
from thoughtlint.report.links import Link
from thoughtlint.report.markdown_text import code, prose, verbatim
from thoughtlint.report.model import COMPLETE, Review, RunReview
from thoughtlint.report.skips import Grid, Row, grids_of, tally_in_words, trend_in_words
from thoughtlint.report.totals import files_read, standing
from thoughtlint.text.words import counted

_MOST_ENTRIES, _MOST_DETAILS, _MOST_ROWS, _MOST_PHASES = 10, 3, 8, 10
_SECTION_BYTES = 12_000  # A comment on GitHub may have 65,536 characters, and there are five sections.
_LONGEST_URL = 600


def as_markdown(review: Review) -> str:
    link, attention = review.link, review.attention
    decided = [run for run in review.worst_first if run.decision]
    grids = [grid for grid in grids_of(review.runs) if grid.total.has_gaps]
    facts = [f"- {label.capitalize()}: {prose(text)}" for label, text in review.scope.facts.items()]
    blocks = [
        f"## thoughtlint: {review.headline}",
        " ".join([files_read(review), standing(review.total), *review.remarks]),
        *_section("Needs attention", (_attention(run, link) for run in attention), len(attention), "run"),
        *_section("Not read", (f"- {code(problem)}" for problem in review.problems), len(review.problems), "file"),
        *_section("Who skips what", map(_grid, grids), len(grids), "protocol"),
        *_section("Decisions", (_decision(run, link) for run in decided), len(decided), "decision"),
        "<details><summary>What was checked</summary>",
        "\n".join(_fitting(facts, len(facts))),
        "</details>",
    ]
    return "\n\n".join(blocks) + "\n"


def _fitting(entries: Iterable[str], most: int) -> Iterator[str]:
    room = _SECTION_BYTES
    for _, entry in zip(range(most), entries, strict=False):
        room -= len(entry.encode())
        if room < 0:
            return
        yield entry


def _section(title: str, entries: Iterable[str], count: int, noun: str) -> Iterator[str]:
    if not count:
        return
    shown = list(_fitting(entries, _MOST_ENTRIES))
    yield f"### {title}"
    yield "\n".join(shown).rstrip()
    if count > len(shown):
        yield f"And {counted(count - len(shown), f'more {noun}')}. `thoughtlint report` shows them all."


def _place(path: str, line: int, link: Link, label: str = "") -> str:
    text, url = label or verbatim(f"{path}:{line}"), link(path, line)
    return f"[{text}](<{url}>)" if url and len(url) <= _LONGEST_URL else text


def _attention(run: RunReview, link: Link) -> str:
    status = "" if run.status == COMPLETE else f" **{run.status}**"
    lines = [f"- {_place(run.path, run.line, link)}{status} · {prose(run.caption)}"]
    for concern in run.concerns[:_MOST_DETAILS]:
        place = _place(concern.path, concern.line, link, prose(run.place(concern.line, concern.path)))
        kind = " ".join(filter(None, (concern.level, concern.rule and code(concern.rule))))
        lines.append(f"  - {kind}, {place}: {prose(concern.message)}")
        if concern.excerpt:
            lines.append(f"    > {code(concern.excerpt)}")
    if len(run.concerns) > _MOST_DETAILS:
        lines.append(f"  - and {len(run.concerns) - _MOST_DETAILS} more")
    return "\n".join(lines)


def _decision(run: RunReview, link: Link) -> str:
    assert run.decision is not None
    details = [f"  - {label}: {prose(text)}" for label, text in details_of(run.decision)]
    return "\n".join([f"- {_place(run.path, run.line, link)}: {prose(sentence_of(run.decision))}", *details])


def _grid(grid: Grid) -> str:
    """Only the phases that someone left out, and only those who did."""
    phases = [phase for phase, cell in grid.total.cells.items() if cell.has_gaps]
    rows = [(kind, row) for kind, rows in grid.authors.items() for row in rows if row.has_gaps]
    rows.sort(key=lambda pair: -pair[1].with_missing)

    def line(*cells: str) -> str:
        return f"| {' | '.join(cell.replace('|', '¦') for cell in cells)} |"

    def counts(row: Row) -> list[str]:
        return [str(row.runs), *(tally_in_words(row.cells[phase]) for phase in phases[:_MOST_PHASES])]

    lines = [line(prose(grid.protocol), "Runs", *map(prose, phases[:_MOST_PHASES]))]
    lines.append(line(*["---"] * (2 + len(phases[:_MOST_PHASES]))))
    lines += [line(prose(row.title(kind)), *counts(row)) for kind, row in rows[:_MOST_ROWS]]
    left_out = {"more row": len(rows) - _MOST_ROWS, "more phase": len(phases) - _MOST_PHASES}
    notes = [f"And {counted(count, noun)}." for noun, count in left_out.items() if count > 0]
    notes += [f"{trend}." for trend in filter(None, [trend_in_words(grid).capitalize()])]
    return "\n".join([*lines, "", *([" ".join(notes), ""] if notes else [])])
