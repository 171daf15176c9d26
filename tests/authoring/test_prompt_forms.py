"""The form at the end of a prompt, filled in as the prompt says, passes."""

import re

import pytest

from helpers import rules_in
from thoughtlint.authoring.prompt import prompt
from thoughtlint.grammar.builtin import builtin

ROWS = ["Index|5|4|4|5|4|4.45", "Cache|3|3|3|4|5|3.35", "Cookies|2|4|2|2|5|2.80"]


def filled(name, answers):
    form = prompt(builtin(name), {}).rpartition("without the fence")[2].split("\n", 3)[3].rpartition("```")[0]
    left = iter(answers.split("|"))
    text = re.sub(r"\[TODO:[^\]]*\]", lambda _: next(left), form)
    assert next(left, None) is None
    return text


@pytest.mark.parametrize(
    ("signals", "score", "tier", "ledger", "used", "allocated"),
    [
        ("one module; no graph", "1 × 1.5 = 1.5, rounded down to 1", 1, "No calls", 0, 9),
        ("two modules; no graph", "3 (2 × 1.5)", 1, "No calls", 0, 9),
        ("a migration; no graph", "3 × 1.5 = 4.5 → 4", 2, "No calls", 0, 14),
        ("a migration (3); the graph has 300 nodes (3)", "3 + 3 = 6", 3, "GGN ¦ 300 nodes", 1, 21),
    ],
)
def test_deep_reasoning(signals, score, tier, ledger, used, allocated):
    answers = [
        f"{signals}|{score}|{tier}",
        "Each login scans a table|finding and ending sessions|Signing out ends a session|The table grows",
        "Add an index|Cache the lookup|Sign the cookies",
        *ROWS,
        "The build may lock the table, so it runs concurrently|Slower writes for faster reads",
        f"A, which changes least|B and C keep ended sessions alive|A load test|{ledger}",
        "Logins scan a table",
        *(f"{row}|{status}" for row, status in zip(ROWS, ["SELECTED", "Rejected", "Rejected"], strict=True)),
        "Slower writes|A lock, met by a concurrent build|Two-Way Door",
        f"{tier}|rule-based|none|{used}|{allocated}|no|none|{used}|4",
    ]
    assert rules_in(filled("deep-reasoning", "|".join(answers)).replace("¦", "|")) == []


@pytest.mark.parametrize(
    ("name", "file", "answers"),
    [
        ("react", "a.md", "Which port?|See the config|read(config)|It names a file|Open it|read(ports)|8080|8080"),
        ("madr", "a.md", "Uploads fill the disks|Object store|Database|Object store|it grows by itself"),
        ("mcp-sequential-thinking", "a.jsonl", "The cache is cold|So warm it at start"),
        ("decision-matrix", "a.md", "Cost|Speed|Safety|Buy|4|4|4|4|Build|2|2|2|2|Rent|3|3|3|3"),
        (
            "stepwise-thinking",
            "a.md",
            "A slow build|Build in a minute|simple|Time it|Cache it|Find the slow part|Profile|Downloads|high|"
            "One slow part|Downloads|yes|high|Skip downloads|Add a cache|50 seconds|high|A minute|50 seconds|yes|high|"
            "Cache the downloads|high",
        ),
    ],
)
def test_the_shorter_forms(name, file, answers):
    assert rules_in(filled(name, answers), file) == []
