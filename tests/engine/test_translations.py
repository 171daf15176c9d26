"""Data has the same keys in every language."""

import pytest

import thoughtlint

TRANSLATION = """\
format: 1
name: denken
extends: sequential-thinking
block: {name: DENKEN, label: PHASE}
phases:
  DECOMPOSE:
    title: ZERLEGEN
    lists:
      sub-problems: {title: Teilprobleme}
"""
TRACES = ["thinking_trace:\n  phases:\n    decompose: {}\n", "thinking_trace:\n  phases: [\n"]


def protocols(tmp_path, grammar, trace, **options):
    (tmp_path / "denken.yaml").write_text(grammar)
    (tmp_path / "thoughtlint.toml").write_text('grammars = ["denken.yaml"]\n')
    return {found.protocol for found in thoughtlint.check(trace, tmp_path / "trace.yaml", **options)}


@pytest.mark.parametrize("trace", TRACES)
def test_a_translation_judges_data_only_where_it_is_declared(tmp_path, trace):
    assert protocols(tmp_path, TRANSLATION, trace) == {"sequential-thinking"}
    assert protocols(tmp_path, TRANSLATION, trace, protocol="denken") == {"denken"}


def test_a_grammar_that_asks_for_more_judges_data_too(tmp_path):
    stricter = TRANSLATION.replace("Teilprobleme", "Teilprobleme, at_least: 5")
    assert protocols(tmp_path, stricter, TRACES[0]) == {"denken"}
