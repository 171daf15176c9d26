"""Reads the command line's flags, and prints its help."""

import argparse
import os
from collections.abc import Mapping
from types import ModuleType
from typing import Any, NoReturn

from thoughtlint import __version__
from thoughtlint.text.printable import printable


def _formatter(prog: str) -> argparse.HelpFormatter:
    """Given no width, argparse imports shutil and all its compressors to find one, even to print nothing."""
    try:
        columns = os.get_terminal_size().columns
    except OSError:
        columns = 0
    return argparse.HelpFormatter(prog, width=(columns or 100) - 2)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A flag that may be cut short could never get a sibling that starts the same.
        super().__init__(formatter_class=_formatter, allow_abbrev=False, **options)
        self._may_retry = True

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Operands may stand on both sides of a flag, which argparse allows only in its slower way of parsing."""
        parsed, unknown = super().parse_known_args(args, namespace)
        if not (unknown and self._may_retry) or self._subparsers:
            return parsed, unknown
        self._may_retry = False
        return self.parse_known_intermixed_args(args, namespace)

    def _parse_optional(self, arg_string: str) -> Any:
        """A file may be called `-draft.md`, and pre-commit has no way to put `--` before the names."""
        if arg_string not in self._option_string_actions and os.path.lexists(arg_string):
            return None
        return super()._parse_optional(arg_string)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse(arguments: list[str], summaries: Mapping[str, str], chosen: ModuleType | None) -> argparse.Namespace:
    """`chosen` is the module of the command that the first argument names."""
    parser = _Parser(prog="thoughtlint", description="A linter and language server for written reasoning.")
    parser.add_argument("--version", action="version", version=f"thoughtlint {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in arguments[:1] if chosen else summaries:
        command = commands.add_parser(name, help=summaries[name], description=f"{summaries[name]}.")
        if chosen:
            chosen.add_arguments(command)
            command.set_defaults(run=chosen.run)
    return parser.parse_args(arguments)
