"""What the protocol's own rules ask of an agent. Every number comes from the grammar."""

from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.thought_protocol.numbers import numbers_of
from thoughtlint.protocols.thought_protocol.rules.runs import (
    exception_unaddressed,
    extraction_missing,
    goal_missing,
    progress_missing,
    progress_open,
    research_missing,
    role_emphasis,
)
from thoughtlint.protocols.thought_protocol.rules.thoughts import (
    research_modifies,
    thought_incomplete,
    thought_type_unknown,
    thought_wording,
)
from thoughtlint.rules.base import Instruction
from thoughtlint.text.words import listed


def own_instructions(grammar: Grammar) -> Iterator[Instruction]:
    goal, research, progress, extraction, reasoning, exception, synthesis = grammar.short_names(
        "Goal", "Research", "Progress", "Extraction", "Reasoning", "Exception", "Synthesis"
    )
    numbers = numbers_of(grammar)
    yield (
        thought_type_unknown,
        "Use only these types. Each may come many times. Put no thought in a list, table or quote.",
    )
    yield goal_missing, f"Open with {goal}, and again after {synthesis} if you go on to another task."
    yield (
        research_missing,
        f"From {numbers.research_from_thoughts} thoughts up, put {research} before {reasoning}.",
    )
    yield progress_missing, f"From {numbers.progress_from_thoughts} thoughts up, include {progress}."
    yield extraction_missing, f"After {research}, say what you found in {extraction}."
    yield progress_open, f"If the last {progress} leaves items open, say so in {synthesis}."
    yield exception_unaddressed, f"Follow up every {exception} with {reasoning} or {research} before {synthesis}."
    yield thought_incomplete, f"Give the reason in {listed([research, reasoning, exception])}."
    yield thought_incomplete, f"Name the source in {extraction}."
    yield research_modifies, f"Change nothing during {research}."
    roles = "; ".join(f"{role}: {', '.join(grammar.short_names(*types))}" for role, types in numbers.roles.items())
    yield role_emphasis, f"If `agent:` names your role, use its types ({roles})."
    openings = "; ".join(f'{spec.short}: "{spec.template}"' for spec in grammar.phases.values() if spec.template)
    yield thought_wording, f"Keep to each type's sentence ({openings})."
