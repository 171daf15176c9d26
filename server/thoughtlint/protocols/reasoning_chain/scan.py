"""The cheap scan for a chain's line, a chain report, or an attack cycle."""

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
from thoughtlint.reading.markdown.scan import Cues, GrammarScan, Skeleton, ascii_lowered, has_cue
from thoughtlint.text.patterns import lazy

# Each pattern is tried only on the lines that have its cue, and only if they hold one of its words.
# A cue that starts with one rare letter is quick to find.
_NAMES: dict[re.Pattern[str], dict[tuple[str, ...], re.Pattern[str]]] = {
    lazy("f(?:orecas(?<=[md&].forecas)|acing(?<=surfacing))"): {
        ("forecas", "facing"): lazy(f"{FULL_NAMES['DF']}|{FULL_NAMES['AS']}", re.I),
        ("and", "&"): PATTERN_NAME,
    },
    lazy(r"v(?:ersarial.cycle|[^a-z0-9](?<=.[at]v.|[at]\Wv.)|f(?<=[at]vf))"): {
        ("versarial",): lazy(FULL_NAMES["AC"], re.I),
        ("-v", "?v"): PIPELINE_NAME,
        ("pipeline", "chain", "pattern"): BARE_PIPELINE_NAME,
    },
}
# A class of characters is much slower to look for.
_ARROWS = {end: lazy(end) for end in "→⟶➜⇒"} | {">": lazy(">(?<=[-=]>)")}
_TRADE, _TRADE_OFF = lazy("trade.?offs?.analy"), lazy(FULL_NAMES["TA"], re.I)
_JOINTS = ("gate", "adapt")
_BARE_TITLE = lazy(rf"\n++# (?:{'|'.join(FULL_NAMES.values())}) *+(?=\n)", re.I)
_OTHER_TITLES = (lazy(r"#(?<!##)(?!\S)"), lazy(r"=[^\S\n]*+(?=\n|<!--)"))
_STANDS_ALONE = lazy(r"\n(?![-*+] )[^\n]{1,90}+(?=[^\S\n]*+(?:\n|<!--))")
_STAGE_WORD = lazy(r"(?<![a-z])(?:adversarial\W+cycle|downstream\W+forecas|trade\W*off|surfacing|gate|adapt|merge)")


class ChainScan(GrammarScan):
    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        self._leads, self._attack = cues.opening(grammar.words["chain"]), cues.opening(["Counter-claim"])
        self._analyses = cues.inside(name for pair in grammar.numbers["analyses"].items() for name in pair)
        leads = "|".join(re.escape(lead.lower()) for lead in grammar.words["chain"])
        self._chain_line = lazy(rf"(?:{leads})[^\n:]{{0,50}}:[^\n]{{0,400}}?(?:→|[-=]>|[+∥‖|&])")

    def suspects(self, skeleton: Skeleton) -> bool:
        if self._has_line(skeleton) or _has_name(skeleton.text, skeleton.lowered):
            return True
        # Other documents have these too, so it takes two.
        signs, has_joint = set(SIGN.findall(skeleton.raw_headings)), has_cue(skeleton.headings, _JOINTS)
        if (signs or has_joint) and _has_trade_off(skeleton.text, skeleton.lowered):
            signs.add("TA")
        return len(signs) + has_joint > 1

    def clears(self, skeleton: Skeleton) -> bool:
        """A page about one analysis: that is its title, and nothing that may be a heading names a stage."""
        if not (title := _BARE_TITLE.match(skeleton.text)) or self._has_line(skeleton):
            return False
        body = skeleton.text[title.end() :]
        headings = "\n".join([*skeleton.raw_headings.split("\n")[2:], *_STANDS_ALONE.findall(body)])
        names_stage = _STAGE_WORD.search(ascii_lowered(headings).replace("_", " ")) or SIGN.search(headings)
        return not (names_stage or any(other.search(body) for other in _OTHER_TITLES))

    def has_trace(self, skeleton: Skeleton) -> bool:
        lowered = skeleton.lowered
        if self._has_line(skeleton) or _has_name(skeleton.text, lowered) or _has_trade_off(skeleton.text, lowered):
            return True
        return has_cue(skeleton.headings, _JOINTS) or SIGN.search(skeleton.raw_headings) is not None

    def _has_line(self, skeleton: Skeleton) -> bool:
        labels = skeleton.labels
        if has_cue(labels, self._attack):
            return True
        may_be_chain = has_cue(labels, self._leads) and sum(map(labels.count, self._analyses)) > 1
        return may_be_chain and self._chain_line.search(skeleton.notable.lower()) is not None


def _lines_at(text: str, lowered: str, cue: re.Pattern[str]) -> str:
    """The lines in which the cue is found, so that a slow pattern is tried on those alone."""
    lines, end = [], 0
    while found := cue.search(lowered, end):
        end = text.index("\n", found.start())
        lines.append(text[text.rfind("\n", 0, found.start()) + 1 : end])
    return "\n".join(lines)


def _has_trade_off(text: str, lowered: str) -> bool:
    return "trade" in lowered and _TRADE_OFF.search(_lines_at(text, lowered, _TRADE)) is not None


def _has_name(text: str, lowered: str) -> bool:
    for cue, names in _NAMES.items():
        if lines := _lines_at(text, lowered, cue):
            plain = ascii_lowered(lines)
            if any(has_cue(plain, words) and name.search(lines) for words, name in names.items()):
                return True
    lines = "\n".join([_lines_at(text, text, arrow) for end, arrow in _ARROWS.items() if end in text])
    return has_cue(lines, ("AC", "DF", "TA")) and SHAPE.search(lines) is not None


SCAN = ChainScan
