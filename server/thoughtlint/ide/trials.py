"""Trying a fix before it is offered."""

from collections import Counter
from collections.abc import Sequence

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report, Reported
from thoughtlint.rules.fields import placeholder_left
from thoughtlint.text.edit import Edit, apply_edits
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple


class _Outcome(NamedTuple):
    rules: Counter[str]
    complaints: Counter[tuple[str, str]]
    holds_reasoning: bool


def _outcome(report: Report) -> _Outcome:
    rules = Counter(finding.rule for finding in report.findings)
    complaints = Counter((finding.rule, finding.message) for finding in report.findings)
    return _Outcome(rules, complaints, report.holds_reasoning)


class Trials:
    """The fixes of one version of a document, each tried once.

    A trial goes through the document's own checker, and so costs what the fix changes. It also outdates that
    checker's report, which must be made again while `has_moved_checker`.
    """

    def __init__(self, checker: Checker) -> None:
        self.has_moved_checker = False
        self._checker = checker
        self._tried: dict[object, bool] = {}

    def mends(self, report: Report, edits: Sequence[Edit], finding: Reported | None, *, whole: bool = True) -> bool:
        """Whether the edits remove the finding and add no other. Part of a fix need only leave less to do."""
        key = (*edits, finding and finding[:4], whole)
        if key not in self._tried:
            self.has_moved_checker = True
            after = _outcome(self._checker.check(Source(apply_edits(report.source.text, edits))))
            is_part = not whole and adds_lines(edits)
            self._tried[key] = _is_better(_outcome(report), after, finding, is_part=is_part)
        return self._tried[key]


def adds_lines(edits: Sequence[Edit]) -> bool:
    """Of the fixes that are not whole, a part does, and a choice among values does not."""
    return any("\n" in edit.text or "\r" in edit.text for edit in edits)


def _is_better(before: _Outcome, after: _Outcome, finding: Reported | None, *, is_part: bool) -> bool:
    if not after.holds_reasoning or (after.rules - before.rules).keys() - {placeholder_left.name}:
        return False
    if finding is None:
        return True
    complaint = (finding.rule, finding.message)
    is_gone = after.complaints[complaint] < before.complaints[complaint]
    return is_gone and (is_part or after.rules[finding.rule] < before.rules[finding.rule])
