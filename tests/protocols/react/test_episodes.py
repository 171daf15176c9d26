"""ReAct episodes as real tools print them."""

import pytest

from helpers import check, rules_in

FIRST = "Action: Search\nAction Input: otter\nObservation: A mammal.\n"
SECOND = "Thought: And its food.\nAction: Search\nAction Input: otter food\nObservation: Fish.\n"
THIRD = SECOND.replace("food", "home")
STEPS = f"Thought: I need the animal.\n{FIRST}{SECOND}"
END = "Thought: I know it now.\nFinal Answer: Fish.\n"
BANNER = "> Entering new AgentExecutor chain...\n I need the animal.\n"
ENDINGS = [
    END,
    "Thought: Do I need to use a tool? No\nAI: Fish.\n",
    "Thought: I can answer.\nAnswer: Fish.\n",
    "Answer: Fish.\n",
    "Finish: Fish.\n",
    "Thought: I can answer.\nFinish: Fish.\n",
    "Thought: I can answer.\nResponse: Fish.\n",
    "Thought:Final Answer: Fish.\n",
    "Thought: I know it.\nAction: Final Answer\nAction Input: Fish.\n",
    'Thought: I know it.\nAction:\n```json\n{\n  "action": "Final Answer",\n  "action_input": "Fish."\n}\n```\n',
    'Thought: I know it.\nAction: {"name": "final_answer", "arguments": {"answer": "Fish."}}\n',
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_ways_to_end(ending):
    assert rules_in(STEPS + ending, "agent.log") == []
    assert rules_in(f"Question: Food?\n{STEPS}{ending}\n" * 2, "agent.log") == []
    assert rules_in(STEPS + SECOND + ending, "agent.log") == ["action-repeated"]


@pytest.mark.parametrize("opening", [BANNER, "Question: What do otters eat?\nI need the animal.\n"])
def test_the_first_thought_needs_no_label(opening):
    episode = f"{opening}{FIRST}{SECOND}{THIRD}{END}\n> Finished chain.\n\n"
    assert rules_in(episode * 2, "agent.log") == []


def test_a_question_that_no_thought_follows():
    check(f"Question: Food?\n{FIRST}{SECOND}{THIRD}{END}", "phase-skipped @ Action")


def test_an_action_on_the_line_of_its_thought():
    inline = 'Thought:Action:\n```\n{"action": "Search", "action_input": "holt"}\n```\nObservation: A den.\n'
    assert rules_in(STEPS + inline + END) == []


def test_an_answer_in_a_tools_output_or_an_earlier_chat_ends_nothing():
    assert rules_in(f"Human: Hello\nAI: Hello\n{STEPS}Answer: 4\n{THIRD}{END}") == []
    assert rules_in(f"{STEPS}Answer: 4\n{THIRD}") == ["run-unfinished"]


def test_a_diary_with_a_step_and_a_half_is_no_episode():
    assert rules_in("Thought: Pale.\nAction: Fed them.\nObservation: Greener.\n\nThought: Dry.\nAction: Water.\n") == []


def test_a_response_in_a_tools_output_ends_nothing():
    assert rules_in(STEPS.replace("A mammal.", "HTTP 200\nResponse: A mammal.") + END, "agent.log") == []
