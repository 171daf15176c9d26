"""`new` for a grammar that spans files."""

import thoughtlint
from sample_plans import write
from thoughtlint.cli.main import main

GRAMMAR = """\
format: 1
name: policy
files:
  rules.md:
    headings: [Policy]
    lists:
      rules: {ids: [Rule], cited_after: [Rules]}
      clauses: {under: rules}
  work.md:
    lists:
      tasks: {ids: [T], checkboxes: true}
"""


def test_parts_are_written_under_their_item_and_can_be_cited(tmp_path, monkeypatch, capsys):
    write(tmp_path, {"thoughtlint.toml": 'grammars = ["policy.yaml"]\n', "policy.yaml": GRAMMAR})
    monkeypatch.chdir(tmp_path)
    assert main(["new", "policy"]) == 0
    write(tmp_path, {"rules.md": (text := capsys.readouterr().out)})
    assert text.endswith("### Rule 1: [TODO: rule]\n\n1. [TODO: clause]\n")
    (found,) = thoughtlint.check("- [ ] T1 Audit (Rules: 1.1, 1.2)\n", tmp_path / "work.md")
    assert "1.2" in found.message


def test_a_list_that_is_named_as_the_file_is_gets_no_second_heading(tmp_path, monkeypatch, capsys):
    grammar = GRAMMAR.replace("[Policy]", "[Rules]")
    write(tmp_path, {"thoughtlint.toml": 'grammars = ["policy.yaml"]\n', "policy.yaml": grammar})
    monkeypatch.chdir(tmp_path)
    assert main(["new", "policy"]) == 0
    write(tmp_path, {"rules.md": (text := capsys.readouterr().out)})
    assert text.startswith("# Rules\n\n### Rule 1:")
    (found,) = thoughtlint.check("- [ ] T1 Audit (Rules: 1.1, 1.2)\n", tmp_path / "work.md")
    assert "1.2" in found.message
