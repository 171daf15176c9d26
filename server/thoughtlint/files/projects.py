"""Which config applies to a document, and the settings that follow from it."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from thoughtlint.engine.declarations import OFF
from thoughtlint.files.documents import FileError, read_text
from thoughtlint.files.paths import Stamp, is_inside, path_within, stamp_of
from thoughtlint.grammar.builtin import NAMES, builtin
from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.registry import all_rules
from thoughtlint.settings.config import Config, ConfigError, Fault, WrongKey, check_depth, check_protocols, parse_config
from thoughtlint.settings.model import Settings
from thoughtlint.settings.toml import line_of_key, parse_toml
from thoughtlint.text.source import LINE_END
from thoughtlint.text.tuples import NamedTuple

_OWN_CONFIG, _SHARED_CONFIG = CONFIG_NAMES = ("thoughtlint.toml", "pyproject.toml")
_CONFIGS = frozenset(CONFIG_NAMES)


class Project(NamedTuple):
    """A config, with the folder that its paths start from."""

    folder: str = ""
    config: Config = Config()
    grammars: tuple[Grammar, ...] = ()
    path: str = ""  # Of the config file, if there is one.
    grammar_error: Fault | None = None  # Why `grammars` is empty. Only a tolerant reading gives such a project.

    @property
    def protocol_names(self) -> list[str]:
        return [*(grammar.name for grammar in self.grammars), *NAMES]

    @property
    def grammar_paths(self) -> list[str]:
        return [os.path.normpath(os.path.join(self.folder, path)) for path in self.config.grammars]

    @property
    def baseline_path(self) -> str:
        return self.config.baseline and os.path.normpath(os.path.join(self.folder, self.config.baseline))

    @property
    def declaring_globs(self) -> list[str]:
        return [glob for glob, name in self.config.protocols.items() if name != OFF]

    def relative(self, path: str) -> str:
        """A config that is kept apart from the files, and named by a flag, speaks of them from the current folder."""
        inside = path_within(path, self.folder) or path_within(path, os.curdir)
        return inside or os.path.abspath(path).replace(os.sep, "/")

    def excludes(self, path: str) -> bool:
        return bool(self.config.exclude) and self.config.excludes(self.relative(path))

    def declares(self, path: str) -> bool:
        return bool(self.config.protocols) and self.config.protocol_of(self.relative(path)) not in ("", OFF)

    def settings(self, path: str) -> Settings:
        declared = self.config.protocol_of(self.relative(path)) if self.config.protocols else ""
        is_grammar = bool(self.config.grammars) and os.path.abspath(path) in self.grammar_paths
        return Settings(self.config.rules, declared, self.grammars, is_grammar=is_grammar)


def make_project(raw: Mapping[str, Any], folder: str, path: str = "", *, tolerant: bool = False) -> Project:
    """Raises `WrongKey`, or `ConfigError` for a wrong grammar unless `tolerant`."""
    # Importing every rule takes time, and most configs name none.
    names_rules = bool(set(raw) - {"exclude", "protocols", "grammars", "baseline", "agent"})
    project = Project(folder, parse_config(raw, all_rules() if names_rules else ()), (), path)
    if project.config.grammars:
        from thoughtlint.files.grammars import load_grammars

        try:
            project = project._replace(grammars=load_grammars(project.grammar_paths, folder))
        except ConfigError as error:
            if not tolerant:
                raise
            return project._replace(grammar_error=error.fault)
    check_protocols(project.config, project.protocol_names, OFF)
    if (agent := project.config.agent).depth:
        own = (grammar for grammar in project.grammars if grammar.name == agent.require)
        check_depth(agent, (next(own, None) or builtin(agent.require)).size)
    return project


def load_project(path: str, *, tolerant: bool = False) -> Project | None:
    """None for a `pyproject.toml` that says nothing of us."""
    shared = os.path.basename(path) == _SHARED_CONFIG
    try:
        text = LINE_END.sub("\n", read_text(path))
    except FileError as error:
        raise ConfigError.at(path, 0, f"{error}.") from None
    if shared and "thoughtlint" not in text:
        return None
    raw = parse_toml(text, path)
    tool = raw.get("tool")
    if isinstance(tool, dict) and isinstance(tool.get("thoughtlint"), dict):
        raw, table = tool["thoughtlint"], ["tool", "thoughtlint"]
    elif shared:
        return None
    else:
        table = []
    try:
        return make_project(raw, os.path.dirname(os.path.abspath(path)), path, tolerant=tolerant)
    except WrongKey as error:
        raise ConfigError.at(path, line_of_key(text, [*table, *error.path]), str(error)) from None


class Projects:
    """Finds the nearest config above each file. `explicit` replaces them all.

    With `tolerant`, a wrong grammar is not raised but noted on its project, so that the grammar can be checked.
    """

    def __init__(self, explicit: str | None = None, *, tolerant: bool = False) -> None:
        self._tolerant = tolerant
        self._by_folder: dict[str, Project] = {}
        self._by_path: dict[str, Project] = {}
        self._by_spelling: dict[str, Project] = {}  # By the folder as a path spells it.
        self._without_config: set[str] = set()  # Such folders, where a listing has shown it.
        self._explicit = None
        if explicit is not None:
            folder = os.path.dirname(os.path.abspath(explicit))
            self._explicit = load_project(explicit, tolerant=tolerant) or Project(folder)
        self.stamps: dict[str, Stamp] = {}  # Every file whose coming, going or changing would change an answer.

    @property
    def is_explicit(self) -> bool:
        return self._explicit is not None

    @property
    def met(self) -> list[Project]:
        """Those found so far, some of them many times."""
        return list(self._by_folder.values())

    def of(self, path: str) -> Project:
        if path not in self._by_path:
            self._by_path[path] = self._around(path)
        return self._by_path[path]

    def _around(self, path: str) -> Project:
        """Making a path absolute is slow, so the files of one folder share that."""
        folder, slash, name = path.rpartition(os.sep)
        folder = folder if slash else os.curdir
        if not folder or name in ("", os.curdir, os.pardir) or "/" in name or ":" in name:
            return self.in_folder(os.path.dirname(os.path.abspath(path)))
        if folder not in self._by_spelling:
            is_plain = folder in self._without_config and not folder.endswith((os.curdir, os.sep))
            found = self._around(folder) if is_plain else self.in_folder(os.path.abspath(folder + os.sep))
            self._by_spelling[folder] = found
        return self._by_spelling[folder]

    def note_listing(self, folder: str, names: Iterable[str]) -> None:
        """Spares the look for a config where there is none, and so leaves no stamp of it."""
        if _CONFIGS.isdisjoint(map(str.lower, names)):
            self._without_config.add(folder)

    def adopt(self, paths: Iterable[str]) -> None:
        """These lie elsewhere, and take the config of the current folder."""
        self._by_path.update((path, self.in_folder(os.getcwd())) for path in paths)

    def in_folder(self, folder: str) -> Project:
        if self._explicit:
            return self._explicit
        if folder not in self._by_folder:
            parent = os.path.dirname(folder)
            self._by_folder[folder] = self._own(folder) or (self.in_folder(parent) if parent != folder else Project())
        return self._by_folder[folder]

    def _own(self, folder: str) -> Project | None:
        for name in CONFIG_NAMES:
            path = os.path.join(folder, name)
            is_listed = os.path.lexists(path)
            self.stamps[path] = stamp_of(path) if is_listed else None
            # A config of ours that is a broken link must be reported, or its rules would lapse unnoticed.
            is_there = is_listed and (name == _OWN_CONFIG or os.path.isfile(path))
            if is_there and (project := load_project(path, tolerant=self._tolerant)):
                self.stamps.update((grammar, stamp_of(grammar)) for grammar in project.grammar_paths)
                return project
        return None


def project_root(path: str, project: Project, fallback: str) -> str:
    """The repository around the file, else the config's folder, else `fallback` if the file is in it."""
    start = folder = os.path.dirname(os.path.abspath(path))
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == (parent := os.path.dirname(folder)):
            return project.folder or (fallback if fallback and is_inside(path, fallback) else start)
        folder = parent
    return folder
