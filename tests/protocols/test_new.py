"""`thoughtlint new`, and the templates that it prints."""

import json

import pytest
import yaml

import thoughtlint
from thoughtlint.cli.main import main
from thoughtlint.grammar.builtin import builtins
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.syntax.formats import Format

EXTENSIONS = {Format.MARKDOWN: "md", Format.YAML: "yaml", Format.JSON: "json", Format.JSONL: "jsonl"}
SIZES = {"sequential-thinking": range(1, 11), "deep-reasoning": (1, 2, 3)}
WHOLE_RUNS = [
    pytest.param(grammar.name, format, template, id=f"{grammar.name}-{template.name}-{format.value}-{size}")
    for grammar in builtins()
    for format in Format
    for size in (None, *SIZES.get(grammar.name, ()))
    for template in protocol_for(grammar).templates(format, size)
    if template.whole and not grammar.files
]


@pytest.fixture
def new(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        status = main(["new", *arguments.split()])
        printed = capsys.readouterr()
        return status, printed.out or printed.err

    return run


@pytest.mark.parametrize(("protocol", "format", "template"), WHOLE_RUNS)
def test_a_whole_run_is_recognised_and_lacks_only_the_thinking(protocol, format, template):
    declared = protocol if (protocol, format) == ("thought-protocol", Format.JSONL) else None  # Bare entries.
    findings = thoughtlint.check(template.text() + "\n", f"new.{EXTENSIONS[format]}", protocol=declared)
    assert {(found.protocol, found.rule) for found in findings if found.level != "info"} == {
        (protocol, "placeholder-left")
    }


@pytest.mark.parametrize("grammar", [grammar for grammar in builtins() if grammar.files], ids=lambda g: g.name)
def test_the_files_of_a_new_run_lack_only_the_thinking(new, grammar, tmp_path):
    for name in grammar.files:
        (tmp_path / name).write_text(new(f"{grammar.name} {name}")[1], "utf-8")
    for path in map(tmp_path.joinpath, grammar.files):
        findings = thoughtlint.check(path.read_text("utf-8"), path)
        assert {(found.protocol, found.rule) for found in findings} == {(grammar.name, "placeholder-left")}


@pytest.mark.parametrize("grammar", [grammar for grammar in builtins() if grammar.data], ids=lambda g: g.name)
def test_yaml_and_json_templates_hold_the_same(grammar):
    as_yaml = [yaml.safe_load(template.text()) for template in protocol_for(grammar).templates(Format.YAML)]
    assert as_yaml
    assert as_yaml == [json.loads(template.text()) for template in protocol_for(grammar).templates(Format.JSON)]


@pytest.mark.parametrize("protocol", [grammar.name for grammar in builtins()])
def test_each_listed_template_can_be_printed(new, protocol):
    names = [line.split()[0] for line in new(f"{protocol} --list")[1].splitlines()]
    assert new(f"{protocol} {names[0]}") == new(protocol)
    for name in names:
        status, printed = new(f"{protocol} {name}")
        assert status == 0
        assert printed.strip()


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        ("--list", "deep-reasoning"),
        ("deep-reasoning --tier 2", "| [TODO: calls used]/14 calls |"),
        ("deep-reasoning audit --tier 3", "| **Complexity Tier** | Tier 3 |"),
        ("deep-reasoning --tier 1 --as yaml", "mcpBudget: 9"),
        ("deep-reasoning skip-notice", "PHASE SKIPPED"),
        ("deep-reasoning scoring-matrix", "Blast Radius (30%)"),
        ("reasoning-chain", "## Stage 1: Adversarial Cycle"),
        ("reasoning-chain T-V-F --as yaml", "- adapter: synthesizing"),
        ("reasoning-chain routing-gate", "## Routing Gate"),
        ("reasoning-chain A-V-F --as markdown", "## Stage 3b: Downstream Forecasting"),
        ("reasoning-chain cycle", "**Counter-claim:**"),
        ("sequential-thinking --complexity 6", "Complexity 6"),
    ],
)
def test_it_prints_what_was_asked_for(new, arguments, part):
    status, printed = new(arguments)
    assert status == 0
    assert part in printed


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        ("", "Name a protocol"),
        ("deep-resoning", "deep-reasoning"),
        ("deep-reasoning sumary", 'Did you mean "summary"?'),
        ("deep-reasoning decision", "Add --as yaml"),
        ("thought-protocol --tier 2", "--tier goes with deep-reasoning"),
        ("decision-matrix --as yaml", "has no yaml form"),
    ],
)
def test_a_wrong_request_is_told_what_to_do(new, arguments, part):
    status, printed = new(arguments)
    assert status == 2
    assert part in printed
