"""What each stage of a report was given and what it gave, from labels where it has them and else from its prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from thoughtlint.protocols.reasoning_chain.report_names import ANALYSIS_NAME, FULL_NAMES, JOINT
from thoughtlint.protocols.reasoning_chain.report_prose import (
    Field,
    fields,
    filled,
    first_value,
    key,
    prose_of,
    quotation,
    sentences_in,
)
from thoughtlint.protocols.reasoning_chain.stages import Bound
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.syntax.line import Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.words import words

VALIDATION_STATUS = key("(?:final |overall |AC )?validation status")
_OTHER_STATUS = key("(?:final |overall |AC |claim )?(?:status|verdict|outcome|result)")
_FINAL_CLAIM = key(r"(?:\w+ ){0,4}(?:final|revised|modified|surviving|narrowed) claim(?: reads| is)?")
# A label may say where its value comes from or goes: `Input to the forecast:`, `Claim handed on:`.
_HANDED = (
    r"(?:(?:decision |claim )?input (?:to|for|from|into)"
    r"|(?:claim|decision) (?:passed|handed|sent|given|fed|taken|carried|forwarded|for|to))(?: \w+){0,4}(?=\W{0,3}:)"
)
_CLAIM = key(
    "(?:the )?(?:original |initial |input |starting |synthesi[sz]ed )?claim(?: under test| tested| input| for AC)?"
    r"|input|output|conclusion under test|(?:\w+ ){1,10}(?:a single|one|a|this) claim(?=\W{0,3}:)"
    f"|{_HANDED}"
)
_DECISION = key(
    "(?:decision |DF |claim |forecast )?input(?: decision| claim)?|decision(?: forecast| under analysis)?"
    "|claim(?: forecast| being forecast| received)?|forecast(?:ing)?(?: from| of| on| for| target| subject)|forecasting"
    r"|(?:this|it|DF|we|I) (?:uses?|takes?|receive[sd]|forecasts?) the claim(?=\W{0,3}:)"
    f"|{_HANDED}"
)
_WINNER = key("winner|(?:winning|selected|top ranked|recommended|best|leading) (?:option|alternative)|selected")
_CONVERGENCE = key("convergence(?: status| check| signal)?")
_CYCLE_RESULT = key("cycle result")
TIER = key("(?:validation )?tier")
_ATTACK = key(r"(?:\w+ )?(?:counter claim|counterclaim|counter|objection|challenge|attack)(?: \d+)?")

_STATUSES = rf"validated|modified|refuted|early{JOINT}exit"
_STATUS = lazy(_STATUSES, re.I)
_OPENS_WITH_STATUS = lazy(rf"[\W_]*(?:(?:the )?claim (?:is |was )?)?({_STATUSES})(?![^\W_])", re.I)
_WITH_CHANGES = lazy(r"\W*(?:with|after|as|in)?\W*(?:a |one )?(?:modif|revis|narrow|amend)", re.I)
_SAID_STATUS = lazy(
    r"(?<![\w-])(?<!counter )(?:claim|outcome|status|verdict|AC|cycle)[*`]{0,2} "
    rf"(?:is|was|stands|has been|returned|came back|ends|ended)(?: therefore| thus| as| in| an?){{0,3}} "
    rf"[*_`\"]{{0,3}}({_STATUSES})",
    re.I,
)
_SUPPOSING = lazy(r"\b(?:if|when|unless|whether|had|would|original|first|(?:revised|modified|narrowed) claim)\b", re.I)
_ENDING = lazy(
    rf"{_STATUSES}|unfalsifiable|exits? early|(?:final|revised|surviving|narrowed|amended)[ _]claim|upheld|withst[ao]"
    r"|(?<![\w-])(?:claim|conclusion|choice|selection|winner|decision) (?:\w+ ){0,3}"
    r"(?:holds?|held|stands?|stood|surviv|fail|falls?|fell|narrow|revis|reject|false|confirm|intact|unchanged)"
    r"|(?:narrow|revis|amend|reject|abandon)\w* the claim|\b(?:no|nothing|none)\b[^.\n]{0,40}(?:surviv|standing)",
    re.I,
)
_PHRASE = lazy(r"[^\W_][\w -]{0,40}?(?=\s*(?:[^\w -]|$)| - )")
_OF_A_COUNTER = lazy(r"counter|objection|challenge|attack|clarification", re.I)
_PAST_ATTACK = lazy(r"counter.?claims? (?:was|were|survived)|objection was|\bobjection:", re.I)
_SEVERITY = lazy(
    r"(?:[(\[|]|severity\W{0,4}|\*|[,:—–] )\W{0,4}"
    r"(?:critical|high|medium|moderate|low|major|minor|negligible|absorbed|requires adaptation|breaks constraint)"
    r"(?:\*|\s?[)\]|:;,.]|$| severity)",
    re.I | re.M,
)
_SCALE = lazy(
    r"(?:(?:critical|high|medium|low)[*`]{0,2}(?:, or |, | ?/ ?| or )[*`]{0,2}){1,4}(?:critical|high|medium|low)", re.I
)
_DEFINING = lazy(r"\W*(?:the|an?|your) (?:\w+ )?(?:objection|counter|case|argument|attack|challenge)|[<\[{]", re.I)
_NOT_RUN = lazy(
    r"^\W*(?:status\W+)?(?:n/a|none\W*$)|\bskipped\b(?! \w+\W{0,2}:)"
    r"|\bnot (?:be |been )?(?:run|invoked|executed|performed|reached|applicable|spawned)\b"
    r"|(?:did|does|do)(?: not|n't) (?:run|invoke|forecast)\b|never (?:ran|run|invoked)|no forecast|nothing to forecast",
    re.I,
)
_THE_STAGE = lazy(
    r"^\W*(?:status\W+)?$|\b(?:DF|AC|TA|AS|S\d"
    r"|(?i:forecast\w*|stage|step|cycle|analysis|surfacing|this|it|we|i|so|there is))"
    r"(?: \w+){0,3}\W*$"
)
_DECLINING = lazy(r"\b(?:no|not|nothing|none|omitted|terminat\w+|closed|halt\w*|stop\w*|blocked)\b|n't", re.I)
_WAS_RUN = lazy(r"not (?:be )?skipped|(?<!not )(?<!never )\binvoked|empty (?:output|result)", re.I)
_GATE_SKIPPED = lazy(
    r"^\W*(?:status\W+|(?:the |this )?(?:routing |validation )?(?:gate|routing|step|stage|this) (?:was |is )?)?"
    r"(?:skipped|bypassed|omitted|not (?:run|applied|executed|performed))"
    r"(?:\W*$|[,(]| [(—–-]|: (?:all|every)| (?:because|since|as|here|for this)\b)"
    r"|(?:^\W*|\bso )(?:(?:I|we) (?:skipped|bypassed|omitted|did not run) (?:the|this) (?:routing |validation )?"
    r"(?:gate|step)|the (?:routing |validation )?gate was (?:skipped|bypassed|omitted|not run))",
    re.I,
)
_GOES_ON = lazy(
    r"proceed|continu|\bgo(?:es)?\b|\bpass|forward|\bopen|\bsen[dt]|\bhand|\bmov|advanc|refut|\bruns?\b", re.I
)
_VERDICT_PART = key(r"supporting argument|(?:\w+ )?claim|(?:validation )?(?:status|tier)|verdict|decision context")
_REVISION = lazy(
    r"revis|narrow|amend|reword|restat|rewr|qualif|restrict|limit|\bnow\b|becomes?|\breads\b|instead|\bonly\b"
    r"|modifi(?:cation|ed (?:to|claim|by|so))|final.claim|new claim|[\"“]",
    re.I,
)
_FALLBACK_RUN = lazy(r"\bfallback[ -](?:tier|mode|run)|tier\W{1,4}(?:is |was )?fallback", re.I)
_STOPS = lazy(
    r"\b(?:terminat(?:es?|ed)|(?:pattern|chain|run|pipeline) (?:ends|stops|halts)"
    r"|(?:ends?|stops?) here)\b",
    re.I,
)
_NOT_STOPPING = lazy(r"\b(?:if|would|not|only|otherwise|unless|proceeds?|no)\b|→", re.I)
_UNSETTLED = lazy(r"refinement.needed|needs? refinement|(?:not|n't) (?:yet )?converged?|unconverged|not met", re.I)
_MENDED = lazy(r"\b(?:now|again|after|then|pass|no flip|re-?\w+ed|re-?ran|robust|stable|holds)\b", re.I)
_SETTLED = lazy(r"robust|converged", re.I)
_NUMBERS = {"zero": 0, "no": 0, "none": 0, "once": 1, "one": 1, "twice": 2, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER = lazy(rf"(?<![\w.])(?:\d{{1,3}}(?!\.\d)|{'|'.join(_NUMBERS)})\b(?! more than)", re.I)
_ORDINAL = lazy(r"(?:stage|step|cycle|round|phase) \d+", re.I)
_CALLS = lazy(r"invo[ck]|\bcall(?:s|ed)?\b|re-?r[ua]n", re.I)
_REPEATS = lazy(r"\bre-?(?:invo|r[ua]n)|_re_?invo|again|more time|extra|additional|further", re.I)
_LIMIT = lazy(r"\bmax|at most|bound|limit|up to|\bcap\b|no more than", re.I)
_USED = lazy(r"\b(?:used|made|actual|was|were)\b", re.I)
_LEAD = lazy(r"\b(?:(?:ranks|comes) first|leads|wins|sensitivity|flips?)\b", re.I)
_LEADER = lazy(
    r"[\s*]{0,4}(?:the )?\**(\w[\w -]{0,40}?)\** (?:(?:ranks|comes) first|leads|wins)"
    r"(?: overall| (?:by|with|at) \w+(?:\.\d+)?(?: points?)?)?[.*]{0,3}",
    re.I,
)
_NAME_END = lazy(r"\*\*|[,;.](?:\s|$)|\s[(—–]")
_DONE = lazy(r"(?<!be )(?<!be re-)\b(?:invoked|called|re-?ran)\b", re.I)
_CLAUSE = lazy(r"[^,;(){}]+")


def validation_status(lines: Sequence[Line]) -> Value | None:
    """One of the four in lower case, or whatever else stands after `validation_status`."""
    for field in reversed(list(fields(lines, VALIDATION_STATUS))):
        if status := _known_status(field.value) or _other_word(field.value):
            return status
    labelled = list(fields(lines, _OTHER_STATUS))
    uses = Counter(field.key for field in labelled)
    for field in reversed(labelled):
        status = _known_status(field.value)
        if status and uses[field.key] == 1 and (status.text != "refuted" or _is_of_the_claim(field, lines)):
            return status
    said = (
        Value(_canonical(match[1]), sentence.line.part(*match.span(1)))
        for sentence in reversed(list(sentences_in(lines)))
        if (match := sentence.find(_SAID_STATUS)) and not _SUPPOSING.search(sentence.context)
    )
    status = next(said, None)
    return None if status and status.text == "refuted" and final_claim(lines) else status


def _canonical(status: str) -> str:
    return "early-exit" if status.lower().startswith("early") else status.lower()


def _part(value: Value, start: int, end: int) -> Span:
    """All of a value that is wrapped over lines, where the columns are not known."""
    return value.span.part(start, end) if end <= value.span.end - value.span.start else value.span


def _known_status(value: Value) -> Value | None:
    match = _OPENS_WITH_STATUS.match(value.text)
    if match is None or _lists_statuses(value.text) or value.text.startswith("?", match.end()):
        return None
    status = _canonical(match[1])
    is_changed = status == "validated" and _WITH_CHANGES.match(value.text, match.end())
    return Value("modified" if is_changed else status, _part(value, *match.span(1)))


def _lists_statuses(text: str) -> bool:
    return len({status.lower() for status in _STATUS.findall(text)}) > 2


def _other_word(value: Value) -> Value | None:
    match = _PHRASE.search(value.text)
    if match is None or has_placeholder(value.text) or _STATUS.search(value.text) or match[0].count(" ") > 2:
        return None
    return Value(match[0], _part(value, *match.span())) if match[0].isascii() else None


def _is_of_the_claim(field: Field, lines: Sequence[Line]) -> bool:
    """In a cycle, "refuted" says that the counter-claim lost."""
    is_in_cycle = field.line.indent or _OF_A_COUNTER.search(field.value.text[:40])
    return not is_in_cycle and final_claim(lines) is None and not (field.line.bullet and field.key == "result")


def gate_status(lines: Sequence[Line]) -> Value | None:
    """Only where it speaks of one, which may be the bare word that it opens with."""
    opening = next((line.value(line.content_at) for line in filled(lines)), None)
    is_alone = len({status.lower() for status in _STATUS.findall(prose_of(lines))}) == 1
    return validation_status(lines) or (opening and _known_status(opening)) if is_alone else None


def tells_status(lines: Sequence[Line]) -> bool:
    labelled = first_value(lines, VALIDATION_STATUS) or first_value(lines, _OTHER_STATUS)
    return bool(labelled or _ENDING.search(prose_of(lines)))


def final_claim(lines: Sequence[Line]) -> Value | None:
    found = list(fields(lines, _FINAL_CLAIM))
    last = next((field for field in reversed(found) if "final" in field.key), found[-1] if found else None)
    return None if last is None or _is_absent(last.value.text) else last.value


def _is_absent(text: str) -> bool:
    opening = text.lower().lstrip("(—–- ")
    absences = ("none", "n/a", "absent", "omitted", "null", "not ", "unchanged", "as above", "same")
    return not opening or opening.startswith(absences)


def first_claim(lines: Sequence[Line]) -> Value | None:
    """Under its label, or quoted before the first attack."""
    attack = next((at for at, line in enumerate(lines) if _ATTACK.search(line.raw)), len(lines))
    labelled = list(fields(lines[: attack + 1], _CLAIM))
    claims = [field for field in labelled if "claim" in field.key] or labelled
    return claims[0].value if claims else next(filter(None, map(quotation, filled(lines[:attack])[:3])), None)


def decision(lines: Sequence[Line]) -> Value | None:
    """A DF may show the original claim beside the one that it forecasts."""
    labelled = list(fields(lines, _DECISION))
    inputs = [field.value for field in labelled if not field.key.startswith("claim") and "original" not in field.key]
    if found := next(iter(inputs), None) or final_claim(lines) or next((field.value for field in labelled), None):
        return found
    opening = filled(lines)[:3]
    quoted = [value for line in opening if (value := quotation(line))]
    is_alone = len(quoted) == 1 and not any(word in prose_of(opening).lower() for word in ("original", "not ", "was "))
    return quoted[0] if is_alone else None


def last_cycle(lines: Sequence[Line]) -> Value | None:
    results = [field.value for field in fields(lines, _CYCLE_RESULT)]
    for result in ("pass", "fail", "non-convergent") if results else ():
        if results[-1].text.lower().startswith(result):
            return Value(result, results[-1].span)
    return None


def has_attack(lines: Sequence[Line]) -> bool:
    """Whether a counter-claim was made, and not only spoken of."""
    in_columns = any(line.cells and _ATTACK.search(line.raw) for line in lines)
    is_labelled = any(not _DEFINING.match(field.value.text) for field in fields(lines, _ATTACK))
    return in_columns or is_labelled or _PAST_ATTACK.search(prose_of(lines)) is not None


def has_severities(lines: Sequence[Line]) -> bool:
    return len(_SEVERITY.findall(_SCALE.sub("", "\n".join(line.raw for line in lines)))) > 1


def is_skipped(heading: Line, lines: Sequence[Line]) -> bool:
    opening = _opening_sentences(lines)
    if len(filled(lines)) > 5 or _has_effects(lines) or has_attack(lines) or _WAS_RUN.search(" ".join(opening)):
        return False
    said = (text[: match.start()] for text in opening if (match := _NOT_RUN.search(text)))
    return bool(_NOT_RUN.search(plain(heading.shown))) or any(map(_THE_STAGE.search, said))


def is_gate_skipped(heading: Line, lines: Sequence[Line]) -> bool:
    """Of the gate itself: it may well say that it skips the forecast."""
    aside = plain(heading.shown).lower().rpartition("gate")[2]
    return any(map(_GATE_SKIPPED.search, [*_opening_sentences(lines), aside]))


def _opening_sentences(lines: Sequence[Line]) -> list[str]:
    """Those of the first two lines. A label such as the tier's does not run on over a blank line."""
    end = next((lines.index(line) for line in filled(lines)[2:3]), len(lines))
    return [sentence.context for sentence in sentences_in(lines[:end])]


def only_stops(lines: Sequence[Line]) -> bool:
    """Whether a gate has no word for going on, nor explains what a refutation would do."""
    return _GOES_ON.search(prose_of(lines)) is None


def is_bare_verdict(lines: Sequence[Line], report: Sequence[Line]) -> bool:
    """An AC that holds its claim and how it ended, a sentence each, in a report with no attack anywhere."""
    parts = {field.line: field for field in fields(lines, _VERDICT_PART)}
    is_bare = all(line in parts and ". " not in parts[line].value.text for line in filled(lines))
    is_argued = any(field.key.startswith("supporting") for field in parts.values())
    return is_bare and is_argued and not has_attack(report) and "transcript" not in prose_of(report).lower()


def hides_revision(lines: Sequence[Line], report: Sequence[Line]) -> bool:
    """An AC that ends on its bare status, in a report that has no revised claim under a label or in the last cycle."""
    last = filled(lines)[-3:]
    status = first_value(last[-1:], VALIDATION_STATUS)
    is_bare = status is not None and len(words(status.text)) == 1
    return is_bare and not _REVISION.search(prose_of(last)) and first_value(report, _FINAL_CLAIM) is None


def fallback_said(lines: Sequence[Line]) -> Span | None:
    for sentence in sentences_in(lines):
        if match := sentence.find(_FALLBACK_RUN):
            before = sentence.line.raw[sentence.start : match.start()]
            is_partial = _DECLINING.search(before) or ANALYSIS_NAME.search(sentence.context)
            return None if is_partial or _SUPPOSING.search(sentence.context) else sentence.line.part(*match.span())
    return None


def _has_effects(lines: Sequence[Line]) -> bool:
    return any(_SEVERITY.search(line.raw) for line in lines)


def only_declines(lines: Sequence[Line]) -> bool:
    """After a refutation, a DF's heading may stand over a few words on why there is nothing under it."""
    is_brief = len(filled(lines)) < 4 and not any(line.bullet or line.cells for line in lines)
    return is_brief and not _has_effects(lines) and _DECLINING.search(prose_of(lines)) is not None


def stop(lines: Sequence[Line]) -> Span | None:
    for sentence in sentences_in(line for line in lines if not line.cells):
        if (match := sentence.find(_STOPS)) and not _NOT_STOPPING.search(sentence.context):
            return sentence.line.part(*match.span())
    return None


def winner(lines: Sequence[Line]) -> Value | None:
    named = next((field.value for field in reversed(list(fields(lines, _WINNER)))), None)
    name = _NAME_END.split(named.text)[0] if named else ""
    return Value(name, _part(named, 0, len(name))) if named and name else _leader(lines)


def _leader(lines: Sequence[Line]) -> Value | None:
    """The first sentence that speaks of a lead, if it says no more than who has it."""
    sentence = next((one for one in sentences_in(lines) if not one.line.cells and one.find(_LEAD)), None)
    match = _LEADER.fullmatch(sentence.line.raw, sentence.start, sentence.end) if sentence else None
    if sentence is None or match is None or sentence.line.bullet or _SUPPOSING.search(match[1]):
        return None
    return sentence.line.value(*match.span(1))


def convergence(lines: Sequence[Line]) -> Value | None:
    """What is said of it last, since a pass that did not converge may be followed by one that did."""
    found = None
    labelled = {field.line for field in fields(lines, _CONVERGENCE)}
    for sentence in sentences_in(lines):
        if has_placeholder(sentence.line.raw):
            found = None
        elif sentence.line not in labelled and "converge" not in sentence.context.lower():
            is_mended = found and found.text != "robust" and _MENDED.search(sentence.context)
            found = None if is_mended else found
        elif (match := sentence.find(_UNSETTLED)) and not _SUPPOSING.search(sentence.context):
            found = Value("refinement-needed", sentence.line.part(*match.span()))
        elif match := sentence.find(_SETTLED):
            found = Value("robust", sentence.line.part(*match.span()))
        elif sentence.start <= sentence.line.content_at:
            found = None
    return found


def bounds(lines: Sequence[Line]) -> list[Bound] | None:
    found = {name: count for name, count, is_limit in reversed(list(_counts(lines))) if is_limit}
    each = found.pop("", None)
    limits = {name: found.get(name, each) for name in FULL_NAMES}
    return [Bound(name, name, most) for name, most in limits.items() if most] or None


def calls(lines: Sequence[Line]) -> dict[str, int]:
    return {name: count for name, count, is_limit in _counts(lines) if not is_limit}


def _counts(lines: Sequence[Line]) -> Iterator[tuple[str, int, bool]]:
    """Each number of invocations, the first included, with its analysis and whether it is a limit."""
    for text in dict.fromkeys(sentence.context for sentence in sentences_in(lines)):
        if not _CALLS.search(text):
            continue
        is_limit = _LIMIT.search(text) is not None
        repeats = _REPEATS.search(text) is not None
        named = [match.lastgroup or match[0] for match in ANALYSIS_NAME.finditer(text)]
        subject = named if len(named) == 1 else [""]
        for clause in _CLAUSE.findall(text):
            numbers = _NUMBER.findall(_ORDINAL.sub("", clause))
            is_use = _USED.search(clause) is not None and not _LIMIT.search(clause)
            names = [match.lastgroup or match[0] for match in ANALYSIS_NAME.finditer(clause)]
            is_meant = names or _CALLS.search(clause) or (is_use and len(clause.split()) < 4)
            is_use = is_use or (not is_limit and bool(_DONE.search(clause)))
            if len(numbers) == 1 and is_meant and (is_limit or is_use):
                count = int(numbers[0]) if numbers[0].isdecimal() else _NUMBERS.get(numbers[0].lower(), 0)
                yield from ((name, count + repeats, not is_use) for name in names or (subject if is_use else [""]))
