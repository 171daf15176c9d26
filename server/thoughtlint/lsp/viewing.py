"""Requests that change nothing."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from thoughtlint.ide import hover, navigation, progress
from thoughtlint.ide.ids import Place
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
