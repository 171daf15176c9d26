"""Numbered thoughts, as the sequential-thinking tool of the Model Context Protocol records them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.model.context import Context
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.mcp_sequential_thinking import rules as own_rules
from thoughtlint.protocols.mcp_sequential_thinking.calls import has_thought_keys, is_refusal, is_reply, without_refused
from thoughtlint.protocols.mcp_sequential_thinking.rules import thought_after_end
from thoughtlint.protocols.mcp_sequential_thinking.run import (
    BRANCH,
    BRANCHES_FROM,
    NEEDS_NEXT,
    NUMBER,
    REOPENS,
    REVISES,
    NumberedRun,
)
from thoughtlint.reading.data.records import is_unset
from thoughtlint.reading.data.runs import DECLARED, is_recognised, logged_runs, phases_of_entries
from thoughtlint.reading.data.scalars import boolean_in, whole_number_in
from thoughtlint.reading.data.schemas import Schema
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.rules.fields import field_missing
from thoughtlint.rules.references import reference_invalid
from thoughtlint.rules.structure import run_unfinished, step_number
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.writing.catalogue import Template
from thoughtlint.writing.data import schema_at, skeleton

_VALUES = {NUMBER: "thoughtNumber", REVISES: "revisesThought", BRANCHES_FROM: "branchFromThought", BRANCH: "branchId"}
_FLAGS = {NEEDS_NEXT: "nextThoughtNeeded", REOPENS: "needsMoreThoughts"}


class NumberedThoughts(Protocol):
    run_class = NumberedRun
    rules = rules_in(own_rules)
    usual_formats = (Format.JSONL,)

    def read_data(self, node: Node, key: str, context: Context) -> list[Subject] | None:
        """A list of records. One by itself, inside something else, is a single call or an example."""
        if key != DECLARED and not self._is_log(node):
            return None
        calls: list[Node] = []
        refused: set[int] = set()
        for entry in node.items if node.shape is Shape.LIST else [node]:
            if is_reply(entry):
                refused.update([len(calls) - 1] if is_refusal(entry) else [])
            elif has_thought_keys(entry) or not entry.pairs or context.declared == self.grammar.name:
                calls.append(entry)
        phases = without_refused(phases_of_entries(self, calls, self._schema), refused)
        return [*logged_runs(self, list(phases), context, node)]

    def _is_log(self, node: Node) -> bool:
        """Two calls make one, whatever else was logged. A single call does only where little else stands beside it."""
        form = self.grammar.data
        assert form is not None
        entries = [entry for entry in node.items if entry.pairs and not is_reply(entry)]
        calls = (entry for entry in entries if has_thought_keys(entry) and is_recognised(entry, form))
        count = len(list(islice(calls, 2)))
        return count == 2 or (count == 1 and len(entries) <= 2)

    @cached_property
    def _schema(self) -> Schema:
        assert self.grammar.data is not None
        return builtin_schema(self.grammar.data.schema)

    def read_data_body(self, phase: Phase, node: Node) -> None:
        for name, key in _VALUES.items():
            written = node.get(key)
            if written and written.text and not is_unset(written, self._schema["properties"][key], self._schema):
                phase.values[name] = written.value
        number = whole_number_in(node.word(_VALUES[NUMBER]))
        phase.numbers = (str(number),) if number and number > 0 else ()
        for name, key in _FLAGS.items():
            if (flag := node.get(key)) and boolean_in(flag, expected=True):
                phase.values[name] = flag.value
        more = node.get(_FLAGS[NEEDS_NEXT])
        phase.ends_run = more is not None and boolean_in(more, expected=True) is False

    def starts_run(self, phases: list[Phase], start: int, at: int, seen: set[PhaseSpec], context: Context) -> bool:
        phase = phases[at]
        return phase.numbers == ("1",) and not {REVISES, BRANCHES_FROM, BRANCH} & phase.values.keys()

    def markdown_templates(self, size: int | None, run: Run | None, before: int | None) -> Iterable[Template]:
        return ()

    def new_value(self, size: int | None) -> Any:
        """Each thought is a record of its own."""
        thought = skeleton(*schema_at(self.grammar))
        return [thought | {"thoughtNumber": n, "totalThoughts": 2, "nextThoughtNeeded": n < 2} for n in (1, 2)]

    def instructions(self) -> Iterator[Instruction]:
        yield field_missing, "Give `thought`, `thoughtNumber`, `totalThoughts` and `nextThoughtNeeded` in each."
        yield field_missing, "To branch, give `branchFromThought` and a name as `branchId`."
        yield field_missing, "To revise, give `isRevision: true` and `revisesThought`."
        yield (
            step_number,
            "Count `thoughtNumber` up from 1, with no gap. `totalThoughts` is an estimate; raise it if you pass it.",
        )
        yield reference_invalid, "In `revisesThought` and `branchFromThought`, give the number of an earlier thought."
        yield run_unfinished, "Give `nextThoughtNeeded: true` until the last thought, which has `false`."
        yield thought_after_end, "Add no thought after the last."


PROTOCOL = NumberedThoughts
