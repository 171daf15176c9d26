"""Templates as plain values, made from a schema and the grammar."""

from collections.abc import Sequence
from typing import Any

from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import Grammar, ListSpec, PhaseSpec
from thoughtlint.model.run import DuePhase, Run
from thoughtlint.reading.data.schemas import Schema, child_schema
from thoughtlint.writing.drafts import A_NUMBER, Draft, answer_to, choice, drafts_for, todo


def hint_for(schema: Schema, key: str = "") -> str:
    if "enum" in schema:
        return choice([str(value) for value in schema["enum"]])
    if schema.get("type") == "boolean":
        return choice(["true", "false"])
    return todo(schema.get("description", key) + A_NUMBER * (schema.get("type") in ("integer", "number")))


def skeleton(schema: Schema, root: Schema, key: str = "") -> Any:
    """The least that the schema requires, with a placeholder for each value."""
    if schema.get("type") == "object":
        return {name: skeleton(child_schema(schema, name, root), root, name) for name in schema.get("required", ())}
    if schema.get("type") == "array":
        return [skeleton(child_schema(schema, 0, root), root, key)]
    return schema["const"] if "const" in schema else hint_for(schema, key)


def schema_at(grammar: Grammar, *path: str | int) -> tuple[Schema, Schema]:
    """The part of the grammar's schema at this path, and the whole of it."""
    assert grammar.data is not None
    root = builtin_schema(grammar.data.schema)
    schema: Schema = root
    for step in path:
        schema = child_schema(schema, step, root)
    return schema, root


def _phase_path(grammar: Grammar, spec: PhaseSpec) -> list[str | int]:
    assert grammar.data is not None
    if grammar.data.phases:
        return [grammar.data.phases, spec.key, *([0] if spec.for_each else [])]
    return [*grammar.data.records.split("."), 0] if grammar.data.records else []


def item_value(grammar: Grammar, spec: ListSpec, draft: Draft) -> Any:
    value = skeleton(*schema_at(grammar, *_phase_path(grammar, grammar.lists[spec.name][0]), spec.key, 0))
    if draft.title and spec.title_key:
        value[spec.title_key] = draft.title
    if spec.number_key:
        value[spec.number_key] = int(draft.number)
    return value


def phase_value(grammar: Grammar, due: DuePhase, run: Run | None = None) -> dict[str, Any]:
    spec, form = due.spec, grammar.data
    assert form is not None
    schema, root = schema_at(grammar, *_phase_path(grammar, spec))
    value: dict[str, Any] = skeleton(schema, root)
    for field in spec.fields.values():
        if field.key and field.required:
            value.setdefault(field.key, hint_for(child_schema(schema, field.key, root)))
    for part in spec.lists.values():
        value[part.key] = [item_value(grammar, part, draft) for draft in drafts_for(part, grammar, run)]
    if spec.for_each:
        value[spec.number_key] = int(answer_to(due.item).number) if due.item else 1
    if form.type_key:
        value |= {form.type_key: spec.name.lower(), form.text_key: spec.template}
    return value


def part_value(grammar: Grammar, spec: PhaseSpec, run: Run | None) -> Any:
    """One phase, under its key or as an entry of a log."""
    value = phase_value(grammar, DuePhase(spec), run)
    return {spec.key: [value] if spec.for_each else value} if spec.key else [value]


def run_value(grammar: Grammar, phases: Sequence[DuePhase]) -> dict[str, Any]:
    form = grammar.data
    assert form is not None
    value: dict[str, Any] = skeleton(*schema_at(grammar))
    if form.records:
        holder, key = form.records.split(".")
        value[holder][key] = [phase_value(grammar, due) for due in phases]
        return value
    for due in phases:
        if due.spec.for_each:
            value[form.phases].setdefault(due.spec.key, []).append(phase_value(grammar, due))
        elif due.spec.key:
            value[form.phases][due.spec.key] = phase_value(grammar, due)
    return value
