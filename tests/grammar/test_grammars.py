"""Grammar files: what is said of a wrong one, and what a right one does."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

import thoughtlint
from grammar_helpers import HEAD, checker, fixed, grammar, is_recognised, report, rules
from helpers import ROOT, changed, tidy
from thoughtlint.authoring.prompt import prompt
from thoughtlint.cli.main import main
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.grammar_file import check_grammar, read_grammar
from thoughtlint.files.grammars import load_grammars
from thoughtlint.grammar.builtin import NAMES, builtin, schema
from thoughtlint.grammar.format import public_schema
from thoughtlint.grammar.model import Grammar
from thoughtlint.grammar.overrides import number_defects
from thoughtlint.grammar.references import reference_defects
from thoughtlint.protocols.registry import all_rules, protocol_for
from thoughtlint.settings.config import ConfigError
from thoughtlint.settings.model import Settings
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.edit import apply_edits
from thoughtlint.text.source import Source

TWO = "phases: {Plan: {}, Done: {}}\n"
MARKERS = {"heading": "", "label": "marker: label\n", "block": "marker: block\nblock: {name: STEP, label: KIND}\n"}


def findings(text):
    return [(found.rule, text[found.start : found.end]) for found in check_grammar(Source(text)).findings]


def example_of(name):
    return next(path for path in (ROOT / "examples").iterdir() if path.stem == name)


def whole_run(own, format=Format.MARKDOWN):
    return protocol_for(own).templates(format)[0].text()


@pytest.mark.parametrize("path", sorted((ROOT / "grammars" / "schemas").glob("*.json")), ids=lambda path: path.name)
def test_schemas_are_json_schema(path):
    Draft202012Validator.check_schema(json.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("name", NAMES)
def test_built_in_grammars_are_valid(name):
    raw = builtin(name).raw
    assert [error.message for error in Draft202012Validator(schema("grammar")).iter_errors(raw)] == []
    assert [*reference_defects(raw), *number_defects(raw.get("numbers", {}), builtin(name).extension)] == []
    assert findings((ROOT / "grammars" / f"{name}.yaml").read_text("utf-8")) == []


@pytest.mark.parametrize("name", NAMES)
def test_built_in_grammars_name_rules_and_schemas_that_exist(name):
    own = builtin(name)
    named = {rule for _, part in own.lists.values() for rule in (part.few_rule, part.cover_rule)}
    named |= {spec.cover_rule for spec in own.phases.values() if spec.cover_rule}
    assert named <= all_rules().keys()
    assert own.data is None or schema(own.data.schema)


def test_every_built_in_grammar_can_be_extended():
    assert sorted(public_schema()["properties"]["extends"]["enum"]) == sorted(NAMES)
    assert [grammar(f"extends: {name}").base for name in NAMES] == list(NAMES)


@pytest.mark.parametrize(
    ("body", "rule", "marked"),
    [
        ("phases: [", "syntax-error", "["),
        (TWO + "---\nname: b", "syntax-error", "n"),
        ("phases: &a {Plan: *a}", "syntax-error", "*"),
        ("help: Nothing else.", "field-missing", "name"),
        ("phases: {Plan: {requird: false}}", "key-unknown", "requird"),
        ("phases: {Plan: {}, Plan: {}}", "key-duplicate", "Plan"),
        ("phases: {Plan: {required: maybe}}", "value-invalid", "maybe"),
        ('phases: {Plan: {lists: {a: {at_least: "[TODO: n]"}}}}', "value-invalid", "[TODO: n]"),
        ("phases: {Plan: {template: [TODO: text]}}", "value-invalid", "template"),
        ("marker: table\n" + TWO, "value-invalid", "table"),
        ("marker: block\n" + TWO, "field-missing", "marker"),
        ("block: {name: A, label: B}\n" + TWO, "key-unknown", "block"),
        ("data: {schema: thought-log}\n" + TWO, "key-unknown", "data"),
        ("numbers: {a: 1}\n" + TWO, "key-unknown", "numbers"),
        ("phases: {Plan: {}, Done: {after: Plan}}", "key-unknown", "after"),
        ("phases: {Plan: {tags: [a]}}", "key-unknown", "tags"),
        ("phases: {Plan: {}, Done: {aliases: [PLAN]}}", "value-invalid", "PLAN"),
        ('phases: {"--": {}}', "value-invalid", "--"),
        ("phases: {A: {lists: {x: {}}}, B: {lists: {x: {}}}}", "value-invalid", "x"),
        ("phases: {A: {lists: {x: {title: X}, y: {}}}}", "field-missing", "y"),
        ("phases: {A: {lists: {tasks: {}}}, B: {lists: {b: {covers: taks}}}}", "reference-invalid", "taks"),
        ("phases: {A: {lists: {a: {covers: b}}}, B: {lists: {b: {}}}}", "reference-invalid", "b"),
        ("phases: {A: {for_each: steps}}", "reference-invalid", "steps"),
        ("phases: {A: {lists: {s: {}}}, B: {for_each: s}, C: {}, D: {for_each: s}}", "value-invalid", "for_each"),
        ("phases: {A: {fields: {Pick: {one_of: ways}}}}", "reference-invalid", "ways"),
        ("phases: {A: {fields: {Why: {within: Why}}}}", "reference-invalid", "Why"),
        ("phases: {A: {fields: {Size: {range: [5, 1]}}}}", "value-invalid", "range"),
        ("phases: {A: {fields: {Level: {}}}, B: {when: {field: Levle, is: [x]}}}", "reference-invalid", "Levle"),
        ("phases: {A: {fields: {L: {values: [x]}}}, B: {when: {field: L, is: [z]}}}", "reference-invalid", "z"),
        (TWO + "loops: [{from: Plan, to: End}]", "reference-invalid", "End"),
        (TWO + "loops: [{from: Done, to: Plan}]", "value-invalid", "Plan"),
        (TWO + "loops: [{from: Plan, to: Plan, exit_after: [Done]}]", "reference-invalid", "Done"),
        (TWO + "loops: [{from: Plan, to: Done}, {from: Done, to: Done}]", "value-invalid", "Done"),
        (TWO + "recognise: [{of: [Plan, Dnoe]}]", "reference-invalid", "Dnoe"),
        (TWO + "recognise: [{of: [Plan], at_least: 2}]", "value-invalid", "2"),
        (TWO + "recognise: [{of: [Plan], holding: [Goal]}]", "reference-invalid", "Goal"),
        (TWO + "placeholders: [a]", "value-invalid", "a"),
        ("marker: label\nphases: {5 Whys: {}}", "value-invalid", "5 Whys"),
        ("marker: label\nphases: {Plan: {fields: {A: {}, Done: {}}}, Done: {}}", "value-invalid", "Plan"),
        ("extends: ../other.yaml", "value-invalid", "../other.yaml"),
        ("extends: madr\nmarker: label", "value-invalid", "marker"),
        ("extends: madr\nphases: {Decision Outcom: {}}", "key-unknown", "Decision Outcom"),
        ("extends: madr\nphases: {Considered Options: {lists: {ways: {at_least: 3}}}}", "key-unknown", "ways"),
        ("extends: madr\nphases: {Risks: {after: Nowhere}}", "reference-invalid", "Nowhere"),
        ("extends: react\nphases: {Wait: {after: Action}}", "value-invalid", "Action"),
        ("extends: decision-matrix\n" + TWO, "key-unknown", "phases"),
        ("extends: sequential-thinking\nphases: {REASON: {required: false}}", "value-invalid", "required"),
        ("extends: sequential-thinking\nnumbers: {depths: {deep: {up_to: 2}}}", "value-invalid", "depths"),
        ("extends: sequential-thinking\nnumbers: {depths: {deep: {requires: [X]}}}", "reference-invalid", "X"),
        ("extends: thought-protocol\nnumbers: {progress_from_thoughts: many}", "value-invalid", "many"),
        ("extends: thought-protocol\nnumbers: {progress: 3}", "key-unknown", "progress"),
        ("extends: thought-protocol\nwords: {resaon: [weil]}", "key-unknown", "resaon"),
        ("extends: deep-reasoning\nnumbers: {tiers: {1: {calls: [1]}}}", "value-invalid", "calls"),
        ("extends: deep-reasoning\nnumbers: {dimensions: {Security: 50}}", "value-invalid", "dimensions"),
        ("extends: deep-reasoning\nnumbers: {tier_without_graph: 7}", "reference-invalid", "7"),
        ("extends: reasoning-chain\nnumbers: {chains: {}}", "value-invalid", "chains"),
    ],
)
def test_one_fault_gives_one_finding_in_its_place(body, rule, marked):
    assert findings(HEAD + body) == [(rule, marked)]


@pytest.mark.parametrize("text", ["", "- a", "just words"])
def test_what_is_no_mapping_says_what_a_grammar_needs(text):
    [found] = check_grammar(Source(text)).findings
    assert (found.rule, found.protocol) == ("syntax-error", "grammar")
    assert "format: 1" in found.message


@pytest.mark.parametrize("name", ["madr", "none", "grammar"])
def test_a_taken_name_is_refused(name):
    assert findings(f"format: 1\nname: {name}\n{TWO}") == [("value-invalid", name)]


def test_a_later_format_asks_for_an_upgrade_and_nothing_else():
    [found] = check_grammar(Source("format: 2\nname: own\nstages: []")).findings
    assert "Upgrade" in found.message


def test_a_list_of_names_is_shown_the_way():
    [found] = check_grammar(Source(HEAD + "phases: [Plan, Done]")).findings
    assert "phases: {Aim: {}" in found.message


def test_a_slip_in_a_reference_has_a_fix():
    text = HEAD + TWO + "loops: [{from: Plan, to: Dnoe}]"
    checked = check_grammar(Source(text))
    assert findings(apply_edits(text, checked.edits(checked.findings[0].fixes[0]))) == []


def test_a_grammar_cannot_run_code(tmp_path):
    own = grammar(f'help: !!python/name:os.system "touch {tmp_path}/ran"\n{TWO}')
    assert own.help == f"touch {tmp_path}/ran"
    assert list(tmp_path.iterdir()) == []


def test_text_is_never_a_pattern():
    own = grammar('placeholders: ["(a+)+$"]\n' + TWO)
    assert rules(own, f"## Plan\n{'a' * 100}!\n## Done\n(a+)+$\n") == ["placeholder-left"]


def test_aliases_cannot_blow_a_grammar_up():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 6)]
    assert [rule for rule, _ in findings(HEAD + "a0: &a0 [x]\n" + "\n".join(levels))] == ["limit-exceeded"]


def test_no_prefix_of_a_grammar_breaks_the_check():
    text = (ROOT / "examples" / "grammars" / "incident-review.yaml").read_text("utf-8")
    for end in range(0, len(text), 7):
        checked, loaded = read_grammar(Source(text[:end]))
        assert bool(checked.findings) != bool(loaded)


def test_words_that_yaml_takes_for_other_things_stay_text():
    own = grammar("phases: {No: {fields: {Done: {values: [yes, no, 1.10]}}}, 2026: {}}")
    assert list(own.phases) == ["No", "2026"]
    assert own.phases["No"].fields["Done"].values == ("yes", "no", "1.10")


# Loading


def written(path, text=HEAD + TWO):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return str(path)


def test_a_wrong_grammar_is_named_with_its_line_and_the_likely_intent(tmp_path):
    path = written(tmp_path / "own.yaml", HEAD + "phases:\n  Plan:\n    aliasses: [Idea]\n")
    with pytest.raises(ConfigError, match=r'own\.yaml:5: .*"aliases"'):
        load_grammars([path], str(tmp_path))


def test_a_missing_grammar_suggests_its_neighbour(tmp_path):
    written(tmp_path / "own.yaml")
    with pytest.raises(ConfigError, match=r'Did you mean "own\.yaml"'):
        load_grammars([str(tmp_path / "own.yml")], str(tmp_path))


def test_a_grammar_outside_the_project_is_refused(tmp_path):
    outside, project = written(tmp_path / "own.yaml"), tmp_path / "project"
    project.mkdir()
    (project / "link.yaml").symlink_to(outside)
    for path in (outside, project / ".." / "own.yaml", project / "link.yaml"):
        with pytest.raises(ConfigError, match="outside"):
            load_grammars([str(path)], str(project))


def test_two_grammars_cannot_share_a_name(tmp_path):
    with pytest.raises(ConfigError, match=r"b\.yaml:2: .*a\.yaml"):
        load_grammars([written(tmp_path / "a.yaml"), written(tmp_path / "b.yaml")], str(tmp_path))


def test_a_grammar_as_windows_saves_it(tmp_path):
    (tmp_path / "own.yaml").write_bytes(("\ufeff" + HEAD + TWO).replace("\n", "\r\n").encode())
    written(tmp_path / "thoughtlint.toml", 'grammars = ["own.yaml"]')
    assert [found.rule for found in thoughtlint.check("## Plan\n\n## Done\nw", tmp_path / "a.md")] == ["phase-empty"]


def test_grammar_check_exits_by_what_it_finds(tmp_path, capsys):
    good, bad = written(tmp_path / "good.yaml"), written(tmp_path / "bad.yaml", HEAD + "phasse: {}")
    assert main(["grammar", "check", good]) == 0
    assert main(["grammar", "check", good, bad]) == 1
    assert "bad.yaml:3:1: error[key-unknown]" in capsys.readouterr().out
    assert main(["grammar", "check", str(tmp_path / "absent.yaml"), bad]) == 2


# What a right grammar does

LANGUAGES = {
    "en": ["Plan", "Try", "Check", "Wrap up", "Risk"],
    "de": ["Übersicht", "Maßnahme", "Prüfung", "Schluss", "Größe"],
    "ru": ["План", "Попытка", "Проверка", "Итог", "Риск"],
    "zh": ["计划", "尝试", "检查", "结论", "风险"],
    "ar": ["الخطة", "محاولة", "فحص", "الخلاصة", "خطر"],
    "fr": ["Plan d'action", "Essai", "Vérification", "Bilan & suite", "Risque"],
    "hi": ["योजना", "प्रयास", "जाँच", "निष्कर्ष", "जोखिम"],
}


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_marker_works_in_each_language(marker, lang):
    plan, attempt, check, end, risk = LANGUAGES[lang]
    phases = {
        plan: {"fields": {risk: {"values": ["A", "B"]}}, "lists": {"tasks": {"at_least": 2, "numbered": True}}},
        attempt: {},
        check: {"lists": {"results": {"covers": "tasks"}}},
        end: {},
    }
    own = grammar(MARKERS[marker] + yaml.dump({"phases": phases}, sort_keys=False))
    text = whole_run(own)
    assert is_recognised(own, text)
    assert set(rules(own, text)) == {"placeholder-left"}
    assert "value-invalid" in rules(own, changed(text, {"[TODO: A / B]": "C"}))
    assert all(name in prompt(own, {}) for name in LANGUAGES[lang])
    for phase in report(own, text).runs[0].phases:
        cut = text[: phase.extent.start] + text[phase.extent.end :]
        lack = "run-unfinished" if phase.spec.name == end else "phase-skipped"
        assert set(rules(own, cut, protocol="own")) == {lack, "placeholder-left"}
        assert set(rules(own, fixed(own, cut, protocol="own"))) == {"placeholder-left"}


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("layout", ["lines", "list", "table"])
def test_every_kind_of_field_and_list_is_read_back(marker, layout):
    own = grammar(
        MARKERS[marker]
        + tidy(f"""
        phases:
          Plan:
            layout: {layout}
            fields: {{Size: {{range: [1, 5]}}, Pick: {{one_of: ways}}, Note: {{required: advised}}}}
            lists: {{ways: {{title: Ways, ids: [W], at_least: 2}}, risks: {{title: Risks, at_least: 1}}}}
          Done: {{repeats: true, template: "We are done, since [TODO: why]."}}
        """)
    )
    assert set(rules(own, whole_run(own))) == {"placeholder-left"}


REVIEW = """
    phases:
      Plan:
        aliases: [Idea]
        fields:
          Size: {range: [1, 5]}
          Risk: {values: [low, high], synonyms: [none]}
          Note: {required: advised}
        lists:
          tasks: {title: Tasks, at_least: 2, depends: after}
      Rollback: {when: {field: Risk, is: [high]}}
      Sign-off: {when: {field: audience, is: [public]}}
      Results:
        lists: {results: {covers: tasks}}
      Verdict:
        fields:
          Keep: {one_of: tasks}
          Why: {within: Keep, cues: [because]}
    placeholders: ["<fill in>"]
"""
RUN = """\
## Plan

Size: 3
Risk: low
Note: a small one

Tasks:
1. Warm the cache
2. Shrink images, after 1

## Results

1. Warm the cache: faster
2. Shrink images: smaller

## Verdict

Keep: Shrink images, because it is the one that lasts
"""


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({"## Plan": "## Idea"}, []),
        ({"low": "none"}, []),
        ({"low": "medium"}, ["value-invalid"]),
        ({"3": "9"}, ["value-invalid"]),
        ({"Size: 3\n": ""}, ["field-missing"]),
        ({"low": "high"}, ["phase-skipped"]),
        ({"## Plan": "---\naudience: public\n---\n## Plan"}, ["phase-skipped"]),
        ({"after 1": "after 7"}, ["reference-invalid"]),
        ({"2. Shrink images, after 1\n": "", "2. Shrink…\n": "", "Shrink images": "Warm the cache"}, ["items-few"]),
        ({"2. Shrink images: smaller\n": ""}, ["item-uncovered"]),
        ({"Keep: Shrink images": "Keep: Buy servers"}, ["choice-unlisted"]),
        ({", because it is the one that lasts": ""}, ["field-missing"]),
        ({"faster": "<fill in>"}, ["placeholder-left"]),
    ],
)
def test_each_key_has_its_finding(changes, expected):
    assert rules(grammar(REVIEW), changed(RUN, changes)) == expected


def test_of_four_phases_three_are_enough_to_be_recognised():
    own = grammar("phases: {Aim: {}, Method: {}, Result: {}, Verdict: {}}")
    assert rules(own, "## Aim\nw\n## Result\ny\n## Verdict\nz\n") == ["phase-skipped"]
    assert not is_recognised(own, "## Aim\nw\n## Result\ny\n")


def test_order_may_be_free():
    text = "## Done\nw\n## Plan\ny\n"
    assert rules(grammar(TWO), text) == ["phase-order"]
    assert rules(grammar("order: free\n" + TWO), text) == []


def test_a_phase_for_each_item_needs_no_loop():
    own = grammar("phases: {Causes: {lists: {root causes: {at_least: 2}}}, Remedy: {for_each: root causes}, Done: {}}")
    assert set(rules(own, whole_run(own))) == {"placeholder-left"}
    [found] = report(own, "## Causes\n1. A\n2. B\n## Remedy — Root cause 1\nw\n## Done\ny\n").findings
    assert found.rule == "phase-skipped"
    assert found.message.startswith("Remedy for root cause 2 is missing")


def test_numbered_labels_in_a_loop():
    own = grammar("""
        marker: label
        phases: {Guess: {numbered: true}, Test: {numbered: true, tags: [ok, bad], ends_run: [Give up]}, Answer: {}}
        loops: [{from: Guess, to: Test}]
    """)
    text = "Guess 1: a\nTest 1 [bad]: b\nGuess 2: c\nTest 2 [ok]: d\nAnswer: e\n"
    assert rules(own, text) == []
    assert rules(own, changed(text, {"Guess 2": "Guess 4"})) == ["step-number"]
    assert rules(own, changed(text, {"[ok]": "[fine]"})) == ["value-invalid"]
    assert rules(own, changed(text, {"d\nAnswer: e": "Give up."}), protocol="own") == []


def test_a_label_may_be_bold_with_no_colon():
    own = grammar("marker: label\n" + TWO)
    assert rules(own, "**Plan**\n\n**Done**\nAll of it.\n") == ["phase-empty"]


def test_a_number_may_belong_to_a_heading():
    assert rules(grammar("phases: {5 Whys: {}, Done: {}}"), "## 5 Whys\n\n## 2. Done\nw\n") == ["phase-empty"]


def test_signs_decide_which_files_are_read():
    phases = "phases: {PLAN: {repeats: true, fields: {Goal: {}}}, Done: {}}\n"
    for sign, ours, not_ours in [
        ("{of: [PLAN, Done], at_least: 1}", "## Done\nw", "## Other\nw"),
        ("{of: [PLAN], times: 2}", "## Plan\nw\n## Plan\ny", "## Plan\nw"),
        ("{of: [PLAN], holding: [Goal]}", "## Plan\nGoal: x", "## Plan\nw"),
        ("{of: [PLAN], exact_case: true}", "## PLAN\nw", "## Plan\nw"),
    ]:
        own = grammar(f"{phases}recognise: [{sign}]")
        assert (is_recognised(own, ours), is_recognised(own, not_ours)) == (True, False)


@pytest.mark.parametrize(
    "body",
    [
        "recognise: [{of: [Plan, Note]}]\nphases: {Plan: {}, Done: {}, Note: {required: false}}",
        "recognise: [{of: [Plan], times: 2}]\nphases: {Plan: {repeats: true}, Done: {}}",
        "phases: {Plan: {required: false}, Done: {required: false}}",
    ],
)
def test_a_new_run_shows_what_it_is_recognised_by(body):
    own = grammar(body)
    assert set(rules(own, whole_run(own))) == {"placeholder-left"}


def test_fields_stand_under_their_label():
    assert whole_run(grammar("marker: label\nphases: {Plan: {fields: {Risk: {}}}}")) == "Plan:\nRisk: [TODO: risk]"


# extends


def test_an_added_phase_is_owed_in_markdown_only():
    own = grammar("extends: sequential-thinking\nphases: {RISKS: {after: VALIDATE}}")
    assert "phase-skipped" in rules(own, example_of("sequential-thinking").read_text("utf-8"))
    assert set(rules(own, protocol_for(own).templates(Format.MARKDOWN, 5)[0].text())) == {"placeholder-left"}
    assert set(rules(own, whole_run(own, Format.YAML), format=Format.YAML)) == {"placeholder-left"}


def test_of_two_translations_the_one_that_reads_more_speaks():
    first = grammar("extends: sequential-thinking\nphases: {REASON: {title: RAZONAR}}")
    second = Grammar({**grammar("extends: sequential-thinking\nphases: {REASON: {title: ABWÄGEN}}").raw, "name": "de"})
    text = whole_run(second)
    checked = Checker("a.md", Format.MARKDOWN, Settings(grammars=(first, second))).check(Source(text))
    assert {(found.rule, found.protocol) for found in checked.findings} == {("placeholder-left", "de")}


@pytest.mark.parametrize(
    "name", ["sequential-thinking", "stepwise-thinking", "thought-protocol", "deep-reasoning", "react", "madr"]
)
def test_a_translation_speaks_for_its_own_words_and_leaves_the_original_to_its_parent(name):
    def renamed(names, stem):
        return {key: {"title": stem + letter * 4} for key, letter in zip(names, "abcdefghijkl", strict=False)}

    phases = renamed(builtin(name).phases, "Über")
    for key, spec in builtin(name).phases.items():
        phases[key] |= {"fields": renamed(spec.fields, "Feld"), "lists": renamed(spec.lists, "Liste")}
    own = grammar(f"extends: {name}\nphases: {json.dumps(phases)}")
    text, original = whole_run(own), example_of(name).read_text("utf-8")
    assert "Über" in text
    assert is_recognised(own, text)
    assert set(rules(own, text)) == {"placeholder-left"}
    assert not is_recognised(own, original)
    assert rules(own, original) == []
    assert is_recognised(own, original, protocol=own.name)
    assert rules(own, original, protocol=own.name) == []


def test_a_phase_can_be_added_in_its_place():
    own = grammar("extends: madr\nphases: {Risks: {after: Considered Options}, Costs: {after: Considered Options}}")
    assert list(own.phases)[1:] == ["Considered Options", "Risks", "Costs", "Decision Outcome"]
    assert rules(own, example_of("madr").read_text("utf-8")) == ["phase-skipped"]


def test_words_add_to_the_parents():
    own = grammar("extends: decision-matrix\nwords: {total: [Yhteensä]}")
    table = changed(example_of("wrong-total").read_text("utf-8"), {"Total": "Yhteensä"})
    assert (thoughtlint.check(table), rules(own, table)) == ([], ["score-total"])


def test_extending_leaves_the_parent_as_it_was():
    before = deepcopy(builtin("thought-protocol").raw)
    grammar("extends: thought-protocol\nphases: {Goal: {title: Ziel}, Doubt: {}}\nnumbers: {roles: {Poet: [Doubt]}}")
    assert builtin("thought-protocol").raw == before


def overrides(model):
    """Each value under `numbers` in turn, at its extremes and as something else."""
    yield from (0, 1, 1000, -1, 0.5, "word", None, [], {})
    if isinstance(model, dict):
        yield from ({key: value} for key, inner in model.items() for value in overrides(inner))
    elif isinstance(model, list) and model:
        yield from ([value] * len(model) for value in (0, 1000, "word", model[0]))


@pytest.mark.parametrize("name", [name for name in NAMES if builtin(name).numbers])
def test_no_accepted_number_breaks_a_rule(name):
    path, accepted = example_of(name), 0
    numbers = {key: value for key, value in builtin(name).numbers.items() if key != "chains"}
    for override in overrides(numbers):
        _, own = read_grammar(Source(f"{HEAD}extends: {name}\nnumbers: {json.dumps(override)}"))
        if own:
            accepted += 1
            checked = checker(own, format_of(path.name)).check(Source(path.read_text("utf-8")))
            assert "internal-error" not in [found.rule for found in checked.findings], override
            assert own.title in prompt(own, {}), override
    assert accepted > 3


# The docs


def test_the_reference_names_every_key():
    def keys(part):
        for key, inner in part.get("properties", {}).items():
            yield key
            for holder in (inner, inner.get("items"), inner.get("additionalProperties")):
                yield from keys(holder or {})

    page = Path(ROOT, "docs", "grammars.md").read_text("utf-8")
    assert [key for key in keys(public_schema()) if f"`{key}`" not in page] == []


def test_the_grammars_in_the_docs_are_valid():
    page = Path(ROOT, "docs", "grammars.md").read_text("utf-8")
    blocks = [block.partition("```")[0] for block in page.split("```yaml\n")[1:]]
    assert len(blocks) > 2
    assert [findings(block) for block in blocks] == [[]] * len(blocks)
