"""The reply that an agent stops with: which of its words are new, and which findings on them count."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from thoughtlint.agents.events import Event
from thoughtlint.agents.hook_findings import failing
from thoughtlint.agents.memory import Memory, Notes, digest
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report, Reported
from thoughtlint.engine.texts import Text
from thoughtlint.engine.turn_texts import thought_calls
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.projects import Project
from thoughtlint.model.findings import Trait
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import BOM
from thoughtlint.transcripts.model import Turn

if TYPE_CHECKING:
    from thoughtlint.model.run import Run


def _squeezed(*texts: str) -> str:
    """An event and a transcript space one answer differently."""
    return "".join("".join(texts).split())


def digest_of(text: str) -> str:
    return digest(_squeezed(text))


def new_words(event: Event, turn: Turn, memory: Memory, *, is_correction: bool) -> list[str]:
    """The texts of this turn since the last that was sent back. They are noted as judged."""
    notes, recorded = memory.notes, [said.text for said in turn.answers[-1]]
    if len(turn.answers) == 1 and is_correction:  # The transcript does not show the hold.
        recorded = _after(recorded, notes.judged) if notes.judged else []
    if event.is_whole_turn and event.text:
        whole = _unjudged_part(event.text, notes)
        memory.note(judged=[digest(event.text)], judged_length=len(event.text))
        # The transcript keeps apart the texts that the event glues together.
        joined, apart = _squeezed(whole), _squeezed(*recorded)
        return recorded if apart and (joined == apart or (is_correction and joined.endswith(apart))) else [whole]
    if not _squeezed(*recorded).endswith(_squeezed(event.text)):  # The transcript lags behind.
        recorded = [*_before(event.text, recorded), event.text]
    memory.note(judged=[*notes.judged, *map(digest_of, recorded)])
    return recorded or [said.text for said in turn.answers[-1]]


def _after(texts: list[str], judged: Sequence[str]) -> list[str]:
    for one in judged:
        if texts and digest_of(texts[0]) == one:
            texts = texts[1:]
    return texts


def _before(last: str, texts: list[str]) -> list[str]:
    """Without the first blocks of the last message, if the transcript has them already."""
    whole = _squeezed(last)
    tails = (at for at in range(max(len(texts) - 8, 0), len(texts)) if whole.startswith(_squeezed(*texts[at:])))
    return texts[: next(tails, len(texts))]


def _unjudged_part(joined: str, notes: Notes) -> str:
    rest = joined[notes.judged_length :]
    return rest.lstrip("\r\n") if rest.strip() and digest(joined[: notes.judged_length]) in notes.judged else joined


def checker_for(project: Project) -> Checker:
    """No glob is meant for a text that is no file."""
    return make_checker(None, project._replace(config=project.config._replace(protocols={})), suppressions=False)


def _legible(text: str) -> str:
    """An escape can give half of a surrogate pair."""
    return text.removeprefix(BOM).encode(errors="replace").decode()


def as_document(words: Sequence[str], calls: tuple[str, ...] | None = None) -> Text:
    return Text("\n\n".join(map(_legible, words)), calls=calls)


def new_thoughts(turn: Turn, checker: Checker, memory: Memory) -> Text:
    """Those that were sent to a tool since the last hold."""
    calls = thought_calls(turn.calls, checker.info.grammars, turn.failed)
    lines = [json.dumps(call.arguments, ensure_ascii=False) for call in calls[memory.notes.judged_thoughts :]]
    memory.note(judged_thoughts=len(calls))
    return Text("\n".join(map(_legible, lines)), format=Format.JSONL)


def _keys(run: "Run", names: Iterable[str]) -> set[str]:
    return {digest(f"{run.grammar.name} {name}") for name in names}


def _lacking(run: "Run") -> set[str]:
    return _keys(run, (due.spec.name for due, _ in run.lacking))


def opens_late(run: "Run") -> bool:
    return any(before is run.phases[0] for _, before in run.lacking if before)


def _is_part(run: "Run", earlier: Notes) -> bool:
    """Whether it mends a run that was sent back, or goes on with one that the last turn left unfinished."""
    every = _keys(run, run.grammar.phases)
    if every.isdisjoint(earlier.given):
        return opens_late(run) and not every.isdisjoint(earlier.lacking)
    return run.is_data or opens_late(run) or (run.lacks_phase and _lacking(run) <= set(earlier.given))


def counting(report: Report, earlier: Notes) -> list[Reported]:
    """A part of a run is not blamed for what an earlier answer holds."""
    excused = {place for run in report.runs if _is_part(run, earlier) for place in _of_the_whole(run, earlier)}
    return [finding for finding in failing(report) if (finding.start, finding.rule) not in excused]


def _of_the_whole(run: "Run", earlier: Notes) -> Iterator[tuple[int, str]]:
    """The findings that only the whole run could earn, unless the earlier answer earned them too."""
    local = {(found.span.start, found.rule) for phase in run.phases for found in phase.cached_findings or ()}
    still_lacks = not _lacking(run).isdisjoint(earlier.lacking)
    for found in run.cached_findings or ():
        is_left = still_lacks if Trait.ABOUT_A_NEIGHBOUR in found.traits else digest(found.rule) in earlier.broken
        if not is_left and (place := (found.span.start, found.rule)) not in local:
            yield place


def note_runs(reports: Sequence[Report], findings: Sequence[Reported], memory: Memory) -> None:
    runs = [run for report in reports for run in report.runs]
    given = set(memory.notes.given).union(*(_keys(run, run.names) for run in runs))
    has_gap = any(Trait.ABOUT_A_NEIGHBOUR in finding.traits for finding in findings)
    lacking = {phase for run in runs if has_gap for phase in _lacking(run)} - set(memory.notes.given)
    memory.note(broken=sorted({digest(one.rule) for one in findings}), given=sorted(given), lacking=sorted(lacking))
