"""What a reviewer wants to know of each run, as plain values. `report` prints them."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import TypeVar

from thoughtlint.engine.diagnostics import Diagnostic
from thoughtlint.model.summary import Decision, Presence, State
from thoughtlint.report.links import Link, no_link
from thoughtlint.report.metrics import ThoughtMetrics, add_up
from thoughtlint.report.scope import Scope
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted
from thoughtlint.transcripts.formats.messages import NUMBERED_SESSION

COMPLETE, INCOMPLETE, NOT_CHECKED, NOT_JUDGED = "complete", "INCOMPLETE_REASONING", "not checked", "not judged"
BY_COMMENTS = "comments"

Key = TypeVar("Key")


class StepRow(NamedTuple):
    """A `Step`, at its line."""

    name: str
    state: State
    line: int | None
    text: str
    colour: str


class NoteRow(NamedTuple):
    line: int
    text: str
    path: str = ""  # Only in a plan.


class Reason(NamedTuple):
    line: int
    rule: str | None  # None where no finding says it.
    message: str
    path: str = ""  # Only in a plan.
    excerpt: str = ""


class Progress(NamedTuple):
    tasks: int
    done: int
    started: int
    skipped: int
    open: int

    def __str__(self) -> str:
        if not self.tasks:
            return "no tasks yet"
        others = [
            f"{count} {state}" for state, count in (("started", self.started), ("skipped", self.skipped)) if count
        ]
        return ", ".join([f"{self.done} of {counted(self.tasks, 'task')} done", *others])


class PlanRow(NamedTuple):
    path: str
    line: int
    text: str
    id: str = ""


class Plan(NamedTuple):
    """What is told of a run that spans files."""

    files: list[str]
    progress: Progress | None  # None where its grammar has no tasks.
    questions: list[PlanRow]
    uncited: dict[str, list[PlanRow]]  # By what should cite them, as in `task`.
    unread: dict[str, str]  # By path, why a file of it could not be read.

    @property
    def rows(self) -> dict[str, list[PlanRow]]:
        return {"open question": self.questions} | {f"no {entry} cites": rows for entry, rows in self.uncited.items()}


class Origin(NamedTuple):
    """Of a run in a transcript. Front matter may give a model and a date."""

    model: str = ""
    session: str = ""
    turn: int = 0
    time: str = ""  # ISO 8601, in UTC.

    @property
    def week(self) -> str:
        """The date of its Monday."""
        if not self.time:
            return ""
        day = date.fromisoformat(self.time[:10])
        return str(day - timedelta(day.weekday()))


class Concern(NamedTuple):
    """A finding, or something else that a reviewer should look at."""

    level: str  # A finding's, or `note`.
    rule: str | None
    message: str
    path: str
    line: int
    excerpt: str = ""  # Of a transcript, only ever the assistant's reasoning.
    is_cause: bool = False  # Of the run's status.


class RunReview(NamedTuple):
    path: str
    line: int
    protocol: str
    variant: str
    agent: str
    status: str
    reasons: list[Reason]  # Why it has that status.
    steps: list[StepRow]
    decision: Decision | None
    open_failures: list[NoteRow]
    skips: list[NoteRow]
    exceptions: list[NoteRow]
    metrics: ThoughtMetrics | None
    findings: list[Diagnostic]
    origin: Origin = Origin()
    plan: Plan | None = None
    concerns: Sequence[Concern] = ()  # Every finding, and the notes. The causes first, then the gravest.
    phases: Mapping[str, Presence] = {}  # Those that it has or owes, in the grammar's order.
    silenced: Sequence[tuple[str, str]] = ()  # For each hidden finding, what hides it and its rule.
    anchor: str = ""  # Letters, digits and dashes. No other run of the report has it.

    @property
    def needs_attention(self) -> bool:
        """A baseline or a flag is the team's word that a gap is known. A comment may be only the author's."""
        accepted = {rule for cause, rule in self.silenced if cause != BY_COMMENTS}
        return self.status == NOT_CHECKED or any(
            concern.rule not in accepted if concern.level == "note" else concern.is_cause or concern.level != "info"
            for concern in self.concerns
        )

    @property
    def session(self) -> str:
        """A name that no other session of the report has."""
        name = self.origin.session
        return f"{name} of {self.path}" if name.startswith(NUMBERED_SESSION) else name or self.path

    def place(self, line: int, path: str | None) -> str:
        """In a plan, a line needs its file."""
        return f"{os.path.basename(path)}:{line}" if self.plan and path else f"line {line}"

    def told(self, row: NoteRow | PlanRow) -> str:
        id = row.id if isinstance(row, PlanRow) else ""
        return f"{': '.join(filter(None, (id, row.text)))} ({self.place(row.line, row.path)})"

    @property
    def caption(self) -> str:
        model, session, turn, _ = self.origin
        author = f"{self.agent} ({model})" if self.agent and model else self.agent or model
        parts = (self.kind, author and f"by {author}", session and f"session {session}", turn and f"turn {turn}")
        return ", ".join(part for part in parts if isinstance(part, str) and part)

    @property
    def kind(self) -> str:
        return f"{self.protocol} ({self.variant})" if self.variant else self.protocol

    @property
    def notes(self) -> dict[str, list[NoteRow]]:
        return {"open failure": self.open_failures, "skip": self.skips, "exception": self.exceptions}


class Tally:
    """The sums over some runs."""

    def __init__(self, runs: list[RunReview]) -> None:
        findings = [found for run in runs for found in run.findings]
        self.runs = len(runs)
        self.members = runs
        self.statuses = Counter(run.status for run in runs)
        self.levels: Counter[str] = Counter(found.level for found in findings)
        self.rules = Counter(found.rule for found in findings)
        self.metrics = add_up([run.metrics for run in runs if run.metrics])


def runs_by(runs: Iterable[RunReview], key: Callable[[RunReview], Key]) -> dict[Key, list[RunReview]]:
    """In the order of each group's first run."""
    groups: dict[Key, list[RunReview]] = {}
    for run in runs:
        groups.setdefault(key(run), []).append(run)
    return groups


def grouped(runs: Iterable[RunReview], key: Callable[[RunReview], Key]) -> dict[Key, Tally]:
    return {name: Tally(own) for name, own in runs_by(runs, key).items()}


class Review:
    def __init__(
        self,
        runs: list[RunReview],
        files_read: int,
        files_with_reasoning: int,
        problems: list[str],
        hidden: int = 0,
        scope: Scope | None = None,
        link: Link = no_link,
    ) -> None:
        self.runs = runs
        self.scope = scope or Scope()
        self.link = link
        self.files_read = files_read
        self.files_with_reasoning = files_with_reasoning
        self.problems = problems  # Files that could not be read.
        self.total = Tally(runs)
        self.hidden = hidden  # The findings that a baseline accepts.
        self.agents = grouped(sorted(runs, key=lambda run: (not run.agent, run.agent)), lambda run: run.agent)
        dated = sorted(runs, key=lambda run: run.origin.time)
        self.models = grouped(
            (run for run in dated if run.origin.turn or run.origin.model), lambda run: run.origin.model
        )
        self.sessions = grouped((run for run in dated if run.origin.turn), lambda run: run.session)
        self.weeks = grouped((run for run in dated if run.origin.time), lambda run: run.origin.week)

    @property
    def groups(self) -> dict[str, dict[str, Tally]]:
        """Those that tell something, by what they are groups of."""
        every = {"agent": self.agents, "model": self.models, "week": self.weeks, "session": self.sessions}
        return {kind: groups for kind, groups in every.items() if any(groups)}

    @property
    def remarks(self) -> list[str]:
        return [f"The baseline hides {counted(self.hidden, 'finding')}."] if self.hidden else []

    @property
    def attention(self) -> list[RunReview]:
        return [run for run in self.worst_first if run.needs_attention]

    @property
    def headline(self) -> str:
        if count := len(self.attention):
            return f"{count} of {counted(len(self.runs), 'run')} {'needs' if count == 1 else 'need'} attention"
        if self.problems:
            return "not everything could be read"
        return "no run needs attention" if self.runs else "no reasoning was found"

    @cached_property
    def worst_first(self) -> list[RunReview]:
        def calmness(run: RunReview) -> tuple[bool, ...]:
            levels = {found.level for found in run.findings}
            is_whole = run.status in (COMPLETE, NOT_JUDGED)
            return not run.needs_attention, is_whole, "error" not in levels, "warning" not in levels

        return sorted(self.runs, key=calmness)
