"""Step 0 of a deep-reasoning run: the score, the tier, and whether there is a graph."""

import math
import re
from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.run import Phase
from thoughtlint.protocols.deep_reasoning.claims import ROMAN, says_none, tiers_in_digits
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.signals import graph_found, top_keywords_found, two_tier_move
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.tables.tables import tables_in
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.values import first_number
from thoughtlint.text.words import mentions, name_key, sentences

_TIER = lazy(
    rf"\b(?:tier[\s*_:=|]{{0,6}}(?:is )?|T(?=\d))([1-3]\b|{ROMAN})(?![\s*-]{{0,3}}(?:keyword|signal|word))", re.I
)
_DENIAL = lazy(r"\b(?:not?|nor|none|than|below|above|short of|would (?:be|mean))(?: from| a)?[\s*_]+$", re.I)
_ASIDE = lazy(r"[*_]* (?:needs|requires|takes|starts|begins|would)\b", re.I)
_RAISED = lazy(r"\d\s?(?:→|[-=]>)\s?(?:T|Tier ?)?([1-3])\b", re.I)
_FINAL_TIER = ("finaltier",)
_TIER_LABELS = ("tier", "complexitytier", "assignedtier", "selectedtier", "detectedtier", "result", "final")

_FINAL_SCORE = ("finalscore", "adjustedscore", "totalscore", "combinedscore", "total")
_SCORE_LABELS = ("score", "tierscore", "complexityscore", "weightedscore", "compositescore", "rawscore")
_NUMBER = r"\d{1,2}(?:[.,]\d{1,2})?"
_LONE_SCORE = lazy(rf"[^\d(]*({_NUMBER})(?:\s?(?:/|out of)\s?\d+\+?)?[^\d%]*")
_BESIDE_SCORE = lazy(r"\([^()=]*\)|(?:→|[-=]>|,)?\s{0,9}\b(?:Tier ?|T)[1-3]\b.*", re.I)
_SCORE_IN_PROSE = lazy(rf"\bscore[sd]?(?: of| is| was| comes to|:| =)? ({_NUMBER})\b(?![.,]?\d|\s?[×x*/+])", re.I)
# With one of these, the score that prose names may be only a part of the whole.
_SUMMING = lazy(r"[×+]|1[.,]5|\b(?:adds?|added|plus|sum|together|multipl\w+)\b", re.I)

_GRAPH_LABEL = lazy(r"(?:layer2)?(?:code|knowledge)*graph(?:stats|available|found|exists)?(?:40)?")
_CLAUSE_END = lazy(r"[,.;:(—–→]| - | (?:for|in|here|yet)\b")
_NOT_ABOUT_A_GRAPH = lazy(r"no[ -]graph (?:signal|keyword|change|hot)\w*|[\"“]no graph[\"”]", re.I)
_SUPPOSING = ("if", "would", "were", "unless")
_OVERRIDE = lazy(r"overrid|overrode|upgrad|downgrad", re.I)
_NO_OVERRIDE = lazy(
    r"\b(?:no|not|without|nor)(?: \w+){0,3} overrid|\boverrid\w+\W{1,6}(?:\w+ )?(?:no|not|none)\b", re.I
)


class Stated(NamedTuple):
    value: int
    span: Span


class Detection:
    def __init__(self) -> None:
        self.tier: Stated | None = None  # Only where it is clear which tier is the final one.
        self.tiers: set[int] = set()  # Every tier that might be.
        self.score: float | None = None
        self.score_span: Span | None = None
        self.span: Span | None = None
        self.no_graph = False
        self.no_graph_span: Span | None = None
        self.graph_span: Span | None = None  # Where it says that there is one.
        self.top_keywords_span: Span | None = None
        self.two_tier_move: Span | None = None
        self.overridden = False


class _Entry(NamedTuple):
    """A label, and its value or the filled cells of its row."""

    key: str
    values: list[Value]

    @property
    def text(self) -> str:
        return self.values[0].text if self.values else ""


def tiers_for(score: float, grammar: Grammar) -> set[int]:
    """A score such as 3.5 lies between two tiers, and may be rounded to either."""
    starts = {number: tier.from_score for number, tier in numbers_of(grammar).tiers.items()}

    def tier_of(whole: int) -> int:
        return max((tier for tier, start in starts.items() if start <= whole), default=min(starts))

    return {tier_of(math.floor(score)), tier_of(math.ceil(score))}


def budget_of(tier: int, grammar: Grammar) -> int:
    return numbers_of(grammar).tiers[tier].budget


def tier_in(text: str) -> int | None:
    """The tier that a value names: `2`, `Moderate (Tier 2)`, or the last of `T1 → T2`."""
    text = tiers_in_digits(text)
    if raised := _RAISED.search(text[:24]):
        return int(raised[1])
    match = re.match(r"([1-3])\b(?![.,]\d)", text) or _TIER.search(text)
    return _number_of(match[1]) if match else None


def _number_of(tier: str) -> int:
    return int(tier) if tier.isdigit() else len(tier)


def read_detection(step: Phase) -> Detection:
    lines = step.passage.lines if step.passage else []
    entries = list(_entries(lines))
    found = Detection()
    found.span = step.header
    found.tier, found.tiers = _read_tiers(entries, lines)
    found.score, found.score_span = _read_score(entries, step, lines)
    found.no_graph_span = _lack_of_graph(entries, lines, step.grammar)
    found.no_graph = found.no_graph_span is not None
    found.graph_span = None if found.no_graph else graph_found(lines)
    found.top_keywords_span = top_keywords_found(lines)
    found.two_tier_move = two_tier_move(lines)
    found.overridden = _is_overridden(entries, step.text)
    return found


def _entries(lines: list[Line]) -> Iterator[_Entry]:
    """Those of labelled lines and rows, and those of the columns in a table of one row."""

    def filled(values: tuple[Value, ...]) -> list[Value]:
        return [Value(plain(value.text), value.span) for value in values if name_key(value.text)]

    for line in lines:
        if line.label and line.kind is not Kind.FENCED:
            yield _Entry(line.label.key, filled(line.cells[1:] or (line.label.value,)))
    for header, *rows in tables_in(lines):
        if len(rows) == 1:
            for head, cell in zip(header.cells, rows[0].cells, strict=False):
                yield _Entry(name_key(head.text), filled((cell,)))


def _values(entries: list[_Entry], labels: tuple[str, ...]) -> list[Value]:
    """Those under these labels, the likeliest label first."""
    return [value for label in labels for entry in entries if entry.key == label for value in entry.values]


def _labelled_tiers(entries: list[_Entry], labels: tuple[str, ...]) -> list[Stated]:
    return [Stated(tier, value.span) for value in _values(entries, labels) if (tier := tier_in(value.text))]


def _read_tiers(entries: list[_Entry], lines: list[Line]) -> tuple[Stated | None, set[int]]:
    if final := _labelled_tiers(entries, _FINAL_TIER):
        return final[-1], {final[-1].value}
    labelled = _labelled_tiers(entries, _TIER_LABELS)
    mentioned = [
        Stated(_number_of(match[1]), line.part(*match.span()))
        for line in lines
        if line.kind is not Kind.FENCED
        for match in _TIER.finditer(line.text)
        if not _DENIAL.search(line.text[max(match.start() - 20, 0) : match.start()])
        and not _ASIDE.match(line.text, match.end())
    ]
    if labelled:
        # What leads up to the labelled tier is the working; what follows may still change it.
        mentioned = [tier for tier in mentioned if tier.span.start >= labelled[0].span.start]
    tiers = {tier.value for tier in (*labelled, *mentioned)}
    return ((labelled[0] if labelled else mentioned[-1]) if len(tiers) == 1 else None), tiers


def _score_in(text: str) -> float | None:
    """The one number of `4`, `4/7`, `2 + 2 = 4` or `4 → Tier 2`."""
    match = _LONE_SCORE.fullmatch(_BESIDE_SCORE.sub("", tiers_in_digits(text)).rpartition("=")[2])
    if match is None or has_placeholder(text) or mentions(match[0], ("node*", "edge*", "call*", "file*")):
        return None
    return first_number(match[1])


def _read_score(entries: list[_Entry], step: Phase, lines: list[Line]) -> tuple[float | None, Span | None]:
    for labels in (_FINAL_SCORE, _SCORE_LABELS):
        if values := _values(entries, labels):
            scores = [(score, value) for value in values if (score := _score_in(value.text)) is not None]
            if len(scores) != 1:
                return None, None
            score, value = scores[0]
            # With no graph, the score may yet be multiplied.
            later = " ".join(line.raw for line in lines if line.span.start > value.span.end)
            return (None, None) if "1.5" in later and labels is _SCORE_LABELS else (score, value.span)
    match = _SCORE_IN_PROSE.search(step.text)
    if match is None or step.text.lower().count("scor") > 1 or _SUMMING.search(step.text):
        return None, None
    return first_number(match[1]), next((line.span for line in lines if "scor" in line.text.lower()), None)


def _lack_of_graph(entries: list[_Entry], lines: list[Line], grammar: Grammar) -> Span | None:
    """Where the step says that there is no graph."""
    absent = {name_key(word) for word in grammar.words["absent"]}
    for entry in entries:
        if _GRAPH_LABEL.fullmatch(entry.key) and name_key(_CLAUSE_END.split(entry.text)[0]) in absent:
            return entry.values[0].span
    for line in lines:
        for sentence in sentences(_NOT_ABOUT_A_GRAPH.sub("", plain(line.text))):
            if mentions(sentence, grammar.words["no_graph"]) and not mentions(sentence, _SUPPOSING):
                return line.span
    return None


def _is_overridden(entries: list[_Entry], text: str) -> bool:
    if rows := [entry for entry in entries if "override" in entry.key]:
        # A row may open with the layer's weight.
        said = [next((value.text for value in row.values if not value.text.endswith("%")), "") for row in rows]
        return any(not says_none(value) and name_key(value) != "0" for value in said)
    return _OVERRIDE.search(text) is not None and _NO_OVERRIDE.search(text) is None
