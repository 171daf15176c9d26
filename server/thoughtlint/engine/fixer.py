"""Applies fixes until they settle."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report, Reported
from thoughtlint.model.findings import Fix, Trait
from thoughtlint.text.edit import Edit, apply_edits
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple

# One fix may uncover the next, but no real file needs this many rounds.
MOST_ROUNDS = 25
_MOST_ATTEMPTS = 5  # In one round, each without the fixes that did nothing in the last.

_Complaint = tuple[str, str]  # A rule and a message, which is how a finding is known again after an edit.
_Place = tuple[str, int]  # A rule, and where its finding starts.
Accepted = Callable[[Report], Sequence[Reported]]  # The findings that are to stay as they are.


class Fixed(NamedTuple):
    report: Report  # Of the fixed text.
    applied: int
    settled: bool = True


def automatic_fix(finding: Reported, *, unsafe: bool) -> Fix | None:
    first = finding.fixes[0] if finding.fixes else None
    return first if first and first.whole and (first.safe or unsafe) else None


class _Claim(NamedTuple):
    rule: str
    inserts: bool


def _edits(
    report: Report, skipped: Collection[_Complaint], spared: Collection[_Place], *, unsafe: bool
) -> tuple[list[Edit], list[_Complaint]]:
    """The edits of the fixes that do not touch each other, and what they should mend."""
    edits: list[Edit] = []
    taken: dict[int, _Claim] = {}  # By offset.
    mended = []
    for finding in report.findings:
        fix = None if (finding.rule, finding.start) in spared else automatic_fix(finding, unsafe=unsafe)
        if fix is None or (finding.rule, finding.message) in skipped or not (own := report.edits(fix)):
            continue
        claims = {
            offset: _Claim(finding.rule, edit.start == edit.end)
            for edit in own
            for offset in range(edit.start, edit.end + 1)
        }
        clashes = [(claim, taken[offset]) for offset, claim in claims.items() if offset in taken]
        # One rule may insert several things at one place, in their order.
        if all(fix.stacks and claim.inserts and claim == rival for claim, rival in clashes):
            edits += own
            taken.update(claims)
            mended.append((finding.rule, finding.message))
    return edits, mended


def _damage(report: Report) -> set[str]:
    return {finding.rule for finding in report.findings if Trait.UNREAD in finding.traits}


def _complaints(report: Report) -> Counter[_Complaint]:
    return Counter((finding.rule, finding.message) for finding in report.findings)


def _moved(places: set[_Place], edits: list[Edit]) -> set[_Place]:
    edits = sorted(edits, key=lambda edit: edit.end)
    ends = [edit.end for edit in edits]
    shifts = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]
    return {(rule, start + shifts[bisect_right(ends, start)]) for rule, start in places}


def _round(checker: Checker, report: Report, spared: set[_Place], *, unsafe: bool) -> tuple[Fixed, list[Edit]]:
    """Applies what fits in one pass. It is undone if it breaks the file or leaves no run in it."""
    source, complaints, damage = report.source, _complaints(report), _damage(report)
    futile: set[_Complaint] = set()
    for _ in range(_MOST_ATTEMPTS):
        edits, mended = _edits(report, futile, spared, unsafe=unsafe)
        if not edits:
            break
        after = checker.check(Source(apply_edits(source.text, edits)))
        is_broken = _damage(after) - damage or not after.holds_reasoning
        # What is inserted inside a fence that is never closed is not read, and would be inserted again for ever.
        left = _complaints(after)
        failed = {complaint for complaint in mended if left[complaint] >= complaints[complaint]}
        if not (is_broken or failed):
            return Fixed(after, len(mended)), edits
        report = checker.check(source)
        if is_broken:
            break
        futile |= failed
    return Fixed(report, 0), []


def fix_all(checker: Checker, source: Source, *, unsafe: bool, accepted: Accepted | None = None) -> Fixed:
    report, total = checker.check(source), 0
    spared: set[_Place] = set()
    for _ in range(MOST_ROUNDS):
        spared.update((finding.rule, finding.start) for finding in (accepted(report) if accepted else ()))
        last, edits = _round(checker, report, spared, unsafe=unsafe)
        spared = _moved(spared, edits)  # They stay accepted even if a fix nearby changes their line.
        report, total = last.report, total + last.applied
        if not last.applied:
            return Fixed(report, total)
    return Fixed(report, total, settled=False)
