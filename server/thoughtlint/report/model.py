"""What a reviewer wants to know of each run, as plain values. `report` prints them."""

from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from thoughtlint.engine.diagnostics import Diagnostic
from thoughtlint.model.summary import Decision, State
from thoughtlint.report.metrics import ThoughtMetrics, add_up

COMPLETE, INCOMPLETE, NOT_CHECKED, NOT_JUDGED = "complete", "INCOMPLETE_REASONING", "not checked", "not judged"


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


class Reason(NamedTuple):
    line: int
    rule: str | None  # None where no finding says it.
    message: str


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
        self.statuses = Counter(run.status for run in runs)
        self.levels: Counter[str] = Counter(found.level for found in findings)
        self.rules = Counter(found.rule for found in findings)
        self.metrics = add_up([run.metrics for run in runs if run.metrics])


class Review:
    def __init__(self, runs: list[RunReview], files_read: int, files_with_reasoning: int, problems: list[str]) -> None:
        self.runs = runs
        self.files_read = files_read
        self.files_with_reasoning = files_with_reasoning
        self.problems = problems  # Files that could not be read.
        self.total = Tally(runs)
        by_agent: dict[str, list[RunReview]] = {}
        for run in sorted(runs, key=lambda run: (not run.agent, run.agent)):
            by_agent.setdefault(run.agent, []).append(run)
        self.agents = {agent: Tally(own) for agent, own in by_agent.items()}

    @property
    def worst_first(self) -> list[RunReview]:
        def urgency(run: RunReview) -> tuple[bool, bool]:
            return run.status == COMPLETE, all(found.level == "info" for found in run.findings)

        return sorted(self.runs, key=urgency)


def sentence_of(decision: Decision) -> str:
    choice, margin, rival, scores, stated = decision
    if margin is None:
        return choice
    if not choice:
        return f"a tie between {scores[0].option} and {scores[1].option}"
    choice = choice if stated else f"the scores favour {choice}"
    if not margin:
        return f"{choice}, level with {rival}"
    return f"{choice}, {figure(abs(margin))} {'ahead of' if margin > 0 else 'behind'} {rival}"


def figure(number: Decimal | float) -> str:
    return f"{number:.3f}".rstrip("0").rstrip(".")
