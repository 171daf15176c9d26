"""A run of numbered thoughts."""

from functools import cached_property

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.model.run import Phase, Run
from thoughtlint.reading.data.scalars import whole_number_in

# The names of a thought's `values`. The last two are there only where they are true.
NUMBER, REVISES, BRANCHES_FROM, BRANCH = "number", "revises", "branches from", "branch"
NEEDS_NEXT, REOPENS = "more", "reopens"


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
