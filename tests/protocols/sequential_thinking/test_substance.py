"""An honest paraphrase passes, and an entry that says nothing does not."""

import pytest

import thoughtlint
from helpers import example

LAST_CHECK, LAST_STEP = "✓ Support can replay an event\n", "replay command\n"
OPEN, DOUBTFUL = [("check-unresolved", "error")], [("check-unresolved", "info")]
UNCONCLUDED = [("field-missing", "warning")]


def found_in(text, path="notes.md"):
    findings = thoughtlint.check(text, path)
    return [(found.rule, found.level) for found in findings if found.rule != "trade-off-missing"]


def standard(changes=None):
    return example("standard.md", changes)


def failing(lines, step=""):
    return standard({LAST_CHECK: f"{LAST_CHECK}{lines}\n", LAST_STEP: LAST_STEP + (step and f"4. {step}\n")})


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("check", ["✗ R4 Owners hear when we give up", "✗ Owners hear when we give up"])
@pytest.mark.parametrize(
    "remedy",
    [
        "Resolving 4: mail the account.",
        "Resolving 4: mail the account. Now ✓.",
        "**Fix for #4:** mail the account.",
        "- Resolving check 4 — mail the account.",
        "Resolving the ✗ item: mail the account.",
        "Resolution: mail the account.",
        "Resolutions:\n- Mail the account.",
    ],
)
def test_a_remedy_in_a_line_of_its_own(check, gap, remedy):
    assert found_in(failing(f"{check}\n✓ Order is kept{gap}{remedy}\n")) == []


@pytest.mark.parametrize("remedy", ["Resolving 5: mail the account.", "Resolving R5: mail the account."])
def test_a_remedy_line_mends_only_the_check_that_it_names(remedy):
    text = failing(f"✗ R4 Payloads are signed\n✗ R5 Owners hear when we give up\n{remedy}\n")
    [found] = thoughtlint.check(text, "notes.md")
    assert found.message.startswith('"Payloads are signed" failed')


@pytest.mark.parametrize(
    "remark",
    [
        " → ignore",
        " → ignoring this for now",
        " — won't fix",
        ": we will skip it",
        " → accepted",
        " → payloads are signed",
        "\n\nResolving 4: ignore it.\n",
    ],
)
def test_waving_a_failure_away_is_no_remedy(remark):
    assert found_in(failing(f"✗ Payloads are signed{remark}")) == OPEN


@pytest.mark.parametrize(
    "remark",
    [
        " → ignore, as the network is private",
        " — ignoring it because no merchant asks",
        " → accepted: the link is a VPN",
        " → ignore those that lack a valid HMAC",
        " → sign payloads",
    ],
)
def test_a_reason_makes_it_one(remark):
    assert found_in(failing(f"✗ Payloads are signed{remark}")) == []


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("Payloads are signed", OPEN),
        ("Known issue: payloads are signed.", OPEN),
        ("Ignore R4", OPEN),
        ("Write tests for the worker", OPEN),
        ("Sign payloads", []),
        ("Add an HMAC header (R4)", []),
        ("Add an HMAC header", DOUBTFUL),
    ],
)
def test_what_a_step_of_the_plan_does_for_a_failure(step, expected):
    assert found_in(failing("✗ R4 Payloads are signed", step)) == expected


def test_one_spare_step_cannot_mend_two_failures():
    assert found_in(failing("✗ Payloads are signed\n✗ Owners are told", "Add an HMAC header")) == OPEN * 2


CLASH = "the table holds events for good, but policy forbids card data after 30 days"


@pytest.mark.parametrize("written", [f"found: {CLASH}", f"found:\n- {CLASH}", f"found:\n{CLASH}"])
def test_a_contradiction_that_nothing_takes_up(written):
    changes = {"found: None": written}
    assert found_in(standard(changes)) == [("check-unresolved", "warning")]
    assert found_in(standard(changes | {LAST_STEP: f"{LAST_STEP}4. Purge card data after 30 days\n"})) == []
    assert found_in(thoughtlint.fix(standard(changes), "notes.md", unsafe=True)) == [("placeholder-left", "warning")]


@pytest.mark.parametrize(
    "written",
    [
        "None that I can see",
        "I looked and found none",
        "the choices are consistent",
        f"{CLASH} → strip it",
        f"{CLASH}; policy wins",
        f"{CLASH}\nResolution: strip it first",
    ],
)
def test_what_is_no_open_contradiction(written):
    assert found_in(standard({"found: None": f"found: {written}"})) == []


def test_a_contradiction_in_a_trace():
    text = example("trace.yaml", {"  synthesize:": f"    contradictions: ['{CLASH}']\n  synthesize:"})
    assert found_in(text, "trace.yaml") == [("check-unresolved", "warning")]


@pytest.mark.parametrize(
    ("listed", "levels"),
    [
        ("Delivery is guaranteed, Duplicates are recognisable, Operators may resend", ["info"] * 3),
        ("No event is lost, Merchants can spot a repeat, Operators may resend", ["info"]),
        ("No event is lost, Merchants can spot a repeat, Support can replay, Secrets rotate", ["warning"]),
    ],
)
def test_a_requirement_that_a_spare_check_may_be_for(listed, levels):
    text = f"---\nrequirements: [{listed}]\n---\n{standard()}"
    assert found_in(text) == [("requirement-unchecked", level) for level in levels]


@pytest.mark.parametrize(
    ("stated", "name"),
    [
        ("Requirements: **R1** durable, **R2** idempotent, **R3** audited.", "R"),
        ("## Requirements\n\n- REQ-1: durable\n- REQ-2: idempotent\n- REQ-3: audited", "REQ-"),
        ("The spec requires durability (§1), idempotence (§2) and an audit (§3).", "§"),
    ],
)
def test_requirements_that_the_text_lists_by_id(stated, name):
    def checking(checks):
        return f"{stated}\n\n" + standard({"✓ No event…an event\n": checks.replace("@", name)})

    assert found_in(checking("✓ @1 holds\n✓ @2 holds\n")) == [("requirement-unchecked", "warning")]
    assert found_in(checking("✓ @1–@3 hold\n")) == []
    assert found_in(checking("✓ All of them hold\n")) == []


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("H2: I did not look at this.", UNCONCLUDED),
        ("H2: not yet confirmed", UNCONCLUDED),
        ("H2: The batch size was lowered", UNCONCLUDED),
        ("H2: the setting lives in export.toml", UNCONCLUDED),
        ("H2: The batch size was not lowered", []),
        ("H2: ✗ still 5000", []),
        ("H2: inconclusive; the history is gone", []),
        ("H2: still 5000\n  Verdict: wrong", []),
        ("The size of a batch is what it always was.", [("hypothesis-unverified", "info")]),
        ("- Chunking: as it always was", [("hypothesis-unverified", "info")]),
    ],
)
def test_a_verdict(written, expected):
    assert found_in(example("research.md", {"H2: rejected…5000": written})) == expected


def test_a_caption_judges_the_hypotheses_under_it():
    body = "Confirmed:\n- H1: migration 0412 did it\n\nRejected:\n- H2: the setting is 5000\n- H3: lag is two seconds"
    assert found_in(example("research.md", {"H1: confirmed…two seconds": body})) == []


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("\n   - Queue: easy, but expires\n   - Table: lasts, but grows", UNCONCLUDED),
        ("\n   - Option A: a queue\n   - Option B: a table", UNCONCLUDED),
        (" a queue is easy but expires; a table lasts but grows.", UNCONCLUDED),
        (" the options are a queue, a table or a bucket.", UNCONCLUDED),
        (" a queue or a table. Hard to say.", UNCONCLUDED),
        (" a table\n   - Queue: easy, but expires\n   - Table: lasts, but grows", []),
        ("\n   - Queue: easy, but expires\n   - Table (chosen): lasts, but grows", []),
        ("\n   - Queue: easy, but expires\n   - Table: lasts, but grows\n   The table it is.", []),
        ("\n   - Queue: easy, but expires\n   - Table: lasts, but grows. Table.", []),
        ("\n   - Bodies: in a table\n   - Headers: in a column", []),
        (" a queue is easy but expires; a table lasts but grows. Table.", []),
    ],
)
def test_a_choice(written, expected):
    text = standard({"\n   - Queue…→ Table": written})
    assert found_in(text) == expected
    assert "field-missing" not in dict(found_in(thoughtlint.fix(text, "notes.md", unsafe=True)))


def test_front_matter_and_the_assessment_give_one_complexity():
    assert found_in(f"---\ncomplexity: 3\n---\n{example('lightweight.md')}") == []
    assert found_in(f"---\ncomplexity: 8\n---\n{example('lightweight.md')}") == [("complexity-mismatch", "warning")]


@pytest.mark.parametrize(
    ("factor", "is_high"),
    [
        ("- Risk: backups may stop (high)", True),
        ("- **Risk:** High", True),
        ("| Risk | backups may stop | high |", True),
        ("The scope is small, and the risk is high.", True),
        ("- Clarity: the ticket is exact (high)", False),
        ("- Risk: not high", False),
        ("- Scope: high-level flags (low)", False),
        ("- Risk: low, confidence (high)", False),
    ],
)
def test_a_trivial_task_has_no_high_factor(factor, is_high):
    text = example("lightweight.md", {"- Risk…(medium)": factor, "3 → Lightweight": "2"})
    assert found_in(text) == [("complexity-mismatch", "warning")] * is_high


@pytest.mark.parametrize(
    ("tasks", "levels"),
    [("- Check the role\n- Write each to a journal\n", ["info"] * 2), ("- Check the role\n", ["error"] * 2)],
)
def test_a_teams_item_is_in_doubt_only_where_each_has_a_spare_entry(tasks, levels, tmp_path):
    (tmp_path / "thoughtlint.toml").write_text('grammars = ["team.yaml"]\n')
    (tmp_path / "team.yaml").write_text(
        "format: 1\nname: plan\nphases:\n  Needs:\n    lists:\n      needs: {ids: [R]}\n"
        "  Tasks:\n    lists:\n      tasks: {covers: needs}\n"
    )
    text = f"## Needs\n\n- R1: Export as CSV\n- R2: Admins only\n- R3: Logged\n\n## Tasks\n\n- Export as CSV\n{tasks}"
    findings = thoughtlint.check(text, tmp_path / "plan.md")
    assert [found.level for found in findings] == levels
    assert all("its ID" in found.message for found in findings)


@pytest.mark.parametrize(
    ("lines", "step", "expected"),
    [
        ("✗ Payloads are signed\n\nThe failed check is resolved by an HMAC header.\n", "", []),
        ("✗ Payloads are signed\n  An HMAC header is cheap. ✓", "", []),
        ("✗ Payloads are signed — an HMAC header", "Send an HMAC header with each delivery", []),
        ("✗ Payloads are signed → adding an HMAC\nMissing requirements: authenticity, now covered", "", []),
        ("✗ Payloads are signed → adding an HMAC\nMissing requirements: authenticity", "", DOUBTFUL),
        ("✗ Payloads are signed → adding an HMAC\nMissing requirements: signed payloads, audit", "", OPEN),
    ],
)
def test_remedies_in_other_styles(lines, step, expected):
    assert found_in(failing(lines, step)) == expected


@pytest.mark.parametrize(
    ("checks", "expected"),
    [
        ("- No event is lost: met\n- Order is kept — satisfied by the lease", []),
        ("- [OK] No event is lost\n- [OK] Order is kept", []),
        ("| Requirement | Met? |\n|---|---|\n| No event is lost | Yes |\n| Payloads are signed | No |", OPEN),
        ("- No event is lost: met\n- Payloads are signed: not met", OPEN),
    ],
)
def test_checks_that_are_marked_in_words(checks, expected):
    assert found_in(standard({"✓ No event…an event": f"\n{checks}\n"})) == expected


def test_numbered_checks_answer_requirements_by_their_place():
    text = standard({"✓ No event…an event": "✓ Requirement 1 holds\n✓ R2 holds"})
    assert found_in(f"---\nrequirements: [Durable, Idempotent]\n---\n{text}") == []
    assert found_in(f"---\nrequirements: [Durable, Idempotent, Fast]\n---\n{text}") == [
        ("requirement-unchecked", "warning")
    ]


def test_one_word_of_a_long_failure_may_be_in_the_plan_by_chance():
    failure = "A burst of retries can flood a merchant"
    assert found_in(failing(f"✗ {failure}")) == DOUBTFUL
    assert found_in(failing(f"✗ {failure}", failure)) == OPEN
    assert found_in(failing(f"✗ {failure}", "Cap each burst, so that none floods")) == []


def test_options_at_the_margin_are_no_spare_entries():
    text = standard({"2. Duplicate deliveries:…→ At least once\n": ""}).replace("\n   ", "\n")
    assert found_in(text) == [("sub-problem-unaddressed", "error")]
    assert found_in(standard({"   → Table\n": ""}).replace("\n   ", "\n")) == UNCONCLUDED
