"""A real word is no slip of a key or a value."""

import pytest

import thoughtlint
from helpers import check, example


def log_with(old, new):
    return example("thought-log.yaml", {old: new})


@pytest.mark.parametrize("word", ["comment", "context", "contest", "consent", "contact", "intent", "Concept"])
def test_another_word_is_no_misspelling_of_content(word):
    text = log_with("content: Stop", f"{word}: Stop")
    check(text, "field-missing @ type: goal", path="log.yaml")
    assert thoughtlint.fix(text, "log.yaml") == text
    assert f"{word}: Stop" in thoughtlint.fix(text, "log.yaml", unsafe=True)


@pytest.mark.parametrize("slip", ["contnet", "contant", "conent", "contents", "Content"])
def test_a_slip_is_corrected(slip):
    text = log_with("content: Stop", f"{slip}: Stop")
    check(text, f"key-unknown = {slip}", path="log.yaml")
    assert thoughtlint.fix(text, "log.yaml") == example("thought-log.yaml")


def test_two_other_letters_are_a_guess():
    text = log_with("content: Stop", "kontext: Stop")
    check(text, "key-unknown = kontext", path="log.yaml")
    assert thoughtlint.fix(text, "log.yaml") == text


@pytest.mark.parametrize("key", ["iterations", "operation", "alteration"])
def test_another_word_beside_an_absent_optional_key_is_fine(key):
    check(
        f"thought_log:\n  loop_id: a\n  thoughts:\n  - {{type: goal, content: Mend it, {key}: 2}}\n",
        path="a.yaml",
        draft=True,
    )


@pytest.mark.parametrize("word", ["goat", "execution", "process"])
def test_another_word_is_not_corrected_to_a_type(word):
    text = log_with("type: goal", f"type: {word}")
    check(text, f"thought-type-unknown = {word}", path="log.yaml")
    assert thoughtlint.fix(text, "log.yaml", unsafe=True) == text


def test_another_word_is_not_corrected_to_a_keyword():
    text = example("trace.yaml", {"status: pass": "status: fall"})
    check(text, "value-invalid = fall", path="trace.yaml")
    assert thoughtlint.fix(text, "trace.yaml", unsafe=True) == text
