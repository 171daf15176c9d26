"""Applies fixes until they settle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report, Reported
from thoughtlint.rules.base import Fix
from thoughtlint.text.edit import Edit, apply_edits
from thoughtlint.text.source import Source

# One fix may uncover the next, but no real file needs this many rounds.
MOST_ROUNDS = 25
_MOST_ATTEMPTS = 5  # In one round, each without the fixes that did nothing in the last.
_DAMAGE = {"syntax-error", "internal-error", "limit-exceeded"}

_Complaint = tuple[str, str]  # A rule and a message, which is how a finding is known again after an edit.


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


def _edits(report: Report, skipped: Collection[_Complaint], *, unsafe: bool) -> tuple[list[Edit], list[_Complaint]]:
    """The edits of the fixes that do not touch each other, and what they should mend."""
    edits: list[Edit] = []
    taken: dict[int, _Claim] = {}  # By offset.
    mended = []
    for finding in report.findings:
        fix = automatic_fix(finding, unsafe=unsafe)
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
    return {finding.rule for finding in report.findings} & _DAMAGE


def _complaints(report: Report) -> Counter[_Complaint]:
    return Counter((finding.rule, finding.message) for finding in report.findings)


def _round(checker: Checker, report: Report, *, unsafe: bool) -> Fixed:
    """Applies what fits in one pass. It is undone if it breaks the file or leaves no run in it."""
    source, complaints, damage = report.source, _complaints(report), _damage(report)
    futile: set[_Complaint] = set()
    for _ in range(_MOST_ATTEMPTS):
        edits, mended = _edits(report, futile, unsafe=unsafe)
        if not edits:
            break
        after = checker.check(Source(apply_edits(source.text, edits)))
        is_broken = _damage(after) - damage or not after.holds_reasoning
        # What is inserted inside a fence that is never closed is not read, and would be inserted again for ever.
        left = _complaints(after)
        failed = {complaint for complaint in mended if left[complaint] >= complaints[complaint]}
        if not (is_broken or failed):
            return Fixed(after, len(mended))
        report = checker.check(source)
        if is_broken:
            break
        futile |= failed
    return Fixed(report, 0)


def fix_all(checker: Checker, source: Source, *, unsafe: bool) -> Fixed:
    report, total = checker.check(source), 0
    for _ in range(MOST_ROUNDS):
        last = _round(checker, report, unsafe=unsafe)
        report, total = last.report, total + last.applied
        if not last.applied:
            return Fixed(report, total)
    return Fixed(report, total, settled=False)
