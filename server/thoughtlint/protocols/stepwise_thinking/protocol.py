"""Stepwise thinking. Its grammar says all else."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.protocols.base import Protocol
from thoughtlint.rules.base import Instruction
from thoughtlint.rules.coverage import sub_problem_unaddressed


class StepwiseThinking(Protocol):
    def instructions(self) -> Iterator[Instruction]:
        yield sub_problem_unaddressed, f"Leave no step without its {self.grammar.phases['REASON'].short}."


PROTOCOL = StepwiseThinking
