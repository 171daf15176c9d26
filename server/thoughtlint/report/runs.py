"""From a checked file to the review of each of its runs."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.diagnostics import Diagnostic, diagnostics_of
from thoughtlint.engine.report import Report
from thoughtlint.files.batch import Checked
from thoughtlint.grammar.model import UNKNOWN, Grammar
from thoughtlint.model.failures import MissingRun, ReadFailure
from thoughtlint.model.findings import Trait
from thoughtlint.model.items import Mark
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.record import Record
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.deep_reasoning.audit import Audit
from thoughtlint.protocols.deep_reasoning.run import DeepRun
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.registry import all_rules
from thoughtlint.protocols.sequential_thinking.run import SYNTHESIZE, VALIDATE, ThinkingRun
from thoughtlint.protocols.thought_protocol.run import GOAL, ThoughtRun
from thoughtlint.reading.data.runs import is_unread
from thoughtlint.report.decisions import decision_of
from thoughtlint.report.metrics import EXCEPTION, ThoughtMetrics, measure
from thoughtlint.report.model import (
    COMPLETE,
    INCOMPLETE,
    NOT_CHECKED,
    NOT_JUDGED,
    Note,
    Reason,
    RunReview,
    State,
    Step,
)
from thoughtlint.settings.model import Level
from thoughtlint.syntax.tree import Node
from thoughtlint.text.span import Span
from thoughtlint.text.words import excerpt

_RUNS = (Run, Matrix, Chain, Audit, MissingRun, ReadFailure)
_LEAVE_A_FAILURE_OPEN = ("check-unresolved", "failure-ignored", "exception-unaddressed")
_INCOMPLETE_ONCE_RAISED = ("trade-off-missing",)
_ABOUT_A_NEIGHBOUR = ("phase-skipped", "run-unfinished")
_RATING = "synthesis_quality"
_WIDTH = 160


def review_runs(checked: Checked, configured: Mapping[str, Level]) -> list[RunReview]:
    """`configured` has the levels that the config sets, before any flag."""
    if checked.is_grammar:  # It is no run, but its findings must be counted.
        findings = diagnostics_of(checked.report, checked.target.path)
        trouble = ReadFailure(Grammar({"name": findings[0].protocol}), "", Span.fixed(0, 0), "")
        return [_Reviewer(checked).review(trouble, findings, findings)]
    whole = _checked_in_full(checked, configured)
    reviewer, shown = _Reviewer(whole), _share_findings(whole, checked.report)
    every = shown if whole is checked else _share_findings(whole, whole.report)
    subjects = sorted(every | shown, key=_start_of)
    return [reviewer.review(subject, shown.get(subject, []), every.get(subject, [])) for subject in subjects]


def _checked_in_full(checked: Checked, configured: Mapping[str, Level]) -> Checked:
    """Flags and comments hide findings, and make no run complete."""
    settings, info, reading = checked.checker.settings, checked.checker.info, checked.report.reading
    levels = {**configured, **{name: level for name, level in settings.levels.items() if level is not Level.OFF}}
    may_hide = settings.draft or levels != settings.levels or (settings.suppressions and reading.directives)
    if checked.document.too_large or not may_hide:
        return checked
    # Without suppressions, a declaration from outside would win over the file's own.
    protocol = settings.protocol and (reading.context.declared or settings.protocol)
    settings = settings._replace(draft=False, levels=levels, suppressions=False, protocol=protocol)
    checker = Checker(info.name, checked.checker.format, settings, info.read_file)
    report = checker.check(checked.report.source)
    return checked._replace(checker=checker, report=report) if report.subjects else checked


def _share_findings(checked: Checked, found_in: Report) -> dict[Subject, list[Diagnostic]]:
    """Every finding goes to exactly one run, so that the report's counts are those of `check`."""
    report = checked.report
    runs: list[Subject] = sorted((part for part in report.subjects if isinstance(part, _RUNS)), key=_start_of)
    starts = [_start_of(run) for run in runs]
    sources = {(start, rule): subject for subject in report.subjects for start, rule in _verdict_of(subject)}

    def host(start: int, rule: str) -> Subject:
        source = sources.get((start, rule))
        if isinstance(source, _RUNS):
            return source
        if isinstance(source, Record):  # The mapping around some runs, or one too broken to hold any.
            first = bisect_left(starts, source.node.span.start)
            return runs[first] if first < len(runs) and starts[first] < source.node.span.end else source
        return runs[max(bisect_right(starts, start) - 1, 0)] if runs else source or report.subjects[0]

    shares: dict[Subject, list[Diagnostic]] = {run: [] for run in runs}
    for finding, diagnostic in zip(found_in.findings, diagnostics_of(found_in, checked.target.path), strict=True):
        shares.setdefault(host(finding.start, finding.rule), []).append(diagnostic)
    return shares


def _verdict_of(subject: Subject) -> list[tuple[int, str]]:
    """Where each rule fired on it, whether or not a comment silenced that."""
    return [(hit.finding.span.start, hit.rule.name) for hit in subject.cached_findings or ()]


def _start_of(subject: Subject) -> int:
    if isinstance(subject, Run | Matrix):
        return subject.header.start
    if isinstance(subject, Chain | MissingRun | ReadFailure):
        return subject.span.start
    node = _node_of(subject)
    return node.span.start if node else 0


def _node_of(subject: Subject) -> Node | None:
    """The mapping that it was read from, in YAML or JSON."""
    if isinstance(subject, Record | Chain):
        return subject.node
    if isinstance(subject, ThoughtRun) and subject.envelope:
        return subject.envelope.get("thought_log") or subject.envelope
    return subject.record.node if isinstance(subject, Run | Audit) and subject.record else None


class _Reviewer:
    def __init__(self, checked: Checked) -> None:
        self.path = checked.target.path
        self.source = checked.report.source
        self.front_matter = checked.report.reading.context.front_matter
        self.levels = checked.checker.settings.levels

    def review(self, subject: Subject, findings: list[Diagnostic], with_hidden: list[Diagnostic]) -> RunReview:
        status, reasons = self._status(subject, with_hidden)
        run = subject if isinstance(subject, Run) else None
        return RunReview(
            path=self.path,
            line=self._line(_start_of(subject)),
            protocol=subject.grammar.name,
            variant=run.variant if run and run.variant != run.grammar.title else "",
            agent=self._agent(subject),
            status=status,
            reasons=reasons,
            steps=list(self._steps(subject, with_hidden)),
            decision=decision_of(subject),
            open_failures=list(self._open_failures(run)) if run else [],
            skips=sorted(self._skips(run)) if run else [],
            exceptions=list(self._exceptions(run)) if run else [],
            metrics=self._metrics(run) if isinstance(run, ThoughtRun) else None,
            findings=findings,
        )

    def _status(self, subject: Subject, findings: list[Diagnostic]) -> tuple[str, list[Reason]]:
        unread = isinstance(subject, ReadFailure)
        if unread or (findings := [found for found in findings if self._makes_incomplete(found, subject)]):
            reasons = [Reason(found.line, found.rule, found.message) for found in findings]
            return NOT_CHECKED if unread else INCOMPLETE, reasons
        reasons = [
            Reason(self._line(matrix.header.start), None, why)
            for matrix in _matrices_of(subject)
            if matrix.criteria and (why := matrix.why_not_judged)
        ]
        reasons += [
            Reason(self._line(phase.header.start), None, "A line of this run could not be read.")
            for phase in (subject.phases if isinstance(subject, Run) else ())
            if is_unread(phase)
        ]
        return NOT_JUDGED if reasons else COMPLETE, reasons

    def _line(self, offset: int) -> int:
        return self.source.line_of(offset) + 1

    def _note(self, offset: int, text: str) -> Note:
        return Note(self._line(offset), excerpt(text, _WIDTH))

    def _makes_incomplete(self, found: Diagnostic, subject: Subject) -> bool:
        """An info does so only where it is a gap that the config has made quieter."""
        rule = all_rules()[found.rule]
        if rule.name == "goal-missing":  # It also speaks of a Goal that only comes late.
            return isinstance(subject, Run) and subject.first(GOAL) is None
        if found.level == "info":
            return (
                Trait.INCOMPLETE in rule.traits
                and rule.level is not Level.INFO
                and self.levels.get(rule.name) is Level.INFO
            )
        return Trait.INCOMPLETE in rule.traits or rule.name in _INCOMPLETE_ONCE_RAISED

    def _stated(self, subject: Subject, key: str) -> str:
        """What the run's own record says under that key, else the file's front matter."""
        if node := _node_of(subject):
            return node.word(key) or node.word("metadata", key) or node.word("metrics", key)
        return self.front_matter[key].text if key in self.front_matter else ""

    def _agent(self, subject: Subject) -> str:
        named = subject.agent if isinstance(subject, ThoughtRun) else None
        return excerpt(named.text if named else self._stated(subject, "agent"))

    def _steps(self, subject: Subject, findings: list[Diagnostic]) -> Iterator[Step]:
        if isinstance(subject, Chain):
            yield from (Step(stage.sign or "?", "done", self._line(stage.span.start)) for stage in subject.stages)
        elif isinstance(subject, MissingRun):
            yield from (Step(spec.short, "missing") for spec in subject.grammar.sequence("") if spec.required)
        elif isinstance(subject, Run):
            faults = (found for found in findings if found.level != "info" and found.rule not in _ABOUT_A_NEIGHBOUR)
            faulty_lines = sorted(found.line for found in faults)
            gaps = {gap.before: gap.slots for gap in subject.order.gaps}
            for phase in subject.phases:
                yield from (Step(slot.spec.short, "missing") for slot in gaps.get(phase, ()))
                line = self._line(phase.header.start)
                yield Step(_name_of(phase), self._state(phase, faulty_lines), line, excerpt(phase.text, _WIDTH))
            yield from (Step(slot.spec.short, "missing") for slot in subject.order.remaining)

    def _state(self, phase: Phase, faulty_lines: list[int]) -> State:
        if phase.skipped_with_notice:
            return "skipped"
        first, last = self._line(phase.extent.start), self._line(max(phase.extent.end - 1, phase.extent.start))
        return "faulty" if bisect_left(faulty_lines, first) < bisect_right(faulty_lines, last) else "done"

    def _open_failures(self, run: Run) -> Iterator[Note]:
        unresolved = {start for start, rule in _verdict_of(run) if rule in _LEAVE_A_FAILURE_OPEN}
        if isinstance(run, ThinkingRun):
            passes = run.named(VALIDATE)
            concluded = any(plan.judged and not plan.placeholders for plan in run.named(SYNTHESIZE))
            for phase in passes:
                for check in phase.items("checks"):
                    awaits_plan = not concluded and phase is passes[-1] and check.mark in (Mark.FAIL, Mark.PARTIAL)
                    if awaits_plan or check.span.start in unresolved:
                        yield self._note(check.span.start, check.title)
        elif unresolved:
            for phase in run.phases:
                if any(phase.extent.start <= start < phase.extent.end for start in unresolved):
                    yield self._note(phase.header.start, phase.text)

    def _skips(self, run: Run) -> Iterator[Note]:
        for gap in run.order.gaps:
            names = dict.fromkeys(slot.spec.short for slot in gap.slots)
            yield self._note(gap.before.header.start, f"{', '.join(names)}, with no notice")
        for notice in run.notices if isinstance(run, DeepRun) else ():
            skipped = ", ".join(spec.short for spec in notice.specs) or "A phase"
            yield self._note(notice.span.start, f"{skipped}: {notice.reason.text if notice.reason else 'no reason'}")

    def _exceptions(self, run: Run) -> Iterator[Note]:
        for phase in run.phases:
            tag = phase.values.get("tag")
            if phase.spec.name == EXCEPTION or (tag and tag.text.capitalize() == EXCEPTION):
                yield self._note(phase.header.start, phase.text)

    def _metrics(self, run: ThoughtRun) -> ThoughtMetrics:
        """A rating stands on a logged thought, or is given for the whole log."""
        own = (phase.origin.word(_RATING) for phase in reversed(run.phases) if isinstance(phase.origin, Node))
        rating = next(filter(None, own), "") or self._stated(run, _RATING)
        types = ["Unknown" if phase.spec is UNKNOWN else phase.spec.name for phase in run.phases]
        return measure(types, _as_rating(rating))


def _matrices_of(subject: Subject) -> list[Matrix]:
    if isinstance(subject, Matrix):
        return [subject]
    return [part for part in subject.parts if isinstance(part, Matrix)]


def _name_of(phase: Phase) -> str:
    return excerpt(phase.name.text, 30) or "?" if phase.spec is UNKNOWN else phase.spec.short


def _as_rating(written: str) -> float | str | None:
    try:
        number = float(written)
    except ValueError:
        return excerpt(written) or None
    return number if math.isfinite(number) and abs(number) < 1e9 else excerpt(written)
