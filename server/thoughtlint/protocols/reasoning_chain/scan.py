"""The cheap scan for a chain's line, a chain report, or an attack cycle."""

from __future__ import annotations

import re

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.reasoning_chain.report_names import (
    BARE_PIPELINE_NAME,
    FULL_NAMES,
    PATTERN_NAME,
    PIPELINE_NAME,
    SHAPE,
    SIGN,
)
from thoughtlint.reading.markdown.scan import Cues, GrammarScan, Skeleton, has_cue
from thoughtlint.text.patterns import lazy

# Each pattern is tried only on a text that has one of its cues.
_NAMES = (
    (("adversarial",), lazy(FULL_NAMES["AC"])),
    (("forecas",), lazy(FULL_NAMES["DF"])),
    (("surfacing",), lazy(FULL_NAMES["AS"])),
    (("forecast",), PATTERN_NAME),
)
_TRADE_OFF = lazy(FULL_NAMES["TA"])
_LETTERS = lazy(r"v(?<=[at]\Wv)(?![^\W_])|v(?<=[at]v)f?(?![^\W_])")
_JOINTS = ("gate", "adapt")


class ChainScan(GrammarScan):
    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        self._leads, self._attack = cues.opening(grammar.words["chain"]), cues.opening(["Counter-claim"])
        self._analyses = cues.inside(name for pair in grammar.numbers["analyses"].items() for name in pair)
        leads = "|".join(map(re.escape, grammar.words["chain"]))
        self._chain_line = lazy(rf"(?i:{leads})[^\n:]{{0,50}}:[^\n]{{0,400}}?(?:→|[-=]>|[+∥‖|&])")

    def suspects(self, skeleton: Skeleton) -> bool:
        lowered = skeleton.text.lower()
        if self._has_line(skeleton) or _has_name(skeleton.text, lowered):
            return True
        # Other documents have these too, so it takes two.
        signs = set(SIGN.findall(skeleton.raw_headings)) | ({"TA"} if _has_trade_off(lowered) else set())
        return len(signs) > 1 or (bool(signs) and has_cue(skeleton.headings, _JOINTS))

    def has_trace(self, skeleton: Skeleton) -> bool:
        lowered = skeleton.text.lower()
        if self._has_line(skeleton) or _has_name(skeleton.text, lowered) or _has_trade_off(lowered):
            return True
        return has_cue(skeleton.headings, _JOINTS) or SIGN.search(skeleton.raw_headings) is not None

    def _has_line(self, skeleton: Skeleton) -> bool:
        labels = skeleton.labels
        if has_cue(labels, self._attack):
            return True
        may_be_chain = has_cue(labels, self._leads) and sum(map(labels.count, self._analyses)) > 1
        return may_be_chain and self._chain_line.search(skeleton.text) is not None


def _has_trade_off(lowered: str) -> bool:
    return "trade" in lowered and _TRADE_OFF.search(lowered) is not None


def _has_name(text: str, lowered: str) -> bool:
    if any(has_cue(lowered, cues) and name.search(lowered) for cues, name in _NAMES):
        return True
    if _LETTERS.search(lowered) and (PIPELINE_NAME.search(text) or BARE_PIPELINE_NAME.search(text)):
        return True
    return has_cue(text, ("AC", "DF", "TA")) and SHAPE.search(text) is not None


SCAN = ChainScan
