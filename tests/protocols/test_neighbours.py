import json

import pytest

from helpers import check


def episode(*steps, end="Final Answer: Done.\n"):
    """Each step is an action and its observation."""
    lines = (
        f"Thought {at}: Next.\nAction {at}: {action}\nObservation {at}: {seen}\n"
        for at, (action, seen) in enumerate(steps, 1)
    )
    return "".join(lines) + end


def test_an_action_twice_running():
    check(episode(("Search[otter]", "None."), ("Search[otter]", "None.")), "action-repeated @ Action 2")


def test_an_action_may_come_again_after_another():
    check(episode(("Test[all]", "One fails."), ("Edit[a.py]", "Saved."), ("Test[all]", "All pass.")))


def test_the_same_tool_with_another_input_is_no_repeat():
    step = "Thought: Next.\nAction: search\nAction Input: {}\nObservation: None.\n"
    check(step.format("otter") + step.format("beaver") + "Final Answer: None.\n")
    check(step.format("otter") * 2 + "Final Answer: None.\n", "action-repeated @ Action:")


def test_paging_is_no_repeat_until_the_last_result():
    pages = [("Lookup[otter]", "(Result 1/2) Rivers."), ("Lookup[otter]", "(Result 2 / 2) Coasts.")]
    check(episode(*pages))
    check(episode(*pages, ("Lookup[otter]", "No more.")), "action-repeated @ Action 3")


def test_an_episode_that_stops():
    check(episode(("Search[otter]", "None."), ("Search[beaver]", "None."), end=""), "run-unfinished @ Observation 2")


def tagged(status, thought):
    return (
        f"THOUGHT [Goal]: Ship it.\nACTION: Build\nOBSERVATION [{status}]: See the log.\n"
        f"THOUGHT [{thought}]: The build is over.\nACTION: Read the log\nOBSERVATION [success]: Read.\n"
        "Final Answer: Done.\n"
    )


def test_a_failure_with_no_exception_thought():
    check(tagged("failure", "Progress"), "failure-ignored @ [failure]")


@pytest.mark.parametrize(("status", "thought"), [("failure", "Exception"), ("partial", "Progress")])
def test_a_failure_that_is_thought_about_or_is_none(status, thought):
    check(tagged(status, thought))


def record(options, outcome):
    return (
        "# Fonts\n\n## Context and Problem Statement\n\nThe page loads slowly.\n\n"
        f"## Considered Options\n\n{options}\n\n## Decision Outcome\n\n{outcome}\n"
    )


TWO = "* System fonts\n* Web fonts"
CHOSEN = 'Chosen option: "System fonts", because they need no download.'


def test_one_option():
    check(record("* System fonts", CHOSEN), "options-few @ Considered Options")


def test_a_sub_heading_about_all_options_is_not_their_list():
    options = "### Common to all options\n\n- One weight\n\n### Option 1: System fonts\n\n### Option 2: Web fonts"
    check(record(options, CHOSEN))


def test_a_choice_with_no_reason():
    check(record(TWO, 'Chosen option: "System fonts".'), "field-missing @ Decision Outcome")


def test_a_choice_in_prose():
    check(record(TWO, "The site has moved to system fonts."))


def test_an_outcome_with_consequences_and_no_choice():
    check(record(TWO, "### Consequences\n\n* Good, as it is fast."), "field-missing @ Decision Outcome")


def test_a_choice_that_was_not_considered():
    check(record(TWO, 'Chosen option: "Images", because they look right.'), "choice-unlisted @ Images")
    assert check(record(TWO, CHOSEN)) == []


def thoughts(*steps):
    """Each step is a number, or a number and further keys. The last one ends the run."""
    lines = []
    for place, step in enumerate(steps, 1):
        number, keys = step if isinstance(step, tuple) else (step, {})
        usual = {"thought": f"Idea {place}", "thoughtNumber": number, "totalThoughts": 9}
        lines.append(json.dumps(usual | {"nextThoughtNeeded": place < len(steps)} | keys))
    return "\n".join(lines) + "\n"


BRANCH = {"branchFromThought": 1, "branchId": "b"}
END = {"nextThoughtNeeded": False}


@pytest.mark.parametrize(
    "steps",
    [
        [1, 2, 3, (2, BRANCH), (3, BRANCH), 4],
        [1, 2, (3, BRANCH), (4, {"branchId": "b"}), 3],
        [1, 2, (3, BRANCH), 4],
        [1, 2, 3, (2, {"isRevision": True, "revisesThought": 2}), 4],
        [1, (2, END), 1, 2],
        [1, (2, END | {"needsMoreThoughts": True}), 3],
        [1, (2, BRANCH | END), (3, BRANCH | {"branchId": "c"})],
        [4, (5, {"isRevision": True, "revisesThought": 2})],
    ],
    ids=str,
)
def test_numbering_that_is_right(steps):
    check(thoughts(*steps), path="log.jsonl")


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([1, 2, 5, 6], "step-number = 5"),
        ([1, 2, 3, 2], "step-number = 2"),
        ([1, 2, (3, BRANCH), 7], "step-number = 7"),
        ([1, (2, BRANCH), (6, BRANCH)], "step-number = 6"),
        ([1, (2, {"revisesThought": 2})], "reference-invalid = 2"),
        ([1, (2, {"branchFromThought": 1})], "field-missing @ Idea 2"),
        ([1, (2, END), 3], "thought-after-end @ Idea 3"),
        ([1, (2, {"nextThoughtNeeded": True})], "run-unfinished @ Idea 2"),
    ],
    ids=str,
)
def test_one_slip_is_one_finding(steps, expected):
    check(thoughts(*steps), expected, path="log.jsonl")


@pytest.mark.parametrize(
    "options",
    [
        "As in [the last record](0007-icons.md).",
        "### Option 1 - System fonts\n\n## Pros\n\nFast.\n\n### Option 2 - Web fonts",
    ],
)
def test_options_that_stand_elsewhere_are_not_counted(options):
    check(record(options, CHOSEN))


def test_an_empty_choice_is_one_finding():
    check(record(TWO, "Chosen option:"), "field-missing @ Decision Outcome")


def test_an_option_named_like_an_id_hides_no_other():
    assert check(record("* MP3\n* Opus\n* Vorbis", 'Chosen option: "Vorbis", because it is free.')) == []
