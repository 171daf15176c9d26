"""Inlay hints: what the document implies and does not say."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import matrices
from thoughtlint.ide.scores import missing_total
from thoughtlint.model.items import ItemList
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.run import Run
from thoughtlint.protocols.deep_reasoning.outline import AUDIT, STEP_0
from thoughtlint.protocols.deep_reasoning.run import DeepRun
from thoughtlint.protocols.deep_reasoning.tiers import budget_of
from thoughtlint.text.span import Span


class Hint(NamedTuple):
    offset: int
    text: str


def hints(report: Report, start: int, end: int) -> list[Hint]:
    found = [hint for matrix in matrices(report) if _overlaps(matrix.extent, start, end) for hint in _totals(matrix)]
    for run in report.runs:
        if _overlaps(run.extent, start, end):
            found += [*_counts(run), *(_calls(run) if isinstance(run, DeepRun) else ())]
    return sorted(hint for hint in found if start <= hint.offset <= end)


def _overlaps(span: Span, start: int, end: int) -> bool:
    return span.start <= end and start <= span.end


def _totals(matrix: Matrix) -> Iterator[Hint]:
    for option in matrix.options:
        if option.total_cell and (text := missing_total(matrix, option)):
            yield Hint(option.total_cell.span.end, text)
        elif option.total_cell and option.total and (exact := matrix.wrong_total(option)) is not None:
            yield Hint(option.total_cell.span.end, f"= {option.total.like(exact)}")


def _counts(run: Run) -> Iterator[Hint]:
    for phase in run.phases if run.grammar.lists else ():
        for found in phase.lists.values():
            if found.spec.at_least and (count := _count(run, found)) is not None:
                yield _beside(found, f"{count}/{found.spec.at_least} {found.spec.name}")
    for coverage in run.coverage:
        count = len(coverage.source.items(coverage.spec.covers))
        if answers := coverage.answers[0].lists.get(coverage.spec.name):
            yield _beside(answers, f"{count - len(coverage.missing)}/{count} {coverage.spec.covers}")


def _count(run: Run, found: ItemList) -> int | None:
    """None where prose leaves it open."""
    if isinstance(run, DeepRun):
        return run.approach_count
    return found.most if found.sure or not found.most else None


def _beside(found: ItemList, text: str) -> Hint:
    colon = 1 if found.node else 0  # It follows a key.
    return Hint(found.header.end + colon, text)


def _calls(run: DeepRun) -> Iterator[Hint]:
    audit = run.audit
    tier, phase = audit.tier or audit.detection.tier, run.first(STEP_0) or run.first(AUDIT)
    if tier and phase:
        used = audit.used.value if audit.used else len(run.ledger.lines) if run.ledger else 0
        extra = run.grammar.numbers["reentry"]["calls"] if audit.reentry else 0
        yield Hint(phase.header.end, f"{used}/{budget_of(tier.value, run.grammar) + extra} calls")
