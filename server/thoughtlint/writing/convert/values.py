"""YAML and JSON to plain values and back, with their faults intact."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

import yaml

from thoughtlint.reading.data.records import is_placeholder
from thoughtlint.reading.data.scalars import boolean_in, looks_numeric, number_in
from thoughtlint.reading.data.schemas import Schema, child_schema
from thoughtlint.syntax.data import parse_data
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.tree import Node, ParseError, Shape
from thoughtlint.syntax.yaml_dumper import PlainDumper
from thoughtlint.text.patterns import lazy

Data = dict[str, Any]

_JSON_NUMBER = lazy(r"-?(?:0|[1-9]\d*+)(?:\.\d++)?(?:[eE][-+]?\d++)?", re.A)
_OCTAL = lazy(r"0o[0-7]+")  # Only in YAML 1.2, so PyYAML would not quote it.
_TAG = "tag:yaml.org,2002:"
_RESOLVER = yaml.resolver.Resolver()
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


class Spelt(float):
    """A number that Python would write otherwise, such as `1.10`."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


class Bare(str):
    """Unquoted YAML that JSON has no type or no spelling for, such as a date, `no` or `007`. In YAML it stays bare."""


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
    is_number = node.tag in ("int", "float")
    is_text = node.style or node.tag == "str" or (wanted == "string" and not node.json)
    if is_text and not is_number:
        return text
    if (boolean := boolean_in(node, expected=wanted == "boolean" or node.tag == "bool")) is not None:
        return boolean
    is_number |= node.json or wanted in ("integer", "number")
    # The versions of YAML disagree on `4217e03`, which is more often a commit than a number.
    if _JSON_NUMBER.fullmatch(text) and (is_number or _yaml_type(text) != "str"):
        number = number_in(text)
        return number if str(number) == text else Spelt(text)
    if is_number and (number := number_in(text)) is not None:
        return number
    return text if _is_plainly_text(text) else Bare(text)


def _yaml_type(text: str) -> str:
    """What YAML 1.1 takes it for, unquoted."""
    return str(_RESOLVER.resolve(yaml.ScalarNode, text, (True, False))).removeprefix(_TAG)  # type: ignore[no-untyped-call]


def _is_plainly_text(text: str) -> bool:
    return _yaml_type(text) == "str" and not _is_numeric(text)


def _is_numeric(text: str) -> bool:
    return looks_numeric(text) or _OCTAL.fullmatch(text) is not None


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


def replaced(value: Any, replacement: Callable[[Any], Any]) -> Any:
    """A copy, in which each part is what `replacement` gives for it, unless that is None."""
    if (new := replacement(value)) is not None:
        return new
    if isinstance(value, dict):
        return {key: replaced(part, replacement) for key, part in value.items()}
    return [replaced(part, replacement) for part in value] if isinstance(value, list) else value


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
    style = '"' if _is_numeric(text) or _OLD_LINE_BREAK.search(text) else "|" if "\n" in text else None
    return dumper.represent_scalar(f"{_TAG}str", text[:], style)


def _represent_bare(dumper: _Dumper, text: Bare) -> yaml.ScalarNode:
    return dumper.represent_scalar(_TAG + _yaml_type(text), text[:])


def _represent_number(dumper: _Dumper, number: float) -> yaml.ScalarNode:
    """One that YAML might take for text, such as `1e3`, gets its tag."""
    text = str(number)
    return dumper.represent_scalar(_TAG + ("int" if _yaml_type(text) == "int" else "float"), text)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(Again, _represent_text)
_Dumper.add_representer(Bare, _represent_bare)
_Dumper.add_representer(float, _represent_number)
_Dumper.add_representer(Spelt, _represent_number)


def as_yaml(documents: list[Any]) -> str:
    return yaml.dump_all(documents, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1 << 20)


def as_json(value: Any, indent: int = 0, margin: str = "") -> str:
    """As `json.dumps` lays it out, which cannot be told a number's spelling."""
    if not (value and isinstance(value, dict | list)):
        return value.text if isinstance(value, Spelt) else json.dumps(value, ensure_ascii=False)
    inner = margin + " " * indent
    if isinstance(value, dict):
        brackets, parts = "{}", [f"{as_json(key)}: {as_json(part, indent, inner)}" for key, part in value.items()]
    else:
        brackets, parts = "[]", [as_json(part, indent, inner) for part in value]
    body = f"\n{inner}" + f",\n{inner}".join(parts) + f"\n{margin}" if indent else ", ".join(parts)
    return brackets[0] + body + brackets[1]
