"""What an agent is told when its session starts."""

from thoughtlint.authoring.prompt import prompt
from thoughtlint.engine.declarations import OFF
from thoughtlint.files.projects import Project
from thoughtlint.grammar.builtin import builtins
from thoughtlint.grammar.model import Grammar
from thoughtlint.text.printable import printable, without_controls
from thoughtlint.text.words import listed


def opening(project: Project, room: int) -> str:
    """Instructions that do not fit are left out whole, and the agent is told how to get them."""
    config = project.config
    grammars = {grammar.name: grammar for grammar in (*builtins(), *project.grammars)}
    names = [name for name in dict.fromkeys([config.agent.require, *config.protocols.values()]) if name in grammars]
    if not names:
        return ""
    duties = [_requirement(project, grammars[config.agent.require])] if config.agent.require else []
    for name in names:
        if globs := [f"`{glob}`" for glob, declared in config.protocols.items() if declared == name != OFF]:
            duties.append(f"Each file that matches {listed(globs, 'or')} must hold a whole run of {name}.")
    parts = [printable(" ".join(["thoughtlint checks the reasoning that you write in this project.", *duties]))]
    pointers = {name: f"Before you write {name}, run `thoughtlint prompt {name}` and follow it." for name in names}
    room -= len("\n\n".join([*parts, *pointers.values()]).encode())
    for name in names:
        whole = "\n".join(map(without_controls, prompt(grammars[name], config.rules).splitlines()))
        if (size := len(whole.encode(errors="replace"))) <= room:
            room -= size
            parts.append(whole)
        else:
            parts.append(pointers[name])
    return "\n\n".join(parts)


def _requirement(project: Project, grammar: Grammar) -> str:
    agent = project.config.agent
    files = f"files that match {listed([f'`{glob}`' for glob in agent.paths], 'or')}" if agent.paths else "files"
    depth = f", of {grammar.size.flag} {agent.depth} or more" if agent.depth and grammar.size else ""
    return f"In each turn that edits {files}, give a run of {grammar.name}{depth}, in your reply or in a file."
