"""The command line. Each command is a module with `add_arguments` and `run`, imported only when it is the one run."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from thoughtlint import __version__
from thoughtlint.cli.terminal import TROUBLE, complain
from thoughtlint.files.documents import cause_of
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.printable import printable

COMMANDS = {
    "check": "Check files and folders, and fix what can be fixed",
    "report": "Sum up each run for a reviewer, as text, JSON or one HTML page",
    "init": "Set a repository up, so that its agents' reasoning is checked",
    "hook": "Check an agent's replies and files, as a hook of Claude Code, Codex, Gemini CLI, Cursor or Copilot",
    "new": "Print the template of a run, a phase, a table or a chain",
    "prompt": "Print instructions for an agent, made from a protocol's grammar and the active rules",
    "grammar": "Validate a grammar file, or draft one from documents",
    "explain": "Print a rule's page, or list the rules",
    "convert": "Print a trace or log in another form",
    "server": "Speak the Language Server Protocol on standard input and output",
}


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


def _load(name: str) -> ModuleType:
    """What imports make lives for good. Collections would walk it now, and later in the middle of a keystroke."""
    if name in sys.modules:
        return sys.modules[name]
    gc.disable()
    try:
        return import_module(name)
    finally:
        gc.freeze()
        gc.enable()


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(prog="thoughtlint", description="A linter and language server for written reasoning.")
    parser.add_argument("--version", action="version", version=f"thoughtlint {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        if chosen in (None, name):
            command = commands.add_parser(name, help=summary, description=f"{summary}.")
            if chosen:
                module = _load(f"thoughtlint.cli.{name}")
                module.add_arguments(command)
                command.set_defaults(run=module.run)
    return parser


def _prepare_process() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed before we started. The exit code still tells.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Most of what a check makes lives until it ends, so looking for garbage often, or at the exit, is wasted time.
    # The older generations come round sooner in turn, or a server would hold what its edits replaced for long.
    gc.set_threshold(20_000, 3, 3)
    atexit.register(gc.freeze)
    sys.unraisablehook = _unless_out_of_memory


def _unless_out_of_memory(unraisable: sys.UnraisableHookArgs) -> None:
    """What is cleaned up after a `MemoryError` may meet another. The first is reported."""
    if unraisable.exc_type is not MemoryError:
        sys.__unraisablehook__(unraisable)


def _options(arguments: list[str]) -> argparse.Namespace:
    try:
        return _parser(arguments[0] if arguments[0] in COMMANDS else None).parse_args(arguments)
    except SystemExit as usage:
        if usage.code and arguments[0] == "hook":
            raise SystemExit(1) from None  # 2 would hold the agent, for a fault in the user's settings.
        raise


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    _prepare_process()
    trouble = 1 if arguments[0] == "hook" else TROUBLE  # There, 2 would hold the agent for a fault of ours.
    try:
        return _run(_options(arguments), trouble)
    except (ImportError, SystemError) as error:  # How loading a module fails, when memory is short.
        complain(f"A part of thoughtlint could not be loaded, for want of memory or by a broken install: {error}")
        return trouble
    except MemoryError:
        pass  # Leaving this block frees what the command had made.
    complain("There was not enough memory to finish. Free some, or name fewer files.")
    return trouble


def _run(options: argparse.Namespace, trouble: int) -> int:
    try:
        code: int = options.run(options)
        sys.stdout.flush()
    except ConfigError as error:
        complain(str(error))
        return trouble
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'The output'}: {cause_of(error)}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again as it exits.
        return trouble
    except KeyboardInterrupt:
        return 130
    return code
