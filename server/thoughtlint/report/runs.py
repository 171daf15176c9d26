"""From a checked file to the review of each of its runs."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.diagnostics import Diagnostic, diagnostics_of
from thoughtlint.engine.report import Report
from thoughtlint.files.batch import Checked
from thoughtlint.model.findings import Trait
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Decision, Failure, Note, Step, Summary
from thoughtlint.protocols.registry import all_rules
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.report.metrics import measure
from thoughtlint.report.model import COMPLETE, INCOMPLETE, NOT_CHECKED, NOT_JUDGED, NoteRow, Reason, RunReview, StepRow
from thoughtlint.report.plans import with_plans
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Span
from thoughtlint.text.words import excerpt

_NOTE_WIDTH, _CHOICE_WIDTH = 160, 120
_TOP = Span.fixed(0, 0)
_NO_RUN = Summary(_TOP, is_run=False)


def review_runs(checked: Checked, configured: Mapping[str, Level]) -> list[RunReview]:
    """`configured` has the levels that the config sets, before any flag."""
    if checked.is_grammar:
        return [unread_review(checked, diagnostics_of(checked.report, checked.target.path))]
    whole = checked
    if (checker := strict_checker(checked, configured)) and (report := checker.check(checked.report.source)).subjects:
        whole = checked._replace(checker=checker, report=report)
    return with_plans(whole, reviews_in(checked, whole))


def unread_review(checked: Checked, findings: list[Diagnostic]) -> RunReview:
    """For what is no run, since its findings must be counted."""
    return _Reviewer(checked).review(findings[0].protocol, Summary(_TOP, is_read=False), findings, findings)


def reviews_in(checked: Checked, whole: Checked) -> list[RunReview]:
    """`whole` is the same text, checked with nothing hidden."""
    reviewer = _Reviewer(whole)
    visible = reviewer.share(checked.report)
    every = visible if whole is checked else reviewer.share(whole.report)
    return [
        reviewer.review(subject.grammar.name, summary, visible.get(subject, []), every.get(subject, []))
        for subject, summary in reviewer.summaries.items()
        if summary.is_run or subject in visible or subject in every
    ]


def strict_checker(checked: Checked, configured: Mapping[str, Level]) -> Checker | None:
    """Flags and comments hide findings, and make no run complete. None where they hide nothing."""
    settings, info, reading = checked.checker.settings, checked.checker.info, checked.report.reading
    levels = {**configured, **{name: level for name, level in settings.levels.items() if level is not Level.OFF}}
    may_hide = settings.draft or levels != settings.levels or (settings.suppressions and reading.directives)
    if checked.document.too_large or not may_hide:
        return None
    # Without suppressions, a declaration from outside would win over the file's own.
    protocol = settings.protocol and (reading.context.declared or settings.protocol)
    settings = settings._replace(draft=False, levels=levels, suppressions=False, protocol=protocol)
    return Checker(info.name, checked.checker.format, settings, info.read_file)


def _has(rule: str, trait: Trait) -> bool:
    return trait in all_rules()[rule].traits


def _holds(places: list[int], first: int, last: int) -> bool:
    """Whether any of these sorted places is from the first to the last."""
    return bisect_left(places, first) < bisect_right(places, last)


class _Reviewer:
    def __init__(self, checked: Checked) -> None:
        self.path = checked.target.path
        self.source = checked.report.source
        self.agent = checked.report.reading.context.front_matter.get("agent")
        self.levels = checked.checker.settings.levels
        self.origins = checked.report.origins()
        self.unresolved = sorted(start for start, rule in self.origins if _has(rule, Trait.LEAVES_FAILURE_OPEN))
        summaries = [(subject, subject.summary() or _NO_RUN) for subject in checked.report.subjects]
        self.summaries = dict(sorted(summaries, key=lambda pair: pair[1].span.start))
        self.unread: dict[str, list[Note]] = {}  # What the runs of a protocol refer to, and could not be read.
        for subject, summary in summaries:
            if not summary.is_run:
                self.unread.setdefault(subject.grammar.name, []).extend(summary.unjudged)

    def share(self, report: Report) -> dict[Subject, list[Diagnostic]]:
        """Every finding goes to exactly one run, so that the report's counts are those of `check`."""
        runs = [subject for subject, summary in self.summaries.items() if summary.is_run]
        starts = [self.summaries[run].span.start for run in runs]

        def host(start: int, rule: str) -> Subject:
            source = self.origins.get((start, rule))
            if source and (summary := self.summaries[source]).is_run:
                return source
            if source and summary.is_read and summary is not _NO_RUN:  # It holds runs, unless it is too broken.
                first = bisect_left(starts, summary.span.start)
                return runs[first] if first < len(runs) and starts[first] < summary.span.end else source
            return runs[max(bisect_right(starts, start) - 1, 0)] if runs else source or next(iter(self.summaries))

        shares: dict[Subject, list[Diagnostic]] = {}
        for finding, diagnostic in zip(report.findings, diagnostics_of(report, self.path), strict=True):
            shares.setdefault(host(finding.start, finding.rule), []).append(diagnostic)
        return shares

    def review(
        self, protocol: str, summary: Summary, findings: list[Diagnostic], with_hidden: list[Diagnostic]
    ) -> RunReview:
        status, reasons = self._status(summary, with_hidden, self.unread.get(protocol, []))
        faults = [found for found in with_hidden if found.level != "info"]
        faulty_lines = sorted(found.line for found in faults if not _has(found.rule, Trait.ABOUT_A_NEIGHBOUR))
        return RunReview(
            path=self.path,
            line=self._line(summary.span.start),
            protocol=protocol,
            variant=summary.variant,
            agent=excerpt(summary.agent or (self.agent.text if self.agent else "")),
            status=status,
            reasons=reasons,
            steps=[self._step(step, faulty_lines) for step in summary.steps],
            decision=_trimmed(summary.decision) if summary.decision else None,
            open_failures=[self._note(failure.note) for failure in summary.failures if self._is_open(failure)],
            skips=sorted(map(self._note, summary.skips)),
            exceptions=list(map(self._note, summary.exceptions)),
            metrics=measure(summary.thoughts) if summary.thoughts else None,
            findings=findings,
        )

    def _status(self, summary: Summary, findings: list[Diagnostic], unread: list[Note]) -> tuple[str, list[Reason]]:
        causes = [found for found in findings if not summary.is_read or self._makes_incomplete(found, summary)]
        if causes or not summary.is_read:
            reasons = [Reason(found.line, found.rule, found.message) for found in causes]
            return INCOMPLETE if summary.is_read else NOT_CHECKED, reasons
        reasons = [Reason(self._line(span.start), None, why) for span, why in (*unread, *summary.unjudged)]
        return NOT_JUDGED if reasons else COMPLETE, reasons

    def _makes_incomplete(self, found: Diagnostic, summary: Summary) -> bool:
        """An info does so only where it is a gap that the config has made quieter."""
        rule = all_rules()[found.rule]
        if rule.name in summary.incomplete_by:
            return True
        if found.level != "info":
            return bool(rule.traits & (Trait.INCOMPLETE | Trait.INCOMPLETE_ONCE_RAISED))
        is_quieter = rule.level is not Level.INFO and self.levels.get(rule.name) is Level.INFO
        return is_quieter and Trait.INCOMPLETE in rule.traits

    def _is_open(self, failure: Failure) -> bool:
        return failure.is_open or _holds(self.unresolved, failure.extent.start, failure.extent.end - 1)

    def _line(self, offset: int) -> int:
        return self.source.line_of(offset) + 1

    def _note(self, note: Note) -> NoteRow:
        return NoteRow(self._line(note.span.start), excerpt(note.text, _NOTE_WIDTH))

    def _step(self, step: Step, faulty_lines: list[int]) -> StepRow:
        state, extent = step.state, step.extent
        if state == "done" and extent:
            first, last = self._line(extent.start), self._line(max(extent.end - 1, extent.start))
            state = "faulty" if _holds(faulty_lines, first, last) else state
        line = self._line(step.span.start) if step.span else None
        return StepRow(step.name, state, line, excerpt(step.text, _NOTE_WIDTH), step.colour)


def _trimmed(decision: Decision) -> Decision | None:
    """A choice that is only stated may be long, blank or a placeholder."""
    if decision.scores:
        return decision
    choice = decision.choice
    return Decision(excerpt(choice, _CHOICE_WIDTH)) if choice.strip() and not has_placeholder(choice) else None
