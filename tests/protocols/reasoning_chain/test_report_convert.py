"""`convert`, between the chain report and the chain file."""

import json

import pytest
import yaml

import thoughtlint
from helpers import ROOT, changed, example
from thoughtlint.cli.main import main
from thoughtlint.text.words import words

SEARCH, PLAN = ((ROOT / f"examples/reasoning-chain.{form}").read_text("utf-8") for form in ("md", "yaml"))
REPORTS = [SEARCH, *(example(f"chain-{name}.md") for name in ("assume", "compare", "validate"))]
RANKED = """\
reasoning_chain:
  name: T-V
  kind: pipeline
  agent: planner
  stages:
    - protocol: TA
      output:
        weighted_criteria: {Cost: 60, Speed: 40}
        score_matrix:
          Queue: {ranks: {Cost: 1, Speed: 2}, total: 1.4}
          Poll: {ranks: {Cost: 2, Speed: 1}, total: 1.6}
        convergence_status: robust
    - adapter: synthesizing
      max_invocations: {AC: 2}
    - protocol: AC
      output: {validation_status: validated, final_claim: "Use the Queue\\n## DF <!-- at once", cycle_transcript: [a]}
"""


@pytest.fixture
def convert(tmp_path, capsys):
    def run(text, extension, to):
        (tmp_path / f"chain.{extension}").write_bytes(text.encode())
        assert main(["convert", str(tmp_path / f"chain.{extension}"), "--to", to]) == 0
        return capsys.readouterr()

    return run


def faults(text, extension):
    found = thoughtlint.check(text, f"a.{extension}")
    return [one.rule for one in found if one.level != "info" and "not stated in the Markdown" not in one.message]


@pytest.mark.parametrize("report", REPORTS, ids=range(len(REPORTS)))
@pytest.mark.parametrize("form", ["yaml", "json"])
def test_a_report_comes_back_as_it_was(convert, report, form):
    data, notes = convert(report.replace("\n", "\r\n"), "md", form)
    assert faults(data, form) == []
    assert "left out" not in notes
    assert convert(data, form, "markdown").out == report


@pytest.mark.parametrize(
    "file", [PLAN, RANKED, f"{PLAN}---\n{RANKED}", f"job: 7\nrun: {json.dumps(yaml.safe_load(PLAN))}\n"], ids=range(4)
)
def test_a_chain_file_comes_back_as_it_was(convert, file):
    report, notes = convert(file, "yaml", "markdown")
    assert faults(report, "md") == []
    assert "left out" not in notes
    assert list(yaml.safe_load_all(convert(report, "md", "yaml").out)) == list(yaml.safe_load_all(file))


def test_the_values_are_keys_that_rules_read(convert):
    faulty = changed(SEARCH, {"modified…on a read replica.": "refuted"})
    assert faults(convert(faulty, "md", "yaml").out, "yaml") == faults(faulty, "md") == ["refuted-forecast"]


def test_a_value_that_is_edited_reaches_the_report(convert):
    data = convert(SEARCH, "md", "yaml").out.replace("severity: Absorbed", "severity: Breaks Constraint")
    report = convert(data, "yaml", "markdown").out
    assert "| A new product shows in search a few seconds late | Breaks Constraint |" in report
    assert "absorbed" not in words(report)


def test_a_finding_that_the_file_cannot_show_is_named(convert):
    assert "cannot show the score-total" in convert(changed(SEARCH, {"| 3.7 |": "| 3.9 |"}), "md", "yaml").err


@pytest.mark.parametrize(
    "stage", ["7", "{}", "{parallel: []}", "{protocol: [AC], output: 3}", "{merge: 1, notes: [x]}"]
)
def test_a_broken_stage_is_kept(convert, stage):
    file = f"{PLAN}    - {stage}\n"
    report, notes = convert(file, "yaml", "markdown")
    assert "left out" not in notes
    assert report.count("\n## ") == 5
