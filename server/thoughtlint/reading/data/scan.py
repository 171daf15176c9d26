"""The cheap scan for YAML and JSON, which looks for the keys that a grammar is recognised by."""

import re
from collections.abc import Callable, Iterable

from thoughtlint.grammar.model import DataForm, Grammar

_LONGEST_INDENT = 400


def might_hold_runs(text: str, grammars: Iterable[Grammar]) -> bool:
    """Whether the text is worth parsing."""
    return any(_shows(text, grammar.data, _has_colon) for grammar in grammars if grammar.data)


def owner_of(text: str, grammars: Iterable[Grammar]) -> Grammar | None:
    """Whose text this is, when it does not parse."""
    return next((grammar for grammar in grammars if grammar.data and _shows(text, grammar.data, _is_key)), None)


def _shows(text: str, form: DataForm, holds: Callable[[str, str], bool]) -> bool:
    def has(path: str) -> bool:
        path, _, value = path.partition("=")
        keys = path.removesuffix("[]").split(".")
        if not all(key in text and holds(text, key) for key in keys):
            return False
        stated = rf"{re.escape(keys[-1])}[\"']?\s*+:\s*+[\"']?(?i:{re.escape(value)})\b"
        return not value or re.search(stated, text) is not None

    return any(all(map(has, paths)) for paths in form.recognise) or any(map(has, form.under))


def _colons_after(text: str, key: str) -> Iterable[re.Match[str]]:
    return re.finditer(rf"{re.escape(key)}[\"']?\s*+:", text)


def _has_colon(text: str, key: str) -> bool:
    return any(_colons_after(text, key))


def _is_key(text: str, key: str) -> bool:
    """A key opens its line or follows a brace, a comma or a dash; a word in a comment or sentence does not."""
    for match in _colons_after(text, key):
        before = text[max(match.start() - _LONGEST_INDENT, 0) : match.start()].rstrip("\"'").rstrip(" \t\u00a0")
        if not before or before[-1] in "\r\n{,-":
            return True
    return False
