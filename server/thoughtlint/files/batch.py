"""Checking many files: which ones, under which settings, and what could not be read."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.declarations import OFF
from thoughtlint.engine.report import Report
from thoughtlint.engine.transcript_scan import might_be_transcript
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.documents import (
    OUT_OF_MEMORY,
    Document,
    FileError,
    NotTextError,
    cause_of,
    legible,
    read_document,
    read_standard_input,
)
from thoughtlint.files.paths import path_within
from thoughtlint.files.projects import Projects
from thoughtlint.files.transcripts import check_streamed, is_json_lines
from thoughtlint.model.findings import Trait
from thoughtlint.protocols.registry import all_rules
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import format_of
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple

if TYPE_CHECKING:
    from thoughtlint.files.finder import Finder
from thoughtlint.text.words import excerpt

STDIN = "-"

T = TypeVar("T")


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
    def is_off(self) -> bool:
        return self.checker.settings.protocol == OFF

    @property
    def holds_reasoning(self) -> bool:
        return self.report.holds_reasoning and not self.is_grammar


class CheckOptions(NamedTuple):
    """What holds for every file of a batch."""

    config: str | None = None
    protocol: str | None = None
    draft: bool = False
    suppressions: bool = True
    select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    sessions: tuple[str, ...] = ()  # Files kept outside the project, which take the current folder's config.
    since: str = ""  # ISO 8601. A transcript's earlier turns are left out.
    keeps_turns: bool = True  # Without them, a transcript's report has only its findings, and memory stays level.


def _narrowed(levels: Mapping[str, Level], select: frozenset[str], ignore: frozenset[str]) -> Mapping[str, Level]:
    """A selected rule runs even if the config, or its own default, has it off."""
    if not select and not ignore:
        return levels
    chosen = dict(levels)
    for name, rule in all_rules().items() if select else ():
        if name not in select and Trait.UNREAD not in rule.traits:
            chosen[name] = Level.OFF
        elif name in select and chosen.get(name, rule.level) is Level.OFF:
            chosen[name] = Level.INFO if rule.level is Level.OFF else rule.level
    return chosen | dict.fromkeys(ignore - {"internal-error"}, Level.OFF)


class Batch:
    def __init__(self, options: CheckOptions) -> None:
        self.options = options
        self.projects = Projects(options.config, tolerant=True)
        self.projects.adopt(options.sessions)
        self.failures: list[str] = []  # Each means that the job was not done.
        self.unchecked: dict[str, str] = {}  # The causes of those, by the path that they are about.
        self.passed_over: list[str] = []
        self.notices: list[str] = []
        self._targets: dict[str, Target] = {}

    @property
    def targets(self) -> list[Target]:
        return sorted(self._targets.values())

    def add(self, target: Target) -> None:
        self._targets[STDIN if target.piped else os.path.abspath(target.path)] = target

    def add_found(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._targets.setdefault(os.path.abspath(path), Target(path, named=False))

    @cached_property
    def finder(self) -> "Finder":
        from thoughtlint.files.finder import Finder  # Named files need no walk.

        # Whoever wrote a file can write a `.gitignore` too.
        return Finder(self.projects, self.options.protocol, heeds_ignoring=self.options.suppressions)

    def documents_in(self, folder: str) -> list[str]:
        return self.finder.files_in(folder, on_error=lambda path, error: self.fail(path, str(cause_of(error))))

    def notice_idle_globs(self, folders: Sequence[str]) -> None:
        for project, glob in self.finder.idle_globs(folders, (target.path for target in self._targets.values())):
            config = path_within(project.path, os.curdir) or project.path
            self.notices.append(f'{config}: "{excerpt(glob, 200)}" matches no file, or only ignored or excluded ones.')

    def fail(self, path: str, cause: str) -> None:
        self.note([f"{path}: {cause}"], unchecked=[(path, cause)])

    def _checker(self, path: str, text: str) -> Checker | None:
        options, project = self.options, self.projects.of(path)
        protocol = None if project.grammar_error else options.protocol
        levels = _narrowed(project.config.rules, options.select, options.ignore)
        checker = make_checker(
            path, project, protocol=protocol, draft=options.draft, suppressions=options.suppressions, levels=levels
        )
        if not project.grammar_error or checker.is_grammar(text):
            return checker
        self.note([f"{project.grammar_error} Until that is mended, no file under {project.path} is checked."])
        return None

    def guarded(self, target: Target, work: Callable[[], T]) -> T | None:
        """One file that needs more memory than there is must not cost the others their check."""
        try:
            return work()
        except MemoryError:
            pass  # Leaving this block frees what the work had made.
        self.fail(target.path, OUT_OF_MEMORY)
        return None

    def check(self, target: Target) -> Checked | None:
        return self.guarded(target, lambda: self._check(target))

    def _check(self, target: Target) -> Checked | None:
        path = target.path
        is_foreign = not (target.named or format_of(path) or self.finder.is_meant(path))
        try:
            if is_json_lines(path) and (streamed := self._check_streamed(target)):
                return streamed
            document = read_standard_input() if target.piped else read_document(path)
            if document.too_large and (streamed := self._check_streamed(target)):
                return streamed
        except FileError as error:
            if not isinstance(error, NotTextError) or self._is_ours(target, error):
                self.fail(path, str(error))
            elif not is_foreign:  # Else it is a picture, or the like.
                self.passed_over.append(f"{path}: {error}")
            return None
        if is_foreign and not self._shows_reasoning(path, document.text):
            self.passed_over.append(f"{path}: its extension is not one of ours, and it shows no reasoning")
            return None
        if (checker := self._checker(path, document.text)) is None:
            return None
        return Checked(target, document, checker, self._report(checker, document))

    def _report(self, checker: Checker, document: Document) -> Report:
        if document.too_large:
            return checker.check_too_large(document.text)
        source, since = Source(document.text), self.options.since
        is_narrowed = since and might_be_transcript(source.text, checker.format)
        return (checker.turn_checker(since=since).check_source(source) if is_narrowed else None) or checker.check(
            source
        )

    def _check_streamed(self, target: Target) -> Checked | None:
        if target.piped or (checker := self._checker(target.path, "")) is None:
            return None
        report = check_streamed(checker, target.path, keeps_texts=self.options.keeps_turns, since=self.options.since)
        return report and Checked(target, Document(""), checker, report)

    def _is_ours(self, target: Target, error: NotTextError) -> bool:
        path = target.path
        return target.named or self.finder.is_meant(path) or self._shows_reasoning(path, legible(error.data))

    def _shows_reasoning(self, path: str, text: str) -> bool:
        """By the text alone, whatever a glob declares."""
        project = self.projects.of(path)
        if (self.options.protocol or project.settings(path).protocol) == OFF:
            return False
        project = project._replace(config=project.config._replace(protocols={}))
        checker = make_checker(path, project, suppressions=self.options.suppressions)
        return checker.is_grammar(text) or checker.check(Source(text)).holds_reasoning

    def note(
        self, failures: Iterable[str] = (), passed_over: Iterable[str] = (), unchecked: Iterable[tuple[str, str]] = ()
    ) -> None:
        """A wrong grammar fails every file under its config, and is told once."""
        self.failures += (failure for failure in failures if failure not in self.failures)
        self.passed_over += passed_over
        self.unchecked.update(unchecked)

    def ready_targets(self) -> list[Target]:
        """With their configs read, so that a wrong one stops the run before any file is fixed."""
        targets = self.targets
        for target in targets:
            self.projects.of(target.path)
        return targets
