"""What a plan says of itself, against its tasks."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Trait
from thoughtlint.protocols.spec_kit.plan import Plan
from thoughtlint.protocols.spec_kit.remarks import ALL, DONE, PARALLEL, REMAINING
from thoughtlint.rules.base import replacing, rule
from thoughtlint.settings.model import Level

_COUNTED = {ALL: "tasks in all", DONE: "ticked tasks", REMAINING: "open tasks", PARALLEL: "tasks marked [P]"}


@rule("count-mismatch", Level.WARNING)
def count_mismatch(plan: Plan) -> Iterator[Finding]:
    """A stated count of tasks (all, done, remaining or parallel) is not what the file holds.

    Bad, in `tasks.md`:

    ```markdown
    # Tasks: Export

    **Total**: 3 tasks

    - [x] T001 Write the route
    - [ ] T002 Guard it
    ```

    Good, in `tasks.md`:

    ```markdown
    # Tasks: Export

    **Total**: 2 tasks

    - [x] T001 Write the route
    - [ ] T002 Guard it
    ```

    An estimate such as `~25 tasks` is not judged, nor is the count of a phase or a story. The fix is unsafe, since a
    task may have been lost.
    """
    for (kind, number, *_), readings in plan.counts:
        if int(number.text) not in readings:
            message = f"The count of {_COUNTED[kind]} is {readings[0]}, not {number.text}. Correct it, or the tasks."
            yield Finding(number.span, message, [replacing(number.span, str(readings[0]), safe=False)])


@rule("question-open", Level.WARNING, Trait.NOT_IN_DRAFTS)
def question_open(plan: Plan) -> Iterator[Finding]:
    """A `NEEDS CLARIFICATION:` marker stands in a file of a plan that already has tasks, so they rest on a guess.

    Bad, in `tasks.md`:

    ```markdown
    # Tasks: Export

    - [ ] T001 Keep each export for [NEEDS CLARIFICATION: how long?]
    ```

    Good, in `tasks.md`:

    ```markdown
    # Tasks: Export

    - [ ] T001 Keep each export for 30 days
    ```

    A marker that is struck out or in code is not reported. `--draft` turns this rule off.
    """
    for question in plan.questions_in(plan.file) if plan.tasks else ():
        yield Finding(question.span, "This is marked as open, and the tasks are written. Put its answer in its place.")
