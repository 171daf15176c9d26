"""Items with IDs or checkboxes. These rules serve every grammar."""

from collections.abc import Iterator
from itertools import groupby

from thoughtlint.grammar.model import Grammar, ListSpec
from thoughtlint.model.findings import Finding, Related, Trait
from thoughtlint.model.ids import Definition, RunIds, TaskState
from thoughtlint.reading.ids.notes import says_partly_done, says_put_off
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.coverage import item_uncovered
from thoughtlint.rules.fields import placeholder_finding, placeholder_left
from thoughtlint.rules.files import not_checked
from thoughtlint.rules.id_doubts import not_put_off
from thoughtlint.settings.model import Level
from thoughtlint.text.words import counted, excerpt, listed

ONE_CAUSE = 4  # So many faults of one pattern get one finding.
MOST_NAMED = 5
MOST_RELATED = 50


def _called(item: Definition) -> str:
    is_bare = item.name[:1].isdigit()
    return f"{item.spec.item} {item.name}" if is_bare else item.name or f'"{excerpt(item.text)}"'


def _opening(text: str) -> str:
    return text[:1].upper() + text[1:]


@rule("id-duplicate", Level.ERROR)
def id_duplicate(ids: RunIds) -> Iterator[Finding]:
    """Two items of a run, or two records of a folder, have one ID or number.

    With this grammar:

    ```yaml
    format: 1
    name: incident-review
    phases:
      Causes:
        lists:
          causes: {ids: [C]}
      Actions: {}
    ```

    Bad:

    ```markdown
    ## Causes

    - C1: The disk filled
    - C1: The alert was muted

    ## Actions

    Rotate the logs.
    ```

    Good:

    ```markdown
    ## Causes

    - C1: The disk filled
    - C2: The alert was muted

    ## Actions

    Rotate the logs.
    ```

    The later one is reported. A summary defines nothing, so an ID may stand again in a table that sums up a list, or
    under a heading that only goes over items above. The ID of an item that is struck out may be used again.
    """
    firsts = dict(ids.own.duplicates)
    # A new part of a repeated task does not end a stretch of repeats.
    in_turn = (item for item in ids.own.definitions if item in firsts or item.parent not in firsts)
    for repeats, together in groupby(in_turn if firsts else (), key=firsts.__contains__):
        items = list(together) if repeats else []
        if len(items) < ONE_CAUSE:
            yield from (_duplicate(item, firsts[item]) for item in items if item.parent not in firsts)
        else:
            fact = f"{_opening(_called(items[0]))} and the {len(items) - 1} IDs after it are used already."
            related = [Related(firsts[items[0]].span, "The first")]
            yield Finding(items[0].span, f"{fact} Number these anew, or remove them.", related=related)


def _duplicate(item: Definition, first: Definition) -> Finding:
    fact = f'already stands for "{excerpt(first.text)}"' if first.text else "is used already"
    message = f"{_opening(_called(item))} {fact}. Give this {item.spec.item} an ID of its own, or remove it."
    return Finding(item.span, message, related=[Related(first.span, "The first")])


@also(not_checked)
def sibling_unread(ids: RunIds) -> Iterator[Finding]:
    for name, cause in ids.unread.items():
        if ids.depends_on(name):
            yield Finding(ids.header, f"{name} could not be read, so nothing here is checked against it: {cause}.")


@rule("task-open", Level.WARNING, Trait.ABOUT_THE_RUN)
def task_open(ids: RunIds) -> Iterator[Finding]:
    """A task is ticked, and a child that is not optional is open.

    With this grammar:

    ```yaml
    format: 1
    name: release
    phases:
      Scope: {}
      Steps:
        lists:
          steps: {checkboxes: true}
    ```

    Bad:

    ```markdown
    ## Scope

    The export.

    ## Steps

    - [x] Ship the route
      - [x] Write it
      - [ ] Guard it
    ```

    Good:

    ```markdown
    ## Scope

    The export.

    ## Steps

    - [ ] Ship the route
      - [x] Write it
      - [ ] Guard it
    ```

    A child is indented under its parent or, where tasks have bare numbers, numbered `2.1` under `2`. One that is
    optional (`[ ]*`), skipped (`[~]`), struck out or said to be deferred may stay open; one in progress (`[-]`)
    may not. A task that says that it is only partly done is left alone. Four or more such tasks in a file show a habit,
    and get one finding.
    """
    parents = (task for task in ids.own.definitions if task.children and task.state is TaskState.DONE)
    found = [
        _left_open(task, left)
        for task in parents
        if (left := _still_owed(task.children)) and not says_partly_done(task.text)
    ]
    if len(found) < ONE_CAUSE:
        yield from found
    else:
        first, *others = found
        message = f"{first.message} The same holds for {len(others)} more tasks. A part marked `[ ]*` may stay open."
        related = [Related(other.span, "Ticked too soon as well") for other in others[:MOST_RELATED]]
        yield first._replace(message=message, related=[*first.related, *related])


def _left_open(task: Definition, left: list[Definition]) -> Finding:
    names = [child.name or f'"{excerpt(child.text, 30)}"' for child in left[:MOST_NAMED]]
    names += [counted(len(left) - MOST_NAMED, "other")] if len(left) > MOST_NAMED else []
    fact = f"{_opening(_called(task))} is ticked, but {listed(names, 'and')} {'are' if left[1:] else 'is'} open."
    related = [Related(child.span, "Still open") for child in left[:MOST_NAMED]]
    return Finding(task.span, f"{fact} Finish {'them' if left[1:] else 'it'}, or untick this.", related=related)


def _still_owed(tasks: list[Definition]) -> list[Definition]:
    """One that stands twice, and is ticked once, is reported as a duplicate."""
    done = {task.id for task in tasks if task.id and task.state is TaskState.DONE}
    return [task for task in tasks if _is_owed(task) and task.id not in done]


def _is_owed(task: Definition) -> bool:
    is_open = task.state in (TaskState.OPEN, TaskState.STARTED)
    return is_open and not (task.is_optional or task.is_struck or "~~" in task.line.raw or says_put_off(task.text))


@also(item_uncovered)
def item_uncited(ids: RunIds) -> Iterator[Finding]:
    """Only where most are cited: a file may hold just the latest increment, or be half written."""
    for spec in (spec for spec in ids.grammar.traced.values() if _is_covered_by_citation(spec, ids.grammar)):
        answers = ids.home_of(spec.name)
        if not answers or ids.home_of(spec.covers) is not ids.file:
            continue
        missing = [] if spec.covers in answers.ids.cited_whole else ids.uncovered(spec)
        if 2 * len(missing) >= len(ids.own.of(spec.covers)):
            continue
        for item in not_put_off([item for item in missing if not answers.ids.has_heading_on(item)], ids):
            title = f', "{excerpt(item.text)}",' if item.text else ""
            fact = f"{_opening(_called(item))}{title} is cited by no {spec.item} in {answers.name}."
            is_sure = spec.must_cite and not answers.ids.has_words_of(item) and answers.ids.mostly_cite(spec)
            level = Level.WARNING if is_sure else Level.INFO
            yield Finding(item.span, f"{fact} Add one, or cite it in the one that covers it.", level=level)


def _is_covered_by_citation(spec: ListSpec, grammar: Grammar) -> bool:
    """Where phases of one file hold both lists, their run is judged instead."""
    covered = grammar.traced.get(spec.covers)
    return covered is not None and (spec.name not in grammar.lists or covered.file != spec.file)


@also(placeholder_left)
def placeholder_in_file(ids: RunIds) -> Iterator[Finding]:
    return (placeholder_finding(placeholder, may_go=True) for placeholder in ids.own.placeholders)
