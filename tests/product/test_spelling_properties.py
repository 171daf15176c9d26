"""Spellings that mean the same get the same findings."""

import re
from collections import Counter

import pytest
import yaml

import thoughtlint
from damage import DOCUMENTS, by_chance, seeded, spelt, value_of
from helpers import EXAMPLES, example
from thoughtlint.syntax.formats import Format

LABEL = r"(?m)^(Goal|Research|Extraction|Reasoning|Synthesis|Checks|Edge cases|Sub-problems|Conclusion|PHASE):"
NUMBERED_TITLE = r"(?m)^(#+ (?:Phase|Step) \d): "
SPELLINGS = {
    "stars for bullets": (r"(?m)^( *)- ", r"\1* "),
    "pluses for bullets": (r"(?m)^( *)- ", r"\1+ "),
    "brackets after numbers": (r"(?m)^(\d+)\. ", r"\1) "),
    "plain arrows": ("→", "->"),
    "double arrows": ("→", "=>"),
    **{f"{mark} for a pass": ("✓", mark) for mark in "✔✅☑"},
    **{f"{mark} for a fail": ("✗", mark) for mark in "✘❌"},
    "boxes for marks": (r"(?m)^(?:- )?([✓✗]) ", lambda match: "- [x] " if match[1] == "✓" else "- [ ] "),
    "words for marks": (r"(?m)^(- |)([✓✗]) ", lambda match: match[1] + ("PASS " if match[2] == "✓" else "FAIL ")),
    "non-breaking spaces": (r"(?<=\S) ", "\u00a0"),
    "deeper headings": (r"(?m)^(#{1,5} )", r"#\1"),
    "underlined headings": (r"(?<=\n\n)## (\w.*)", r"\1\n---"),
    "upper-case headings": (r"(?m)^#+ (?:Phase|Step|.*Thought).*", lambda match: match[0].upper()),
    "lower-case headings": (r"(?m)^#+ (?:Phase|Step|.*Thought).*", lambda match: match[0].lower()),
    "an emoji before a title": (r"(?m)^(#{1,6} )(?=Phase|Step)", r"\1📌 "),
    "an emoji after a title": (r"(?m)^(#{1,6} (?:Phase|Step).*)", r"\1 📌"),
    **{f"{dash} in titles": (NUMBERED_TITLE, rf"\1 {dash} ") for dash in "-–—"},
    "and for &": (r"(?m)^(#.*) & ", r"\1 and "),
    "bold labels": (LABEL, r"**\1:**"),
    "italic labels": (LABEL, r"*\1:*"),
    "labels in underscores": (LABEL, r"_\1_:"),
    "upper-case labels": (LABEL, lambda match: match[0].upper()),
    "lower-case labels": (LABEL, lambda match: match[0].lower()),
    "colons outside the bold": (r":\*\*", "**:"),
    "lower-case phases": (r"(?m)^PHASE: [A-Z]+$", lambda match: match[0].lower()),
    "lower-case markers": (r"\[/?THINKING\]", lambda match: match[0].lower()),
    "decimal commas": (r"(?<=[|*] \d)\.(?=\d+ \|)", ","),
    "spaces at line ends": ("\n", " \n"),
}
# Front matter is YAML, and has other spellings.
MARKDOWN = [text for text in DOCUMENTS[Format.MARKDOWN] if not text.startswith("---")]


def findings(text, name="notes.md"):
    return Counter((found.rule, found.level) for found in thoughtlint.check(text, name))


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_spelling_changes_nothing(name):
    pairs = [(text, respelt) for text in MARKDOWN if (respelt := re.sub(*SPELLINGS[name], text)) != text]
    assert pairs
    for text, respelt in pairs[:: len(pairs) // 25 + 1]:
        assert findings(respelt) == findings(text), respelt


@pytest.mark.parametrize("mark", ["⚠", "⚠\ufe0f", "◐", "PARTIAL"])
def test_each_mark_of_a_partial_check(mark):
    text = example("standard.md", {"Edge cases": f"{mark} Payloads are signed\n\nEdge cases"})
    assert findings(text) == {("check-unresolved", "warning"): 1}


@seeded
@by_chance
def test_spellings_may_be_mixed(chance):
    text = respelt = chance.choice(MARKDOWN)
    for name in chance.sample(list(SPELLINGS), 6):
        respelt = re.sub(*SPELLINGS[name], respelt)
    saved = chance.choice(["", "\ufeff"]) + respelt.replace("\n", chance.choice(["\n", "\r\n", "\r"]))
    assert findings(saved) == findings(text), respelt


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.name)
def test_data_that_lacks_a_line_gets_the_same_findings_in_yaml_and_json(path):
    lines = path.read_text("utf-8").replace(": no\n", ': "no"\n').splitlines(keepends=True)
    values = (value_of("".join(lines[:at] + lines[at + 1 :]), Format.YAML) for at in range(len(lines)))
    for value in filter(None, values):
        block, flow = spelt(value, Format.YAML), yaml.safe_dump(value, default_flow_style=True, sort_keys=False)
        as_json = spelt(value, Format.JSON)
        assert findings(block, "a.yaml") == findings(flow, "a.yaml") == findings(as_json, "a.json"), block
