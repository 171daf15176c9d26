"""The files that a session answers for: those that it changed, and those whose check reads one of them."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import filterfalse

from thoughtlint.agents.hook_place import Place
from thoughtlint.agents.session import Session
from thoughtlint.files.batch import Batch, Checked, Target
from thoughtlint.files.changes import differing_among
from thoughtlint.files.finder import Finder
from thoughtlint.files.git import are_worktrees, ask_git, checkout_around
from thoughtlint.files.paths import is_inside
from thoughtlint.files.projects import CONFIG_NAMES, Project
from thoughtlint.files.siblings import Siblings
from thoughtlint.files.walking import Kind, walk
from thoughtlint.syntax.formats import Format, format_of

_LONGEST_FRONT_MATTER = 1 << 16


class _EveryFile(Finder):
    looks_further = False

    def takes(self, path: str) -> bool:
        return True

    def _may_declare_below(self, folder: str, project: Project) -> bool:
        may_declare = super()._may_declare_below(folder, project)
        self.looks_further |= may_declare
        return may_declare


def check_files(batch: Batch, paths: Iterable[str]) -> list[Checked]:
    batch.add_found(paths)
    return list(filter(None, map(batch.check, batch.ready_targets())))


class SessionFiles:
    def __init__(self, batch: Batch, place: Place, session: Session, subagent: Session | None) -> None:
        self._batch = batch
        self._place = place
        self._session = session
        self._subagent = subagent
        self._finder = _EveryFile(*batch.finder)
        self._checkout = checkout_around(place.root) or checkout_around(place.cwd)

    @cached_property
    def _all(self) -> list[str]:
        root = self._place.root
        if checkout_around(root) or self._batch.projects.in_folder(root).path:
            return self._files_in(root)
        loose, projects = _by_project(root, self._session.may_have_changed)
        return loose + [path for top in filter(self._works_in, projects) for path in self._files_in(top)]

    def _files_in(self, folder: str) -> list[str]:
        # A folder that cannot be listed is not of the agent's writing.
        return self._finder.files_in(folder, on_error=lambda folder, error: None)

    def _works_in(self, project: str) -> bool:
        if is_inside(os.path.join(self._place.cwd, "-"), project):
            return True
        handled = (self._subagent or self._session).handled
        return project in handled or any(is_inside(path, project) for path in handled.edited)

    @property
    def looks_further(self) -> bool:
        """Whether declared files were looked for in an ignored folder, or behind a link."""
        return self._finder.looks_further

    @cached_property
    def touched(self) -> list[str]:
        """Of any kind. Each may have been put back as it was."""
        paths = filterfalse(self._session.is_kept_in, filter(self._session.may_have_changed, self._all))
        if own := self._subagent:
            return [path for path in paths if path in own.handled and own.may_have_changed(path)]
        return list(paths)

    def changed_among(self, paths: Iterable[str]) -> list[str]:
        return list(filter(self._session.owns, differing_among(paths, self._checkout, self._session.start)))

    def check_changed(self) -> list[Checked]:
        return check_files(self._batch, self.changed_among(filter(self._batch.finder.takes, self.touched)))

    def check_dependents(self, changed: Sequence[Checked]) -> list[Checked]:
        naming = list(self._check_naming())
        done = {checked.target.path for checked in naming}
        siblings = Siblings(self._batch, changed, self._deleted, self._session.start)
        return [*naming, *siblings.broken_among(filterfalse(done.__contains__, self._all))]

    def _check_naming(self) -> Iterator[Checked]:
        """A document names another file in its front matter, so only those that may do so are checked to find out."""
        done = {target.path for target in self._batch.targets}
        fronts = {path: front for path in self._all if path not in done and (front := _front_matter(path))}
        if not fronts:
            return
        deleted = self._deleted
        names = {os.fsencode(os.path.basename(path)) for path in (*self.touched, *deleted)}
        for path, front in fronts.items():
            if not (any(name in front for name in names) and self._batch.finder.takes(path) and self._is_here(path)):
                continue
            if checked := self._batch.check(Target(path, named=False)):
                read = {other.path for other in checked.report.dependencies.values()}
                touched = (path for path in self.touched if os.path.realpath(path) in read)
                if read and (not read.isdisjoint(deleted) or self.changed_among(touched)):
                    yield checked

    def _is_here(self, path: str) -> bool:
        around = checkout_around(os.path.dirname(path))
        return not (around and self._checkout and are_worktrees(self._checkout, around))

    @cached_property
    def _deleted(self) -> list[str]:
        if not self._checkout or self._subagent:
            return []
        flags = ("-z", "--name-only", "--no-renames", "--diff-filter=D")
        names = (ask_git(self._checkout, "diff", *flags, "HEAD", "--") or "").split("\0")
        paths = [os.path.normpath(os.path.join(self._checkout, name)) for name in names if name]
        return [path for path in paths if self._session.was_written(_nearest_folder(path))]


def _by_project(root: str, has_changed: Callable[[str], bool]) -> tuple[list[str], list[str]]:
    """Of a folder that is no project, such as a home: the files of no project, and the projects with a change."""

    @cache
    def top_of(folder: str) -> str:
        if folder == root:
            return ""
        is_top = any(os.path.lexists(os.path.join(folder, name)) for name in (".git", *CONFIG_NAMES))
        return top_of(os.path.dirname(folder)) or (folder if is_top else "")

    paths = sorted(met.path for met in walk(root) if met.kind is Kind.FILE and not met.ignored)
    tops = {path: top_of(os.path.dirname(path)) for path in paths}
    changed = {top for path, top in tops.items() if top and has_changed(path)}
    return [path for path, top in tops.items() if not top], sorted(changed)


def _nearest_folder(path: str) -> str:
    while not os.path.isdir(path):
        path = os.path.dirname(path)
    return path


def _front_matter(path: str) -> bytes:
    """Only one that may name a file to read."""
    if format_of(os.path.basename(path)) is not Format.MARKDOWN:
        return b""
    try:
        with open(path, "rb", buffering=0) as file:
            if b"---" not in (start := file.read(16)):
                return b""
            front = (start + file.read(_LONGEST_FRONT_MATTER)).partition(b"---")[2].partition(b"\n---")[0]
    except OSError:
        return b""
    return front.replace(b"%20", b" ") + front if b"spec" in front.lower() else b""
