"""What a grammar may change in the built-in one that it extends. The parent's rules rely on the rest."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from thoughtlint.grammar.format import Defect, Path, unknown_name
from thoughtlint.grammar.model import Extension, Grammar, Raw
from thoughtlint.text.slips import near_miss
from thoughtlint.text.words import name_key

_FIXED = {
    "grammar": ("marker", "order", "loops"),
    "phases": ("for_each", "numbered", "repeats", "after"),
    "fields": ("one_of", "within"),
    "lists": ("covers", "mention"),
}
_HIGHEST = 1000


def override_defects(own: Raw, parent: Grammar) -> Iterator[Defect]:
    yield from _fixed(own, parent.raw, _FIXED["grammar"], (), parent)
    if "block" in own and parent.marker != "block":
        yield Defect("key-unknown", ("block",), f"{parent.name} has no blocks. Remove this.", on_key=True)
    if "phases" in own and parent.extension.fixed_phases:
        message = f'The phases of {parent.name} cannot be changed. Remove "phases".'
        yield Defect("key-unknown", ("phases",), message, on_key=True)
        return
    known = dict.fromkeys(parent.phases)
    for name, phase in own.get("phases", {}).items():
        yield from _phase(name, phase, parent)
        if name not in known and "after" in phase and phase["after"] not in known:
            yield unknown_name(("phases", name, "after"), phase["after"], "phase, built in or added above", known)
        known[name] = None
    for kind in own.get("words", ()):
        if kind not in parent.words:
            yield unknown_name(("words", kind), kind, f"list of words in {parent.name}", parent.words, on_key=True)
    numbers, fixed = own.get("numbers", {}), parent.extension.fixed_numbers
    yield from _fixed(numbers, parent.numbers, fixed, ("numbers",), parent)
    free = {key: value for key, value in numbers.items() if key not in fixed}
    yield from _like(free, parent.numbers, ("numbers",), list(known), parent.extension)


def _fixed(own: Raw, inherited: Raw, keys: Iterable[str], path: Path, parent: Grammar) -> Iterator[Defect]:
    defaults = {"marker": "heading", "order": "fixed", "numbered": False, "repeats": False, "mention": False}
    for key in keys:
        if key in own and own[key] != inherited.get(key, defaults.get(key)):
            message = (
                f'The rules of {parent.name} rely on "{key}" here. Remove it, or write a grammar without "extends".'
            )
            yield Defect("value-invalid", (*path, key), message, on_key=True)


def _phase(name: str, phase: Raw, parent: Grammar) -> Iterator[Defect]:
    path = ("phases", name)
    if name not in parent.phases:
        after = parent.phases.get(phase.get("after", ""))
        if loop := next((loop for loop in parent.loops if after in loop.phases[:-1]), None):
            message = f"A new phase cannot stand inside a built-in loop. Put it after {loop.phases[-1].name}."
            yield Defect("value-invalid", (*path, "after"), message)
        elif "after" not in phase and near_miss(name, parent.phases, most=1):
            yield unknown_name(path, name, f"phase of {parent.name}", parent.phases, on_key=True)
        return
    inherited = parent.raw["phases"][name]
    yield from _fixed(phase, inherited, _FIXED["phases"], path, parent)
    for kind in ("fields", "lists"):
        known = inherited.get(kind, {})
        for key, part in phase.get(kind, {}).items():
            if key in known:
                yield from _fixed(part, known[key], _FIXED[kind], (*path, kind, key), parent)
            elif near_miss(key, known, most=1) or (kind == "lists" and known and "title" not in part):
                yield unknown_name((*path, kind, key), key, f"{kind[:-1]} of {name}", known, on_key=True)


def _like(value: Any, model: Any, path: Path, phases: list[str], limits: Extension) -> Iterator[Defect]:
    """A value under `numbers` must be of the same kind as the parent's."""
    if isinstance(model, dict):
        yield from _like_mapping(value, model, path, phases, limits)
    elif isinstance(model, list):
        yield from _like_list(value, model, path, phases, limits)
    elif isinstance(model, str):
        if not isinstance(value, str) or not name_key(value):
            yield _wrong(path, f'a name, such as "{model}"')
    elif type(value) not in (int, type(model)) or not 0 <= value <= _HIGHEST:
        yield _wrong(path, f"a {'whole ' * isinstance(model, int)}number from 0 to {_HIGHEST}, such as {model}")


def _like_mapping(value: Any, model: Raw, path: Path, phases: list[str], limits: Extension) -> Iterator[Defect]:
    if not isinstance(value, dict):
        yield _wrong(path, f'a mapping, with keys such as "{next(iter(model))}"')
        return
    for key, inner in value.items():
        if key in model:
            yield from _like(inner, model[key], (*path, key), phases, limits)
        elif path[-1] in limits.open_tables and name_key(key):
            yield from _like(inner, limits.open_tables[str(path[-1])], (*path, key), phases, limits)
        else:
            yield unknown_name((*path, key), key, "key here", model, on_key=True)


def _like_list(value: Any, model: list[Any], path: Path, phases: list[str], limits: Extension) -> Iterator[Defect]:
    of_phases = any(step in limits.phase_lists for step in path[-2:])
    if not isinstance(value, list):
        yield _wrong(path, "a list of phases" if of_phases else f"a list, such as [{', '.join(map(str, model))}]")
    elif path[-1] in limits.fixed_length and len(value) != len(model):
        yield _wrong(path, f"{len(model)} numbers, such as {model}")
    else:
        for at, entry in enumerate(value):
            if not of_phases:
                yield from _like(entry, model[0], (*path, at), phases, limits)
            elif entry not in phases:
                yield unknown_name((*path, at), str(entry), "phase", phases)


def _wrong(path: Path, wanted: str) -> Defect:
    key = next(step for step in reversed(path) if isinstance(step, str))
    return Defect("value-invalid", path, f'"{key}" takes {wanted}.')


def number_defects(numbers: Raw, limits: Extension) -> Iterator[Defect]:
    """Numbers that are each of the right kind, and do not fit together."""
    for key in limits.percentages:
        total = sum(numbers[key].values() if isinstance(numbers[key], dict) else numbers[key])
        if total != 100:
            message = f"These add up to {total}. They replace the built-in ones, so list them all, to make 100."
            yield Defect("value-invalid", ("numbers", key), message, on_key=True)
    for table, column in limits.rising.items():
        figures = [row[column] for row in numbers[table].values()]
        if any(low >= high for low, high in pairwise(figures)):
            message = f'"{column}" must rise from each row to the next, and with the built-in rows it is {figures}.'
            yield Defect("value-invalid", ("numbers", table), message, on_key=True)
