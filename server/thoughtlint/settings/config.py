"""The config: its keys, and what is said when one is wrong."""

from collections.abc import Collection, Mapping
from typing import Any

from thoughtlint.grammar.model import Size
from thoughtlint.settings.globs import glob_problem, matches
from thoughtlint.settings.model import Level
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import did_you_mean, excerpt, listed

EDITOR_KEYS = ("exclude", "grammars", "protocols", "rules")  # Those that an editor's settings may hold too.
KEYS = (*EDITOR_KEYS, "baseline", "agent")
_UNSET: tuple[object, ...] = (None, [], {})  # An editor's Lua cannot tell an empty list from an empty table.
_LEVELS = [level.value for level in Level]


class Fault(NamedTuple):
    """What is wrong in a config, a grammar or a baseline."""

    path: str
    line: int  # From 1. It is 0 for the file as a whole.
    problem: str

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {self.problem}" if place else self.problem


class ConfigError(Exception):
    """A config, a grammar or an argument is wrong. The message names the file, the line and the likely intent."""

    @staticmethod
    def at(path: str, line: int, problem: str) -> "ConfigError":
        return ConfigError(Fault(path, line, problem))

    @property
    def fault(self) -> Fault:
        return self.args[0] if isinstance(self.args[0], Fault) else Fault("", 0, str(self))


class WrongKey(ValueError):
    """`path` leads to the key at fault, for whoever knows the file to find its line."""

    def __init__(self, message: str, *path: str) -> None:
        super().__init__(message)
        self.path = path


class AgentConfig(NamedTuple):
    """What the hook demands of a turn that edited files."""

    require: str = ""  # A protocol.
    paths: tuple[str, ...] = ()
    depth: int = 0  # The least complexity or tier.

    def covers(self, path: str) -> bool:
        """Whether an edit of this file, given from the config's folder, calls for a run."""
        return bool(self.require) and any(matches(glob, path) for glob in self.paths or ["**"])


class Config(NamedTuple):
    exclude: tuple[str, ...] = ()
    grammars: tuple[str, ...] = ()
    protocols: Mapping[str, str] = {}  # By glob.
    rules: Mapping[str, Level] = {}
    baseline: str = ""
    agent: AgentConfig = AgentConfig()

    def excludes(self, path: str) -> bool:
        """`path` is relative to the config's folder, with forward slashes. A folder's glob covers what is in it."""
        return any(matches(glob, path, with_contents=True) for glob in self.exclude)

    def protocol_of(self, path: str) -> str:
        """The last glob that matches decides."""
        return next((name for glob, name in reversed(list(self.protocols.items())) if matches(glob, path)), "")


def parse_config(raw: Mapping[str, Any], rule_names: Collection[str]) -> Config:
    for key in raw:
        if key not in KEYS:
            table = "rules" if key in rule_names else "agent" if key in AgentConfig._fields else ""
            hint = f" It belongs under [{table}]." if table else did_you_mean(key, KEYS)
            raise WrongKey(f'"{excerpt(key)}" is no setting.{hint or f" The settings are {listed(KEYS)}."}', key)
    protocols = {glob: _protocol(glob, name) for glob, name in _table(raw, "protocols").items()}
    rules = {name: _level(name, level, rule_names) for name, level in _table(raw, "rules").items()}
    exclude = _texts(raw, "exclude")
    for glob in exclude:
        _check_glob(glob, "exclude")
    return Config(exclude, _texts(raw, "grammars"), protocols, rules, _baseline(raw), _agent(_table(raw, "agent")))


def _baseline(raw: Mapping[str, Any]) -> str:
    path = raw.get("baseline", "")
    if not isinstance(path, str) or "\0" in path:
        raise WrongKey('"baseline" must be one path in quotes, as in baseline = "accepted.json".', "baseline")
    return path.replace("\\", "/")


def _agent(raw: Mapping[str, Any]) -> AgentConfig:
    keys = AgentConfig._fields
    for key in raw:
        if key not in keys:
            hint = did_you_mean(key, keys) or f" Its settings are {listed(keys)}."
            raise WrongKey(f'"{excerpt(key)}" is no setting of [agent].{hint}', "agent", key)
    require, depth, paths = raw.get("require", ""), raw.get("depth", 0), _texts(raw, "paths", "agent")
    if not isinstance(require, str):
        raise WrongKey('"require" must be one protocol in quotes, as in require = "NAME".', "agent", "require")
    if "depth" in raw and (type(depth) is not int or depth < 1):
        raise WrongKey('"depth" must be a whole number from 1 up, without quotes.', "agent", "depth")
    if (paths or depth) and not require:
        key = "paths" if paths else "depth"
        raise WrongKey(f'"{key}" does nothing without a protocol. Add require = "NAME".', "agent", key)
    for glob in paths:
        _check_glob(glob, "agent", "paths")
    return AgentConfig(require, paths, depth)


def _check_glob(glob: str, *keys: str) -> None:
    if problem := glob_problem(glob):
        raise WrongKey(problem, *keys)


def _level(name: str, written: object, rule_names: Collection[str]) -> Level:
    if name not in rule_names:
        raise WrongKey(unknown_rule(name, rule_names), "rules", name)
    choices = f" Write {listed(_LEVELS, 'or')}, in quotes."
    if not isinstance(written, str):
        raise WrongKey(f"This is no level for {name}.{choices}", "rules", name)
    if (level := written.lower()) not in _LEVELS:
        hint = did_you_mean(level, _LEVELS) or choices
        raise WrongKey(f'"{excerpt(written)}" is no level for {name}.{hint}', "rules", name)
    return Level(level)


def _protocol(glob: str, name: object) -> str:
    _check_glob(glob, "protocols", glob)
    if not isinstance(name, str):
        raise WrongKey('Write a glob in quotes, then its protocol: "decisions/*.md" = "NAME".', "protocols", glob)
    return name


def check_protocols(config: Config, names: Collection[str], off: str) -> None:
    for glob, name in config.protocols.items():
        if name != off and name not in names:
            raise WrongKey(unknown_protocol(name, [*names, off]), "protocols", glob)
    if (required := config.agent.require) and required not in names:
        raise WrongKey(unknown_protocol(required, names), "agent", "require")


def check_depth(agent: AgentConfig, size: Size | None) -> None:
    """`size` is how the required protocol rates a task."""
    if size is None:
        raise WrongKey(f'{agent.require} has no complexity or tier. Remove "depth".', "agent", "depth")
    if agent.depth > size.up_to:
        raise WrongKey(f"A {size.flag} of {agent.require} is {size.up_to} at most. Lower this.", "agent", "depth")


def unknown_protocol(name: str, names: Collection[str]) -> str:
    return f'"{excerpt(name)}" is no protocol.' + (did_you_mean(name, names) or f" They are {listed(sorted(names))}.")


def unknown_rule(name: str, names: Collection[str]) -> str:
    return f'"{excerpt(name)}" is no rule.' + (did_you_mean(name, names) or " `thoughtlint explain` lists them.")


def _table(raw: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    value = {} if raw.get(key) in _UNSET else raw[key]
    if not isinstance(value, Mapping):
        raise WrongKey(f'"{key}" must be a table. Write [{key}] on a line, and its entries below.', key)
    for stray, kind in (("exclude", list), ("grammars", list), ("baseline", str)):
        # Under [protocols], a text may be the protocol of a folder of that name.
        if isinstance(found := value.get(stray), kind) and (kind is list or key != "protocols" or "." in str(found)):
            raise WrongKey(f'"{stray}" has landed inside [{key}]. Move it above that line.', key, stray)
    return value


def _texts(raw: Mapping[str, Any], key: str, *table: str) -> tuple[str, ...]:
    value = [] if raw.get(key) in _UNSET else raw[key]
    if not isinstance(value, list) or not all(isinstance(entry, str) for entry in value):
        raise WrongKey(f'"{key}" must be a list of paths in quotes, as in {key} = ["a", "b"].', *table, key)
    return tuple(value)
