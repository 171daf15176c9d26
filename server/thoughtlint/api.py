"""`thoughtlint.check` and `thoughtlint.fix`."""

import os
from typing import Any

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.diagnostics import Diagnostic, FixSummary, diagnostics_of
from thoughtlint.engine.fixer import fix_all
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.projects import Project, Projects
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.source import BOM, Source

__all__ = ["ConfigError", "Diagnostic", "FixSummary", "check", "fix"]

Path = str | os.PathLike[str]


def _checker(path: Path | None, config: Path | None, **options: Any) -> Checker:
    name = None if path is None else os.fspath(path)
    projects = Projects(None if config is None else os.fspath(config), tolerant=True)
    project = projects.of(name or "-") if name or config else Project()
    if project.grammar_error and not project.settings(name or "-").is_grammar:
        raise ConfigError(project.grammar_error)
    return make_checker(name, project, **options)


def check(
    text: str,
    path: Path | None = None,
    *,
    protocol: str | None = None,
    config: Path | None = None,
    draft: bool = False,
    suppressions: bool = True,
) -> list[Diagnostic]:
    """The findings in `text`, in order.

    `path` is never read. Its extension gives the format (Markdown without one), and the config nearest above it
    applies, unless `config` names another. A wrong config or protocol raises `ConfigError`.
    """
    checker = _checker(path, config, protocol=protocol, draft=draft, suppressions=suppressions)
    report = checker.check(Source(text.removeprefix(BOM)))
    return diagnostics_of(report, None if path is None else os.fspath(path))


def fix(
    text: str,
    path: Path | None = None,
    *,
    unsafe: bool = False,
    protocol: str | None = None,
    config: Path | None = None,
    draft: bool = False,
    suppressions: bool = True,
) -> str:
    """`text` with its safe fixes applied until they settle; with `unsafe`, those that change the author's text too."""
    checker = _checker(path, config, protocol=protocol, draft=draft, suppressions=suppressions)
    fixed = fix_all(checker, Source(text.removeprefix(BOM)), unsafe=unsafe).report.source.text
    return BOM * text.startswith(BOM) + fixed
