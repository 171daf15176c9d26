"""A run of typed thoughts."""

from functools import cached_property

from thoughtlint.grammar.builtin import builtin
from thoughtlint.grammar.model import UNKNOWN, PhaseSpec
from thoughtlint.model.run import Run
from thoughtlint.model.summary import Summary, Thoughts, stated_in
from thoughtlint.model.views import TokenKind
from thoughtlint.syntax.tree import Node
from thoughtlint.text.span import Value
from thoughtlint.text.words import words

GOAL, RESEARCH, PROGRESS, EXTRACTION = "Goal", "Research", "Progress", "Extraction"
REASONING, EXCEPTION, SYNTHESIS = "Reasoning", "Exception", "Synthesis"
RANKED = ("timestamp", "iteration")  # What must not fall along a log, in the order of a thought's `ranks`.
_RATING = "synthesis_quality"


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

    def has(self, name: str) -> bool:
        """A thought may be of two types, as `Progress + Synthesis` is."""
        labels = (phase.passage.header.name.text for phase in self.phases if phase.passage)
        return name in self.distinct_names or any(name.lower() in words(label) for label in set(labels))

    def summary(self) -> Summary:
        summary, known = super().summary(), builtin("thought-protocol").phases
        types = ["Unknown" if phase.spec is UNKNOWN else phase.spec.name for phase in self.phases]
        return summary._replace(
            agent=self.agent.text if self.agent else self._stated("agent"),
            steps=[step._replace(colour=step.name.lower()) if step.name in known else step for step in summary.steps],
            thoughts=Thoughts(types, types.count(EXCEPTION), self._rating),
            # The rule also speaks of a Goal that only comes late.
            incomplete_by=[] if self.first(GOAL) else ["goal-missing"],
        )

    @property
    def _rating(self) -> str:
        """It stands on a logged thought, or is given for the whole log."""
        own = (phase.origin.word(_RATING) for phase in reversed(self.phases) if isinstance(phase.origin, Node))
        return next(filter(None, own), "") or self._stated(_RATING)

    def _stated(self, key: str) -> str:
        if self.envelope:
            return stated_in(self.envelope.get("thought_log") or self.envelope, key)
        if self.record:
            return stated_in(self.record.node, key)
        return value.text if (value := self.context.front_matter.get(key)) else ""
