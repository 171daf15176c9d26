"""The grammar file itself. Each draft is tried on the examples, and the strictest that they pass is kept."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from math import ceil
from pathlib import PurePath
from typing import Any

import yaml

from thoughtlint.authoring.inference.contents import contents, placeholders
from thoughtlint.authoring.inference.example import Example, Part
from thoughtlint.authoring.inference.outline import Outline, Shared, find_outline, loops, repeats
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.grammar_file import FORMAT, PROTOCOL, read_grammar
from thoughtlint.engine.report import Report
from thoughtlint.grammar.model import Grammar
from thoughtlint.settings.model import Level, Settings
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.limits import TOO_DEEP
from thoughtlint.syntax.markdown import MarkdownDocument
from thoughtlint.syntax.yaml_dumper import PlainDumper
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple

Path = tuple[str, ...]  # The keys down to a value of the grammar.

_MOST_TRIALS = 60
_COMMENTS = {
    "recognise": "A file with this many of these phases is checked. If ordinary files have them too, raise the\n"
    "# number, and name your documents under [protocols] in the config.",
    "phases": "Give each phase its help. A field may take `values`, and a list `at_least`.",
    "placeholders": "Text from the template that must not be left in.",
}


class NoProtocolError(Exception):
    pass


class Inferred(NamedTuple):
    text: str
    grammar: Grammar
    reports: dict[str, Report]  # What it says of each example, by name. Templates are not checked.

    @property
    def faults(self) -> int:
        found = (finding for report in self.reports.values() for finding in report.findings)
        return sum(finding.protocol == self.grammar.name and finding.level is not Level.INFO for finding in found)


def infer_grammar(name: str, documents: Mapping[str, str]) -> Inferred:
    """`documents` are Markdown texts, by file name."""
    for path, text in documents.items():
        _require_readable(path, text)
    outline = find_outline([Example(text) for text in documents.values()])
    if outline is None:
        subject = "These files share" if len(documents) > 1 else "This file has"
        raise NoProtocolError(f"{subject} fewer than two headings, labels or blocks that could be phases.")
    templates = [_is_template(path, _parts_of(outline, at)) for at, path in enumerate(documents)]
    examples = {path: text for (path, text), skip in zip(documents.items(), templates, strict=True) if not skip}
    drafts, problem = [], ""
    for raw in _loosened(_strictest(name, outline, templates, "\n".join(examples.values()))):
        try:
            drafts.append(_with_lists_eased(raw, examples))
        except NoProtocolError as error:
            problem = str(error)
            continue
        if not drafts[-1].faults:
            break
    if not drafts:
        raise NoProtocolError(f"No valid grammar could be drafted. {problem}")
    return min(drafts, key=lambda draft: draft.faults)


def _drafted(raw: dict[str, Any], examples: Mapping[str, str]) -> Inferred:
    text = _written(raw)
    report, grammar = read_grammar(Source(text))
    if grammar is None:
        raise NoProtocolError(report.findings[0].message)
    return Inferred(text, grammar, {path: _tried(grammar, body) for path, body in examples.items()})


def _with_lists_eased(raw: dict[str, Any], examples: Mapping[str, str]) -> Inferred:
    """A list gives up only the demands that an example fails, so that one doubtful guess does not cost the others."""
    best = _drafted(raw, examples)
    for paths in islice(_demands(raw), _MOST_TRIALS):
        if not best.faults:
            break
        eased = reduce(_without, paths, raw)
        with suppress(NoProtocolError):  # Another key needs it.
            if (draft := _drafted(eased, examples)).faults < best.faults:
                raw, best = eased, draft
    return best


def _demands(raw: dict[str, Any]) -> Iterator[list[Path]]:
    """The keys that make each, the smaller demand before what holds it."""
    lists: list[tuple[Path, dict[str, Any]]] = [
        (("phases", phase, "lists", name), keys)
        for phase, held in raw["phases"].items()
        for name, keys in held.get("lists", {}).items()
    ]
    for path, keys in lists:
        if "covers" in keys:
            yield [(*path, "covers")]
        if "order_by" in keys:
            yield [(*path, "order_by"), (*path, "fields", keys["order_by"])]
        for name, field in keys.get("fields", {}).items():
            yield from ([(*path, "fields", name, key)] for key in ("type", "values") if key in field)
            yield [(*path, "fields", name)]
        if "checkboxes" in keys:
            yield [(*path, "checkboxes")]
        if "ids" in keys:
            covering = [(*other, "covers") for other, own in lists if own.get("covers") == path[-1]]
            yield [(*path, "ids"), (*path, "digits"), *covering]
    yield from ([path] for path, _ in lists)


def _without(raw: dict[str, Any], path: Path) -> dict[str, Any]:
    key = path[0]
    if key not in raw:
        return raw
    inner = _without(raw[key], path[1:]) if path[1:] else {}
    if inner or (path[1:] and key not in ("fields", "lists")):
        return raw | {key: inner}
    return {name: value for name, value in raw.items() if name != key}


def _require_readable(path: str, text: str) -> None:
    document = MarkdownDocument()
    document.update(text, 0)
    if any(section.too_deep for section in document.sections):
        raise NoProtocolError(f"{path}: {TOO_DEEP}.")


def _tried(grammar: Grammar, text: str) -> Report:
    return Checker("example.md", Format.MARKDOWN, Settings(grammars=(grammar,))).check(Source(text))


def _parts_of(outline: Outline, document: int) -> list[Part]:
    return [part for phase in outline.phases for part in phase.parts[document]]


def _is_template(path: str, parts: list[Part]) -> bool:
    stem = PurePath(path).stem.lower()
    is_named = stem.startswith("template") or stem.endswith("template")
    return is_named or 2 * sum(part.is_unwritten for part in parts) > len(parts)


def _strictest(name: str, outline: Outline, templates: Sequence[bool], examples: str) -> dict[str, Any]:
    held = zip(outline.phases, contents(outline.phases, templates), strict=True)
    phases = {phase.name: _phase(phase, outline, templates) | own for phase, own in held}
    required = [key for key, phase in phases.items() if phase.get("required", True)] or list(phases)
    unwritten = [part for at, is_template in enumerate(templates) if is_template for part in _parts_of(outline, at)]
    rounds = loops(outline) if outline.in_order else []
    raw = {
        "format": FORMAT,
        "name": name,
        **outline.marking,
        "order": None if outline.in_order else "free",
        "recognise": _signs(required, phases),
        "phases": phases,
        "loops": [{"from": first.name, "to": last.name} for first, last in rounds],
        "placeholders": [blank for blank in placeholders(unwritten) if blank not in examples],
    }
    return {key: value for key, value in raw.items() if value}


def _phase(phase: Shared, outline: Outline, templates: Sequence[bool]) -> dict[str, Any]:
    parts = phase.every
    settings = {
        "aliases": phase.spellings[1:],
        "repeats": repeats(phase, outline),
        "numbered": any(part.numbered for part in parts),
        "subtitle": "its subject" if any(_has_subtitle(part) for part in parts) else "",
    }
    optional = phase.documents < len(templates) or any(part.is_marked_optional for part in parts)
    return ({"required": False} if optional else {}) | {key: value for key, value in settings.items() if value}


def _has_subtitle(part: Part) -> bool:
    rest = part.whole.removeprefix(part.name).lstrip(" #0123456789")
    return bool(rest) and not rest.startswith("(")


def _signs(required: list[str], phases: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A document that lacks a phase must still be recognised, or nothing could report the lack."""
    count = len(required)
    if count > 2:
        return [{"of": required, "at_least": min(count - 1, ceil(count * 0.7))}]
    # One heading proves nothing, unless it holds its fields.
    telling = [name for name in required if len(phases[name].get("fields", ())) > 1]
    both = {"of": required} if count == 2 else {"of": list(phases), "at_least": 2}
    return [both, *({"of": [name], "holding": list(phases[name]["fields"])} for name in telling)]


def _loosened(raw: dict[str, Any]) -> Iterator[dict[str, Any]]:
    bare = {
        name: {key: value for key, value in phase.items() if key not in ("fields", "layout")}
        for name, phase in raw["phases"].items()
    }
    unordered = {key: value for key, value in raw.items() if key != "loops"} | {"order": "free"}
    yield from (raw, unordered)
    # A sign that looks for fields goes with them.
    signs = [sign for sign in raw["recognise"] if "holding" not in sign]
    yield from (draft | {"recognise": signs, "phases": bare} for draft in (raw, unordered))


class _Dumper(PlainDumper):
    """Short lists on one line, and mappings in blocks."""

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        short = all(isinstance(entry, str) and len(entry) < 40 and entry[:1].isalnum() for entry in data)
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=short)


_Dumper.add_representer(list, _Dumper.represent_list)


def _written(raw: Mapping[str, Any]) -> str:
    lines = [f"# thoughtlint-protocol: {PROTOCOL}\n"]
    for key, value in raw.items():
        if key in _COMMENTS:
            lines.append(f"\n# {_COMMENTS[key]}\n")
        gap = "\n" if key in ("marker", "loops") else ""
        lines.append(gap + yaml.dump({key: value}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110))
    return "".join(lines)
