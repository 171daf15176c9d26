"""The work on one run grows with its size, and no faster. Work is counted in calls, which no other process disturbs."""

import re
from cProfile import Profile
from itertools import product

import pytest

import thoughtlint

SMALL, LARGE = 210, 630
NAMES = ["".join(letters) for letters in product("bdgkp", "aiou", "lmnrv", "aiou", "fkx")]


def block(phase, body):
    return f"[THINKING]\nPHASE: {phase}\n{body}\n[/THINKING]\n\n"


def grown(shape, count):
    """What stands in «» is repeated, with a new number for `{n}` and a new word for `{w}`."""

    def repeated(part):
        return "".join(part[1].replace("{n}", str(at + 1)).replace("{w}", NAMES[at]) for at in range(count))

    return re.sub(r"«(.*?)»", repeated, shape, flags=re.S)


PLAN = block("SYNTHESIZE", "Ship it.")
MATRIX = "| Approach | Blast Radius | Security | Total |\n|---|---|---|---|\n«| {w} | 4 | 4 | 2.0 |\n»\n"
PHASE_2, SUMMARY = "## Phase 2: Divergent Exploration & Scoring\n", "## Deep Reasoning Summary (CoT)\n"
CHAIN = "reasoning_chain:\n  stages:\n"
INVENTORY = (
    "  - protocol: AS\n    output:\n      unified_inventory:\n«      - {id: {w}, epistemic_status: ungrounded}\n»"
)
SHAPES = {
    "items.md": block("DECOMPOSE", "«{n}. {w}\n»") + block("REASON", "«{n}. Re{w}: a\n»"),
    "missing.md": block("VALIDATE", "«✓ {w}\n»\nMissing requirements found:\n«- Re{w}\n»") + PLAN,
    "remedies.md": block("VALIDATE", "✗ Signed\n«Fix: {w}\n»") + PLAN,
    "requirements.md": "---\nrequirements:\n«  - Re{w}\n»---\n" + block("VALIDATE", "«✓ {w}\n»"),
    "titles.md": block("DECOMPOSE", "«- Parse {w} files\n»") + block("REASON", "«- Parse big {w} files: a\n»"),
    "answers.md": block("DECOMPOSE", "«- Parse {w}\n»") + "«" + block("REASON", "- Parse re{w}: a") + "»",
    "passes.md": "«" + block("REASON", "Sign re{w}.") + block("VALIDATE", "✗ Sign {w} {n}") + "»" + PLAN,
    "ids.md": "---\nrequirements:\n«  - REQ-{n} Export {w}\n»---\n" + block("VALIDATE", "«✓ Export re{w} REQ-0\n»"),
    "thoughts.md": "Goal: a\nExtraction: b\n«Exception: {w}\n»Synthesis: «Re{w} »\n",
    "scales.md": "| Option | Cost (60%) | Speed (40%) | Total |\n|---|---|---|---|\n«| {w} | 1/{n} | 1 | 3/{n} |\n»",
    "columns.md": "| Aim | Weight |« Score | Weighted |»\n|---|---|«---|---|»\n| Cost | 60% |« 4 | 7.7 |»\n"
    "| Speed | 40% |« 4 | 9.1 |»\n| Total | |« | 4.1 |»\n",
    "approaches.md": PHASE_2 + MATRIX + SUMMARY + MATRIX,
    "notices.md": SUMMARY + "«## Phase 3: Red-Team & Stress Testing\n> PHASE SKIPPED: Reason: {w}\n\n»",
    "ledger.md": SUMMARY + "### MCP Results Ledger\n«- GQ | {w}\n- {w}\n»",
    "edges.yaml": CHAIN + "«  - protocol: TA\n  - protocol: DF\n»",
    "parallel.yaml": CHAIN + "  - parallel:\n«    - protocol: TA\n»  - parallel:\n«    - protocol: DF\n»",
    "adapters.yaml": CHAIN + "«  - {adapter: bifurcating, max_invocations: {AC: 1}}\n»",
    "merges.yaml": CHAIN
    + INVENTORY
    + "«  - {protocol: DF, input: {assumptions: [a]}}\n  - merge: {coverage_gaps: []}\n»",
    "ranks.yaml": CHAIN + "  - protocol: TA\n    output:\n      weighted_criteria:\n«        {w}: 1\n»"
    "      score_matrix:\n«        {w}: {ranks: {a: 1}, total: 1}\n»",
    "pipeline.yaml": "pipeline_id: a\nsteps:\n«- {name: {w}, complexity: 5}\n»thinking_traces:\n«- {step: re{w}}\n»",
}


# Each of these phases gets a fix, which looks for its numbers or items in the others.
TO_FIX = [
    "«[THINKING]\nPHASE: DECOMPOSE\n[/THINKING]\n»",
    "«[THINKING]\nPHASE: REASON\n[/THINKING]\n»",
    "Thought: a\nAction: b\nObservation: c\nThought: d\nAction: e\nObservation: f\n«Thought: {w}\n»",
]


def calls_to(work, text, name):
    profile = Profile()
    profile.runcall(work, text, name)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("name", SHAPES)
def test_work_grows_in_step_with_the_run(name):
    # Every protocol is asked about a long data file, and only some about a short one. So make them all long.
    shape = SHAPES[name] + f"\n# {'x' * 20_000}\n" * name.endswith(".yaml")
    assert "internal-error" not in {found.rule for found in thoughtlint.check(grown(shape, 3), name)}
    small, large = (calls_to(thoughtlint.check, grown(shape, count), name) for count in (SMALL, LARGE))
    assert 1.5 < large / small < 1.2 * LARGE / SMALL


@pytest.mark.parametrize("shape", TO_FIX, ids=["lists", "answers", "numbers"])
def test_fixing_grows_in_step_with_the_run(shape):
    assert thoughtlint.fix(grown(shape, 3)).count("[TODO") >= 3
    small, large = (calls_to(thoughtlint.fix, grown(shape, count), "notes.md") for count in (SMALL, LARGE))
    assert 1.5 < large / small < 1.1 * LARGE / SMALL
