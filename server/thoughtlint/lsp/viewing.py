"""Requests that change nothing."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from thoughtlint.ide import hints, hover, navigation, outline, progress
from thoughtlint.ide.ids import Place
from thoughtlint.ide.semantic_tokens import tokens_in
from thoughtlint.lsp import convert
from thoughtlint.lsp.convert import Json
from thoughtlint.lsp.documents import OpenDocument
from thoughtlint.lsp.elsewhere import files_around
from thoughtlint.lsp.session import Session

_WRITE, _READ = types.DocumentHighlightKind.Write.value, types.DocumentHighlightKind.Read.value


def on_document(handler: Callable[[Session, OpenDocument, Any], Any]) -> Callable[[Session, Any], Any]:
    """A document that is not open has nothing to show."""

    @wraps(handler, assigned=("__name__",), updated=())
    def handle(ls: Session, params: Any) -> Any:
        document = ls.document(params.text_document.uri)
        return handler(ls, document, params) if document else None

    del handle.__wrapped__  # pygls reads the signature, and must see this one.
    return handle


@on_document
def hover_text(ls: Session, document: OpenDocument, params: types.HoverParams) -> Json | None:
    found = hover.hover(document.view, document.offset(params.position))
    return convert.hover(found, document.positions, ls.client) if found else None


@on_document
def symbols(ls: Session, document: OpenDocument, params: types.DocumentSymbolParams) -> list[Json]:
    tree = outline.outline(document.view)
    if ls.client.symbol_trees:
        return [convert.document_symbol(symbol, document.positions) for symbol in tree]
    return [convert.symbol_information(*pair, document.uri, document.positions) for pair in outline.flattened(tree)]


@on_document
def folds(ls: Session, document: OpenDocument, params: types.FoldingRangeParams) -> list[Json] | None:
    # None, since VS Code takes an empty list as "nothing folds here" and stops folding by indentation.
    found = outline.folds(document.report)[: ls.client.most_folds]
    return [{"startLine": first, "endLine": last} for first, last in found] or None


def _locations(ls: Session, document: OpenDocument, places: Iterable[Place]) -> list[Json]:
    files = files_around(document, ls.documents.values())
    return [convert.location_in(files[place.file], place.span) for place in places]


@on_document
def definitions(ls: Session, document: OpenDocument, params: types.DefinitionParams) -> list[Json]:
    return _locations(ls, document, navigation.definitions(document.report, document.offset(params.position)))


@on_document
def references(ls: Session, document: OpenDocument, params: types.ReferenceParams) -> list[Json]:
    places = navigation.places_at(document.report, document.offset(params.position))
    wanted = [place for place in places if params.context.include_declaration or not place.is_definition]
    return _locations(ls, document, wanted)


@on_document
def highlights(ls: Session, document: OpenDocument, params: types.DocumentHighlightParams) -> list[Json] | None:
    return [
        {"range": convert.range_of(document.positions, span.start, span.end), "kind": _WRITE if defines else _READ}
        for span, file, defines in navigation.places_at(document.report, document.offset(params.position))
        if file is None
    ] or None


@on_document
def inlay_hints(ls: Session, document: OpenDocument, params: types.InlayHintParams) -> list[Json]:
    return [
        {"position": convert.position(document.positions, offset), "label": text, "paddingLeft": True}
        for offset, text in hints.hints(document.view, *document.offsets(params.range))
    ]


@on_document
def semantic_tokens(ls: Session, document: OpenDocument, params: types.SemanticTokensParams) -> Json | None:
    # None lets an editor that takes tokens from one server alone ask another.
    tokens = tokens_in(document.report, 0, len(document.source.text))
    return convert.semantic_tokens(tokens, document.positions) if tokens else None


@on_document
def semantic_tokens_in_range(
    ls: Session, document: OpenDocument, params: types.SemanticTokensRangeParams
) -> Json | None:
    tokens = tokens_in(document.report, *document.offsets(params.range))
    return convert.semantic_tokens(tokens, document.positions) if document.report.subjects else None


def status(ls: Session, params: Any) -> Json | None:
    """`thoughtlint/status`: the protocol and the progress at the cursor, and any fault in the settings."""
    try:
        document = ls.document(params["uri"])
        offset = document.offset(ls.wire.as_type(params["position"], types.Position)) if document else 0
    except (KeyError, TypeError, ValueError):
        raise JsonRpcInvalidParams("Give a uri and a position.") from None
    if document is None:
        return None
    found = progress.status(document.view, offset)
    if (fault := document.fault) is None:
        return found._asdict() if found else None
    place = {"uri": Path(fault.path).as_uri(), "line": max(fault.line - 1, 0)} if fault.path else {}
    return (found or progress.Status(convert.SOURCE, ""))._asdict() | {"fault": {"message": str(fault), **place}}
