"""The registered chains, as plans."""

from collections.abc import Sequence
from typing import Any

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.writing.data import hint_for, schema_at
from thoughtlint.writing.drafts import A_NUMBER, todo


def stage_value(sign: str, following: Sequence[str] = (), *, with_output: bool = False) -> dict[str, Any]:
    """A stage from its spelling in the grammar. An adapter bounds the analyses of the stage that follows it."""
    kind, _, name = sign.partition(" ")
    if "+" in sign:
        return {"parallel": [stage_value(branch.strip(), with_output=with_output) for branch in sign.split("+")]}
    if kind == "adapter":
        bounded = [part.strip() for part in following[0].split("+")] if following else []
        return {kind: name, "max_invocations": dict.fromkeys(bounded, todo(f"the most calls{A_NUMBER}"))}
    if kind == "merge":
        return {kind: {"coverage_gaps": [todo("each assumption that has no basis")]}}
    if kind == "gate":
        return {kind: name}
    return {"protocol": sign} | ({"output": todo(f"what {sign} found")} if with_output else {})


def input_hint(grammar: Grammar, name: str) -> str:
    return hint_for(schema_at(grammar, "reasoning_chain", "inputs", name)[0], name)


def chain_value(grammar: Grammar, name: str) -> dict[str, Any]:
    chain = numbers_of(grammar).chains[name]
    signs = chain.stages
    return {
        "reasoning_chain": {
            "name": name,
            "kind": chain.kind,
            "inputs": {key: input_hint(grammar, key) for key in chain.inputs or ["decision_context"]},
            "stages": [
                {"research": "domain-researcher"},
                *(stage_value(sign, signs[at + 1 :]) for at, sign in enumerate(signs)),
            ],
        }
    }
