"""The phases that a new run is given."""

from collections.abc import Sequence

from thoughtlint.grammar.model import Grammar, PhaseSpec, Sign
from thoughtlint.model.items import Form, Item
from thoughtlint.model.run import DuePhase
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.span import Span
from thoughtlint.writing.drafts import drafts_for


def whole_run(grammar: Grammar, specs: Sequence[PhaseSpec]) -> list[DuePhase]:
    """Each loop is gone round often enough for the run to be recognised."""
    due_phases, sign = [], _unmet_sign(grammar)
    for spec in specs:
        loop = grammar.loop_of(spec)
        if loop is None or spec.sequence:
            due_phases += [DuePhase(spec)] * (sign.times if sign and spec.repeats else 1)
        elif spec is next(inner for inner in specs if inner in loop.phases):
            due_phases += [
                DuePhase(inner, item) for item in _rounds(grammar, spec) for inner in loop.phases if inner in specs
            ]
    return due_phases


def usual_phases(grammar: Grammar) -> list[PhaseSpec]:
    main, sign = grammar.sequence(""), _unmet_sign(grammar)
    return [spec for spec in main if spec.required or (sign and spec in sign.of)] or main[:1]


def _unmet_sign(grammar: Grammar) -> Sign | None:
    """What a run must show, where its required phases, each written once, would not be recognised."""
    met = (sign.times == 1 and sum(spec.required for spec in sign.of) >= sign.at_least for sign in grammar.signs)
    return None if any(met) or not grammar.signs else grammar.signs[0]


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
