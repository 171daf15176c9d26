"""The screen that spares valid records the import of jsonschema must agree with jsonschema."""

import copy
import json
import random
from unittest.mock import patch

import pytest
from jsonschema import Draft202012Validator

import thoughtlint
from case_files import CASES
from helpers import ROOT
from thoughtlint.reading.data import records
from thoughtlint.reading.data.validity import is_valid, validator_for

SCREENED = {
    *("type", "enum", "const", "minLength", "maxLength", "pattern", "format", "minimum", "maximum", "minItems"),
    *("maxItems", "minProperties", "maxProperties", "required", "dependentRequired", "not", "allOf", "if", "items"),
    *("properties", "additionalProperties", "$ref"),
}
ODD_VALUES = [None, True, False, 0, 1, 1.0, -1, 0.5, 10**9, "", "x", "x" * 9000, [], ["x"] * 600, {}, {"x": 1}]


def parts_of(schema):
    if isinstance(schema, dict):
        yield schema
        inner = [schema.get(key) for key in ("items", "additionalProperties", "if", "then", "else", "not")]
        named = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
        for part in (*inner, *named, *schema.get("allOf", ())):
            yield from parts_of(part)


@pytest.mark.parametrize("path", sorted((ROOT / "grammars" / "schemas").iterdir()), ids=lambda path: path.stem)
def test_our_schemas_use_only_what_the_screen_knows(path):
    for part in parts_of(json.loads(path.read_text("utf-8"))):
        assert part.keys() & Draft202012Validator.VALIDATORS.keys() <= SCREENED
        assert isinstance(part.get("type", ""), str)
        assert "$ref" not in part or len(part) == 1


def records_in_the_cases():
    """Each value that a check validates, with its schema."""
    with patch.object(records, "violations", wraps=records.violations) as spy:
        for case in CASES:
            if not case.name.endswith(".md"):
                thoughtlint.check(case.text, case.name)
        for path in (ROOT / "examples" / "grammars").iterdir():
            thoughtlint.check(path.read_text("utf-8"), path)
    return list({repr(call.args[0]): call.args for call in spy.call_args_list}.values())


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ()):
        yield value, key
        yield from places_in(inner)


def damaged(value, chance):
    whole = [copy.deepcopy(value)]
    holder, key = chance.choice(list(places_in(whole)))
    if holder is not whole and chance.random() < 0.3:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return whole[0]


def test_the_screen_agrees_with_jsonschema():
    chance, verdicts = random.Random(0), []
    for value, schema in records_in_the_cases():
        for variant in (value, *(damaged(value, chance) for _ in range(8))):
            verdicts.append(validator_for(schema).is_valid(variant))
            assert is_valid(variant, schema, schema) == verdicts[-1], variant
    assert min(verdicts.count(True), verdicts.count(False)) > 200
