"""`thoughtlint prompt`"""

import argparse

from thoughtlint.authoring.prompt import prompt
from thoughtlint.cli.protocols import current_project, grammar_named
from thoughtlint.cli.terminal import CLEAN, complain
from thoughtlint.text.printable import without_controls


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("protocol", nargs="?", metavar="PROTOCOL", help="`thoughtlint new --list` names them")
    parser.add_argument("--config", metavar="FILE", help="take grammars and rule levels from this config")


def run(options: argparse.Namespace) -> int:
    project = current_project(options.config)
    grammar = grammar_named(options.protocol, project)
    for own in project.grammars:
        if own.base == grammar.name != own.name:
            complain(f"This project extends {own.base} as {own.name}. Name that one, to ask for what it checks.")
    for line in prompt(grammar, project.config.rules).splitlines():
        print(without_controls(line))
    return CLEAN
