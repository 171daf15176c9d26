"""What a report's heading says of the stage under it."""

import re
from enum import IntEnum
from functools import lru_cache

from thoughtlint.protocols.reasoning_chain.report_names import ANALYSIS_NAME, ARROW, PATTERN_NAME, PIPELINE_NAME
from thoughtlint.protocols.reasoning_chain.stages import ADAPTER, ANALYSIS, GATE, MERGE, RESEARCH
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

_LONGEST = 160
_NUMBERING = lazy(
    r"\W*(?:(?P<word>stage|step|phase|part|s)\W?)?(?P<number>\d{1,2}|(?<=[pet] )(?:one|two|three|four|five|six))"
    r"(?:\.?(?P<branch>[a-d]))?\b",
    re.I,
)
_PART_END = lazy(r"(?:^|[:(\[/·|—–]|\s-)[\W\d]*(?:the |(?:stage|step) \w+\W+)?$", re.I)
_JOINTS = {
    GATE: lazy(r"\b(?:(validation|routing)\W)?gate\b", re.I),
    ADAPTER: lazy(r"\b(?:(synthesi|bifurcat)\w+\W)?adapt[eo]rs?\b", re.I),
    MERGE: lazy(
        r"^\W*(?:the )?(?:output\W|final\W)?merg(?:ed?|ing the (?:results|outputs))\b|\boutput\Wmerge\b|\bmerge\W*$",
        re.I,
    ),
    RESEARCH: lazy(r"\b(?:research(?:er)?|grounding)\b", re.I),
}
_RUN_IN = lazy(r"\*\*([^*]{1,80})\*\*\W{1,3}(?:\S+ ){3}")
_FEEDS = lazy(rf"{ARROW}|\b(?:to|into)\b")
_LOOSE = {
    (ANALYSIS, "AC"): lazy(r"adversar|stress.?test|challeng|attack|\bbreak (?:the|it)|red.?team|counter.?claims", re.I),
    (ANALYSIS, "DF"): lazy(r"forecast|downstream|cascade|ripple|knock.on|consequences|\bimpacts?\b|propagat", re.I),
    (ANALYSIS, "TA"): lazy(r"trade.?offs?|compar|scoring|\bweighing|\branking|\b(?:options|alternatives)\b", re.I),
    (ANALYSIS, "AS"): lazy(r"\bassum(?:ptions?|ing|e)\b", re.I),
    (GATE, "routing"): lazy(r"^\W*(?:routing|sorting|partition)", re.I),
    (ADAPTER, ""): lazy(r"hand.?(?:off|over)|hand(?:ed|ing) (?:on|over)|^\W*(?:bifurcat|reshap)", re.I),
    (RESEARCH, ""): lazy(r"^\W*background|looked up", re.I),
}
CLOSING = lazy(
    r"^[\W\d]*(?:the |final |overall |executive |pattern |pipeline |chain )?"
    r"(?:results?|conclusions?|recommendations?|decision(?! context)|verdict|outcome|bottom line|summary|tl;?dr"
    r"|appendix|next steps|what i(?: would|'d) do|answer)\b",
    re.I,
)
_ABOUT_A_STAGE = lazy(r"\b(?:summary|recap|appendix|why|notes? on|from the|input (?:to|for|from))\b", re.I)
SUBHEADING = lazy(r"\W*(?:(?:cycle|round|challenge|objection|attack) #?\d|sensitivity|convergence|final claim)", re.I)
AGAIN = lazy(r"re-?(?:run|invo|test|try)|again|second|third|(?:run|invocation|pass|attempt|call|#) ?[2-9]", re.I)


class Grade(IntEnum):
    CONTENT = 0  # Only what stands under the heading tells.
    LOOSE = 1  # It is in the author's own words.
    HOLDS = 2
    LEADS = 3  # The stage's name opens it, or opens one of its parts.


class Sense(NamedTuple):
    kind: str
    name: str
    grade: Grade
    is_spelt_out: bool = False  # In words that other documents have no use for.
    fork: str = ""  # The 3 of `3a`.


@lru_cache(maxsize=1024)
def sense_of(heading: str) -> Sense | None:
    text = plain(heading[:_LONGEST])
    numbering = _NUMBERING.match(text)
    text = text[numbering.end() :] if numbering else text
    if not (numbering and numbering["word"]) and (PATTERN_NAME.search(text) or PIPELINE_NAME.search(text)):
        return None
    sense = _named(text) or _in_other_words(text)
    return sense._replace(fork=numbering["number"]) if sense and numbering and numbering["branch"] else sense


def _named(text: str) -> Sense | None:
    analyses = [match for match in ANALYSIS_NAME.finditer(text) if match[0] != "AS" or _is_sign(text, match)]
    for kind, pattern in _JOINTS.items():
        joint = pattern.search(text)
        if joint and (not analyses or _is_between(text, joint, analyses)):
            typed = (joint[1] or "").lower() if joint.re.groups else ""
            grade = Grade.LEADS if typed or _PART_END.search(text, 0, joint.start()) else Grade.HOLDS
            return Sense(kind, typed if kind == GATE else "", grade, bool(typed))
    if not analyses:
        return None
    first = analyses[0]
    leads = _PART_END.search(text, 0, first.start()) and not _ABOUT_A_STAGE.search(text)
    return Sense(ANALYSIS, first.lastgroup or first[0], Grade.LEADS if leads else Grade.HOLDS, bool(first.lastgroup))


def _is_sign(text: str, match: re.Match[str]) -> bool:
    """In a heading in capitals, AS may be the word."""
    return not text.isupper() or not text[match.end() :].lstrip()[:1].isalpha()


def _is_between(text: str, joint: re.Match[str], analyses: list[re.Match[str]]) -> bool:
    """`Adapter to AC` and `TA → AC adapter` are no analyses, and `AC and its gate` is one."""
    before = text[analyses[0].end() : joint.start()]
    return joint.start() < analyses[0].start() or not before.strip() or _FEEDS.search(before) is not None


def _in_other_words(text: str) -> Sense | None:
    if CLOSING.match(text):
        return None
    found = [(match.start(), stage) for stage, pattern in _LOOSE.items() if (match := pattern.search(text))]
    return Sense(*min(found)[1], Grade.LOOSE) if found else None


def is_numbered(line: Line) -> bool:
    """As `Step 2` or `Stage two`."""
    numbering = _NUMBERING.match(line.raw)
    return bool(numbering and numbering["word"])


def is_set_off(line: Line) -> bool:
    """A short line in bold, in capitals or with a stage's number."""
    text = line.raw
    if line.kind is not Kind.TEXT or line.indent or len(text) > 90 or line.bullet in ("-", "*", "+"):
        return False
    is_bold = text.rstrip(":").endswith("**") and text.count("**") == 2 and not text.partition("**")[0][3:]
    is_marked = is_bold or (text.isupper() and ":" not in text) or text.startswith(("==", "--", "━", "─", "═"))
    return is_marked or (is_numbered(line) and text[-1] != ".")


def analysis_opened(line: Line) -> str:
    """The analysis that a paragraph names in its bold first words, or a line in capitals names."""
    run_in = _RUN_IN.match(line.raw) if line.kind is Kind.TEXT else None
    title = run_in[1] if run_in else line.raw if line.kind is Kind.TEXT and line.raw.isupper() else ""
    sense = sense_of(title) if title and not _FEEDS.search(title) else None
    return sense.name if sense and sense.kind == ANALYSIS and sense.grade is Grade.LEADS and sense.is_spelt_out else ""


def stands_for_heading(line: Line) -> bool:
    """It is set off, and only names a stage."""
    sense = sense_of(line.shown) if is_set_off(line) else None
    return sense is not None and sense.grade is Grade.LEADS
