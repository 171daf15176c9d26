"""Checks a transcript a turn at a time, keeping only what the next turn may go on with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

from thoughtlint.engine.declarations import OFF, DocumentInfo, Reading
from thoughtlint.engine.report import Located, Report, Reported, TranscriptReport
from thoughtlint.engine.texts import Text
from thoughtlint.engine.turn_texts import SEPARATORS, Joined, Piece, call_piece, said_pieces
from thoughtlint.model.failures import NO_GRAMMAR, LimitFailure
from thoughtlint.model.findings import Trait
from thoughtlint.model.subject import Subject
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.limits import TOO_LARGE
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span
from thoughtlint.transcripts.locating import Locator
from thoughtlint.transcripts.model import Turn
from thoughtlint.transcripts.reading import read_lines, read_text

if TYPE_CHECKING:
    from thoughtlint.model.run import Run

ReadText = Callable[[Text], Reading]
_TOP = Span.fixed(0, 0)


class Engine(NamedTuple):
    """What a `Checker` lends."""

    info: DocumentInfo
    new_reader: Callable[[Format], ReadText]
    check_text: Callable[[Text], Report]
    findings_on: Callable[[Subject], list[Reported]]
    failure: Callable[[Exception], Subject]


class _Checked(NamedTuple):
    joined: Joined
    text: Text
    report: Report


def _is_unfinished(subjects: Sequence[Subject]) -> bool:
    runs = [subject for subject in subjects if subject.grammar.marker != "table"]
    return bool(runs) and max(runs, key=lambda run: run.extent.start).lacks_phase


def _lacks_start(report: Report) -> bool:
    first = min(report.runs, key=lambda run: run.extent.start, default=None)
    if first is None or not first.phases:
        return False
    return first.is_data or any(before is first.phases[0] for _, before in first.lacking)


def _goes_on(subject: Subject, seam: int) -> bool:
    """Whether what follows the seam opens with a later phase of this run."""
    if not subject.is_run:
        return subject.extent.start < seam and any(part.extent.start >= seam for part in subject.parts)
    run = cast("Run", subject)
    if not 0 < (count := run.phases_up_to(seam - 1)) < len(run.phases):
        return False
    astray = {one.phase for one in run.order.misplaced} | {one.phase for one in run.order.duplicates}
    return astray.isdisjoint(run.phases[count - 1 : count + 1])


class _Thread:
    """The documents of one format. Each is held back until it is known whether the next goes on with its run."""

    def __init__(self, engine: Engine, format: Format, locator: Locator) -> None:
        self._engine = engine
        self._format = format
        self._locator = locator
        self._pieces: list[Piece] = []
        self._content = ""
        self._held: _Checked | None = None  # None once it has grown.
        self._is_unfinished = False
        self._read: ReadText | None = None  # It reads only what a document has grown by.

    def _check(self, pieces: list[Piece], excused: Trait = Trait.NONE) -> _Checked:
        joined = Joined(pieces, self._format, self._locator)
        text = joined.text(self._engine.info.declared, excused)
        return _Checked(joined, text, self._engine.check_text(text))

    def _takes(self, pieces: list[Piece], new: _Checked) -> bool:
        if not self._pieces or not (self._is_unfinished or _lacks_start(new.report)):
            return False
        before, after = self._pieces[-1].turn, pieces[0].turn
        if (before.session, before.is_subagent) != (after.session, after.is_subagent):
            return False
        self._read = self._read or self._engine.new_reader(self._format)
        start = self._content + SEPARATORS[self._format]
        subjects = self._read(new.text._replace(content=start + new.text.content, calls=None)).subjects
        if not any(_goes_on(subject, len(start)) for subject in subjects):
            return False
        self._pieces += pieces
        self._content, self._held, self._is_unfinished = start + new.text.content, None, _is_unfinished(subjects)
        return True

    def add(self, pieces: list[Piece], excused: Trait = Trait.NONE) -> Iterator[_Checked]:
        if not pieces:
            return
        new = self._check(pieces, excused)
        if not self._takes(pieces, new):
            yield from self.close()
            self._pieces, self._content, self._held = pieces, new.text.content, new
            self._is_unfinished = _is_unfinished(new.report.subjects)

    def close(self) -> Iterator[_Checked]:
        pieces, self._pieces, self._read = self._pieces, [], None
        if pieces and (checked := self._held or self._check(pieces)).report.holds_reasoning:
            yield checked


@lru_cache(maxsize=256)
def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


class TurnChecker:
    """For one check of one file."""

    def __init__(self, engine: Engine, *, keeps_texts: bool = True, since: str = "") -> None:
        self._since = since
        self._engine = engine
        self._keeps_texts = keeps_texts
        self._locator = Locator()
        self._words = _Thread(engine, Format.MARKDOWN, self._locator)
        self._thoughts = _Thread(engine, Format.JSONL, self._locator)
        forms = (grammar.data for grammar in engine.info.grammars if grammar.data)
        self._tools = tuple(_letters(name) for form in forms for name in form.tools)
        self._count = 0

    def check_lines(self, lines: Iterable[str]) -> Report | None:
        """None, here and below, for what is no transcript."""
        transcript = read_lines(lines)
        return transcript and self._report(transcript.format.name, transcript.turns)

    def check_source(self, source: Source) -> Report | None:
        if (transcript := read_text(source.text)) is None:
            return None
        return self._report(transcript.format.name, transcript.turns).placed_in(source)

    def check_too_large(self, sample: str) -> Report | None:
        if (transcript := read_text(sample)) is None:
            return None
        located = [] if self._engine.info.declared == OFF else self._at_top(LimitFailure(NO_GRAMMAR, _TOP, TOO_LARGE))
        summary = TranscriptReport(transcript.format.name, located, bool(located))
        return Report(Source(""), [], Reading(), transcript=summary).placed_in(Source(sample))

    def _at_top(self, failure: Subject) -> list[Located]:
        return [Located(finding, (0, 0), (0, 0)) for finding in self._engine.findings_on(failure)]

    def _add(self, turn: Turn) -> Iterator[_Checked]:
        self._count += 1
        for index, answer in enumerate(turn.answers):
            # A correction may give just the part that it mends.
            yield from self._words.add(said_pieces(turn, answer), Trait.ABOUT_A_NEIGHBOUR if index else Trait.NONE)
        calls = [call for call in turn.calls if _letters(call.name).endswith(self._tools)]
        # A thought that the tool refused is sent again.
        calls = [call for call in calls[:-1] if call.id not in turn.failed] + calls[-1:]
        thoughts = [call_piece(turn, call, self._locator) for call in calls if isinstance(call.arguments, dict)]
        yield from self._thoughts.add(thoughts) if thoughts else self._thoughts.close()

    def _documents(self, turns: Iterator[Turn]) -> Iterator[_Checked]:
        for turn in turns:
            yield from self._add(turn)
        yield from self._words.close()
        yield from self._thoughts.close()

    def _report(self, format: str, turns: Iterator[Turn]) -> Report:
        if self._engine.info.declared == OFF:
            return Report(Source(""), [], Reading(), transcript=TranscriptReport(format, []))
        located: list[Located] = []
        texts, holds_reasoning = [], False
        try:
            for checked in self._documents(turns):
                if _is_before(checked.joined.turn_at(len(checked.text.content)).time, self._since):
                    continue
                holds_reasoning = True
                located += (_located(finding, checked) for finding in checked.report.findings)
                if self._keeps_texts:
                    texts.append((checked.text, checked.report))
        except (MemoryError, OSError):
            raise
        except Exception as error:
            holds_reasoning = True
            located += self._at_top(self._engine.failure(error))
        located.sort(key=lambda one: (one.start, one.end, one.finding.rule))
        summary = TranscriptReport(format, located, holds_reasoning, is_empty=not (self._count or holds_reasoning))
        return Report(Source(""), [], Reading(), texts=texts, transcript=summary)


def _is_before(time: str, since: str) -> bool:
    if not since:
        return False
    try:
        moments = [datetime.fromisoformat(text) for text in (time, since)]
    except ValueError:
        return False
    first, second = (moment.replace(tzinfo=moment.tzinfo or UTC) for moment in moments)
    return first < second


def _located(finding: Reported, checked: _Checked) -> Located:
    joined, source = checked.joined, checked.report.source
    start, end = joined.locate(finding.start), joined.locate(joined.clipped(finding.start, finding.end))
    related = [
        (joined.locate(span.start), joined.locate(joined.clipped(span.start, span.end)), note)
        for span, note in finding.related
    ]
    turn = joined.turn_at(finding.start).number
    return Located(finding._replace(fixes=(), related=()), start, end, related, turn, source)


def last_answer(turn: Turn, protocol: str = "") -> Text:
    """What the assistant said after it was last sent back."""
    if not (pieces := said_pieces(turn, turn.answers[-1])):
        return Text("")
    return Joined(pieces, Format.MARKDOWN, Locator()).text(protocol, Trait.NONE)
