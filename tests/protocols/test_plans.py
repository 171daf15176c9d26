"""Spellings and traps of real Spec Kit and Kiro plans, planted in the examples."""

import shutil

import pytest

import thoughtlint
from helpers import ROOT, changed

AS_EXAMPLE = "## Parallel Example\n\n- [ ] T002 The mail\n\n## Phase 1"
SECOND_STORY = "### User Story 2 - Cancel a booking (Priority: P2)"
THIRD_STORY = "### User Story 3 - Repeat a booking{}\n\n## Requirements"
LAST_IN_RANK = {"## Requirements": THIRD_STORY.format(" (Priority: P3)")}
IN_TWO_PARTS = {"free the room": "free the room\n   - at once\n   - for all"}
LETTERED_FIRST = {"1. WHEN its owner": "1a. It SHALL ask\n1b. It SHALL wait\n\n2. WHEN its owner"}
MISTYPED = {"free the room": "free the room\n22. It SHALL say so\n3. It SHALL log it"}
PUT_IN_LATER = {"free the room": "free the room\n\n### Requirement 2.5\n\n1. It SHALL say so"}
BY_TITLE = "## Repeat a booking\n\n## Phase 1"
IN_SPANISH = {f"Requirement {number}": f"Requisito {number}" for number in (1, 2)}
THIRD_REQUIREMENT = {"free the room": "free the room\n\n### Requirement 3\n\n1. The system SHALL remind"}


def findings_in(path):
    return thoughtlint.check(path.read_text("utf-8"), path)


def rules_after(tmp_path, protocol, changes):
    shutil.copytree(ROOT / "examples" / protocol, tmp_path, dirs_exist_ok=True)
    for name, change in changes.items():
        (tmp_path / name).write_text(changed((tmp_path / name).read_text("utf-8"), change), "utf-8")
    paths = sorted(tmp_path.iterdir())
    return [found.rule for path in paths for found in findings_in(path)]


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({"tasks.md": {"[x] T001": "[SKIP] T001"}}, []),
        ({"tasks.md": {"[x] T001": "[BLOCKED] T001"}}, []),
        ({"tasks.md": {"[x] T001": "✅ T001"}}, []),
        ({"tasks.md": {"[x] T001": "[x] SKIP: T001"}}, []),
        ({"tasks.md": {"[x] T001": "[x] **Left out**: T001"}}, []),
        ({"tasks.md": {"[x] T001": "[x] MOVED - T001"}}, []),
        ({"tasks.md": {"## Phase 1": "- [ ] Review T009\n\n## Phase 1"}}, ["reference-invalid"]),
        ({"tasks.md": {"## Phase 1": "Each names its story (e.g., US1, US2, US3).\n\n## Phase 1"}}, []),
        ({"tasks.md": {"## Phase 1": "Some wait (e.g. mail) for US3.\n\n## Phase 1"}}, ["reference-invalid"]),
        ({"tasks.md": {"- [ ] T004 [US2]": "## Phase 3: User Story 2b\n\n- [ ] T004 [US2b]"}}, []),
        ({"tasks.md": {"T004 [US2]": "T004 [US2b]"}}, ["reference-invalid"]),
        ({"tasks.md": {"- [ ] T004": "### Tests (FR-003a)\n\n- [ ] T004"}}, ["reference-invalid"]),
        ({"tasks.md": {"] T004": "] T004-T006", "on T001": "on T005"}}, []),
        ({"tasks.md": {"] T004": "] [P] **T004, T005**"}}, []),
        ({"tasks.md": {"] T004": "] Task T004", "on T001": "on T004"}}, []),
        ({"tasks.md": {f"] T00{number}": f"] T04{number}" for number in range(1, 5)}}, []),
        ({"plan.md": {"Tests come": "See 003 §FR-027.\n\nAs FR-027 asks, tests come"}}, []),
        ({"plan.md": {"Tests come": "For FR-001, 009, tests come"}}, ["reference-invalid"]),
        ({"plan.md": {"Tests come": "For the control SC-28, tests come"}}, []),
        ({"spec.md": {"User Story 1": "US-002-01", "User Story 2": "US-002-02"}}, []),
        ({"spec.md": {"Only its owner…booking.": "TBD"}}, ["placeholder-left"]),
        ({"spec.md": {"Only its owner…booking.": "what the system MUST do"}}, ["placeholder-left"]),
        ({"spec.md": {"Only its owner…booking.": "N/A"}}, []),
        ({"tasks.md": {"## Phase 1": AS_EXAMPLE}}, []),
        ({"plan.md": {"Tests come": "- T009: A draft task\n\nTests come"}}, []),
        ({"plan.md": {"Tests come": "After T009, tests come"}}, ["reference-invalid"]),
        ({"spec.md": {"A member picks": "As in T009 of the spike, one picks"}, "tasks.md": {"on T001": "on T009"}}, []),
        ({"spec.md": {"## Success": "## Changes\n\n- FR-002: now by mail\n\n## Success"}}, []),
        ({"plan.md": {"Tests come": "As FR-009 of 002-sign-in asks, tests come"}}, []),
        ({"plan.md": {"Room booking": "[FEATURE]", "Tests come": "[e.g., 4th project]"}}, ["placeholder-left"]),
        ({"tasks.md": {"on T001": "on T009"}}, ["reference-invalid"]),
        ({"spec.md": {"## Requirements": THIRD_STORY.format("")}}, ["item-uncovered"]),
        ({"spec.md": {"## Requirements": THIRD_STORY.format(" (deferred)")}}, []),
        ({"spec.md": {"## Requirements": THIRD_STORY.format(" (범위 외)")}}, []),
        ({"spec.md": {"## Requirements": THIRD_STORY.format("")}, "tasks.md": {"## Phase 1": BY_TITLE}}, []),
        ({"tasks.md": {"## Phase 1": "每项任务（例如：US1、US2、US3）\n\n## Phase 1"}}, []),
        ({"tasks.md": {"## Phase 1": "US3 foi removida.\n\n## Phase 1"}}, []),
        ({"tasks.md": {"## Phase 1": "Cancel it, as US3 says.\n\n## Phase 1"}}, ["reference-invalid"]),
        ({"tasks.md": {"## Phase 1": "For User Stories 7 and 1.\n\n## Phase 1"}}, ["reference-invalid"]),
        ({"tasks.md": {"## Phase 1": "See docs/T009.md and https://example.org/T008\n\n## Phase 1"}}, []),
        ({"tasks.md": {"## Phase 1": "Add more as T009+.\n\n## Phase 1"}}, []),
        ({"tasks.md": {"## Phase 1": "Run T009+T001 together.\n\n## Phase 1"}}, ["reference-invalid"]),
        ({"tasks.md": {"- [x] T001": " [x] T001"}}, []),
        ({"tasks.md": {"on T001": "on T001 and each SC-00x"}}, []),
        ({"tasks.md": {"**Total**: 4 tasks": "", "- [ ] T004": "\nTotal tasks: 3\n\n- [ ] T004"}}, []),
        ({"tasks.md": {"4 tasks": "4 tasks\n\nParallel tasks: 1", "[P]": "[GROUP-1]"}}, []),
        ({"tasks.md": {"- [ ] T004": "- [ ] T003-A: Paint it\n- [ ] T004", "4 tasks": "5 tasks"}}, []),
        ({"plan.md": {"Tests come": "See the existing **FR-014**.\n\nAs in FR-014, tests come"}}, []),
        ({"tasks.md": {"4 tasks": "3 tasks\n\nSo 3 planned + 1 added = 4."}}, []),
        ({"tasks.md": {"4 tasks": "3 tasks"}}, ["count-mismatch"]),
        ({"tasks.md": {"[x] T001": "[x] T001 (a) Index (b) Table", "on T001": "on T001b"}}, []),
        ({"tasks.md": {"[x] T001": "[x] T001 (a) Index (b) Table", "on T001": "on T001c"}}, ["reference-invalid"]),
        ({"plan.md": {"Tests come": "As FR-009 in the room setup spec asks, tests come"}}, []),
        ({"plan.md": {"Tests come": "As FR-009 in the spec asks, tests come"}}, ["reference-invalid"]),
        ({"plan.md": {"Tests come": "As FR-009 of this feature asks, tests come"}}, ["reference-invalid"]),
        ({"plan.md": {"Tests come": ", ".join(f"FR-001{letter}" for letter in "abcdefgh")}}, ["reference-invalid"]),
        ({"spec.md": {"## Success": "- FR-009 Rooms MUST have names\n\n## Success"}}, []),
        ({"spec.md": {"## Success": "## Later\n\n- **FR-002**: This is deferred\n\n## Success"}}, []),
        ({"spec.md": {"## Success": "## Later\n\n- **FR-002**: Walls get paint\n\n## Success"}}, ["id-duplicate"]),
        ({"tasks.md": {"4 tasks": "3 tasks (+ 1 optional)"}}, []),
        ({"tasks.md": {"- [x] T001": "### - [ ] T001"}}, []),
        ({"tasks.md": {"T001 [US1]": "T001 [US0]"}}, []),
        ({"tasks.md": {"- [ ] T004": "- [x] T01- [ ] T004"}}, []),
        ({"spec.md": {"by mail.": "by mail. Fax is deferred. [NEEDS CLARIFICATION: which?]"}}, []),
        (
            {"tasks.md": {"4 tasks": "6 tasks", "- [ ] T004": "- [ ] TFINAL-1 Lint\n- [ ] TFINAL-2 Merge\n- [ ] T004"}},
            [],
        ),
        ({"tasks.md": {"- [x] T001": "- [x] T000 Branch\n- [x] T001"}}, []),
        ({"tasks.md": {"- [ ] T002": " - [ ] T002"}}, []),
        ({"tasks.md": {"- [ ] T002": "\t- [ ] T002"}}, ["task-open"]),
        ({"tasks.md": {"on T001": "on T-001a"}}, []),
        ({"spec.md": {"## User S": '**Input**: "Rooms [NEEDS CLARIFICATION: which?]"\n\n## User S'}}, []),
        ({"spec.md": {"## Success": "**Input**: [NEEDS CLARIFICATION: which?]\n\n## Success"}}, ["question-open"]),
        ({"spec.md": LAST_IN_RANK, "plan.md": {"Tests come": "P3 is deferred. Tests come"}}, []),
        ({"spec.md": LAST_IN_RANK, "plan.md": {"Tests come": "US3 is out of scope. Tests come"}}, []),
        ({"spec.md": LAST_IN_RANK, "plan.md": {"Tests come": "Fax is deferred. Tests come"}}, ["item-uncovered"]),
        ({"tasks.md": {"4 tasks": "2 tasks\n\nParallel tasks: 9\n\nTotal tasks: 4"}}, []),
        ({"tasks.md": {"4 tasks": "4 tasks\n\nTotal tasks: 9"}}, ["count-mismatch"]),
        ({"tasks.md": {"## Phase 2": "## So far\n\nTotal tasks: 3\n\n## Phase 2"}}, []),
        ({"tasks.md": {"**Total**: 4 tasks": "Completed: 3"}}, ["count-mismatch"]),
        ({"tasks.md": {"**Total**: 4 tasks": "Completed: 2026"}}, []),
        ({"tasks.md": {"**Total**: 4 tasks": "Completed: 0\n\n" * 9}}, []),
        ({"tasks.md": {"**Total**: 4 tasks": "Progress: 3/4 tasks"}}, ["count-mismatch"]),
        ({"tasks.md": {"**Total**: 4 tasks": "Progress: 1 of 4"}}, []),
        ({"tasks.md": {"**Total**: 4 tasks": "Progress: 2/2 phases"}}, []),
        ({"tasks.md": {"4 tasks": "4 tasks (3 completed, 1 remaining)"}}, ["count-mismatch"] * 2),
        ({"tasks.md": {"4 tasks": "4 tasks (1 completed, 3 remaining)"}}, []),
        ({"tasks.md": {"**Total**: 4 tasks": "| What | Count |\n|-|-|\n| Total tasks | 9 |"}}, ["count-mismatch"]),
        ({"tasks.md": {"**Total**: 4 tasks": "| What | Web | App |\n|-|-|-|\n| Total tasks | 1 | 3 |"}}, []),
        ({"spec.md": {"by mail": "by [needs clarification: what?]"}}, ["question-open"]),
        ({"tasks.md": {"Add the cancel…(FR-003)": "Hide deleted rooms (FR-009)"}}, ["reference-invalid"]),
        ({"tasks.md": {"Add the cancel…(FR-003)": "Drop the removed requirement (FR-009)"}}, []),
        ({"tasks.md": {"Add the cancel…(FR-003)": "Edit specs/001-rooms/notes.md (FR-009)"}}, ["reference-invalid"]),
        ({"tasks.md": {"Add the cancel…(FR-003)": "Keep to specs/002-mail/spec.md (FR-009)"}}, []),
        ({"tasks.md": {"(FR-003)": "(spec 004b, FR-009)"}}, []),
        ({"tasks.md": {"## Phase 2": "## So far\n\nParallel tasks: 1\n\n## Phase 2"}}, []),
        ({"tasks.md": {"## Phase 2": "## So far\n\nParallel tasks: 3\n\n## Phase 2"}}, ["count-mismatch"]),
        ({"tasks.md": {"on T001": "on T001, for US2-5"}}, []),
        ({"tasks.md": {"on T001": "on T001, for US2 to US5"}}, ["reference-invalid"]),
        ({"tasks.md": {"## Phase 1": "## Open\n\n- [ ] **T002**: Still pending\n\n## Phase 1"}}, []),
        ({"spec.md": {"## Requirements": "## Answers\n\n- **FR-002** clarified: by mail\n\n## Requirements"}}, []),
        ({"spec.md": {"User Story 1": "US-07.01", "User Story 2": "US-07.02"}}, []),
        ({"spec.md": {"## Requirements": THIRD_STORY.format(" (DEFERIDA)")}}, []),
        ({"tasks.md": {"] T004": "] T003.pre"}}, []),
        ({"tasks.md": {"] T004 [US2]": "] T003 done — "}}, []),
        ({"tasks.md": {"] T004 [US2]": "] T003 Complete the"}}, ["id-duplicate"]),
        ({"spec.md": {"A member gives": f"{SECOND_STORY} ✅ DONE\n\nA member gives"}}, []),
        ({"spec.md": {"A member gives": "### User Story 2 - Pay a fee\n\nA member gives"}}, ["id-duplicate"]),
        ({"tasks.md": {"4 tasks": "5 tasks\n\nEach is written as `- [ ] T001 Do it`."}}, ["count-mismatch"]),
        ({"tasks.md": {"(FR-003)\n": "(FR-003)"}}, []),
        ({"spec.md": {"Book a room": "[Brief Title]"}, "tasks.md": {"T004 [US2]": "T004 [US3]"}}, ["placeholder-left"]),
    ],
)
def test_spec_kit(tmp_path, changes, rules):
    assert rules_after(tmp_path, "spec-kit", changes) == rules


@pytest.mark.parametrize(("cited", "rules"), [("2.1_", ["item-uncovered"]), ("2.1_\n  - _Requirements: All_", [])])
def test_a_kiro_task_may_cite_all_requirements(tmp_path, cited, rules):
    assert rules_after(tmp_path, "kiro", {"requirements.md": THIRD_REQUIREMENT, "tasks.md": {"2.1_": cited}}) == rules


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("It serves FR-009.", "info"),
        ("### For FR-009", "error"),
        ("### For FR-009\n\nSee spec-phase2.md.", "info"),
        ("## User Story 7 - Themes\n- [ ] Paint it [US7]\n\nSee US7, as US7 says.", "error"),
        ("## User Story 7 - Themes (extension)\n- [ ] Paint it [US7]\n\nSee US7, as US7 says.", "info"),
        ("### The rest (T001-T009)", "info"),
        ("- [ ] Serve it (for FR-001, FR-009)", "error"),
        ("- [ ] Add a note on FR-009", "info"),
        ("- [ ] Serve it (FR-009 upstream)", "info"),
        ("- [ ] Serve it (FR-009 and FR-001)", "error"),
    ],
)
def test_an_id_that_only_prose_cites_is_an_info(tmp_path, line, level):
    rules_after(tmp_path, "spec-kit", {})
    text = f"{(tmp_path / 'tasks.md').read_text('utf-8')}\n{line}\n"
    assert [found.level for found in thoughtlint.check(text, tmp_path / "tasks.md")] == [level]


def test_an_id_that_the_spec_speaks_of_is_an_info(tmp_path):
    changes = {"spec.md": {"A member picks": "By FR-009, a member picks"}, "tasks.md": {"on T001": "on FR-009"}}
    rules_after(tmp_path, "spec-kit", changes)
    [found] = findings_in(tmp_path / "tasks.md")
    assert (found.rule, found.level) == ("reference-invalid", "info")


@pytest.mark.parametrize(
    ("tasks", "level"),
    [
        ("- Paint it", "warning"),
        ("- Let a booking repeat", "info"),
        ("## The rest\n" + "\n".join(f"- [ ] T0{number} Paint it" for number in range(10, 20)), "info"),
    ],
)
def test_a_story_that_a_task_may_cover_without_citing_it_is_an_info(tmp_path, tasks, level):
    added = {
        "spec.md": {"## Requirements": THIRD_STORY.format("")},
        "tasks.md": {"- [ ] T004": f"{tasks}\n- [ ] T004"},
    }
    rules_after(tmp_path, "spec-kit", added)
    [found] = findings_in(tmp_path / "spec.md")
    assert (found.rule, found.level) == ("item-uncovered", level)


def test_a_kiro_requirement_that_no_task_cites_is_an_info(tmp_path):
    rules_after(tmp_path, "kiro", {"requirements.md": THIRD_REQUIREMENT})
    [found] = findings_in(tmp_path / "requirements.md")
    assert (found.rule, found.level) == ("item-uncovered", "info")


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({"requirements.md": {"free the room": "free it\n1a. It SHALL say so"}, "tasks.md": {"2.1_": "2.1a_"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 2.4a Two\n  - [x] 2.4a.1 One\n  - [x] 2.4a.2 Other"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 3. Index\n- [ ] 3.1 Test it"}}, ["task-open"]),
        ({"tasks.md": {"2.1_": "2.1, 1.9, 1.2.1, 1.2.2, 1.2.3_"}}, []),
        ({"tasks.md": {"2.1_": "2.1, 2.1a_"}}, ["reference-invalid"]),
        ({"tasks.md": {"2.1_": "2.1_\n  - _Requirements: 404 (Not Found)_"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n  - _Requirements: 4 (reminders)_"}}, ["reference-invalid"]),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 3. Ship\n  - [x] 3.1 Tag it\n  - [ ] 3.1 Tag it"}}, ["id-duplicate"]),
        ({"design.md": {"Requirements 1.2": "Requirements 1.9"}}, ["reference-invalid"]),
        ({"design.md": {"Requirements 1.2": "Requirements 1.2 (as Property 9), 2.1"}}, ["reference-invalid"]),
        ({"design.md": {"Validates: Requirements 1.2": "Valida: Requisitos 1.2, 9"}}, ["reference-invalid"]),
        ({"design.md": {"One table": "Requirement 9 of the old site is met. One table"}}, []),
        ({"tasks.md": {"Requirements: 2.1_": "Requirement 2, 3_"}}, ["reference-invalid"]),
        ({"tasks.md": {"Requirements: 2.1_": "Requirement: 2.9_"}}, ["reference-invalid"]),
        ({"tasks.md": {"2.1_": "2.1,\n    1.9_"}}, ["reference-invalid"]),
        ({"tasks.md": {"2.1_": "2.1 (rooms), 1.9 (mail)_"}}, ["reference-invalid"]),
        ({"tasks.md": {"2.1_": "2.1; 1.9_"}}, ["reference-invalid"]),
        ({"tasks.md": {"2.1_": "2.1 (WCAG 2.2), 1.1; design 4.4_"}}, []),
        ({"tasks.md": {"2.1_": "2.1, 3.1, 3.2_"}}, ["reference-invalid"]),
        ({"requirements.md": IN_TWO_PARTS, "tasks.md": {"2.1_": "2.1b_"}}, []),
        ({"requirements.md": IN_TWO_PARTS, "tasks.md": {"2.1_": "2.1c_"}}, ["reference-invalid"]),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 3. Index\n- [ ] 3.5 Tune it"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 3. Index\n  - [ ] 3.1 Tune it (FUTURE)"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n\n## Order\n\n1. Task 9 (last)\n1. Task 9 (last)"}}, []),
        ({"requirements.md": LETTERED_FIRST, "tasks.md": {"2.1_": "2.1, 2.1a, 2.1b, 2.2_"}}, []),
        ({"requirements.md": LETTERED_FIRST, "tasks.md": {"2.1_": "2.1c_"}}, ["reference-invalid"]),
        ({"requirements.md": PUT_IN_LATER, "tasks.md": {"2.1_": "2.1, 2.5.1_"}}, []),
        ({"design.md": {"One table": "- Total Requirements: 60\n\nOne table"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 3. Index (partially done)\n  - [ ] 3.1 Tune it"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [ ] 1.1.FIX.1 Rename it"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 3. Index\n- [ ] 4. Ship\n  - [ ] 3.1 Tag it"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [ ] 3. Ship\n## Web\n- [ ] 1. Draw\n## Both\n- [ ] 3. Join"}}, []),
        ({"tasks.md": {"2.1_": "2.1_" + "\n- [ ] 3. Ship\n  - [ ] 3.1 Tag it" * 2}}, ["id-duplicate"]),
        ({"tasks.md": {"2.1_": "2.1, 1.6, 1.7, 1.8, 1.9, 3.1, 3.2, 3.3, 3.4_"}}, ["reference-invalid"]),
        ({"tasks.md": {"2.1_": "2.1_\n- [ ] 1.1-Spike Try a queue"}}, []),
        ({"requirements.md": {"free the room": "free the room\n\n### Requirement 2.1: Late ones"}}, []),
        ({"requirements.md": MISTYPED, "tasks.md": {"2.1_": "2.1, 2.3_"}}, []),
        ({"requirements.md": MISTYPED, "tasks.md": {"2.1_": "2.1, 2.4_"}}, ["reference-invalid"]),
        ({"requirements.md": {"2. WHEN the room": "1. WHEN the room"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 3. Index\n  - [ ] 3.1* Tune it"}}, []),
        ({"tasks.md": {"2.1_": "2.1_\n- [x] 3. Index\n  - [ ] **3.1** Tune it"}}, ["task-open"]),
        ({"requirements.md": IN_SPANISH, "tasks.md": {"2.1_": "2.1, 2.9_"}}, ["reference-invalid"]),
    ],
)
def test_kiro(tmp_path, changes, rules):
    assert rules_after(tmp_path, "kiro", changes) == rules


@pytest.mark.parametrize(("cited", "hint"), [("2.10", ""), ("22", "Requirement 2?")])
def test_a_number_just_past_the_last_is_no_slip(tmp_path, cited, hint):
    criteria = "".join(f"\n{number}. It SHALL do more" for number in range(2, 10))
    changes = {"requirements.md": {"free the room": f"free the room{criteria}"}, "tasks.md": {"2.1_": f"2.1, {cited}_"}}
    rules_after(tmp_path, "kiro", changes)
    [found] = findings_in(tmp_path / "tasks.md")
    assert found.message.partition("Did you mean ")[2].partition(" If not")[0] == hint


def test_a_task_that_lost_its_box_and_is_struck_out_is_not_counted(tmp_path):
    rules_after(tmp_path, "spec-kit", {"tasks.md": {"4 tasks": "9 tasks", "- [ ] T004": "- ~~**T004**~~"}})
    [found] = findings_in(tmp_path / "tasks.md")
    assert "is 3, not 9" in found.message


@pytest.mark.parametrize(
    ("protocol", "name", "change", "fact"),
    [
        ("spec-kit", "tasks.md", {"FR-001 to FR-003": "FR-001-009"}, "There is no requirement FR-009 in"),
        ("kiro", "design.md", {"Requirements 1.2": "Requirements 1.9"}, "There is no criterion 1.9 in"),
        ("kiro", "tasks.md", {"2.1_": "2.1, 3.1, 3.2_"}, "There is no requirement 3 in"),
    ],
)
def test_a_missing_id_is_named_in_full(tmp_path, protocol, name, change, fact):
    rules_after(tmp_path, protocol, {name: change})
    [found] = findings_in(tmp_path / name)
    assert found.message.startswith(fact)


@pytest.mark.parametrize(("parents", "findings"), [(3, 3), (4, 1)])
def test_a_habit_of_ticking_too_soon_gets_one_finding(tmp_path, parents, findings):
    tasks = "".join(f"\n- [x] {number}. Ship\n  - [ ] {number}.1 Test" for number in range(3, 3 + parents))
    assert rules_after(tmp_path, "kiro", {"tasks.md": {"2.1_": f"2.1_{tasks}"}}) == ["task-open"] * findings


def test_a_second_list_of_tasks_gets_one_finding(tmp_path):
    first = "".join(f"\n- [ ] {number}. Ship" for number in range(3, 7))
    second = "".join(f"\n- [ ] {number}. Paint\n  - [ ] {number}.1 Sand" for number in range(3, 7))
    assert rules_after(tmp_path, "kiro", {"tasks.md": {"2.1_": f"2.1_{first}{second}"}}) == ["id-duplicate"]


def test_a_dotted_number_is_no_property(tmp_path):
    assert rules_after(tmp_path, "kiro", {"design.md": {"One table": "Property 2.1 needs no test. One table"}}) == []


def test_an_openspec_change_is_left_alone(tmp_path):
    text = "# Implementation Plan\n\n- [x] 1. Export\n  - [ ] 1.1 Guard it\n"
    assert [found.rule for found in thoughtlint.check(text, tmp_path / "tasks.md")] == ["task-open"]
    other = tmp_path / "change"
    other.mkdir()
    (other / "proposal.md").write_text("## Why\n")
    assert thoughtlint.check(text, other / "tasks.md") == []
