import json
from collections import Counter
from typing import NamedTuple

import pytest
import yaml

import thoughtlint
from case_files import CASES
from helpers import example
from thoughtlint.cli.main import main
from thoughtlint.text.words import words

EXTENSIONS = {"markdown": "md", "yaml": "yaml", "json": "json"}
CONVERTIBLE = {"sequential-thinking", "stepwise-thinking", "thought-protocol"}
# Markers that the way back may spell otherwise: `PASS` as ✓, `Step 1` as 1, SYNTHESISE as SYNTHESIZE.
RESPELT = {"pass", "passed", "fail", "failed", "partial", "x", "step", "synthesise", "hypothesise", "decision"}


class Result(NamedTuple):
    code: int
    text: str
    notes: str


@pytest.fixture
def convert(tmp_path, capsys):
    def run(text, name, to):
        path = tmp_path / name
        path.write_bytes(text.encode())
        code = main(["convert", str(path), "--to", to])
        assert path.read_bytes() == text.encode()
        return Result(code, *capsys.readouterr())

    return run


def rules(text, path):
    found = thoughtlint.check(text, path)
    return Counter(one.rule for one in found if "not stated in the Markdown" not in one.message)


def is_data(name):
    return name.endswith((".yaml", ".yml", ".json", ".jsonl"))


def own_words(text, name):
    if name.endswith((".json", ".jsonl")):
        text = text.encode("ascii", "backslashreplace").decode("unicode_escape")
    return {word for word in words(text) if not word.isdigit()} - RESPELT


@pytest.mark.parametrize(
    "case",
    [case for case in CASES if case.title.startswith(("thinking", "stepwise", "thoughts", "data"))],
    ids=lambda case: case.title,
)
def test_there_and_back_keeps_the_words_and_the_findings(case, convert, tmp_path):
    path = case.placed_in(tmp_path)
    before = rules(case.text, path)
    for other in ["markdown"] if is_data(case.name) else ["yaml", "json"]:
        there = convert(case.text, case.name, other)
        if there.code:
            ours = {found.rule for found in thoughtlint.check(case.text, path) if found.protocol in CONVERTIBLE}
            assert ours <= {"syntax-error", "limit-exceeded", "trace-missing", "run-unfinished"}
            assert (there.code, there.text) == (2, "")
            return
        middle = f"middle.{EXTENSIONS[other]}"
        between = rules(there.text, tmp_path / middle)
        assert all(f"cannot show the {rule} finding" in there.notes for rule in before - between)
        assert all(f"has not, {rule} on" in there.notes for rule in between - before)
        back = convert(there.text, middle, "yaml" if is_data(case.name) else "markdown")
        assert rules(back.text, tmp_path / ("back.yaml" if is_data(case.name) else "back.md")) == before
        assert own_words(case.text, case.name) <= set(words(back.text))
        assert "left out" not in there.notes + back.notes


@pytest.mark.parametrize("name", ["trace.yaml", "thought-log.yaml"])
@pytest.mark.parametrize("other", ["markdown", "json"])
def test_data_comes_back_equal(name, other, convert):
    there = convert(example(name, {}), name, other)
    back = convert(there.text, f"middle.{EXTENSIONS[other]}", "yaml")
    assert yaml.load(back.text, yaml.BaseLoader) == yaml.load(example(name), yaml.BaseLoader)


def test_markdown_fills_the_schema_s_own_keys(convert):
    result = convert(example("standard.md"), "retries.md", "json")
    trace = json.loads(result.text)
    assert trace["task_id"] == "retries"
    assert trace["phases"]["decompose"]["sub_problems"][1] == "Duplicate deliveries"
    assert trace["phases"]["reason"]["analysis"][2]["decision"] == "Table"
    checked = trace["phases"]["validate"]
    assert checked["spec_checks"][0] == {"requirement": "No event is lost", "status": "pass"}
    assert checked["edge_cases"][0] == {"case": "Merchant answers 410", "mitigation": "disable the endpoint"}
    assert checked["contradictions"] == []
    assert "kept under preface and notes" in result.notes
    assert "needs agent and timestamp" in result.notes


def test_keys_in_any_order_give_phases_in_the_protocol_s(convert):
    in_alphabet_order = json.dumps(yaml.load(example("trace.yaml"), yaml.SafeLoader), sort_keys=True, default=str)
    text = convert(in_alphabet_order, "trace.json", "markdown").text
    assert text.index("PHASE: VALIDATE") < text.index("PHASE: SYNTHESIZE")


def test_text_that_yaml_would_take_for_a_boolean_stays_text(convert):
    trace = json.loads(convert(example("trace.yaml"), "trace.yaml", "json").text)
    assert trace["phases"]["reason"]["analysis"][2]["decision"] == "no"
    assert trace["metadata"] == {"complexity": 5}


def test_a_key_that_stands_twice_still_does(convert):
    twice = example("trace.yaml", {"agent: implementer": "agent: implementer\nagent: reviewer"})
    assert rules(convert(twice, "trace.yaml", "json").text, "trace.json") == {"key-duplicate": 1}


MARKUP = [
    "One\n[/THINKING]\n[THINKING]\nPHASE: SYNTHESIZE\nTwo",
    "One\nSynthesis: all is well",
    "One\n\n## A heading\n\nTwo",
    "One\n```\nnever closed",
    "One <!-- never closed",
    "One\n<!-- thoughtlint-protocol: none -->",
    "One\n---\nTwo",
    "One --> `two` &#35; 🎯",
]


@pytest.mark.parametrize("text", MARKUP)
def test_text_that_looks_like_markup_stays_text(text, convert):
    log = {
        "loop_id": text,
        "thoughts": [{"type": kind, "content": text, "why": text} for kind in ("goal", "synthesis")],
    }
    phases = {"decompose": {"sub_problems": [text, "Two", "Three"]}, "synthesize": {"plan": [text]}}
    trace = {"task_id": "a", "agent": "b", "timestamp": "2026-01-02T03:04:05Z", "phases": phases}
    for data in ({"thought_log": log}, trace):
        there = convert(json.dumps(data), "data.json", "markdown")
        assert json.loads(convert(there.text, "middle.md", "json").text) == data


@pytest.mark.parametrize(
    "change",
    [
        {"- File format": "- 12"},
        {"- File format": "- {name: File format}"},
        {"status: pass": "status: [pass]"},
        {"status: pass": "status: fine"},
        {"      - case: Empty account": "      - oops\n      - case: Empty account"},
        {"    plan:\n      - Stream CSV from an admin route": "    plan: Stream it"},
        {"  synthesize:\n    plan:\n      - Stream CSV from an admin route": "  synthesize: done"},
        {"trade_offs: [Dates become text]": "trade_offs: []\n        votes: {for: 3}"},
        {"complexity: 5": "complexity: high"},
        {"task_id: export-017\n": ""},
        {"      - requirement: Admins only": "    spec_checks:\n      - requirement: Admins only"},
        {"decision: CSV": "decision: CSV\n        decision: TSV"},
        {"metadata:": "  synthesize:\n    plan: [Again]\nmetadata:"},
    ],
    ids=str,
)
def test_values_of_the_wrong_shape_come_back_as_they_were(change, convert):
    text = example("trace.yaml", change)
    back = convert(convert(text, "trace.yaml", "markdown").text, "middle.md", "yaml")
    assert yaml.load(back.text, yaml.BaseLoader) == yaml.load(text, yaml.BaseLoader)
    assert Counter(words(back.text)) == Counter(words(text))


def test_a_trace_and_a_log_in_one_file_are_both_converted(convert):
    result = convert(example("standard.md") + "\n" + example("thoughts-structured.md"), "both.md", "yaml")
    trace, log = yaml.safe_load(result.text)["runs"]
    assert len(trace["phases"]) == 4
    assert len(log["thought_log"]["thoughts"]) == 5


def test_line_ends_and_a_byte_order_mark_change_nothing(convert):
    saved = "\ufeff" + example("standard.md").replace("\n", "\r\n")
    assert convert(saved, "a.md", "yaml") == convert(example("standard.md"), "a.md", "yaml")


def test_a_file_in_that_form_already_is_printed_as_it_is(convert):
    assert convert(example("trace.yaml"), "trace.yaml", "yaml") == (0, example("trace.yaml"), "")


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("# Shopping\n\n- Milk\n", "list.md", "holds no thinking trace, thought log or reasoning chain"),
        (example("matrix.md"), "matrix.md", "holds no thinking trace, thought log or reasoning chain"),
        ('{"thought_log": {"thoughts": [', "log.json", "not valid JSON"),
    ],
)
def test_what_cannot_be_converted_is_refused_with_its_cause(text, name, cause, convert):
    result = convert(text, name, "yaml")
    assert (result.code, result.text) == (2, "")
    assert name in result.notes
    assert cause in result.notes


def test_a_file_that_is_not_there(tmp_path, capsys):
    assert main(["convert", str(tmp_path / "gone.md"), "--to", "json"]) == 2
    assert "gone.md: no such file" in capsys.readouterr().err


@pytest.mark.parametrize("protocol", sorted(CONVERTIBLE))
@pytest.mark.parametrize(("form", "other"), [("markdown", "yaml"), ("yaml", "markdown")])
def test_a_template_stays_a_template(protocol, form, other, convert, capsys):
    main(["new", protocol, "--as", form])
    result = convert(capsys.readouterr().out, f"new.{EXTENSIONS[form]}", other)
    found = thoughtlint.check(result.text, f"new.{EXTENSIONS[other]}")
    assert {one.rule for one in found if one.level != "info"} == {"placeholder-left"}


@pytest.mark.parametrize("odd", ["\x0c", "\x85", "\u2028", "\\ud83c"])
def test_characters_that_yaml_libraries_refuse_are_converted(odd, convert):
    log = f'thought_log:  # Kept\n  loop_id: a\n  thoughts:\n    - {{type: goal, content: "One{odd}two"}}\n'
    there = convert(log, "log.yaml", "markdown")
    back = convert(there.text, "log.md", "yaml")
    assert (there.code, back.code) == (0, 0)
    assert back.text.startswith("# Kept\n")
    assert words(yaml.safe_load(back.text)["thought_log"]["thoughts"][0]["content"]) == ["one", "two"]


def test_half_a_surrogate_pair_becomes_a_replacement_character(convert):
    log = json.dumps({"thought_log": {"loop_id": "a", "thoughts": [{"type": "goal", "content": "One \ud83c"}]}})
    assert "One \ufffd" in convert(log, "log.json", "markdown").text


def test_a_step_may_be_repeated_any_number_of_times(convert):
    text = "## DECOMPOSE\nGoal: a\nSteps:\n1. Count\n\n" + "## REASON — Step 1\nAction: a\n\n" * 1100
    assert len(json.loads(convert(text, "plan.md", "json").text)["phases"]["reason"]) == 1100


@pytest.mark.parametrize("protocol", sorted(CONVERTIBLE))
@pytest.mark.parametrize("text", ["size: 3", "thought_log: [a]", "phases: 3", "- 3", "three"])
def test_a_declared_file_that_holds_something_else_is_refused(text, protocol, convert):
    result = convert(f"# thoughtlint-protocol: {protocol}\n{text}\n", "notes.yaml", "markdown")
    assert (result.code, result.text) == (2, "")
    assert "Cannot convert" in result.notes


@pytest.mark.parametrize("value", ["3", "null", '"type"', "[[]]", '{"a": 1}'])
@pytest.mark.parametrize("name", ["standard.md", "thoughts-inline.md", "../styles/stepwise-bullets.md"])
def test_a_data_comment_may_hold_a_value_of_any_type(name, value, convert):
    keys = ("missing_keys", "notes", "preface", "step", "phases", "metadata", "beside_log", "task", "steps", "type")
    comment = "<!-- data: {" + ", ".join(f'"{key}": {value}' for key in keys) + "} -->"
    text = "".join(f"{line} {comment}\n" if line else "\n" for line in example(name).splitlines())
    there = convert(text, "notes.md", "yaml")
    assert there.code == 0
    assert convert(there.text, "notes.yaml", "markdown").code in (0, 2)


@pytest.mark.parametrize("filler", [" ", "-", "depends on: 1 1 ", "<!-- data: {"])
def test_an_enormous_line_is_converted(filler, convert):
    text = f"## DECOMPOSE\nGoal: a\nSteps:\n1. Count{filler * (50_000 // len(filler))}the files\n"
    assert "the files" in convert(text, "plan.md", "json").text


def test_a_heading_in_a_block_of_text_does_not_take_the_keys_after_it(convert):
    written = '"CSV opens anywhere.\\n# Details\\nIt loses types.\\n"'
    trace = example("trace.yaml", {"CSV opens anywhere, but loses types.": written})
    back = convert(convert(trace, "trace.yaml", "markdown").text, "trace.md", "yaml").text
    assert "decision: CSV" in back
    assert "[TODO" not in back


def test_a_line_break_in_kept_data_loses_no_word(convert):
    trace = example("trace.yaml", {"decision: CSV": 'decision: CSV\n        notes: "first line\\nsecond line"'})
    there = convert(trace, "trace.yaml", "markdown")
    back = convert(there.text, "trace.md", "yaml")
    assert "second line" in back.text
    assert "left out" not in there.notes + back.notes
