"""The cheap scans that turn ordinary files away never turn away a run."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from damage import DOCUMENTS, by_chance, damaged, fresh_report, in_full, seeded
from thoughtlint.engine.scan import Scan, scan_for
from thoughtlint.grammar.builtin import builtins
from thoughtlint.grammar.model import Grammar
from thoughtlint.syntax.formats import Format


def read_without_the_scans(text, grammars=()):
    def every_grammar(*_):
        return [*grammars, *builtins()]

    with (
        patch.object(Scan, "suspects", every_grammar),
        patch.object(Scan, "is_worth_parsing", return_value=True),
        patch("thoughtlint.reading.tables.index.might_hold_matrix", return_value=True),
    ):
        return in_full(fresh_report(text, grammars=grammars))


def test_the_scans_turn_away_none_of_the_cases():
    for text in DOCUMENTS[Format.MARKDOWN]:
        assert in_full(fresh_report(text)) == read_without_the_scans(text), text


@seeded
@by_chance
def test_the_scans_turn_away_no_edit_of_a_case(chance):
    text = damaged(chance, Format.MARKDOWN, most=8)
    assert in_full(fresh_report(text)) == read_without_the_scans(text)


ONE_ANALYSIS = """# Adversarial Cycle

Pattern: Validate-and-Forecast

## Attack

- Counter argument: the cache may be stale
- Validation status: validated
"""


def test_a_page_about_one_analysis_is_not_parsed():
    assert not scan_for(builtins()).is_worth_parsing(ONE_ANALYSIS + "\n## Aggregated use\n")


@pytest.mark.parametrize(
    "heading",
    ["## Downstream Forecasting", "## 2. DF", "## Gate", "**Downstream Forecasting**", "# Effects", "Effects\n==="],
)
def test_a_second_stage_or_title_makes_it_worth_parsing(heading):
    text = f"{ONE_ANALYSIS}\n{heading}\n\n- Billing: severity high\n"
    assert scan_for(builtins()).is_worth_parsing(text)
    assert in_full(fresh_report(text)) == read_without_the_scans(text)


WORDS = st.sampled_from(
    ["Cause", "and", "&", "Größe", "İzin", "ılık", "Σοφός", "Причина", "原因", "कारण", "Évité", "x", "2"]
)
NAMES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
RESPELLINGS = [str, str.upper, str.lower, str.casefold] + [
    lambda name, old=old, new=new: name.replace(old, new)
    for old, new in [
        ("and", "&"),
        ("&", "and"),
        (" ", "-"),
        (" ", "\u00a0"),
        (" ", ""),
        (" ", " <!-- so --> "),
        ("a", "*a*"),
    ]
]
FRAMES = {
    "heading": ["## {}", "### 1. **{}** 🎯", "{}\n---", "> {}\n> ===", "## {}: more", "## <!-- a --> {}", "# `a` {}"],
    "label": ["{}: text", "**{}:** text", "🎯 _{}_： text", "{} 3 (tag): text"],
    "block": ["[{block}]\nSTEP: {}\ntext\n[/{block}]", "**\\[{block}\\]** step: {}"],
}


@seeded
@given(data=st.data(), marker=st.sampled_from(list(FRAMES)), names=st.lists(NAMES, min_size=1, max_size=3), block=WORDS)
def test_the_scans_turn_away_no_run_of_a_grammar_in_any_language(data, marker, names, block):
    raw = {"name": "own", "marker": marker, "block": {"name": block, "label": "STEP"}}
    grammars = (Grammar(raw | {"phases": {name: {} for name in names}}),)
    frames, respellings = st.sampled_from(FRAMES[marker]), st.sampled_from(RESPELLINGS)
    text = "\n\n".join(data.draw(frames).format(data.draw(respellings)(name), block=block) for name in names)
    assert in_full(fresh_report(text, grammars=grammars)) == read_without_the_scans(text, grammars)
