"""`thoughtlint prompt` asks for what is checked."""

import pytest

from grammar_helpers import grammar, report, rules
from helpers import ROOT, rules_in
from thoughtlint.authoring.prompt import prompt
from thoughtlint.cli.main import main
from thoughtlint.grammar.builtin import NAMES, builtin, builtins
from thoughtlint.protocols.registry import all_rules, protocol_for
from thoughtlint.rules.common import COMMON_RULES
from thoughtlint.settings.model import Level

EXAMPLES = ROOT / "examples"
ALL_ON = dict.fromkeys(all_rules(), Level.WARNING)


@pytest.mark.parametrize("name", NAMES)
def test_every_protocol_has_a_prompt_that_is_no_run_itself(name, capsys):
    assert main(["prompt", name]) == 0
    text = capsys.readouterr().out
    assert all(spec.title in text for spec in builtin(name).phases.values())
    assert "[TODO:" in text
    assert rules_in(text) == []


@pytest.mark.parametrize(
    ("parent", "change", "old", "new", "rule", "said"),
    [
        (
            "madr",
            "phases: {Considered Options: {lists: {considered options: {at_least: 5}}}}",
            "least 2",
            "least 5",
            "options-few",
            "5",
        ),
        (
            "thought-protocol",
            "numbers: {progress_from_thoughts: 5}",
            "From 8",
            "From 5",
            "progress-missing",
            "Progress",
        ),
        (
            "deep-reasoning",
            "numbers: {tiers: {1: {calls: [2, 3, 3, 3]}}}",
            " 9 calls",
            " 11 calls",
            "budget-allocation",
            "11",
        ),
    ],
)
def test_a_number_changes_both_the_finding_and_the_prompt(parent, change, old, new, rule, said):
    text, own = (EXAMPLES / f"{parent}.md").read_text("utf-8"), grammar(f"extends: {parent}\n{change}")
    before, after = prompt(builtin(parent), {}), prompt(own, {})
    assert (old in before, new in before, old in after, new in after) == (True, False, False, True)
    [found] = report(own, text).findings
    assert (rules_in(text), found.rule, said in found.message) == ([], rule, True)


def test_a_number_in_a_teams_own_grammar_does_too():
    for least, expected in ((2, []), (3, ["items-few"])):
        own = grammar(f"phases: {{Plan: {{lists: {{risks: {{at_least: {least}}}}}}}, Done: {{}}}}")
        assert f"at least {least} risks" in prompt(own, {})
        assert rules(own, "## Plan\n- Fire\n- Flood\n## Done\nYes.\n") == expected


def test_the_config_decides_which_lines_there_are(tmp_path, capsys):
    def lines(name, config):
        (tmp_path / "lint.toml").write_text(f"[rules]\n{config}")
        main(["prompt", name, "--config", str(tmp_path / "lint.toml")])
        return {line.strip() for line in capsys.readouterr().out.splitlines()}

    usual = lines("sequential-thinking", "")
    assert usual - lines("sequential-thinking", 'edge-cases-few = "off"') == {"- List at least 3 edge cases."}
    [added] = lines("thought-protocol", 'thought-wording = "info"') - lines("thought-protocol", "")
    assert "I need to" in added


def test_every_rule_of_a_protocol_is_asked_for():
    def is_asked(name):
        return any(prompt(own, ALL_ON) != prompt(own, ALL_ON | {name: Level.OFF}) for own in builtins())

    of_protocols = {rule.name for own in builtins() for rule in protocol_for(own).rules} - {
        r.name for r in COMMON_RULES
    }
    # The form shows the first; the others concern only YAML and JSON records, which the prompts do not ask for.
    assert {name for name in of_protocols if not is_asked(name)} <= {"thought-format", "log-order", "trace-missing"}


def test_a_template_cannot_close_the_fence():
    own = grammar('phases: {Plan: {template: "```\\ncode\\n```"}, Done: {}}')
    assert rules(own, prompt(own, {})) == []


def test_a_wrong_name_gets_the_likely_one(capsys):
    assert main(["prompt", "incident-reveiw", "--config", str(EXAMPLES / "thoughtlint.toml")]) == 2
    assert '"incident-review"' in capsys.readouterr().err


def test_asking_for_a_protocol_that_the_project_extends_says_so(capsys):
    assert main(["prompt", "madr", "--config", str(EXAMPLES / "thoughtlint.toml")]) == 0
    assert "madr-de" in capsys.readouterr().err
