"""A broken line of JSON Lines is reported, and hides nothing."""

import json
import random

import pytest
import yaml

import thoughtlint
from helpers import ROOT, example
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

CALLS = (ROOT / "tests/cases/styles/mcp-branches.jsonl").read_text("utf-8").splitlines()
ENTRIES = yaml.load(example("thought-log.yaml"), yaml.BaseLoader)["thought_log"]["thoughts"]
THOUGHTS = [json.dumps({"type": entry["type"], "content": entry["content"]}) for entry in ENTRIES]


def found(lines, **options):
    return [(one.rule, one.line) for one in thoughtlint.check("\n".join(lines), "log.jsonl", **options)]


@pytest.mark.parametrize(("lines", "options"), [(CALLS, {}), (THOUGHTS, {"protocol": "thought-protocol"})])
def test_any_line_may_break_and_bring_no_other_finding(lines, options):
    lines = lines * 2
    assert found(lines, **options) == []
    for at, line in enumerate(lines):
        assert found([*lines[:at], line[:-9], *lines[at + 1 :]], **options) == [("syntax-error", at + 1)]
        assert found([*lines[:at], "Server started", *lines[at:]], **options) == [("syntax-error", at + 1)]


def test_the_other_lines_are_checked_and_fixed():
    lines = [
        CALLS[0],
        '{"thought": NaN}',
        '{"thought": "cut',
        *CALLS[1:-1],
        CALLS[-1].replace('"thought"', '"thuoght"'),
    ]
    assert found(lines) == [("syntax-error", 2), ("syntax-error", 3), ("key-unknown", len(lines))]
    assert thoughtlint.fix("\n".join(lines), "log.jsonl") == "\n".join([*lines[:-1], CALLS[-1]])


def test_a_record_over_several_lines_is_one_finding():
    spread = json.dumps(json.loads(CALLS[1]), indent=2).splitlines()
    assert found([CALLS[0], *spread, *CALLS[2:]]) == [("syntax-error", 2)]
    assert found(spread * 2) == [("syntax-error", 1)]


def test_an_ordinary_file_with_a_broken_line_gets_nothing():
    assert found(['{"a": 1}', '{"a":', '{"a": 2}']) == []


@pytest.mark.parametrize("seed", range(5))
def test_edits_give_what_a_fresh_check_does(seed):
    chance, text = random.Random(seed), "\n".join(CALLS * 2)
    checker = Checker("log.jsonl", Format.JSONL)
    for _ in range(40):
        at = chance.randrange(len(text))
        edited = text[:at] + chance.choice(["", '"', "\n", "7", "}", "\r\n"]) + text[at + chance.randrange(3) :]
        kept, fresh = (one.check(Source(edited)).findings for one in (checker, Checker("log.jsonl", Format.JSONL)))
        assert [finding[:4] for finding in kept] == [finding[:4] for finding in fresh]
        assert "internal-error" not in [finding.rule for finding in fresh]
        text = chance.choice([text, text, edited])
