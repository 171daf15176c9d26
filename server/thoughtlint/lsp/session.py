"""The server's state, and keeping the client's diagnostics up to date with it."""

import gc
from pathlib import Path
from typing import Any, cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from thoughtlint import __version__
from thoughtlint.lsp import convert
from thoughtlint.lsp.capabilities import ClientCapabilities
from thoughtlint.lsp.configuration import Configuration
from thoughtlint.lsp.documents import OpenDocument
from thoughtlint.lsp.elsewhere import files_around
from thoughtlint.lsp.faults import saved
from thoughtlint.lsp.messages import new_converter
from thoughtlint.lsp.positions import Positions
from thoughtlint.lsp.transport import Protocol, log


class Session(LanguageServer):
    def __init__(self) -> None:
        super().__init__("thoughtlint", __version__, protocol_cls=Protocol, converter_factory=new_converter)
        self.wire = cast(Protocol, self.protocol)
        self.client = ClientCapabilities()
        self.encoding = "utf-16"
        self.configuration = Configuration(self._complain)
        self.documents: dict[str, OpenDocument] = {}
        self.unpublished: set[str] = set()
        self.is_behind = False  # Whether a document has yet to follow an edit in another.
        # The files whose findings the client has pulled, each with the result id that says that it has none any more.
        self.shown: dict[str, str] = {}
        self.at_hand: OpenDocument | None = None  # The last to be touched, while a pause is of use to it.

    def report_server_error(self, error: Exception, source: Any) -> None:
        log.error("%s: %s", source.__name__, getattr(error, "data", None) or error)

    def _complain(self, message: str) -> None:
        log.error("%s", message)
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"thoughtlint: {message}"))

    def document(self, uri: str) -> OpenDocument | None:
        """With its settings up to date."""
        if (document := self.documents.get(uri)) and document.catch_up():
            self.catch_up(changed=True)
            self.unpublished.add(uri)
        return document

    def note_change(self, document: OpenDocument) -> None:
        """It was opened, edited or closed. Those that depend on it follow in the next pause, or when asked about."""
        self.unpublished.add(document.uri)
        if self.configuration.faults.in_file(document.path):
            self.configuration.faults.unmarked.add(document.path or "")
        self.is_behind |= any(other.depends_on(document) for other in self.documents.values())

    def diagnostics(self, document: OpenDocument) -> list[convert.Json]:
        return convert.diagnostics(document.shown, files_around(document, self.documents.values()), self.client)

    def use_a_pause(self) -> None:
        document, self.at_hand = self.at_hand, None
        if document and self.documents.get(document.uri) is document and document.use_a_pause():
            self.at_hand = document

    def publish(self) -> None:
        while self.unpublished:
            uri = self.unpublished.pop()
            self.at_hand = self.documents.get(uri) if self.client.action_literals else None
            if not self.client.pulls_diagnostics:
                gc.disable()  # A collection that falls due can wait until the findings are out.
                try:
                    self._publish(uri)
                finally:
                    gc.enable()

    def mark_faults(self) -> None:
        """They are pushed even to a client that pulls, since it asks only about the kinds of file that we read."""
        unmarked = self.configuration.faults.unmarked
        for path in filter(None, [unmarked.pop() for _ in range(len(unmarked))]):
            document = next((document for document in self.documents.values() if document.path == path), None)
            if document and not self.client.pulls_diagnostics:
                self.unpublished.add(document.uri)
                continue
            uri = document.uri if document else Path(path).as_uri()
            params = {"uri": uri, "diagnostics": self._marks(path, document)}
            self.wire.send(method=types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params=params)

    def _marks(self, path: str | None, document: OpenDocument | None) -> list[convert.Json]:
        faults = self.configuration.faults.in_file(path)
        if not (path and faults) or (document and document.shown.findings):  # An open grammar shows its own faults.
            return []
        positions = document.positions if document else Positions(saved(path), self.encoding)
        return [convert.fault_diagnostic(fault, positions) for fault in faults]

    def _publish(self, uri: str) -> None:
        params: convert.Json = {"uri": uri, "diagnostics": []}
        if document := self.document(uri):
            self.unpublished.discard(uri)  # Catching up may have put it back.
            found = self.diagnostics(document) + self._marks(document.path, document)
            params |= {"version": document.version, "diagnostics": found}
        self.wire.send(method=types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params=params)

    def catch_up(self, *, changed: bool = False) -> None:
        """Look for changed settings and specs, and have the client show what follows from them."""
        self.is_behind = False
        self.configuration.review_faults()
        affected = {uri for uri, document in self.documents.items() if document.catch_up()}
        self.unpublished |= affected
        for method in self.client.refreshes if affected or changed else ():
            self.protocol.send_request(method)
