"""The cheap scans turn ordinary files away before anything is parsed."""

from unittest.mock import patch

import pytest

import thoughtlint
from damage import fresh_report
from thoughtlint.syntax.markdown import MarkdownDocument

THOUGHTS = "Goal: Find the leak.\n\nResearch: Which pool grows?\n\nSynthesis: The upload pool leaks.\n"
MATRIX = "| Option | Cost (60%) | Speed (40%) | Total |\n|---|---|---|---|\n| Train | 4 | 3 | 3.6 |\n"

ORDINARY = {
    "a plan's headings": "## Goals\n\nShip it.\n\n## Research notes\n\nNone.\n\n## Progress\n\n## Synthesis\n",
    "a plan's labels": "Goal: Ship it.\n\nResearch: Ask the users.\n\nProgress: Half done.\n",
    "labels in a list": "- Goal: Ship it.\n- Research: Ask the users.\n- Synthesis: They want it.\n",
    "headings about thoughts": "# Thought leadership\n\n## Thought pieces\n\n## Thought experiments\n",
    "headings about a loop": "## Thought checks\n\n## Action checks\n\n## Observation checks\n",
    "a reason in a heading": "## Reasons to move\n\n## The REASON step\n\n## Reasoning about locks\n",
    "a marker in a sentence": "Wrap each phase in `[THINKING]` and `[/THINKING]`.\n\n## [THINKING] blocks\n",
    "a heading about a claim": "## Counter-claim rules\n\nAnswer within a week.\n",
    "a quoted run": f"For example:\n\n```text\n{THOUGHTS}```\n",
    "a quoted matrix": f"For example:\n\n````\n```\n{MATRIX}```\n````\n",
    "shares of a total": "| Kind | Count |\n|---|---|\n| Open | 6 (60%) |\n| Shut | 4 (40%) |\n| Total | 10 |\n",
    "weights in words": "| Part | Weight | Result |\n|---|---|---|\n| Frame | heavy | kept |\n",
    "a run in front matter": f"---\n{THOUGHTS}---\n\nText.\n",
    "a drawn box": "| Build 100% [done 1] |\n| Tests 80% [left 4] |\n| Total |\n",
}


def is_parsed(text, path=None):
    with patch.object(MarkdownDocument, "update", autospec=True, side_effect=MarkdownDocument.update) as update:
        thoughtlint.check(text, path)
    return update.called


@pytest.mark.parametrize("text", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_file_is_not_parsed(text):
    assert not is_parsed(text)


@pytest.mark.parametrize("run", [THOUGHTS, MATRIX], ids=["thoughts", "matrix"])
@pytest.mark.parametrize(
    "frame",
    [
        "```\ncode\n```\n\n{}\n```\ncode\n```\n",
        "  ```\ncode\n```\n\n{}\n```\n",
        "```\ncode\n  ```\n\n{}\n```\n",
        "~~~\n```\n~~~\n\n{}\n```\n",
        "<!--\n```\n-->\n\n{}\n```\n",
        "<pre>\n```\n</pre>\n\n{}\n```\n",
        "---\ntitle: a\n```\n---\n\n{}\n```\n",
    ],
)
def test_a_run_between_fence_lines_that_do_not_pair_is_read(frame, run):
    assert is_parsed(frame.format(run))
    assert fresh_report(frame.format(run)).holds_reasoning


@pytest.mark.parametrize(
    "text",
    [
        "Goal: Find the leak.\n\nReserch: Which pool grows?\n\nSynthesis: The upload pool leaks.\n",
        "Goal: Find the leak.\n\nResearch: Which pool grows?\n\nSynthesys: The upload pool leaks.\n",
        "## Thought: Gaol\n\nFind it.\n\n## Thought: Reserch\n\nWhere?\n\n## Thought: Synthesys\n\nThere.\n",
    ],
)
def test_misspelt_thoughts_are_read(text):
    assert fresh_report(text).holds_reasoning


def test_a_title_is_found_with_and_for_its_ampersand():
    text = "## Step 0: Tier Detection\n\nTier 1\n\n## Phase 1: Problem Decomposition and Invariants\n\nIt leaks.\n"
    assert fresh_report(text).holds_reasoning


RECORD = "# Queue mail\n\n## Context\n\nSlow.\n\n## Decision\n\nQueue it.\n\n## Consequences\n\nLater mail.\n"


@pytest.mark.parametrize(
    ("name", "text", "parsed"),
    [
        ("handoff.md", RECORD, False),
        ("0012-queue-mail.md", RECORD, True),
        ("tasks.md", "# Tasks: Export\n\n- [ ] Write the route in 2 days\n", False),
        ("tasks.md", "# Tasks: Export\n\n- [ ] T001 Write the route\n", True),
        ("tasks.md", "# Tasks: Export\n\nAs User Story 2 says.\n", True),
        ("tasks.md", "# Tasks: [FEATURE NAME]\n", True),
        ("spec.md", "# Feature Specification: Export\n\n- **FR-D01**: It exports\n", True),
    ],
)
def test_a_file_that_its_name_and_text_rule_out_is_not_parsed(tmp_path, name, text, parsed):
    assert is_parsed(text, tmp_path / name) == parsed


@pytest.mark.parametrize("before", ["Notes\n---\n", "<!-- a -->\n", "}\n", "🎯\n", "A\n"])
@pytest.mark.parametrize("lead", ["", "🎯 ", "<!-- a --> ", "**"])
def test_labels_are_found_under_any_line_and_after_any_sign(before, lead):
    assert is_parsed("".join(f"{before}{lead}{line}\n" for line in THOUGHTS.split("\n\n")))
