"""What `examples/` holds, on the command line and in the editor."""

import json

import pytest

import thoughtlint
from helpers import ROOT, changed
from lsp_client import CURSOR, Client
from thoughtlint.cli.main import main
from thoughtlint.engine.checker import Checker
from thoughtlint.files.neighbours import Neighbours
from thoughtlint.files.projects import Project
from thoughtlint.grammar.builtin import NAMES
from thoughtlint.syntax.formats import format_of
from thoughtlint.text.source import Source

WARNING = 2
EXAMPLES = ROOT / "examples"
INCIDENT = (EXAMPLES / "incidents" / "checkout-outage.md").read_text("utf-8")
DECISION = (EXAMPLES / "madr-de.md").read_text("utf-8")


def test_only_the_two_deliberate_errors_are_found(capsys, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    assert main(["check", "--format", "json"]) == 1
    found = [(finding["path"], finding["rule"]) for finding in json.loads(capsys.readouterr().out)]
    assert found == [("skipped-phase.md", "phase-skipped"), ("wrong-total.md", "score-total")]


@pytest.mark.parametrize("name", NAMES)
def test_each_protocol_has_an_example_that_passes(name):
    paths = [*EXAMPLES.glob(f"{name}.*"), *EXAMPLES.glob(f"{name}/*")]
    assert paths
    for path in paths:
        beside = Neighbours(str(path), Project(str(EXAMPLES)), {}).read
        report = Checker(path.name, format_of(path.name), read_file=beside).check(Source(path.read_text("utf-8")))
        assert {subject.grammar.name for subject in report.subjects} == {name}
        assert report.findings == []


@pytest.mark.parametrize(
    ("text", "changes", "rule", "protocol"),
    [
        (INCIDENT, {"SEV1": "SEV9"}, "value-invalid", "incident-review"),
        (INCIDENT, {"## Customer notice…morning.": ""}, "phase-skipped", "incident-review"),
        (INCIDENT, {"- 23:59": "- 23:39"}, "item-order", "incident-review"),
        (INCIDENT, {"- 23:59 ": "- "}, "field-missing", "incident-review"),
        (INCIDENT, {"(against H2)": "(supports H1)"}, "item-uncovered", "incident-review"),
        (INCIDENT, {"(against H2)": "(against H2, H7)"}, "reference-invalid", "incident-review"),
        (INCIDENT, {"A2:": "A1:"}, "id-duplicate", "incident-review"),
        (INCIDENT, {"Owner: Payments, ": ""}, "field-missing", "incident-review"),
        (INCIDENT, {"Owner: Payments": "Owner: TBD"}, "placeholder-left", "incident-review"),
        (INCIDENT, {", Due: 2026-03-24": ""}, "field-missing", "incident-review"),
        (INCIDENT, {"2026-03-24": "next sprint"}, "value-invalid", "incident-review"),
        (DECISION, {"- Netzlaufwerk\n": ""}, "options-few", "madr-de"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_the_example_grammars_find_a_planted_fault(text, changes, rule, protocol):
    found = thoughtlint.check(changed(text, changes), EXAMPLES / "notes.md")
    assert [(finding.rule, finding.protocol) for finding in found] == [(rule, protocol)]


@pytest.fixture(scope="module")
def editor():
    with Client(EXAMPLES, "neovim") as client:
        yield client


@pytest.mark.parametrize(
    ("text", "cut", "following", "inserted"),
    [
        (INCIDENT, "## Timeline…recover.\n\n", "## Hypotheses", "## Timeline\n\n- [TODO: time]"),
        (DECISION, "## Betrachtete…Objektspeicher\n\n", "## Entscheidung", "## Betrachtete Optionen\n\n- [TODO:"),
    ],
    ids=["incident-review", "madr-de"],
)
def test_a_diagnostic_and_its_quick_fix_in_the_editor(editor, text, cut, following, inserted):
    assert editor.open("whole.md", text) == []
    declared = "<!-- thoughtlint-protocol: madr-de -->\n" if text is DECISION else ""
    [found] = editor.open("cut.md", declared + changed(text, {cut: CURSOR}))
    assert (found["code"], editor.covered(found["range"])) == ("phase-skipped", following)
    action = editor.actions(only=["quickfix"])[0]
    mended = editor.applied(action.get("edit") or editor.request("codeAction/resolve", action)["edit"])
    assert inserted in mended
    left = editor.edit(0, len(editor.text), mended)
    assert {found["code"] for found in left if found["severity"] <= WARNING} == {"placeholder-left"}


@pytest.mark.parametrize(
    ("path", "text", "label", "holds"),
    [
        ("incidents/new.md", INCIDENT.partition("## Evidence")[0], "Evidence", "- E2: ${2:[TODO: finding]} (H2)"),
        (
            "new.md",
            "<!-- thoughtlint-protocol: madr-de -->\n" + DECISION.partition("## Entscheidung")[0],
            "Entscheidung",
            ", weil ${",
        ),
    ],
    ids=["incident-review", "madr-de"],
)
def test_the_phase_that_is_due_comes_first_as_a_snippet(editor, path, text, label, holds):
    editor.open(path, text + CURSOR)
    first = min(editor.completions(), key=lambda item: item["sortText"])
    assert label in first["label"]
    assert holds in first["textEdit"]["newText"]


def test_outline_and_hover_come_from_the_grammar(editor):
    editor.open("hovered.md", changed(INCIDENT, {"## Evidence": f"## Evi{CURSOR}dence"}))
    assert "What speaks for" in editor.ask_at_cursor("hover")["contents"]["value"]
    assert "Customer notice" in json.dumps(editor.ask("documentSymbol"))


def test_a_grammar_file_gets_diagnostics_of_its_own(editor):
    text = (EXAMPLES / "grammars" / "incident-review.yaml").read_text("utf-8")
    [found] = editor.open("draft.yaml", changed(text, {"covers: hypotheses": "covers: hypothesses"}), "yaml")
    assert (found["code"], editor.covered(found["range"])) == ("reference-invalid", "hypothesses")


def test_a_value_as_near_to_one_choice_as_to_another_is_not_guessed():
    text = changed(INCIDENT, {"SEV1": "SEV9"})
    assert thoughtlint.fix(text, EXAMPLES / "notes.md", unsafe=True) == text
