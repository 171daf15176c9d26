"""Blocks that each stand in a code fence."""

import re

import pytest

import thoughtlint
from helpers import check, example
from thoughtlint.engine.fenced_blocks import EditedText, unfenced_blocks
from thoughtlint.grammar.builtin import builtins
from thoughtlint.ide.snippets import to_snippet
from thoughtlint.writing.drafts import todo

BLOCK = re.compile(r"\[THINKING\].*?\[/THINKING\]", re.S)
DECOMPOSE, REASON, VALIDATE, SYNTHESIZE = BLOCK.findall(example("standard.md"))[-4:]


def fenced(*blocks, opening="```text", between="\n\n"):
    closing = opening.rstrip("tex")
    return between.join(f"{opening}\n{block}\n{closing}" for block in blocks) + "\n"


def rules(text, path="notes.md"):
    return [found.rule for found in thoughtlint.check(text, path)]


@pytest.mark.parametrize("opening", ["```", "```text", "~~~", "````"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_reply_of_fenced_blocks_is_read_and_fixed_in_its_style(opening, newline):
    blocks = fenced(DECOMPOSE, SYNTHESIZE, opening=opening, between="\n\nOn to the next part.\n\n")
    assessed = "[THINKING]\nPHASE: COMPLEXITY_ASSESSMENT\nTask: retries\nAssessment: Complexity 6\n[/THINKING]"
    text = f"# Retries\n\n{fenced(assessed, opening=opening)}\n{blocks}\nSo we retry.\n\n```py\nretry()\n```\n"
    text = text.replace("\n", newline)
    assert "phase-skipped" in rules(text)
    fixed = thoughtlint.fix(text, unsafe=True)
    assert set(rules(fixed)) == {"placeholder-left"}
    assert fixed.count(f"{opening}{newline}[THINKING]") == fixed.count(f"[/THINKING]{newline}{opening[:3]}") == 5


def test_a_whole_run_passes_in_one_fence_or_many_and_with_a_fence_forgotten():
    for text in (
        fenced(DECOMPOSE, REASON, VALIDATE, SYNTHESIZE),
        fenced("\n\n".join([DECOMPOSE, REASON, VALIDATE, SYNTHESIZE])),
        f"{fenced(DECOMPOSE, REASON, VALIDATE)}\n{SYNTHESIZE}\n",
    ):
        check(text)
        assert rules(text.replace("PHASE: REASON", "PHASE: REASN")) == ["phase-unknown"]


def test_a_block_moves_with_its_fence():
    moved = thoughtlint.fix(fenced(DECOMPOSE, VALIDATE, REASON, SYNTHESIZE), unsafe=True)
    assert moved == fenced(DECOMPOSE, REASON, VALIDATE, SYNTHESIZE)


def test_a_block_is_closed_inside_its_fence():
    whole = fenced(DECOMPOSE, REASON, VALIDATE, SYNTHESIZE, between="\n\nThat settles this part.\n\n")
    assert thoughtlint.fix(whole.replace("\n[/THINKING]", "", 1), unsafe=True) == whole


def test_code_inside_a_fenced_block_does_not_end_it():
    plan = SYNTHESIZE.replace("[/THINKING]", "```sql\nSELECT 1;\n```\n[/THINKING]")
    assert rules(fenced(DECOMPOSE, REASON, VALIDATE, plan)) == rules(fenced(DECOMPOSE, REASON, VALIDATE, SYNTHESIZE))


@pytest.mark.parametrize(
    "page",
    [
        f"## Example\n\n{fenced(DECOMPOSE, VALIDATE)}",
        f"Write it like this:\n\n{fenced(REASON)}",
        f"{'Ein Absatz über das Verfahren. ' * 60}\n\n{fenced(DECOMPOSE, VALIDATE)}",
        f"{fenced(REASON)}\n{'A paragraph on the method. ' * 20}\n",
        f"`````markdown\n{fenced(DECOMPOSE, VALIDATE)}`````\n",
        fenced(*(f"[THINKING]\nPHASE: {name}\n<what goes here>\n...\n[/THINKING]" for name in ("REASON", "VALIDATE"))),
        fenced(f"[THINKING]\nPHASE: REASON\n1. {todo('an answer')}\n[/THINKING]"),
    ],
)
def test_a_page_that_quotes_blocks_is_left_alone(page):
    assert rules(page) == []


def test_agent_instructions_are_left_alone():
    assert rules(fenced(DECOMPOSE, VALIDATE), "AGENTS.md") == []


@pytest.mark.parametrize(
    "name",
    ["<DECOMPOSE|REASON|VALIDATE|SYNTHESIZE>", "<DECOMPOSE|REASON|…>", "DECOMPOSE | REASON | VALIDATE", "<name>"],
)
def test_a_choice_of_names_is_a_placeholder_for_the_phase_that_is_due(name):
    text = "\n\n".join([DECOMPOSE, REASON.replace("PHASE: REASON", f"PHASE: {name}"), VALIDATE, SYNTHESIZE])
    check(text, f"placeholder-left @ {name}")


def test_the_snippet_of_a_whole_run_mirrors_each_title_into_its_answer():
    title, answer = todo("title"), todo("answer")
    snippet = to_snippet(f"1. {title}\n2. {title}\n\n1. {title}: {answer}\n2. {title}: {answer}\n\n1. {title}")
    assert re.findall(r"\$\{(\d+)", snippet) == ["1", "2", "1", "3", "2", "4", "5"]


def test_one_lost_fence_line_hides_no_block():
    lines = fenced(DECOMPOSE, REASON, VALIDATE.replace("VALIDATE", "VALIDTE"), SYNTHESIZE).splitlines(keepends=True)
    for at in (at for at, line in enumerate(lines) if line.startswith("```")):
        assert rules("".join(lines[:at] + lines[at + 1 :])) == ["phase-unknown"]


@pytest.mark.parametrize("typed", ["```text\n", "[THINKING]"])
def test_an_edit_that_puts_a_block_in_a_fence_is_seen(typed):
    whole = "Here is `my` reasoning.\n\n" + fenced(DECOMPOSE.replace("PHASE", "So. PHASE") + "\nMore words." * 200)
    edited, without = EditedText(builtins()), whole.replace(typed, "", 1)
    assert unfenced_blocks(whole, builtins())
    for text in (without, without + "a", without, whole, whole + "a", without, whole):
        assert edited.unfenced(text) == unfenced_blocks(text, builtins())
