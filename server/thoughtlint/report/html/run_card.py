"""One run on the page."""

from collections import Counter
from collections.abc import Iterator

from thoughtlint.report.decisions import sentence_of
from thoughtlint.report.html.filters import filtered_by
from thoughtlint.report.html.markup import Content, Markup, bar, facts, folded, spaced, tag
from thoughtlint.report.links import Link
from thoughtlint.report.metrics import describe
from thoughtlint.report.model import COMPLETE, INCOMPLETE, NOT_CHECKED, NOT_JUDGED, Concern, RunReview, StepRow
from thoughtlint.text.words import counted, listed

STATUS_CLASSES = {COMPLETE: "complete", INCOMPLETE: "incomplete", NOT_CHECKED: "unchecked", NOT_JUDGED: "unjudged"}
_STATE_WORDS = {
    "done": "✓ {}",
    "faulty": "! {}",
    "planned": "{} planned",
    "skipped": "{} skipped",
    "missing": "✗ {} missing",
}
_STEPS_SHOWN, _CONCERNS_SHOWN, _NOTES_SHOWN = 24, 3, 3


def place(path: str, line: int, link: Link) -> Markup:
    return tag("a.place", f"{path}:{line}", href=link(path, line), data_path=path, data_line=line)


def run_card(run: RunReview, link: Link) -> Markup:
    header = spaced(
        _status(run),
        tag("h3", place(run.path, run.line, link)),
        tag("a.anchor", "#", href=f"#{run.anchor}", aria_label="Link to this run"),
        tag("span.caption.quiet", ", ".join(filter(None, (run.caption, run.origin.time[:10])))),
    )
    parts = spaced(tag("header", header), _steps(run), _concerns(run, link), _facts(run))
    return tag("article.item.run", parts, id=run.anchor, **filtered_by(run))


def _status(run: RunReview) -> Markup:
    """A complete run with faults must not look sound."""
    if run.status != COMPLETE or not run.needs_attention:
        return tag(f"span.status.{STATUS_CLASSES[run.status]}", run.status)
    levels = Counter(concern.level for concern in run.concerns)
    counts = listed([counted(count, level) for level, count in levels.items()])
    return tag(f"span.status.{'error' if levels['error'] else 'warning'}", f"complete, with {counts}")


def _steps(run: RunReview) -> Content:
    """Of a long run, the first steps and the last."""
    steps, half = run.steps, _STEPS_SHOWN // 2
    if len(steps) <= _STEPS_SHOWN:
        return tag("p.steps", spaced(*map(_step, steps))) if steps else ""
    between = tag("span.quiet", f"… {len(steps) - _STEPS_SHOWN} more …")
    return tag("p.steps", spaced(*map(_step, steps[:half]), between, *map(_step, steps[-half:])))


def _step(step: StepRow) -> Markup:
    classes = ".".join(filter(None, (step.state, step.colour)))
    hint = f"line {step.line}: {step.text}".rstrip(": ") if step.line else None
    return tag(f"span.step.{classes}", _STATE_WORDS[step.state].format(step.name), title=hint)


def _concerns(run: RunReview, link: Link) -> Iterator[Markup]:
    rows = [_concern(concern, link) for concern in run.concerns]
    if rows:
        yield tag("ul.findings", rows[:_CONCERNS_SHOWN])
    if rest := rows[_CONCERNS_SHOWN:]:
        yield folded(counted(len(rest), "more finding"), tag("ul.findings", rest))


def _concern(concern: Concern, link: Link) -> Markup:
    said = spaced(tag(f"b.level.{concern.level}", concern.level), tag("span.message", concern.message))
    where = spaced(place(concern.path, concern.line, link), concern.rule or "")
    quoted = tag("pre", concern.excerpt) if concern.excerpt else ""
    return tag("li", spaced(tag("p", said), quoted, tag("p.quiet", where)), " ")


def _facts(run: RunReview) -> Iterator[Markup]:
    rows: list[tuple[str, Content]] = []
    if run.decision:
        rows.append(("decision", tag("a", sentence_of(run.decision), href=f"#decision-{run.anchor}")))
    if run.plan and (progress := run.plan.progress):
        rows.append(("progress", (bar(progress.done / max(progress.tasks, 1), "chosen"), str(progress))))
    states = {step.state for step in run.steps}
    told = run._replace(skips=[]) if "missing" in states and "skipped" not in states else run  # The steps show them.
    notes = [(label, run.told(note)) for label, notes in told.notes.items() for note in notes]
    if run.plan:
        notes += [(label, run.told(row)) for label, rows in run.plan.rows.items() for row in rows]
    shown = (
        min(len(run.open_failures), _NOTES_SHOWN) if run.needs_attention else _NOTES_SHOWN
    )  # Leave room for findings.
    yield facts([*rows, *notes[:shown]])
    if rest := notes[shown:]:
        yield folded(", ".join(dict.fromkeys(label for label, _ in rest)).capitalize() + f" ({len(rest)})", facts(rest))
    if run.metrics or len(run.steps) > _STEPS_SHOWN:
        steps = tag("ol.thoughts", (tag("li", _step(step), " ", step.text, " ") for step in run.steps))
        yield folded("Step by step", steps, facts(describe(run.metrics).items()) if run.metrics else "")
