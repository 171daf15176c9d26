"""A rule's docstring is its page, and its examples run here."""

import re
from inspect import cleandoc

import pytest

from helpers import ROOT, rules_in
from thoughtlint.authoring.rule_pages import page, reference
from thoughtlint.protocols.registry import all_rules

# No readable document shows these. `test_limits.py`, `test_engine.py` and the command's tests fire them.
WITHOUT_EXAMPLES = {"internal-error", "limit-exceeded", "not-checked", "thought-too-long"}
EXAMPLE = re.compile(r"^(Bad|Good|With this grammar)\b[^\n]*:\n\n(`{3,})(\w+)\n(.*?)^\2$", re.M | re.S)
FILE_NAME = re.compile(r"Bad, in `([\w.-]+\.md)`:")
EXTENSIONS = {"markdown": "md"}


@pytest.mark.parametrize("name", sorted(all_rules().keys() - WITHOUT_EXAMPLES))
def test_the_bad_example_fires_the_rule_and_the_good_one_does_not(name, tmp_path):
    examples = {kind: (language, text) for kind, _, language, text in EXAMPLE.findall(cleandoc(all_rules()[name].page))}
    config = f'[rules]\n{name} = "warning"\n'
    if "With this grammar" in examples:
        (tmp_path / "own.yaml").write_text(examples["With this grammar"][1], "utf-8")
        config = 'grammars = ["own.yaml"]\n' + config
    (tmp_path / "thoughtlint.toml").write_text(config)

    def rules(kind):
        language, text = examples[kind]
        named = FILE_NAME.search(all_rules()[name].page)
        file = named[1] if named else f"example.{EXTENSIONS.get(language, language)}"
        return rules_in(text, tmp_path / file, draft=name not in DRAFT_RULES)

    assert name in rules("Bad")
    assert name not in rules("Good")


DRAFT_RULES = {"run-unfinished", "placeholder-left", "question-open"}


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("chain-edge", "Level: error. For `reasoning-chain`."),
        ("score-total", "Level: error. For `decision-matrix`, `deep-reasoning`, `reasoning-chain`."),
        ("value-invalid", "Level: error."),
    ],
)
def test_a_page_names_the_protocols_of_a_rule_that_is_not_shared(name, opening):
    assert page(all_rules()[name]).splitlines()[2] == opening


def test_the_reference_is_up_to_date():
    assert (ROOT / "docs" / "rules.md").read_text("utf-8") == reference(), (
        "run: thoughtlint explain --all > docs/rules.md"
    )
