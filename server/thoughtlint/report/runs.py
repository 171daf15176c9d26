"""From a checked file to the review of each of its runs."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.diagnostics import Diagnostic, diagnostics_of
from thoughtlint.engine.report import Report
from thoughtlint.files.batch import Checked
from thoughtlint.model.findings import Trait
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Decision, Failure, Note, Step, Summary, presence_of
from thoughtlint.protocols.registry import all_rules
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.report.excerpts import is_raw_json, line_around
from thoughtlint.report.flips import flips_of
from thoughtlint.report.metrics import measure
from thoughtlint.report.model import (
    BY_COMMENTS,
    COMPLETE,
    INCOMPLETE,
    NOT_CHECKED,
    NOT_JUDGED,
    NoteRow,
    Origin,
    Reason,
    RunReview,
    StepRow,
)
from thoughtlint.report.plans import with_plans
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Span
from thoughtlint.text.words import excerpt

_NOTE_WIDTH, _CHOICE_WIDTH = 160, 120
NAME_WIDTH = 250  # Runs are grouped by it, and the names of hosted models may differ only at the end.
_TOP = Span.fixed(0, 0)
_NO_RUN = Summary(_TOP, is_run=False)


def review_runs(checked: Checked, configured: Mapping[str, Level]) -> list[RunReview]:
    """`configured` has the levels that the config sets, before any flag."""
    if checked.is_grammar:
        return [unread_review(checked, diagnostics_of(checked.report, checked.target.path))]
    whole = checked
    if (checker := strict_checker(checked, configured)) and (report := checker.check(checked.report.source)).subjects:
        whole = checked._replace(checker=checker, report=report)
    reviews = with_plans(whole, reviews_in(checked, whole))
    return list(map(_unquoted, reviews)) if is_raw_json(checked) else reviews


def _unquoted(run: RunReview) -> RunReview:
    return run._replace(reasons=[reason._replace(excerpt="") for reason in run.reasons])


def unread_review(checked: Checked, findings: list[Diagnostic]) -> RunReview:
    """For what is no run, since its findings must be counted."""
    reasons = [Reason(found.line, found.rule, found.message) for found in findings]
    path, protocol = checked.target.path, findings[0].protocol
    return RunReview(path, 1, protocol, "", "", NOT_CHECKED, reasons, [], None, [], [], [], None, findings)


def reviews_in(checked: Checked, whole: Checked) -> list[RunReview]:
    """`whole` is the same text, checked with nothing hidden."""
    reviewer = _Reviewer(whole)
    visible = reviewer.share(checked.report)
    every = visible if whole is checked else reviewer.share(whole.report)
    reviews = []
    for subject, summary in reviewer.summaries.items():
        shown, with_hidden = visible.get(subject, []), every.get(subject, [])
        if summary.is_run or shown or with_hidden:
            review = reviewer.review(subject.grammar.name, summary, shown, with_hidden)
            hidden = set(with_hidden).difference(shown)
            silenced = [(_silencer(checked.checker, found.rule), found.rule) for found in hidden]
            reviews.append(review._replace(silenced=sorted(silenced)))
    return reviews


def _silencer(checker: Checker, rule: str) -> str:
    if checker.settings.draft and _has(rule, Trait.NOT_IN_DRAFTS):
        return "--draft"
    return "--select or --ignore" if checker.settings.levels.get(rule) is Level.OFF else BY_COMMENTS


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
        stated = {key: value.text for key, value in checked.report.reading.context.front_matter.items()}
        self.agent = stated.get("agent", "")
        self.origin = Origin(excerpt(stated.get("model", ""), NAME_WIDTH), time=in_utc(stated.get("date", "")))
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
        faulty = sorted(self._offset(found) for found in faults if not _has(found.rule, Trait.ABOUT_A_NEIGHBOUR))
        return RunReview(
            path=self.path,
            line=self._line(summary.span.start),
            protocol=protocol,
            variant=summary.variant,
            agent=excerpt(summary.agent or self.agent, NAME_WIDTH),
            status=status,
            reasons=reasons,
            steps=[self._step(step, faulty) for step in summary.steps],
            decision=_trimmed(summary.decision) if summary.decision else None,
            open_failures=[self._note(failure.note) for failure in summary.failures if self._is_open(failure)],
            skips=sorted(map(self._note, summary.skips)),
            exceptions=list(map(self._note, summary.exceptions)),
            metrics=measure(summary.thoughts) if summary.thoughts else None,
            findings=findings,
            origin=self.origin,
            phases=presence_of(summary.steps) if summary.phases is None else summary.phases,
        )

    def _status(self, summary: Summary, findings: list[Diagnostic], unread: list[Note]) -> tuple[str, list[Reason]]:
        causes = [found for found in findings if not summary.is_read or self._makes_incomplete(found, summary)]
        if causes or not summary.is_read:
            reasons = [self._reason(self._offset(found), found.rule, found.message) for found in causes]
            return INCOMPLETE if summary.is_read else NOT_CHECKED, reasons
        reasons = [self._reason(span.start, None, why) for span, why in (*unread, *summary.unjudged)]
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

    def _offset(self, found: Diagnostic) -> int:
        return self.source.line_starts[found.line - 1] + found.column - 1

    def _reason(self, offset: int, rule: str | None, message: str) -> Reason:
        line = self._line(offset)
        quote = line_around(self.source.text, self.source.line_starts[line - 1], offset)
        return Reason(line, rule, message, excerpt=quote)

    def _note(self, note: Note) -> NoteRow:
        return NoteRow(self._line(note.span.start), excerpt(note.text, _NOTE_WIDTH))

    def _step(self, step: Step, faulty: list[int]) -> StepRow:
        state, extent = step.state, step.extent
        if state in ("done", "planned") and extent and _holds(faulty, extent.start, max(extent.end - 1, extent.start)):
            state = "faulty"
        line = self._line(step.span.start) if step.span else None
        return StepRow(step.name, state, line, excerpt(step.text, _NOTE_WIDTH), step.colour)


def _trimmed(decision: Decision) -> Decision | None:
    """A choice that is only stated may be long, blank or a placeholder."""
    choice, matrix = decision.choice, decision.matrix if isinstance(decision.matrix, Matrix) else None
    if not choice.strip() or has_placeholder(choice):
        if not (matrix and (by_scores := matrix.decision())):
            return None
        decision = by_scores
    flips = flips_of(matrix) if matrix else ()
    return decision._replace(choice=excerpt(decision.choice, _CHOICE_WIDTH), flips=flips, matrix=None)


def in_utc(time: str) -> str:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(time.replace("/", "-"))
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    return ""
