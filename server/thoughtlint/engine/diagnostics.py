"""Findings as programs get them, by line and column."""

from typing import Any, Literal

from thoughtlint.engine.report import Report, Reported
from thoughtlint.engine.texts import Position
from thoughtlint.text.tuples import NamedTuple


class FixSummary(NamedTuple):
    title: str
    safe: bool


class Diagnostic(NamedTuple):
    """Lines and columns start at 1, columns count code points after any byte-order mark, and the end is exclusive."""

    path: str | None
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    level: Literal["error", "warning", "info"]
    protocol: str
    message: str
    fixes: tuple[FixSummary, ...]

    def as_json(self) -> dict[str, Any]:
        """As `check --format json` prints it."""
        return self._asdict() | {"fixes": [fix._asdict() for fix in self.fixes]}


def diagnostic_at(finding: Reported, path: str | None, start: Position, end: Position) -> Diagnostic:
    fixes = tuple(FixSummary(fix.title, fix.safe) for fix in finding.fixes if fix.whole)
    level: Any = finding.level.value
    place = (start[0] + 1, start[1] + 1, end[0] + 1, end[1] + 1)
    return Diagnostic(path, *place, finding.rule, level, finding.protocol, finding.message, fixes)


def diagnostics_of(report: Report, path: str | None) -> list[Diagnostic]:
    if report.transcript:
        return [diagnostic_at(one.finding, path, one.start, one.end) for one in report.transcript.located]
    position = report.source.position
    return [diagnostic_at(found, path, position(found.start), position(found.end)) for found in report.findings]
