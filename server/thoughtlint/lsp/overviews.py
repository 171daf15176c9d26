"""Answers that grow with the document: the outline, folds, tokens, hints and lenses."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from lsprotocol import types

from thoughtlint.engine.report import Report
from thoughtlint.ide import hints, outline, progress
from thoughtlint.ide.semantic_tokens import placed_tokens, usable
from thoughtlint.lsp import convert
from thoughtlint.lsp.documents import OpenDocument
from thoughtlint.lsp.editing import ADD_NEXT
from thoughtlint.lsp.jobs import Background, Encoded, Job, Pause, as_array, encode, gathered
from thoughtlint.lsp.positions import Positions
from thoughtlint.lsp.session import Session
from thoughtlint.lsp.transport import Refusal
from thoughtlint.lsp.viewing import on_document
from thoughtlint.model.views import Symbol
from thoughtlint.text.span import Span

# In characters. So short a document is answered in the time of a keystroke, and no edit overtakes the answer.
_SHORT = 5_000
_OVERTAKEN = Refusal(types.LSPErrorCodes.ContentModified, "The document has changed since. Ask again.")


def steadily(document: OpenDocument, work: Callable[[], Job]) -> Job:
    """The work starts again if its report is replaced between two turns, for the old one's spans no longer hold."""
    report, job = document.report, work()
    while True:
        if document.report is not report:
            report, job = document.report, work()
        try:
            pause = next(job)
        except StopIteration as finished:
            return finished.value
        if len(document.source.text) > _SHORT:
            yield pause


def _unless_edited(ls: Session, document: OpenDocument, job: Job) -> Job:
    source = document.source
    if len(source.text) > _SHORT:
        yield Pause.BUSY  # The next key may be waiting already.
    while document.source is source and ls.documents.get(document.uri) is document:
        try:
            yield next(job)
        except StopIteration as finished:
            return finished.value
    return _OVERTAKEN


def _long(work: Callable[[Session, OpenDocument, Any], Job]) -> Callable[[Session, Any], Any]:
    def start(ls: Session, document: OpenDocument, params: Any) -> Background:
        return Background(_unless_edited(ls, document, steadily(document, partial(work, ls, document, params))))

    return on_document(start)


def outline_of(report: Report) -> Generator[Pause, None, list[Symbol]]:
    found = yield from gathered((symbol.extent.start, symbol) for symbol in outline.tops(report))
    return [symbol for _, symbol in sorted(found, key=itemgetter(0))]


@_long
def symbols(ls: Session, document: OpenDocument, params: types.DocumentSymbolParams) -> Job:
    tops, positions = (yield from outline_of(document.view)), document.positions
    if ls.client.symbol_trees:
        return Encoded((yield from gathered(_tree(outline.for_pinning(tops, document.source), positions))))
    found = (convert.symbol_information(*pair, document.uri, positions) for pair in outline.flattened(tops))
    return (yield from as_array(map(encode, found)))


def _tree(tops: Iterable[Symbol], positions: Positions) -> Iterator[str]:
    """A run may have thousands of phases, so each is a piece. Its own range comes last, and holds them all."""
    yield "["
    for number, top in enumerate(tops):
        yield ',{"children":[' if number else '{"children":['
        start, end = top.extent.start, top.extent.end
        for place, child in enumerate(top.children):
            start, end = min(start, child.extent.start), max(end, child.extent.end)
            yield "," * bool(place) + encode(convert.document_symbol(child, positions))
        own = convert.document_symbol(top._replace(extent=Span.fixed(start, end), children=()), positions)
        yield "]," + encode(own).removeprefix("{")
    yield "]"


@_long
def folds(ls: Session, document: OpenDocument, params: types.FoldingRangeParams) -> Job:
    tops = yield from outline_of(document.report)
    lines = yield from gathered(outline.fold(symbol, document.source) for symbol, _ in outline.flattened(tops))
    found = outline.one_a_line(lines)[: ls.client.most_folds]
    if not found:
        return None  # VS Code takes an empty list as "nothing folds here", and stops folding by indentation.
    return (yield from as_array(encode({"startLine": first, "endLine": last}) for first, last in found))


@_long
def inlay_hints(ls: Session, document: OpenDocument, params: types.InlayHintParams) -> Job:
    by_subject = yield from gathered(hints.by_subject(document.view, *document.offsets(params.range)))
    found = (
        {"position": convert.position(document.positions, offset), "label": text, "paddingLeft": True}
        for offset, text in sorted(chain.from_iterable(by_subject))
    )
    return (yield from as_array(map(encode, found)))


@_long
def semantic_tokens(ls: Session, document: OpenDocument, params: types.SemanticTokensParams) -> Job:
    return _tokens(document, 0, len(document.source.text))


@_long
def semantic_tokens_in_range(ls: Session, document: OpenDocument, params: types.SemanticTokensRangeParams) -> Job:
    found = yield from _tokens(document, *document.offsets(params.range))
    return found or ({"data": []} if document.report.subjects else None)


def _tokens(document: OpenDocument, start: int, end: int) -> Job:
    placed = yield from gathered(placed_tokens(document.report, start, end))
    tokens = yield from gathered(usable(placed, document.source, start, end))
    if not tokens:
        return None  # That lets an editor that takes tokens from one server alone ask another.
    return (yield from as_array(convert.semantic_tokens(tokens, document.positions), "data"))


@_long
def code_lenses(ls: Session, document: OpenDocument, params: types.CodeLensParams) -> Job:
    found = (
        {
            "range": convert.range_of(document.positions, lens.offset, lens.offset),
            "command": {
                "title": lens.title,
                "command": ADD_NEXT if lens.adds_next and ls.client.applies_edits else "",
                "arguments": [document.uri, document.source.line_of(lens.offset), lens.title],
            },
        }
        for lens in progress.lenses(document.view)
    )
    return as_array(map(encode, found))
