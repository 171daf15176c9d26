"""The report for a terminal."""

import os
from collections.abc import Iterator

from thoughtlint.files.quoted import LEVELS
from thoughtlint.report.metrics import describe
from thoughtlint.report.model import (
    COMPLETE,
    INCOMPLETE,
    NOT_CHECKED,
    NOT_JUDGED,
    Review,
    RunReview,
    Tally,
    sentence_of,
)
from thoughtlint.text.printable import printable
from thoughtlint.text.words import counted, listed

_MOST_REASONS = 5


def as_text(review: Review) -> str:
    lines = [line for run in review.worst_first for line in _run(run)]
    for kind, groups in review.groups.items():
        for at, (name, tally) in enumerate(groups.items()):
            title = f"{f'{kind.capitalize()} {name}' if name else f'No {kind} named'}: {_standing(tally)}"
            # There may be hundreds of weeks and sessions.
            lines += ["", title, *_details(tally)] if kind in ("agent", "model") else [""] * (not at) + [title]
    lines += ["", f"{files_read(review)} {_standing(review.total)}", *_details(review.total), *review.remarks]
    lines += [f"Not read: {problem}." for problem in review.problems]
    return "\n".join(map(printable, lines)).lstrip("\n") + "\n"


def files_read(review: Review) -> str:
    return f"Read {counted(review.files_read, 'file')}; {review.files_with_reasoning} held reasoning."


def _standing(tally: Tally) -> str:
    if not tally.runs:
        return "Nothing to report."
    order = (COMPLETE, INCOMPLETE, NOT_CHECKED, NOT_JUDGED)
    statuses = ", ".join(f"{tally.statuses[status]} {status}" for status in order if tally.statuses[status])
    levels = listed([counted(tally.levels[level], level) for level in LEVELS if tally.levels[level]])
    return f"{counted(tally.runs, 'run')} ({statuses}), with {levels or 'no findings'}."


def commonest_findings(tally: Tally) -> str:
    return ", ".join(f"{rule} ({count})" for rule, count in tally.rules.most_common(5))


def _run(run: RunReview) -> Iterator[str]:
    yield f"{run.path}:{run.line}: {run.status}  {run.caption}"
    for found in run.reasons[:_MOST_REASONS]:
        yield f"  why: {found.message} ({f'{found.rule}, ' if found.rule else ''}{run.place(found.line, found.path)})"
    if len(run.reasons) > _MOST_REASONS:
        yield f"  why: and {len(run.reasons) - _MOST_REASONS} more"
    if run.decision:
        yield f"  decision: {sentence_of(run.decision)}"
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
    reasons = {reason[:3] for reason in run.reasons}
    if others := [found.rule for found in run.findings if (found.line, found.rule, found.message) not in reasons]:
        yield f"  {'other ' * bool(reasons)}findings: {', '.join(dict.fromkeys(others))}"


def _details(tally: Tally) -> Iterator[str]:
    if tally.rules:
        yield f"  commonest findings: {commonest_findings(tally)}"
    if tally.metrics:
        yield from (f"  {label}: {text}" for label, text in describe(tally.metrics).items())
