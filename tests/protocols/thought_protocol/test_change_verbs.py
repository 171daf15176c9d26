"""The quick look for a verb never hides a change that the patterns would find."""

import re

import pytest

from thoughtlint.protocols.thought_protocol import wording

PATTERNS = wording._CHANGE_NOTED.pattern + wording._CHANGE_MEANT.pattern
VERBS = {verb for group in re.findall(r"\(\?:((?:\w+\|){6,}\w+)\)", PATTERNS) for verb in group.split("|")}


@pytest.mark.parametrize("verb", sorted(VERBS | {"write", "wrote", "apply_patch", "sed -i"}))
def test_each_verb_passes_the_quick_look(verb):
    assert any(stem in verb for stem in wording._VERBS)
