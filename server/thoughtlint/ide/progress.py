"""How far a run has got, and what is due next: the code lens and the status bar."""

from collections.abc import Iterator

from thoughtlint.engine.report import Report
from thoughtlint.grammar.model import UNKNOWN
from thoughtlint.ide.ids import tallies
from thoughtlint.ide.places import run_at, subjects_at
from thoughtlint.model.header import Naming
from thoughtlint.model.run import DuePhase, Run
from thoughtlint.protocols.editing import editing_for
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted
from thoughtlint.writing.writers import writer


class Lens(NamedTuple):
    offset: int
    title: str
    adds_next: bool


class Status(NamedTuple):
    text: str
    detail: str


def due_at(run: Run, offset: int) -> DuePhase | None:
    """What belongs at the offset. A header that is half typed there stands for the phase that it should become."""
    count = run.phases_up_to(offset)
    typing = run.phases[count - 1] if count else None
    if typing and (typing.spec is UNKNOWN or typing.naming is not Naming.KNOWN) and offset <= typing.extent.end + 2:
        spec = run.order.stand_ins.get(typing, typing.spec)
        if spec is UNKNOWN and not run.grammar.ordered:
            spec = next((s for s in run.grammar.phases.values() if s.required and s.name not in run.names), spec)
        if spec is not UNKNOWN:
            return DuePhase(spec)
    following = run.phases[count] if count < len(run.phases) else None
    earliest = run.lacking[0][0] if run.lacking else None
    return next((due for due, before in run.lacking if before is following), earliest)


def lenses(report: Report) -> Iterator[Lens]:
    yield from (Lens(it.extent.start, it.progress, it.lacks_phase) for it in report.subjects if it.progress)
    yield from (Lens(offset, title, adds_next=False) for offset, title in tallies(report))


def add_next(report: Report, offset: int) -> list[Edit]:
    """What a click on the lens does."""
    run = run_at(report, offset)
    if own := next((it for it in subjects_at(report, offset) if it.lacks_phase and not isinstance(it, Run)), None):
        edits = editing_for(own.grammar).add_next(own, report.source)
    elif run and run.lacking:
        due, before = run.lacking[0]
        edits = writer(run, report.source).insert_phases([due], before)
    else:
        return []
    return [edit._replace(text=report.source.native(edit.text)) for edit in edits]


def status(report: Report, offset: int) -> Status | None:
    if not report.subjects:
        return None
    here = (subjects_at(report, offset) or report.subjects)[0]
    serious = [finding.start for finding in report.findings if finding.level is not Level.INFO]
    own = sum(map(here.extent.touches, serious)) if len(report.subjects) > 1 else len(serious)
    detail = f"{counted(own, 'finding')} to mend" if own else "Nothing to mend"
    if others := len(serious) - own:
        detail += f" in this run; {others} {'more' if own else 'elsewhere'} in the file"
    return Status(": ".join(filter(None, (here.grammar.name, here.progress))), detail)
