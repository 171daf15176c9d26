"""A plan is one run, however many files it spans."""

import os
from collections import Counter

from thoughtlint.files.batch import Checked
from thoughtlint.model.ids import Definition, RunFile, RunIds, TaskState, ids_among
from thoughtlint.report.model import (
    COMPLETE,
    INCOMPLETE,
    NOT_CHECKED,
    NOT_JUDGED,
    Plan,
    PlanRow,
    Progress,
    Reason,
    RunReview,
    StepRow,
)
from thoughtlint.text.span import Span
from thoughtlint.text.words import excerpt

_WIDTH = 160
_WORST_FIRST = (NOT_CHECKED, INCOMPLETE, NOT_JUDGED, COMPLETE)


def with_plans(checked: Checked, reviews: list[RunReview]) -> list[RunReview]:
    """Each file of a plan sees all of it, so one that is named alone still shows the whole."""
    plans = {
        ids.grammar.name: _PlanReader(checked, ids).plan() for ids in ids_among(checked.report.subjects) if ids.own.spec
    }
    return [review._replace(plan=plans.get(review.protocol)) for review in reviews] if plans else reviews


class _PlanReader:
    def __init__(self, checked: Checked, ids: RunIds) -> None:
        self._ids = ids
        self._source = checked.report.source
        self._folder = checked.target.path.removesuffix(os.path.basename(checked.target.path))

    def _beside(self, name: str) -> str:
        return self._folder + name

    def plan(self) -> Plan:
        ids = self._ids
        return Plan(
            files=[self._beside(file.name) for file in ids.files],
            progress=self._progress(),
            questions=[self._row(file, one.span, one.text) for file in ids.files for one in ids.questions_in(file)],
            uncited=self._uncited(),
            unread={self._beside(name): cause for name, cause in ids.unread.items()},
        )

    def _progress(self) -> Progress | None:
        lists = [name for name, spec in self._ids.grammar.traced.items() if spec.checkboxes]
        states = Counter(task.state for name in lists for task in self._ids.definitions(name) if task.state)
        counts = (states[state] for state in (TaskState.DONE, TaskState.STARTED, TaskState.SKIPPED, TaskState.OPEN))
        return Progress(states.total(), *counts) if lists else None

    def _uncited(self) -> dict[str, list[PlanRow]]:
        ids = self._ids
        rows: dict[str, list[PlanRow]] = {}
        for tasks in ids.grammar.traced.values():
            home = ids.home_of(tasks.covers)
            if not home or not ids.definitions(tasks.name):
                continue
            left = ids.uncovered(tasks)
            # Tasks need not cite the other lists there. Where they cite most of one, the rest stands out.
            for name, other in ids.grammar.traced.items():
                if other.file == ids.grammar.traced[tasks.covers].file and name != tasks.covers and not other.under:
                    left += self._few_uncited(name, tasks.name)
            for item in sorted(left, key=lambda item: item.span.start):
                rows.setdefault(tasks.item, []).append(self._row(home, item.span, item.text, item.name))
        return rows

    def _few_uncited(self, kind: str, tasks: str) -> list[Definition]:
        home, answers = self._ids.home_of(kind), self._ids.home_of(tasks)
        if not home or not answers or answers.ids.is_cut_short:
            return []
        citing = self._ids.citing(tasks)
        items = [item for item in home.ids.by_id.values() if item.spec.name == kind and not item.is_struck]
        left = [item for item in items if item not in citing]
        return left if 2 * len(left) < len(items) else []

    def _row(self, file: RunFile, span: Span, text: str, id: str = "") -> PlanRow:
        source = file.elsewhere.source if file.elsewhere else self._source
        return PlanRow(self._beside(file.name), source.line_of(span.start) + 1, excerpt(text, _WIDTH), id)


def joined(reviews: list[RunReview]) -> list[RunReview]:
    """The reviews of a plan's files become one, where the first stood."""
    groups: dict[object, list[RunReview]] = {}
    for at, review in enumerate(reviews):
        key = (review.protocol, os.path.dirname(os.path.abspath(review.path))) if review.plan else at
        groups.setdefault(key, []).append(review)
    return [_as_one(parts, parts[0].plan) if parts[0].plan else parts[0] for parts in groups.values()]


def _as_one(parts: list[RunReview], plan: Plan) -> RunReview:
    places = {os.path.basename(path): at for at, path in enumerate(plan.files)}
    parts = sorted(parts, key=lambda part: places.get(os.path.basename(part.path), len(places)))
    findings = [found for part in parts for found in part.findings]
    checked = dict.fromkeys(os.path.basename(part.path) for part in parts)
    faulty = {os.path.basename(found.path or "") for found in findings if found.level != "info"}
    unread = [Reason(1, None, f"It could not be read: {cause}.", path) for path, cause in plan.unread.items()]
    status = min([*(part.status for part in parts), NOT_JUDGED if unread else COMPLETE], key=_WORST_FIRST.index)
    reasons = [reason._replace(path=part.path) for part in parts if part.status == status for reason in part.reasons]
    return parts[0]._replace(
        agent=next((part.agent for part in parts if part.agent), ""),
        status=status,
        reasons=list(dict.fromkeys(reasons or (unread if status == NOT_JUDGED else []))),
        steps=[StepRow(name, "faulty" if name in faulty else "done", 1, "", "") for name in checked],
        decision=next((part.decision for part in parts if part.decision), None),
        open_failures=[note._replace(path=part.path) for part in parts for note in part.open_failures],
        skips=[note._replace(path=part.path) for part in parts for note in part.skips],
        exceptions=[note._replace(path=part.path) for part in parts for note in part.exceptions],
        findings=findings,
        origin=next((part.origin for part in parts if any(part.origin)), parts[0].origin),
        phases={name: state for part in parts for name, state in part.phases.items()},
        silenced=[hidden for part in parts for hidden in part.silenced],
    )
