"""YAML and JSON: what the schemas say, fixes that keep a file's style, and sameness with Markdown."""

import copy
import json
import re

import pytest
import yaml

import thoughtlint
from helpers import ROOT, check, check_fix, example, rules_in
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

SPELLINGS = {
    "block.yaml": lambda value: yaml.safe_dump(value, sort_keys=False),
    "flow.yaml": lambda value: yaml.safe_dump(value, sort_keys=False, default_flow_style=True),
    "pretty.json": lambda value: json.dumps(value, indent=4),
    "compact.json": lambda value: json.dumps(value, separators=(",", ":")),
}
REQUIRED = [
    ("trace.yaml", "timestamp"),
    ("trace.yaml", "phases.reason.analysis.1.decision"),
    ("trace.yaml", "phases.validate.edge_cases"),
    ("trace.yaml", "phases.validate.spec_checks.0.status"),
    ("thought-log.yaml", "thought_log.loop_id"),
    ("thought-log.yaml", "thought_log.thoughts.1.content"),
    ("audit.json", "metadata"),
    ("audit.json", "metadata.ledgerHighlights"),
    ("chain-tvf.yaml", "reasoning_chain.stages.3.output.final_claim"),
    ("chain-assumptions.yaml", "reasoning_chain.inputs.scope_boundary"),
]


def loaded(name):
    if name.endswith(".json"):
        return json.loads(example(name))
    quoted = {"2026-03-04T09:15:00Z": '"2026-03-04T09:15:00Z"', "decision: no": "decision: Admins"}
    return yaml.safe_load(example(name, quoted if name == "trace.yaml" else {}))


def with_key(name, path, replace):
    """The example, with the pair at this path replaced by the pairs that `replace` makes of it."""
    holder = whole = copy.deepcopy(loaded(name))
    *steps, key = path.split(".")
    for step in steps:
        holder = holder[int(step) if step.isdigit() else step]
    pairs = [new for pair in holder.items() for new in (replace(*pair) if pair[0] == key else [pair])]
    holder.clear()
    holder.update(pairs)
    return whole


def faults(text, path):
    return [found.rule for found in thoughtlint.check(text, path) if found.level != "info"]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(("name", "path"), REQUIRED)
class TestARequiredKey:
    def test_removed(self, name, path, spelling):
        text = SPELLINGS[spelling](with_key(name, path, lambda key, value: []))
        assert faults(text, spelling) == ["field-missing"]
        assert set(faults(thoughtlint.fix(text, spelling), spelling)) == {"placeholder-left"}

    def test_misspelt(self, name, path, spelling):
        value = with_key(name, path, lambda key, value: [(key[1] + key[0] + key[2:], value)])
        text = SPELLINGS[spelling](value)
        assert faults(text, spelling) == ["key-unknown"]
        assert yaml.load(thoughtlint.fix(text, spelling), yaml.BaseLoader) == yaml.load(
            SPELLINGS[spelling](loaded(name)), yaml.BaseLoader
        )

    def test_null(self, name, path, spelling):
        text = SPELLINGS[spelling](with_key(name, path, lambda key, value: [(key, None)]))
        assert faults(text, spelling) in (["field-missing"], ["value-invalid"])
        if spelling == "block.yaml":
            blank = text.replace(": null", ":")
            assert faults(blank, spelling) == ["field-missing"]
            assert set(faults(thoughtlint.fix(blank, spelling), spelling)) == {"placeholder-left"}


def test_extra_keys_are_fine():
    check(example("trace.yaml", {"agent:": "reviewer: kim\nagents: 2\nagent:"}), path="trace.yaml")


def test_a_key_may_stand_once_and_may_override_a_merged_one():
    check(example("trace.yaml", {"agent:": "agent: planner\nagent:"}), "key-duplicate @ implementer", path="t.yaml")
    check(example("trace.yaml", {"agent:": "<<: {agent: planner}\nagent:"}), path="t.yaml")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            {"reasoning: CSV…decision: CSV\n": "reasoning: |\n          CSV, but untyped.\n\n        # Later.\n"},
            {"untyped.\n": 'untyped.\n        decision: "[TODO: your choice]"\n'},
        ),
        (
            {"- case: Empty account…alone": "- {case: Empty account}  # Rare."},
            {"account}": 'account, mitigation: "[TODO: what handles it]"}'},
        ),
        (
            {"- case: Empty account\n        ": "- "},
            {"- mitigation": '- case: "[TODO: edge case]"\n        mitigation'},
        ),
        (
            {"synthesize:…route": "synthesize: ~ # Later."},
            {" ~ # Later.": ' # Later.\n    plan:\n      - "[TODO: a step of the plan]"'},
        ),
        ({"plan:…route": "plan: []"}, {"[]": '["[TODO: a step of the plan]"]'}),
        ({"status: pass": "status: 'Pass'"}, {"'Pass'": "'pass'"}),
    ],
)
def test_a_fix_keeps_the_style_and_the_comments(before, after):
    check_fix(example("trace.yaml", before), example("trace.yaml", before | after), path="trace.yaml")


def test_a_value_that_contains_itself_is_one_finding():
    assert len(rules_in("reasoning_chain: &all\n  stages:\n    - parallel: [*all]\n", "chain.yaml")) == 1


def trace_in_markdown(trace):
    marks = {"pass": "✓", "fail": "✗", "partial": "⚠"}
    phases, validate = trace["phases"], trace["phases"].get("validate", {})
    bodies = {
        "decompose": [f"{at}. {title}" for at, title in enumerate(phases["decompose"]["sub_problems"], 1)],
        "reason": [
            f"- {entry['sub_problem']}: {entry['reasoning']}" + (entry["decision"] and f" → {entry['decision']}")
            for entry in phases.get("reason", {}).get("analysis", ())
        ],
        "validate": [
            "Checks:",
            *(f"{marks[check['status']]} {check['requirement']}" for check in validate.get("spec_checks", ())),
            "Edge cases:",
            *(f"- {e['case']}" + (e["mitigation"] and f" → {e['mitigation']}") for e in validate.get("edge_cases", ())),
        ],
        "synthesize": [f"1. {step}" for step in phases.get("synthesize", {}).get("plan", ())],
    }
    blocks = ("\n".join(["[THINKING]", f"PHASE: {name.upper()}", *bodies[name], "[/THINKING]"]) for name in phases)
    return f"---\ncomplexity: {trace['metadata']['complexity']}\n---\n\n" + "\n\n".join(blocks) + "\n"


def setting(value):
    return lambda key, _: [(key, value)]


def dropping_last(key, entries):
    return [(key, entries[:-1])]


def removing(key, value):
    return []


@pytest.mark.parametrize(
    ("path", "replace", "expected"),
    [
        ("agent", setting("planner"), []),
        ("phases.reason", removing, ["phase-skipped"]),
        ("phases.synthesize", removing, ["run-unfinished"]),
        ("phases.synthesize.plan", setting([]), ["phase-empty"]),
        ("phases.reason.analysis", dropping_last, ["sub-problem-unaddressed"]),
        ("phases.validate.edge_cases", dropping_last, ["edge-cases-few"]),
        ("phases.validate.spec_checks", setting([]), ["checks-missing"]),
        ("phases.validate.spec_checks.0.status", setting("fail"), ["check-unresolved"]),
        ("phases.reason.analysis.0.decision", setting("[TODO: decide]"), ["placeholder-left"]),
    ],
)
def test_a_trace_gets_the_same_findings_in_every_form(path, replace, expected):
    trace = with_key("trace.yaml", path, replace)
    assert faults(trace_in_markdown(trace), "trace.md") == expected
    for spelling, spell in SPELLINGS.items():
        assert faults(spell(trace), spelling) == expected


@pytest.mark.parametrize(
    ("replace", "expected"),
    [
        (lambda thoughts: thoughts, []),
        (lambda thoughts: thoughts[1:], ["goal-missing"]),
        (lambda thoughts: [thoughts[0], {"type": "progress", "content": ""}, *thoughts[1:]], ["thought-empty"]),
    ],
)
def test_a_log_gets_the_same_findings_in_every_form(replace, expected):
    log = with_key("thought-log.yaml", "thought_log.thoughts", lambda key, thoughts: [(key, replace(thoughts))])
    lines = (f"**{entry['type'].title()}**: {entry['content']}" for entry in log["thought_log"]["thoughts"])
    assert faults("<!-- thoughtlint-protocol: thought-protocol -->\n\n" + "\n\n".join(lines), "log.md") == expected
    for spelling, spell in SPELLINGS.items():
        assert faults(spell(log), spelling) == expected


@pytest.mark.parametrize("page", ["deep-reasoning", "reasoning-chain", "data-forms"])
def test_the_manual_shows_examples_that_are_recognised_and_pass(page):
    text = (ROOT / "docs" / "protocols" / f"{page}.md").read_text("utf-8")
    examples = re.findall(r"^```(\w+)\n(.*?)^```$", text, re.M | re.S)
    assert examples
    for language, body in examples:
        report = Checker("example", Format(language)).check(Source(body))
        assert report.holds_reasoning
        assert [(found.rule, found.message) for found in report.findings] == []


@pytest.mark.parametrize("prefix", ["", "SP", "sp #", "Sub-problem ", "Part "])
def test_an_entry_cites_its_item_by_any_id_of_the_list(prefix):
    changes = {
        "sub_problem: File format": f'sub_problem: "{prefix}1"',
        "      - sub_problem: Large accounts…figure]\n": "",
        "sub_problem: Access control": f'sub_problem: "{prefix}3"',
    }
    [found] = check(example("trace.yaml", changes), "sub-problem-unaddressed @ Large accounts", path="trace.yaml")
    assert found.message.startswith("Sub-problem 2,")
