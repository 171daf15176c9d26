"""What the protocol's own rules ask of an agent. Every number comes from the grammar."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.rules.flow import (
    assumption_misrouted,
    claim_mismatch,
    fallback_undeclared,
    gap_order,
    not_converged,
    refuted_forecast,
)
from thoughtlint.protocols.reasoning_chain.rules.shape import (
    adapter_invalid,
    chain_edge,
    chain_shape,
    grounding_missing,
    pattern_impure,
)
from thoughtlint.rules.base import Instruction
from thoughtlint.rules.fields import field_missing, value_invalid
from thoughtlint.rules.matrix import score_total, weights_sum
from thoughtlint.text.words import listed


def own_instructions(grammar: Grammar) -> Iterator[Instruction]:
    numbers = numbers_of(grammar)
    analyses = listed([f"{short} ({name})" for short, name in numbers.analyses.items()], "or")
    yield value_invalid, f"Write a chain in YAML. Each analysis in it is {analyses}."
    for name, chain in numbers.chains.items():
        yield chain_shape, f"The {chain.kind} {name} is: {', '.join(chain.stages)}."
        if chain.inputs:
            yield field_missing, f"Give {name} the inputs {listed(chain.inputs)}."
    for edge in numbers.rejected_edges:
        yield chain_edge, f"Do not feed {edge.earlier} straight into {edge.later}: {edge.why}."
    yield grounding_missing, "Start with a research stage."
    yield pattern_impure, "In a pattern, use no adapter, and each analysis once."
    yield adapter_invalid, "Give every adapter `max_invocations`, keep to it, and give it no findings of its own."
    yield refuted_forecast, "Do not forecast a claim that AC refuted."
    yield claim_mismatch, "After AC, give DF its `final_claim` word for word as `decision`."
    yield assumption_misrouted, "Give DF only with-basis assumptions, and list those without one in `coverage_gaps`."
    yield gap_order, "Order `coverage_gaps` by falling structural importance, with equal ones in `tie_groups`."
    yield not_converged, "Do not go on from a TA that is refinement-needed."
    yield fallback_undeclared, "If the chain has `validation_tier: Fallback`, say so in every output."
    yield weights_sum, "Make TA's weights add up to 100."
    yield score_total, "Each TA total is the sum of rank × weight ÷ 100, and the lowest wins."
