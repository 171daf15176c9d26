"""The shortcut at a stop never passes a reply that the engine would fault."""

import random
import re

import pytest

from case_files import CASES
from helpers import ROOT
from thoughtlint.agents.hook_idle import THINKING_TOOL, is_plain, is_prose
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.texts import Text
from thoughtlint.grammar.builtin import builtins
from thoughtlint.syntax.formats import Format
from thoughtlint.transcripts.model import Turn

EXAMPLES = [*(ROOT / "examples").rglob("*.md"), *(ROOT / "tests" / "cases").rglob("*.md")]
DOCUMENTS = sorted(
    {*(path.read_text("utf-8") for path in EXAMPLES), *(c.text for c in CASES if c.name.endswith(".md"))}
)
RESTYLINGS = [
    lambda line: line,
    lambda line: line.replace("*", "").lstrip("# "),
    lambda line: line.replace("*", "").lstrip("# ").capitalize(),
    lambda line: line.lstrip("# ").capitalize() + ".",
    lambda line: line.lstrip("# ").capitalize() + ":",
    lambda line: "- " + line.replace("*", "").lstrip("#- "),
    lambda line: line.replace(":", "."),
    lambda line: line.replace(":", " of the whole task:"),
    lambda line: re.sub(r"^#+ (.*)", r"**\1**", line),
    lambda line: re.sub(r"^#+ (.*)", r"\1.\n---", line),
    lambda line: re.sub(r"→|->", "+", line),
    lambda line: line.replace("[THINKING]", "```").replace("[/THINKING]", "[/THINKING]\n```"),
    lambda line: "> " + line,
]


def replies(chance):
    lines = chance.choice(DOCUMENTS).splitlines()[:300]
    start = chance.choice([0, chance.randrange(len(lines) + 1)])
    for _ in range(chance.randrange(3)):
        lines = list(map(chance.choice(RESTYLINGS), lines))
    yield "\n".join(lines)
    yield "\n".join(lines[start : start + chance.randrange(1, 30)])
    yield chance.choice(["\n", "\n\n"]).join(filter(is_prose, lines))


@pytest.mark.parametrize("seed", range(4))
def test_what_is_passed_holds_no_reasoning(seed):
    chance, checker = random.Random(seed), Checker("", Format.MARKDOWN)
    passed = [reply for _ in range(250) for reply in replies(chance) if is_plain(Turn(), reply)]
    assert len(passed) > 100
    assert [reply for reply in passed if checker.check_text(Text(reply)).holds_reasoning] == []


def test_no_document_with_reasoning_is_passed():
    checker = Checker("", Format.MARKDOWN)
    passed = (text for text in DOCUMENTS if is_plain(Turn(), text))
    assert [text for text in passed if checker.check_text(Text(text)).holds_reasoning] == []


def test_a_call_that_carries_a_thought_is_never_passed():
    tools = [tool for grammar in builtins() if grammar.data for tool in grammar.data.tools]
    assert tools and all(THINKING_TOOL in tool.lower() for tool in tools)
    turn = Turn()
    turn.call(f"mcp__server__{tools[0]}", {"path": "a.py"}, None)
    assert not is_plain(turn, "Done.")
