"""Findings as programs get them, by line and column."""

from typing import Any, Literal, NamedTuple

from thoughtlint.engine.report import Report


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


def diagnostics_of(report: Report, path: str | None) -> list[Diagnostic]:
    found = []
    for finding in report.findings:
        (line, column), (end_line, end_column) = map(report.source.position, (finding.start, finding.end))
        fixes = tuple(FixSummary(fix.title, fix.safe) for fix in finding.fixes if fix.whole)
        level: Any = finding.level.value
        place = (line + 1, column + 1, end_line + 1, end_column + 1)
        found.append(Diagnostic(path, *place, finding.rule, level, finding.protocol, finding.message, fixes))
    return found
