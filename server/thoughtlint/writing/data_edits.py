"""Edits to YAML and JSON that leave everything else as it was written."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import yaml

from thoughtlint.syntax.data import LINES
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.syntax.yaml_dumper import PlainDumper
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.writing.yaml_places import (
    above_comments,
    below,
    comma_before_comment,
    first_dash,
    is_silenced_entry,
    with_properties,
)

_PLAIN = lazy(r"[^\W_][\w ./+-]*(?<! )")
_STEP = lazy(r"[:{\[][ \t]*(?:\r\n?|\n)([ \t]+)\S")
_FLUSH_LIST = lazy(r"(?<![^\r\n])( *)\w+:[ \t]*(?:\r\n?|\n)\1- ")
_LAYOUT: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 1 << 30}


class _Dumper(PlainDumper):
    def choose_scalar_style(self) -> str:
        style = str(super().choose_scalar_style())
        return '"' if style == "'" else style


class _FlushDumper(_Dumper):
    flush_lists = True


# Every fix in a file asks about the same text.
@lru_cache(maxsize=1)
def _layout_of(text: str) -> tuple[str, bool]:
    """One step of its indentation, and whether its lists stand flush with their keys."""
    step = _STEP.search(text)
    return step[1] if step else "  ", _FLUSH_LIST.search(text) is not None


def to_yaml(value: Any, like: str = "") -> str:
    """Block style, indented as the text `like` is."""
    step, is_flush = _layout_of(like) if like else ("  ", False)
    dumper = _FlushDumper if is_flush else _Dumper
    return str(yaml.dump(value, Dumper=dumper, indent=min(len(step), 4), **_LAYOUT)).rstrip("\n")


def to_json(value: Any, indent: str | None = None) -> str:
    """Half of a surrogate pair, which a JSON string may hold and UTF-8 may not, stays an escape."""
    return json.dumps(value, ensure_ascii=False, indent=indent).encode(errors="backslashreplace").decode()


def _inline(value: Any, *, quote_keys: bool) -> str:
    """On one line, as JSON or in YAML's flow style."""
    if quote_keys or not isinstance(value, dict | list):
        return to_json(value)
    return str(yaml.dump(value, Dumper=_Dumper, default_flow_style=True, **_LAYOUT)).strip()


def _indented(text: str, margin: str) -> str:
    return margin + text.replace("\n", "\n" + margin)


def set_scalar(node: Node, text: str) -> list[Edit]:
    """In the node's own quotes, where it can be."""
    if node.style == "'" and "\n" not in text:
        written = "'" + text.replace("'", "''") + "'"
    elif not node.style and not node.json and _PLAIN.fullmatch(text):
        written = text
    else:
        written = to_json(text)
    return [Edit(node.span.start, node.span.end, " " * (node.is_null and not node.text) + written)]


def extend_scalar(node: Node, more: str) -> list[Edit]:
    """Text in quotes or in a block stays as it is written, with its escapes and line breaks."""
    if node.style in ("|", ">") and node.text.strip() and not node.borrowed and "\n" not in more:
        return insert(node.span.end, f" {more}")
    if node.style not in ('"', "'") or node.borrowed or not node.text:
        return set_scalar(node, f"{node.text.rstrip()} {more}".strip())
    written = to_json(more)[1:-1] if node.style == '"' else more.replace("'", "''")
    return insert(node.span.end - 1, f" {written}")


def fill_null(source: Source, key_at: int, node: Node, value: Any) -> list[Edit]:
    """Give a value to a key, or a list's entry, that has none."""
    lacks_colon = not node.text and key_at < node.span.start and ":" not in source.text[key_at : node.span.start]
    # Only a key in brackets, on one line, can be given its colon.
    if node.borrowed or (lacks_colon and not (node.flow and source.line_end(key_at) >= node.span.start)):
        return []
    if node.flow or key_at >= node.span.start or not isinstance(value, dict | list):
        gap = ": " if lacks_colon else "" if node.text or node.style else " "
        return [Edit(node.span.start, node.span.end, gap + _inline(value, quote_keys=node.json))]
    margin = " " * len(source.before(key_at))
    lines = to_yaml({"key": value}, source.text).partition("\n")[2]
    end = source.line_end(node.span.end)
    start = node.span.start - (source.text[node.span.start - 1] == " ")
    return [Edit(start, node.span.end, ""), Edit(end, end, "\n" + _indented(lines, margin))]


def add_keys(source: Source, node: Node, values: Mapping[str, Any], order: Sequence[str] = ()) -> list[Edit]:
    """Each goes after the last key that `order` puts before it."""
    if node.borrowed or node.shape is not Shape.MAPPING:
        return []
    first = next(iter(values))
    earlier = list(order)[: list(order).index(first)] if first in order else None
    places = [at for at, pair in enumerate(node.pairs) if earlier is None or pair.key.text in earlier]
    start = with_properties(source, node.pairs[0].key.span.start) if node.pairs else None
    if not places and start is not None and not node.flow and is_silenced_entry(source, start):
        places = [0]
    after = max(part.span.end for part in node.pairs[places[-1]]) if places else None
    if node.flow or start is None:
        return _add_in_brackets(source, node, values, start, after)
    if "?" in source.before(start):
        return []  # An explicit key, whose column says nothing of the mapping's.
    margin = " " * len(source.before(start))
    text = _indented(to_yaml(dict(values), source.text), margin)
    if after is None:
        return _add_first(source, start, text)
    return insert(below(source, node.pairs[places[-1]].value, after, len(margin)), "\n" + text)


def _add_first(source: Source, start: int, text: str) -> list[Edit]:
    """`text` is indented to the column of `start`."""
    before = source.before(start)
    if before.strip():
        return insert(start, f"{text.lstrip(' ')}\n{' ' * len(before)}")
    return insert(above_comments(source, start), text + "\n")


def add_entries(source: Source, node: Node, values: Sequence[Any], place: int | None = None) -> list[Edit]:
    if node.borrowed or node.shape is not Shape.LIST:
        return []
    items = node.items
    place = len(items) if place is None else place
    start, after = items[0].span.start if items else None, items[place - 1].span.end if place else None
    if node.style == LINES:
        text = "\n".join(map(to_json, values))
        if after is None:
            return insert(source.line_start(start or 0), text + "\n")
        return insert(source.line_end(after), "\n" + text)
    if node.flow:
        return _add_in_brackets(source, node, values, start and with_properties(source, start), after)
    dash = first_dash(source, node)
    column = len(source.before(dash))
    text = _indented(to_yaml(list(values)), " " * column)
    if after is None:
        return _add_first(source, dash, text)
    return insert(below(source, items[place - 1], after, column), "\n" + text)


def add_entries_at(source: Source, node: Node, placed: Sequence[tuple[int, Any]]) -> list[Edit]:
    """Values for one place go in together, since in brackets each insertion decides on a comma."""
    groups: dict[int, list[Any]] = {}
    for place, value in placed:
        groups.setdefault(place, []).append(value)
    return [edit for place, values in groups.items() for edit in add_entries(source, node, values, place)]


def _add_in_brackets(source: Source, node: Node, values: Any, start: int | None, after: int | None) -> list[Edit]:
    """`start` is that of the node's first entry, and `after` the end of the one that the new ones follow."""
    mapping = node.items[0] if node.items else node
    quote_keys = node.json or any(pair.key.style for pair in mapping.pairs[:1])
    if node.pairs and start is not None and start <= node.span.start:
        # One pair in a list needs no braces, and two do.
        text = _inline(values, quote_keys=quote_keys)[1:-1]
        first, last = (f"{text}, ", "") if after is None else ("", f", {text}")
        return [*insert(start, "{" + first), *insert(node.span.end, last + "}")]
    margin = "" if start is None else source.before(start)
    if start is None or margin.strip():
        text, comma = _inline(values, quote_keys=quote_keys)[1:-1], ", "
    elif not quote_keys:
        text, comma = _inline(values, quote_keys=False)[1:-1], f",\n{margin}"
    else:
        step, _ = _layout_of(source.text)
        lines = to_json(values, step).split("\n")[1:-1]
        text, comma = f"\n{margin}".join(line.removeprefix(step) for line in lines), f",\n{margin}"
    if start is None:
        return insert(node.span.end - 1, text)
    if after is None:
        if margin.strip() or node.json:
            return insert(start, text + comma)
        return insert(above_comments(source, start), f"{margin}{text},\n")
    if node.json or (own_comma := comma_before_comment(source, after)) is None:
        return insert(after, comma + text)
    line = f"\n{' ' * len(margin)}{text}{own_comma}"
    # As a replacement, the comma cannot be stacked with that of another fix.
    commas = [] if own_comma else [Edit(after, after + 1, "," + source.text[after])]
    return [*commas, *insert(source.line_end(after), line)]
