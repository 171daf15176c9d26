"""The report for a terminal."""

import os
from collections.abc import Iterator

from thoughtlint.report.decisions import details_of, sentence_of
from thoughtlint.report.metrics import describe
from thoughtlint.report.model import (
    Review,
    RunReview,
    Tally,
)
from thoughtlint.report.skips import Grid, grids_of, tally_in_words, trend_in_words
from thoughtlint.report.totals import commonest_findings, files_read, standing
from thoughtlint.text.printable import printable
from thoughtlint.text.words import counted

_MOST_REASONS = 5


def as_text(review: Review) -> str:
    lines = [line for run in review.worst_first for line in _run(run)]
    lines += [line for grid in grids_of(review.runs) for line in _skips(grid)]
    for kind, groups in review.groups.items():
        for at, (name, tally) in enumerate(groups.items()):
            title = f"{f'{kind.capitalize()} {name}' if name else f'No {kind} named'}: {standing(tally)}"
            # There may be hundreds of weeks and sessions.
            lines += ["", title, *_details(tally)] if kind in ("agent", "model") else [""] * (not at) + [title]
    lines += ["", f"{files_read(review)} {standing(review.total)}", *_details(review.total), *review.remarks]
    lines += [f"Not read: {problem}." for problem in review.problems]
    lines += ["", "What was checked:", *(f"  {label}: {text}" for label, text in review.scope.facts.items())]
    return "\n".join(map(printable, lines)).lstrip("\n") + "\n"


def _run(run: RunReview) -> Iterator[str]:
    yield f"{run.path}:{run.line}: {run.status}  {run.caption}"
    grave = [concern for concern in run.concerns if concern.is_cause or concern.level != "info"]
    for concern in grave[:_MOST_REASONS]:
        source = ", ".join(filter(None, (concern.rule, run.place(concern.line, concern.path))))
        yield f"  {'why' if concern.is_cause else concern.level}: {concern.message} ({source})"
        if concern.excerpt:
            yield f"    | {concern.excerpt}"
    if len(grave) > _MOST_REASONS:
        yield f"  {'why: ' * grave[_MOST_REASONS].is_cause}and {len(grave) - _MOST_REASONS} more"
    if run.decision:
        yield f"  decision: {sentence_of(run.decision)}"
        yield from (f"    {label}: {text}" for label, text in details_of(run.decision))
    for label, notes in run.notes.items():
        yield from (f"  {label}: {run.told(note)}" for note in notes)
    if run.plan:
        yield f"  files: {', '.join(map(os.path.basename, run.plan.files))}"
        if run.plan.progress:
            yield f"  progress: {run.plan.progress}"
        yield from (f"  {label}: {run.told(row)}" for label, rows in run.plan.rows.items() for row in rows)
    if run.metrics:
        described = describe(run.metrics)
        yield f"  thoughts: {described['thoughts']}; exception rate {described['exception rate']}"
    told = {concern.rule for concern in grave[:_MOST_REASONS]}
    if others := [found.rule for found in run.findings if found.rule not in told]:
        yield f"  {'other ' * bool(grave)}findings: {', '.join(dict.fromkeys(others))}"


def _skips(grid: Grid) -> Iterator[str]:
    if not grid.total.has_gaps:
        return
    yield from ("", f"Who skips what in {grid.protocol}:")
    for kind, rows in grid.authors.items():
        for row in rows:
            left_out = [f"{name} {tally_in_words(one)}" for name, one in row.cells.items() if one.has_gaps]
            yield f"  {row.title(kind)} ({counted(row.runs, 'run')}): {'; '.join(left_out) or 'nothing'}"
    if trend := trend_in_words(grid):
        yield f"  {trend}"


def _details(tally: Tally) -> Iterator[str]:
    if tally.rules:
        yield f"  commonest findings: {commonest_findings(tally)}"
    if tally.metrics:
        yield from (f"  {label}: {text}" for label, text in describe(tally.metrics).items())
