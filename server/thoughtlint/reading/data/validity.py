"""What is wrong with a value, by one of our JSON Schemas.

jsonschema says so. Importing it takes as long as all the rest of a small check, and most records are valid, so a
screen that knows the keywords of our own schemas lets those pass without it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from thoughtlint.reading.data.schemas import Schema, resolve
from thoughtlint.reading.data.timestamps import instant

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator

_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "null": (type(None),),
}
_ANY = tuple(kind for kinds in _TYPES.values() for kind in kinds)
# Each keyword that looks at the value alone: the types that it speaks of, and what it asks of them.
_KEYWORDS: dict[str, tuple[tuple[type, ...], Callable[[Any, Any], object]]] = {
    "type": (_ANY, lambda value, name: _is_of(value, name)),
    "enum": (_ANY, lambda value, known: any(_equals(value, each) for each in known)),
    "const": (_ANY, lambda value, only: _equals(value, only)),
    "minLength": ((str,), lambda text, least: len(text) >= least),
    "maxLength": ((str,), lambda text, most: len(text) <= most),
    "pattern": ((str,), lambda text, pattern: re.search(pattern, text)),
    "format": ((str,), lambda text, name: name != "date-time" or instant(text) is not None),
    "minimum": ((int, float), lambda number, least: number >= least),
    "maximum": ((int, float), lambda number, most: number <= most),
    "minItems": ((list,), lambda items, least: len(items) >= least),
    "maxItems": ((list,), lambda items, most: len(items) <= most),
    "minProperties": ((dict,), lambda keys, least: len(keys) >= least),
    "maxProperties": ((dict,), lambda keys, most: len(keys) <= most),
    "required": ((dict,), lambda keys, wanted: keys.keys() >= set(wanted)),
    "dependentRequired": (
        (dict,),
        lambda keys, wanted: all(keys.keys() >= set(wanted[key]) for key in wanted if key in keys),
    ),
}
_VALIDATORS: dict[int, tuple[Schema, Draft202012Validator]] = {}


def violations(value: Any, schema: Schema) -> Iterable[Any]:
    """jsonschema's errors."""
    return () if is_valid(value, schema, schema) else validator_for(schema).iter_errors(value)


def validator_for(schema: Schema) -> Draft202012Validator:
    """The schema is kept beside its validator, so that no other can take its id."""
    if id(schema) not in _VALIDATORS:
        from jsonschema import Draft202012Validator, FormatChecker

        formats = FormatChecker(formats=())
        formats.checks("date-time")(lambda value: not isinstance(value, str) or instant(value) is not None)
        _VALIDATORS[id(schema)] = (schema, Draft202012Validator(schema, format_checker=formats))
    return _VALIDATORS[id(schema)][1]


def is_valid(value: Any, schema: Schema | bool, root: Schema) -> bool:
    if isinstance(schema, bool):
        return schema
    schema = resolve(schema, root)
    for keyword in schema.keys() & _KEYWORDS.keys():
        types, holds = _KEYWORDS[keyword]
        if type(value) in types and not holds(value, schema[keyword]):
            return False
    if "not" in schema and is_valid(value, schema["not"], root):
        return False
    return all(is_valid(part, rules, root) for part, rules in _further_tests(value, schema, root))


def _further_tests(value: Any, schema: Schema, root: Schema) -> list[tuple[Any, Schema | bool]]:
    tests = [(value, rules) for rules in schema.get("allOf", ())]
    if "if" in schema:
        tests.append((value, schema.get("then" if is_valid(value, schema["if"], root) else "else", True)))
    if isinstance(value, list):
        tests += [(item, schema.get("items", True)) for item in value]
    elif isinstance(value, dict):
        known, other = schema.get("properties", {}), schema.get("additionalProperties", True)
        tests += [(part, known.get(key, other)) for key, part in value.items()]
    return tests


def _is_of(value: Any, name: str) -> bool:
    return type(value) in _TYPES[name] or (name == "integer" and type(value) is float and value.is_integer())


def _equals(one: Any, other: Any) -> bool:
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)
