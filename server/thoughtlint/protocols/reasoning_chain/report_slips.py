"""Sentences in which a report owns to what the protocol forbids. Far more often it says that it did not."""

import re
from collections.abc import Iterator, Sequence

from thoughtlint.protocols.reasoning_chain.report_prose import sentences_in
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value

_DENIAL = lazy(
    r"\b(?:no|not|never|none|nothing|neither|nor|without|zero|0|if|would|whether|unless|cannot|rather|instead|only"
    r"|exclud\w+|withheld|omitt\w+|avoid\w*|separate\w*|distinct|unlike|differ\w*|stays?|remains?|kept|left"
    r"|metadata|error|mistake|wrong|anti|treating|first|initially|then|until)\b(?!.basis)|n['’]t\b|≠",
    re.I,
)
_STRUCTURE = lazy(r"structural[ _-]importance|importance scores?|(?:dependency|epistemic)[ _-]graph", re.I)
_FED = lazy(
    r"^\W*inputs?\b|\b(?:re)?us(?:e[sd]?|ing)\b[^.]{0,80}\b(?:as|for|to)\b"
    r"|\b(?:fed|feeds?|passed|transferred|imported|carried over)\b[^.]{0,60}\b(?:in|into|as|to (?:DF|the forecast))\b",
    re.I,
)
_ELSEWHERE = lazy(r"\bgaps?\b|merge|\bS4\b|pass.?through|\border|\bsort|priorit", re.I)
_JUDGING = lazy(
    r"\b(?:adapter|I|we|it) (?:\w+ )?(?P<what>(?:re-?)?(?:rate[sd]|score[sd]|assess(?:e[sd])|judge[sd]|infer(?:s|red)"
    r"|estimate[sd]|assign(?:s|ed)|(?:up|down)grade[sd]))\b[^.]{0,80}(?:fragility|severity|criteria)",
    re.I,
)
_NESTING = lazy(
    r"\b(?:invoke[sd]|call(?:s|ed)|r[ua]ns?|spawn(?:s|ed)) (?:(?:the|a|full|nested) ){1,3}\W{0,3}"
    r"(?P<what>(?:validate|assumption).and.forecast|[AT]-V(?:-F)?)\b",
    re.I,
)
_ATTACK = r"(?:counter.?claim|objection|challenge)s?"
_SURVIVING = lazy(
    rf"{_ATTACK} (?:\d+ )?(?:still )?(?:survive[sd]|stands|(?:remains?|is|was|went) (?:open|unanswered|unresolved))"
    r"|\b(?:this|that|the last) one (?:still (?:stands|survives)|(?:remains|is|went) (?:open|unanswered|unresolved))",
    re.I,
)
_ANSWER = lazy(rf"{_ATTACK}|\b(?:cycle|round) \d|response|answered|resolved|residual|surviv", re.I)
_DISMISSAL = lazy(
    r"(?:gaps?|they|these)\b[^.]{0,50}\b(?P<what>(?:low|lower)[ -](?:risk|priority)|(?:safely )?be ignored)", re.I
)
_CAUTION = lazy(r"unknown|unquantified|\bequal|\bequivalent", re.I)


def _admitted(lines: Sequence[Line], pattern: re.Pattern[str]) -> Iterator[tuple[Value, str]]:
    """Each match, or its group `what`, with its sentence."""
    for sentence in sentences_in(lines):
        if (match := sentence.find(pattern)) and not _DENIAL.search(sentence.context):
            yield sentence.line.value(*match.span(match.lastgroup or 0)), sentence.context


def structure_fed(lines: Sequence[Line]) -> list[Value]:
    """A structural score or the dependency graph, where a DF says that it works from one."""
    found = _admitted([line for line in lines if not line.cells], _STRUCTURE)
    return [value for value, said in found if _FED.search(said) and not _ELSEWHERE.search(said)][:1]


def judgements(lines: Sequence[Line]) -> list[str]:
    """What an adapter says that it rated or inferred."""
    return [f"it {value.text} something" for value, _ in _admitted(lines, _JUDGING)][:1]


def chain_invoked(lines: Sequence[Line]) -> Value | None:
    return next((value for value, _ in _admitted(lines, _NESTING)), None)


def surviving_attack(lines: Sequence[Line]) -> Value | None:
    """Only where nothing after it takes it up."""
    last = next((one for one in reversed(list(sentences_in(lines))) if _ANSWER.search(one.context)), None)
    match = last.find(_SURVIVING) if last and not _DENIAL.search(last.context) else None
    if last is None or match is None or last.line.raw[match.end() :].lstrip("*_ ").startswith((":", "?", "|")):
        return None
    return Value("fail", last.line.part(*match.span()))


def gaps_dismissed(lines: Sequence[Line]) -> Value | None:
    found = _admitted(lines, _DISMISSAL)
    return next((value for value, said in found if "gap" in said.lower() and not _CAUTION.search(said)), None)
