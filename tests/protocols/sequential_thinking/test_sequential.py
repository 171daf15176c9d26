import re

import pytest

import thinking_styles as styles
import thoughtlint
from helpers import ROOT, check, example, rules_in
from thinking_styles import block, checks, edge_cases, entries, run, sub_problems

EDGES = "\n" + edge_cases("bullets")
CHECKS = checks("bare")


def fixed(text):
    result = thoughtlint.fix(text, "notes.md", unsafe=True)
    assert {found.rule for found in thoughtlint.check(result, "notes.md") if found.level != "info"} == {
        "placeholder-left"
    }, result
    return result


def test_the_page_shows_a_run_that_passes():
    page = (ROOT / "docs" / "protocols" / "sequential-thinking.md").read_text("utf-8")
    text = re.search(r"```markdown\n(.*?)```", page, re.S)[1]
    assert rules_in(text) == []
    assert "check-unresolved" in rules_in(text.replace("Payloads are signed → adding an HMAC header", "Audit trail"))


@pytest.mark.parametrize("entry", styles.ENTRIES)
def test_each_style_of_entry_answers_sub_problems_in_other_styles(entry):
    for style in ("numbers", "bullets", "codes", "headings", "table"):
        check(run(sub_problems(style), entries(entry)))


@pytest.mark.parametrize("style", styles.ENTRIES)
@pytest.mark.parametrize("absent", [1, 2, 4])
def test_an_absent_entry_is_found_and_added(style, absent):
    text, title = run(reason=entries(style, without=absent)), styles.TITLES[absent - 1]
    findings = check(text, f"sub-problem-unaddressed @ {title}")
    assert [found.level for found in findings if found.rule == "sub-problem-unaddressed"] == ["error"]
    assert fixed(text).count(title) == 2


@pytest.mark.parametrize("style", styles.SUB_PROBLEMS)
def test_sub_problems_are_read_in_each_style(style):
    check(run(sub_problems(style), entries("bullets", without=2)), "sub-problem-unaddressed @ Eviction policy")
    few = run(sub_problems(style, 2), "1. Cache key design: this or that\n2. Eviction policy: this or that")
    check(few, "sub-problems-few @ PHASE: DECOMPOSE")
    fixed(few)


@pytest.mark.parametrize(
    ("decompose", "reason"),
    [
        (sub_problems("numbers", 3), "1. Keys: a\n2. Eviction: b. This also settles sub-problem 3."),
        (sub_problems("numbers", 3), "1. Keys: a\n2. Eviction and invalidation: b"),
        (sub_problems("numbers", 3), "- Naming pages: a\n- Making room: b\n- Staying fresh: c"),
        (sub_problems("numbers", 3), "```\n1. a\n2. b\n3. c\n```"),
        ("- S3 layout\n- Q4 traffic\n- P95 target", "- S3 layout: a\n- Traffic: b\n- Target: c"),
        ("Asked for:\n1. Speed\n2. Truth\n\nTo decide:\n1. Keys\n2. Size\n3. Purges", "1. Keys\n2. Size\n3. Purges"),
    ],
)
def test_entries_that_merge_or_paraphrase_are_left_alone(decompose, reason):
    check(run(decompose, reason))


@pytest.mark.parametrize("edges", styles.EDGE_CASES)
def test_edge_cases_are_counted_in_each_style(edges):
    for style in ("bare", "boxes", "id lines", "table"):
        check(run(validate=f"{checks(style)}\n{edge_cases(edges)}"))
    for ending in styles.ENDINGS:
        check(run(validate=f"{checks('captioned')}\n{edge_cases(edges)}\n{ending}"))
    few = run(validate=f"{CHECKS}\n{edge_cases(edges, 2)}")
    check(few, "edge-cases-few @ PHASE: VALIDATE")
    assert fixed(few).count("[TODO: edge case]") == 1
    check(run(validate=edge_cases(edges)), "checks-missing @ PHASE: VALIDATE")


@pytest.mark.parametrize("style", styles.CHECKS)
def test_checks_are_read_in_each_style(style):
    failed = run(validate=checks(style, "ppf") + EDGES)
    check(failed, "check-unresolved @ Staff previews")
    fixed(failed)
    check(run(validate=checks(style, "p p") + EDGES), "check-unmarked @ Prices")
    check(run(validate=checks(style, "   ") + EDGES), "checks-missing @ PHASE: VALIDATE")
    unchecked = "---\nrequirements: [Audit trail]\n---\n" + run(validate=checks(style) + EDGES)
    check(unchecked, "requirement-unchecked @ PHASE: VALIDATE")
    fixed(unchecked)


@pytest.mark.parametrize(
    "lines",
    [
        "✗ Audit trail → not yet addressed, adding it",
        "✗ Audit trail — missed; log every purge",
        "✗ Audit trail is missing so I will add it",
        "✗ Audit trail\nResolution: write to a table",
        "✗ Журнал — добавим таблицу",
        "- No request may FAIL silently ✓",
        "- The page shows ❌ on errors ✓",
        "- Failed: payments are retried ✓",
        "✓ Conflicts: the later edit wins",
        "Legend: ✓ met, ✗ not met",
        "Failed: none",
        "❌ Failed:\n- None",
        "Missing requirements: not found",
    ],
)
def test_what_is_no_open_failure(lines):
    check(run(validate=f"{CHECKS}{lines}\n{EDGES}"))


@pytest.mark.parametrize(
    "line",
    [
        "✗ Audit trail → TBD",
        "✗ Audit trail — purges will be lost",
        "✗ Audit trail: the plan does not cover it",
        "✗ Audit trail — no fix yet",
        "Missing requirements found: Audit trail",
    ],
)
def test_saying_again_that_it_fails_is_no_remedy(line):
    check(run(validate=f"{CHECKS}{line}\n{EDGES}"), "check-unresolved @ Audit trail")
    check(run(validate=f"{CHECKS}{line}\n{EDGES}", plan="Keep an audit trail of purges."))


def test_a_partial_check_is_a_warning():
    [found] = check(run(validate=f"{CHECKS}⚠ Audit trail\n{EDGES}"), "check-unresolved @ Audit")[-1:]
    assert found.level == "warning"


@pytest.mark.parametrize(
    "body",
    [
        "1. Requirements\n   - ✓ Fast\n   - ✓ Fresh\n2. Edge cases\n   - a → b\n   - c → d\n   - e → f",
        "**1. Requirements**\n- ✓ Fast\n\n**2. Edge cases**\n- a → b\n- c → d\n- e → f",
        "✓ Fast\n\nEdge cases:\nNetwork:\n- a → b\n- c → d\nData:\n- e → f",
        "✓ Fast\n\nEdge cases:\n- Network\n  - a → b\n  - c → d\n- Data\n  - e → f",
        "Checks:\n✓ Fast\n- measured on staging\n✓ Fresh\n- by the outbox\n" + EDGES,
        "- ✓ Fast\n- N/A Offline use\n- Note: measured on staging\n- ✓ Fresh\n" + EDGES,
        "| Requirement | Before | After |\n|---|---|---|\n| **Speed** | | |\n| Fast | ✗ | ✓ |\n" + EDGES,
        f"{edge_cases('codes')}\n{checks('table')}",
    ],
)
def test_grouped_and_annotated_validation(body):
    check(run(validate=body))


@pytest.mark.parametrize(
    ("written", "added"),
    [
        (run(reason=entries("numbers", without=1)), "PHASE: REASON\n1. Cache key design: [TODO"),
        (run(reason=entries("bold line", without=2)), "to it.\n\n**2. Eviction policy:** [TODO"),
        (run(reason=entries("numbered table", without=2)), "| 2 | Eviction policy | [TODO"),
        (run(sub_problems("letters", 2)), "b) Eviction policy\nc) [TODO"),
        (run(sub_problems("codes in bullets", 2)), "- SP-3: [TODO"),
        (run(validate=f"{CHECKS}\n{edge_cases('table', 2)}"), "| [TODO: edge case] | [TODO: what handles it] |"),
        (run(validate=EDGES), "[TODO: requirement]\n\nEdge cases:"),
        ("---\nrequirements: [Audit]\n---\n" + run(validate=checks("table") + EDGES), "| Audit | [TODO: ✓ / ✗] |"),
        ("---\nrequirements: [Audit]\n---\n" + run(validate=checks("trailing words") + EDGES), "[TODO: PASS / FAIL]\n"),
    ],
)
def test_a_fix_writes_as_the_author_does(written, added):
    assert added in fixed(written)


def assessed(verdict):
    return example("lightweight.md", {"Assessment: Complexity 3 → Lightweight": verdict})


@pytest.mark.parametrize(
    "verdict",
    [
        "Assessment: 3 → Lightweight",
        "Assessment: Lightweight",
        "Score: 3",
        "I would rate this a 3.",
        "Complexity (1-10): 3",
        "Overall: 4/10 - no deep research needed",
        "Complexity 4 → standard library only",
        "Complexity 3 → Lightweight\nIf the schema changed, it would be complexity 6.",
    ],
)
def test_verdicts_that_allow_a_lightweight_run(verdict):
    check(assessed(verdict))


@pytest.mark.parametrize("verdict", ["Complexity 3 → Deep", "Complexity: 3\nDepth: Deep", "Complexity 3 (direct)"])
def test_a_depth_that_does_not_fit(verdict):
    check(assessed(verdict), "complexity-mismatch @ Complexity")


def verified(body):
    return example("research.md", {"H1: confirmed…two seconds": body})


@pytest.mark.parametrize(
    "body",
    [
        "H1–H3 were tested; only the first holds.",
        "The first holds; the other two do not.",
        "The index is gone. The batch size is unchanged, and the replica keeps up.",
        "H1: yes\nH2: no\nH3: rejected, as the page has no H4\nH5 (new): the disk is slow",
    ],
)
def test_ways_to_mention_each_hypothesis(body):
    check(verified(body))


def test_a_verdict_is_added_to_a_table():
    text = verified("| Guess | Verdict | Evidence |\n|---|---|---|\n| H1 | yes | a |\n| H2 | no | b |")
    assert "| H3 | [TODO: confirmed / rejected] | [TODO: the evidence] |" in fixed(text)


def test_hypotheses_that_are_passed_over_or_made_up():
    check(verified("I found that H1 holds for all tenants. H2 does not."), "hypothesis-unverified @ H3")
    check(verified("Confirmed: H1\nRejected: H2, H3, H5"), "hypothesis-unknown = H5")


@pytest.mark.parametrize("line", ["$ npm test", "<tool_call>x</tool_call>", "Tool call: read_file", "Bash(ls)"])
def test_running_code(line):
    check(run(plan=f"Go.\n{line}"), f"code-in-thinking = {line}")


@pytest.mark.parametrize("line", ["$ per request is low", "Tool call: costly, so cache it", "`$ ls` lists", "> $ ls"])
def test_speaking_of_code(line):
    check(run(plan=f"Go.\n{line}"))


def test_infos_from_wording():
    text = run(
        sub_problems("numbers").replace("Cold start", "Cold start: we will use a warmer"),
        entries("numbers").replace(styles.THOUGHTS[1], "Take the LFU."),
        CHECKS + EDGES.replace(" → purge its page", ""),
    )
    assert rules_in(text) == ["decision-too-early", "trade-off-missing", "edge-case-unmitigated"]


@pytest.mark.parametrize("style", styles.ENTRIES)
def test_a_trade_off_counts_anywhere_in_its_entry(style):
    assert rules_in(run(reason=entries(style))) == []


def test_depth_that_falls_short():
    for complexity, expected in ((6, []), (7, ["depth-shallow"]), (9, ["depth-shallow"])):
        assert rules_in(block("COMPLEXITY_ASSESSMENT", f"Complexity {complexity}") + run()) == expected
    assert rules_in(example("research.md", {"All unknowns are resolved.": "Who dropped it?"})) == ["depth-shallow"]


def test_a_second_validate_need_not_list_the_edge_cases_again():
    again = (
        "[THINKING]\nPHASE: REASON\nAn HMAC header signs each payload.\n[/THINKING]\n\n"
        "[THINKING]\nPHASE: VALIDATE\n✓ Payloads are signed\n[/THINKING]\n\n[THINKING]\nPHASE: SYNTHESIZE"
    )
    check(
        example("standard.md", {"✓ No event is lost": "✗ Payloads are signed", "[THINKING]\nPHASE: SYNTHESIZE": again})
    )


@pytest.mark.parametrize(
    ("entry", "is_reported"),
    [
        ("the queue expires, the table lasts, so the table", False),
        ("a queue drops old events; a table keeps them. Therefore a table", False),
        ("the queue expires, so add a cleanup job", True),
        ("the events pile up, the disks fill, so add a cleanup job", True),
    ],
)
def test_a_conclusion_that_picks_one_of_two_things_states_a_trade_off(entry, is_reported):
    text = f"[THINKING]\nPHASE: REASON\n1. Dead letters: {entry}.\n[/THINKING]\n"
    assert ("trade-off-missing" in rules_in(text)) == is_reported


@pytest.mark.parametrize("word", ["faıl", "paſſ", "PARTİAL"])
def test_a_letter_that_only_folds_to_ours_makes_no_mark(word):
    check(example("standard.md", {"✓ No event is lost": f"✓ No event is lost ({word})", "Deliveries": f"{word}: all"}))


def test_a_letter_that_only_folds_to_ours_names_no_depth():
    check(f"[THINKING]\nPHASE: COMPLEXITY_ASSESSMENT\nAssessment: ſtandard\n[/THINKING]\n{example('standard.md')}")


@pytest.mark.parametrize(
    ("body", "after"),
    [
        ("1. Backoff\n2. Limits\n3. Alerts\n", "\n## Appendix\n\nUnrelated.\n"),
        ("Three.\n## 1. A\n## 2. B\n## 3. C\nx\n", ""),
    ],
)
def test_a_block_is_closed_after_its_own_parts_and_before_the_next_section(body, after):
    opening = "[THINKING]\nPHASE: DECOMPOSE\n"
    assert thoughtlint.fix(opening + body + after, draft=True) == f"{opening}{body}[/THINKING]\n{after}"
