"""IDs, citations and checkboxes in a team's own grammar, in one file and in several."""

import os
import random

import pytest

from command_line import findings, posix_only, write
from damage import an_edit, in_full
from grammar_helpers import HEAD, checker, fixed, grammar, report
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.grammar_file import read_grammar
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.projects import Project
from thoughtlint.model.ids import ids_among
from thoughtlint.reading.ids.files import read_file_ids
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

REVIEW = grammar("""
    phases:
      Hypotheses: {lists: {hypotheses: {item: hypothesis, ids: [H]}}}
      Evidence: {lists: {evidence: {ids: [E], covers: hypotheses}}}
""")
SOUND = "## Hypotheses\n\n- H1: Full pool\n- H2: Slow DNS\n\n## Evidence\n\n- E1: Waits rose (H1)\n- E2: Quick (H2)\n"
FILES = """
files:
  needs.md:
    headings: [Needs]
    lists:
      needs: {ids: [N-], digits: 3}
      goals: {ids: [Goal], cited_after: [Goals]}
      checks: {under: goals}
  work.md:
    headings: ["Work:"]
    lists:
      jobs: {ids: [J], digits: 3, checkboxes: true, covers: needs}
"""
NEEDS = """# Needs

- **N-001**: Export
- **N-002a**: Guard
- ~~**N-004**~~: Fax

| ID | Need |
|---|---|
| N-001 | Export, again |
| N-003 | Log |

### Goal 1

### Checks

1. It opens
1. It is whole
"""
WORK = "# Work: export\n\n- [x] J001 Route (N-001)\n- [ ] J002 Guard (N-002a)\n- [ ] J003 Log\n  - For N-003\n"


def said(own, text):
    found = report(own, text)
    return [f"{one.rule} {found.source.text[one.start : one.end]}" for one in found.findings]


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".git").mkdir()
    write({"thoughtlint.toml": 'grammars = ["own.yaml"]', "own.yaml": HEAD + FILES})
    write({"a/needs.md": NEEDS, "a/work.md": WORK})


def places(*paths):
    return [f"{os.path.basename(one['path'])}:{one['line']} {one['rule']}" for one in findings(*paths or ["a"])]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("- E3: Disk (H9)", ["reference-invalid H9"]),
        ("- E3: Disk (H1, H7 and H2)", ["reference-invalid H7"]),
        ("- E3: Disk (H1–H999999999)", ["reference-invalid H999999999"]),
        ("- E3: Disk ~~H9~~, `H8`, an h7 tag, PH6 and H2O", []),
        ("- E3: H9 was removed", []),
        ("- E3: The guess was dropped (H9)", []),
        ("- E3: Packets were dropped (against H2, H9)", ["reference-invalid H9"]),
        ("- E3: We count dropped frames (H9)", ["reference-invalid H9"]),
        ("- E3: The H100 nodes log E11000 (H1)", []),
        ("- E3: Disk (H99)", ["reference-invalid H99"]),
        ("- E2: Again (H1)", ["id-duplicate E2"]),
        ("  - E2: a remark", []),
        ("\n## Notes\n\n- H1: confirmed\n- H5: not", ["reference-invalid H5"]),
        ("\n```\nH9\n```", []),
    ],
)
def test_one_file(more, expected):
    assert said(REVIEW, f"{SOUND}{more}\n") == expected


def test_each_run_of_a_file_has_its_own_ids():
    assert said(REVIEW, f"{SOUND}\n{SOUND}") == []


def test_only_a_citation_covers_and_the_fix_writes_one():
    text = SOUND.replace("Quick (H2)", "Quick (H1)")
    assert said(REVIEW, text) == ["item-uncovered - H2: Slow DNS"]
    assert {one.split()[0] for one in said(REVIEW, fixed(REVIEW, text))} == {"placeholder-left"}


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", []),
        ("- [ ] J004 All (N-1, N-002, N-001 to N-004, J001-J003)", []),
        ("- [ ] J004 More (N-001, 009)", ["work.md:7 reference-invalid"]),
        ("- [ ] J004 More (N-001-009)", ["work.md:7 reference-invalid"]),
        ("- [ ] J004 Of others (AUTH-N-009, J5, N-009 of feature 002)", []),
        ("- [ ] [P] J004 Tagged\n- [ ] J005 After J004", []),
        ("- [ ] **J002** Twice", ["work.md:7 id-duplicate"]),
        ("\n- J002: waits for J001", []),
        ("\n## Done\n\n- [x] J001 Route\n- [x] J002 Guard\n- [x] J003 Log", []),
        ("\n## Next\n\n" + "".join(f"- [ ] J00{n} Paint\n" for n in (1, 2, 3, 1)), ["work.md:10 id-duplicate"]),
        ("  - _Goals: 1, 1.1-1.2_", []),
        ("  - _Goals: 1.1, 1.3_", ["work.md:7 reference-invalid"]),
        ("  - Goals: 4 more than before, as Goal 7 says", []),
        ("- [x] J004 Parent\n  - [ ] Child", ["work.md:7 task-open"]),
        ("- [x] J004 Parent\n  - [-] J004.1 Child", ["work.md:7 task-open"]),
        ("- [x] J004 One\n- [ ] J004.5 Put in later", []),
        ("- [x] J004 Parent\n  - [ ] [P] ~~Paint~~\n  - [ ] Sand (deferred)", []),
        ("- [ ] J002 Guard (see above)", []),
        ("- [x] J004 Parent\n  - [ ]* One\n  - [ ]\\* Two\n  - [~] Three\n  - [ ] ~~Four~~", []),
        ("- [ ] J004 Unwritten (N-005, N-006, N-007, N-008)", ["work.md:7 reference-invalid"]),
        ("- [ ] J004 Often (N-009)\n" + "  - N-009\n" * 4, ["work.md:7 reference-invalid"]),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_several_files(plan, more, expected, line_end):
    write({"a/work.md": f"{WORK}{more}\n".replace("\n", line_end)})
    assert places() == expected


def test_what_only_looks_like_an_id_is_marked():
    text = "j001 J5 AUTH-N-001 ~~N-002~~ `N-003` Goal 3, 2 more\n\nGoals: 4 GB\n\nN-004 of feature 002\n"
    cited = read_file_ids(text, grammar(FILES), "work.md").citations
    assert [one.first.text for one in cited if not one.is_lookalike] == ["N-002", "N-003", "Goal 3"]
    assert not any(one.is_judged for one in cited)


def test_an_item_is_uncovered_only_where_most_are_cited(plan):
    write({"a/work.md": WORK.replace("For N-003", "Soon")})
    assert places() == ["needs.md:10 item-uncovered"]
    write({"a/work.md": "# Work: export\n\n- [ ] J001 Route (N-001)\n"})
    assert places() == []


def test_phases_may_stand_in_several_files(plan):
    phases = """
files: {ask.md: {headings: [Question]}, tell.md: {headings: [Results]}}
phases:
  Hypotheses: {file: ask.md, lists: {hypotheses: {ids: [H]}}}
  Method: {file: ask.md}
  Evidence: {file: tell.md, lists: {evidence: {ids: [E], covers: hypotheses}}}
"""
    ask = "# Question\n\n## Hypotheses\n\n- H1: Pool\n- H2: DNS\n- H3: Disk\n"
    write({"own.yaml": HEAD + phases, "b/ask.md": ask, "b/tell.md": "# Results\n\n## Evidence\n\n- E1: H1, H2, H7\n"})
    assert places("b") == ["ask.md:7 item-uncovered", "tell.md:5 reference-invalid"]
    assert places("--protocol", "own", "b") == ["ask.md:3 run-unfinished", *places("b")]


def test_the_near_miss_is_shown_in_its_own_file(plan):
    text = WORK.replace("N-003", "N-030")
    checked = make_checker("a/work.md", Project(), grammars=(grammar(FILES),)).check(Source(text))
    [finding] = checked.findings
    [related] = finding.related
    assert "Did you mean N-003" in finding.message
    assert related.file.path == os.path.realpath("a/needs.md")
    assert related.file.source.text[related.span.start : related.span.end] == "N-003"
    assert [edit.text for edit in checked.edits(finding.fixes[0])] == ["003"]


@pytest.mark.parametrize("needs", [None, "", "# Needs\n", "# Needs\n\n- N-001: Export\n\n```\n- N-003: Log\n"])
def test_a_sibling_that_is_not_written_is_no_fault(plan, needs):
    os.rename("a/needs.md", "needs.md")
    write({"needs.md": "# Needs\n\n- N-009: Not of this run\n"} | ({} if needs is None else {"a/needs.md": needs}))
    assert places("a/work.md") == []


def test_a_sibling_is_found_in_any_letter_case(plan):
    os.rename("a/needs.md", "a/NEEDS.md")
    write({"a/work.md": f"{WORK}- [ ] J004 More (N-009)\n"})
    assert places() == ["work.md:7 reference-invalid"]


def test_an_unreadable_sibling_is_named(plan):
    write({"a/needs.md": b"# Needs\n\xff\xfe\xfa"})
    [finding] = findings("a/work.md")
    assert (finding["rule"], finding["message"].partition(",")[0]) == ("not-checked", "needs.md could not be read")


@posix_only
def test_a_sibling_outside_the_project_is_not_read(plan, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "needs.md"
    os.rename("a/needs.md", outside)
    os.symlink(outside, "a/needs.md")
    [finding] = findings("a/work.md")
    assert "outside the project" in finding["message"]


def test_a_name_alone_shows_no_run(plan):
    write({"b/work.md": "# Chores\n\n- [ ] J001 Sweep\n- [ ] J001 Mop\n"})
    assert places("b") == []
    write({"b/needs.md": NEEDS})
    assert places("b") == ["work.md:4 id-duplicate"]


def test_an_open_buffer_comes_first(plan):
    buffers = {}
    kept = make_checker("a/work.md", Project(), buffers=buffers, grammars=(grammar(FILES),))
    before = kept.check(Source(WORK))
    assert before.findings == []
    assert ids_among(kept.check(Source(WORK)).subjects) == ids_among(before.subjects)
    buffers[os.path.realpath("a/needs.md")] = NEEDS.replace("- **N-002a**: Guard\n", "")
    assert [finding.rule for finding in kept.check(Source(WORK)).findings] == ["reference-invalid"]


@pytest.mark.parametrize("name", ["a/work.md", "a/needs.md", "review.md"])
def test_an_edit_gives_what_a_fresh_check_does(plan, name):
    start = {"a/work.md": WORK, "a/needs.md": NEEDS}.get(name, f"{SOUND}\n{SOUND}")
    kept = checker(REVIEW) if name == "review.md" else make_checker(name, Project(), grammars=(grammar(FILES),))
    chance, text = random.Random(name), start
    for step in range(150):
        text = text if step % 6 else start
        begin, end, written = an_edit(chance, text)
        text = text[:begin] + written + text[end:]
        fresh = Checker(kept.info.name, Format.MARKDOWN, kept.settings, kept.info.read_file).check(Source(text))
        assert in_full(kept.check(Source(text))) == in_full(fresh)
        assert "internal-error" not in [finding.rule for finding in fresh.findings]


@pytest.mark.parametrize(
    ("old", "new", "word"),
    [
        ("needs.md:", "../needs.md:", "without a folder"),
        ("covers: needs", "covers: neds", "needs"),
        ("under: goals", "under: jobs", "list with IDs"),
        ("{under: goals}", "{item: check}", "Nothing tells"),
        ("files:", "phases: {Scope: {}}\nfiles:", '"file" is missing'),
    ],
)
def test_a_grammar_whose_files_do_not_fit(old, new, word):
    [finding] = read_grammar(Source(HEAD + FILES.replace(old, new)))[0].findings
    assert word in finding.message
