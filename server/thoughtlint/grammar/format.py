"""The format of a team's grammar file: its schema, and what can be wrong beyond that."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from thoughtlint.grammar.builtin import NAMES, schema
from thoughtlint.text.slips import near_miss
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import did_you_mean, excerpt, listed

Path = tuple[str | int, ...]


class Defect(NamedTuple):
    rule: str
    path: Path  # The keys and list places that lead to it.
    message: str
    on_key: bool = False  # Whether the last key is at fault, rather than its value.
    meant: str = ""  # The right spelling, where it is a slip.


@cache
def public_schema() -> dict[str, Any]:
    """`grammar.json` without what only built-in grammars may say."""
    public: dict[str, Any] = _public(schema("grammar"))
    public["properties"]["extends"]["enum"] = list(NAMES)
    return public


def _public(part: Any) -> Any:
    if not isinstance(part, dict):
        return part
    kept = {key: _public(inner) for key, inner in part.items() if not _is_built_in(inner)}
    if hidden := kept.pop("x-built-in-values", None):
        kept["enum"] = [value for value in kept["enum"] if value not in hidden]
    return kept


def _is_built_in(part: Any) -> bool:
    return isinstance(part, dict) and "x-built-in" in part


def built_in_keys(part: Any) -> Iterator[str]:
    for key, inner in part.items() if isinstance(part, dict) else ():
        yield from [key] if _is_built_in(inner) else built_in_keys(inner)


def name_problem(name: str) -> str:
    """Why a grammar cannot bear this name, if it cannot."""
    taken = name in (*NAMES, "none", "grammar")
    return f'"{name}" is taken. Give the grammar a name of its own.' if taken else ""


def unknown_name(path: Path, written: str, kind: str, known: Iterable[str], *, on_key: bool = False) -> Defect:
    """A key, or a value that refers to something, which is none of the `known` ones."""
    names = list(known)
    meant = near_miss(written, names) or ""
    advice = f' Write "{meant}".' if meant else did_you_mean(written, names)
    if not advice:
        advice = f" Write {listed(names, 'or')}." if names else " There are none; remove this."
    rule = "key-unknown" if on_key else "reference-invalid"
    return Defect(rule, path, f'"{excerpt(written)}" is no {kind}.{advice}', on_key, meant)
