"""What a template holds, before it is spelt in any format: filled from the run, with placeholders for the rest."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from thoughtlint.grammar.model import FieldSpec, Grammar, ListSpec
from thoughtlint.model.context import Requirement
from thoughtlint.model.items import Item
from thoughtlint.model.run import Phase, Run
from thoughtlint.reading.body.titles import written_title
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt

# Ends the hint of a placeholder that YAML and JSON must quote, though what replaces it takes no quotes.
A_NUMBER = " (a number)"


class Draft(NamedTuple):
    """One item to be written."""

    number: str
    title: str = ""
    answers: Item | None = None
    goes_before: bool = False  # In Markdown, it goes above the item that it is added beside.


@lru_cache(maxsize=256)
def todo(hint: str) -> str:
    """A placeholder. One whose hint is `a / b` becomes a choice in a snippet."""
    return f"[TODO: {excerpt(hint, 300).replace('[', '(').replace(']', ')')}]"


def choice(values: tuple[str, ...] | list[str]) -> str:
    return todo(" / ".join(values))


def field_value(spec: FieldSpec, *, may_be_empty: bool = True) -> str:
    if spec.template or (may_be_empty and spec.template is not None):
        return spec.template
    if spec.values:
        return choice(spec.values)
    return todo(f"{spec.range[0]} to {spec.range[1]}" if spec.range else spec.help or spec.type or spec.title.lower())


@lru_cache(maxsize=64)  # Each completion asks again.
def answer_to(item: Item, *, whole_title: bool = False) -> Draft:
    title = item.title if whole_title else written_title(item)
    return Draft(item.numbers[0] if item.numbers else "1", title, item)


def check_for(requirement: Requirement) -> Draft:
    return Draft("", ": ".join(filter(None, (requirement.id, " ".join(requirement.text.split())))))


def blanks(count: int, after: int = 0) -> list[Draft]:
    return [Draft(str(after + place)) for place in range(1, count + 1)]


def phases_above(phases: Sequence[Phase], offset: int | None) -> Iterator[Phase]:
    """The nearest first. With no offset, all of them."""
    end = len(phases) if offset is None else bisect_left(phases, offset, key=lambda phase: phase.header.start)
    return (phases[at] for at in reversed(range(end)))


def drafts_for(spec: ListSpec, grammar: Grammar, run: Run | None, before: int | None = None) -> list[Draft]:
    """The items of a new list. `before` is where it will stand, which decides the round of a loop that it answers."""
    if spec.covers:
        holders = run.holders.get(spec.covers, []) if run else []
        source = next((phase.lists[spec.covers] for phase in phases_above(holders, before)), None)
        if source and source.items:
            return [answer_to(item, whole_title=source.node is not None) for item in source.items]
        covered = covered_by(spec, grammar) or spec
        return [draft._replace(title=todo(covered.item)) for draft in blanks(_usual_count(covered))]
    if spec.of_requirements and run and run.context.requirements:
        return [check_for(requirement) for requirement in run.context.requirements]
    if all(other.covers != spec.name for _, other in grammar.lists.values()):
        return blanks(_usual_count(spec))
    # A list that is written after its answers needs as many items as they have.
    return blanks(max(_usual_count(spec), run.most_answers.get(spec.name, 0) if run else 0))


def covered_by(spec: ListSpec, grammar: Grammar) -> ListSpec | None:
    return grammar.lists[spec.covers][1] if spec.covers in grammar.lists else grammar.traced.get(spec.covers)


def _usual_count(spec: ListSpec) -> int:
    return max(spec.at_least, 2 if spec.ids else 1)


def item_text(spec: ListSpec, draft: Draft) -> str:
    template = spec.template or ("{title}: " if spec.covers else "") + todo(spec.item)
    number = int(draft.number) if draft.number.isdecimal() else 0
    letter = chr(ord("A") + (number - 1) % 26) if number else draft.number
    # The author's title goes in last, so that braces in it stay as they are.
    text = template.replace("{number}", draft.number).replace("{letter}", letter)
    return text.replace("{title}", draft.title or todo("requirement" if spec.of_requirements else spec.item))
