"""The notice by which a deep-reasoning run skips a phase aloud."""

import re
from collections.abc import Iterator, Sequence

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import stems

_NOTICE = lazy(r"\W{0,12}phases? skipped[*_]{0,3}\s?[:：–—-]?", re.I)
_REASON = lazy(r"reason[*_]{0,3}\s?[:：=][*_\s]{0,6}", re.I)
# A reason with no label ends the line, after a dash or in parentheses.
_BARE_REASON = lazy(r"(?:\s[-–—]\s|\()(?=[`*]*[a-z]+-[a-z-]+[`*.)]*$)")
_NUMBERS = lazy(r"(?:(?:phases?|step)\s?|^\W*|[,&] ?|and )([0-4])(?:\s?[-–]\s?([0-4]))?(?!\d)", re.I)
_STEP_COUNT = 5


class Notice(NamedTuple):
    """`PHASE SKIPPED: Phase 3 — Reason: user-requested`"""

    span: Span
    specs: list[PhaseSpec]
    reason: Value | None


def read_notice(line: Line, grammar: Grammar) -> Notice | None:
    match = _NOTICE.match(line.text, line.content_at) if line.kind in (Kind.TEXT, Kind.HEADING) else None
    if match is None:
        return None
    reason = _REASON.search(line.raw, match.end()) or _BARE_REASON.search(line.raw, match.end())
    named = line.raw[match.end() : reason.start() if reason else None]
    return Notice(line.span, _phases_named(named, grammar), _reason_after(line, reason))


def notices_in(lines: Sequence[Line], grammar: Grammar) -> Iterator[Notice]:
    """A notice's reason may stand on the line below it."""
    for at, line in enumerate(lines):
        if notice := read_notice(line, grammar):
            below = next((later for later in lines[at + 1 : at + 3] if later.kind is not Kind.BLANK), None)
            if notice.reason is None and below and not read_notice(below, grammar):
                notice = notice._replace(reason=_reason_after(below, _REASON.search(below.raw)))
            yield notice


def _reason_after(line: Line, label: re.Match[str] | None) -> Value | None:
    given = line.value(label.end()) if label else None
    return given if given and plain(given.text) else None


def _phases_named(text: str, grammar: Grammar) -> list[PhaseSpec]:
    """By number, or else by any word of their titles."""
    steps = grammar.sequence("")[:_STEP_COUNT]
    numbers = {number for first, last in _NUMBERS.findall(text) for number in range(int(first), int(last or first) + 1)}
    if numbers:
        return [steps[number] for number in sorted(numbers)]
    written = stems(text)
    return [spec for spec in steps if written & stems(" ".join(spec.aliases))]
