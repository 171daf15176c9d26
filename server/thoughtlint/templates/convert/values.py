"""YAML and JSON to plain values and back, with their faults intact."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

import yaml

from thoughtlint.reading.data.records import BOOLEANS, YAML_BOOLEANS, is_placeholder
from thoughtlint.reading.data.schemas import Schema, child_schema
from thoughtlint.syntax.data import parse_data
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.tree import Node, ParseError, Shape
from thoughtlint.syntax.yaml_dumper import PlainDumper
from thoughtlint.text.patterns import lazy

Data = dict[str, Any]

_NUMBER = lazy(r"[-+]?(?:0|[1-9]\d{0,30})(?P<fraction>(?:\.\d{1,30})?(?:[eE][-+]?\d{1,2})?)", re.A)
_OLD_LINE_BREAK = lazy("[\x85\u2028\u2029]")  # Only in YAML 1.1, so they are written as escapes.
_SURROGATE = lazy("[\ud800-\udfff]")
# What libyaml refuses, or takes for a line break, and our reader does not.
_UNSCANNABLE = lazy(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|(?<!\\)\\(?=u[dD])")
_COMMENT = lazy(r"(?<!\S)#([^\r\n]*)")


class Again(str):
    """A key that stands twice. It equals no other, so that a dict holds both."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


class Values:
    """Makes plain values of nodes. A schema says where `no` and `1.10` are text."""

    def __init__(self, schemas: Mapping[Node, Schema]) -> None:
        self._schemas = schemas
        self.made: dict[Node, Any] = {}  # The value of each node that has a schema.

    def of(self, node: Node) -> Any:
        return self._value(node, {}, {})

    def _value(self, node: Node, schema: Schema, root: Schema) -> Any:
        if node in self._schemas and not root:
            self.made[node] = self._value(node, self._schemas[node], self._schemas[node])
            return self.made[node]
        if node.shape is Shape.SCALAR:
            return _scalar(node, schema.get("type"))
        if node.shape is Shape.LIST and is_placeholder(node):
            return f"[TODO: {', '.join(part.text for part in node.scalars())}]"
        if node.shape is Shape.LIST:
            return [self._value(item, child_schema(schema, 0, root), root) for item in node.items]
        repeats = [pair for pair in node.pairs if node.lookup.get(pair.key.text, pair) is not pair]
        pairs = [(_whole_characters(key), pair.value) for key, pair in node.lookup.items()]
        pairs += [(Again(_whole_characters(key.text)), value) for key, value in repeats]
        return {key: self._value(value, child_schema(schema, key[:], root), root) for key, value in pairs}


def _whole_characters(text: str) -> str:
    """A JSON string may hold half of a surrogate pair, which neither YAML nor UTF-8 can."""
    return _SURROGATE.sub("\ufffd", text)


def _scalar(node: Node, wanted: object) -> Any:
    text = _whole_characters(node.text)
    if node.is_null:
        return None
    if node.style or (wanted == "string" and not node.json):
        return text
    booleans = YAML_BOOLEANS if wanted == "boolean" else BOOLEANS
    if number := _NUMBER.fullmatch(text):
        return float(text) if number["fraction"] else int(text)
    return booleans.get(text.lower(), text)


def read_mapping(text: str, format: Format, schema: Schema | None = None) -> Data | None:
    """None where the text is anything else."""
    try:
        roots = parse_data(text, format).roots
    except ParseError:
        return None
    if len(roots) != 1 or roots[0].shape is not Shape.MAPPING:
        return None
    mapping: Data = Values({roots[0]: schema} if schema else {}).of(roots[0])
    return mapping


def yaml_comments(text: str) -> list[str]:
    """What lies between the tokens."""
    comments, end = [], 0
    for token in yaml.scan(_UNSCANNABLE.sub("?", text), yaml.CSafeLoader):
        comments += _COMMENT.findall(text, end, max(token.start_mark.index, end))
        end = max(end, token.end_mark.index)
    return [comment.strip() for comment in comments if comment.strip()]


class _Dumper(PlainDumper):
    """A class of its own, to hold the representers below."""


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    looks_numeric = _NUMBER.fullmatch(text) is not None
    style = '"' if looks_numeric or _OLD_LINE_BREAK.search(text) else "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text[:], style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(Again, _represent_text)


def as_yaml(documents: list[Any]) -> str:
    return yaml.dump_all(documents, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1 << 20)


def as_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)
