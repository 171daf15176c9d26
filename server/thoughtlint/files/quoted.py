"""Diagnostics with the lines of source that they stand on."""

from typing import TYPE_CHECKING

from thoughtlint.engine.diagnostics import Diagnostic, diagnostics_of
from thoughtlint.engine.report import Located, Report
from thoughtlint.model.findings import Trait
from thoughtlint.rules import files
from thoughtlint.rules.base import rules_in
from thoughtlint.text.printable import printable
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple

if TYPE_CHECKING:
    from thoughtlint.files.batch import Checked

LEVELS = ("error", "warning", "info")
UNREAD_RULES = frozenset(rule.name for rule in rules_in(files) if Trait.UNREAD in rule.traits)
_NEARBY_LINES = 3


class InTurn(NamedTuple):
    """Where a finding stands in a transcript's decoded line."""

    number: int
    start: int
    end: int


class QuotedDiagnostic(NamedTuple):
    """The last stage of a finding: it can be printed, or looked up in a baseline, once its file's text is gone."""

    diagnostic: Diagnostic
    path: str
    line: str  # The source line that it starts on.
    nearby: str  # The start of the lines around that, which tells it from its like elsewhere in the file.
    turn: InTurn | None = None  # With it, the lines are the assistant's own words, and never a record.

    @property
    def fails(self) -> bool:
        return self.diagnostic.level != "info"

    @property
    def is_unread(self) -> bool:
        """Whether it says that the file, or a part of it, was not checked."""
        return self.diagnostic.rule in UNREAD_RULES

    @property
    def heading(self) -> str:
        found = self.diagnostic
        return printable(f"{self.path}:{found.line}:{found.column}: {found.level}[{found.rule}] {found.message}")


def quote_diagnostics(checked: "Checked") -> list[QuotedDiagnostic]:
    return quote_report(checked.report, checked.target.path)


def quote_report(report: Report, path: str) -> list[QuotedDiagnostic]:
    source, diagnostics = report.source, diagnostics_of(report, path)
    if transcript := report.transcript:
        return [_in_turn(found, path, one) for found, one in zip(diagnostics, transcript.located, strict=True)]
    # One long line may hold many findings.
    places = {line: (source.line(line - 1), _nearby(source, line - 1)) for line in {d.line for d in diagnostics}}
    return [QuotedDiagnostic(found, path, *places[found.line]) for found in diagnostics]


def _in_turn(found: Diagnostic, path: str, located: Located) -> QuotedDiagnostic:
    said, finding = located.said, located.finding
    line, column = said.position(finding.start)
    turn = InTurn(located.turn, column, column + finding.end - finding.start)
    return QuotedDiagnostic(found, path, said.line(line), _nearby(said, line), turn)


def _nearby(source: Source, line: int) -> str:
    starts = source.line_starts[max(line - _NEARBY_LINES, 0) : line + _NEARBY_LINES + 1]
    return "\n".join(source.text[start : start + 200].partition("\n")[0].partition("\r")[0] for start in starts)
