"""What a phase holds in every document: its fields and lists, and the help that a template gives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from thoughtlint.authoring.inference.example import HELP_WIDTH, Part, hint_in, is_field_name, stated_by
from thoughtlint.authoring.inference.items import Listed, shared_type
from thoughtlint.authoring.inference.outline import Shared
from thoughtlint.reading.body.placeholders import blanks_in
from thoughtlint.syntax.line import Line, plain
from thoughtlint.text.words import excerpt, name_key

_MOST_FIELDS = 30
_MOST_PLACEHOLDERS = 200


def contents(phases: Sequence[Shared], templates: Sequence[bool]) -> Iterator[dict[str, Any]]:
    """Of each phase in turn. `templates` says which of the documents are templates rather than examples."""
    defining: dict[str, Listed] = {}  # By name, the lists so far that have IDs.
    covered: set[str] = set()
    for phase in phases:
        unwritten = [part for at, parts in enumerate(phase.parts) if templates[at] for part in parts]
        help = next(filter(None, map(_help, unwritten)), "")
        listed, name = Listed(phase.parts, templates), phase.name.lower()
        held = {} if listed.prefixes else _fields(phase.every, unwritten[0] if unwritten else None)
        if not held and listed.is_everywhere:
            # Items that open with the IDs of an earlier list cite them.
            taken = {name_key(prefix) for earlier in defining.values() for prefix in earlier.prefixes}
            keys = listed.settings(name, has_ids=taken.isdisjoint(map(name_key, listed.prefixes)))
            if cited := next((key for key in defining if key not in covered and listed.covers(defining[key])), ""):
                keys["covers"] = cited
                covered.add(cited)
            if "ids" in keys:
                defining[name] = listed
            held = {"lists": {name: keys}}
        yield {"help": help, **held} if help else held


def _fields(parts: list[Part], template: Part | None) -> dict[str, Any]:
    labels = [_labels(part) for part in parts]
    lines = [line for key, line in _labels(template or parts[0]).items() if all(key in own for own in labels)]
    if len(parts) == 1 and template is None:
        # In one example, only a heading or a label in bold is likely to be more than that document's own wording.
        lines = [line for line in lines if line.level or line.content.startswith(("**", "__"))]
    if not lines:
        return {}
    layout = {"layout": "table"} if lines[0].cells else {"layout": "list"} if lines[0].bullet else {}
    fields = (_field(line, template, labels) for line in lines[:_MOST_FIELDS])
    return {**layout, "fields": dict(fields)}


def _labels(part: Part) -> dict[str, Line]:
    """One that comes several times belongs to the items of a list, not to the phase."""
    labelled = [(line.label.key, line) for line in part.filled if line.label and _is_field(line)]
    counts = Counter(key for key, _ in labelled)
    return {key: line for key, line in labelled if counts[key] == 1}


def _is_field(line: Line) -> bool:
    name = plain(line.label.name.text) if line.label else ""
    is_blank = line.content.lstrip("*_ ").startswith(("{", "<", "["))
    return is_field_name(name) and not is_blank and line.indent < 2 and len(line.cells) <= 2


def _field(line: Line, template: Part | None, labels: list[dict[str, Line]]) -> tuple[str, dict[str, Any]]:
    assert line.label is not None
    name, value = plain(line.label.name.text), plain(line.label.value.text)
    same = (own[line.label.key].label for own in labels)
    kind = shared_type([plain(label.value.text) for label in same if label])
    if template is None:
        return name, {"type": kind} if kind else {}
    field: dict[str, Any] = {"required": False} if line in template.optional_lines or "optional" in name.lower() else {}
    return name, field | ({"type": kind} if kind else stated_by(value))


def _help(part: Part) -> str:
    """The template's own words on what goes here: a blank, else a comment, else its first sentence."""
    prose = [plain(line.shown) for line in part.filled[:1] if not (line.bullet or line.cells or line.level)]
    sentence = [text for text in prose if not blanks_in(text) and ":" not in text]
    comments = [text for text in part.comments if "optional" not in text.lower()]
    said = (
        text for text in (*map(hint_in, prose), *comments, *sentence) if len(text.split()) > 1 or not text.isascii()
    )
    return excerpt(next(said, ""), HELP_WIDTH)


def placeholders(parts: Sequence[Part]) -> list[str]:
    """A long one is known by its start."""
    blanks = (blank[:HELP_WIDTH] for part in parts for line in part.filled for blank in blanks_in(line.text))
    return [blank for blank in dict.fromkeys(blanks) if blank.isprintable()][:_MOST_PLACEHOLDERS]
