"""The other files of a run, as the client knows them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from thoughtlint.lsp.positions import Positions
from thoughtlint.lsp.uris import path_of
from thoughtlint.model.findings import Elsewhere
from thoughtlint.text.tuples import NamedTuple


class Buffer(Protocol):
    uri: str
    path: str | None
    version: int
    positions: Positions


class ClientFile(NamedTuple):
    uri: str
    positions: Positions
    version: int | None = None  # None for a file that is not open.


class ClientFiles:
    """Finds each file once, for one answer."""

    def __init__(self, own: ClientFile, buffers: Iterable[Buffer] = ()) -> None:
        self.own = own
        self._buffers = buffers
        self._known: dict[str, ClientFile] = {}

    def __getitem__(self, file: Elsewhere | None) -> ClientFile:
        if file is None:
            return self.own
        if file.path not in self._known:
            self._known[file.path] = self._find(file)
        return self._known[file.path]

    def _find(self, file: Elsewhere) -> ClientFile:
        for buffer in self._buffers:
            if buffer.path and os.path.realpath(buffer.path) == file.path:
                return ClientFile(buffer.uri, buffer.positions, buffer.version)
        # Spelt as the document's own is, or in a folder behind a link the editor would open the file twice.
        uri = f"{self.own.uri.rpartition('/')[0]}/{quote(os.fsencode(os.path.basename(file.path)))}"
        if os.path.realpath(path_of(uri) or "") != file.path:
            uri = Path(file.path).as_uri()
        return ClientFile(uri, Positions(file.source, self.own.positions.encoding))


def files_around(document: Buffer, buffers: Iterable[Buffer]) -> ClientFiles:
    return ClientFiles(ClientFile(document.uri, document.positions, document.version), buffers)
