"""A sequential run: how its complexity sets the phases that it needs, and when a second pass is allowed."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.model.context import Context, Requirement
from thoughtlint.model.items import Mark
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.summary import Failure, Note, Summary
from thoughtlint.model.views import Token, TokenKind
from thoughtlint.protocols.sequential_thinking.checked import Unchecked, requirements_in_text, unchecked
from thoughtlint.protocols.sequential_thinking.complexity import depth_of as depth_of
from thoughtlint.protocols.sequential_thinking.complexity import highest_complexity
from thoughtlint.protocols.sequential_thinking.numbers import numbers_of
from thoughtlint.protocols.sequential_thinking.remedies import OpenFailure, open_failures
from thoughtlint.protocols.sequential_thinking.validation import CHECKS, is_failure
from thoughtlint.text.overlap import TooAlikeError
from thoughtlint.text.span import Value
from thoughtlint.text.values import first_number

ASSESSMENT, DECOMPOSE, REASON, VALIDATE, SYNTHESIZE = (
    "COMPLEXITY_ASSESSMENT",
    "DECOMPOSE",
    "REASON",
    "VALIDATE",
    "SYNTHESIZE",
)
DETECT, HYPOTHESIZE, VERIFY, CONTINUE = "DETECT", "HYPOTHESIZE", "VERIFY", "CONTINUE"
_TOKENS = {Mark.PASS: TokenKind.PASS, Mark.FAIL: TokenKind.FAIL, Mark.PARTIAL: TokenKind.PARTIAL}


def has_failure(phase: Phase) -> bool:
    return any(map(is_failure, phase.items(CHECKS)))


def stated_complexity(assessment: Phase | None, context: Context) -> Value | None:
    return (assessment.values.get("complexity") if assessment else None) or context.front_matter.get("complexity")


class ThinkingRun(Run):
    @cached_property
    def stated_complexity(self) -> Value | None:
        if self.record:
            return self.record.node.scalar("metadata", "complexity")
        return stated_complexity(self.first(ASSESSMENT), self.context)

    @cached_property
    def complexity(self) -> float | None:
        stated = self.stated_complexity
        return first_number(stated.text) if stated and not stated.text.startswith("[") else None

    @property
    def depth(self) -> str:
        """By the number; with none, by the depth that the assessment names."""
        assessment = self.first(ASSESSMENT)
        if self.complexity is None and assessment and "depth" in assessment.values:
            return assessment.values["depth"].text
        return depth_of(self.grammar, self.complexity)

    @property
    def size(self) -> float | None:
        """With no number, the highest that its depth serves."""
        depth = numbers_of(self.grammar).depths.get(self.depth)
        return depth.up_to if self.complexity is None and depth else self.complexity

    @property
    def is_out_of_range(self) -> bool:
        return self.complexity is not None and not 1 <= self.complexity <= highest_complexity(self.grammar)

    @property
    def has_research(self) -> bool:
        return any(phase.spec.sequence for phase in self.phases)

    @property
    def _is_research_alone(self) -> bool:
        return self.has_research and all(phase.spec.sequence or not phase.spec.required for phase in self.phases)

    @property
    def variant(self) -> str:
        return "Research" if self._is_research_alone else "Direct" if self.depth == "none" else self.depth.capitalize()

    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        depth = self.depth
        if self.is_out_of_range:
            depth = "lightweight"  # The number is the fault; ask only for what any reading of it would need.
        if self.node and depth == "none":
            depth = "lightweight"
        names = numbers_of(self.grammar).depths[depth].requires
        if self._is_research_alone and depth not in ("deep", "exhaustive"):
            names = []
        research = [spec for spec in self.grammar.sequence("research") if spec.required and self.has_research]
        built_in = (DECOMPOSE, REASON, VALIDATE, SYNTHESIZE)
        # Phases that a team's grammar adds have no key in YAML or JSON.
        own = [spec for spec in self.grammar.sequence("") if spec.name not in built_in and not self.node]
        added = [spec for spec in own if names and (spec.required or self._meets(spec))]
        added += [
            spec for spec in self.grammar.phases.values() if names and spec.demanded and (spec.key or not self.node)
        ]
        return frozenset([*(self.grammar.phases[name] for name in names), *research, *added])

    @cached_property
    def open_failures(self) -> list[OpenFailure] | None:
        """None where the checks are too alike to compare."""
        try:
            return open_failures(self)
        except TooAlikeError:
            return None

    @cached_property
    def requirements(self) -> tuple[Requirement, ...]:
        """The file's, or else those that its opening phases list by ID."""
        opening = (phase.passage for name in (ASSESSMENT, DECOMPOSE) if (phase := self.first(name)))
        return self.context.requirements or requirements_in_text(tuple(ln for p in opening if p for ln in p.lines))

    @cached_property
    def unchecked(self) -> list[Unchecked] | None:
        """None where the requirements are too alike to compare."""
        try:
            return unchecked(self.requirements, self.named(VALIDATE))
        except TooAlikeError:
            return None

    @property
    def set_aside(self) -> Iterable[Phase]:
        seen, failed = set(), False
        for phase in self.phases:
            name = phase.spec.name
            second_pass = failed and name in (REASON, VALIDATE) and SYNTHESIZE not in seen
            if name in seen and not phase.spec.sequence and (second_pass or self.depth == "exhaustive"):
                yield phase
            if name == VALIDATE:
                failed = has_failure(phase)
            seen.add(name)

    def tokens(self, start: int, end: int) -> Iterator[Token]:
        yield from super().tokens(start, end)
        for check in (check for phase in self.phases_near(start, end) for check in phase.items(CHECKS)):
            if check.mark in _TOKENS and check.mark_span:
                yield Token(check.mark_span, _TOKENS[check.mark])

    def summary(self) -> Summary:
        passes = self.named(VALIDATE)
        concluded = any(plan.judged and not plan.placeholders for plan in self.named(SYNTHESIZE))
        failures = []
        for phase in passes:
            for check in phase.items(CHECKS):
                awaits_plan = not concluded and phase is passes[-1] and check.mark in (Mark.FAIL, Mark.PARTIAL)
                failures.append(Failure(Note(check.span, check.title), check.span.part(0, 1), awaits_plan))
        return super().summary()._replace(failures=failures)
