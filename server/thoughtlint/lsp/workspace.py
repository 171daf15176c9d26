"""Every artifact in the workspace's folders: its diagnostics and its symbols."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from thoughtlint.engine.report import Report
from thoughtlint.files.documents import FileError, read_document
from thoughtlint.files.projects import Projects, Stamp, stamp_of
from thoughtlint.files.walking import documents_in
from thoughtlint.ide import outline
from thoughtlint.lsp import convert
from thoughtlint.lsp.convert import Json
from thoughtlint.lsp.documents import RESULT_IDS, NamedSpec
from thoughtlint.lsp.positions import Positions
from thoughtlint.lsp.session import Session
from thoughtlint.lsp.transport import Background, Job, Pause
from thoughtlint.lsp.uris import path_of
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.source import Source
from thoughtlint.text.words import squash

_MOST_SYMBOLS = 2000
# VS Code asks for the diagnostics every two seconds. In a large workspace, the answer waits in proportion.
_REST_SECONDS_PER_FILE = 0.0005
_LONGEST_REST_SECONDS = 30


class Artifact(NamedTuple):
    """A file of ours, as it is on the disk."""

    uri: str
    result_id: str
    diagnostics: list[Json]
    symbols: list[Json]
    spec: NamedSpec


def _identity(uri: str) -> str:
    """A client may send a URI back in a spelling of its own."""
    return path_of(uri) or uri


def _symbols(report: Report, uri: str, positions: Positions, query: str = "") -> list[Json]:
    return [
        convert.symbol_information(symbol, container, uri, positions)
        for symbol, container in outline.flattened(outline.outline(report))
        if query in squash(symbol.name)
    ]


def _documents_in(folder: str) -> Generator[Pause, None, list[str]]:
    """Listing a large folder is one long call, so a thread makes it."""
    paths: list[str] = []
    if os.path.isdir(folder):
        walker = threading.Thread(target=lambda: paths.extend(documents_in(folder)), daemon=True)
        walker.start()
        while walker.is_alive():
            walker.join(0.001)
            yield Pause.BUSY
    return paths


class Index:
    """Remembers what each file gave, until it or the settings change."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._known: dict[str, tuple[Stamp, Artifact | None]] = {}
        self._projects = Projects(tolerant=True)
        self._settings_version = session.configuration.version
        self._rested_at = 0.0

    def diagnostics(self, params: types.WorkspaceDiagnosticParams) -> Background:
        return Background(self._diagnostics({_identity(known.uri): known for known in params.previous_result_ids}))

    def symbols(self, params: types.WorkspaceSymbolParams) -> Background:
        return Background(self._symbols(squash(params.query)))

    def _diagnostics(self, previous: dict[str, types.PreviousResultId]) -> Job:
        def item(uri: str, version: int | None, result_id: str, diagnostics: list[Json]) -> Json:
            known = previous.pop(_identity(uri), None)
            is_same = known is not None and known.value == result_id
            report: Json = {"kind": "unchanged"} if is_same else {"kind": "full", "items": diagnostics}
            return {"uri": uri, "version": version, "resultId": result_id, **report}

        while time.monotonic() < self._rested_at:
            yield Pause.RESTING
        closed = yield from self._closed_artifacts()
        self._rested_at = time.monotonic() + min(len(self._known) * _REST_SECONDS_PER_FILE, _LONGEST_REST_SECONDS)

        items = [item(artifact.uri, None, artifact.result_id, artifact.diagnostics) for artifact in closed]
        items += [
            item(document.uri, document.version, document.result_id, self.session.diagnostics(document))
            for document in self.session.documents.values()
            if document.report.holds_reasoning
        ]
        # What was an artifact and is one no longer must lose its findings.
        items += [{"uri": known.uri, "version": None, "kind": "full", "items": []} for known in previous.values()]
        return {"items": items}

    def _symbols(self, query: str) -> Job:
        closed = yield from self._closed_artifacts()
        found = [symbol for artifact in closed for symbol in artifact.symbols if query in squash(symbol["name"])]
        for document in self.session.documents.values():
            found += _symbols(document.report, document.uri, document.positions, query)
        return found[:_MOST_SYMBOLS]

    def _closed_artifacts(self) -> Generator[Pause, None, list[Artifact]]:
        if (yield from self._settings_have_changed()):
            self._known, self._projects = {}, Projects(tolerant=True)
            self._settings_version = self.session.configuration.version
        # A request that is cancelled has not worked for nothing, and one that is overtaken spoils nothing.
        known, projects, found = self._known, self._projects, {}
        for folder in list(self.session.configuration.folders.values()):
            for path in (yield from _documents_in(folder)):
                stamp, (known_stamp, artifact) = stamp_of(path), known.get(path, (None, None))
                if stamp != known_stamp or (artifact and artifact.spec.has_changed()):
                    artifact = self._read(path, projects)
                    known[path] = (stamp, artifact)
                found[path] = artifact
                yield Pause.BUSY
        for path in known.keys() - found.keys():
            del known[path]
        opened = {document.path for document in self.session.documents.values()}
        return [artifact for path, artifact in found.items() if artifact and path not in opened]

    def _settings_have_changed(self) -> Generator[Pause, None, bool]:
        for path, stamp in list(self._projects.stamps.items()):
            if stamp_of(path) != stamp:
                return True
            yield Pause.BUSY
        return self._settings_version != self.session.configuration.version

    def _read(self, path: str, projects: Projects) -> Artifact | None:
        resolved = self.session.configuration.resolve(path, projects)
        if resolved.excluded:
            return None
        try:
            document = read_document(path)
        except FileError:
            return None
        checker = resolved.checker(path, format_of(path) or Format.MARKDOWN)
        report = checker.check_too_large(document.text) if document.too_large else checker.check(Source(document.text))
        if not report.holds_reasoning:
            return None
        uri, positions = Path(path).absolute().as_uri(), Positions(report.source, self.session.encoding)
        diagnostics = convert.diagnostics(report, uri, positions, self.session.client)
        symbols = _symbols(report, uri, positions)
        return Artifact(uri, next(RESULT_IDS), diagnostics, symbols, NamedSpec(checker, report))
