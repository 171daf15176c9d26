"""The arguments that commands share."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from thoughtlint.files.batch import STDIN, Batch, CheckOptions, Target
from thoughtlint.protocols.registry import all_rules
from thoughtlint.settings.config import ConfigError, unknown_rule

if TYPE_CHECKING:
    import argparse

SHELL_EXPANDS_GLOBS = os.name != "nt"


def expanded(*paths: str) -> list[str]:
    """With globs replaced by their matches, where the shell has not done so."""
    return list(paths) if SHELL_EXPANDS_GLOBS else [match for path in paths for match in _matches(path)]


def only_match(path: str) -> str:
    first, *others = expanded(path)
    if others:
        raise ConfigError(f"{path} matches {len(others) + 1} files, and this command takes one.")
    return first


def _matches(pattern: str) -> list[str]:
    if set(pattern).isdisjoint("*?[") or os.path.lexists(pattern):
        return [pattern]
    from glob import glob

    # Brackets may be part of a name, as in `[slug]/*.md`.
    matches = glob(pattern.replace("[", "[[]"), recursive=True) or glob(pattern, recursive=True)
    if not matches:
        raise ConfigError(f"No file or folder matches {pattern}.")
    return sorted(matches)


def _rule_names(flag: str, values: Sequence[str] | None) -> frozenset[str]:
    """A flag may come several times, each with names between commas."""
    names = [name for value in values or () for name in value.replace(",", " ").split()]
    if values and not names:
        raise ConfigError(f"{flag} needs a rule. `thoughtlint explain` lists them.")
    for name in names:
        if name not in all_rules():
            raise ConfigError(f"{flag}: {unknown_rule(name, all_rules())}")
    return frozenset(names)


def add_batch_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files, folders, or - for standard input (default: .)")
    add("--stdin-filename", metavar="PATH", help="the name of what standard input holds")
    add("--sessions", action="store_true", help="this project's sessions of Claude Code, Codex and Gemini CLI")
    add("--since", metavar="DATE", help="with --sessions, only the turns from this date on, such as 2026-03-31")
    add("--protocol", metavar="NAME", help="declare this protocol for these files")
    add("--config", metavar="FILE", help="use this config, and no other")
    add("--select", metavar="RULES", action="append", help="run only these rules (with commas between)")
    add("--ignore", metavar="RULES", action="append", help="do not run these rules")
    add("--draft", action="store_true", help="the author is still writing: allow unfinished runs and placeholders")
    add("--no-suppressions", action="store_true", help="ignore comments that silence a rule or turn a file off")
    add("--force-exclude", action="store_true", help="treat named files as if met in a folder, so `exclude` applies")


def batch_from(options: argparse.Namespace) -> Batch:
    select, ignore = _rule_names("--select", options.select), _rule_names("--ignore", options.ignore)
    shared = CheckOptions(options.config, options.protocol, options.draft, not options.no_suppressions, select, ignore)
    if options.sessions:
        from thoughtlint.cli.sessions import batch_of_sessions

        batch, usual = batch_of_sessions(shared, options.since), []
    elif options.since is not None:
        raise ConfigError("--since narrows --sessions. Give both, or neither.")
    else:
        batch, usual = Batch(shared), ["."]
    folders = []
    for path in expanded(*options.paths) or ([STDIN] if options.stdin_filename else usual):
        if path == STDIN:
            batch.add(Target(options.stdin_filename or STDIN, named=True, piped=True))
        elif os.path.isdir(path):
            folders.append(path)
            batch.add_found(batch.documents_in(path))
        elif options.force_exclude and os.path.exists(path):
            batch.add_found(filter(batch.finder.takes, [path]))
        else:
            batch.add(Target(path, named=True))
    if folders:
        batch.notice_idle_globs(folders)
    return batch
