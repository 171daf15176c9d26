"""Loading a team's own grammars."""

import os
from collections.abc import Iterable

from thoughtlint.engine.grammar_file import read_grammar
from thoughtlint.engine.report import Report
from thoughtlint.files.documents import FileError, read_text
from thoughtlint.files.paths import is_inside
from thoughtlint.grammar.model import Grammar
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.source import Source
from thoughtlint.text.words import counted, did_you_mean


def load_grammars(paths: Iterable[str], folder: str) -> tuple[Grammar, ...]:
    """`folder` is the config's. Raises `ConfigError` for the first grammar that is wrong."""
    loaded: dict[str, tuple[str, Grammar]] = {}
    for path in dict.fromkeys(paths):
        report, grammar = read_grammar(_read(path, folder))
        if grammar is None:
            raise ConfigError.at(path, *_first_finding(report))
        if grammar.name in loaded:
            raise ConfigError.at(
                path,
                _line_of_name(report.source),
                f'"{grammar.name}" is also the name in {loaded[grammar.name][0]}. Give each grammar a name of its own.',
            )
        loaded[grammar.name] = (path, grammar)
    return tuple(grammar for _, grammar in loaded.values())


def _read(path: str, folder: str) -> Source:
    if "\0" in path or not is_inside(path, folder):
        raise ConfigError.at(
            path,
            0,
            f"This grammar lies outside {folder}, or is a link that leads out of it. "
            "Move it into the config's folder, or one beneath.",
        )
    if not os.path.isfile(path):
        raise ConfigError.at(
            path, 0, f"The config lists this grammar, but there is no such file.{_neighbour_hint(path)}"
        )
    try:
        return Source(read_text(path))
    except FileError as error:
        raise ConfigError.at(path, 0, f"{error}.") from None


def _neighbour_hint(path: str) -> str:
    try:
        neighbours = [entry.name for entry in os.scandir(os.path.dirname(path)) if entry.is_file()]
    except OSError:
        neighbours = []
    return did_you_mean(os.path.basename(path), neighbours) or " Name each file by its path from the config's folder."


def _first_finding(report: Report) -> tuple[int, str]:
    if not report.findings:
        return _line_of_name(report.source), "This grammar is built in already. Take it out of the config."
    first, *others = report.findings
    more = f" `thoughtlint grammar check` shows {counted(len(others), 'more fault')}." if others else ""
    return report.source.line_of(first.start) + 1, f"{first.message}{more}"


def _line_of_name(source: Source) -> int:
    lines = range(len(source.line_starts))
    return next((number for number in lines if source.line(number).startswith("name:")), 0) + 1
