"""What a schema says of YAML and JSON, in plain words."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Fix, Related
from thoughtlint.model.record import Fault, Problem, Record
from thoughtlint.reading.data.keys import spelt_like
from thoughtlint.reading.data.schemas import Schema
from thoughtlint.rules.base import also, replacing, rule
from thoughtlint.rules.fields import field_missing, placeholder_finding, placeholder_left, value_invalid
from thoughtlint.settings.model import Level
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.edit import Edit
from thoughtlint.text.slips import is_misspelling, mistyped, near_miss
from thoughtlint.text.source import Source
from thoughtlint.text.span import Value
from thoughtlint.text.words import counted, did_you_mean, excerpt, listed
from thoughtlint.writing.data import skeleton
from thoughtlint.writing.data_edits import add_keys, fill_null, set_scalar

_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping",
}


def _faults(record: Record, problem: Problem) -> list[Fault]:
    return [fault for fault in record.faults if fault.problem is problem]


def _adding(record: Record, fault: Fault, key: str) -> Fix:
    def edits(source: Source) -> list[Edit]:
        value = skeleton(fault.schema, record.schema, fault.key)
        if empty := fault.node.lookup.get(key):
            return fill_null(source, empty.key.span.start, empty.value, value)
        order = [spelt_like(fault.node, name, record.schema) for name in fault.order]
        return add_keys(source, fault.node, {key: value}, order)

    return Fix(f"Insert {key}", edits, safe=not fault.detail)


def _setting(node: Node, text: str, *, safe: bool = True, whole: bool = True) -> Fix:
    """Unlike `replacing`, it quotes the text where the format needs that."""
    return Fix(f"Change to {text}", lambda _: set_scalar(node, text), safe, whole)


def _filling(fault: Fault, value: object) -> list[Fix]:
    fix = Fix("Insert what it needs", lambda source: fill_null(source, fault.span.start, fault.node, value))
    return [] if fault.node.borrowed else [fix]


@also(field_missing)
def key_missing(record: Record) -> Iterator[Finding]:
    for fault in _faults(record, Problem.MISSING):
        if not fault.node.is_null:
            hint = _choices(fault.schema) or fault.schema.get("description", "")
            advice = f"Add it: {hint}." if hint and fault.schema.get("type") != "object" else "Add it."
            key = spelt_like(fault.node, fault.key, record.schema)
            level = Level.INFO if fault.schema.get("x-advised") else Level.ERROR
            yield Finding(fault.span, f'"{key}" is missing. {advice}', [_adding(record, fault, key)], level=level)


@also(field_missing)
def value_missing(record: Record) -> Iterator[Finding]:
    lacking: dict[Node, list[Fault]] = {}
    for fault in _faults(record, Problem.MISSING):
        if fault.node.is_null:
            lacking.setdefault(fault.node, []).append(fault)
    for faults in lacking.values():
        value = {fault.key: skeleton(fault.schema, record.schema, fault.key) for fault in faults}
        message = f"This has no value. Give it {listed(list(value))}."
        yield Finding(faults[0].span, message, _filling(faults[0], value), level=Level.ERROR)
    for fault in _faults(record, Problem.INVALID):
        if _is_empty(fault.node):
            fixes = _filling(fault, skeleton(fault.schema, record.schema, fault.key))
            message = f'"{fault.key}" has no value. Give it {_wanted(fault)}.'
            yield Finding(fault.span, message, fixes, level=Level.ERROR)


def _is_empty(node: Node) -> bool:
    return node.is_null and not node.text


def _choices(schema: Schema) -> str:
    values = schema.get("enum", ())
    return listed([str(value).lower() if isinstance(value, bool) else str(value) for value in values], "or")


def _wanted(fault: Fault) -> str:
    schema, failed = fault.schema, fault.detail
    if "enum" in schema:
        return _choices(schema)
    if "const" in schema:
        return str(schema["const"])
    if schema.get("format") == "date-time":
        return "a real date and time with its zone, such as 2026-03-04T09:15:00Z"
    if failed in ("minItems", "minProperties", "maxItems", "maxProperties"):
        bound = "least" if failed.startswith("min") else "most"
        return f"at {bound} {counted(schema[failed], 'entry', 'entries')}"
    if failed in ("pattern", "minLength", "maxLength"):
        limit = f", in at most {schema[failed]} characters" if failed == "maxLength" else ""
        return f"{schema.get('description', 'text')}{limit}"
    kind = _TYPES.get(schema.get("type", ""), "a value")
    if "minimum" not in schema:
        return kind
    low, high = schema["minimum"], schema.get("maximum")
    return f"{kind}, {low} or more" if high is None else f"{kind} from {low} to {high}"


def _written(node: Node) -> str:
    if node.shape is Shape.SCALAR:
        return f'"{excerpt(node.text)}"' if node.style or not node.json else excerpt(node.text)
    count = counted(len(node.items or node.lookup), "entry", "entries")
    return f"a list of {count}" if node.shape is Shape.LIST else f"a mapping of {count}"


def _corrections(fault: Fault) -> list[Fix]:
    """A near miss is mended. Otherwise the author picks among the allowed values."""
    node = fault.node
    if node.shape is not Shape.SCALAR or node.borrowed:
        return []
    values = [value for value in fault.schema.get("enum", ()) if isinstance(value, str)]
    if near := mistyped(node.text, values):
        return [_setting(node, near)]
    return [_setting(node, value, safe=False, whole=False) for value in values]


@also(value_invalid)
def value_breaks_schema(record: Record) -> Iterator[Finding]:
    for fault in _faults(record, Problem.MISCASED):
        message = f'"{excerpt(fault.node.text)}" must be written "{fault.detail}".'
        yield Finding(fault.span, message, [] if fault.node.borrowed else [_setting(fault.node, fault.detail)])
    for fault in _faults(record, Problem.INVALID):
        node, name = fault.node, f'"{excerpt(fault.key)}"' if fault.key else "This entry"
        if fault.detail == "not":
            yield Finding(fault.span, f"{name} does not belong here: {fault.schema['description']}. Remove it.")
        elif not _is_empty(node):
            is_quoted = node.style and fault.detail == "type" and fault.schema["type"] in ("integer", "boolean")
            advice = f"Give it {_wanted(fault)}{', without quotes' if is_quoted else ''}."
            yield Finding(fault.span, f"{name} has {_written(node)}. {advice}", _corrections(fault))


@also(placeholder_left)
def placeholder_in_value(record: Record) -> Iterator[Finding]:
    return (placeholder_finding(Value(fault.key, fault.span)) for fault in _faults(record, Problem.PLACEHOLDER))


@rule("key-unknown", Level.ERROR)
def key_unknown(record: Record) -> Iterator[Finding]:
    """A key is a near miss of an absent one. Other extra keys are fine.

    Bad:

    ```yaml
    thought_log:
      loop_id: slow-login
      thoughts:
        - type: goal
          contnet: Make logins fast
    ```

    Good:

    ```yaml
    thought_log:
      loop_id: slow-login
      thoughts:
        - type: goal
          content: Make logins fast
    ```

    The key then counts as the one that it resembles, so no `field-missing` stands beside it. The fix corrects it. It is
    unsafe where two letters were replaced. A word in its own right, such as `context` or `comment`, is no near miss.
    """
    for fault in _faults(record, Problem.UNKNOWN_KEY):
        if fault.detail:
            key = spelt_like(fault.node, fault.detail, fault.schema)
            is_sure = bool(near_miss(fault.key, [key], most=1)) or is_misspelling(fault.key, key)
            fix = replacing(fault.span, key, safe=is_sure)
            yield Finding(fault.span, f'"{excerpt(fault.key)}" is no key here. Write "{key}".', [fix])
        else:
            known = list(fault.schema["properties"])
            advice = did_you_mean(fault.key, known) or f" The keys are {listed(known)}."
            yield Finding(fault.span, f'"{excerpt(fault.key)}" is no key here.{advice}')


@rule("key-duplicate", Level.ERROR)
def key_duplicate(record: Record) -> Iterator[Finding]:
    """A key stands twice in a mapping. Most readers keep only one of the values, silently.

    Bad:

    ```yaml
    thought_log:
      loop_id: slow-login
      thoughts:
        - type: goal
          content: Make logins fast
          content: Keep sessions alive
    ```

    Good:

    ```yaml
    thought_log:
      loop_id: slow-login
      thoughts:
        - type: goal
          content: Make logins fast, and keep sessions alive
    ```

    The second is reported, and the first counts. A key may override one that `<<` merges in.
    """
    for fault in _faults(record, Problem.DUPLICATE_KEY):
        first = Related(fault.node.lookup[fault.key].key.span, "The first")
        yield Finding(fault.span, f'"{excerpt(fault.key)}" stands twice in this mapping. Keep one.', related=[first])
