"""What a phase holds in every document: its fields and lists, and the help that a template gives."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from thoughtlint.authoring.inference.example import Part, choices_in, hint_in
from thoughtlint.authoring.inference.outline import Shared
from thoughtlint.reading.body.placeholders import blanks_in
from thoughtlint.syntax.line import Line, plain
from thoughtlint.text.words import excerpt, name_key

_HELP_WIDTH = 160
_LABEL_WIDTH = 40
_MOST_FIELDS = 30
_MOST_PLACEHOLDERS = 200


def contents(phase: Shared, templates: Sequence[bool]) -> dict[str, Any]:
    """`templates` says which of the documents are templates rather than examples."""
    unwritten = [part for at, parts in enumerate(phase.parts) if templates[at] for part in parts]
    help = next(filter(None, map(_help, unwritten)), "")
    held = _fields(phase.every, unwritten[0] if unwritten else None) or _list(phase)
    return {"help": help, **held} if help else held


def _fields(parts: list[Part], template: Part | None) -> dict[str, Any]:
    labels = [_labels(part) for part in parts]
    lines = [line for key, line in _labels(template or parts[0]).items() if all(key in own for own in labels)]
    if len(parts) == 1 and template is None:
        # In one example, only a heading or a label in bold is likely to be more than that document's own wording.
        lines = [line for line in lines if line.level or line.content.startswith(("**", "__"))]
    if not lines:
        return {}
    layout = {"layout": "table"} if lines[0].cells else {"layout": "list"} if lines[0].bullet else {}
    return {**layout, "fields": dict(_field(line, template) for line in lines[:_MOST_FIELDS])}


def _list(phase: Shared) -> dict[str, Any]:
    bullets = [_first_bullet(part) for part in phase.every]
    if not all(bullets):
        return {}
    numbered = {"numbered": True} if all(bullet[0].isdigit() for bullet in bullets) else {}
    return {"lists": {phase.name.lower(): {"item": "item", **numbered}}}


def _first_bullet(part: Part) -> str:
    return next((line.bullet for line in part.filled if line.bullet), "")


def _labels(part: Part) -> dict[str, Line]:
    """One that comes several times belongs to the items of a list, not to the phase."""
    labelled = [(line.label.key, line) for line in part.filled if line.label and _is_field(line)]
    counts = Counter(key for key, _ in labelled)
    return {key: line for key, line in labelled if counts[key] == 1}


def _is_field(line: Line) -> bool:
    name = plain(line.label.name.text) if line.label else ""
    is_name = bool(name_key(name)) and len(name) <= _LABEL_WIDTH and len(name.split()) <= 5 and name.isprintable()
    is_content = any(character.isdigit() or character in "{}<>[]:|" for character in name)
    is_blank = line.content.lstrip("*_ ").startswith(("{", "<", "["))
    return is_name and not is_content and not is_blank and line.indent < 2 and len(line.cells) <= 2


def _field(line: Line, template: Part | None) -> tuple[str, dict[str, Any]]:
    """Only a template states the allowed values; a few examples never show them all."""
    assert line.label is not None
    name, value = plain(line.label.name.text), plain(line.label.value.text)
    if template is None:
        return name, {}
    field: dict[str, Any] = {"required": False} if line in template.optional_lines or "optional" in name.lower() else {}
    if values := choices_in(value):
        field["values"] = values
    elif hint := hint_in(value):
        field["help"] = excerpt(hint, _HELP_WIDTH)
    return name, field


def _help(part: Part) -> str:
    """The template's own words on what goes here: a blank, else a comment, else its first sentence."""
    prose = [plain(line.shown) for line in part.filled[:1] if not (line.bullet or line.cells or line.level)]
    sentence = [text for text in prose if not blanks_in(text) and ":" not in text]
    comments = [text for text in part.comments if "optional" not in text.lower()]
    said = (
        text for text in (*map(hint_in, prose), *comments, *sentence) if len(text.split()) > 1 or not text.isascii()
    )
    return excerpt(next(said, ""), _HELP_WIDTH)


def placeholders(parts: Sequence[Part]) -> list[str]:
    """A long one is known by its start."""
    blanks = (blank[:_HELP_WIDTH] for part in parts for line in part.filled for blank in blanks_in(line.text))
    return [blank for blank in dict.fromkeys(blanks) if blank.isprintable()][:_MOST_PLACEHOLDERS]
