"""`thoughtlint grammar`"""

import argparse
import re
import sys

from thoughtlint.authoring.inference.draft import Inferred, NoProtocolError, infer_grammar
from thoughtlint.cli.arguments import expanded
from thoughtlint.cli.formats.lines import print_json, print_text
from thoughtlint.cli.outcome import Outcome
from thoughtlint.cli.terminal import CLEAN, FOUND, TROUBLE, complain, print_document
from thoughtlint.engine.diagnostics import diagnostics_of
from thoughtlint.engine.grammar_file import read_grammar
from thoughtlint.files.documents import FileError, read_text
from thoughtlint.files.quoted import QuotedDiagnostic
from thoughtlint.grammar.format import name_problem
from thoughtlint.settings.config import ConfigError
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.printable import printable
from thoughtlint.text.source import Source
from thoughtlint.text.words import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    checking, inferring = "Validate grammar files", "Print a grammar, drafted from a template or from good examples"
    check = actions.add_parser("check", help=checking, description=f"{checking}.")
    check.add_argument("files", nargs="+", metavar="FILE", help="a grammar, in YAML")
    check.add_argument(
        "--format", choices=["text", "json"], default="text", help="how to print the findings (default: text)"
    )
    infer = actions.add_parser("infer", help=inferring, description=f"{inferring}.")
    infer.add_argument("files", nargs="+", metavar="FILE", help="Markdown or plain text")
    infer.add_argument("--name", default="my-protocol", help="the protocol's name (default: my-protocol)")


def run(options: argparse.Namespace) -> int:
    paths = expanded(*options.files)
    return _check(paths, options.format) if options.action == "check" else _infer(paths, options.name)


def _check(paths: list[str], format: str) -> int:
    outcome, summaries, code = Outcome(), [], CLEAN
    for path in paths:
        try:
            report, _ = read_grammar(Source(read_text(path)))
        except FileError as error:
            complain(f"{path}: {error}.")
            code = TROUBLE
            continue
        found = diagnostics_of(report, path)
        outcome.findings += [QuotedDiagnostic(one, path, report.source.line(one.line - 1), nearby="") for one in found]
        summaries.append(f"{path} has {counted(len(found), 'error')}." if found else f"{path} is a valid grammar.")
    if format == "json":
        print_json(outcome, sys.stdout)
    else:
        print_text(outcome, sys.stdout)
        sys.stdout.writelines(printable(summary) + "\n" for summary in summaries)
    return code or (FOUND if outcome.findings else CLEAN)


def _infer(paths: list[str], name: str) -> int:
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,60}", name):
        raise ConfigError("--name takes a name in lower case, with dashes, such as incident-review.")
    if problem := name_problem(name):
        raise ConfigError(problem)
    try:
        inferred = infer_grammar(name, {path: _example(path) for path in paths})
    except NoProtocolError as error:
        raise ConfigError(f"{error} Name a template, or good documents that are all of one kind.") from None
    print_document(inferred.text)
    sys.stdout.flush()
    for note in _notes(inferred):
        complain(note)
    return CLEAN


def _example(path: str) -> str:
    if format_of(path) not in (None, Format.MARKDOWN):
        raise ConfigError(f"{path}: A grammar is drafted from Markdown or plain text, not from YAML or JSON.")
    try:
        return read_text(path)
    except FileError as error:
        raise ConfigError(f"{path}: {error}.") from None


def _notes(inferred: Inferred) -> list[str]:
    """What the user should know before relying on the draft."""
    name, notes = inferred.grammar.name, []
    for path, report in inferred.reports.items():
        own = [found for found in diagnostics_of(report, path) if found.protocol == name and found.level != "info"]
        notes += [f"{path}:{found.line}: The draft reports this: {found.message}" for found in own[:3]]
        if not any(run.grammar is inferred.grammar for run in report.runs):
            notes.append(f"The draft does not recognise {path}. Declare such files under [protocols] in the config.")
    others = {run.grammar.name for report in inferred.reports.values() for run in report.runs} - {name}
    notes += [f'These files are already read as {other}. "extends: {other}" may serve better.' for other in others]
    if sum(spec.required for spec in inferred.grammar.phases.values()) < 3:
        notes.append("With so few phases, a file that lacks one may go unrecognised. Declare it under [protocols].")
    return notes
