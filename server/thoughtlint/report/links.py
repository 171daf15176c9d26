"""`--link`: from a path and a line to a URL."""

import os
from collections.abc import Callable
from functools import cache
from urllib.parse import quote

from thoughtlint.files.batch import STDIN
from thoughtlint.files.repository import place_in_repository
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.patterns import lazy

Link = Callable[[str, int], str | None]

_EXAMPLE = "https://example.com/repo/blob/main/{path}#L{line}"
_PLACEHOLDER = lazy(r"\{(?:path|absolute|line)\}")
_STRAY_BRACES = lazy(r"\{[^{}]{0,40}\}|[{}]")
_NOT_IN_A_URL = lazy(r'[\s<>"\\]')
_SCHEME = lazy(r"([^/?#:]*):")
_OWN_SLASH = lazy(r"(?<!:/)/(?=\{absolute\})")
_SCRIPT_SCHEMES = ("javascript", "vbscript", "data")


def no_link(path: str, line: int) -> None:
    return None


def link_from(pattern: str) -> Link:
    """A file outside the repository has no `{path}`, and so no link. Raises `ConfigError`."""
    if fault := _fault_in(pattern):
        raise ConfigError(f"--link: {fault} A pattern looks like {_EXAMPLE}")
    pattern = _OWN_SLASH.sub("", pattern)

    @cache
    def of_file(path: str) -> str | None:
        root, name = place_in_repository(path)
        if path == STDIN or (root is None and "{path}" in pattern):
            return None
        absolute = "/" + os.path.abspath(path).replace(os.sep, "/").removeprefix("/")
        url = pattern.replace("{path}", quote(os.fsencode(name)))
        return url.replace("{absolute}", quote(os.fsencode(absolute), safe="/:"))

    return lambda path, line: (url := of_file(path)) and url.replace("{line}", str(line))


def _fault_in(pattern: str) -> str:
    if not pattern.isprintable() or _NOT_IN_A_URL.search(pattern):
        return "A URL cannot hold a space, a quote, a backslash, < or >. Encode it, as in %20."
    if stray := _STRAY_BRACES.search(_PLACEHOLDER.sub("", pattern)):
        return f"{stray[0]} is none of {{path}}, {{absolute}} and {{line}}."
    if "{path}" not in pattern and "{absolute}" not in pattern:
        return "It needs {path} or {absolute}."
    if (scheme := _SCHEME.match(pattern)) and ("{" in scheme[1] or scheme[1].lower() in _SCRIPT_SCHEMES):
        return f"A link cannot begin with {scheme[0]}."
    return ""
