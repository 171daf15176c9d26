"""TOML, and the line that a fault in it is on."""

import re
from collections.abc import Sequence
from typing import Any

from thoughtlint.settings.config import ConfigError
from thoughtlint.syntax.limits import MAX_DEPTH, TOO_DEEP
from thoughtlint.text.patterns import lazy

_NAME = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_KEY = lazy(rf"(?:^|[\[.{{,])\s*+({_NAME})\s*+(?=[=.\]])")
# The parser takes quadratic time and memory over the parts of one dotted key.
_DEEP_KEY = lazy(rf"(?:^|[\[{{,])[ \t]*+(?:{_NAME}[ \t]*+\.[ \t]*+){{{MAX_DEPTH}}}", re.M)

# The likely intent, by what a paste has left on the line, else by a word of the parser's message.
_PASTED = {"```": "Remove the code fence.", "\xa0": "This line holds a non-breaking space; type a plain one."}
_HINTS = {
    "twice": "Join the two tables into one.",
    "overwrite": "This key is given twice; keep one.",
    "Unescaped": "Write paths with forward slashes.",
    "hex value": "Write paths with forward slashes.",
    "Unclosed": "A comma or a closing bracket is missing.",
    "Expected '='": 'Write key = "value", with a glob in quotes.',
    "Expected ']'": "A table's name stands between brackets, as in [rules].",
}


def parse_toml(text: str, path: str) -> dict[str, Any]:
    import tomllib

    if text.count(".") >= MAX_DEPTH and (deep := _DEEP_KEY.search(text)):
        line = text.count("\n", 0, deep.start()) + 1
        raise ConfigError.at(path, line, f"{TOO_DEEP}; simplify it.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ConfigError.at(path, 0, f"{TOO_DEEP}; simplify it.") from None
    except ValueError as error:
        problem, _, place = str(error).partition(" (at ")
        line = int(match[1]) if (match := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        hint = _hint(problem, text.split("\n")[line - 1])
        raise ConfigError.at(path, line, f"This is not valid TOML: {problem}. {hint}") from None


def _hint(problem: str, line: str) -> str:
    hints = [hint for sign, hint in _PASTED.items() if sign in line]
    hints += [hint for word, hint in _HINTS.items() if word in problem]
    return hints[0] if hints else "Globs and text need straight quotes."


def line_of_key(text: str, keys: Sequence[str]) -> int:
    """The parser keeps no positions, so each key is looked for from the line of the one before."""
    lines, at = text.split("\n"), 0
    for key in keys:
        at = next((number for number in range(at, len(lines)) if _has_key(lines[number], key)), at)
    return at + 1


def _has_key(line: str, key: str) -> bool:
    if key not in line or line.lstrip().startswith("#"):
        return False
    return any(name.strip("\"'") == key for name in _KEY.findall(line))
