"""What the protocol's own rules ask of an agent. Every number comes from the grammar."""

from collections.abc import Iterator

from thoughtlint.grammar.model import FieldSpec, Grammar
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.report_templates import (
    INVENTORY_COLUMNS,
    STAGES,
    VALUES,
    input_title,
    title_of,
)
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
from thoughtlint.rules.references import reference_invalid
from thoughtlint.rules.structure import phase_skipped, run_unfinished
from thoughtlint.text.words import listed

_FORMS = {
    "TA": "Write a table with a row for each option, a column for each criterion, such as `Cost (40%)`, and a Total. "
    "Then `Sensitivity:` and `Convergence status:`.",
    "AS": f"Write a table with the columns {listed(INVENTORY_COLUMNS)}. The IDs are A1, A2 and so on. Fragility is "
    "Low, Medium or High, and importance is 1 to 10. Leave the cell that does not apply blank.",
    "AC": "Write `Claim:`, a `Counter-claim:` and a `Response:` for each attack, and `Validation status:`. An "
    "early exit is for a claim that nothing in scope could falsify. If the claim is validated or modified, end with "
    "`Final claim:`.",
    "DF": "Write `Decision:`, or after AS `Assumptions:` with their IDs. Then a table of Node and Severity, and "
    "`Forecast summary:`.",
    "gate validation": "Say which it is, and why.",
    "gate routing": "Name the IDs that go each way.",
    "adapter synthesizing": "Write `Max invocations: AC: 2`, with your own bound, and `Claim:`.",
    "adapter bifurcating": "Write `Max invocations: AC: 2, DF: 1`, with your own bounds, and say what each is given. "
    "Number the two stages that follow alike, as 3a and 3b.",
    "merge": "Write `Coverage gaps:` with their IDs, or None, and a `Tie group:` for any of equal importance.",
}


def own_guide(grammar: Grammar) -> str:
    opening = (
        "Write a report in Markdown. Choose the chain that fits the question, and name it after `Pattern:` or "
        "`Pipeline:`. Then give each of its stages a heading, such as `## Stage 1: Adversarial Cycle`. The stages are:"
    )
    stages = [
        f"- **{title_of(grammar, sign)}**{f' ({sign})' * sign.isupper()}: {spec.help} {_FORMS.get(sign, '')}".rstrip()
        for sign, spec in STAGES.items()
    ]
    alone = [
        f"- **{spec.title}**: {listed([_field(field) for field in spec.fields.values() if field.required])}."
        for spec in grammar.phases.values()
    ]
    apart = "Only if you are asked to attack one claim, with no chain, write either heading over its labels instead:"
    return "\n".join([opening, "", *stages, "", apart, "", *alone])


def _field(spec: FieldSpec) -> str:
    return f"`{spec.title}:` ({listed(spec.values, 'or') or spec.help})"


def own_instructions(grammar: Grammar) -> Iterator[Instruction]:
    numbers = numbers_of(grammar)
    for name, chain in numbers.chains.items():
        stages = " → ".join(title_of(grammar, sign) if sign in STAGES else sign for sign in chain.stages)
        yield chain_shape, f"The {chain.kind} {name} is: {stages}."
        if chain.inputs:
            yield field_missing, f"Open {name} with {listed([f'`{input_title(key)}:`' for key in chain.inputs])}."
    yield phase_skipped, "Skip no stage of the chain that you name."
    yield run_unfinished, "Stop early only at a refuted claim. Write DF even if no assumption reaches it."
    for edge in numbers.rejected_edges:
        yield chain_edge, f"Do not feed {edge.earlier} straight into {edge.later}: {edge.why}."
    yield grounding_missing, "Start with Domain Research."
    yield pattern_impure, "In a pattern, use no adapter, and each analysis once."
    yield adapter_invalid, "Keep to an adapter's bounds, first call included, and give it no findings of its own."
    yield field_missing, "Give every AC a validation status, and every assumption an epistemic status."
    for label, values in VALUES.items():
        yield value_invalid, f"{label} is one of: {', '.join(values)}."
    yield refuted_forecast, "Do not forecast a claim that AC refuted."
    yield claim_mismatch, "Give AC the option that won TA, or say why not. Give DF the final claim, word for word."
    yield claim_mismatch, "A validated claim stays as it was, and a modified one must differ."
    yield claim_mismatch, "After an early exit, give DF the original claim."
    yield value_invalid, "Do not call a claim validated if its last cycle failed."
    yield value_invalid, "Rate fragility only where an assumption has a basis."
    yield assumption_misrouted, "Route every assumption, and name each fragile one in DF by its ID."
    yield assumption_misrouted, "Give DF only with-basis assumptions, and list all others under `Coverage gaps:`."
    yield reference_invalid, "Use only IDs that the inventory has."
    yield gap_order, "Order the gaps by falling structural importance, and name equal ones as a tie group."
    yield not_converged, "Do not go on from a TA that is refinement-needed."
    yield fallback_undeclared, "If the report opens with `Validation tier: Fallback`, repeat that in every analysis."
    yield weights_sum, "Make TA's weights add up to 100%."
    yield score_total, "Each TA total is the sum of score × weight, and the highest wins. Work it out; do not estimate."
