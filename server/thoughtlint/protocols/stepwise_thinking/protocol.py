"""Stepwise thinking. Its grammar says all else."""

from collections.abc import Iterator

from thoughtlint.protocols.base import Protocol
from thoughtlint.rules.base import Instruction
from thoughtlint.rules.coverage import sub_problem_unaddressed
from thoughtlint.rules.structure import phase_skipped


class StepwiseThinking(Protocol):
    def instructions(self) -> Iterator[Instruction]:
        reason, validate = self.grammar.short_names("REASON", "VALIDATE")
        yield sub_problem_unaddressed, f"List as many steps as the task needs, and leave none without its {reason}."
        yield (
            phase_skipped,
            f"Put the step's number in the heading of its {reason} and its {validate}, as the form does.",
        )


PROTOCOL = StepwiseThinking
