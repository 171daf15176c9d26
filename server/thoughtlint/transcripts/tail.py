"""The last turn of a transcript, at a cost that does not grow with the session."""

import os
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO

from thoughtlint.transcripts.model import Record, TranscriptFormat, Turn
from thoughtlint.transcripts.reading import read_lines, read_text
from thoughtlint.transcripts.records import value_of

_BLOCK = 1 << 16


def _decoded(line: bytes) -> str:
    # The agent may be in the middle of writing a character.
    return line.decode("utf-8-sig", "replace")


def _lines_backwards(file: BinaryIO) -> Iterator[bytes]:
    end = file.seek(0, os.SEEK_END)
    pieces: list[bytes] = []
    while end:
        start = file.seek(max(end - _BLOCK, 0))
        first, *others = file.read(end - start).split(b"\n")
        for piece in reversed(others):
            yield b"".join([piece, *reversed(pieces)])
            pieces = []
        pieces.append(first)
        end = start
    yield b"".join(reversed(pieces))


def _last(turns: Iterator[Turn]) -> Turn | None:
    return next(iter(deque(turns, maxlen=1)), None)


def _last_records(file: BinaryIO, format: TranscriptFormat) -> Iterator[Record]:
    records: list[Record] = []
    for raw in map(_decoded, _lines_backwards(file)):
        if not (format.is_idle and format.is_idle(raw)) and (value := value_of(raw)) is not None:
            records.append(Record(value, raw, 0))
            if format.opens_turn and format.opens_turn(value):
                break
    return iter(records[::-1])


def last_turn(file: BinaryIO, format: TranscriptFormat | None = None) -> Turn | None:
    """It is empty if nothing answers the last prompt yet. None where the file is of no known format."""
    if format:
        return _last(format.read(_last_records(file, format))) or Turn()
    if (transcript := read_lines(map(_decoded, file))) is None:
        file.seek(0)
        transcript = read_text(_decoded(file.read()))
    elif transcript.format.opens_turn:
        return last_turn(file, transcript.format)
    return None if transcript is None else _last(transcript.turns) or Turn()
