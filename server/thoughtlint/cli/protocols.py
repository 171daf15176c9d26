"""The protocols that a command may be given by name."""

import os

from thoughtlint.files.projects import Project, Projects
from thoughtlint.grammar.builtin import builtins
from thoughtlint.grammar.model import Grammar
from thoughtlint.settings.config import ConfigError, unknown_protocol


def current_project(config: str | None) -> Project:
    return Projects(config).in_folder(os.getcwd())


def known_grammars(project: Project) -> dict[str, Grammar]:
    every = sorted((*builtins(), *project.grammars), key=lambda grammar: grammar.name)
    return {grammar.name: grammar for grammar in every}


def grammar_named(name: str | None, project: Project) -> Grammar:
    grammars = known_grammars(project)
    if name is None:
        raise ConfigError(f"Name a protocol: {', '.join(grammars)}.")
    if name not in grammars:
        raise ConfigError(unknown_protocol(name, grammars))
    return grammars[name]
