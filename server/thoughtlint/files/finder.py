"""Which files a check takes: those in a format that we read, and those that are declared, wherever they lie."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from thoughtlint.engine.declarations import OFF
from thoughtlint.files.paths import is_inside
from thoughtlint.files.projects import CONFIG_NAMES, Project, Projects
from thoughtlint.files.walking import Kind, Met, walk
from thoughtlint.settings.globs import matches, may_match_below, spells_ending
from thoughtlint.syntax.formats import format_of, has_extension
from thoughtlint.text.tuples import NamedTuple


class Finder(NamedTuple):
    projects: Projects
    protocol: str | None = None  # Declared for every file.
    heeds_ignoring: bool = True  # Even of a declared file.

    def declares(self, path: str) -> bool:
        return self.protocol != OFF if self.protocol else self.projects.of(path).declares(path)

    def takes(self, path: str) -> bool:
        """Of a file that was not asked for by name."""
        is_read = format_of(path) or self.is_meant(path) or self._is_swept_up(path)
        return bool(is_read) and not self.projects.of(path).excludes(path)

    def is_meant(self, path: str) -> bool:
        """Whether a declaration is meant for this file, and not for its neighbours alone, as with a picture."""
        if not self.declares(path):
            return False
        name, project = os.path.basename(path), self.projects.of(path)
        if format_of(name) or not (name.startswith(".") or has_extension(name)):
            return True
        globs = (glob for glob in project.declaring_globs if spells_ending(glob, name))
        return any(matches(glob, project.relative(path)) for glob in globs)

    def _is_swept_up(self, path: str) -> bool:
        """By a glob for its whole folder. Only its text can tell whether it is ours."""
        name = os.path.basename(path)
        return not (self.protocol or name.startswith(".") or name in CONFIG_NAMES) and self.declares(path)

    def _may_declare_below(self, folder: str, project: Project) -> bool:
        if self.protocol:
            return self.protocol != OFF
        reaches = any(may_match_below(glob, project.relative(folder)) for glob in project.declaring_globs)
        return reaches and not project.excludes(folder)

    def files_in(self, folder: str, on_error: Callable[[str, OSError], object]) -> list[str]:
        """A link to a folder is followed where declared files may lie behind it, and for those alone."""

        def wants_ignored(ignored: str) -> bool:
            return not self.heeds_ignoring and self._may_declare_below(ignored, self.projects.of(ignored))

        def is_taken(met: Met, *, only_declared: bool) -> bool:
            if met.kind is Kind.BROKEN_LINK:  # A hidden one is an editor's lock.
                is_hidden = os.path.basename(met.path).startswith(".")
                return not is_hidden and self.is_meant(met.path) and self.takes(met.path)
            return self.takes(met.path) and (not (only_declared or met.ignored) or self.declares(met.path))

        found: dict[bool, list[str]] = {False: [], True: []}  # By whether a link led there.
        folders, followed = deque([(folder, False)]), set[str]()
        while folders:
            start, is_linked = folders.popleft()
            every = walk(start, wants_ignored=wants_ignored, on_error=on_error, on_listed=self.projects.note_listing)
            for met in sorted(every):
                if met.ignored and self.heeds_ignoring:
                    continue
                if met.kind is not Kind.FOLDER_LINK:
                    if is_taken(met, only_declared=is_linked):
                        found[is_linked].append(met.path)
                elif self._leads_on(met.path, followed):
                    folders.append((met.path, True))
        return self._each_once(found[False], found[True]) if found[True] else found[False]

    def _leads_on(self, link: str, followed: set[str]) -> bool:
        home = os.path.realpath(os.path.dirname(link))
        place = os.path.join(home, os.path.basename(link))
        leads_back = home == os.path.realpath(link) or is_inside(home, link)
        if place in followed or leads_back:
            return False
        if not self._may_declare_below(link, self.projects.in_folder(os.path.abspath(link))):
            return False
        followed.add(place)
        return True

    def _each_once(self, direct: Sequence[str], linked: Sequence[str]) -> list[str]:
        """A file with two names goes by the first that declares it."""
        real = {path: os.path.realpath(path) for path in (*direct, *linked)}
        declared = {real[path] for path in direct if self.declares(path)}
        behind = {real[path]: path for path in reversed(linked) if real[path] not in declared}
        return [*(path for path in direct if real[path] not in behind), *behind.values()]

    def idle_globs(self, folders: Iterable[str], paths: Iterable[str]) -> list[tuple[Project, str]]:
        """Those that match none of the `paths`, of the configs whose whole ground lies in the `folders`."""
        if self.protocol:
            return []
        folders = list(folders)
        starts = [self.projects.in_folder(os.path.abspath(folder)) for folder in folders]
        projects = {project.path: project for project in (*starts, *self.projects.met) if project.declaring_globs}
        idle = {name: project.declaring_globs for name, project in projects.items() if self._covers(folders, project)}
        for path in paths:
            if globs := idle.get((project := self.projects.of(path)).path):
                idle[project.path] = [glob for glob in globs if not matches(glob, project.relative(path))]
        return [(projects[name], glob) for name in sorted(idle) for glob in idle[name]]

    def _covers(self, folders: Sequence[str], project: Project) -> bool:
        """A config that is kept apart from the files speaks of them from the current folder."""
        is_kept_apart = self.projects.is_explicit and not is_inside(os.curdir, project.folder)
        ground = os.curdir if is_kept_apart else project.folder
        return any(os.path.realpath(ground) == os.path.realpath(one) or is_inside(ground, one) for one in folders)
