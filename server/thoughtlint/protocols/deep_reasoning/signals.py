"""What Step 0 says that it found: a graph, keywords of the top tier, or cause to move the tier."""

import re
from collections.abc import Iterator, Sequence

from thoughtlint.protocols.deep_reasoning.claims import says_none, says_two_levels, tier_moves, tiers_in_digits
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span
from thoughtlint.text.words import mentions, sentences

_DOUBT = ("no", "not", "none", "nor", "neither", "never", "without", "zero", "absent", "if", "would", "were", "unless",
          "whether", "false",
          "n/a", "isn't", "doesn't", "didn't", "don't", "aren't", "lack*", "when", "cannot", "check*")  # fmt: skip
_OUT_OF_REACH = ("empty", "unreachable", "unavailable", "offline", "is down", "was down", "stale", "timed out",
                 "failed", "not connected", "not running", "not reachable", "not available",
                 "0 nodes", "no mcp")  # fmt: skip
_GRAPH = lazy(
    r"\b(?:graph|scout)\b.{0,80}?(?:(?<![\d.,≤<>-])[1-9][\d,]* nodes|(?:total ?)?nodes\W{1,3}[1-9])"
    r"|\bgraph(?: is| was)?\W{1,4}(?:yes|(?:exists|available|present|found|detected)(?: ?[:|] ?(?:yes|true|[✅✓]))?)"
    r"(?!\w| ?[:|])",
    re.I,
)
_TOP_TIER = r"(?:tier[ _-]?3|T3)"
_TOP_KEYWORDS = lazy(rf"\b{_TOP_TIER}[ -]?keywords?\b(?P<rest>.*)", re.I)
_KEYWORDS_HINT = lazy(rf"\bkeywords?\b.{{1,120}}?(?:[(|→]|[-=]>|\bare|\bis|\bgave|\bgives?) ?{_TOP_TIER}\b", re.I)
_OTHER_LAYERS = ("graph*", "node*", "scout", "total", "combined", "override")
_MOVING = ("overrid*", "overrode", "upgrad*", "downgrad*", "raised", "lowered")
_FOUND = ("found", "present", "match*", "contain*", "has", "have", "hit", "hits", "detected", "despite", "include*")


def _statements(lines: Sequence[Line]) -> Iterator[tuple[Span, str]]:
    """Each sentence that neither denies nor supposes anything. A row, or a question with its answer, is one."""
    for line in lines:
        if line.kind not in (Kind.HEADER_ROW, Kind.HEADING):
            text = " | ".join(plain(cell.text) for cell in line.cells) or plain(line.shown)
            said = sentences(tiers_in_digits(text).replace("?", ":"))
            yield from ((line.span, sentence) for sentence in said if not mentions(sentence, _DOUBT))


def two_tier_move(lines: Sequence[Line]) -> Span | None:
    """Where an override is said to pass over a tier."""
    for span, sentence in _statements(lines):
        is_far = any(abs(to - start) > 1 for start, to in tier_moves(sentence))
        if says_two_levels(sentence) or (is_far and mentions(sentence, _MOVING)):
            return span
    return None


def graph_found(lines: Sequence[Line]) -> Span | None:
    return next((span for span, sentence in _statements(lines) if _GRAPH.search(sentence)), None)


def says_graph_is_out_of_reach(text: str) -> bool:
    about_it = (sentence for sentence in sentences(text) if mentions(sentence, ("graph*", "mcp", "scout")))
    return any(mentions(sentence, _OUT_OF_REACH) for sentence in about_it)


def top_keywords_found(lines: Sequence[Line]) -> Span | None:
    return next((span for span, sentence in _statements(lines) if _finds_top_keywords(sentence)), None)


def _finds_top_keywords(sentence: str) -> bool:
    if (match := _TOP_KEYWORDS.search(sentence)) is None:
        return _KEYWORDS_HINT.search(sentence) is not None and not mentions(sentence, _OTHER_LAYERS)
    _, labelled, value = match["rest"].replace("|", ":").replace("(", ":").partition(":")
    if labelled:
        first = value.partition(":")[0].strip(" )")
        return not says_none(first) and first != "0"
    return mentions(sentence, _FOUND) and not mentions(sentence, ("0",))
