"""The config: its keys, and what is said when one is wrong."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from thoughtlint.settings.globs import glob_problem, matches
from thoughtlint.settings.model import Level
from thoughtlint.text.words import did_you_mean, excerpt, listed

KEYS = ("exclude", "grammars", "protocols", "rules")
_UNSET: tuple[object, ...] = (None, [], {})  # An editor's Lua cannot tell an empty list from an empty table.
_LEVELS = [level.value for level in Level]


class ConfigError(Exception):
    """A config, a grammar or an argument is wrong. The message names the file, the line and the likely intent."""


class WrongKey(ValueError):
    """`path` leads to the key at fault, for whoever knows the file to find its line."""

    def __init__(self, message: str, *path: str) -> None:
        super().__init__(message)
        self.path = path


class Config(NamedTuple):
    exclude: tuple[str, ...] = ()
    grammars: tuple[str, ...] = ()
    protocols: Mapping[str, str] = {}  # By glob.
    rules: Mapping[str, Level] = {}

    def excludes(self, path: str) -> bool:
        """`path` is relative to the config's folder, with forward slashes. A folder's glob covers what is in it."""
        return any(matches(glob, path, with_contents=True) for glob in self.exclude)

    def protocol_of(self, path: str) -> str:
        """The last glob that matches decides."""
        return next((name for glob, name in reversed(list(self.protocols.items())) if matches(glob, path)), "")


def parse_config(raw: Mapping[str, Any], rule_names: Collection[str]) -> Config:
    for key in raw:
        if key not in KEYS:
            hint = " It belongs under [rules]." if key in rule_names else did_you_mean(key, KEYS)
            raise WrongKey(f'"{excerpt(key)}" is no setting.{hint or f" The settings are {listed(KEYS)}."}', key)
    protocols = {glob: _protocol(glob, name) for glob, name in _table(raw, "protocols").items()}
    rules = {name: _level(name, level, rule_names) for name, level in _table(raw, "rules").items()}
    exclude = _texts(raw, "exclude")
    for glob in exclude:
        _check_glob(glob, "exclude")
    return Config(exclude, _texts(raw, "grammars"), protocols, rules)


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


def check_protocols(config: Config, names: Collection[str]) -> None:
    for glob, name in config.protocols.items():
        if name not in names:
            raise WrongKey(unknown_protocol(name, names), "protocols", glob)


def unknown_protocol(name: str, names: Collection[str]) -> str:
    return f'"{excerpt(name)}" is no protocol.' + (did_you_mean(name, names) or f" They are {listed(sorted(names))}.")


def unknown_rule(name: str, names: Collection[str]) -> str:
    return f'"{excerpt(name)}" is no rule.' + (did_you_mean(name, names) or " `thoughtlint explain` lists them.")


def _table(raw: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    value = {} if raw.get(key) in _UNSET else raw[key]
    if not isinstance(value, Mapping):
        raise WrongKey(f'"{key}" must be a table. Write [{key}] on a line, and its entries below.', key)
    for stray in ("exclude", "grammars"):
        if isinstance(value.get(stray), list):
            raise WrongKey(f'"{stray}" has landed inside [{key}]. Move it above that line.', key, stray)
    return value


def _texts(raw: Mapping[str, Any], key: str) -> tuple[str, ...]:
    value = [] if raw.get(key) in _UNSET else raw[key]
    if not isinstance(value, list) or not all(isinstance(entry, str) for entry in value):
        raise WrongKey(f'"{key}" must be a list of paths in quotes, as in {key} = ["a", "b"].', key)
    return tuple(value)
