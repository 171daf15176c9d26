"""LangChain's verbose logs, with their colours and without."""

import json
import re

import pytest

import thoughtlint
from helpers import check
from thoughtlint.transcripts.reading import read_text

ENTER = "\n\n\x1b[1m> Entering new AgentExecutor chain...\x1b[0m\n"
FINISH = "\n\n\x1b[1m> Finished chain.\x1b[0m\n"
FAULTY = "\n[THINKING]\nPHASE: DECOMPSE\n[/THINKING]\n"


def model(words):
    return f"\x1b[32;1m\x1b[1;3m{words}\x1b[0m"


def glued(output):
    return f"\x1b[36;1m\x1b[1;3m{output}\x1b[0m"


def observed(output="A mammal."):
    return f"\nObservation: {glued(output)}\nThought:"


def search(words):
    return model(f" I must look up {words}.\nAction: Search\nAction Input: {words}")


def in_json(action, words, form="{}"):
    return model(form.format(json.dumps({"action": action, "action_input": words}, indent=4)))


ANSWER = model(" I know it now.\nFinal Answer: Fish.")


@pytest.fixture(params=["coloured", "plain", "windows"])
def saved(request):
    return {
        "coloured": str,
        "plain": lambda text: re.sub(r"\x1b\[[\d;]*m", "", text),
        "windows": lambda text: text.replace("\n", "\r\n"),
    }[request.param]


def test_a_repeated_action(saved):
    log = "Starting." + ENTER + (search("otters") + observed()) * 2 + ANSWER + FINISH
    assert check(saved(log), "action-repeated = Action:", path="agent.log")[0].line == 9


def test_a_crash_ends_its_chain(saved):
    crashed = ENTER + search("otters") + observed() + search("holts")
    log = crashed + ENTER + search("holts") + observed() + ANSWER + FINISH + "Thought: A stray print.\n" + crashed
    check(saved(log), path="agent.log")
    assert [turn.is_draft for turn in read_text(saved(log)).turns] == [True, False, True]


@pytest.mark.parametrize("form", ["{}", "\nAssistant: ```json\n{}\n```", "I must look.\n```\n{}\n```"])
def test_actions_in_json(saved, form):
    look, answer = in_json("Search", "otters", form) + observed(), in_json("Final Answer", "Fish.", form)
    check(saved(ENTER + look + answer + FINISH), path="agent.log")
    check(saved(ENTER + look + look + answer + FINISH), "action-repeated = {", path="agent.log")


def test_a_result_that_is_glued_on(saved):
    check(
        saved(ENTER + search("otters") + glued("A mammal.") + search("holts") + glued("A den.") + ANSWER + FINISH),
        path="agent.log",
    )


def test_colours_tell_a_glued_result_from_the_input():
    log = ENTER + search("otters") + glued("A mammal.") + search("otters") + glued("Again.") + ANSWER + FINISH
    check(log, "action-repeated = Action:", path="agent.log")


def test_paging_is_no_repeat(saved):
    pages = "".join(search("otters") + observed(f"(Result {n}/2) A mammal.") for n in (1, 2))
    check(saved(ENTER + pages + ANSWER + FINISH), path="agent.log")


@pytest.mark.parametrize("output", ["", FAULTY])
def test_a_tools_output_is_not_read(saved, output):
    log = saved(ENTER + search("otters") + observed(output) + ANSWER + FINISH)
    check(log, path="agent.log")
    assert not any("THINKING" in said.text for turn in read_text(log).turns for said in turn.texts)


def test_a_chain_within_a_tool(saved):
    inner = ENTER.replace("AgentExecutor", "LLMMathChain") + model(FAULTY) + FINISH
    log = ENTER + search("otters") + inner + observed() + search("otters") + observed() + ANSWER + FINISH
    check(saved(log), "action-repeated = Action:", path="agent.log")


def test_an_agent_that_calls_tools_natively():
    call = model("\nInvoking: `search` with `{'query': 'otters'}`\n\n\n") + glued(FAULTY)
    (turn,) = read_text(ENTER + call + model("Fish.") + FINISH).turns
    assert ([said.text for said in turn.texts], [call.name for call in turn.calls]) == (["Fish."], ["search"])


def test_a_log_is_never_fixed():
    log = ENTER + search("otters") + observed() + search("holts") + observed() + model(" I give up.") + FINISH
    check(log, "run-unfinished = Thought:", path="agent.log")
    assert thoughtlint.fix(log, "agent.log", unsafe=True) == log


def test_a_markdown_document_that_quotes_a_log_is_still_checked():
    assert thoughtlint.check(f"{FAULTY}{ENTER}{ANSWER}{FINISH}", "notes.md")
