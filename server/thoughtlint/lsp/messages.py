"""Between JSON and lsprotocol's classes. A test holds this to the results of lsprotocol's own converter.

That one resolves the types of all its 500 classes at the start, and generates code for each that a message may hold.
"""

from contextlib import suppress
from enum import Enum, EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from attrs import NOTHING, fields, has
from cattrs import Converter
from lsprotocol import types


def _in_camel_case(name: str) -> str:
    first, *others = name.removesuffix("_").split("_")
    return "".join([first, *map(str.title, others)])


def written(message: Any) -> dict[str, Any]:
    """One level of it, for `json.dumps`."""
    return {
        _in_camel_case(field.name): value
        for field in fields(type(message))
        if (value := getattr(message, field.name)) != field.default
        or types.is_special_property(type(message), field.name)
    }


@cache
def _fields_of(kind: Any) -> list[tuple[str, str, Any]]:
    """The key, name and type of each."""
    hints = get_type_hints(kind)
    return [(_in_camel_case(field.name), field.name, hints[field.name]) for field in fields(kind)]


def _required_keys(kind: Any) -> frozenset[str]:
    return frozenset(_in_camel_case(field.name) for field in fields(kind) if field.default is NOTHING)


def _members(union: Any) -> list[Any]:
    return [kind for kind in get_args(union) if kind is not NoneType] if get_origin(union) in (Union, UnionType) else []


@cache
def _classes_in(union: Any) -> list[tuple[frozenset[str], Any]]:
    """Each with its required keys, the most demanding first."""
    classes = ((_required_keys(kind), kind) for kind in filter(has, _members(union)))
    return sorted(classes, key=lambda found: -len(found[0]))


def _member_or_plain(value: object, enumeration: type[Enum]) -> object:
    """A later client may send values that lsprotocol does not know, and that must not fail its message."""
    with suppress(ValueError):
        return enumeration(value)
    return value


def new_converter() -> Converter:
    converter = Converter(detailed_validation=False)

    def read_class(value: Any, kind: Any) -> Any:
        parts = _fields_of(kind)
        return kind(**{name: converter.structure(value[key], hint) for key, name, hint in parts if key in value})

    def read_union(value: Any, union: Any) -> Any:
        """An object is of the class that asks for most of its keys. Anything else stays as it is, where it may."""
        classes = _classes_in(union)
        for required, kind in classes if isinstance(value, dict) else ():
            if value.keys() >= required:
                return read_class(value, kind)
        is_plain = not (classes and isinstance(value, dict)) and len(classes) < len(_members(union))
        if is_plain or (value is None and NoneType in get_args(union)):
            return value
        raise ValueError(f"It fits none of {union}.")

    converter.register_structure_hook_func(has, read_class)
    converter.register_structure_hook_func(lambda kind: len(_members(kind)) > 1, read_union)
    converter.register_structure_hook_func(lambda kind: kind in (NoneType, types.LSPObject), lambda value, _: value)
    converter.register_unstructure_hook_func(has, written)
    for kind in vars(types).values():
        if isinstance(kind, EnumType):
            converter.register_structure_hook(kind, _member_or_plain)
    return converter
