"""The rules judge a chain's values, whatever form they were read from."""

from thoughtlint.grammar.builtin import builtin
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.protocol import ReasoningChain
from thoughtlint.protocols.reasoning_chain.stages import (
    ADAPTER,
    ANALYSIS,
    KINDS,
    MERGE,
    Assumption,
    Input,
    Inventory,
    Merge,
    Output,
    Stage,
)
from thoughtlint.protocols.reasoning_chain.writers import LineWriter
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span, Value

HERE = Span.fixed(0, 4)


def stage(name, kind=ANALYSIS, **stated):
    made = Stage(kind, name, HERE)
    vars(made).update(stated)
    return made


def judged(*stages, **stated):
    chain = Chain(builtin("reasoning-chain"), HERE, list(stages), LineWriter(stages))
    vars(chain).update(stated)
    return {rule.name: found for rule in ReasoningChain.rules if rule.judges is Chain for found in rule.check(chain)}


def test_what_is_not_stated_is_no_fault():
    stages = stage("TA"), stage("synthesizing", ADAPTER), stage("AC"), stage("DF")
    assert not judged(*stages, name=Value("T-V-F", HERE))
    assert set(judged(*stages, stated_kinds=KINDS)) == {"grounding-missing"}
    assert not judged(stage("AC"), stage("DF"), name=Value("validate-and-forecast", HERE))


def test_outputs_are_judged_in_a_form_that_is_not_data():
    inventory = Inventory(
        {name: Assumption(Value(name, HERE), HERE, "ungrounded", weight) for name, weight in (("A1", 1), ("A2", 5))}
    )
    found = judged(
        stage("TA", output=Output(HERE, is_blank=False, convergence_status=Value("refinement-needed", HERE))),
        stage("AS", output=Output(inventory=inventory)),
        stage("AC", output=Output(validation_status=Value("refuted", HERE))),
        stage("DF", input=Input(assumptions=[Value("A1", HERE)])),
        stage("", MERGE, merge=Merge(HERE, HERE, [Value("A1", HERE), Value("A2", HERE)])),
        tier=Value("fallback", HERE),
    )
    assert set(found) == {
        "not-converged",
        "refuted-forecast",
        "assumption-misrouted",
        "gap-order",
        "fallback-undeclared",
    }


def test_a_claim_is_copied_into_prose_without_quotes():
    found = judged(
        stage("AC", output=Output(final_claim=Value("Shard: by tenant", HERE))),
        stage("DF", input=Input(decision=Value("Wait", HERE))),
    )
    assert found["claim-mismatch"].fixes[0].edits(Source("Wait")) == [Edit(0, 4, "Shard: by tenant")]
