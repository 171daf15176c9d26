"""A grammar that `extends` a built-in one, laid over its parent."""

from collections.abc import Mapping, Sequence
from typing import Any

from thoughtlint.grammar.builtin import builtin
from thoughtlint.grammar.model import Raw, Sign

# Spellings add to the parent's, so that a translation still reads the original.
_ADDED = ("aliases", "ids", "id_aliases", "cited_after", "headings", "cues", "synonyms", "placeholders")


def with_parent(own: Raw) -> Raw:
    """The whole grammar that `own` describes."""
    if "extends" not in own:
        return own
    base = builtin(own["extends"])
    parent = base.raw
    whole = _laid_over(parent, {key: part for key, part in own.items() if key not in ("phases", "numbers", "words")})
    whole["phases"] = _phases(parent.get("phases", {}), own.get("phases", {}))
    demanded = [name for name, part in own.get("phases", {}).items() if part.get("required") is True]
    for name in demanded:
        whole["phases"][name]["demanded"] = True
    whole["numbers"] = _numbers(parent.get("numbers", {}), own.get("numbers", {}), base.extension.percentages)
    whole["words"] = {
        kind: _joined(words, _in_case_of(words, own.get("words", {}).get(kind, [])))
        for kind, words in parent.get("words", {}).items()
    }
    if "recognise" not in whole and base.signs:
        # What is added is not looked for, or a file that lacks it would never be told so.
        whole["recognise"] = [_sign_for(sign, whole["phases"]) for sign in base.signs]
    if "data" in parent:
        # A new phase has no key in YAML and JSON, so it cannot be owed there.
        added = [name for name in whole["phases"] if name not in parent.get("phases", ())]
        optional = [name for name in parent["data"].get("optional", ()) if name not in demanded]
        whole["data"] = {**parent["data"], "optional": [*optional, *added]}
        for name in added if "text_key" in parent["data"] else ():
            whole["phases"][name].setdefault("template", f"[TODO: {name}]")  # An entry of a log is its template.
    return whole


def _sign_for(sign: Sign, phases: Raw) -> Raw:
    names = [spec.name for spec in sign.of]
    kept = [name for name in names if phases[name].get("required", True) and "when" not in phases[name]] or names
    return {"of": kept, "at_least": min(sign.at_least, len(kept))}


def _joined(old: list[str], new: list[str]) -> list[str]:
    return list(dict.fromkeys([*old, *new]))


def _in_case_of(old: list[str], new: list[str]) -> list[str]:
    """Where the parent's words are in lower case, its rules look for them in lowered text."""
    return [word.lower() for word in new] if all(word == word.lower() for word in old) else new


def _laid_over(parent: Raw, own: Raw) -> dict[str, Any]:
    whole = dict(parent)
    for key, part in own.items():
        if key in ("fields", "lists", "files"):
            whole[key] = _named(parent.get(key, {}), part)
        elif key in _ADDED:
            whole[key] = _joined(parent.get(key, []), part)
        else:
            whole[key] = {**parent.get(key, {}), **part} if isinstance(part, Mapping) else part
    return whole


def _named(parent: Raw, own: Raw) -> dict[str, Any]:
    """Phases, fields or lists. One that is given a new title still answers to its old one."""
    whole = dict(parent)
    for name, part in own.items():
        old = parent.get(name, {})
        whole[name] = _laid_over(old, part)
        if "title" in old and "title" in part:
            whole[name]["aliases"] = _joined([old["title"]], whole[name].get("aliases", []))
    return whole


def _phases(parent: Raw, own: Raw) -> dict[str, Any]:
    phases = _named(parent, own)
    order = list(parent)
    added = [name for name in own if name not in parent]
    order += [name for name in added if own[name].get("after") not in (*parent, *added[: added.index(name)])]
    for name in (name for name in added if name not in order):
        at = order.index(own[name]["after"]) + 1
        while at < len(order) and order[at] in added and own[order[at]].get("after") == own[name]["after"]:
            at += 1
        order.insert(at, name)
    return {name: phases[name] for name in order}


def _numbers(parent: Raw, own: Raw, percentages: Sequence[str]) -> dict[str, Any]:
    whole = dict(parent)
    for key, part in own.items():
        # Percentages only make sense together, so they are replaced whole.
        nested = isinstance(part, Mapping) and isinstance(parent.get(key), Mapping) and key not in percentages
        whole[key] = _numbers(parent[key], part, percentages) if nested else part
    return whole
