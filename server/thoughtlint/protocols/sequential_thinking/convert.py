"""A sequential-thinking trace, between Markdown and data."""

import re
from collections import Counter

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.header import Naming, Passage
from thoughtlint.model.run import Phase, Run
from thoughtlint.protocols.sequential_thinking.convert_lists import (
    CONTRADICTIONS,
    Answers,
    answers_by_phase,
    read_lists,
    write_contradictions,
    write_list,
)
from thoughtlint.protocols.sequential_thinking.run import ASSESSMENT, ThinkingRun
from thoughtlint.text.patterns import lazy
from thoughtlint.text.slips import near_miss
from thoughtlint.text.words import name_key, words
from thoughtlint.writing.convert.markup import (
    FLAW,
    MISSING,
    NOTES,
    ORDER,
    PREFACE,
    REMARKS,
    AsMarkdown,
    Converter,
    Keys,
    Original,
    completed,
    in_order,
    joined,
    lines,
    paragraphs,
    without_data,
)
from thoughtlint.writing.convert.values import Data, Spelt

_REQUIRED = ("task_id", "agent", "timestamp")
_UNNAMED, _UNOPENED, _UNCLOSED = "unnamed", "unopened", "unclosed"
_REPEAT = lazy(r"_\d+$")
_PHASE_KEY = lazy(r"[^\W\d]\w{0,60}")
_BARE_RATING = lazy(r"Complexity \d+")


def to_data(runs: list[Run], head: Data, original: Original, name: str) -> Data:
    (run,) = runs
    assert isinstance(run, ThinkingRun)
    phases: Data = {}
    seen: Counter[str] = Counter()
    answers = answers_by_phase(run)
    for phase in run.phases:
        key = _key(phase)
        seen[key] += 1
        body = _phase_data(phase, answers[phase], original)
        if not _only_rates(phase, body):
            phases[key if seen[key] == 1 else f"{key}_{seen[key]}"] = body
    order = list(phases) if list(phases) != _usual_order(phases, run.grammar) else ""
    if isinstance(head.get("phases"), dict):
        phases = joined(phases, head.pop("phases"))
    metadata = head.pop("metadata", {})
    if run.complexity is not None and isinstance(metadata, dict):
        written = head.pop("complexity", None)
        rating = int(run.complexity) if run.complexity.is_integer() else run.complexity
        metadata = {"complexity": written if written == rating else rating} | metadata
    trace = completed({} if {MISSING, "task_id"} & head.keys() else {"task_id": name}, head, _REQUIRED)
    return joined(trace, completed({"phases": phases, ORDER: order, "metadata": metadata or ""}, {}))


def _key(phase: Phase) -> str:
    assert phase.passage is not None
    if phase.passage.header.naming is Naming.ABSENT:
        return _UNNAMED
    written = phase.spec.name if phase.naming is Naming.KNOWN else phase.name.text
    return re.sub(r"\W+", "_", written.lower())


def _only_rates(phase: Phase, body: Data | None) -> bool:
    """Whether it is an assessment that `metadata.complexity` says all of."""
    return phase.spec.name == ASSESSMENT and bool(
        body and len(body) == 1 and _BARE_RATING.fullmatch(body.get(NOTES, ""))
    )


def _phase_data(phase: Phase, answers: Answers, original: Original) -> Data | None:
    passage = phase.passage
    assert passage is not None
    lists = read_lists(phase, answers, original)
    start, end = _body_start(passage, original), _body_end(phase, passage, original)
    (notes, kept), (remarks, kept_later) = map(without_data, original.around(start, max(start, end), lists.taken))
    flaw = " ".join([_UNOPENED] * (not passage.opener) + [_UNCLOSED] * (not passage.closer))
    values = {PREFACE: original.prefaces[phase], NOTES: notes, **lists.values, REMARKS: remarks, FLAW: flaw}
    return completed(values, kept | kept_later) or None


def _body_start(passage: Passage, original: Original) -> int:
    """Words after the phase's name, as in `PHASE: REASON again`, count as its text."""
    header = passage.header
    after_name = original.text[header.name.span.end : header.line.whole.end]
    return header.name.span.end if words(after_name) else header.line.whole.end


def _body_end(phase: Phase, passage: Passage, original: Original) -> int:
    if passage.closer is None:
        return original.end_of(phase.extent)
    return passage.closer.line.whole.start if passage.closer.exact else passage.closer.name.span.start


def _spec(key: str, grammar: Grammar) -> PhaseSpec | None:
    name = name_key(_REPEAT.sub("", key))
    return grammar.by_spelling.get(name) or grammar.by_spelling.get(near_miss(name, grammar.by_spelling) or "")


def _usual_order(phases: Data, grammar: Grammar) -> list[str]:
    return sorted(phases, key=lambda key: spec.position if (spec := _spec(key, grammar)) else len(grammar.phases))


def to_markdown(record: Data, grammar: Grammar, *, alone: bool, escaping: bool) -> AsMarkdown:
    trace = Keys(record, _REQUIRED, escaping=escaping)
    phases: Data = trace.take("phases", dict) or {}
    order = trace.entries(ORDER, str)
    blocks = {key: body for key, body in phases.items() if _is_block(key, body)}
    if others := {key: body for key, body in phases.items() if key not in blocks}:
        trace.rest["phases"] = others
    metadata = trace.rest.get("metadata")
    if isinstance(metadata, dict) and type(rating := metadata.get("complexity")) in (int, float, Spelt):
        trace.rest["metadata"] = {key: value for key, value in metadata.items() if key != "complexity"}
        if not trace.rest["metadata"]:
            del trace.rest["metadata"]
        if alone:
            trace.rest["complexity"] = rating
        elif (key := ASSESSMENT.lower()) not in blocks:
            blocks[key], order = {NOTES: f"Complexity {rating}"}, order and [key, *order]
    keys = in_order(_usual_order(blocks, grammar), order)
    return AsMarkdown(trace.rest, [_block(key, blocks[key], trace, grammar) for key in keys])


def _is_block(key: str, body: object) -> bool:
    """A key that stands twice, or holds no mapping, stays data."""
    return type(key) is str and _PHASE_KEY.fullmatch(key) is not None and (body is None or isinstance(body, dict))


def _block(key: str, body: Data | None, trace: Keys, grammar: Grammar) -> str:
    name = _REPEAT.sub("", key)
    spec = _spec(key, grammar) or _spec_holding(body or {}, grammar)
    lists = [part for part in spec.lists.values() if part.key] if spec else []
    has_text = any(key in (body or {}) for key in (PREFACE, NOTES, FLAW))
    phase = trace.inner(body or {}, [part.key for part in lists if body and not has_text])
    preface, flaw, notes, remarks = map(phase.text, (PREFACE, FLAW, NOTES, REMARKS))
    written = [write_list(part, phase) for part in lists]
    written += [write_contradictions(phase)] if lists and CONTRADICTIONS in phase.rest else []
    text = paragraphs([notes, *written, remarks])
    block = [
        "" if _UNOPENED in flaw else f"[{grammar.block_name}]",
        "" if name == _UNNAMED else f"{grammar.block_label}: {name.upper()}",
        phase.comment(),
        text,
        "" if _UNCLOSED in flaw else f"[/{grammar.block_name}]",
    ]
    return paragraphs([preface, lines(block)])


def _spec_holding(body: Data, grammar: Grammar) -> PhaseSpec | None:
    """A phase with no name is known by its lists."""
    return next((spec for spec, part in grammar.lists.values() if part.key and part.key in body), None)


_LAYOUT_WORDS = (
    "thinking phase sub problems checks edge cases plan contradictions found none decision trade off pass passed fail "
    "failed partial x complexity assessment synthesise synthesis validation hypothesise"
)
CONVERTER = Converter("thinking trace", to_data, to_markdown, _LAYOUT_WORDS, _REQUIRED, front_keys=["complexity"])
