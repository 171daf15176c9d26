"""Reasoning chains: files, lines and adversarial cycles."""

import pytest
import yaml

import thoughtlint
from helpers import check, check_fix, example, rules_in

RESEARCH = "{research: domain-researcher}"
TA, AC, DF, AS = (f"{{protocol: {name}}}" for name in ("TA", "AC", "DF", "AS"))
SETTLED = "{protocol: TA, output: {convergence_status: robust}}"


def chain(*stages, **keys):
    head = "".join(f"  {key}: {value}\n" for key, value in keys.items())
    return f"reasoning_chain:\n{head}  stages:\n" + "".join(f"    - {stage}\n" for stage in (RESEARCH, *stages))


def rules(text):
    found = rules_in(text, "chain.yaml")
    assert rules_in(yaml.safe_dump(yaml.safe_load(text), sort_keys=False), "chain.yaml") == found
    return found


def adapter(bounds="{AC: 2}", more="", kind="synthesizing"):
    return f"{{adapter: {kind}, max_invocations: {bounds}{more}}}"


def gave(name, output):
    return f"{{protocol: {name}, output: {{{output}}}}}"


def got(given):
    return f"{{protocol: DF, input: {{{given}}}}}"


@pytest.mark.parametrize(
    ("stages", "expected"),
    [
        ([TA, DF], ["chain-edge"]),
        ([AS, TA], ["chain-edge"]),
        ([TA, adapter(), DF], ["chain-edge"]),
        ([TA, f"{{parallel: [{AC}, {DF}]}}"], ["chain-edge"]),
        ([TA, AS, DF], []),
        ([DF, TA], []),
        ([TA, "{protocol: DF, directed: The owner asked for it}"], []),
        ([TA, adapter(more=", directed: The owner asked for it"), DF], []),
    ],
)
def test_edges(stages, expected):
    assert rules(chain(*stages)) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Chain: TA => DF", "Chain: TA => AS => DF"),
        ("**Pipeline (T-V-F):** **TA** → **DF**", "**Pipeline (T-V-F):** **TA** → **AC** → **DF**"),
        ("Pipeline (T-V-F): TA -> AC", "Pipeline (T-V-F): TA -> AC -> DF"),
    ],
)
def test_a_line_is_mended_in_its_own_style(before, after):
    check_fix(before, after)


@pytest.mark.parametrize("line", ["Pipeline: lint → TA → DF", "Chain: `TA → DF`", "Pipeline (A-V-F): AS → DF + AC"])
def test_lines_that_are_left_alone(line):
    assert rules_in(line) == []


@pytest.mark.parametrize(
    ("stages", "keys", "expected"),
    [
        ([TA, adapter(), AC], {"name": "T-V"}, []),
        ([TA, adapter(), AC, AC], {"name": "T-V"}, []),
        ([SETTLED, adapter(), gave("AC", "validation_status: refuted")], {"name": "T-V-F"}, []),
        ([TA, adapter(), AC], {"name": "T-V-F"}, ["chain-shape"]),
        ([TA, adapter(kind="bifurcating"), AC], {"name": "T-V"}, ["chain-shape"]),
        ([TA, adapter(), AC], {"name": "T-V", "kind": "pattern"}, ["chain-shape"]),
        ([TA, adapter(), "{protocol: Adversarial Cylce}"], {"name": "T-V"}, ["value-invalid"]),
        ([TA, adapter(), AC], {"kind": "pattern"}, ["pattern-impure"]),
        ([AC, DF, AC], {"kind": "pattern"}, ["pattern-impure"]),
        ([AC, DF, AC], {"kind": "pipeline"}, []),
    ],
)
def test_shapes(stages, keys, expected):
    assert rules(chain(*stages, **keys)) == expected


@pytest.mark.parametrize(
    ("stage", "expected"),
    [
        (adapter(), []),
        (adapter(more=", output: {claim: Shard it}"), []),
        ("{adapter: synthesizing}", ["adapter-invalid"]),
        (adapter("{}"), ["adapter-invalid"]),
        (adapter("{T-V: 1}"), ["adapter-invalid"]),
        (adapter("{Adversarial Cycle: 1}"), ["adapter-invalid"]),
        (adapter(kind="bifurcating"), ["adapter-invalid"]),
        (adapter(more=", output: {convergence_status: robust}"), ["adapter-invalid"]),
        (adapter("[]"), ["value-invalid"]),
        (adapter("{AC: 0}"), ["value-invalid"]),
    ],
)
def test_adapters(stage, expected):
    assert rules(chain(TA, stage, AC, AC)) == expected


REFUTED = gave("AC", "validation_status: refuted")
MODIFIED = gave("AC", "validation_status: modified, final_claim: Shard by tenant")
EARLY_EXIT = gave("AC", "validation_status: early-exit")
UNSETTLED = gave("TA", "convergence_status: refinement-needed")


@pytest.mark.parametrize(
    ("stages", "expected"),
    [
        ([REFUTED, got("decision: Anything")], ["refuted-forecast"]),
        ([f"{{parallel: [{REFUTED}, {DF}]}}"], []),
        ([REFUTED, MODIFIED, DF], []),
        ([MODIFIED, got("decision: shard by tenant.")], []),
        ([MODIFIED, got("decision: null")], []),
        ([MODIFIED, got("decision: Shard it")], ["claim-mismatch"]),
        ([EARLY_EXIT, got("decision: Shard it")], []),
        ([EARLY_EXIT, got("decision: Shard by tenant")], ["claim-mismatch"]),
        ([gave("AC", "validation_status: validated, final_claim: Shard it.")], []),
        ([gave("AC", "validation_status: validated, final_claim: Shard by tenant")], ["claim-mismatch"]),
        ([gave("AC", "validation_status: validated, final_claim: Do not shard it")], ["claim-mismatch"]),
        ([gave("AC", "validation_status: modified, final_claim: shard it")], ["claim-mismatch"]),
        ([MODIFIED, gave("AC", "validation_status: validated, final_claim: Shard by tenant")], []),
        ([TA, MODIFIED], ["field-missing"]),
        ([SETTLED, MODIFIED, DF], []),
        ([UNSETTLED, AC], ["not-converged"]),
        ([UNSETTLED], []),
        ([UNSETTLED, gave("TA", "convergence_status: robust"), AC], []),
    ],
)
def test_what_flows_between_stages(stages, expected):
    assert rules(chain(*stages, inputs="{claim: Shard it}")) == expected


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"[demand]": "[demand, lease]", "[lease, staff]": "[staff]"}, ["assumption-misrouted"]),
        ({"[demand]": "[demand]\n        dependency-graph: {lease: staff}"}, ["assumption-misrouted"]),
        ({"[demand]": "[supply]"}, ["assumption-misrouted"]),
        ({"[lease, staff]": "[lease]"}, ["assumption-misrouted"]),
        ({"[lease, staff]": "lease"}, ["value-invalid"]),
        ({"id: demand, ": ""}, ["field-missing"]),
        ({"[lease, staff]": "[staff, lease]"}, ["gap-order"]),
        ({"importance: 2": "importance: 5"}, ["gap-order"]),
        ({"importance: 2": "importance: 5", "staff]": "staff]\n        tie_groups: [[staff, lease]]"}, []),
        ({"inputs:…orders": "inputs: none"}, ["value-invalid"]),
        ({" Next year's deliveries": ""}, ["field-missing"]),
    ],
)
def test_assumptions(changes, expected):
    assert rules(example("chain-assumptions.yaml", changes)) == expected


@pytest.mark.parametrize(("tier", "expected"), [("Fallback", []), ("Full", ["fallback-undeclared"])])
def test_every_output_declares_a_fallback(tier, expected):
    assert rules(chain(gave("AC", f"validation_tier: {tier}"), DF, validation_tier="Fallback")) == expected


def test_research_comes_first():
    assert rules(chain(AC)) == []
    assert rules(chain(AC, RESEARCH).replace(f"    - {RESEARCH}\n", "", 1)) == ["grounding-missing"]


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("✅ PASS", []),
        ("Fail: the eviction can be lost", []),
        ("Fail", ["value-invalid = Fail"]),
        ("Maybe", ["value-invalid = Maybe"]),
        ("Pass\n\n### Overall\n\n**Conclusion:** Cache them.\n\n**Cycle result:** Pass", []),
        ("Pass\n\n### Summary\n\n**Conclusion:** Cache them.", []),
        ("Pass\n\n### Cycle 2\n\n**Conclusion:** Log it.\n\n**Cycle result:** Early exit", ["field-missing @ Cycle 2"]),
        (
            "Pass\n\n### Cycle 2\n\nConclusion: Log it.\nResponse: Yes.\nResolution type: Refuted\nCycle result: Pass",
            ["field-missing @ Cycle 2"],
        ),
    ],
)
def test_cycles(result, expected):
    check(example("cycle.md", {"Pass": result}), *expected)


def test_a_result_with_no_counter_claim_is_no_cycle():
    assert rules_in("## Ticket\n\nResolution type: Fixed\n\nCycle result: Pass\n\nWe counter that claim.\n") == []


@pytest.mark.parametrize("name", [{}, {"name": "T-V-F"}], ids=["chain-edge", "chain-shape"])
def test_an_analysis_that_a_fix_adds_to_a_record_is_not_taken_as_done(name):
    record = chain(gave("TA", "convergence_status: robust"), adapter(), gave("DF", "cascade_map: []"), **name)
    assert thoughtlint.fix(record, "chain.yaml") == record
    fixed = thoughtlint.fix(record, "chain.yaml", unsafe=True)
    assert "placeholder-left" in rules_in(fixed, "chain.yaml")
    assert "[TODO" not in thoughtlint.fix(chain(TA, DF), "chain.yaml")


@pytest.mark.parametrize(
    ("written", "fixed"),
    [("invalidated", "invalidated"), ("unrefuted", "unrefuted"), ("refused", "refused"), ("validatd", "validated")],
)
def test_a_fix_corrects_a_slip_but_never_turns_one_verdict_into_another(written, fixed):
    before = chain(gave("AC", f"validation_status: {written}"))
    assert "value-invalid" in rules_in(before, "chain.yaml")
    assert f"validation_status: {fixed}" in thoughtlint.fix(before, "chain.yaml", unsafe=True)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"protocol: AC": "protocol: AC\n      input: {claim: Archive old orders}"}, ["claim-mismatch"]),
        ({"protocol: AC": "protocol: AC\n      input: {claim: Shard the orders}"}, []),
        (
            {"modified": "validated\n        cycle_transcript: [{cycle_result: Pass}, {cycle_result: Fail}]"},
            ["value-invalid"],
        ),
        ({"modified": "validated\n        cycle_transcript: [{cycle_result: Fail}, {cycle_result: Pass}]"}, []),
    ],
)
def test_a_record_agrees_with_its_own_results(changes, expected):
    assert rules(example("chain-tvf.yaml", changes)) == expected
