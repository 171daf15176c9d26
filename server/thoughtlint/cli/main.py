"""The command line. Each command is a module with `add_arguments` and `run`, imported only when it is the one run."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from thoughtlint.cli.terminal import TROUBLE, complain
from thoughtlint.files.documents import cause_of
from thoughtlint.settings.config import ConfigError

COMMANDS = {
    "check": "Check files and folders, and fix what can be fixed",
    "report": "Sum up each run for a reviewer, as text, Markdown, JSON or one HTML page",
    "init": "Set a repository up, so that its agents' reasoning is checked",
    "hook": "Check an agent's replies and files, as a hook of Claude Code, Codex, Gemini CLI, Cursor or Copilot",
    "new": "Print the template of a run, a phase, a table or a chain",
    "prompt": "Print instructions for an agent, made from a protocol's grammar and the active rules",
    "grammar": "Validate a grammar file, or draft one from documents",
    "explain": "Print a rule's page, or list the rules",
    "convert": "Print a trace, log or chain as Markdown, YAML or JSON, or a transcript's replies",
    "server": "Speak the Language Server Protocol on standard input and output",
}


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


def _options(arguments: list[str]) -> Any:
    name, *rest = arguments
    command = _load(f"thoughtlint.cli.{name}") if name in COMMANDS else None
    has_flags = any(argument.startswith("-") for argument in rest)
    if command and not has_flags and (name == "check" or (name == "server" and not rest)):
        return SimpleNamespace(paths=rest, run=command.run, **getattr(command, "DEFAULTS", {}))
    from thoughtlint.cli.parser import parse  # argparse takes a tenth of a check of one ordinary file.

    try:
        return parse(arguments, COMMANDS, command)
    except SystemExit as usage:
        if usage.code and name == "hook":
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


def _run(options: Any, trouble: int) -> int:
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
