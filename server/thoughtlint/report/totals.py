"""Sums over runs, in words."""

from thoughtlint.files.quoted import LEVELS
from thoughtlint.report.model import COMPLETE, INCOMPLETE, NOT_CHECKED, NOT_JUDGED, Review, Tally
from thoughtlint.text.words import counted, listed


def files_read(review: Review) -> str:
    return f"Read {counted(review.files_read, 'file')}; {review.files_with_reasoning} held reasoning."


def standing(tally: Tally) -> str:
    if not tally.runs:
        return "Nothing to report."
    order = (COMPLETE, INCOMPLETE, NOT_CHECKED, NOT_JUDGED)
    statuses = ", ".join(f"{tally.statuses[status]} {status}" for status in order if tally.statuses[status])
    levels = listed([counted(tally.levels[level], level) for level in LEVELS if tally.levels[level]])
    return f"{counted(tally.runs, 'run')} ({statuses}), with {levels or 'no findings'}."


def commonest_findings(tally: Tally) -> str:
    return ", ".join(f"{rule} ({count})" for rule, count in tally.rules.most_common(5))
