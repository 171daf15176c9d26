"""A YAML or JSON value against its schema. jsonschema judges; this module finds the place of each failure."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.record import Fault, Problem, Record
from thoughtlint.reading.body.filler import blanks_of, hint
from thoughtlint.reading.body.placeholders import find_placeholders, has_placeholder
from thoughtlint.reading.data.keys import is_other_case, misspelt_keys, rival_of
from thoughtlint.reading.data.scalars import number_in, typed
from thoughtlint.reading.data.schemas import Schema, child_schema
from thoughtlint.reading.data.validity import violations
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key


def first_line(node: Node) -> Span:
    """Where a finding about a whole entry goes: its first key, and that key's value if it is short."""
    if not node.pairs or node.borrowed:
        return node.items[0].span if node.items and not node.borrowed and not node.flow else node.span
    key, value = node.pairs[0]
    quotes = 2 if value.style else 0
    on_one_line = value.span.end - value.span.start == len(value.text) + quotes
    return key.span.through(value.span) if value.text and on_one_line else key.span


def is_placeholder(node: Node, grammar: Grammar | None = None) -> bool:
    """Also one that lost its quotes, which YAML reads as a list."""
    if len(node.items) == 1 and node.items[0].pairs and not node.json:
        return node.flow and node.items[0].pairs[0].key.text == "TODO"
    return node.shape is Shape.SCALAR and has_placeholder(node.text, grammar)


def is_filler_value(node: Node, schema: Schema, *, required: bool) -> bool:
    """Of free text only, since the schema judges the rest. An optional key may hold anything but its own hint."""
    is_free_text = schema.get("type", "string") == "string" and "enum" not in schema and "format" not in schema
    if node.shape is not Shape.SCALAR or node.is_null or not is_free_text or "description" not in schema:
        return False
    hints_only = not (required or schema.get("x-needed"))
    blanks = blanks_of(hint(schema["description"]), may_be_none="x-may-be-none" in schema, hints_only=hints_only)
    return blanks.is_unfilled(node.text)


def is_unset(node: Node, schema: Schema, root: Schema) -> bool:
    """Whether an optional key's value only says that there is none, as from a client that must send every key."""
    if node.is_null:
        return bool(root.get("x-nulls-allowed"))
    if node.shape is not Shape.SCALAR or not root.get("x-blanks-allowed"):
        return False
    return not node.text.strip() or (schema.get("type") == "integer" and number_in(node.text) == 0)


class JudgedRecord(Record):
    """It is judged when its faults are first asked for."""

    @cached_property
    def faults(self) -> list[Fault]:
        return _Judge(self).faults()


class _Place(NamedTuple):
    node: Node
    span: Span  # Where a finding about the node as a whole goes: its key, or its first line.
    schema: Schema
    key: str


class _Judge:
    """Turns a record into plain values for jsonschema, and each of its errors back into a place."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.root = record.schema
        self.found: list[Fault] = []
        self.said: set[tuple[Node, str]] = set()  # Several keywords may fail for one key or value.

    def faults(self) -> list[Fault]:
        instance = self._plain(self.record.node, self.root, "")
        for error in violations(instance, self.root):
            place = self._locate(error.absolute_path)
            if is_placeholder(place.node, self.record.grammar):
                continue
            if error.validator in ("required", "dependentRequired"):
                self._note_missing(place, error.validator_value, error.instance)
            elif error.validator == "additionalProperties":
                self._note_unknown(place, error.instance)
            else:
                self._note_invalid(place, error.schema, str(error.validator))
        return self.found

    def _note_once(self, fault: Fault) -> None:
        if (fault.node, fault.key) not in self.said:
            self.said.add((fault.node, fault.key))
            self.found.append(fault)

    def _note_missing(self, place: _Place, wanted: Any, present: Mapping[str, Any]) -> None:
        if isinstance(wanted, dict):
            wanted = [key for cause, keys in wanted.items() if cause in present for key in keys]
        order = tuple(place.schema.get("properties", ()))
        for key in wanted:
            if key not in present:
                schema = child_schema(place.schema, key, self.root)
                rival = rival_of(place.node, schema, place.schema)
                self._note_once(Fault(Problem.MISSING, place.span, place.node, key, schema, rival, order))

    def _note_unknown(self, place: _Place, present: Mapping[str, Any]) -> None:
        for key in present:
            if key not in place.schema["properties"]:
                self._note_once(Fault(Problem.UNKNOWN_KEY, place.node.key_span(key), place.node, key, place.schema))

    def _note_invalid(self, place: _Place, failed: Schema, keyword: str) -> None:
        node = place.node
        is_written = node.shape is Shape.SCALAR and bool(node.text or node.style)
        if not (place.key in self.record.own_keys and is_written and not node.is_null):
            span = node.value.span if node.text else place.span
            self._note_once(Fault(Problem.INVALID, span, node, place.key, {**place.schema, **failed}, keyword))

    def _locate(self, path: Iterable[str | int]) -> _Place:
        node, span, schema, key = self.record.node, self.record.place, self.root, ""
        for step in path:
            if isinstance(step, int):
                node = node.items[step]
                span = first_line(node)
            else:
                pair = node.lookup.get(step) or node.lookup[misspelt_keys(node, schema)[step]]
                node, span, key = pair.value, pair.key.value.span, step
            schema = child_schema(schema, step, self.root)
        return _Place(node, span, schema, key)

    def _plain(self, node: Node, schema: Schema, key: str, *, required: bool = False) -> Any:
        """The node as plain values, read the way that the schema expects. Slips are noted, and mended on the way."""
        if node is self.record.apart:
            return []
        if is_placeholder(node, self.record.grammar):
            self.found += [Fault(Problem.PLACEHOLDER, span, node, text) for text, span in self._placeholders(node)]
            return "[TODO]" if node.items else node.text
        if node.shape is Shape.LIST:
            return [
                self._plain(item, child_schema(schema, 0, self.root), key, required=required) for item in node.items
            ]
        if is_filler_value(node, schema, required=required):
            self.found.append(Fault(Problem.PLACEHOLDER, node.value.span, node, node.text))
        return self._scalar(node, schema, key) if node.shape is Shape.SCALAR else self._mapping(node, schema)

    def _mapping(self, node: Node, schema: Schema) -> dict[str, Any]:
        self._note_duplicates(node)
        meant = {written: right for right, written in misspelt_keys(node, schema).items()}
        values = {}
        for written, (_, value) in node.lookup.items():
            key = meant.get(written, written)
            if key != written and not is_other_case(written, key, schema):
                self.found.append(Fault(Problem.UNKNOWN_KEY, node.key_span(written), node, written, schema, key))
            inner = child_schema(schema, key, self.root)
            if key in schema.get("required", ()) or not is_unset(value, inner, self.root):
                values[key] = self._plain(value, inner, key, required=key in schema.get("required", ()))
        return values

    def _note_duplicates(self, node: Node) -> None:
        seen: set[str] = set()
        for key, _ in () if node.borrowed else node.pairs:
            if key.text in seen and key.text != "<<":
                self.found.append(Fault(Problem.DUPLICATE_KEY, key.value.span, node, key.text))
            seen.add(key.text)

    def _placeholders(self, node: Node) -> list[Value]:
        if node.items:
            return [Value("[TODO]", node.span)]
        text, span = node.value
        matches = list(find_placeholders(text, self.record.grammar))
        if len(text) != span.end - span.start:  # Escapes or folded lines have moved its characters.
            return [Value(matches[0][0], span)]
        return [Value(match[0], span.part(*match.span())) for match in matches]

    def _scalar(self, node: Node, schema: Schema, key: str) -> Any:
        text, wanted = node.text, schema.get("type")
        if node.is_null:
            return {} if wanted == "object" else None
        if wanted == "string" and (node.style or not node.json):
            keyword = next((word for word in schema.get("enum", ()) if name_key(word) == name_key(text)), text)
            if keyword != text:
                self.found.append(Fault(Problem.MISCASED, node.value.span, node, key, schema, keyword))
            return keyword
        if node.style and not (wanted in ("integer", "number", "boolean") and self.root.get("x-strings-allowed")):
            return text
        return typed(node, boolean_expected=wanted == "boolean")


def as_meant(node: Node, schema: Schema, root: Schema, apart: Node | None = None) -> Node:
    """The node with each misspelt key answering to its right name, so that one slip gets one finding."""
    if node is apart or node.shape is Shape.SCALAR or not schema:
        return node
    twin = node.copy()
    twin.borrowed = node.borrowed
    if node.shape is Shape.LIST:
        twin.items = [as_meant(item, child_schema(schema, 0, root), root) for item in node.items]
        return twin
    names = {written: right for right, written in misspelt_keys(node, schema).items()}
    twin.lookup = {}
    for written, pair in node.lookup.items():
        key = names.get(written, written)
        twin.lookup[key] = pair._replace(value=as_meant(pair.value, child_schema(schema, key, root), root, apart))
    return twin
