"""What only a declared file is told: that it holds no run, or that a fence or comment left open hides one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from thoughtlint.engine.declarations import table_grammar
from thoughtlint.engine.scan import scan_for
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.failures import MissingRun, SyntaxFailure
from thoughtlint.model.run import Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.registry import missing_run
from thoughtlint.reading.tables.scan import might_hold_matrix
from thoughtlint.syntax.formats import Format
from thoughtlint.text.span import Span, Value

if TYPE_CHECKING:
    from thoughtlint.engine.section_index import SectionIndex

_ENDS = {"<!--": "-->", "{/*": "*/}", "{ /*": "*/ }"}


def as_declared(
    subjects: list[Subject],
    index: SectionIndex,
    declared: Grammar,
    required_at: Span | None,
    grammars: tuple[Grammar, ...],
) -> list[Subject]:
    """A run that is cut short is not judged, since its gaps have this one cause."""
    if required_at and declared.marker != "record" and not any(subject.grammar is declared for subject in subjects):
        subjects = [*subjects, missing_run(declared, required_at, Format.MARKDOWN)]
    for section in index.unclosed:
        opening = section.unclosed
        assert opening is not None
        blocks = [block for block in section.quoted if block.span.start == opening.span.start]
        if section is index.document.sections[-1] and blocks[0].text.split()[0] == opening.text:
            blocks += _fences_before(opening, index)
        if hiding := next((block for block in blocks if _holds_reasoning(block.text, declared, grammars)), None):
            opening = Value(opening.text, hiding.span.part(0, len(opening.text)))
            failure = SyntaxFailure(declared, opening.span, _message(opening.text))
            return [*(subject for subject in subjects if not _is_cut(subject, opening.span.start)), failure]
    return subjects


def _fences_before(opening: Value, index: SectionIndex) -> list[Value]:
    """Bare fences pair up anew after a lost one, so the last is left open while an earlier one hides the run."""
    if opening.text[0] not in "`~":
        return []
    blocks = (block for section in index.document.sections for block in section.quoted)
    return [block for block in blocks if block.text.startswith(opening.text) and block.span.end <= opening.span.start]


def _holds_reasoning(text: str, declared: Grammar, grammars: tuple[Grammar, ...]) -> bool:
    scan, tables = scan_for(grammars), table_grammar(grammars)
    if declared in scan.suspects_after_edit(text) or scan.suspects(text):
        return True
    return tables is not None and might_hold_matrix(text, tables)


def _is_cut(subject: Subject, offset: int) -> bool:
    if not isinstance(subject, Run) or not subject.phases:
        return isinstance(subject, MissingRun)
    last = subject.phases[-1].passage
    is_inside = last is not None and last.closer is None and any(line.whole.touches(offset) for line in last.lines)
    return is_inside or subject.extent.start <= offset < subject.extent.end


def _message(opening: str) -> str:
    if opening in _ENDS:
        what, end = "comment", _ENDS[opening]
    else:
        what, end = ("element", f"</{opening[1:]}>") if opening.startswith("<") else ("code fence", opening)
    return f"This {what} is never closed, so the reasoning after it was not checked. End it with {end}"
