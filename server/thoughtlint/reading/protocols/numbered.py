"""Numbered thoughts, as the sequential-thinking tool of the Model Context Protocol records them."""

from __future__ import annotations

from functools import cached_property

from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.reading.data.runs import DECLARED, is_recognised, logged_phases
from thoughtlint.reading.dialect import Dialect
from thoughtlint.reading.model import Context, Phase, Run, Subject
from thoughtlint.syntax.tree import Node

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
    written = thought.values[verb].text if verb in thought.values else ""
    return int(written) if written.isdecimal() and len(written) < 9 else None


class NumberedRun(Run):
    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        return frozenset()


class NumberedDialect(Dialect):
    def read_data(self, node: Node, key: str, context: Context) -> list[Subject] | None:
        """A list of records. One by itself, inside something else, is a single call or an example."""
        form = self.grammar.data
        assert form is not None
        if key != DECLARED:
            entries = [entry for entry in node.items[:20] if entry.pairs]
            if not entries or 2 * sum(is_recognised(entry, form) for entry in entries) < len(entries):
                return None
        return [*self.runs(logged_phases(self, node, builtin_schema(form.schema)), context, node)]

    def read_data_body(self, phase: Phase, node: Node) -> None:
        phase.values = {name: value for name, key in _VALUES.items() if (value := node.scalar(key))}
        phase.ends_run = node.word("nextThoughtNeeded").lower() == "false"
        for name, key in _FLAGS.items():
            if (flag := node.scalar(key)) and flag.text.lower() == "true":
                phase.values[name] = flag

    def starts_run(self, phases: list[Phase], start: int, at: int, seen: set[PhaseSpec], context: Context) -> bool:
        phase = phases[at]
        return phase.numbers == ("1",) and not {REVISES, BRANCHES_FROM, BRANCH} & phase.values.keys()

    def run(self, phases: list[Phase], context: Context, node: Node | None = None) -> Run:
        return NumberedRun(self.grammar, phases, context, node)
