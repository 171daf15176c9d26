"""What the protocol's own rules ask of an agent. Every number comes from the grammar."""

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
from thoughtlint.rules.fields import field_missing
from thoughtlint.rules.structure import phase_order, phase_skipped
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
    yield (
        phase_skipped,
        f"Up to complexity {numbers_of(grammar).depths['standard'].up_to}, a task that is all research may have the"
        " research phases alone.",
    )
    yield (
        complexity_mismatch,
        "To rate the task, mark its scope, ambiguity, dependencies and risk low, medium or high. End with the "
        "number and its depth: `Assessment: Complexity 4 → Lightweight`.",
    )
    yield (
        complexity_mismatch,
        f"With a factor marked high, rate it above {numbers_of(grammar).depths['none'].up_to}. Any `complexity:` in"
        " front matter is the same number.",
    )
    yield depth_shallow, f"Do research at complexity {ranges['deep']}, and a second pass at {ranges['exhaustive']}."
    yield decision_too_early, f"Make no choice in {decompose}."
    yield trade_off_missing, f"In each entry of {reason}, weigh an alternative or cite the spec."
    yield field_missing, f"End each entry of {reason} with → and the option that you take."
    yield checks_missing, f"In {validate}, check the result against the requirements."
    yield check_unmarked, "Mark every check ✓ or ✗."
    yield (
        requirement_unchecked,
        "Check every requirement that you, the front matter or its `spec:` file list. Start each check with the "
        "requirement's ID, or else its own words.",
    )
    yield (
        check_unresolved,
        "Give every failed check and every contradiction a remedy: beside it after →, in a line under the checks "
        f"(`Resolving 4: …`), or in a step of {synthesize} that names it. Repeating the failure is no remedy, nor "
        "is ignoring it with no reason.",
    )
    yield (
        phase_order,
        f"A second pass, which any failed check also allows, is {reason} and {validate} again before {synthesize}.",
    )
    yield edge_case_unmitigated, "Say what handles each edge case."
    yield field_missing, f"In {verify}, write `H1: confirmed`, `rejected` or `inconclusive`, and then the evidence."
    yield hypothesis_unknown, f"In {verify}, judge only hypotheses that you stated."
    yield code_in_thinking, "Run no commands or tools inside a block."
