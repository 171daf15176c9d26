"""Checks a transcript a turn at a time, keeping only what the next turn may go on with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, cast

from thoughtlint.engine.declarations import OFF, DocumentInfo, Reading
from thoughtlint.engine.markdown_reader import might_be_reasoning
from thoughtlint.engine.report import Located, Report, Reported, TranscriptReport
from thoughtlint.engine.texts import Text
from thoughtlint.engine.turn_texts import SEPARATORS, Joined, Piece, call_piece, said_pieces, thought_calls
from thoughtlint.model.failures import NO_GRAMMAR, LimitFailure, SyntaxFailure
from thoughtlint.model.findings import Trait
from thoughtlint.model.subject import Subject
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.limits import TOO_LARGE
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.transcripts.locating import Locator
from thoughtlint.transcripts.model import Turn
from thoughtlint.transcripts.reading import Transcript, read_lines, read_text

if TYPE_CHECKING:
    from thoughtlint.model.run import Run

ReadText = Callable[[Text], Reading]
_TOP = Span.fixed(0, 0)
_WHY_EMPTY = "See whether it is cut off, or was saved before the first reply"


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
        self._was_plain = False  # It is kept only in case it is a start too short to be recognised.
        self._read: ReadText | None = None  # It reads only what a document has grown by.

    def _check(self, pieces: list[Piece], excused: Trait = Trait.NONE) -> _Checked:
        joined = Joined(pieces, self._format, self._locator)
        text = joined.text(self._engine.info.declared, excused)
        return _Checked(joined, text, self._engine.check_text(text))

    def _is_plain(self, content: str) -> bool:
        info = self._engine.info
        return self._format is Format.MARKDOWN and not info.declared and not might_be_reasoning(content, info)

    def _takes(self, pieces: list[Piece], new: _Checked) -> bool:
        if not self._pieces or not (self._is_unfinished or _lacks_start(new.report)):
            return False
        if self._pieces[-1].turn.session != pieces[0].turn.session:
            return False
        self._read = self._read or self._engine.new_reader(self._format)
        start = self._content + SEPARATORS[self._format]
        subjects = self._read(new.text._replace(content=start + new.text.content, calls=None)).subjects
        if not any(_goes_on(subject, len(start)) for subject in subjects):
            return False
        self._pieces += pieces
        self._was_plain = False
        self._content, self._held, self._is_unfinished = start + new.text.content, None, _is_unfinished(subjects)
        return True

    def add(self, pieces: list[Piece], excused: Trait = Trait.NONE) -> Iterator[_Checked]:
        if not pieces:
            return
        content = SEPARATORS[self._format].join([piece.content for piece in pieces])
        if not self._is_unfinished and self._is_plain(content):
            yield from self.close()
            self._pieces, self._content, self._was_plain = pieces, content, True
            return
        new = self._check(pieces, excused)
        if not self._takes(pieces, new):
            yield from self.close()
            self._pieces, self._content, self._held = pieces, new.text.content, new
            self._is_unfinished = _is_unfinished(new.report.subjects)

    def close(self) -> Iterator[_Checked]:
        pieces = [] if self._was_plain else self._pieces
        self._pieces, self._read, self._was_plain = [], None, False
        if pieces and (checked := self._held or self._check(pieces)).report.holds_reasoning:
            yield checked


class TurnChecker:
    """For one check of one file."""

    def __init__(self, engine: Engine, *, keeps_texts: bool = True, since: str = "") -> None:
        self._since = since
        self._engine = engine
        self._keeps_texts = keeps_texts
        self._locator = Locator()
        # A subagent's turns stand between those of its parent.
        self._threads = {
            (format, is_subagent): _Thread(engine, format, self._locator)
            for format in SEPARATORS
            for is_subagent in (False, True)
        }
        self._count = 0
        self._shows_calls = False

    def check_lines(self, lines: Iterable[str]) -> Report | None:
        """None, here and below, for what is no transcript."""
        return self._check(lambda: read_lines(lines))

    def check_source(self, source: Source) -> Report | None:
        report = self._check(lambda: read_text(source.text, is_declared=bool(self._engine.info.declared)))
        return report and report.placed_in(source)

    def _check(self, read: Callable[[], Transcript | None]) -> Report | None:
        try:
            transcript = self._unless_ours(read())
        except (MemoryError, OSError):
            raise
        except Exception as error:  # As a transcript's finding, it quotes no line of the file.
            summary = TranscriptReport("", self._at_top(self._engine.failure(error)), holds_reasoning=True)
            return Report(Source(""), [], Reading(), transcript=summary)
        return transcript and self._report(transcript.format.name, transcript.turns)

    def check_too_large(self, sample: str) -> Report | None:
        if (transcript := read_text(sample)) is None:
            return None
        located = [] if self._engine.info.declared == OFF else self._at_top(LimitFailure(NO_GRAMMAR, _TOP, TOO_LARGE))
        summary = TranscriptReport(transcript.format.name, located, bool(located))
        return Report(Source(""), [], Reading(), transcript=summary).placed_in(Source(sample))

    def _unless_ours(self, transcript: Transcript | None) -> Transcript | None:
        """A protocol's own data stays that, even with a `role` or some messages beside it."""
        keys = transcript.keys if transcript else ()
        for form in (grammar.data for grammar in self._engine.info.grammars if grammar.data):
            signs = (*form.recognise, *([key] for key in form.under))
            if any(all(path.partition(".")[0].removesuffix("[]") in keys for path in paths) for paths in signs):
                return None
        return transcript

    def _at_top(self, failure: Subject) -> list[Located]:
        return [Located(finding, (0, 0), (0, 0)) for finding in self._engine.findings_on(failure)]

    def _add(self, turn: Turn) -> Iterator[_Checked]:
        self._count += 1
        self._shows_calls |= bool(turn.calls)
        words, thoughts = (
            self._threads[Format.MARKDOWN, turn.is_subagent],
            self._threads[Format.JSONL, turn.is_subagent],
        )
        for index, answer in enumerate(turn.answers):
            # A correction may give just the part that it mends.
            yield from words.add(said_pieces(turn, answer), Trait.ABOUT_A_NEIGHBOUR if index else Trait.NONE)
        calls = thought_calls(turn.calls, self._engine.info.grammars, turn.failed)
        yield from (
            thoughts.add([call_piece(turn, call, self._locator) for call in calls]) if calls else thoughts.close()
        )

    def _documents(self, turns: Iterator[Turn]) -> Iterator[_Checked]:
        for turn in turns:
            yield from self._add(turn)
        for thread in self._threads.values():
            yield from thread.close()

    def _settled(self, documents: Iterator[_Checked]) -> Iterator[_Checked]:
        """A transcript with no call at all may have been saved without them, and only its end shows that."""
        waiting: list[tuple[_Checked, _Checked]] = []
        for checked in documents:
            if _is_before(checked.joined.turn_at(len(checked.text.content)).time, self._since):
                continue
            if checked.report.findings and checked.text.calls == () and not self._shows_calls:
                text = checked.text._replace(calls=None)
                report = self._engine.check_text(text)
                if len(report.findings) < len(checked.report.findings):
                    waiting.append((checked, _Checked(checked.joined, text, report)))
                    continue
            yield checked
        yield from (held if self._shows_calls else excused for held, excused in waiting)

    def _report(self, format: str, turns: Iterator[Turn]) -> Report:
        if self._engine.info.declared == OFF:
            return Report(Source(""), [], Reading(), transcript=TranscriptReport(format, []))
        located: list[Located] = []
        texts, holds_reasoning = [], False
        try:
            for checked in self._settled(self._documents(turns)):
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
        if is_empty := not (self._count or holds_reasoning):
            message = (
                f"This is a transcript ({format}), but no turn could be read, so nothing was checked. {_WHY_EMPTY}"
            )
            located = self._at_top(SyntaxFailure(NO_GRAMMAR, _TOP, message))
        summary = TranscriptReport(format, located, holds_reasoning, is_empty)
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
