"""The moves, reasons and figures that an override, an escalation or a reentry states."""

import re

from thoughtlint.syntax.line import plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import name_key, sentences

_NO = ("none", "no", "n/a", "false", "not", "keine", "nein", "ninguna", "ninguno", "aucune", "non", "không", "无")

_ARROW = r"\s?(?:[→⇒➜➔➡⟶]\ufe0f?|--?>|=>)\s?"
_TIER = r"(?:T|Tier ?)"
# Between bare numbers only an arrow is a move, since "1 to 3 teams" is none.
_TIER_MOVE = lazy(
    rf"(?<![\w.])(?:{_TIER}?([1-3]){_ARROW}|{_TIER}([1-3])\s?(?:to|[-–])\s?)(?={_TIER}?([1-3])\b(?!\.\d))", re.I
)
# In "the tier I chose", the numeral is a pronoun.
ROMAN = r"(?-i:III?\b|I\b(?! ?[a-z'’/]))"
_ROMAN_TIER = lazy(rf"(\btier[ *_]{{1,3}}|^[*_]{{0,3}})({ROMAN})", re.I)
_PHASE_MOVE = lazy(
    rf"(?<![\w.])(?:P|Phase ?)?([0-4])(?:{_ARROW}| (?:back )?to (?=P))(?:P|Phase ?)?([0-4])\b(?![.,]\d)", re.I
)
_FORMULA = lazy(r"\b(?:up|down)(?:graded?)?\b|\b(?:yes|from|to|tier|level|one)\b|\bT?\d\b", re.I)
_TWICE = lazy(
    r"^yes\W{1,4}(?:twice|x ?2\b|2 ?[x×]\B|2 times)|^yes ?×\s?2|entered(?: phase 2)? twice|\b(?:2|two) re-?entries",
    re.I,
)

_SKIPPED = lazy(
    r"\W{0,6}(?:(?:(?:this|the) (?:phase|step) (?:was |is ))?(?:skipped|omitted|not (?:performed|run|done|needed))"
    r"|(?:I |we )?skipp(?:ed|ing) this(?: phase| step)?)(?:\W*$|[.,;:]| [(–—-]| (?:as|because|since|for|to|due)\b)",
    re.I,
)
_TWO_LEVELS = lazy(
    r"\b(?:raised|lowered|moved|upgraded|downgraded|up|down)\W(?: ?it)?(?: ?by)? ?(?:two|2) (?:levels|tiers)\b(?! of)",
    re.I,
)

# A number after one of these words is the threshold, not the figure.
_THRESHOLD = lazy(
    r"(?:[<>≥≤]=?|\b(?:than|over|under|above|below|least|past|beyond|exceed\w*|(?:limit|threshold|minimum)(?: of)?))"
    r"(?: the)? ?$",
    re.I,
)
_COUNT = r"(?<![\w.,/])(\d{1,6})(?:\s?(?:/|of)\s?(\d{1,7}))?(?![\d%]|[.,]\d)"
_IS = r"\s?[:=]?\s?"
_AFFECTED = lazy(
    rf"{_COUNT} (?:affected(?! [a-z]+s\b)|(?:affected )?nodes)|affected(?:[ _]nodes)?{_IS}{_COUNT}(?! ?[a-z])", re.I
)
_AFFECTS = lazy(
    rf"{_COUNT} (?:affected(?! (?!nodes)[a-z]+s\b)|nodes (?:are |were |is )?(?:affected|impacted))"
    rf"|affect(?:s|ing|ed) {_COUNT} nodes|affected(?:[ _]nodes)?\s?[:=]\s?{_COUNT}(?! ?[a-z])",
    re.I,
)
_DECLINING = lazy(
    r"(?:none|nothing|n/?a|no(?: (?:verification|tests?|testing|checks?))?|skip(?:ped)?|unnecessary|not (?=\w))"
    r"(?: ?(?:is |are )?(?:needed|required|necessary|planned|applicable|done))?\s?(?:$|[.,;:(—–]|- )",
    re.I,
)
_DOWNSTREAM = lazy(
    rf"{_COUNT} (?:downstream nodes|downstream(?! [a-z]+s\b)|nodes (?:are |were )?downstream)"
    rf"|downstream(?:[ _](?:nodes|count))?{_IS}{_COUNT}",
    re.I,
)
_PERCENT = r"(?<![\d.,])(\d{1,3}(?:[.,]\d{1,2})?)\s?%"
_OF_GRAPH = lazy(
    rf"{_PERCENT} of (?:the |all )?(?:graph|nodes|total)(?! (?:was |were )?surveyed)"
    rf"|downstream(?: nodes)? \({_PERCENT}\)",
    re.I,
)
_SURVEYED = lazy(rf"{_PERCENT}(?: of them| were| was| had been)* surveyed|\bsurveyed(?: only)?{_IS}{_PERCENT}", re.I)


class Trigger(NamedTuple):
    """The figures that a reentry gives for itself. Each is None where it is not stated."""

    downstream_nodes: int | None
    graph_percent: float | None
    surveyed_percent: float | None


def tiers_in_digits(text: str) -> str:
    """`Tier II`, or a value that is just `II`, as `Tier 2` or `2`."""
    return _ROMAN_TIER.sub(lambda match: f"{match[1]}{len(match[2])}", text)


def says_none(text: str) -> bool:
    """`none`, `not needed`, or a dash."""
    return not name_key(text) or starts_with_any(text, _NO)


def says_twice(text: str) -> bool:
    return _TWICE.search(text) is not None


def says_two_levels(text: str) -> bool:
    return _TWO_LEVELS.search(text) is not None


def says_skipped(text: str) -> bool:
    """Whether a phase's whole text is a word that it was left out."""
    return "\n" not in text and len(sentences(text)) < 3 and _SKIPPED.match(text) is not None


def has_reason(text: str) -> bool:
    return re.search(r"[^\W\d_]{2}", _FORMULA.sub("", text)) is not None


def tier_moves(text: str) -> set[tuple[int, int]]:
    """Each `T1→T2`."""
    return {(int(bare or named), int(to)) for bare, named, to in _TIER_MOVE.findall(tiers_in_digits(text))}


def backward_moves(text: str) -> set[tuple[int, int]]:
    """Each `Phase 3 → 2`. A move forward is the way on after a reentry, unless it is the only one stated."""
    moves = {(int(start), int(to)) for start, to in _PHASE_MOVE.findall(text)}
    return {(start, to) for start, to in moves if to < start} or moves


def _figures(pattern: re.Pattern[str], text: str) -> list[float]:
    """The numbers of the first match that is no threshold."""
    for match in pattern.finditer(text):
        if not _THRESHOLD.search(text[max(match.start() - 30, 0) : match.start()]):
            return [float(number.replace(",", ".")) for number in match.groups() if number]
    return []


def affected_nodes(text: str) -> int | None:
    nodes = _figures(_AFFECTED, text)
    return int(nodes[0]) if nodes else None


def most_affected(text: str) -> int:
    """0 unless the text calls a number of nodes affected, since "150 nodes" may be the whole graph."""
    return int(next(iter(_figures(_AFFECTS, text)), 0))


def declines(text: str) -> bool:
    """`None` or `not needed, it is trivial`; but "No request fails" and "None of them" state something."""
    return "\n" not in text.strip() and len(sentences(text)) < 3 and _DECLINING.match(plain(text)) is not None


def reentry_trigger(text: str) -> Trigger:
    nodes, percent, surveyed = (_figures(pattern, text) for pattern in (_DOWNSTREAM, _OF_GRAPH, _SURVEYED))
    if not percent and len(nodes) == 2 and nodes[1]:
        percent = [100 * nodes[0] / nodes[1]]
    return Trigger(int(nodes[0]) if nodes else None, next(iter(percent), None), next(iter(surveyed), None))
