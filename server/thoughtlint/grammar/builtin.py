"""The grammars and schemas that ship in the package. Tests validate them, so that start-up need not."""

import json
import os
from binascii import crc32
from functools import cache
from importlib import import_module
from typing import Any

from thoughtlint.grammar.model import Grammar

# importlib.resources would cost more to import than all the grammars cost to read.
_FOLDER = import_module("thoughtlint.grammars").__path__[0]
NAMES = tuple(sorted(name[:-5] for name in os.listdir(_FOLDER) if name.endswith(".yaml") and name[0] != "."))


def _package_text(*path: str) -> str:
    with open(os.path.join(_FOLDER, *path), encoding="utf-8") as file:
        return file.read()


def _key(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def _parse(text: str) -> Any:
    import yaml

    return yaml.load(text, Loader=yaml.CSafeLoader)


def snapshot() -> str:
    """What `snapshot.json` should hold: each grammar parsed, by the checksum of its text."""
    texts = [_package_text(f"{name}.yaml") for name in NAMES]
    return "{\n" + ",\n".join(f'"{_key(text)}": {json.dumps(_parse(text))}' for text in texts) + "\n}\n"


@cache
def _snapshot() -> dict[str, Any]:
    parsed: dict[str, Any] = json.loads(_package_text("snapshot.json"))
    return parsed


@cache
def builtin(name: str) -> Grammar:
    """Importing a YAML parser takes longer than checking a small file, so only an edited grammar is parsed."""
    text = _package_text(f"{name}.yaml")
    return Grammar(_snapshot().get(_key(text)) or _parse(text))


@cache
def builtins() -> tuple[Grammar, ...]:
    """In the order in which they are asked."""
    return tuple(sorted(map(builtin, NAMES), key=lambda grammar: grammar.raw.get("rank", 0)))


@cache
def schema(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(_package_text("schemas", f"{name}.json"))
    return loaded
