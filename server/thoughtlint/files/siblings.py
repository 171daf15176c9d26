"""What a change broke in the files beside it: a task whose requirement is gone, a record whose successor is."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from thoughtlint.engine.checker import Checker
from thoughtlint.files.batch import Batch, Checked, Target
from thoughtlint.files.changes import text_before
from thoughtlint.grammar.builtin import NAMES, builtin
from thoughtlint.model.other_files import BESIDE, OtherFile, ReadFile, Unread
from thoughtlint.syntax.formats import Format, format_of


class Siblings:
    def __init__(self, batch: Batch, changed: Sequence[Checked], deleted: Iterable[str], since: float | None) -> None:
        self._batch = Batch(
            batch.options
        )  # Its own, since a neighbour that cannot be read is not of the agent's making.
        self._done = {target.path for target in batch.targets}
        gone = set(filter(_is_markdown, deleted))
        members = (
            one.target.path for one in changed if any(name.startswith(BESIDE) for name in one.report.dependencies)
        )
        self._asked_in = set(map(os.path.dirname, (*gone, *members)))
        self._changed: dict[str, set[str]] = {}  # The names in each folder.
        for path in (*gone, *filter(_is_markdown, self._done)):  # With those that can no longer be read.
            self._changed.setdefault(os.path.dirname(path), set()).add(os.path.basename(path))
        self._text_before = cache(partial(text_before, since=since))
        self._listing_before = cache(self._without_changes)

    def broken_among(self, paths: Iterable[str]) -> Iterator[Checked]:
        """Each has only the findings that it would not have without the changes."""
        for path in filter(self._may_depend, paths if self._changed else ()):
            checked = self._batch.check(Target(path, named=False))
            if not checked or not checked.report.findings or not checked.report.dependencies:
                continue
            now, report = checked.checker, checked.report
            reader = partial(self._as_it_was, now.info.read_file, os.path.dirname(path))
            before = Checker(now.info.name, now.format, now.settings, reader).check(report.source)
            old = {(found.start, found.rule) for found in before.findings}
            if new := [found for found in report.findings if (found.start, found.rule) not in old]:
                yield checked._replace(report=report._replace(findings=new))

    def _may_depend(self, path: str) -> bool:
        if path in self._done or not _is_markdown(path) or (folder := os.path.dirname(path)) not in self._changed:
            return False
        grammars = (*map(builtin, NAMES), *self._batch.projects.of(path).grammars)
        is_part = any(os.path.basename(path).lower() in grammar.files for grammar in grammars)
        return (is_part or folder in self._asked_in) and self._batch.finder.takes(path)

    def _as_it_was(self, read_file: ReadFile, folder: str, name: str) -> OtherFile:
        file, own_name = read_file(name), name.removeprefix(BESIDE)
        if name == BESIDE and isinstance(file.content, str):
            return file._replace(content=self._listing_before(folder, file.content))
        if own_name == name or own_name not in self._changed[folder]:
            return file
        text = self._text_before(os.path.join(os.path.realpath(folder), own_name))
        return file._replace(content=Unread("there is no such file") if text is None else text.removeprefix("\ufeff"))

    def _without_changes(self, folder: str, listing: str) -> str:
        changed, real = self._changed[folder], os.path.realpath(folder)
        earlier = {name for name in changed if self._text_before(os.path.join(real, name)) is not None}
        return "\n".join(sorted(set(listing.split("\n")) - changed | earlier))


def _is_markdown(path: str) -> bool:
    return format_of(os.path.basename(path)) is Format.MARKDOWN
