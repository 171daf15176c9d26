"""A run of typed thoughts."""

from __future__ import annotations

from functools import cached_property

from thoughtlint.grammar.model import UNKNOWN, PhaseSpec
from thoughtlint.model.run import Run
from thoughtlint.model.views import TokenKind
from thoughtlint.text.span import Value

GOAL, RESEARCH, PROGRESS, EXTRACTION = "Goal", "Research", "Progress", "Extraction"
REASONING, EXCEPTION, SYNTHESIS = "Reasoning", "Exception", "Synthesis"


class ThoughtRun(Run):
    name_token = TokenKind.THOUGHT

    @property
    def agent(self) -> Value | None:
        if self.envelope:
            return self.envelope.scalar("thought_log", "agent") or self.envelope.scalar("agent")
        return self.context.front_matter.get("agent")

    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        # An opening Goal has a rule of its own, and a last thought of no known type may be the Synthesis.
        unsure = bool(self.phases) and self.phases[-1].spec is UNKNOWN and self.phases[-1].record is not None
        return frozenset(
            spec for spec in self.grammar.phases.values() if spec.required and spec.name != GOAL and not unsure
        )
