"""From a file's lines to its turns."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from thoughtlint.syntax.limits import SAMPLE
from thoughtlint.text.source import with_lf
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.transcripts.formats import langchain, messages
from thoughtlint.transcripts.formats.known import FORMATS
from thoughtlint.transcripts.model import Record, TranscriptFormat, Turn
from thoughtlint.transcripts.records import closed, lines_of, long_records_of, records_of, value_of

_OPENING = 200  # The records among which a format must show itself.


class Transcript(NamedTuple):
    format: TranscriptFormat
    turns: Iterator[Turn]  # Read as they are asked for, once.
    keys: Collection[str] = ()  # Those at the top of the record that showed the format.


def format_of(value: object) -> TranscriptFormat | None:
    return next((format for format in FORMATS if format.recognises(value)), None)


def _numbered(turns: Iterator[Turn]) -> Iterator[Turn]:
    """Where all that was said is blank, one empty turn shows that the file could be read."""
    number, blank = 0, None
    for turn in turns:
        if not turn.is_empty:
            turn.number = number = number + 1
            yield turn
        elif turn.has_blank_text:
            blank = turn
    if blank and not number:
        blank.number = 1
        yield blank


def _keys(value: object) -> Collection[str]:
    top = value[0] if isinstance(value, list) else value
    return set(top) if isinstance(top, dict) else ()


def _recognised(records: Iterator[Record], lines: Iterator[str] | None = None) -> Transcript | None:
    """Once the format is known, it may pass over some of the `lines` that the records come from."""
    opening = []
    for record in islice(records, _OPENING):
        opening.append(record)
        if format := format_of(record.value):
            rest = records if lines is None else records_of(lines, format.is_idle, record.line + 1)
            return Transcript(format, _numbered(format.read(chain(opening, rest))), _keys(record.value))
    return None


def read_lines(lines: Iterable[str]) -> Transcript | None:
    """JSON Lines, in level memory. None where they are of no known format."""
    lines = iter(lines)
    return _recognised(records_of(lines), lines)


def read_text(text: str, *, is_declared: bool = False) -> Transcript | None:
    """JSON Lines, or JSON values over many lines. One that is cut off before any record ends has no turns."""
    text = with_lf(text)
    if value_of(text.lstrip().partition("\n")[0]) is None and (transcript := _recognised(long_records_of(text))):
        return transcript
    if transcript := read_lines(lines_of(text)):
        return transcript
    if (turns := langchain.read_log(text)) is not None:
        return Transcript(langchain.FORMAT, _numbered(turns))
    start = value_of(closed(text[:SAMPLE]))
    if format := format_of(start):
        return Transcript(format, iter(()))
    # As any other data, prompts with no reply would be quoted by the finding that a declared or broken file gets.
    is_faulted = is_declared or value_of(text) is None
    return Transcript(messages.FORMAT, iter(()), _keys(start)) if is_faulted and messages.has_prompt(start) else None
