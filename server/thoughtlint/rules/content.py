"""What a phase must hold: its fields, lists and values. These rules serve every grammar."""

from __future__ import annotations

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise

from thoughtlint.grammar.model import FieldSpec
from thoughtlint.reading.body.cover import Coverage, short_title
from thoughtlint.reading.body.fields import first_number, starts_with_any
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.model import Item, ItemList, Phase, Run
from thoughtlint.rules.base import Finding, Fix, Related, choices, replacing, rule
from thoughtlint.rules.structure import inserting
from thoughtlint.settings.model import Level
from thoughtlint.templates.drafts import answer_to, blanks, todo
from thoughtlint.templates.writers import writer
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.span import Value
from thoughtlint.text.words import counted, excerpt, listed, share, sole_near_miss, squash, stems

_MOST_CYCLES = 20


def remarking(phase: Phase, item: Item, title: str, key: str, hint: str) -> Fix:
    return Fix(title, lambda source: writer(phase.run, source).add_remark(item, key, todo(hint)))


def filling(phase: Phase, title: str) -> Fix:
    return Fix(title, lambda source: writer(phase.run, source).fill_body(phase))


@rule("phase-empty", Level.WARNING, Phase, specific=True, incomplete=True)
def phase_empty(phase: Phase) -> Iterator[Finding]:
    """Nothing stands under the header. No other rule then speaks of the phase's content.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]
    ```

    The fix inserts the body of its template.
    """
    if phase.empty and phase.spec.position >= 0 and phase.grammar.family != "thought-protocol":
        message = f"{phase.spec.short} is empty. {phase.spec.help or 'Write it.'}"
        yield Finding(phase.header, message, [filling(phase, f"Insert the body of {phase.spec.short}")])


@rule("field-missing", Level.WARNING, Phase, incomplete=True)
def field_missing(phase: Phase) -> Iterator[Finding]:
    """A required labelled part, row or key is absent. In YAML and JSON it is an error.

    Bad:

    ```markdown
    ## DECOMPOSE

    **Goal**: Size the disk.

    **Steps**:
    1. Measure one day — depends on: none
    2. Scale to a year — depends on: 1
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

    The fix inserts it, in the style of the fields beside it.
    """
    for spec in phase.absent if phase.judged else ():
        state = "an empty" if spec.name in phase.fields else "no"
        message = f'{phase.spec.short} has {state} "{spec.title}". {_how_to_fill(spec)}'
        yield Finding(phase.header, message, [_adding_field(phase, spec)], level=Level.INFO if spec.advised else None)


def _how_to_fill(spec: FieldSpec) -> str:
    if spec.values:
        return f"Give one of {listed(spec.values, 'or')}."
    if spec.help.endswith("."):
        return f"Add it: {spec.help}"
    return f"State {spec.help}." if spec.help else "Add it."


def _adding_field(phase: Phase, spec: FieldSpec) -> Fix:
    return Fix(f"Insert {spec.title}", lambda source: writer(phase.run, source).add_fields(phase, [spec]))


@rule("value-invalid", Level.ERROR, Phase)
def value_invalid(phase: Phase) -> Iterator[Finding]:
    """A value is outside its set, range or format.

    Bad:

    ```markdown
    ## DECOMPOSE

    **Goal**: Size the disk.

    **Complexity**: hard

    **Steps**:
    1. Measure one day — depends on: none
    2. Scale to a year — depends on: 1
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

    A remark may follow the value. The fix corrects a near miss; otherwise the editor offers the allowed values.
    """
    if phase.passage is None:
        return
    for field in phase.fields.values():
        if field.exact and field.value.text and not has_placeholder(field.value.text, phase.grammar):
            yield from _judge_value(field.spec, field.value)
    tag, tags = phase.values.get("tag"), phase.spec.tags
    if tag and tags and not starts_with_any(tag.text, tags):
        message = f'"{excerpt(tag.text)}" is no status. Write {listed(tags, "or")}.'
        yield Finding(tag.span, message, choices(tag.span, tags))


def _judge_value(spec: FieldSpec, value: Value) -> Iterator[Finding]:
    # A value of several words is plain wherever it stands: "It is a two-way door".
    names_one = any(" " in allowed and squash(allowed) in squash(value.text) for allowed in spec.values)
    if spec.values and not names_one and not starts_with_any(value.text, (*spec.values, *spec.synonyms)):
        near = sole_near_miss(value.text, spec.values)
        fixes = [replacing(value.span, near)] if near else choices(value.span, spec.values)
        yield Finding(value.span, f'{spec.title} is "{excerpt(value.text)}". Write {listed(spec.values, "or")}.', fixes)
    if spec.range and ((number := first_number(value.text)) is None or not spec.range[0] <= number <= spec.range[1]):
        message = f'{spec.title} is "{excerpt(value.text)}". Give a number from {spec.range[0]} to {spec.range[1]}.'
        yield Finding(value.span, message)


def placeholder_finding(placeholder: Value) -> Finding:
    return Finding(placeholder.span, f"{excerpt(placeholder.text, 90)} is still here. Replace it with the real thing.")


@rule("placeholder-left", Level.WARNING, Phase, incomplete=True)
def placeholder_left(phase: Phase) -> Iterator[Finding]:
    """`[TODO: …]` is still there, or a placeholder from the protocol's own templates.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: [TODO: the conclusion]
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    Fixes and snippets write placeholders, so a file cannot pass until someone does the thinking. One in code is not
    reported. `--draft` turns this rule off.
    """
    return map(placeholder_finding, phase.placeholders)


def too_few(phase: Phase, name: str) -> Iterator[Finding]:
    """The lists that report to the rule of this name, where they are short."""
    for found in phase.lists.values() if phase.judged else ():
        # More may hide in a placeholder, or in a code fence.
        may_grow = (not found.sure and has_placeholder(phase.text)) or (not found.items and phase.holds_code)
        if found.spec.few_rule == name and found.most < found.spec.least and not may_grow:
            yield short_list(phase, found, found.most)


def short_list(phase: Phase, found: ItemList, count: int) -> Finding:
    spec = found.spec
    drafts = blanks(spec.least - len(found.items), len(found.items)) or blanks(spec.least - count, count)
    title = f"Add {counted(len(drafts), spec.item, spec.name)}"
    fix = Fix(title, lambda source: writer(phase.run, source).add_items(phase, spec, drafts))
    fact = f"{phase.spec.short} has {counted(count, spec.item, spec.name)}, and needs {spec.least}."
    return Finding(found.header, f"{fact} Add {spec.least - count} more.", [fix])


@rule("items-few", Level.WARNING, Phase)
def items_few(phase: Phase) -> Iterator[Finding]:
    """A list has fewer items than a team's own grammar asks for.

    With this grammar:

    ```yaml
    format: 1
    name: incident-review
    phases:
      Causes:
        lists:
          causes: {least: 2}
      Actions: {}
    ```

    Bad:

    ```markdown
    ## Causes

    1. The disk filled

    ## Actions

    Rotate the logs.
    ```

    Good:

    ```markdown
    ## Causes

    1. The disk filled
    2. The alert was muted

    ## Actions

    Rotate the logs.
    ```

    Prose is counted generously, by its clauses. The fix adds placeholders for the rest.
    """
    return too_few(phase, "items-few")


@rule("options-few", Level.WARNING, Phase)
def options_few(phase: Phase) -> Iterator[Finding]:
    """A decision record considers fewer than two options.

    Bad:

    ```markdown
    # Store the orders

    ## Context and Problem Statement

    Orders need a home.

    ## Considered Options

    * Postgres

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

    The fix adds a placeholder for another.
    """
    return too_few(phase, "options-few")


def _described(item: Item, noun: str) -> str:
    number = f" {item.prefix}{item.numbers[0]}" if item.numbers else ""
    title = excerpt(short_title(item) or item.title)
    return f'{noun.capitalize()}{number}, "{title}",' if title else f"{noun.capitalize()}{number}"


def uncovered(run: Run, name: str) -> Iterator[Finding]:
    """The items that report to the rule of this name, where nothing answers them."""
    if not any(spec.covers and spec.cover_rule == name for _, spec in run.grammar.lists.values()):
        return
    for coverage in run.coverage:
        if coverage.spec.cover_rule == name and coverage.missing:
            yield from _gaps_in(coverage)


def _gaps_in(coverage: Coverage) -> Iterator[Finding]:
    answer, entry, asked = coverage.answers[0], coverage.spec.item, coverage.source.lists[coverage.spec.covers]
    related = [Related(answer.header, f"{answer.spec.short}, where its {entry} belongs")]
    before = _entries_before(coverage, asked)
    if coverage.by_count:
        likeliest, short = coverage.missing[0], counted(len(coverage.missing), asked.spec.item, asked.spec.name)
        message = f"{answer.spec.short} leaves out {short} of {len(asked.items)}, most likely this. Answer each."
        yield Finding(likeliest.span, message, [_answering(coverage, coverage.missing, before[likeliest])], related)
        return
    for item in coverage.missing:
        message = f"{_described(item, asked.spec.item)} has no {entry} in {answer.spec.short}. Add one."
        yield Finding(item.span, message, [_answering(coverage, [item], before[item])], related)


def _entries_before(coverage: Coverage, asked: ItemList) -> dict[Item, Item | None]:
    """For each item, the last entry that answers an earlier one."""
    extent = coverage.answers[0].extent
    entries = {item: entry for item, entry in coverage.pairs if extent.touches(entry.span.start)}
    before: dict[Item, Item | None] = {}
    last = None
    for item in asked.items:
        before[item] = last
        if (entry := entries.get(item)) and (last is None or entry.span.start > last.span.start):
            last = entry
    return before


def _answering(coverage: Coverage, items: list[Item], after: Item | None) -> Fix:
    answer, is_data = coverage.answers[0], coverage.source.passage is None

    def edits(source: Source) -> list[Edit]:
        drafts, beside = [answer_to(item, whole_title=is_data) for item in items], after
        if after is None and not is_data:
            own = (entry for _, entry in coverage.pairs if answer.extent.touches(entry.span.start))
            beside = min(own, key=lambda entry: entry.span.start, default=None)
            drafts = [draft._replace(goes_before=beside is not None) for draft in drafts]
        return writer(answer.run, source).add_items(answer, coverage.spec, drafts, beside)

    return Fix(f"Add its {coverage.spec.item} to {answer.spec.short}", edits, stacks=not is_data)


@rule("item-uncovered", Level.ERROR, Run, incomplete=True)
def item_uncovered(run: Run) -> Iterator[Finding]:
    """An item has no entry in the phase that, by a team's own grammar, must cover it.

    With this grammar:

    ```yaml
    format: 1
    name: incident-review
    phases:
      Causes:
        lists:
          causes: {numbered: true}
      Actions:
        lists:
          actions: {covers: causes}
    ```

    Bad:

    ```markdown
    ## Causes

    1. The disk filled
    2. The alert was muted

    ## Actions

    1. The disk filled: rotate the logs
    ```

    Good:

    ```markdown
    ## Causes

    1. The disk filled
    2. The alert was muted

    ## Actions

    1. The disk filled: rotate the logs
    2. The alert was muted: let mutes expire
    ```

    Entries match as they do for `sub-problem-unaddressed`. The fix adds the entry.
    """
    yield from uncovered(run, "item-uncovered")
    yield from _without_phases(run, "item-uncovered")


@rule("sub-problem-unaddressed", Level.ERROR, Run, incomplete=True)
def sub_problem_unaddressed(run: Run) -> Iterator[Finding]:
    """A sub-problem, or a step, has no entry in REASON. Entries match by title, number or label. Where none of these
    tells, only a shortfall in the count is reported.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    3. Dead letters: a queue expires, so use a table instead.
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    2. Duplicates: a key is cheaper than a transaction.
    3. Dead letters: a queue expires, so use a table instead.
    [/THINKING]
    ```

    One entry may answer several (`2 & 3.`). The fix adds the entry in its place.
    """
    yield from uncovered(run, "sub-problem-unaddressed")
    yield from _without_phases(run, "sub-problem-unaddressed")


def _without_phases(run: Run, name: str) -> Iterator[Finding]:
    for slots, before in run.course.uncovered:
        spec, item = slots[0]
        if item and spec.cover_rule == name:
            message = f"{_described(item, run.grammar.lists[spec.for_each][1].item)} has no {spec.short}. Add one."
            yield Finding(item.span, message, [inserting(run, slots, before)])


@rule("reference-invalid", Level.ERROR, Phase)
def reference_invalid(phase: Phase) -> Iterator[Finding]:
    """A step depends on one that does not exist, or on itself through a cycle; or a thought revises, or branches from,
    one that never was.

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

    A cycle gets one finding, on the dependency that reaches furthest ahead.
    """
    for found in phase.lists.values():
        if not found.spec.depends:
            continue
        items, noun = {item.numbers[0]: item for item in found.items if item.numbers}, found.spec.item
        for need in (need for item in found.items for need in item.depends if need.text not in items):
            yield Finding(need.span, f"There is no {noun} {need.text} to depend on. Name one that is listed.")
        for need, cycle in islice(_cycles(items), _MOST_CYCLES):
            fact = f"{noun.capitalize()} {cycle[0]} depends on itself ({' → '.join(cycle[:12])})."
            yield Finding(need.span, f"{fact} Remove one of these dependencies.")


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
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


@rule("choice-unlisted", Level.INFO, Run)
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

    A choice by number (`Option 2`) is taken on trust.
    """
    if not any(field.one_of for spec in run.grammar.phases.values() for field in spec.fields.values()):
        return
    lists = {name: found for phase in reversed(run.phases) for name, found in phase.lists.items()}
    for field in (field for phase in run.phases for field in phase.fields.values() if field.exact):
        options, chosen = lists.get(field.spec.one_of), stems(field.value.text.partition("because")[0])
        if options and options.sure and chosen and not has_placeholder(field.text) and not _is_among(chosen, options):
            message = f"The choice is none of the {options.spec.name} listed. List it, or use its name from the list."
            yield Finding(field.value.span, message, related=[Related(options.header, f"The {options.spec.name}")])


def _is_among(chosen: set[str], options: ItemList) -> bool:
    goes_by_number = not chosen.isdisjoint(stems("option opt alternative"))
    return goes_by_number or any(
        share(chosen, stems(" ".join([option.text, *option.numbers]))) >= 0.5
        or share(stems(short_title(option)), chosen) >= 0.5
        or has_placeholder(option.text)
        for option in options.items
    )
