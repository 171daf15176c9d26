"""Numbered thoughts."""

from collections.abc import Iterator
from itertools import pairwise

from thoughtlint.model.findings import Finding, Related
from thoughtlint.model.run import Phase
from thoughtlint.protocols.mcp_sequential_thinking.run import (
    BRANCHES_FROM,
    NEEDS_NEXT,
    NUMBER,
    REOPENS,
    REVISES,
    NumberedRun,
    branch_of,
    number_of,
    target_of,
)
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.references import reference_invalid
from thoughtlint.rules.structure import run_unfinished, step_number
from thoughtlint.settings.model import Level


@also(step_number)
def thought_number(run: NumberedRun) -> Iterator[Finding]:
    """A thought may count on from the one before it, from the last of its branch, or from the highest so far."""
    last_in_branch: dict[str, int] = {}
    highest = counted = 0
    has_gap = False  # A broken line may have been the last of any branch.
    for before, thought in zip([None, *run.phases], run.phases, strict=False):
        number, branch, due = number_of(thought), branch_of(thought), counted + 1
        previous = number_of(before) if before else None
        has_gap |= thought.is_unread
        if number is None or previous is None:
            counted = due if number is None else number
        elif (
            number - 1 in (previous, counted, highest, last_in_branch.get(branch))
            or _opens_branch(thought, last_in_branch)
            or (has_gap and before is not None and branch != branch_of(before))
            or (REVISES in thought.values and number <= highest)
        ):
            counted = number
        else:
            counted = due
            message = f"This is numbered {number}, but thought {due} is due. Renumber it, or add what is missing."
            yield Finding(thought.values[NUMBER].span, message)
        highest, last_in_branch[branch] = max(highest, counted), counted


def _opens_branch(thought: Phase, known: dict[str, int]) -> bool:
    """Some clients repeat `branchFromThought` all along a branch, and some never name the branch."""
    branch = branch_of(thought)
    return branch not in known if branch else BRANCHES_FROM in thought.values


@also(reference_invalid)
def unknown_thought(run: NumberedRun) -> Iterator[Finding]:
    seen: set[int] = set()
    # A log that starts in the middle may refer to what came before it.
    first = number_of(run.phases[0]) or 1
    has_gap = False  # A broken line may have had any earlier number.
    for place, thought in enumerate(run.phases, first):
        has_gap |= thought.is_unread
        for verb in (REVISES, BRANCHES_FROM):
            target = target_of(thought, verb)
            if target is None or target < first or (has_gap and target < place):
                continue
            if target not in seen:
                message = f"This {verb} thought {target}, and none before it has that number. Name an earlier one."
                yield Finding(thought.values[verb].span, message)
        seen.add(number_of(thought) or place)


@also(run_unfinished)
def still_thinking(run: NumberedRun) -> Iterator[Finding]:
    last = run.phases[-1]
    if NEEDS_NEXT in last.values:
        message = "The last thought says that another is needed. Add it, and end with nextThoughtNeeded: false."
        yield Finding(last.header, message)


@rule("thought-after-end", Level.INFO)
def thought_after_end(run: NumberedRun) -> Iterator[Finding]:
    """A thought goes on counting after `nextThoughtNeeded: false`. The tool allows that, so this is an info.

    Bad:

    ```jsonl
    {"thought": "The disk is full", "thoughtNumber": 1, "totalThoughts": 2, "nextThoughtNeeded": false}
    {"thought": "Rotate the logs", "thoughtNumber": 2, "totalThoughts": 2, "nextThoughtNeeded": false}
    ```

    Good:

    ```jsonl
    {"thought": "The disk is full", "thoughtNumber": 1, "totalThoughts": 2, "nextThoughtNeeded": true}
    {"thought": "Rotate the logs", "thoughtNumber": 2, "totalThoughts": 2, "nextThoughtNeeded": false}
    ```

    A revision, a thought in another branch, or `needsMoreThoughts: true` may follow the end. A thought numbered 1
    starts a new run.
    """
    for last, thought in pairwise(run.phases):
        reopened = REOPENS in last.values or {REOPENS, REVISES, BRANCHES_FROM} & thought.values.keys()
        if last.ends_run and thought.numbers and not reopened and branch_of(last) == branch_of(thought):
            message = (
                "The thought before said that no other was needed. "
                "Set its nextThoughtNeeded to true, or start again from 1."
            )
            yield Finding(thought.header, message, related=[Related(last.header, "The run ended here")])
