"""A document's settings: those of the nearest config file, and the editor's for whatever that leaves unsaid."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.declarations import OFF
from thoughtlint.engine.report import Report
from thoughtlint.files.baseline import REMEDY_IN_CONFIG, Baseline, read_baseline
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.paths import Stamp, stamp_of
from thoughtlint.files.projects import Project, Projects, make_project
from thoughtlint.lsp.faults import Faults, on_a_line
from thoughtlint.lsp.uris import path_of
from thoughtlint.settings.config import EDITOR_KEYS, ConfigError, Fault, WrongKey
from thoughtlint.settings.model import Settings
from thoughtlint.syntax.formats import Format
from thoughtlint.text.tuples import NamedTuple


class Resolved(NamedTuple):
    settings: Settings
    root: str  # The config's folder, else the workspace's.
    excluded: bool
    baseline: Baseline | None = None
    fault: Fault | None = None  # Why these are not the settings that were meant.

    def shown(self, report: Report, path: str | None) -> Report:
        return self.baseline.hiding_in(report, path) if self.baseline and path else report

    def checker(self, path: str, format: Format, buffers: Mapping[str, str]) -> Checker:
        project = Project(self.root, grammars=self.settings.grammars)
        settings = self.settings
        if settings.protocol not in (*project.protocol_names, OFF):  # Its grammar is broken, and that has been said.
            settings = settings._replace(protocol="")
        return make_checker(
            os.path.join(self.root, path), project, format=format, buffers=buffers, **settings._asdict()
        )


def is_stale(projects: Projects) -> bool:
    """Not every editor watches files for us, so we look."""
    return any(stamp_of(path) != stamp for path, stamp in projects.stamps.items())


class Configuration:
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.folders: dict[str, str] = {}  # Each workspace folder's path, by its URI.
        self.version = 0  # Rises when the folders or the editor's settings change.
        self.buffers: dict[str, str] = {}  # The text of each open file, by its real path.
        self.faults = Faults(complain)
        self._raw: dict[str, dict[str, Any]] = {}  # The editor's settings by folder; "" is for no folder.
        self._projects: dict[str, tuple[Project, dict[str, Stamp]]] = {}
        self._baselines: dict[str, tuple[Stamp, Baseline | Fault]] = {}

    def set_editor_settings(self, folder: str, raw: object) -> bool:
        """Whether anything changed. Keys that are the editor's own, such as `path`, are passed over."""
        ours = {key: raw[key] for key in EDITOR_KEYS if raw.get(key)} if isinstance(raw, Mapping) else {}
        if ours == self._editor_settings(folder):
            return False
        self._raw[folder] = ours
        self._projects.clear()
        self.version += 1
        return True

    def _editor_settings(self, folder: str) -> dict[str, Any]:
        return self._raw.get(folder, self._raw.get("", {}))

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        """By their URIs, which a client need not spell the same way twice."""
        gone = set(map(path_of, removed))
        self.folders = {uri: path for uri, path in self.folders.items() if path not in gone}
        self.folders |= {uri: path for uri in added if (path := path_of(uri))}
        self.version += 1

    def _folder_of(self, path: str | None) -> str:
        """The innermost folder around the path. An untitled buffer belongs to the first."""
        if path is None:
            return next(iter(self.folders.values()), "")
        around = (folder for folder in self.folders.values() if path.startswith(folder.rstrip(os.sep) + os.sep))
        return max(around, key=len, default="")

    def resolve(self, path: str | None, projects: Projects) -> Resolved:
        folder = self._folder_of(path)
        place = path or os.path.join(folder, "untitled")
        own, own_fault = self._project_of(place, projects) if path or folder else (Project(), None)
        editor, editor_fault = self._editor_project(folder, path)
        projects.stamps.update((grammar, stamp_of(grammar)) for grammar in editor.grammar_paths)
        from_file, from_editor = own.settings(place), editor.settings(place)
        named = {grammar.name for grammar in own.grammars}
        settings = Settings(
            {**from_editor.levels, **from_file.levels},
            from_file.protocol or from_editor.protocol,
            (*own.grammars, *(grammar for grammar in editor.grammars if grammar.name not in named)),
            is_grammar=from_file.is_grammar or from_editor.is_grammar,
        )
        excluded = path is not None and (own.excludes(path) or editor.excludes(path))
        baseline, baseline_fault = self._baseline(own, place, projects)
        return Resolved(settings, own.folder or folder, excluded, baseline, own_fault or editor_fault or baseline_fault)

    def review_faults(self) -> None:
        self.faults.review(lambda path: self.resolve(path, Projects(tolerant=True)))

    def _baseline(self, project: Project, place: str, projects: Projects) -> tuple[Baseline | None, Fault | None]:
        if not (path := project.baseline_path):
            return None, None
        projects.stamps[path] = stamp = stamp_of(path)
        if path not in self._baselines or self._baselines[path][0] != stamp:
            try:
                self._baselines[path] = (stamp, read_baseline(path, REMEDY_IN_CONFIG))
            except ConfigError as error:
                self._baselines[path] = (stamp, error.fault)
        if not isinstance(found := self._baselines[path][1], Fault):
            self.faults.end(path)
            return found, None
        fault = _leading_to(on_a_line(found, project.path, "baseline"), "Until then, every finding is shown.")
        return None, self.faults.note(path, fault, place, _stamps(projects, project.path, path))

    def _project_of(self, place: str, projects: Projects) -> tuple[Project, Fault | None]:
        try:
            project = projects.of(place)
        except ConfigError as error:
            fault = _leading_to(error.fault, "The defaults apply until it is mended.")
            return Project(), self.faults.note(fault.path, fault, place, _stamps(projects, fault.path))
        stamps = _stamps(projects, project.path, *project.grammar_paths)
        return project, self._fault_in_grammars(project.path, project, place, stamps)

    def _fault_in_grammars(
        self, about: str, project: Project, path: str | None, stamps: Mapping[str, Stamp]
    ) -> Fault | None:
        if not project.grammar_error:
            self.faults.end(about)
            return None
        fault = on_a_line(project.grammar_error, project.path, "grammars")
        return self.faults.note(
            about, _leading_to(fault, "Your own grammars are off until it is mended."), path, stamps
        )

    def _editor_project(self, folder: str, path: str | None) -> tuple[Project, Fault | None]:
        known, about = self._projects.get(folder), f"the editor in {folder}"
        if not known or any(stamp_of(grammar) != stamp for grammar, stamp in known[1].items()):
            try:
                project = make_project(self._editor_settings(folder), folder, tolerant=True)
            except WrongKey as error:
                problem = f"In the editor's thoughtlint settings: {error} They are not used until that is mended."
                return Project(), self.faults.note(about, Fault("", 0, problem), path, {})
            known = self._projects[folder] = project, {grammar: stamp_of(grammar) for grammar in project.grammar_paths}
        return known[0], self._fault_in_grammars(about, known[0], path, known[1])


def _leading_to(fault: Fault, outcome: str) -> Fault:
    return fault._replace(problem=f"{fault.problem} {outcome}")


def _stamps(projects: Projects, *paths: str) -> dict[str, Stamp]:
    return {path: projects.stamps.get(path) for path in paths}
