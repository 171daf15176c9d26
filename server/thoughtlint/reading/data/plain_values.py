"""A tree as plain values, read the way that its schema expects: `no` and `1.10` stay text where text is wanted."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from thoughtlint.reading.data.records import YAML_BOOLEANS
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.patterns import lazy

_INTEGER = lazy(r"[-+]?\d{1,30}", re.A)
_REAL = lazy(r"[-+]?\d{0,30}\.\d{1,30}", re.A)


def plain_value(node: Node, schema: Mapping[str, Any]) -> Any:
    if node.shape is Shape.LIST:
        return [plain_value(item, schema.get("items", {})) for item in node.items]
    if node.shape is Shape.MAPPING:
        known, other = schema.get("properties", {}), schema.get("additionalProperties") or {}
        return {key: plain_value(pair.value, known.get(key, other)) for key, pair in node.lookup.items()}
    if node.is_null:
        return {} if schema.get("type") == "object" else None
    if node.style or schema.get("type") == "string":
        return node.text
    if _INTEGER.fullmatch(node.text):
        return int(node.text)
    return float(node.text) if _REAL.fullmatch(node.text) else YAML_BOOLEANS.get(node.text.lower(), node.text)
