"""`thoughtlint convert`"""

import argparse
import os
from itertools import chain

from thoughtlint.authoring.convert.document import CONVERTIBLE, ConvertError, read_contents, write_contents
from thoughtlint.authoring.convert.notes import Side, notes_on
from thoughtlint.authoring.convert.transcript import turns_as_markdown
from thoughtlint.cli.arguments import only_match
from thoughtlint.cli.terminal import CLEAN, TROUBLE, complain, print_document
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.diagnostics import diagnostics_of
from thoughtlint.engine.transcript_scan import might_be_agent_log, might_be_transcript
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.documents import FileError, cause_of, read_document, read_standard_input, whole_text
from thoughtlint.files.projects import Projects
from thoughtlint.files.transcripts import is_json_lines, open_lines
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source
from thoughtlint.transcripts.reading import Transcript, read_lines, read_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"a {CONVERTIBLE}, a transcript, or - for standard input")
    parser.add_argument("--to", required=True, choices=["yaml", "json", "markdown"], help="the form to print it in")
    parser.add_argument("--stdin-filename", metavar="PATH", help="the name, and so the format, of standard input")
    parser.add_argument("--protocol", metavar="NAME", help="declare the file's protocol")
    parser.add_argument("--config", metavar="FILE", help="use this config, and no other")


def run(options: argparse.Namespace) -> int:
    options.file = only_match(options.file)
    path = (options.stdin_filename or "stdin.md") if options.file == "-" else options.file
    project = Projects(options.config).of(path)
    checker = make_checker(path, project, protocol=options.protocol)
    target = Format(options.to)
    try:
        if options.file != "-" and is_json_lines(path) and os.path.isfile(path) and _print_streamed(path, target):
            return CLEAN
        text = whole_text(read_standard_input() if options.file == "-" else read_document(path))
        may_be = might_be_transcript(text, checker.format) or might_be_agent_log(
            text, checker.info.name, checker.format
        )
        if may_be and _print_transcript(read_text(text), target):
            return CLEAN
        contents = read_contents(text, checker.format, checker.info)
        converted = text if target is checker.format else write_contents(contents, target, checker.info)
    except (FileError, ConvertError) as error:
        complain(f"Cannot convert {path}: {error}.")
        return TROUBLE
    print_document(converted)
    if target is not checker.format:
        result = Checker("converted", target, checker.settings._replace(protocol=""), checker.info.read_file)
        for note in notes_on(_side(text, checker), _side(converted, result), contents):
            complain(f"{path}: {note}")
    return CLEAN


def _print_streamed(path: str, target: Format) -> bool:
    try:
        file = open_lines(path)
    except OSError as error:
        raise cause_of(error) from None
    with file:
        return _print_transcript(read_lines(file), target)


def _print_transcript(transcript: Transcript | None, target: Format) -> bool:
    if transcript is None:
        return False
    if target is not Format.MARKDOWN:
        raise ConvertError("it is a transcript, which has no other form than --to markdown")
    pieces = turns_as_markdown(transcript.turns)
    if (first := next(pieces, None)) is None:
        raise ConvertError(f"it is a transcript ({transcript.format.name}), but no reply could be read")
    for piece in chain([first], pieces):
        print_document(piece)
    return True


def _side(text: str, checker: Checker) -> Side:
    findings = diagnostics_of(checker.check(Source(text)), None)
    return Side(text, checker.format, [(found.rule, found.line, found.message) for found in findings])
