"""Prose that stands for a field must still give one of its values."""

import pytest

from helpers import check

VALUES, RANGE = "values: [ship, repeat, drop], synonyms: [release]", "range: [1, 5]"


@pytest.fixture
def verdict(tmp_path):
    def judged(limits, text, *expected):
        (tmp_path / "thoughtlint.toml").write_text('grammars = ["trial.yaml"]\n')
        fields = f"{{Decision: {{{limits}, prose: true}}}}"
        grammar = f"format: 1\nname: trial\nphases:\n  Method: {{}}\n  Verdict: {{fields: {fields}}}\n"
        (tmp_path / "trial.yaml").write_text(grammar)
        check(f"## Method\n\nAsk ten users.\n\n## Verdict\n\n{text}\n", *expected, path=tmp_path / "notes.md")

    return judged


@pytest.mark.parametrize("text", ["Ship.", "We are shipping it.", "It went well.\n\nSo we release it."])
def test_a_value_may_stand_anywhere_in_any_form(verdict, text):
    verdict(VALUES, text)


@pytest.mark.parametrize("text", ["Banana.", "The membership is unsure."])
def test_prose_with_no_value(verdict, text):
    verdict(VALUES, text, f"value-invalid = {text}")


def test_a_placeholder_is_one_finding(verdict):
    verdict(VALUES, "[TODO: the verdict]", "placeholder-left @ TODO")


def test_a_range(verdict):
    verdict(RANGE, "After 10 users, we give it 4.")
    verdict(RANGE, "We give it 9.", "value-invalid @ 9")
