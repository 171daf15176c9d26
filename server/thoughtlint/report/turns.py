"""From a checked transcript to the review of each of its runs."""

from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.diagnostics import Diagnostic, diagnostics_of
from thoughtlint.engine.report import Report
from thoughtlint.engine.texts import Text
from thoughtlint.files.batch import Checked
from thoughtlint.model.findings import Trait
from thoughtlint.model.summary import Presence
from thoughtlint.report.model import COMPLETE, NOT_JUDGED, NoteRow, Origin, Reason, RunReview
from thoughtlint.report.runs import NAME_WIDTH, in_utc, reviews_in, strict_checker, unread_review
from thoughtlint.settings.model import Level
from thoughtlint.text.words import excerpt

_CUT_SHORT = "The turn was interrupted, or the file ends inside it."
_CORRECTION = "This corrects an answer that was sent back, and gives only a part of the run."


def review_turns(checked: Checked, configured: Mapping[str, Level]) -> list[RunReview]:
    """Each text is reviewed as a document, and then moved to the file's lines."""
    transcript, strict = checked.report.transcript, strict_checker(checked, configured)
    assert transcript is not None
    pairs = list(zip(transcript.located, diagnostics_of(checked.report, checked.target.path), strict=True))
    in_file = {(id(one.said), *one.finding[:4]): found for one, found in pairs}
    of_the_file = [found for one, found in pairs if not one.turn]
    reviews = [unread_review(checked, of_the_file)] if of_the_file else []
    for text, report in checked.report.texts:
        own = zip(report.findings, diagnostics_of(report, checked.target.path), strict=True)
        moved = {found: in_file[id(report.source), *finding[:4]] for finding, found in own}
        reviews += (_in_file(run, text, report, moved) for run in _reviews(checked, strict, text, report))
    return sorted(reviews, key=lambda run: run.line)


def _reviews(checked: Checked, strict: Checker | None, text: Text, report: Report) -> Iterator[RunReview]:
    """What excuses a text from a finding does not make its run complete."""
    checker = strict or checked.checker

    def reviewed(text: Text, again: bool) -> list[RunReview]:
        whole = checked._replace(checker=checker, report=checker.check_text(text)) if again else own
        return reviews_in(own, whole)

    own = checked._replace(report=report)
    runs = reviewed(text, strict is not None)
    unexcused = reviewed(text._replace(excused=Trait.NONE), True) if text.excused else []
    lacking = {(run.line, run.protocol) for run in unexcused if run.status != COMPLETE}
    why = _CUT_SHORT if Trait.NOT_IN_DRAFTS in text.excused else _CORRECTION
    for run in runs:
        is_open = run.status == COMPLETE and (run.line, run.protocol) in lacking
        run = run._replace(phases=_owed(run)) if text.excused else run
        yield run._replace(status=NOT_JUDGED, reasons=[Reason(run.line, None, why)]) if is_open else run


def _owed(run: RunReview) -> dict[str, Presence]:
    """A part of a run does not owe what would have followed, nor what no finding holds against it."""
    ahead = {step.name for step in takewhile(lambda step: step.state == "missing", reversed(run.steps))}
    excused = run.phases if run.status == COMPLETE else ahead
    return {name: state for name, state in run.phases.items() if state != "missing" or name not in excused}


def _in_file(run: RunReview, text: Text, report: Report, moved: Mapping[Diagnostic, Diagnostic]) -> RunReview:
    locate, starts = text.locate, report.source.line_starts
    assert locate is not None and text.turn_at is not None
    turn = text.turn_at(starts[run.line - 1])
    agent, model, session = (excerpt(name, NAME_WIDTH) for name in (turn.agent, turn.model, turn.session))
    origin = Origin(model, session, turn.number, in_utc(turn.time))
    run = _relined(run, lambda line: locate(starts[line - 1])[0] + 1)
    return run._replace(agent=agent or run.agent, origin=origin, findings=[moved[found] for found in run.findings])


def _relined(run: RunReview, line_of: Callable[[int], int]) -> RunReview:
    def notes(rows: list[NoteRow]) -> list[NoteRow]:
        return [row._replace(line=line_of(row.line)) for row in rows]

    return run._replace(
        line=line_of(run.line),
        reasons=[reason._replace(line=line_of(reason.line)) for reason in run.reasons],
        steps=[step._replace(line=step.line and line_of(step.line)) for step in run.steps],
        open_failures=notes(run.open_failures),
        skips=notes(run.skips),
        exceptions=notes(run.exceptions),
    )
