"""What refers to a list's items. These rules serve every grammar."""

from collections.abc import Iterator
from itertools import islice, pairwise

from thoughtlint.model.findings import Finding, Related
from thoughtlint.model.items import Item, ItemList
from thoughtlint.model.run import Phase, Run
from thoughtlint.reading.body.choices import is_unlisted
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.files import limit_exceeded
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Value
from thoughtlint.text.words import excerpt

_MOST_CYCLES = 20  # Finding each takes a pass over all the steps.


@rule("reference-invalid", Level.ERROR)
def reference_invalid(phase: Phase) -> Iterator[Finding]:
    """A cited ID is defined nowhere in the run; a step depends on one that does not exist, or on itself through a
    cycle; or a thought revises, or branches from, one that never was.

    Bad:

    ```markdown
    ## DECOMPOSE

    **Goal**: Size the disk.

    **Complexity**: simple

    **Steps**:
    1. Measure one day — depends on: none
    2. Scale to a year — depends on: 3
    ```

    Good:

    ```markdown
    ## DECOMPOSE

    **Goal**: Size the disk.

    **Complexity**: simple

    **Steps**:
    1. Measure one day — depends on: none
    2. Scale to a year — depends on: 1
    ```

    A cycle gets one finding, on the dependency that reaches furthest ahead. The rule is also reported on a `spec:` file
    in front matter that is missing, unreadable or outside the project, or that lacks the section named,
    and on a file of the run that is there and cannot be read.

    Both ends of a range must exist. A citation is not judged where it is struck out, in code or in a note on its
    removal, or while its file has no ID of that kind. An ID that is cited four times or more gets one finding, and so
    do four or more past the last that another file defines.
    """
    for found in phase.lists.values():
        if not found.spec.depends:
            continue
        items, noun = _by_name(found), found.spec.item
        for need in (need for item in found.items for need in item.depends if need.text not in items):
            yield Finding(need.span, f"There is no {noun} {excerpt(need.text)} to depend on. Name one that is listed.")
        for need, cycle in islice(_cycles(items), _MOST_CYCLES):
            fact = f"{noun.capitalize()} {cycle[0]} depends on itself ({' → '.join(cycle[:12])})."
            yield Finding(need.span, f"{fact} Remove one of these dependencies.")


@also(limit_exceeded)
def cycles_left_over(phase: Phase) -> Iterator[Finding]:
    for found in phase.lists.values():
        if found.spec.depends and any(islice(_cycles(_by_name(found)), _MOST_CYCLES, None)):
            fact = f"The {found.spec.name} hold more cycles than the {_MOST_CYCLES} that are shown."
            yield Finding(found.header, f"{fact} Remove those, and check again.")


def _by_name(found: ItemList) -> dict[str, Item]:
    return {item.numbers[0]: item for item in found.items if item.numbers}


def _cycles(items: dict[str, Item]) -> Iterator[tuple[Value, list[str]]]:
    """Each cycle, from the dependency in it that reaches furthest ahead, which is then taken as removed."""
    needs = {name: {need.text: need for need in item.depends if need.text in items} for name, item in items.items()}
    places = {name: at for at, name in enumerate(items)}
    while cycle := _a_cycle(needs):
        steps = list(pairwise(cycle))
        step, needed = min(steps, key=lambda pair: places[pair[0]] - places[pair[1]])
        at = cycle.index(step)
        yield needs[step].pop(needed), [*cycle[at:-1], *cycle[: at + 1]]


def _a_cycle(needs: dict[str, dict[str, Value]]) -> list[str]:
    if not any(needs.values()):
        return []
    from graphlib import CycleError, TopologicalSorter

    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


@rule("choice-unlisted", Level.INFO)
def choice_unlisted(run: Run) -> Iterator[Finding]:
    """The chosen option is none of those considered.

    Bad:

    ```markdown
    # Store the orders

    ## Context and Problem Statement

    Orders need a home.

    ## Considered Options

    * MySQL
    * DynamoDB

    ## Decision Outcome

    Chosen option: "Postgres", because the team knows it.
    ```

    Good:

    ```markdown
    # Store the orders

    ## Context and Problem Statement

    Orders need a home.

    ## Considered Options

    * Postgres
    * DynamoDB

    ## Decision Outcome

    Chosen option: "Postgres", because the team knows it.
    ```

    A choice by number or letter (`Option 2`, `B`), or one that shares a word with an option, is taken on trust.
    """
    if not any(field.one_of for spec in run.grammar.phases.values() for field in spec.fields.values()):
        return
    lists = {name: found for phase in reversed(run.phases) for name, found in phase.lists.items()}
    for field in (field for phase in run.phases for field in phase.fields.values() if field.exact):
        options = lists.get(field.spec.one_of)
        if options and is_unlisted(field, options):
            message = f"The choice is none of the {options.spec.name} listed. List it, or use its name from the list."
            yield Finding(field.value.span, message, related=[Related(options.header, f"The {options.spec.name}")])
