"""Small runs with IDs, each as its files' names and texts."""

SPEC_KIT = {
    "spec.md": """\
# Feature Specification: Export

## User Scenarios & Testing

### User Story 1 - Download a table (Priority: P1)

An admin saves a table as a file.

## Requirements

- **FR-001**: A table MUST export as CSV.
- **FR-002**: Only admins MAY export.
- **FR-003**: Each export MUST be logged.
- **FR-004**: The log MUST be kept for a year.
- **FR-005**: An export MUST be resumable.
""",
    "plan.md": """\
# Implementation Plan: Export

## Constitution Check

One 🔒 guard meets FR-002.
""",
    "tasks.md": """\
# Tasks: Export

- [x] T001 [US1] Write the CSV route (FR-001)
- [ ] T002 [US1] Guard it (FR-002)
- [x] T003 [US1] Test FR-001 to FR-005
""",
}
KIRO = {
    "requirements.md": """\
# Requirements Document

## Requirements

### Requirement 1

**User Story:** As an admin, I want a CSV file, so that I can work offline.

#### Acceptance Criteria

1. WHEN an admin asks THEN the system SHALL send CSV
2. WHEN anyone else asks THEN the system SHALL refuse
3. WHEN the table is empty THEN the system SHALL send its header

### Requirement 2

**User Story:** As an auditor, I want a log, so that I can trace a leak.

#### Acceptance Criteria

1. WHEN a file is sent THEN the system SHALL log it
""",
    "tasks.md": """\
# Implementation Plan

- [x] 1. Export
  - [x] 1.1 Write the route
    - _Requirements: 1.1-1.3_
- [ ] 2. Log each download
  - _Requirements: 1.2, 2.1_
""",
}
INCIDENT = {
    "thoughtlint.toml": 'grammars = ["team.yaml"]\n',
    "team.yaml": """\
format: 1
name: incident
phases:
  Hypotheses:
    lists:
      hypotheses: {item: hypothesis, ids: [H]}
  Evidence:
    lists:
      observations: {ids: [E]}
""",
    "review.md": """\
## Hypotheses

- H1: The pool was full
- H2: DNS was slow

## Evidence

- E1: Waits rose at noon (supports H1)
- E2: Lookups took 2 ms (against H2, and so for H1)
""",
}


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def changed(files, name, old, new):
    assert old in files[name]
    return files | {name: files[name].replace(old, new, 1)}
