"""The checker for a file of a project. Every edge gets its own here."""

import os
from collections.abc import Mapping
from typing import Any

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.declarations import OFF
from thoughtlint.files.neighbours import Neighbours
from thoughtlint.files.projects import Project
from thoughtlint.model.other_files import no_files
from thoughtlint.settings.config import ConfigError, unknown_protocol
from thoughtlint.syntax.formats import Format, format_of


def make_checker(
    path: str | None,
    project: Project,
    *,
    format: Format | None = None,
    protocol: str | None = None,
    draft: bool = False,
    suppressions: bool = True,
    buffers: Mapping[str, str] | None = None,
    **changes: Any,
) -> Checker:
    """Without a `format`, the path gives it. `changes` replace fields of the project's settings."""
    if protocol and protocol not in (*project.protocol_names, OFF):
        raise ConfigError(unknown_protocol(protocol, project.protocol_names))
    settings = project.settings(path or "-")
    settings = settings._replace(
        protocol=protocol or settings.protocol, draft=draft, suppressions=suppressions, **changes
    )
    name = os.path.basename(path or "")
    reader = Neighbours(path, project, {} if buffers is None else buffers).read if path else no_files
    return Checker(name, format or format_of(name) or Format.MARKDOWN, settings, reader)
