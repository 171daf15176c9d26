"""Where new values go in YAML and JSON."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from thoughtlint.grammar.model import FieldSpec, ListSpec
from thoughtlint.model.items import Item
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.writing.data import item_value, phase_value
from thoughtlint.writing.data_edits import add_entries, add_keys, extend_scalar, fill_null, set_scalar, to_json, to_yaml
from thoughtlint.writing.drafts import Draft, field_value


def _place_in(entries: Node, offset: int) -> int:
    return bisect_left(entries.items, offset, key=lambda entry: entry.span.start)


class DataWriter:
    def __init__(self, run: Run, source: Source) -> None:
        assert run.node is not None and run.grammar.data is not None
        self.run = run
        self.node = run.node
        self.form = run.grammar.data
        self.source = source

    @staticmethod
    def spelt_in(format: Format, value: Any) -> str:
        if format is Format.JSONL:
            return "\n".join(map(to_json, value if isinstance(value, list) else [value]))
        return to_yaml(value) if format is Format.YAML else to_json(value, "  ")

    def insert_phases(self, due_phases: Sequence[DuePhase], before: Phase | None) -> list[Edit]:
        grammar = self.run.grammar
        if not self.form.phases:
            neighbour = (before or self.run.phases[-1]).extent.start
            place = _place_in(self.node, neighbour) + (before is None)
            return add_entries(self.source, self.node, [phase_value(grammar, due) for due in due_phases], place)
        values: dict[str, Any] = {}
        additions: dict[Node, list[Any]] = {}
        for due in due_phases:
            value = phase_value(grammar, due, self.run)
            if not due.spec.for_each:
                values[due.spec.key] = value
            elif entries := self.node.get(due.spec.key):
                additions.setdefault(entries, []).append(value)
            else:
                values.setdefault(due.spec.key, []).append(value)
        if self.node.is_null and self.run.record:
            return fill_null(self.source, self.run.record.node.key_span(self.form.phases).start, self.node, values)
        edits = [edit for entries, more in additions.items() for edit in add_entries(self.source, entries, more)]
        order = [spec.key for spec in grammar.phases.values()]
        return edits + (add_keys(self.source, self.node, values, order) if values else [])

    def rename(self, phase: Phase, name: str) -> list[Edit]:
        written = phase.origin.get(self.form.type_key) if isinstance(phase.origin, Node) else None
        return set_scalar(written, name) if written else []

    def fill_body(self, phase: Phase) -> list[Edit]:
        value = phase_value(self.run.grammar, DuePhase(phase.spec), self.run)
        if isinstance(phase.origin, Node) and (content := phase.origin.get(self.form.text_key)):
            return set_scalar(content, value[self.form.text_key])
        pair = self.node.lookup[phase.spec.key]
        if pair.value.is_null:
            return fill_null(self.source, pair.key.span.start, pair.value, value)
        lists = ((node, value.get(key.text)) for key, node in pair.value.pairs)
        return [edit for node, entries in lists if entries for edit in add_entries(self.source, node, entries)]

    def add_fields(self, phase: Phase, specs: Sequence[FieldSpec]) -> list[Edit]:
        assert isinstance(phase.origin, Node)
        return add_keys(self.source, phase.origin, {spec.key: field_value(spec) for spec in specs})

    def add_items(self, phase: Phase, spec: ListSpec, drafts: Sequence[Draft], after: Item | None = None) -> list[Edit]:
        found = phase.lists[spec.name]
        assert found.node is not None
        values = [item_value(self.run.grammar, spec, draft) for draft in drafts]
        place = _place_in(found.node, after.extent.start) + 1 if after else None
        return add_entries(self.source, found.node, values, place)

    def add_remark(self, item: Item, key: str, text: str) -> list[Edit]:
        assert isinstance(item.origin, Node)
        if item.origin.shape is Shape.SCALAR:
            return extend_scalar(item.origin, f"→ {text}")
        value = [text] if key.endswith("s") else text
        if (present := item.origin.get(key)) is None:
            return add_keys(self.source, item.origin, {key: value})
        if present.shape is Shape.LIST:
            return add_entries(self.source, present, [text])
        if present.is_null:
            return fill_null(self.source, item.origin.lookup[key].key.span.start, present, value)
        return extend_scalar(present, text) if present.shape is Shape.SCALAR else []
