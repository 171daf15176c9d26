"""Checking many files: which ones, under which settings, and what could not be read."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from thoughtlint.cli.progress import with_progress
from thoughtlint.cli.selection import narrowed, rule_names
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.documents import Document, FileError, NotTextError, read_document, read_standard_input
from thoughtlint.files.projects import Projects
from thoughtlint.syntax.formats import format_of
from thoughtlint.text.source import Source

STDIN = "-"


class Target(NamedTuple):
    path: str
    named: bool  # On the command line, as opposed to met in a folder.
    piped: bool = False


class Checked(NamedTuple):
    target: Target
    document: Document
    checker: Checker
    report: Report

    @property
    def is_grammar(self) -> bool:
        return self.checker.is_grammar(self.document.text)

    @property
    def holds_reasoning(self) -> bool:
        return self.report.holds_reasoning and not self.is_grammar


class Terms(NamedTuple):
    """What holds for every file of a batch."""

    config: str | None = None
    protocol: str | None = None
    draft: bool = False
    suppressions: bool = True
    select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()


def add_batch_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files, folders, or - for standard input (default: .)")
    add("--stdin-filename", metavar="PATH", help="the name of what standard input holds")
    add("--protocol", metavar="NAME", help="declare this protocol for these files")
    add("--config", metavar="FILE", help="use this config, and no other")
    add("--select", metavar="RULES", action="append", help="run only these rules (with commas between)")
    add("--ignore", metavar="RULES", action="append", help="do not run these rules")
    add("--draft", action="store_true", help="the author is still writing: allow unfinished runs and placeholders")
    add("--no-suppressions", action="store_true", help="ignore comments that silence a rule or turn a file off")
    add("--force-exclude", action="store_true", help="treat named files as if met in a folder, so `exclude` applies")


def batch_from(options: argparse.Namespace) -> Batch:
    select, ignore = rule_names("--select", options.select), rule_names("--ignore", options.ignore)
    batch = Batch(Terms(options.config, options.protocol, options.draft, not options.no_suppressions, select, ignore))
    for path in options.paths or [STDIN if options.stdin_filename else "."]:
        if path == STDIN:
            batch.add(Target(options.stdin_filename or STDIN, named=True, piped=True))
        elif os.path.isdir(path):
            batch.add_found(batch.documents_in(path))
        elif options.force_exclude and os.path.exists(path):
            batch.add_found([path])
        else:
            batch.add(Target(path, named=True))
    return batch


class Batch:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.projects = Projects(terms.config, tolerant=True)
        self.failures: list[str] = []  # Each means that the job was not done.
        self.passed_over: list[str] = []
        self._targets: dict[str, Target] = {}

    @property
    def targets(self) -> list[Target]:
        return sorted(self._targets.values())

    def add(self, target: Target) -> None:
        self._targets[STDIN if target.piped else os.path.abspath(target.path)] = target

    def add_found(self, paths: Sequence[str]) -> None:
        """Adds those that we read and that the config does not exclude."""
        for path in paths:
            if format_of(os.path.basename(path)) and not self.projects.of(path).excludes(path):
                self._targets.setdefault(os.path.abspath(path), Target(path, named=False))

    def documents_in(self, folder: str) -> list[str]:
        from thoughtlint.files.walking import documents_in

        found = list(documents_in(folder, on_error=self.failures.append))
        if self.terms.suppressions:
            return found
        # Whoever wrote a file can write a `.gitignore` too.
        if self.terms.protocol or self.projects.in_folder(os.path.abspath(folder)).config.protocols:
            ignored = set(documents_in(folder, gitignore=False)).difference(found)
            found += filter(self._is_demanded, ignored)
        return found

    def _is_demanded(self, path: str) -> bool:
        """Whether the file is declared from outside, and so has no way out."""
        return not self.terms.suppressions and bool(self.terms.protocol or self.projects.of(path).declares(path))

    def _checker(self, path: str, text: str) -> Checker | None:
        terms, project = self.terms, self.projects.of(path)
        protocol = None if project.grammar_error else terms.protocol
        levels = narrowed(project.config.rules, terms.select, terms.ignore)
        checker = make_checker(
            path, project, protocol=protocol, draft=terms.draft, suppressions=terms.suppressions, levels=levels
        )
        if not project.grammar_error or checker.is_grammar(text):
            return checker
        self.note([f"{project.grammar_error} Until that is mended, no file under {project.path} is checked."])
        return None

    def check(self, target: Target) -> Checked | None:
        try:
            document = read_standard_input() if target.piped else read_document(target.path)
        except FileError as error:
            harmless = isinstance(error, NotTextError) and not target.named and not self._is_demanded(target.path)
            (self.passed_over if harmless else self.failures).append(f"{target.path}: {error}")
            return None
        if (checker := self._checker(target.path, document.text)) is None:
            return None
        report = checker.check_too_large(document.text) if document.too_large else checker.check(Source(document.text))
        return Checked(target, document, checker, report)

    def note(self, failures: Iterable[str] = (), passed_over: Iterable[str] = ()) -> None:
        """A wrong grammar fails every file under its config, and is told once."""
        self.failures += (failure for failure in failures if failure not in self.failures)
        self.passed_over += passed_over

    def ready_targets(self) -> list[Target]:
        """With their configs read, so that a wrong one stops the run before any file is fixed."""
        targets = self.targets
        for target in targets:
            self.projects.of(target.path)
        return targets

    def __iter__(self) -> Iterator[Checked]:
        return filter(None, map(self.check, with_progress(self.ready_targets())))
