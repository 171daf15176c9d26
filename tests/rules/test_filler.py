"""Filler, a template's own hints and repeated items do not pass for thought."""

import pytest

import thoughtlint
from grammar_helpers import grammar, rules
from helpers import check, example
from thoughtlint.grammar.builtin import builtin, builtins
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.syntax.formats import Format

EXTENSIONS = {Format.MARKDOWN: "md", Format.YAML: "yaml", Format.JSON: "json", Format.JSONL: "jsonl"}
SIZES = {"sequential-thinking": (3, 5, 7, 9), "deep-reasoning": (1, 3)}
TEMPLATES = [
    pytest.param(grammar.name, format, template, id=f"{grammar.name}-{template.name}-{format.value}-{size}")
    for grammar in builtins()
    for format in Format
    for size in (None, *SIZES.get(grammar.name, ()))
    for template in protocol_for(grammar).templates(format, size)
    if template.whole and not grammar.files  # There, only items are judged. See `test_plans.py`.
]
FILLERS = [
    "TBD",
    "TODO",
    "tbc",
    "FIXME",
    "x",
    "?",
    "…",
    "...",
    "Lorem ipsum dolor sit amet",
    "None",
    "N/A",
    "{}",
    "[{}]",
]


def filled(template, filler):
    """`{}` in the filler stands for the hint."""
    return TODO.sub(lambda todo: filler.format(todo[0].removeprefix("[TODO: ")[:-1]), template.text()) + "\n"


@pytest.mark.parametrize(("protocol", "format", "template"), TEMPLATES)
def test_no_template_passes_with_filler_or_its_own_hints(protocol, format, template):
    declared = protocol if (protocol, format) == ("thought-protocol", Format.JSONL) else None  # Bare entries.
    unnoticed = []
    for filler in FILLERS:
        # With nothing in any place, this report is recognised only where it is declared.
        is_hidden = (template.name, format) == ("assumption-and-forecast", Format.MARKDOWN) and filler in (
            "None",
            "N/A",
        )
        path = f"new.{EXTENSIONS[format]}"
        findings = thoughtlint.check(filled(template, filler), path, protocol=protocol if is_hidden else declared)
        if not any(found.rule == "placeholder-left" for found in findings):
            unnoticed.append((filler, [found.rule for found in findings]))
    assert unnoticed == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("standard.md", "Clock skew…database clock", "Clock skew → TBD"),
        ("standard.md", "Clock skew…database clock", "**N/A**"),
        ("standard.md", "Clock skew…database clock", "edge case → what handles it"),
        ("deep.md", "Rendering blocks issuing.", "Concise statement of core challenge"),
        ("deep.md", "Rendering blocks issuing.", "None."),
        ("deep.md", "rule-based |", "rule-based / agent-override |"),
    ],
)
def test_one_unfilled_place_gets_one_finding(name, old, new):
    check(example(name, {old: new}), f"placeholder-left @ {new}")


@pytest.mark.parametrize(
    "edge_case",
    [
        "Empty input → None",
        "`TODO`",
        "A TODO in the payload → sent as it is",
        "Lorem ipsum in the fixtures → replaced",
        "x < 0 → refused",
        "None of the merchants answers → alert",
    ],
)
def test_words_that_only_look_like_filler_pass(edge_case):
    check(example("standard.md", {"Clock skew…database clock": edge_case}))


@pytest.mark.parametrize("thought", ["I need to TBD.", "I need to the objective.", "I need to …", "N/A", "<objective>"])
def test_a_thought_is_judged_alike_in_markdown_and_json(thought):
    check(f"Goal: {thought}\nSynthesis: Install libz.\n", "placeholder-left @ Goal", protocol="thought-protocol")
    log = f'{{"type": "goal", "content": "{thought}"}}\n{{"type": "synthesis", "content": "Install libz."}}\n'
    check(log, "placeholder-left @ goal", path="log.jsonl", protocol="thought-protocol")


def test_a_tool_may_return_nothing():
    episode = "Thought 1: Look.\nAction 1: get[a]\nObservation 1: None\nThought 2: Again.\nAction 2: get[b]\n"
    check(episode + "Observation 2: N/A\nFinal Answer: None\n")


REVIEW = """
    phases:
      Causes:
        lists:
          causes: {at_least: 2}
      Actions:
        fields:
          Owner: {help: who does it}
          Risks: {may_be_none: true}
          Notes: {required: false}
"""


def review(causes=("Disk full", "Alert muted"), owner="Operations"):
    listed = "".join(f"- {cause}\n" for cause in causes)
    return f"## Causes\n\n{listed}\n## Actions\n\nOwner: {owner}\nRisks: None\nNotes: TBD\n"


@pytest.mark.parametrize("owner", ["None", "n/a", "TBD", "who does it", "[who does it]", "TODO: who does it"])
def test_a_team_says_where_there_may_be_nothing(owner):
    assert rules(grammar(REVIEW), review()) == []
    assert rules(grammar(REVIEW), review(owner=owner)) == ["placeholder-left"]


@pytest.mark.parametrize(
    ("causes", "expected"),
    [
        (("Disk full", "**disk full.**"), ["item-repeated"]),
        (("Disk full → paged", "Disk full: paged"), ["item-repeated"]),
        (("TBD", "TBD"), ["placeholder-left"] * 2),
        (("[Name]", "[Name]"), []),
        (("C++", "C#"), []),
        (("n < 0", "n > 0"), []),
        (("Offset 1", "Offset -1"), []),
        (("Cache before store", "Store before cache"), []),
        (("[Log](a.txt)", "[Log](b.txt)"), []),
        (("Disk\n  - full", "Disk\n  - slow"), []),
    ],
)
def test_items_repeat_only_with_the_same_words(causes, expected):
    assert rules(grammar(REVIEW), review(causes)) == expected


@pytest.mark.parametrize(
    ("parent", "phase", "size"),
    [
        ("sequential-thinking", "REASON", 3),
        ("sequential-thinking", "VERIFY", None),
        ("thought-protocol", "Exception", None),
    ],
)
def test_extends_makes_an_optional_phase_required(parent, phase, size):
    own = grammar(f"extends: {parent}\nphases:\n  {phase}: {{required: true}}\n")
    usual, demanded = (protocol_for(each).templates(Format.MARKDOWN, size)[0].text() for each in (builtin(parent), own))
    assert {"phase-skipped", "run-unfinished"} & set(rules(own, usual))
    assert set(rules(own, demanded)) == {"placeholder-left"}


def test_a_demanded_phase_is_owed_in_yaml_too():
    own = grammar("extends: stepwise-thinking\nphases:\n  SYNTHESIZE: {required: true}\n")
    trace = protocol_for(own).templates(Format.YAML)[0].text().partition("  synthesize:")[0]
    assert "run-unfinished" in rules(own, trace, format=Format.YAML)
