"""A conversion keeps each scalar's spelling and meaning."""

import json
from itertools import pairwise

import pytest
import yaml

from thoughtlint.authoring.convert.document import read_contents, write_contents
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format

YAML, JSON, MARKDOWN = Format.YAML, Format.JSON, Format.MARKDOWN
NUMBERS = ["1.10", "0.50", "-0", "3", "2.5", "1.0e+3", "0.12345678901234567890123", "9" * 40, "9" * 5000]
NOT_IN_JSON = ["4217e03", "007", "089", "0x1F", "0o17", "1_000", "+49151", ".5", "1.", ".inf", "12:30", "no", "On"]
NOT_IN_JSON += ["2026-03-04", "2026-03-04T09:15:00Z"]


def converted(text, *formats):
    for source, target in pairwise(formats):
        info = Checker("log", source).info
        text = write_contents(read_contents(text, source, info), target, info)
    return text


def in_yaml(value):
    thought = f"    - type: goal\n      content: Mend it\n      own: {value}\n"
    return f"thought_log:\n  loop_id: a\n  own: {value}\n  thoughts:\n{thought}"


def in_json(value):
    thought = f'{{"type": "goal", "content": "Mend it", "own": {value}}}'
    return f'{{"thought_log": {{"loop_id": "a", "own": {value}, "thoughts": [{thought}]}}}}'


def short(value):
    return value[:30]


@pytest.mark.parametrize("number", NUMBERS, ids=short)
def test_a_number_keeps_its_spelling(number):
    assert converted(in_yaml(number), YAML, JSON).count(f'"own": {number}') == 2
    assert converted(in_yaml(number), YAML, JSON, MARKDOWN, YAML) == in_yaml(number)


@pytest.mark.parametrize("text", NOT_IN_JSON)
def test_what_json_cannot_spell_is_text_there_and_bare_in_front_matter(text):
    assert json.loads(converted(in_yaml(text), YAML, JSON)) == json.loads(in_json(f'"{text}"'))
    assert f"\nown: {text}\n" in converted(in_yaml(text), YAML, MARKDOWN)
    assert f"\n  own: {text}\n" in converted(in_yaml(text), YAML, MARKDOWN, YAML)


@pytest.mark.parametrize("text", [*NUMBERS, *NOT_IN_JSON, "true", "null", "~", ""], ids=short)
def test_text_stays_text(text):
    source = in_json(f'"{text}"')
    assert yaml.safe_load(converted(source, JSON, YAML)) == json.loads(source)
    assert json.loads(converted(source, JSON, YAML, MARKDOWN, JSON)) == json.loads(source)
    assert json.loads(converted(in_yaml(f"!!str {text}"), YAML, JSON)) == json.loads(source)


@pytest.mark.parametrize("number", ["1e3", "1E-7", "1e-07", "4217e03", "1e999"])
def test_a_number_of_json_stays_one_in_either_version_of_yaml(number):
    assert yaml.safe_load(converted(in_json(number), JSON, YAML)) == json.loads(in_json(number))
    assert converted(in_json(number), JSON, YAML, MARKDOWN, JSON).count(f'"own": {number}') == 2
