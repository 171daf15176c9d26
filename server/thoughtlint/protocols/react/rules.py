"""ReAct episodes."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Related, Trait
from thoughtlint.model.run import Phase, Run
from thoughtlint.protocols.react.steps import ACTION, OBSERVATION, THOUGHT, has_next_page
from thoughtlint.rules.base import rule
from thoughtlint.settings.model import Level
from thoughtlint.text.values import starts_with_any


@rule("action-repeated", Level.WARNING)
def action_repeated(run: Run) -> Iterator[Finding]:
    """The same action, with the same input, comes twice running.

    Bad:

    ```markdown
    Thought 1: I need the opening hours.
    Action 1: Search[town library]
    Observation 1: Nothing was found.
    Thought 2: I will try again.
    Action 2: Search[town library]
    Observation 2: Nothing was found.
    Final Answer: I could not find them.
    ```

    Good:

    ```markdown
    Thought 1: I need the opening hours.
    Action 1: Search[town library]
    Observation 1: Nothing was found.
    Thought 2: It may go by its founder's name.
    Action 2: Search[Carnegie library]
    Observation 2: Open from nine to five.
    Final Answer: From nine to five.
    ```

    Asking again for the next of several results (`Result 1/5`) is no repeat. Input in a code fence is not compared.
    """
    earlier: Phase | None = None
    for phase in run.phases:
        if phase.spec.name == OBSERVATION and has_next_page(phase):
            earlier = None
        elif phase.spec.name == ACTION:
            if earlier and _repeats(phase, earlier):
                message = "This repeats the last action, with the same input. Change the action or its input."
                yield Finding(phase.header, message, related=[Related(earlier.header, "The same action")])
            earlier = phase


def _repeats(action: Phase, earlier: Phase) -> bool:
    comparable = bool(action.text) and not action.placeholders and not action.holds_code
    return comparable and action.text.split() == earlier.text.split()


@rule("failure-ignored", Level.WARNING, Trait.LEAVES_FAILURE_OPEN)
def failure_ignored(run: Run) -> Iterator[Finding]:
    """In the tagged form of ReAct, a failed observation is followed by no Exception thought.

    Bad:

    ```markdown
    THOUGHT [Goal]: Publish the package.
    ACTION: Run the tests
    OBSERVATION [failure]: Two fail.
    THOUGHT [Progress]: The tests have run.
    ACTION: Upload it
    OBSERVATION [success]: Uploaded.
    Final Answer: Published.
    ```

    Good:

    ```markdown
    THOUGHT [Goal]: Publish the package.
    ACTION: Run the tests
    OBSERVATION [failure]: Two fail.
    THOUGHT [Exception]: They passed yesterday, so the last commit broke them.
    ACTION: Revert it
    OBSERVATION [success]: All pass.
    Final Answer: Ready to publish.
    ```

    A failure that is the last thing written is left to `run-unfinished`.
    """
    if not any("tag" in thought.values for thought in run.named(THOUGHT)):
        return
    failures = []
    for phase in run.phases:
        if _is_tagged(phase, OBSERVATION, "failed") and phase is not run.phases[-1]:
            failures.append(phase)
        elif _is_tagged(phase, THOUGHT, "exception"):
            failures.clear()
    for failure in failures:
        yield Finding(failure.header, "This failure is never thought about. Follow it with THOUGHT [Exception].")


def _is_tagged(phase: Phase, name: str, kind: str) -> bool:
    tag = phase.values.get("tag")
    return tag is not None and phase.spec.name == name and starts_with_any(tag.text, phase.grammar.words[kind])
