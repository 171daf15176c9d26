"""What the protocol's own rules ask of an agent. Every number comes from the grammar."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.sequential_thinking.numbers import numbers_of
from thoughtlint.protocols.sequential_thinking.rules.decomposition import (
    code_in_thinking,
    complexity_mismatch,
    decision_too_early,
    trade_off_missing,
)
from thoughtlint.protocols.sequential_thinking.rules.research import depth_shallow, hypothesis_unknown
from thoughtlint.protocols.sequential_thinking.rules.validation import (
    check_unmarked,
    check_unresolved,
    checks_missing,
    edge_case_unmitigated,
    requirement_unchecked,
)
from thoughtlint.rules.base import Instruction
from thoughtlint.rules.structure import phase_skipped
from thoughtlint.text.words import listed


def own_instructions(grammar: Grammar) -> Iterator[Instruction]:
    decompose, reason, validate, synthesize, verify = grammar.short_names(
        "DECOMPOSE", "REASON", "VALIDATE", "SYNTHESIZE", "VERIFY"
    )
    ranges, low = {}, 1
    for name, depth in numbers_of(grammar).depths.items():
        ranges[name] = f"{low} to {depth.up_to}" if low < depth.up_to else str(low)
        needs = listed(grammar.short_names(*depth.requires)) or "no phase"
        usual = ", or none stated," if name == "standard" else ""
        yield phase_skipped, f"Complexity {ranges[name]} ({name}){usual} requires {needs}."
        low = depth.up_to + 1
    yield complexity_mismatch, "Name the depth that goes with your number."
    yield depth_shallow, f"Do research at complexity {ranges['deep']}, and a second pass at {ranges['exhaustive']}."
    yield decision_too_early, f"Make no choice in {decompose}."
    yield trade_off_missing, f"In each entry of {reason}, weigh an alternative or cite the spec."
    yield checks_missing, f"In {validate}, check the result against the requirements."
    yield check_unmarked, "Mark every check ✓ or ✗."
    yield requirement_unchecked, "Check every requirement that the front matter lists, or its `spec:` file."
    yield check_unresolved, f"Give every failed check a remedy, beside it or in {synthesize}."
    yield edge_case_unmitigated, "Say what handles each edge case."
    yield hypothesis_unknown, f"In {verify}, judge only hypotheses that you stated."
    yield code_in_thinking, "Run no commands or tools inside a block."
