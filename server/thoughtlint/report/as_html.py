"""The report as one page. It has no script, no style attribute and no link out, so a strict policy can show it."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from html import escape
from importlib.resources import files

from thoughtlint.engine.diagnostics import Diagnostic
from thoughtlint.files.quoted import LEVELS
from thoughtlint.model.summary import Decision
from thoughtlint.report.as_text import commonest_findings, files_read
from thoughtlint.report.metrics import describe
from thoughtlint.report.model import (
    COMPLETE,
    INCOMPLETE,
    NOT_CHECKED,
    NOT_JUDGED,
    Plan,
    Review,
    RunReview,
    StepRow,
    Tally,
    figure,
    sentence_of,
)
from thoughtlint.text.printable import printable
from thoughtlint.text.words import counted, excerpt

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>thoughtlint report</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""
_STATUS_CLASSES = {COMPLETE: "complete", INCOMPLETE: "incomplete", NOT_CHECKED: "unchecked", NOT_JUDGED: "unjudged"}
_STATE_MARKS = {"done": "✓", "faulty": "!", "skipped": "↷", "missing": "✗"}
_STEPS_IN_A_ROW = 40


class Markup(str):
    """Text that is HTML already. Any other text is escaped on its way into an element."""


Content = str | int | Iterable["Content"]


def _markup(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str | int):
        return escape(printable(str(content)))
    return "".join(map(_markup, content))


def _tag(selector: str, *content: Content, **attributes: str) -> Markup:
    """`_tag("p.note", text)` gives `<p class="note">…</p>`."""
    name, *classes = selector.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    opening = name + "".join(f' {key}="{_markup(value)}"' for key, value in attributes.items())
    return Markup(f"<{opening}>" if name == "input" else f"<{opening}>{_markup(content)}</{name}>")


def as_html(review: Review) -> str:
    parts = [_tag("h1", "Reasoning report"), _tag("p.quiet", files_read(review)), _tiles(review.total)]
    parts += [_tag("p.error", f"Not read: {problem}.") for problem in review.problems]
    parts += [_tag("p.quiet", remark) for remark in review.remarks]
    if review.runs:
        parts += [_tag("div.panels", _panels(review)), _tag("h2", "Runs"), _filters(review), _legend()]
        parts += map(_run, review.worst_first)
    else:
        parts.append(_tag("p", "No reasoning was recognised, so there is nothing to report."))
    style = files("thoughtlint.report").joinpath("report.css").read_text("utf-8")
    return _PAGE.format(style=style, body="\n".join(parts))


def _tiles(total: Tally) -> Markup:
    counts = [
        ("runs", "run" if total.runs == 1 else "runs", total.runs),
        *((kind, status, total.statuses[status]) for status, kind in _STATUS_CLASSES.items()),
        *((level, level if total.levels[level] == 1 else f"{level}s", total.levels[level]) for level in LEVELS),
    ]
    tiles = (
        _tag(f"div.tile.{kind if count else 'quiet'}", _tag("b", count, id=f"count-{kind}"), label)
        for kind, label, count in counts
        if count or label not in (NOT_CHECKED, NOT_JUDGED)
    )
    return _tag("div.tiles", tiles)


def _panels(review: Review) -> Iterator[Markup]:
    total = review.total
    if commonest := total.rules.most_common(6):
        bars = (_bar(rule, str(count), count / commonest[0][1]) for rule, count in commonest)
        yield _tag("section", _tag("h2", "Commonest findings"), _tag("div.bars", bars))
    if total.metrics:
        yield _tag("section", _tag("h2", "Thought metrics"), _facts(describe(total.metrics).items()))
    for kind, groups in review.groups.items():
        yield _tag("section.wide", _tag("h2", f"By {kind}"), _tag("div.scrolls", _table(kind, groups), tabindex="0"))


def _table(kind: str, groups: dict[str, Tally]) -> Markup:
    has_thoughts = any(tally.metrics for tally in groups.values())

    def row(name: str, tally: Tally) -> Markup:
        metrics = describe(tally.metrics) if tally.metrics else {}
        thoughts = (
            tally.metrics.thoughts if tally.metrics else "",
            metrics.get("exception rate", ""),
            metrics.get("synthesis quality", ""),
        )
        cells = (tally.runs, tally.statuses[INCOMPLETE], *thoughts * has_thoughts, commonest_findings(tally))
        return _tag("tr", _tag("th", name or "(not named)"), (_tag("td", cell) for cell in cells))

    of_thoughts = ("Thoughts", "Exception rate", "Synthesis quality") * has_thoughts
    titles = (kind.capitalize(), "Runs", "Incomplete", *of_thoughts, "Commonest findings")
    head = _tag("thead", _tag("tr", (_tag("th", title) for title in titles)))
    return _tag("table", head, _tag("tbody", (row(name, tally) for name, tally in groups.items())))


def _filters(review: Review) -> Markup:
    runs = review.runs
    choices = {
        "all": f"All ({len(runs)})",
        "incomplete": f"Incomplete ({review.total.statuses[INCOMPLETE]})",
        "flawed": f"With findings ({sum(bool(run.findings) for run in runs)})",
        "decided": f"With a decision ({sum(bool(run.decision) for run in runs)})",
    }

    def choice(key: str, label: str) -> Markup:
        checked = {"checked": ""} if key == "all" else {}
        return _tag("label", _tag("input", type="radio", name="show", id=f"show-{key}", **checked), label)

    return _tag("div.filters", (choice(key, label) for key, label in choices.items()))


def _legend() -> Markup:
    return _tag("div.legend", (_tag(f"span.step.{state}", f"{mark} {state}") for state, mark in _STATE_MARKS.items()))


def _run(run: RunReview) -> Markup:
    kind = _STATUS_CLASSES[run.status]
    heading = _tag(
        "span.heading",
        _tag(f"span.status.{kind}", run.status),
        _tag("span.place", f"{run.path}:{run.line}"),
        _tag("span.quiet", run.caption),
        _tag("span.counts", _counts(run)),
    )
    summary = _tag("summary", heading, _strip(run), _gist(run))
    classes = f"{kind}{'.flawed' * bool(run.findings)}{'.decided' * bool(run.decision)}"
    return _tag(f"details.run.{classes}", summary, _tag("div.more", _details(run)))


def _counts(run: RunReview) -> Iterator[Markup]:
    for level in LEVELS:
        if count := sum(found.level == level for found in run.findings):
            yield _tag(f"span.{level}", counted(count, level))


def _strip(run: RunReview) -> Content:
    """A timeline for typed thoughts, and a strip of names for anything else."""
    shown, hidden = run.steps[:_STEPS_IN_A_ROW], len(run.steps) - _STEPS_IN_A_ROW
    more = _tag("span.quiet", f"and {hidden} more") if hidden > 0 else ""
    if run.metrics:
        return _tag("span.timeline", map(_thought, shown), more)
    return _tag("span.strip", map(_phase, shown), more) if shown else ""


def _hint(step: StepRow) -> str:
    return f"{step.name}, line {step.line}: {step.text}".rstrip(": ") if step.line else f"{step.name}: {step.state}"


def _phase(step: StepRow) -> Markup:
    return _tag(f"span.step.{step.state}", f"{_STATE_MARKS[step.state]} {step.name}", title=_hint(step))


def _thought(step: StepRow) -> Markup:
    return _tag(f"span.thought.{step.colour or 'other'}.{step.state}", step.name, title=_hint(step))


def _gist(run: RunReview) -> Iterator[Markup]:
    """What shows without opening the run."""
    if run.reasons:
        first, others = run.reasons[0], len(run.reasons) - 1
        remarks = filter(None, (first.rule, f"and {others} more" * bool(others)))
        yield _tag("span.why", first.message, _tag("span.quiet", " ", ", ".join(remarks)))
    if run.decision:
        yield _tag("span.decision", "Decision: ", sentence_of(run.decision))
        yield from _scores(run.decision)
    if run.plan:
        yield from _standing(run.plan)
    if counts := [counted(len(found), noun) for noun, found in run.notes.items() if found]:
        yield _tag("span.quiet", ", ".join(counts))


def _standing(plan: Plan) -> Iterator[Markup]:
    if progress := plan.progress:
        share = progress.done / max(progress.tasks, 1)
        yield _tag("span.bars.progress", _bar("Progress", str(progress), share, chosen=True))
    remarks = [counted(len(plan.questions), "open question")] if plan.questions else []
    for entry, rows in plan.uncited.items():
        remarks.append(f"no {entry} cites {excerpt(', '.join(row.id for row in rows), 120)}")
    if remarks:
        yield _tag("span.quiet", "; ".join(remarks))


def _scores(decision: Decision) -> Iterator[Markup]:
    if decision.scores:
        top = max(abs(score.total) for score in decision.scores) or Decimal(1)
        bars = (
            _bar(score.option, figure(score.total), float(abs(score.total) / top), chosen=score.chosen)
            for score in decision.scores
        )
        yield _tag("span.bars.scores", bars)


def _bar(label: str, value: str, share: float, *, chosen: bool = False) -> Markup:
    bar = _tag("svg", _tag("rect", width=f"{share:.1%}", height="100%", rx="2"))
    return _tag("span.bar.chosen" if chosen else "span.bar", _tag("span", label), bar, _tag("span", value))


def _details(run: RunReview) -> Iterator[Markup]:
    findings = [_finding(found, run.place(found.line, found.path)) for found in run.findings]
    yield _tag("ul.findings", findings) if findings else _tag("p.quiet", "No findings.")
    facts = [(label, run.told(note)) for label, notes in run.notes.items() for note in notes]
    if run.plan:
        facts += [(label, run.told(row)) for label, rows in run.plan.rows.items() for row in rows]
    if run.metrics:
        facts += describe(run.metrics).items()
    if facts:
        yield _facts(facts)
    if run.metrics:
        yield _tag("ol.thoughts", (_tag("li", _thought(step), " ", step.text or step.state) for step in run.steps))


def _finding(found: Diagnostic, place: str) -> Markup:
    level = _tag(f"span.{found.level}", f"{found.level}[{found.rule}]")
    return _tag("li", _tag("span.quiet", f"{place} "), level, " ", found.message)


def _facts(facts: Iterable[tuple[str, str]]) -> Markup:
    return _tag("dl", ((_tag("dt", label), _tag("dd", text)) for label, text in facts))
