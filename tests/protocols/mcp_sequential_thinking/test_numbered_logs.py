"""Logs of the sequential-thinking tool, as clients really write them."""

import json

import pytest

import thoughtlint
from helpers import check
from thoughtlint.reading.data.keys import snake_case


def call(number, *, more=True, **keys):
    return {"thought": f"Step {number}", "thoughtNumber": number, "totalThoughts": 3, "nextThoughtNeeded": more} | keys


def reply(number):
    return {"thoughtNumber": number, "totalThoughts": 3, "nextThoughtNeeded": True, "thoughtHistoryLength": number}


def without(key, record):
    return {name: value for name, value in record.items() if name != key}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def in_snake_case(*records):
    return lines(*({snake_case(key): value for key, value in record.items()} for record in records))


def found(text):
    return [(one.rule, one.line, one.level) for one in thoughtlint.check(text, "log.jsonl")]


@pytest.fixture(params=[lines, in_snake_case])
def log(request):
    return request.param


def test_numbers_with_a_point_count_as_whole(log):
    assert found(log(call(1.0, more=False), call(1.0, thought="Anew"), call(2.0, more=False, revisesThought=1.0))) == []
    assert found(log(call(1.0), call(2.0, more=False, revisesThought=7.0))) == [("reference-invalid", 2, "error")]


def test_replies_are_no_thoughts(log):
    assert found(log(call(1), reply(1), call(2, more=False), reply(2))) == []
    assert found(log(call(1), reply(1), call(3, more=False), reply(3))) == [("step-number", 3, "warning")]


@pytest.mark.parametrize("none", [0, 0.0, "", "0", None])
def test_a_blank_says_that_there_is_no_revision_or_branch(log, none):
    keys = {"revisesThought": none, "branchFromThought": none, "branchId": ""}
    assert found(log(call(1, **keys), call(2, more=False, **keys), call(1, more=False, **keys))) == []


@pytest.mark.parametrize("keys", [{}, {"branchId": ""}, {"branchId": None}])
def test_a_branch_with_no_name_is_an_info(log, keys):
    text = log(call(1), call(2, more=False, branchFromThought=1, **keys))
    assert found(text) == [("field-missing", 2, "info")]
    assert thoughtlint.fix(text, "log.jsonl") == text


def test_a_thought_after_the_end_is_an_info(log):
    assert found(log(call(1, more=False), call(2, more=False))) == [("thought-after-end", 2, "info")]


@pytest.mark.parametrize(
    "refusal", [[], [{"error": "Invalid", "status": "failed"}], [{"isError": True, "content": []}]]
)
@pytest.mark.parametrize(
    "refused",
    [
        without("nextThoughtNeeded", call(2, thought="In other words")),
        without("thoughtNumber", call(2)),
        without("thought", call(2)),
        call(2, thoughtNumber="2"),
    ],
)
def test_a_call_that_was_sent_again_counts_once(log, refused, refusal):
    assert found(log(call(1), refused, *refusal, call(2), call(3, more=False))) == []


def test_a_faulty_call_that_was_not_sent_again_is_reported(log):
    text = log(call(1), without("totalThoughts", call(2)), call(3, more=False))
    assert found(text) == [("field-missing", 2, "error")]


def test_another_thought_with_the_same_number_is_reported(log):
    assert found(log(call(1), call(2), call(2, thought="More", more=False))) == [("step-number", 3, "warning")]


def test_fixes_keep_to_snake_case():
    text = in_snake_case(call(1), without("totalThoughts", call(2, more=False)))
    assert '"thought_number": 2, "total_thoughts": "[TODO' in thoughtlint.fix(text, "log.jsonl")
    clean = in_snake_case(call(1), call(2, more=False))
    assert thoughtlint.fix(clean.replace("total_", "totl_", 1), "log.jsonl") == clean


def test_calls_are_found_behind_any_number_of_other_records(log):
    others = [{"event": "tick"}] * 100
    assert found(log(*others, call(1), call(3, more=False))) == [("step-number", 102, "warning")]


def test_yaml_may_say_yes_and_no():
    entry = "- {{thought: Step {0}, thoughtNumber: {0}, totalThoughts: 2, nextThoughtNeeded: yes}}\n"
    check(entry.format(1) + entry.format(2), "run-unfinished @ Step 2", path="log.yaml")


def test_records_of_another_protocol_between_the_calls_are_checked():
    other = {"thought_log": {"thoughts": [{"type": "goal", "content": "Mend it"}]}}
    assert ("field-missing", 2, "error") in found(lines(call(1), other, call(2, more=False)))
