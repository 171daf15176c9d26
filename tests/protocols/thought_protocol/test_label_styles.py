"""Labels in other styles, and the ways in which a change is noted under Research."""

from pathlib import Path

import pytest

import thoughtlint

THOUGHTS = [
    ("Goal", "I need to find why the kiln log has gaps."),
    ("Research", "I need to see the logger, because it writes the file."),
    ("Extraction", "From the logger, it sleeps at midnight."),
    ("Reasoning", "I should keep it awake, because firings run overnight."),
    ("Synthesis", "The logger must stay awake."),
]


def log(form: str) -> str:
    return "\n\n".join(form.format(*thought) for thought in THOUGHTS) + "\n"


def rules(text: str) -> list[str]:
    return [finding.rule for finding in thoughtlint.check(text, Path("log.md"))]


def test_a_log_with_dashes_throughout_is_read_and_has_no_slip() -> None:
    text = log("**{}** - {}")
    assert rules(text) == []
    assert "goal-missing" in rules(f"**Progress** - I opened the file.\n\n{text}")


@pytest.mark.parametrize("form", ["### Thought: {}\n{}", "{}: {}", "**{}:** {}"])
@pytest.mark.parametrize("joined", ["Progress + Synthesis", "Synthesis/Progress", "Progress and Synthesis"])
def test_a_thought_may_be_of_two_types(form: str, joined: str) -> None:
    *opening, last = log(form).split("\n\n")
    assert rules("\n\n".join([*opening, *opening[1:], last.replace("Synthesis", joined)])) == []


@pytest.mark.parametrize(
    ("note", "is_change"),
    [
        ("    edit logger.py", True),
        ('Tool call: write("logger.py")', True),
        ("I then patched the timer.", True),
        ("    read logger.py", False),
        ("Update times are in logger.py.", False),
    ],
)
def test_a_change_under_research(note: str, is_change: bool) -> None:
    text = log("{}: {}").replace("the file.", f"the file.\n\n{note}")
    assert ("research-modifies" in rules(text)) is is_change
