"""The phases that a new run is given."""

from __future__ import annotations

from thoughtlint.grammar.builtin import NAMES, builtin
from thoughtlint.grammar.model import Grammar, PhaseSpec, Sign
from thoughtlint.reading.course import Slot
from thoughtlint.reading.model import Form, Item
from thoughtlint.reading.protocols.sequential.dialect import ASSESSMENT, depth_of
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.templates.drafts import drafts_for
from thoughtlint.text.span import Span


def whole_run(grammar: Grammar, complexity: int | None = None) -> list[Slot]:
    """Each loop is gone round often enough for the run to be recognised."""
    specs = _phases(grammar, complexity)
    slots, sign = [], _unmet_sign(grammar)
    for spec in specs:
        loop = grammar.loop_of(spec)
        if loop is None or spec.sequence:
            slots += [Slot(spec)] * (sign.times if sign and spec.repeats else 1)
        elif spec is next(inner for inner in specs if inner in loop.phases):
            slots += [Slot(inner, item) for item in _rounds(grammar, spec) for inner in loop.phases if inner in specs]
    return slots


def _phases(grammar: Grammar, complexity: int | None) -> list[PhaseSpec]:
    main = grammar.sequence("")
    if grammar.family == "thought-protocol":
        return [spec for spec in main if spec.name != "Exception"]
    if grammar.family == "react":
        return list(main)
    if grammar.family == "sequential-thinking" and complexity is not None:
        return _at_depth(grammar, depth_of(grammar, complexity))
    sign = _unmet_sign(grammar)
    return [spec for spec in main if spec.required or (sign and spec in sign.of)] or list(main[:1])


def _at_depth(grammar: Grammar, depth: str) -> list[PhaseSpec]:
    names, main = grammar.numbers["depths"][depth]["requires"], grammar.sequence("")
    added = [spec for spec in main if names and spec.required and spec.name not in builtin(grammar.family).phases]
    needed = [spec for spec in main if spec.name in names or spec in added]
    research = grammar.sequence("research") if depth == "deep" else []
    second_pass = needed[:-1][1:3] if depth == "exhaustive" else []
    return [grammar.phases[ASSESSMENT], *research, *needed[:-1], *second_pass, *needed[-1:]]


def _unmet_sign(grammar: Grammar) -> Sign | None:
    """What a team's own run must show, where its required phases, each written once, would not be recognised."""
    met = (sign.times == 1 and sum(spec.required for spec in sign.of) >= sign.at_least for sign in grammar.signs)
    return None if grammar.family in NAMES or any(met) else grammar.signs[0]


def _rounds(grammar: Grammar, spec: PhaseSpec) -> list[Item | None]:
    """For each round, the item that it answers, if the loop goes over a list."""
    if not spec.for_each:
        return [None] * max((sign.times for sign in grammar.signs), default=1)
    return [_unwritten_item(draft.number) for draft in drafts_for(grammar.lists[spec.for_each][1], grammar, None)]


def _unwritten_item(number: str) -> Item:
    nowhere = Span.fixed(0, 0)
    item = Item(Form.ENTRY, nowhere, "", Node(Shape.SCALAR, nowhere))
    item.numbers = (number,)
    return item
