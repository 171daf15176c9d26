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
from thoughtlint.lsp.uris import path_of
from thoughtlint.settings.config import EDITOR_KEYS, ConfigError, WrongKey
from thoughtlint.settings.model import Settings
from thoughtlint.syntax.formats import Format
from thoughtlint.text.tuples import NamedTuple


class Resolved(NamedTuple):
    settings: Settings
    root: str  # The config's folder, else the workspace's.
    excluded: bool
    baseline: Baseline | None = None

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
        self._complain = complain
        self._said: dict[str, str] = {}  # The last complaint about each config, so that it is made once.
        self._raw: dict[str, dict[str, Any]] = {}  # The editor's settings by folder; "" is for no folder.
        self._projects: dict[str, tuple[Project, dict[str, object]]] = {}
        self._baselines: dict[str, tuple[Stamp, Baseline | None]] = {}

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
        own = self._project_of(place, projects) if path or folder else Project()
        editor = self._editor_project(folder)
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
        return Resolved(settings, own.folder or folder, excluded, self._baseline(own.baseline_path, projects))

    def _baseline(self, path: str, projects: Projects) -> Baseline | None:
        if not path:
            return None
        projects.stamps[path] = stamp = stamp_of(path)
        if path not in self._baselines or self._baselines[path][0] != stamp:
            try:
                self._baselines[path] = (stamp, read_baseline(path, REMEDY_IN_CONFIG))
                self._said.pop(path, None)
            except ConfigError as error:
                self._baselines[path] = (stamp, None)
                self._say(path, f"{error} Until then, every finding is shown.")
        return self._baselines[path][1]

    def _project_of(self, place: str, projects: Projects) -> Project:
        try:
            project = projects.of(place)
        except ConfigError as error:
            broken = next(reversed(projects.stamps), "")  # The last file that was looked at.
            self._say(broken, f"{error} The defaults apply until it is mended.")
            return Project()
        self._speak_of_grammars(project.path, project)
        return project

    def _speak_of_grammars(self, about: str, project: Project) -> None:
        if project.grammar_error:
            self._say(about, f"{project.grammar_error} Your own grammars are off until it is mended.")
        else:
            self._said.pop(about, None)

    def _editor_project(self, folder: str) -> Project:
        known, about = self._projects.get(folder), f"the editor in {folder}"
        if known and all(stamp_of(path) == stamp for path, stamp in known[1].items()):
            return known[0]
        try:
            project = make_project(self._editor_settings(folder), folder, tolerant=True)
        except WrongKey as error:
            self._say(about, f"In the editor's thoughtlint settings: {error} They are not used until that is mended.")
            return Project()
        self._speak_of_grammars(about, project)
        self._projects[folder] = (project, {path: stamp_of(path) for path in project.grammar_paths})
        return project

    def _say(self, about: str, message: str) -> None:
        if message not in self._said.values():
            self._said[about] = message
            self._complain(message)
