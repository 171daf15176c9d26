"""However long a list is, each of its items is judged, or the run says that it was not."""

import random
from itertools import product

import pytest

import thoughtlint
from helpers import rules_in
from thoughtlint.text.overlap import StemIndex

NAMES = ["".join(letters) for letters in product("bdgkp", "aiou", "lmnrv", "aiou", "fkx")]
MANY = NAMES[:450]


def block(phase, lines):
    return "\n".join(["[THINKING]", f"PHASE: {phase}", *lines, "[/THINKING]\n\n"])


PLAN = block("SYNTHESIZE", ["Ship it."])


def reported(text, rule):
    findings = thoughtlint.check(text)
    assert not {"limit-exceeded", "internal-error"} & {found.rule for found in findings}
    return [found.message.split('"')[1] for found in findings if found.rule == rule]


def test_a_failure_behind_many_passes():
    passes = [block("VALIDATE", [f"✗ {name} → adding it"]) for name in MANY]
    text = block("VALIDATE", ["✗ Payloads are signed"]) + "".join(passes) + PLAN
    assert reported(text, "check-unresolved") == ["Payloads are signed"]
    assert reported(text.replace(PLAN, block("VALIDATE", ["✓ Payloads are signed"]) + PLAN), "check-unresolved") == []


def test_a_failure_after_many_others():
    text = block("VALIDATE", [*(f"✗ {name} → adding it" for name in MANY), "✗ Payloads are signed"]) + PLAN
    assert reported(text, "check-unresolved") == ["Payloads are signed"]


def test_a_missing_requirement_after_many_that_repeat_a_check():
    lines = [*(f"✓ {name}" for name in MANY), "", "Missing requirements found:", *(f"- {name}" for name in MANY)]
    assert reported(block("VALIDATE", [*lines, "- Signing"]) + PLAN, "check-unresolved") == ["Signing"]


def test_the_last_of_many_requirements():
    wanted = [f"The service exports {name}" for name in MANY]
    front = "\n".join(["---", "requirements:", *(f"- {text}" for text in wanted), "- Payloads are signed", "---\n"])
    text = front + block("VALIDATE", [f"✓ {text}" for text in wanted])
    assert reported(text, "requirement-unchecked") == ["Payloads are signed"]


@pytest.mark.parametrize("entry", ["- Parse {} files: a", "- How to parse big {} files: a", "1. {}: a"])
def test_one_of_many_titles(entry):
    items = block("DECOMPOSE", [f"- Parse {name} files" for name in MANY])
    text = items + block("REASON", [entry.format(name) for name in MANY if name != MANY[300]])
    assert reported(text, "sub-problem-unaddressed") == [f"Parse {MANY[300]} files"]


@pytest.mark.parametrize("entry", ["- {name}: a", "{number}. Yes"])
def test_many_phases_that_each_answer_one_item(entry):
    items = block("DECOMPOSE", [f"{number}. {name}" for number, name in enumerate(MANY, 1)])
    answers = [block("REASON", [entry.format(name=name, number=number)]) for number, name in enumerate(MANY, 1)]
    del answers[300]
    assert reported(items + "".join(answers), "sub-problem-unaddressed") == [MANY[300]]


def test_a_long_range_of_hypotheses():
    guesses = block("HYPOTHESIZE", [f"H{number}: {name}" for number, name in enumerate(NAMES[:71], 1)])
    assert reported(guesses + block("VERIFY", ["H1–H70: rejected"]), "hypothesis-unverified") == [NAMES[70]]


def shuffled_words(seed):
    """Each line shares a word with most of the others, and half its words with hardly any."""
    pick = random.Random(seed).sample
    return [" ".join(["export", *pick(NAMES[:90], 7)]) for _ in range(700)]


def test_titles_too_alike_to_compare_are_reported():
    items, entries = ([f"- {line}" for line in shuffled_words(seed)] for seed in (1, 2))
    assert "limit-exceeded" in rules_in(block("DECOMPOSE", items) + block("REASON", entries))


def test_requirements_too_alike_to_compare_are_reported():
    front = "\n".join(["---", "requirements:", *(f"- {line} up down left" for line in shuffled_words(1)), "---\n"])
    assert "limit-exceeded" in rules_in(front + block("VALIDATE", [f"✓ {line}" for line in shuffled_words(2)]))


@pytest.mark.parametrize(("cycles", "said"), [(20, False), (21, True)])
def test_more_cycles_than_are_shown(cycles, said):
    steps = "".join(f"{number}. Go — depends on: {number}\n" for number in range(1, cycles + 1))
    found = rules_in(f"## DECOMPOSE\n\n**Goal**: Size it.\n\n**Complexity**: simple\n\n**Steps**:\n{steps}")
    assert (found.count("reference-invalid"), "limit-exceeded" in found) == (20, said)


def test_the_index_finds_the_overlaps_that_comparing_all_would():
    chance = random.Random(0)

    def text():
        return {*chance.sample(NAMES[:5], chance.randrange(4)), *chance.sample(NAMES[5:200], chance.randrange(3))}

    texts = [text() for _ in range(150)]
    index = StemIndex(texts)
    for wanted, start in ((text(), chance.randrange(150)) for _ in range(300)):
        for measure in (lambda shared, _: shared, lambda shared, size: shared / size):
            best, found = (
                max((measure(len(wanted & other), len(other)) for other in others if other), default=0)
                for others in (texts[start:], index.near(wanted, start))
            )
            assert found == best
