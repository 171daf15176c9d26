"""A plan in three files, and a folder of decision records."""

from pathlib import Path

_STORIES, _REQUIREMENTS, _TASKS = 10, 100, 300


def _spec() -> str:
    stories = "".join(
        f"### User Story {n} - Export report {n} (Priority: P{n})\n\nA clerk exports the report {n} as a table.\n\n"
        f"**Acceptance Scenarios**:\n\n1. **Given** report {n}, **When** it is exported, **Then** the table opens\n\n"
        for n in range(1, _STORIES + 1)
    )
    requirements = "".join(
        f"- **FR-{n:03}**: System MUST keep the column {n} in each export\n" for n in range(1, _REQUIREMENTS + 1)
    )
    return (
        f"# Feature Specification: Exports\n\n## User Scenarios & Testing\n\n{stories}"
        f"## Requirements\n\n### Functional Requirements\n\n{requirements}\n"
        "## Success Criteria\n\n- **SC-001**: A clerk gets the export within a minute\n"
    )


def _design() -> str:
    parts = "".join(f"- A writer fills the column {n} (FR-{n:03})\n" for n in range(1, _REQUIREMENTS + 1))
    return f"# Implementation Plan: Exports\n\n## Summary\n\n{parts}\n## Technical Context\n\n**Storage**: files\n"


def _tasks() -> str:
    lines = ["# Tasks: Exports"]
    for at in range(_TASKS):
        story, place = divmod(at, _TASKS // _STORIES)
        if not place:
            lines.append(f"\n## Phase {story + 1}: User Story {story + 1}\n")
        box, after = "x" if at < _TASKS // 2 else " ", f", depends on T{at:03}" if place else ""
        cited = f"(FR-{at % _REQUIREMENTS + 1:03}{after})"
        lines.append(f"- [{box}] T{at + 1:03} [US{story + 1}] Cover {cited} in the writer of part {at}")
    return "\n".join(lines) + "\n"


PLAN = {"spec.md": _spec(), "plan.md": _design(), "tasks.md": _tasks()}


def write_plan(root: Path, *names: str) -> Path:
    """Gives the folder, which holds only the files named."""
    folder = root / "specs" / "001-exports"
    folder.mkdir(parents=True)
    for name in names:
        (folder / name).write_text(PLAN[name], "utf-8")
    return folder


def write_records(root: Path, count: int) -> Path:
    """Every fifth is superseded by the next, and every record's number is held against the others'."""
    folder = root / "doc" / "adr"
    folder.mkdir(parents=True)
    for n in range(1, count + 1):
        status = f"Superseded by [{n + 1}. Use queue {n + 1}]({n + 1:04}-use-queue.md)" if n % 5 == 1 else "Accepted"
        (folder / f"{n:04}-use-queue.md").write_text(
            f"# {n}. Use queue {n}\n\nDate: 2026-03-02\n\n## Status\n\n{status}\n\n"
            f"## Context\n\nService {n} loses orders when its worker restarts.\n\n"
            f"## Decision\n\nWe will put queue {n} in front of it.\n\n"
            "## Consequences\n\nOrders survive a restart, and may arrive twice.\n",
            "utf-8",
        )
    return folder
