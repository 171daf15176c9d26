"""What a report says of itself: its title, its chain's name or shape, and its inputs."""

import re
from collections.abc import Iterator, Mapping, Sequence

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.report_headings import Grade
from thoughtlint.protocols.reasoning_chain.report_names import (
    BARE_PIPELINE_NAME,
    PATTERN_NAME,
    PIPELINE_NAME,
    SHAPE,
    SIGN,
)
from thoughtlint.protocols.reasoning_chain.report_outline import Part
from thoughtlint.protocols.reasoning_chain.report_prose import (
    Sentence,
    fields,
    first_value,
    key,
    sentences_in,
    without_examples,
)
from thoughtlint.protocols.reasoning_chain.stages import ANALYSIS
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

_NAME_LABEL = key(
    "(?:reasoning |composition |registered |selected |chosen )?(?:pattern|pipeline|chain)"
    "(?: name| used| type| selected)?"
)
_INPUTS = {
    "decision_context": key("(?:decision )?context"),
    "claim": key("(?:original )?claim"),
    "supporting_argument": key("supporting argument"),
    "scope_boundary": key("scope(?: boundary)?"),
    "domain_grounding_source": key("(?:domain )?grounding source"),
}
# Before a name, these say that it is not the chain that ran.
_PASSED_OVER = lazy(
    r"\b(?:not|no|neither|nor|than|instead of|unlike|over|considered|rejected|custom|variant of|extends?|like"
    r"|based on|beyond|next|later|follow.up|could|would)\b[^.;:,]{0,40}$",
    re.I,
)
_REJECTED = lazy(
    r"[^.;,]{0,30}?(?:\b(?:would|could|rejected|ruled out|lacks|variant|plus|extended)\b"
    r"|(?:does|did|was|is)(?: not|n't))",
    re.I,
)
_CUSTOM = lazy(r"\b(?:custom|composed|unregistered|bespoke|ad.hoc)\b", re.I)
_KIND_WORD = lazy(r"pattern|pipeline|chain", re.I)
_LONGEST_OPENING = 80  # In lines.


class Opening(NamedTuple):
    title: Value | None
    name: Value | None  # As the grammar spells it.
    analyses: Sequence[str]  # Those that its name or its shape promises.
    given: Mapping[str, Value]


def read_opening(grammar: Grammar, lines: Sequence[Line], parts: Sequence[Part]) -> Opening:
    is_titled = bool(parts) and all(part.level > parts[0].level for part in parts[1:])
    stages = (part for part in parts[is_titled:] if part.sense and part.sense.kind == ANALYSIS)
    end = next((part.start for part in stages if part.sense and part.sense.grade > Grade.LOOSE), len(lines))
    opening = without_examples(lines[: min(end, _LONGEST_OPENING)])
    title = parts[0].heading.value(parts[0].heading.content_at) if is_titled else None
    chains = numbers_of(grammar).chains
    spellings = {name_key(name): name for name in chains}
    labelled = list(fields(opening, _NAME_LABEL))
    labelled_lines = {field.line for field in labelled}
    sentences = list(sentences_in(opening))
    names = [
        (sentence.line in labelled_lines, Value(spellings[spelt], name.span))
        for sentence in sentences
        for name in _names_in(sentence)
        if (spelt := name_key(name.text).replace("assumptions", "assumption")) in spellings
    ]
    found = [name for is_labelled, name in names if is_labelled]
    if not found and not any(_CUSTOM.search(field.value.text) for field in labelled):
        found = [name for _, name in names]
    name = found[0] if len({name.text for name in found}) == 1 else None
    shapes = [sentence.context for sentence in sentences if sentence.find(SHAPE)]
    promised = " ".join(chains[name.text].stages if name else shapes)
    promised = promised or " ".join(sign for name in found for sign in chains[name.text].stages)
    given = {name: value for name, label in _INPUTS.items() if (value := first_value(opening, label))}
    return Opening(title, name, list(dict.fromkeys(SIGN.findall(promised))), given)


def _names_in(sentence: Sentence) -> Iterator[Value]:
    line = sentence.line
    for pattern in (PATTERN_NAME, PIPELINE_NAME, BARE_PIPELINE_NAME):
        for match in pattern.finditer(line.raw, sentence.start, sentence.end):
            start, end = match.span(match.lastgroup or 0)
            is_verb = " " in match[0] and match[0].islower() and not _KIND_WORD.search(sentence.context)
            before, after = plain(line.raw[max(sentence.start, start - 60) : start]), line.raw[end : sentence.end]
            is_passed_over = line.kind is not Kind.HEADING and (_PASSED_OVER.search(before) or _REJECTED.match(after))
            if not is_verb and not is_passed_over:
                yield line.value(start, end)
