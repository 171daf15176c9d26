"""IDs in the editor, across the files of a run."""

import random
from contextlib import suppress

import pytest

from overviews import outline_of
from sample_plans import INCIDENT, KIRO, SPEC_KIT, changed, write
from thoughtlint.files.checkers import make_checker
from thoughtlint.files.projects import Projects
from thoughtlint.ide import hover, navigation, outline, progress
from thoughtlint.ide.completion import complete
from thoughtlint.ide.ids import mention_at, source_of
from thoughtlint.ide.rename import CannotRename, rename
from thoughtlint.text.edit import apply_edits
from thoughtlint.text.source import Source


@pytest.fixture
def at(tmp_path):
    """Checks one file of a run, with the cursor where `marked` has its `‸`."""

    def at(files, name, marked="‸"):
        write(tmp_path, files)
        checker = make_checker(str(tmp_path / name), Projects().of(str(tmp_path / name)))
        offset = files[name].index(marked.replace("‸", "")) + marked.index("‸")
        return checker, checker.check(Source(files[name])), offset

    return at


@pytest.fixture
def renamed(at):
    def renamed(files, name, marked, new_name):
        checker, report, offset = at(files, name, marked)
        edits = rename(checker, report, mention_at(report, offset), new_name).edits
        return files | {file.name: apply_edits(source_of(file, report).text, edits[file]) for file in edits}

    return renamed


def written(report, places):
    return [(file.source if file else report.source).text[span.start : span.end] for span, file, _ in places]


@pytest.mark.parametrize(
    ("files", "name", "marked", "title", "shown"),
    [
        (SPEC_KIT, "tasks.md", "FR-‸002", "FR-002 in spec.md", "Only admins MAY export."),
        (SPEC_KIT, "tasks.md", "[U‸S1]", "User Story 1 in spec.md", "An admin saves a table as a file."),
        (SPEC_KIT, "tasks.md", "1 t‸o FR", "5 requirements in spec.md", "FR-003: Each export MUST be logged."),
        (KIRO, "tasks.md", "2‸.1_", "2.1 in requirements.md", "WHEN a file is sent THEN the system SHALL log it"),
        (INCIDENT, "review.md", "against H‸2", "H2", "DNS was slow"),
    ],
)
def test_hover_on_a_citation_shows_the_item(at, files, name, marked, title, shown):
    found = hover.hover(*at(files, name, marked)[1:])
    assert found.title == title
    assert shown in found.paragraphs


def test_definition_goes_to_the_item_and_back_to_its_citations(at):
    _, report, offset = at(SPEC_KIT, "tasks.md", "FR-‸002")
    assert written(report, navigation.definitions(report, offset)) == ["FR-002"]
    _, report, offset = at(SPEC_KIT, "spec.md", "FR-‸002")
    assert written(report, navigation.definitions(report, offset)) == ["FR-002", "FR-002", "FR-001 to FR-005"]


def test_the_references_of_a_requirement_hold_those_of_its_criteria(at):
    _, report, offset = at(KIRO, "requirements.md", "Requirement ‸1")
    assert written(report, navigation.places_at(report, offset)) == ["Requirement 1", "1.1-1.3", "1.2"]


@pytest.mark.parametrize(("files", "name", "id"), [(SPEC_KIT, "spec.md", "FR-003"), (INCIDENT, "review.md", "H2")])
def test_an_item_is_one_symbol_under_its_id(at, files, name, id):
    names = [symbol.name for symbol, _ in outline.flattened(outline_of(at(files, name)[1]))]
    assert sum(name.startswith(f"{id} ") for name in names) == 1


def lenses(report):
    return {report.source.line(report.source.line_of(lens.offset)): lens.title for lens in progress.lenses(report)}


def test_a_lens_counts_the_tasks_that_cite_an_item(at):
    found = lenses(at(changed(SPEC_KIT, "tasks.md", "to FR-005", "to FR-004"), "spec.md")[1])
    assert found["- **FR-002**: Only admins MAY export."] == "2 tasks, 1 done"
    assert found["- **FR-005**: An export MUST be resumable."] == "No task cites this"
    assert lenses(at(KIRO, "requirements.md")[1])["### Requirement 1"] == "2 tasks, 1 done"
    assert lenses(at(INCIDENT, "review.md")[1])["- H1: The pool was full"] == "2 observations"


def test_a_list_that_covers_another_has_its_lens_beside_tasks(at):
    files = changed(INCIDENT, "team.yaml", "[E]", "[E], covers: hypotheses")
    files["team.yaml"] += "  Actions:\n    lists:\n      actions: {ids: [A], checkboxes: true}\n"
    files["review.md"] += "\n## Actions\n\n- [ ] A1: Grow the pool\n"
    assert lenses(at(files, "review.md")[1])["- H1: The pool was full"] == "2 observations"


def test_a_hyphen_stays_in_the_name_of_an_item(at):
    files = changed(changed(INCIDENT, "team.yaml", "[H]", "[H-]"), "team.yaml", "[E]", "[E], covers: hypotheses")
    files["review.md"] = files["review.md"].replace("H1", "H-1").replace("against H2", "no").replace("H2", "H-2")
    report = at(files, "review.md")[1]
    assert [found.message[:15] for found in report.findings] == ["Hypothesis H-2,"]
    assert "H-2 DNS was slow" in [symbol.name for symbol, _ in outline.flattened(outline_of(report))]


def test_items_of_a_kind_that_no_task_cites_get_no_lens(at):
    found = lenses(at(SPEC_KIT | {"tasks.md": "# Tasks: Export\n\n- [ ] T001 [US1] Do it\n"}, "spec.md")[1])
    assert not [line for line in found if "FR-" in line]


@pytest.mark.parametrize(
    ("files", "name", "typed", "first", "line"),
    [
        (SPEC_KIT, "tasks.md", "- [ ] ", ["T004"], "- [ ] T004"),
        (SPEC_KIT, "tasks.md", "- [ ] T0", ["T004"], "- [ ] T004"),
        (SPEC_KIT, "spec.md", "- **", ["FR-006"], "- **FR-006"),
        (SPEC_KIT, "spec.md", "### Us", ["User Story 2"], "### User Story 2"),
        (SPEC_KIT, "tasks.md", "- [ ] T004 Meet (fr-", ["FR-001", "FR-002"], "- [ ] T004 Meet (FR-001"),
        (SPEC_KIT, "tasks.md", "- [ ] T004 [US", ["US1"], "- [ ] T004 [US1"),
        (SPEC_KIT, "tasks.md", "- [ ] T004 After T", ["T001", "T002", "T003"], "- [ ] T004 After T001"),
        (KIRO, "tasks.md", "  - _Requirements: 1.", ["1.1", "1.2", "1.3"], "  - _Requirements: 1.1"),
        (KIRO, "tasks.md", "- [ ] ", ["3"], "- [ ] 3"),
        (INCIDENT, "review.md", "- E", ["E3"], "- E3"),
        (INCIDENT, "review.md", "- H", ["H1", "H2"], "- H1"),
        (INCIDENT, "review.md", "- E3: It fits H", ["H1", "H2"], "- E3: It fits H1"),
    ],
)
def test_ids_are_completed_only_when_asked_for(at, files, name, typed, first, line):
    text = files[name] + typed
    checker, report, _ = at(files | {name: text}, name)
    found = complete(checker, report, len(text), asked=True)
    assert [one.label for one in found[: len(first)]] == first
    assert text[: found[0].start] + found[0].text == files[name] + line
    assert complete(checker, report, len(text), asked=False) == []


@pytest.mark.parametrize("new_name", ["FR-010", "010", "10", " fr-010 "])
def test_a_rename_reaches_every_file(renamed, new_name):
    files = changed(SPEC_KIT, "tasks.md", "FR-001 to FR-005", "it all")
    expected = {name: text.replace("FR-002", "FR-010") for name, text in files.items()}
    assert renamed(files, "plan.md", "FR‸-002", new_name) == expected


@pytest.mark.parametrize(
    ("cited", "old", "new", "expected"),
    [
        ("FR-001 to FR-005", "FR-002", "FR-010", "FR-001, FR-010, FR-003 to FR-005"),
        ("FR-001 to FR-005", "FR-005", "FR-010", "FR-001 to FR-004, FR-010"),
        ("FR-001-004", "FR-001", "FR-009", "FR-009, FR-002-004"),
        ("FR-001–FR-003", "FR-005", "FR-002a", "FR-001, FR-002, FR-003"),
        ("FR-001 to FR-003", "FR-005", "FR-010", "FR-001 to FR-003"),
        ("FR-001 to FR-004", "FR-004", "NFR-001", "FR-001 to FR-003, NFR-001"),
    ],
)
def test_a_range_names_the_same_items_after_a_rename(renamed, cited, old, new, expected):
    files = changed(SPEC_KIT, "tasks.md", "FR-001 to FR-005", cited)
    assert renamed(files, "spec.md", f"**‸{old}", new)["tasks.md"].endswith(f"Test {expected}\n")


@pytest.mark.parametrize(
    ("cited", "old", "new", "expected"),
    [
        ("FR-001/002/003, and FR-002", "FR-002", "NFR-002", "FR-001/NFR-002/FR-003, and NFR-002"),
        ("FR-001, 002 (FR-002)", "FR-001", "NFR-001", "NFR-001, FR-002 (FR-002)"),
        ("FR-001/002 (FR-002)", "FR-002", "FR-10", "FR-001/FR-10 (FR-10)"),
        ("FR-001/002/003", "FR-002", "FR-010", "FR-001/010/003"),
        ("FR-001/002/003", "FR-005", "NFR-001", "FR-001/002/003"),
    ],
)
def test_a_number_that_leans_on_the_id_before_it_gets_the_prefix_that_it_needs(renamed, cited, old, new, expected):
    files = changed(SPEC_KIT, "tasks.md", "FR-001 to FR-005", cited)
    assert renamed(files, "spec.md", f"**‸{old}", new)["tasks.md"].endswith(f"Test {expected}\n")


def test_a_number_after_a_label_needs_no_prefix(renamed):
    files = KIRO | {"tasks.md": KIRO["tasks.md"] + "- [ ] 9. After Task 1 (Requirements: 1, 2)\n"}
    after = renamed(files, "requirements.md", "Requirement ‸1", "7")
    assert after["tasks.md"].endswith("After Task 1 (Requirements: 7, 2)\n")


def test_each_spelling_keeps_its_prefix(renamed):
    expected = {name: text.replace("Story 1", "Story 4").replace("US1", "US4") for name, text in SPEC_KIT.items()}
    assert renamed(SPEC_KIT, "tasks.md", "[‸US1]", "User Story 4") == expected
    assert renamed(SPEC_KIT, "tasks.md", "[‸US1]", "US4") == expected


def test_what_is_numbered_under_an_item_follows_it(renamed):
    after = renamed(KIRO, "requirements.md", "Requirement ‸1", "Requirement 7")
    assert after["requirements.md"] == KIRO["requirements.md"].replace("Requirement 1", "Requirement 7")
    assert after["tasks.md"] == KIRO["tasks.md"].replace("1.1-1.3", "7.1-7.3").replace("1.2, ", "7.2, ")
    after = renamed(KIRO, "tasks.md", "‸1. Export", "5")
    assert after == KIRO | {"tasks.md": KIRO["tasks.md"].replace("1. Ex", "5. Ex").replace("1.1 W", "5.1 W")}


def test_a_rename_works_in_a_teams_own_grammar(renamed):
    assert renamed(INCIDENT, "review.md", "H‸1", "H3")["review.md"] == INCIDENT["review.md"].replace("H1", "H3")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Not ~~FR-002~~, but `FR-002`.", "Not ~~FR-009~~, but `FR-009`."),
        ("AUTH-FR-002 is the team's.", "AUTH-FR-002 is the team's."),
        ("See https://example.com/FR-002 (FR-002).", "See https://example.com/FR-002 (FR-009)."),
        ("[FR-002](docs/FR-002-roles.md), `FR-002.png`", "[FR-009](docs/FR-002-roles.md), `FR-002.png`"),
        ("In tests/FR-002/test_roles.py", "In tests/FR-002/test_roles.py"),
        ("As in spec 003, FR-002.", "As in spec 003, FR-002."),
    ],
)
def test_a_rename_leaves_what_only_looks_like_the_id(renamed, line, expected):
    files = SPEC_KIT | {"plan.md": f"{SPEC_KIT['plan.md']}\n{line}\n"}
    assert renamed(files, "spec.md", "FR-‸002", "FR-009")["plan.md"].endswith(f"\n{expected}\n")


@pytest.mark.parametrize(
    ("files", "name", "more", "marked"),
    [
        (SPEC_KIT, "plan.md", "```\nguard()  # FR-002\n```", "FR-‸002"),
        (SPEC_KIT, "plan.md", "See docs/FR-002.md", "FR-‸002"),
        (SPEC_KIT, "research.md", "A role is enough for FR-002.", "FR-‸002"),
        (KIRO, "tasks.md", '```json\n{"waves": [["1.1"]]}\n```', "‸1.1 Write"),
    ],
)
def test_a_rename_says_where_it_left_the_old_id(at, files, name, more, marked):
    def note(files):
        checker, report, offset = at(files, "tasks.md", marked)
        return rename(checker, report, mention_at(report, offset), "1.9" if marked.endswith("Write") else "009").note

    assert note(files) == ""
    assert f" was left in {name}, " in note(files | {name: f"{files.get(name, '')}\n{more}\n"})


def test_a_rename_says_that_the_new_id_was_cited_already(at):
    checker, report, offset = at(changed(SPEC_KIT, "tasks.md", "FR-001 to FR-005", "FR-009"), "spec.md", "FR-‸002")
    assert "cited in tasks.md already" in rename(checker, report, mention_at(report, offset), "009").note


def test_a_rename_follows_a_list_into_its_next_line(renamed):
    files = changed(KIRO, "tasks.md", "_Requirements: 1.2, 2.1_", "_Requirements: 2.1,\n    1.2_")
    assert "2.1,\n    7.2_" in renamed(files, "requirements.md", "Requirement ‸1", "7")["tasks.md"]


@pytest.mark.parametrize("line", ["_Requirements: {}_", "Requirements: {}", "**Requirements: {}**"])
@pytest.mark.parametrize("cited", ["1.*", "2.1, 1.x", "1.*, 2.1"])
def test_a_rename_says_that_it_left_a_wildcard(at, line, cited):
    files = changed(KIRO, "tasks.md", "_Requirements: 1.2, 2.1_", line.format(cited))
    checker, report, offset = at(files, "requirements.md", "Requirement ‸1")
    note = rename(checker, report, mention_at(report, offset), "7").note
    assert " was left in tasks.md" in note


@pytest.mark.parametrize(
    ("files", "marked", "new_name", "why"),
    [
        (SPEC_KIT, "FR-‸002", "FR-3", 'FR-003 is taken by "Each export'),
        (SPEC_KIT, "FR-‸002", "T009", '"T009" is no ID for this requirement'),
        (SPEC_KIT, "FR-‸002", "*FR-009", "is no ID"),
        (SPEC_KIT, "FR-‸002", "guard", '"guard" is no ID'),
        (SPEC_KIT, "FR-‸002", "", '"" is no ID'),
        (SPEC_KIT, "FR-‸002", "FR-009\n- FR-010", "is no ID"),
        (SPEC_KIT, "FR-‸002", "see FR-009", "is no ID"),
        (changed(SPEC_KIT, "spec.md", "FR-002", "FR-020"), "FR-‸002", "FR-009", "defined nowhere"),
        (changed(SPEC_KIT, "spec.md", "FR-003", "FR-002"), "FR-‸002", "FR-009", "defined twice"),
        (changed(SPEC_KIT, "tasks.md", "FR-005", "FR-999999999"), "FR-‸002", "FR-009", "line 5 of tasks.md"),
        (changed(SPEC_KIT, "plan.md", "One", "```\nOne"), "FR-‸002", "FR-009", "plan.md is never closed"),
        (SPEC_KIT | {"plan.md": "\0"}, "FR-‸002", "FR-009", "plan.md may cite FR-002, and cannot be read"),
        (KIRO, "‸2.1_", "2.2", "from its place in a list"),
    ],
)
def test_a_refusal_says_why(renamed, files, marked, new_name, why):
    with pytest.raises(CannotRename, match=why):
        renamed(files, "tasks.md", marked, new_name)


def test_no_series_of_renames_changes_what_the_tasks_cite(at, renamed):
    chance, files, names = random.Random(1), SPEC_KIT, [f"FR-00{number}" for number in range(1, 6)]
    counts = list(lenses(at(files, "spec.md")[1]).values())
    for _ in range(12):
        place, new = chance.randrange(5), chance.choice([f"FR-00{n}" for n in range(1, 10) if f"FR-00{n}" not in names])
        files, names[place] = renamed(files, "spec.md", f"**‸{names[place]}", new), new
        assert list(lenses(at(files, "spec.md")[1]).values()) == counts
        assert at(files, "tasks.md")[1].findings == []


@pytest.mark.parametrize(("files", "name"), [(SPEC_KIT, "tasks.md"), (KIRO, "tasks.md"), (INCIDENT, "review.md")])
def test_a_half_typed_file_is_answered_and_a_rename_in_it_breaks_no_citation(at, renamed, files, name):
    def dangling(files):
        return sum(found.rule == "reference-invalid" for found in at(files, name)[1].findings)

    chance = random.Random(name)
    for _ in range(40):
        text = files[name]
        for _ in range(3):
            start = chance.randrange(len(text))
            piece = chance.choice([*"0179-.,*`|\n\r🎯", "", " to ", "H1-H2", "FR-", "T001-T003", "\n- [ ] ", "1.2-2.1"])
            text = text[:start] + piece + text[start + chance.randrange(3) :]
        damaged = files | {name: text}
        checker, report, _ = at(damaged, name)
        assert all(lens.offset <= len(text) for lens in progress.lenses(report))
        offsets = [offset for offset, letter in enumerate(text) if letter.isdigit()]
        for offset in offsets:
            assert all(one.start <= offset <= one.end for one in complete(checker, report, offset, asked=True))
            assert all(written(report, navigation.places_at(report, offset)))
            assert all(found.span.end <= len(text) for found in [hover.hover(report, offset)] if found)
        if mention_at(report, offset := chance.choice(offsets)):
            with suppress(CannotRename):
                assert dangling(renamed(damaged, name, f"{text[:offset]}‸", "77")) <= dangling(damaged)
