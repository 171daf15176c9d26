"""Transcripts in JSON Lines, which are read a line at a time."""

import os
from codecs import BOM_UTF8
from itertools import repeat
from typing import TextIO

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report
from thoughtlint.engine.transcript_scan import might_be_transcript
from thoughtlint.files.documents import cause_of
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.syntax.limits import SAMPLE


def open_lines(path: str) -> TextIO:
    """A line may be cut off in the middle of a character."""
    return open(path, encoding="utf-8-sig", errors="replace")


def is_json_lines(path: str) -> bool:
    return format_of(path) is Format.JSONL


def check_streamed(checker: Checker, path: str, *, keeps_texts: bool = True, since: str = "") -> Report | None:
    """None for any other file, and for a pipe, which can be read only once. Raises `FileError`."""
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb", buffering=SAMPLE) as file:
            start = file.read(SAMPLE).decode("utf-8-sig", "replace")
            first, has_lines, _ = start.partition("\n")
            if not might_be_transcript(start, checker.format) or ("\r" in first[:-1] and not has_lines):
                return None
            if not is_json_lines(path) and not first.rstrip().endswith("}"):
                return None
            file.seek(0)
            file.seek(len(BOM_UTF8) if file.read(len(BOM_UTF8)) == BOM_UTF8 else 0)
            lines = map(str, file, repeat("utf-8"), repeat("replace"))  # Twice as quick as a text file's.
            return checker.turn_checker(keeps_texts=keeps_texts, since=since).check_lines(lines)
    except OSError as error:
        raise cause_of(error) from None
