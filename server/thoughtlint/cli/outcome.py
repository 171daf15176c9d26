"""What one `check` came to, for the formats to print."""

from collections import Counter
from collections.abc import Callable

from thoughtlint.files.batch import Batch, Checked, Target
from thoughtlint.files.quoted import LEVELS, QuotedDiagnostic, quote_diagnostics
from thoughtlint.model.failures import ReadFailure
from thoughtlint.model.findings import Trait
from thoughtlint.syntax.limits import TOO_LARGE
from thoughtlint.text.printable import printable
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted, listed


class Result(NamedTuple):
    """What one file adds to an outcome, as plain values that can pass between processes."""

    path: str
    named: bool
    holds_reasoning: bool
    findings: list[QuotedDiagnostic] | None  # None where it is neither reasoning nor a grammar.
    unread: list[str]  # What could not be read of it, where no finding says so.


def result_of(checked: Checked) -> Result:
    if not (checked.report.subjects or checked.report.transcript or checked.is_grammar):
        return Result(checked.target.path, checked.target.named, False, None, [])
    is_judged = checked.holds_reasoning or checked.is_grammar or _lacks_turns(checked)
    findings = quote_diagnostics(checked) if is_judged else None
    return Result(checked.target.path, checked.target.named, checked.holds_reasoning, findings, _unread(checked))


def _lacks_turns(checked: Checked) -> bool:
    """One that is only met in a folder fails nothing, since a session may be left before its first reply."""
    transcript = checked.report.transcript
    is_asked_for = checked.target.named or checked.checker.settings.protocol
    return bool(transcript and transcript.is_empty and transcript.located and is_asked_for)


def _unread(checked: Checked) -> list[str]:
    """A flag, a level or a comment can hide the finding, and must not make the file pass for a clean one."""
    report = checked.report
    if report.transcript and report.transcript.is_empty and not _lacks_turns(checked):
        return [f"{checked.target.path}: it is a transcript ({report.transcript.format}), but no turn could be read"]
    if checked.document.too_large and report.transcript and not (report.findings or checked.is_off):
        return [f"{checked.target.path}: {TOO_LARGE}"]
    failures = [subject for subject in report.subjects if isinstance(subject, ReadFailure) and not subject.runs_read]
    said = {finding.start for finding in report.findings if Trait.UNREAD in finding.traits}
    return [
        f"{checked.target.path}:{report.source.line_of(failure.span.start) + 1}: {failure.message}"
        for failure in failures
        if failure.span.start not in said
    ]


def result_for(batch: Batch, target: Target, mend: Callable[[Checked], Checked | None] | None = None) -> Result | None:
    def work() -> Result | None:
        checked = batch.check(target)
        if checked and mend:
            checked = mend(checked)
        return result_of(checked) if checked else None

    return batch.guarded(target, work)


class Outcome:
    def __init__(self) -> None:
        self.findings: list[QuotedDiagnostic] = []
        self.read: list[str] = []
        self.judged: list[str] = []  # Those with reasoning, and grammars.
        self.held_reasoning = 0
        self.named_without: list[str] = []
        self.passed_over: list[str] = []
        self.has_unread = False
        self.failures: list[str] = []
        self.unchecked: dict[str, str] = {}  # The causes of the failures that left a file unchecked, by its path.
        self.notices: list[str] = []
        self.fixed = 0
        self.has_baseline = False
        self.notes: list[str] = []  # More lines for the summary.

    def add(self, result: Result) -> None:
        self.read.append(result.path)
        self.passed_over += result.unread
        self.has_unread |= bool(result.unread)
        if result.findings is not None:
            if result.findings or not result.unread:
                self.judged.append(result.path)
            self.held_reasoning += result.holds_reasoning
            self.findings += result.findings
        elif result.named and not result.unread:
            self.named_without.append(result.path)

    @property
    def fails(self) -> bool:
        return any(quoted.fails for quoted in self.findings)

    @property
    def remarks(self) -> list[str]:
        """What was left unchecked, and fails nothing."""
        return [*self.notices, *(f"Passed over {problem}." for problem in self.passed_over)]

    def summary(self, *, diff: bool = False) -> str:
        lines = [f"Read {counted(len(self.read), 'file')}; {self.held_reasoning} held reasoning. {self._conclusion}"]
        if self.unchecked:
            lines.append(f"Could not check {counted(len(self.unchecked), 'file')}.")
        if self.fixed:
            lines.append(f"{'Would apply' if diff else 'Applied'} {counted(self.fixed, 'fix', 'fixes')}.")
        if not diff and (offers := self._fixes_on_offer):
            lines.append(f"Fixable: {', '.join(offers)}.")
        lines += self.notes
        for path in self.named_without:
            lines.append(f"No reasoning was recognised in {path}, so it was not checked. --protocol declares one.")
        lines += self.remarks
        return "\n".join(map(printable, lines))

    @property
    def _conclusion(self) -> str:
        levels: Counter[str] = Counter(quoted.diagnostic.level for quoted in self.findings)
        if counts := [counted(levels[level], level) for level in LEVELS if levels[level]]:
            return f"Found {listed(counts)}."
        if self.has_unread:
            return "Not everything could be read."
        if not self.judged:
            return "Nothing was checked." if self.unchecked else "Nothing to check."
        return "No new findings." if self.has_baseline else "No findings."

    @property
    def _fixes_on_offer(self) -> list[str]:
        safety = Counter(fix.safe for quoted in self.findings for fix in quoted.diagnostic.fixes[:1])
        flags = {True: "--fix", False: "--fix --unsafe-fixes"}
        return [f"{safety[safe]} with {flag}" for safe, flag in flags.items() if safety[safe]]
