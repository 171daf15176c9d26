"""The places that speak of one thing: a sub-problem and its entry, a hypothesis and its verdict, an approach and
its rows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import run_at
from thoughtlint.model.run import Run
from thoughtlint.protocols.deep_reasoning.outline import DECISION, OPTIONS
from thoughtlint.protocols.deep_reasoning.run import DeepRun
from thoughtlint.protocols.deep_reasoning.selection import same_option
from thoughtlint.text.span import Span


class References(NamedTuple):
    origin: Span  # Where it is first stated.
    uses: list[Span]


def references_at(report: Report, offset: int) -> References | None:
    """Of several that the offset is on, the one with the narrowest place there."""
    run = run_at(report, offset)
    threads = [*_answers(run), *_steps(run), *(_approaches(run) if isinstance(run, DeepRun) else ())] if run else []
    touched = [
        (span.end - span.start, at)
        for at, thread in enumerate(threads)
        for span in (thread.origin, *thread.uses)
        if span.touches(offset)
    ]
    return threads[min(touched)[1]] if touched else None


def definitions(report: Report, offset: int) -> list[Span]:
    """From a use, where it was stated; from there, its uses. So one key goes back and forth."""
    if (thread := references_at(report, offset)) is None:
        return []
    return thread.uses if thread.origin.touches(offset) else [thread.origin]


def _answers(run: Run) -> Iterator[References]:
    for coverage in run.coverage:
        for item in coverage.source.items(coverage.spec.covers):
            yield References(item.span, [entry.span for answered, entry in coverage.pairs if answered is item])


def _steps(run: Run) -> Iterator[References]:
    for found in (found for phase in run.phases for found in phase.lists.values()):
        phases = [phase for phase in run.phases if phase.spec.for_each == found.spec.name]
        needs = [need for item in found.items for need in item.depends]
        for item in found.items if phases or needs else ():
            uses = [need.span for need in needs if need.text in item.numbers]
            yield References(
                item.span, uses + [phase.header for phase in phases if set(phase.numbers) & set(item.numbers)]
            )


def _approaches(run: DeepRun) -> Iterator[References]:
    if not run.own_matrices:
        return
    described = [item for phase in run.named(OPTIONS) for item in phase.items("approaches") if item.numbers]
    decision = run.first(DECISION)
    selected = decision.fields.get("Selected") if decision else None
    for option in run.own_matrices[0].options:
        twins = [same_option(option.name.text, matrix.options) for matrix in run.own_matrices]
        places = [twin.span for twin in twins if twin]
        item = next((item for item in described if same_option(f"{item.numbers[0]}. {item.title}", [option])), None)
        if item and not any(place.touches(item.span.start) for place in places):
            places.insert(0, item.span)
        if selected and run.decided in twins:
            places.append(selected.span)
        if places:
            yield References(places[0], sorted(places[1:], key=lambda span: span.start))
