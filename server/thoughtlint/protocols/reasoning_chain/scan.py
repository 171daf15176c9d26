"""The cheap scan for a chain's line, or an attack cycle."""

from __future__ import annotations

import re

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.markdown.scan import Cues, GrammarScan, Skeleton, has_cue
from thoughtlint.text.patterns import lazy


class ChainScan(GrammarScan):
    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        self._leads, self._attack = cues.opening(grammar.words["chain"]), cues.opening(["Counter-claim"])
        self._analyses = cues.inside(name for pair in grammar.numbers["analyses"].items() for name in pair)
        leads = "|".join(map(re.escape, grammar.words["chain"]))
        self._chain_line = lazy(rf"(?i:{leads})[^\n:]{{0,50}}:[^\n]{{0,400}}?(?:→|[-=]>|[+∥‖|&])")

    def has_trace(self, skeleton: Skeleton) -> bool:
        labels = skeleton.labels
        if has_cue(labels, self._attack):
            return True
        may_be_chain = has_cue(labels, self._leads) and sum(map(labels.count, self._analyses)) > 1
        return may_be_chain and self._chain_line.search(skeleton.text) is not None


SCAN = ChainScan
