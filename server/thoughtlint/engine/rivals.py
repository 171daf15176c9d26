"""Which grammar speaks, where several read the same text."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from thoughtlint.grammar.model import FieldSpec, Grammar, PhaseSpec
from thoughtlint.model.context import Context
from thoughtlint.model.header import Naming
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.text.words import name_key

if TYPE_CHECKING:
    from thoughtlint.engine.section_index import SectionIndex

Readings = dict[Grammar, list[Subject]]


def chosen_subjects(index: SectionIndex, context: Context, declared: Grammar | None) -> list[Subject]:
    """The runs of the grammars that speak, and the scoring tables that no run takes as its own."""
    if declared:
        index.watch_for([declared])
    subjects = _speaking(index.read(context), declared)
    expects_tables = (declared is not None and declared.marker == "table") or any(
        protocol_for(grammar).expects_tables for grammar in {subject.grammar for subject in subjects}
    )
    if not (matrices := index.matrices(declared=expects_tables)):
        return subjects
    taken = {matrix.header.start for run in subjects if isinstance(run, Run) for matrix in run.own_matrices}
    held = {part.extent.start for subject in subjects if not isinstance(subject, Run) for part in subject.parts}
    free = matrices
    if taken or held:
        free = [one for one in matrices if one.header.start not in taken and one.extent.start not in held]
    return [*subjects, *protocol_for(matrices[0].grammar).beside(free, subjects)]


def _speaking(readings: Readings, declared: Grammar | None) -> list[Subject]:
    by_base = defaultdict(list)
    for grammar, found in readings.items():
        if found:
            by_base[grammar.base].append(grammar)
    chosen = [_speaker(rivals, readings, declared) for rivals in by_base.values()]
    subjects = [subject for grammar in chosen for subject in _beside_others(grammar, chosen, readings)]
    if declared not in chosen or len(chosen) == 1:
        return subjects
    phases = _phases(readings[declared])
    return [subject for subject in subjects if subject.grammar is declared or not _is_part_of(subject, phases)]


def _beside_others(grammar: Grammar, chosen: list[Grammar], readings: Readings) -> Sequence[Subject]:
    others = [subject for other in chosen if other is not grammar for subject in readings[other]]
    return protocol_for(grammar).beside(readings[grammar], others) if others else readings[grammar]


def _phases(subjects: Sequence[Subject]) -> list[Phase]:
    return [phase for run in subjects if isinstance(run, Run) for phase in run.phases]


def _speaker(rivals: list[Grammar], readings: Readings, declared: Grammar | None) -> Grammar:
    """The declared one, else the team's own unless the file goes by titles that it replaced."""
    if len(rivals) == 1:
        return rivals[0]
    parent = next((grammar for grammar in rivals if grammar.name == grammar.base), None)

    def claim(grammar: Grammar) -> tuple[bool, bool, bool, int]:
        phases = [phase for phase in _phases(readings[grammar]) if phase.naming is Naming.KNOWN]
        fits = parent is None or grammar is parent or sum(_votes(phases, parent)) >= 0
        return grammar is declared, fits, grammar is not parent, len(phases)

    return max(rivals, key=claim)


def _votes(phases: list[Phase], parent: Grammar) -> Iterator[int]:
    for phase in phases:
        inherited = parent.phases.get(phase.spec.name)
        yield _vote(name_key(phase.name.text), phase.spec, inherited)
        for name, field in phase.fields.items():
            if inherited and field.unit and field.unit.label and field.unit.label.key in field.spec.spellings:
                yield _vote(field.unit.label.key, field.spec, inherited.fields.get(name))


def _vote(written: str, own: PhaseSpec | FieldSpec, inherited: PhaseSpec | FieldSpec | None) -> int:
    """1 for a name that the team brought in, -1 for one that it replaced, and 0 for one that it left alone."""
    if inherited is None or (written in own.spellings and written not in inherited.spellings):
        return 1
    if name_key(own.title) == name_key(inherited.title):
        return 0
    return 1 if written == name_key(own.title) else -1


def _is_part_of(subject: Subject, declared: list[Phase]) -> bool:
    if not isinstance(subject, Run) or protocol_for(subject.grammar).is_unmistakable(subject):
        return False
    return any(_lies_in(phase.header.start, declared) for phase in subject.phases)


def _lies_in(offset: int, phases: list[Phase]) -> bool:
    count = bisect_right(phases, offset, key=lambda phase: phase.extent.start)
    return count > 0 and offset < phases[count - 1].extent.end
