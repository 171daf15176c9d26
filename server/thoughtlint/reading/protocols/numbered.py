"""Numbered thoughts, as the sequential-thinking tool of the Model Context Protocol records them."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.reading.data.calls import has_thought_keys, is_refusal, is_reply, without_refused
from thoughtlint.reading.data.records import is_unset
from thoughtlint.reading.data.runs import DECLARED, is_recognised, logged_runs, phases_of_entries
from thoughtlint.reading.data.scalars import boolean_in, whole_number_in
from thoughtlint.reading.data.schemas import Schema
from thoughtlint.reading.dialect import Dialect
from thoughtlint.reading.model import Context, Phase, Run, Subject
from thoughtlint.syntax.tree import Node, Shape

# The names of a thought's `values`. The last two are there only where they are true.
NUMBER, REVISES, BRANCHES_FROM, BRANCH = "number", "revises", "branches from", "branch"
NEEDS_NEXT, REOPENS = "more", "reopens"

_VALUES = {NUMBER: "thoughtNumber", REVISES: "revisesThought", BRANCHES_FROM: "branchFromThought", BRANCH: "branchId"}
_FLAGS = {NEEDS_NEXT: "nextThoughtNeeded", REOPENS: "needsMoreThoughts"}


def number_of(thought: Phase) -> int | None:
    return int(thought.numbers[0]) if thought.numbers else None


def branch_of(thought: Phase) -> str:
    """Nothing, on the main line."""
    return thought.values[BRANCH].text if BRANCH in thought.values else ""


def target_of(thought: Phase, verb: str) -> int | None:
    """The thought that this one revises or branches from. The schema speaks of a value that is no number."""
    return whole_number_in(thought.values[verb].text) if verb in thought.values else None


class NumberedRun(Run):
    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        return frozenset()


class NumberedDialect(Dialect):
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

    def run(self, phases: list[Phase], context: Context, node: Node | None = None) -> Run:
        return NumberedRun(self.grammar, phases, context, node)
