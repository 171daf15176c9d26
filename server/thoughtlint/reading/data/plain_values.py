"""A tree as plain values, read the way that its schema expects: `no` and `1.10` stay text where text is wanted."""

from collections.abc import Mapping
from typing import Any

from thoughtlint.reading.data.scalars import typed
from thoughtlint.syntax.tree import Node, Shape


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
    return typed(node, boolean_expected=True)
