"""How far a run has got, and what is due next: the code lens and the status bar."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

from thoughtlint.engine.report import Report
from thoughtlint.grammar.model import UNKNOWN
from thoughtlint.ide.places import chains, matrices, phases_up_to, run_at
from thoughtlint.model.header import Naming
from thoughtlint.model.matrix import Matrix
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.words import counted
from thoughtlint.writing.writers import writer


class Due(NamedTuple):
    slot: DuePhase
    before: Phase | None


class Progress(NamedTuple):
    text: str  # `Standard · 3 of 4 phases · next: SYNTHESIZE`
    lacks_phase: bool


class Lens(NamedTuple):
    offset: int
    title: str
    adds_next: bool


class Status(NamedTuple):
    text: str
    detail: str


# An edit replaces the runs that it changes.
_KNOWN: WeakKeyDictionary[Run, Progress] = WeakKeyDictionary()


def due_in(run: Run) -> list[Due]:
    """Every phase that the run lacks, in order."""
    gaps = sorted([*run.order.gaps, *run.order.uncovered], key=lambda gap: gap.before.header.start)
    owed = [Due(slot, gap.before) for gap in gaps for slot in gap.slots]
    # A free order asks only that its opening phase comes first.
    opening = next(iter(run.grammar.phases.values()))
    opens_wrongly = run.phases and run.phases[0].spec not in (opening, UNKNOWN)
    if not run.grammar.ordered and opening.required and opening not in run.required and opens_wrongly:
        owed.append(Due(DuePhase(opening), run.phases[0]))
    return owed + [Due(slot, None) for slot in run.order.remaining]


def due_at(run: Run, offset: int) -> DuePhase | None:
    """What belongs at the offset. A header that is half typed there stands for the phase that it should become."""
    count = phases_up_to(run, offset)
    typing = run.phases[count - 1] if count else None
    if typing and (typing.spec is UNKNOWN or typing.naming is not Naming.KNOWN) and offset <= typing.extent.end + 2:
        spec = run.order.stand_ins.get(typing, typing.spec)
        if spec is UNKNOWN and not run.grammar.ordered:
            spec = next((s for s in run.grammar.phases.values() if s.required and s.name not in run.names), spec)
        if spec is not UNKNOWN:
            return DuePhase(spec)
    following = run.phases[count] if count < len(run.phases) else None
    owed = due_in(run)
    return next((due.slot for due in owed if due.before is following), owed[0].slot if owed else None)


def progress_of(run: Run) -> Progress:
    if run not in _KNOWN:
        owed = due_in(run)
        _KNOWN[run] = Progress(_in_words(run, owed), bool(owed))
    return _KNOWN[run]


def _in_words(run: Run, owed: list[Due]) -> str:
    if run.grammar.ordered and run.required and not any(spec.numbered for spec in run.required):
        lacking = {due.slot.spec for due in owed}
        progress = f"{len(run.required - lacking)} of {counted(len(run.required), 'phase')}"
    elif run.grammar.ordered or len(run.phases) > 1 or owed:
        progress = counted(len(run.phases), "phase" if run.grammar.ordered else "thought")
    else:
        progress = ""
    following = f"next: {owed[0].slot.spec.short}" if owed else ""
    return " · ".join(filter(None, (run.variant, progress, following)))


def lenses(report: Report) -> list[Lens]:
    return [Lens(run.extent.start, *progress_of(run)) for run in report.runs]


def add_next(report: Report, offset: int) -> list[Edit]:
    """What a click on the lens does."""
    run = run_at(report, offset)
    if run is None or not (owed := due_in(run)):
        return []
    edits = writer(run, report.source).insert_phases([owed[0].slot], owed[0].before)
    return [edit._replace(text=report.source.native(edit.text)) for edit in edits]


def status(report: Report, offset: int) -> Status | None:
    if not report.subjects:
        return None
    serious = sum(finding.level is not Level.INFO for finding in report.findings)
    detail = f"{counted(serious, 'finding')} to mend" if serious else "Nothing to mend"
    run = run_at(report, offset)
    others: list[Chain | Matrix] = [
        *chains(report),
        *(matrix for matrix in matrices(report) if not (run and matrix in run.own_matrices)),
    ]
    here = next((other for other in others if other.extent.touches(offset)), None)
    if run and not here:
        return Status(f"{run.grammar.name}: {progress_of(run).text}", detail)
    return Status((here or report.subjects[0]).grammar.name, detail)
