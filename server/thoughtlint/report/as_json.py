"""The report for programs. `docs/report.md` lists its keys."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from thoughtlint.model.summary import Decision
from thoughtlint.report.links import Link
from thoughtlint.report.metrics import Sequences, ThoughtMetrics, commonest
from thoughtlint.report.model import (
    COMPLETE,
    INCOMPLETE,
    NOT_CHECKED,
    NOT_JUDGED,
    NoteRow,
    Plan,
    PlanRow,
    Reason,
    Review,
    RunReview,
    StepRow,
    Tally,
    grouped,
)
from thoughtlint.report.skips import Grid, Row, grids_of

Json = dict[str, Any]


def as_json(review: Review) -> str:
    whole = {
        "format": 1,
        "files_read": review.files_read,
        "files_with_reasoning": review.files_with_reasoning,
        "not_read": [{"message": problem} for problem in review.problems],
        "hidden_by_baseline": review.hidden,
        "total": _tally(review.total),
        "agents": [{"agent": agent or None, **_tally(tally)} for agent, tally in review.agents.items()],
        "models": [{"model": model or None, **_tally(tally)} for model, tally in review.models.items()],
        "weeks": [{"week": week, **_tally(tally)} for week, tally in review.weeks.items()],
        "sessions": [_session(session, tally) for session, tally in review.sessions.items()],
        "checked": review.scope._asdict(),
        "attention": [run.anchor for run in review.attention],
        "skips": [_grid(grid) for grid in grids_of(review.runs)],
        "runs": [_run(run, review.link) for run in review.runs],
    }
    return json.dumps(whole, indent=2) + "\n"


def _session(session: str, tally: Tally) -> Json:
    """A subagent's file has turns of its own."""
    turns = grouped(tally.members, lambda run: (run.path, run.origin.turn))
    rows = [{"path": path, "turn": turn, **_tally(own)} for (path, turn), own in turns.items()]
    return {"session": session, **_tally(tally), "turns": rows}


def _tally(tally: Tally) -> Json:
    return {
        "runs": tally.runs,
        "complete": tally.statuses[COMPLETE],
        "incomplete": tally.statuses[INCOMPLETE],
        "not_checked": tally.statuses[NOT_CHECKED],
        "not_judged": tally.statuses[NOT_JUDGED],
        "errors": tally.levels["error"],
        "warnings": tally.levels["warning"],
        "infos": tally.levels["info"],
        "findings_by_rule": dict(tally.rules.most_common()),
        "metrics": _metrics(tally.metrics) if tally.metrics else None,
    }


def _grid(grid: Grid) -> Json:
    def counts(row: Row) -> Json:
        phases = {phase: cell._asdict() for phase, cell in row.cells.items()}
        return {"runs": row.runs, "with_missing": row.with_missing, "with_skipped": row.with_skipped, "phases": phases}

    groups = grid.authors | {"week": grid.weeks}
    rows = {f"{kind}s": [{kind: row.name or None, **counts(row)} for row in own] for kind, own in groups.items()}
    return {"protocol": grid.protocol, "total": counts(grid.total), **rows}


def _run(run: RunReview, link: Link) -> Json:
    return {
        "anchor": run.anchor,
        "url": link(run.path, run.line),
        "path": run.path,
        "line": run.line,
        "protocol": run.protocol,
        "variant": run.variant or None,
        "agent": run.agent or None,
        **{key: value or None for key, value in run.origin._asdict().items()},
        "status": run.status.replace(" ", "_"),
        "reasons": _placed(run.reasons),
        "phases": [_step(step) for step in run.steps],
        "decision": _decision(run.decision) if run.decision else None,
        "open_failures": _placed(run.open_failures),
        "skips": _placed(run.skips),
        "exceptions": _placed(run.exceptions),
        "metrics": _metrics(run.metrics) if run.metrics else None,
        "plan": _plan(run.plan) if run.plan else None,
        "findings": [found.as_json() for found in run.findings],
        "concerns": [one._asdict() | {"url": link(one.path, one.line)} for one in run.concerns],
    }


def _step(step: StepRow) -> Json:
    """Programs rely on the four values of `state`."""
    is_planned = step.state == "planned"
    return {"name": step.name, "state": "done" if is_planned else step.state, "line": step.line, "planned": is_planned}


def _placed(rows: Sequence[Reason | NoteRow | PlanRow]) -> list[Json]:
    """Only those of a plan have a `path`, and only its items an `id`."""
    return [
        {
            key: value
            for key, value in row._asdict().items()
            if key != "excerpt" and (value or key not in ("path", "id"))
        }
        for row in rows
    ]


def _plan(plan: Plan) -> Json:
    return {
        "files": plan.files,
        "progress": plan.progress._asdict() if plan.progress else None,
        "open_questions": _placed(plan.questions),
        "without_task": _placed([row for rows in plan.uncited.values() for row in rows]),
    }


def _decision(decision: Decision) -> Json:
    return {
        "choice": decision.choice or None,
        "stated": decision.stated,
        "margin": None if decision.margin is None else round(float(decision.margin), 6),
        "rival": decision.rival or None,
        "scores": [score._asdict() | {"total": round(float(score.total), 6)} for score in decision.scores],
        "favoured": decision.favoured,
        "lowest_wins": decision.lowest_wins,
        "flips": [flip._asdict() | {"option": flip.option or None} for flip in decision.flips],
    }


def _metrics(metrics: ThoughtMetrics) -> Json:
    def listing(sequences: Sequences) -> list[Json]:
        return [{"types": types, "count": count} for types, count in commonest(sequences)]

    return {
        "thoughts": metrics.thoughts,
        "thoughts_by_type": dict(metrics.types),
        "exception_rate": round(metrics.exception_rate, 4),
        "commonest_pairs": listing(metrics.pairs),
        "commonest_triples": listing(metrics.triples),
        "synthesis_quality": metrics.synthesis_quality,
    }
