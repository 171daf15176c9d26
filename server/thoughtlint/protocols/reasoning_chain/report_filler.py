"""Filler where a report owes words of its own."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.reasoning_chain.report_prose import bare, fields, filled, key
from thoughtlint.protocols.reasoning_chain.report_templates import report_templates
from thoughtlint.reading.body.filler import is_filler
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.span import Value
from thoughtlint.text.words import words

_NEVER_NONE = key("claim|supporting argument|decision context|scope boundary|(?:validation|convergence) status")
_MAY_BE_NONE = key(
    "counter claim|response|final claim|decision|input|assumptions|sensitivity|forecast summary|coverage gaps"
    "|max invocations|winner|domain grounding source"
)


@lru_cache(maxsize=16)
def _hints(grammar: Grammar) -> tuple[str, ...]:
    """A hint of one word, such as "total", is also a real heading."""
    found = {todo[0] for template in report_templates(grammar) for todo in TODO.finditer(template.text())}
    return tuple(sorted(todo for todo in found if len(words(todo)) > 2))


def filler_inputs(grammar: Grammar, lines: Sequence[Line]) -> list[Value]:
    """The values of the protocol's own labels."""
    return [
        field.value
        for label, may_be_none in ((_NEVER_NONE, False), (_MAY_BE_NONE, True))
        for field in fields(lines, label)
        if is_filler(field.value.text, *_hints(grammar), may_be_none=may_be_none)
    ]


def filler_in_stage(grammar: Grammar, lines: Sequence[Line], *, may_be_none: bool) -> list[Value]:
    """Beside real text, `…` marks what is left out, and `x` or `?` may be a cell's answer."""
    body, hints = filled(lines), _hints(grammar)
    is_alone = len(body) == 1
    found = [
        value
        for value in _statements(body)
        if is_filler(value.text, *hints, may_be_none=may_be_none or not is_alone)
        and (is_alone or len("".join(words(value.text))) > 1)
    ]
    return found + filler_inputs(grammar, lines)


def _statements(lines: Sequence[Line]) -> Iterator[Value]:
    """Each line of prose, and what a row is about: its first cell after any ID."""
    for line in lines:
        if line.kind is Kind.TEXT and (text := bare(line, line.content_at)):
            yield text
        elif line.kind is Kind.ROW and line.cells:
            has_id = len(line.cells) > 1 and line.cells[0].text.rstrip("* ")[-1:].isdigit()
            yield line.cells[has_id]
