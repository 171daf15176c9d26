"""A small plan in three files, and decision records."""

FOLDER = "specs/001-export"
SPEC, DESIGN, TASKS = (f"{FOLDER}/{name}.md" for name in ("spec", "plan", "tasks"))
PLAN = {
    SPEC: """# Feature Specification: Export

### User Story 1 - Export a report (Priority: P1)

### User Story 2 - Mail an export (Priority: P2)

### User Story 3 - Repeat an export (Priority: P3)

## Requirements

- **FR-001**: System MUST write a table
- **FR-002**: System MUST attach it to a mail
- **FR-003**: System MUST keep a schedule
""",
    DESIGN: "# Implementation Plan: Export\n\n## Constitution Check\n\nOne writer serves FR-001.\n",
    TASKS: """# Tasks: Export

- [x] T001 [US1] Write the table (FR-001)
- [~] T002 [US1] Write a workbook (FR-001)
- [ ] T003 [US2] Attach the file (FR-002)
- [ ] T004 [US3] Store the schedule (FR-003)
""",
}


def record(number, status="Accepted"):
    return (
        f"# {number}. Use a queue\n\n## Status\n\n{status}\n\n## Context\n\nOrders get lost.\n\n"
        "## Decision\n\nWe will queue them.\n\n## Consequences\n\nThey may arrive twice.\n"
    )
