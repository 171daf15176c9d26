"""Requirements in front matter, and in the files that it names."""

import pytest

import thoughtlint
from helpers import check, example

RUN = example("standard.md")
SPEC = """\
# Spec

## Keys & secrets

- REQ-91: Secrets rotate monthly

### Storage

- **REQ-92**: Vaults import `__init__` a|b

## Billing {#money}

| ID | Need | Owner |
|---|---|---|
| REQ-93 | Invoices are archived | Finance |

## Storage

- REQ-94: Receipts are printed
"""


@pytest.fixture
def plan(tmp_path):
    project = tmp_path / "project"
    (project / ".git").mkdir(parents=True)
    (project / "docs").mkdir()
    (project / "spec.md").write_text(SPEC)
    (project / "docs" / "more.md").write_text("- REQ-95: Tenants are isolated\n")
    (project / "latin.md").write_bytes(b"caf\xe9\n")
    (tmp_path / "outside.md").write_text(SPEC)
    return project / "plan.md"


def under(front, body=RUN):
    return f"---\n{front}\n---\n{body}"


@pytest.mark.parametrize(
    ("front", "wanted"),
    [
        ("spec: spec.md", "91 92 93 94"),
        ("spec: [spec.md#billing, docs/more.md]", "93 95"),
        ("Spec:\n  - 'docs\\more.md'\n  - path: spec.md#money", "95 93"),
        ("spec: spec.md#keys--secrets", "91 92"),
        ("spec: spec.md#storage-1", "94"),
        ("spec: spec.md#REQ-92", "92"),
        ("spec: spec.md#L4-L6", "91"),
        ("spec: '[the spec](docs/more.md)'", "95"),
        ("title: a: b\nspec: docs/more.md", "95"),
        ("requirements: REQ-96 Tenants are isolated", "96"),
        ("Requirements: |\n  - REQ-96 Tenants are isolated\n  - REQ-97 Receipts are printed", "96 97"),
        ("requirements:\n  security: [REQ-96 Tenants are isolated]", "96"),
        ("requirements:\nspec:", ""),
        ("requirements: none\nspec: N/A", ""),
        ("spec: RFC 9110", ""),
    ],
)
def test_each_way_to_name_requirements(plan, front, wanted):
    findings = check(under(front), *["requirement-unchecked @ VALIDATE"] * len(wanted.split()), path=plan)
    assert all(any(f"REQ-{number}" in found.message for found in findings) for number in wanted.split())


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.md", "no such file"),
        ("docs", "not a file"),
        (".", "not a file"),
        ("./", "not a file"),
        ("..", "outside the project"),
        ("latin.md", "not UTF-8"),
        ("../outside.md", "outside the project"),
        ("spec.md#refunds", 'no heading or requirement "refunds"'),
        ("https://example.invalid/spec.md", "not fetched"),
    ],
)
@pytest.mark.parametrize("form", ["spec: {}", "spec:\n  - {}"])
def test_a_spec_that_cannot_be_read_is_reported_with_its_cause(plan, form, name, cause):
    findings = check(under(form.format(name)), f"reference-invalid = {name}", path=plan)
    assert cause in findings[0].message


def test_a_text_without_a_path_cannot_reach_its_spec():
    assert [found.rule for found in thoughtlint.check(under("spec: spec.md")) if found.level != "info"] == [
        "reference-invalid"
    ]


def test_the_other_specs_and_the_run_are_still_checked(plan):
    text = under("spec: [gone.md, docs/more.md]", RUN.replace("PHASE: REASON", "PHASE: RESON"))
    check(text, "reference-invalid = gone.md", "phase-unknown = RESON", "requirement-unchecked @ VALIDATE", path=plan)


@pytest.mark.parametrize("key", ["requirements: [Tenants are isolated]", "spec: [spec.md]"])
def test_front_matter_that_holds_requirements_must_parse(plan, key):
    check(under(f"title: Plan: retries\n{key}"), "syntax-error @ title", path=plan)


@pytest.mark.parametrize("body", ["# Notes\n", example("matrix.md")])
def test_those_keys_mean_nothing_without_a_run_that_checks_requirements(plan, body):
    check(under("title: a: b\nrequirements: [a]\nspec: gone.md", body), path=plan)


def test_a_requirement_is_copied_as_it_was_written(plan):
    fixed = thoughtlint.fix(under("spec: spec.md"), plan)
    assert "Vaults import `__init__` a|b" in fixed
    assert "Invoices are archived" in fixed
    assert "Finance" not in fixed
