"""Transcripts in JSON Lines, which are read a line at a time."""

import os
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
    return format_of(os.path.basename(path)) is Format.JSONL


def check_streamed(checker: Checker, path: str, *, keeps_texts: bool = True, since: str = "") -> Report | None:
    """None for any other file, and for a pipe, which can be read only once. Raises `FileError`."""
    if not os.path.isfile(path):
        return None
    try:
        with open_lines(path) as file:
            start = file.read(SAMPLE)
            if not might_be_transcript(start, checker.format):
                return None
            if not is_json_lines(path) and not start.partition("\n")[0].rstrip().endswith("}"):
                return None
            file.seek(0)
            return checker.turn_checker(keeps_texts=keeps_texts, since=since).check_lines(file)
    except OSError as error:
        raise cause_of(error) from None
