"""Finding one's way in a JSON Schema."""

from collections.abc import Mapping
from typing import Any

Schema = Mapping[str, Any]


def resolve(schema: Schema, root: Schema) -> Schema:
    target: Schema = root["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    return target


def child_schema(schema: Schema, key: str | int, root: Schema) -> Schema:
    if isinstance(key, int):
        return resolve(schema.get("items", {}), root)
    other = schema.get("additionalProperties")
    return resolve(schema.get("properties", {}).get(key, other if isinstance(other, dict) else {}), root)
