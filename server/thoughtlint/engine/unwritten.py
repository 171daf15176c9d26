"""Telling a template that is still blank from one that was filled in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.reading.body.placeholders import blanks_in

if TYPE_CHECKING:
    from thoughtlint.model.matrix import Matrix


def is_unwritten_template(name: str, subjects: Sequence[Subject]) -> bool:
    """Where a name only mentions templates, the text decides: much of it is still blanks."""
    if "template" not in name.lower():
        return False
    phases = [phase for run in subjects if isinstance(run, Run) for phase in run.phases]
    return bool(phases) and 2 * sum(map(_is_unwritten, phases)) >= len(phases)


def _is_unwritten(phase: Phase) -> bool:
    if phase.empty or phase.placeholders or not phase.text.strip(".… "):
        return True
    lines = [phase.passage.header.line, *phase.passage.lines] if phase.passage else []
    return any(blanks_in(line.text) for line in lines)


def is_filled(matrix: Matrix) -> bool:
    return all(option.scores and option.total for option in matrix.options)
