"""`thoughtlint convert`"""

import argparse

from thoughtlint.authoring.convert.document import CONVERTIBLE, ConvertError, read_contents, write_contents
from thoughtlint.authoring.convert.notes import Side, notes_on
from thoughtlint.cli.terminal import CLEAN, TROUBLE, complain, print_document
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.diagnostics import diagnostics_of
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.documents import FileError, read_document, read_standard_input, whole_text
from thoughtlint.files.projects import Projects
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"a {CONVERTIBLE}, or - for standard input")
    parser.add_argument("--to", required=True, choices=["yaml", "json", "markdown"], help="the form to print it in")
    parser.add_argument("--stdin-filename", metavar="PATH", help="the name, and so the format, of standard input")
    parser.add_argument("--protocol", metavar="NAME", help="declare the file's protocol")
    parser.add_argument("--config", metavar="FILE", help="use this config, and no other")


def run(options: argparse.Namespace) -> int:
    path = (options.stdin_filename or "stdin.md") if options.file == "-" else options.file
    project = Projects(options.config).of(path)
    checker = make_checker(path, project, protocol=options.protocol)
    target = Format(options.to)
    try:
        text = whole_text(read_standard_input() if options.file == "-" else read_document(path))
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


def _side(text: str, checker: Checker) -> Side:
    findings = diagnostics_of(checker.check(Source(text)), None)
    return Side(text, checker.format, [(found.rule, found.line, found.message) for found in findings])
