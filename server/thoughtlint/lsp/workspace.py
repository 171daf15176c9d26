"""Every artifact in the workspace's folders: its diagnostics and its symbols."""

import atexit
import json
import os
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from functools import partial
from itertools import chain, islice

from lsprotocol import types

from thoughtlint.files.neighbours import Neighbours
from thoughtlint.files.paths import Stamp, path_within, stamp_of
from thoughtlint.files.projects import Project, Projects
from thoughtlint.files.walking import documents_in
from thoughtlint.ide.ids import spellings_by_line
from thoughtlint.lsp.closed_files import Checked, FoundSymbol, SecondProcess, Task, symbols_of
from thoughtlint.lsp.convert import Json
from thoughtlint.lsp.documents import RESULT_IDS, OpenDocument
from thoughtlint.lsp.jobs import TURN_SECONDS, Background, Job, Pause, as_array, encode, gathered
from thoughtlint.lsp.overviews import outline_of, steadily
from thoughtlint.lsp.session import Session
from thoughtlint.lsp.uris import path_of
from thoughtlint.model.other_files import is_outdated
from thoughtlint.syntax.formats import format_of
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

_MOST_SYMBOLS = 2000
# VS Code asks for the diagnostics every two seconds. In a large workspace, the answer waits in proportion.
_REST_SECONDS_PER_FILE = 0.0005
_LONGEST_REST_SECONDS = 30
_SHORT_WAIT_SECONDS = 1


class Artifact(NamedTuple):
    """A file of ours, as it is on the disk."""

    uri: str
    result_id: str
    diagnostics: str  # As JSON.
    symbols: list[FoundSymbol]
    is_outdated: Callable[[], bool]  # Whether a file that it depends on has changed.


def _identity(uri: str) -> str:
    """A client may send a URI back in a spelling of its own."""
    return path_of(uri) or uri


def _until(result: Future[Checked | None]) -> Generator[Pause, None, None]:
    """Most files take a moment. For one that takes long, the server sleeps between its looks."""
    patient_until = time.monotonic() + _SHORT_WAIT_SECONDS
    while time.monotonic() < patient_until and not wait([result], TURN_SECONDS).done:
        yield Pause.BUSY
    while not result.done():
        yield Pause.RESTING


def _documents_in(folder: str) -> Generator[Pause, None, list[str]]:
    """Listing a large folder is one long call, so a thread makes it."""
    paths: list[str] = []
    if os.path.isdir(folder):
        walker = threading.Thread(target=lambda: paths.extend(documents_in(folder)), daemon=True)
        walker.start()
        while walker.is_alive():
            walker.join(TURN_SECONDS)
            yield Pause.BUSY
    return paths


def _open_symbols(document: OpenDocument) -> Job:
    tops = yield from outline_of(document.report)
    spellings = dict((yield from gathered(spellings_by_line(document.report))))
    return (yield from gathered(symbols_of(tops, spellings, document.uri, document.positions)))


class Index:
    """Remembers what each file gave, until it or the settings change."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._known: dict[str, tuple[Stamp, Artifact | None]] = {}
        self._projects = Projects(tolerant=True)
        self._settings_version = session.configuration.version
        self._rested_at = 0.0
        self._second_process = SecondProcess()
        self._under_way: dict[str, tuple[object, Future[Checked | None]]] = {}
        atexit.register(self._second_process.end)

    def pulled(self, params: types.DocumentDiagnosticParams) -> Json | Background:
        """The findings of one file. A closed file of the workspace has those of the disk."""
        uri = params.text_document.uri
        if document := self.session.document(uri):
            return self._shown(uri, self.session.diagnostics(document))
        return Background(self._pulled_from_disk(uri))

    def _shown(self, uri: str, diagnostics: list[Json]) -> Json:
        if diagnostics and uri not in self.session.shown and path_of(uri):
            self.session.shown[uri] = next(RESULT_IDS)
        return {"kind": "full", "items": diagnostics}

    def _pulled_from_disk(self, uri: str) -> Job:
        path, artifact = path_of(uri), None
        folders = self.session.configuration.folders.values()
        if path and format_of(path) and os.path.isfile(path) and any(path_within(path, folder) for folder in folders):
            artifact = yield from self._read(path, Projects(tolerant=True))
            self._second_process.rest()
        return self._shown(uri, json.loads(artifact.diagnostics) if artifact else [])

    def diagnostics(self, params: types.WorkspaceDiagnosticParams) -> Background:
        return Background(self._diagnostics(params.previous_result_ids))

    def symbols(self, params: types.WorkspaceSymbolParams) -> Background:
        return Background(self._symbols(name_key(params.query)))

    def _diagnostics(self, result_ids: Iterable[types.PreviousResultId]) -> Job:
        while time.monotonic() < self._rested_at:
            yield Pause.RESTING
        previous = dict((yield from gathered((_identity(known.uri), known) for known in result_ids)))
        closed = yield from self._closed_artifacts()
        self._rested_at = time.monotonic() + min(len(self._known) * _REST_SECONDS_PER_FILE, _LONGEST_REST_SECONDS)
        return (yield from as_array(self._reports(closed, previous), "items"))

    def _reports(self, closed: list[Artifact], previous: dict[str, types.PreviousResultId]) -> Iterator[str]:
        listed = set()

        def item(uri: str, version: int | None, result_id: str, diagnostics: str) -> str:
            listed.add(identity := _identity(uri))
            known = previous.pop(identity, None)
            report = '"unchanged"' if known and known.value == result_id else f'"full","items":{diagnostics}'
            return f'{{"uri":{encode(uri)},"version":{encode(version)},"resultId":"{result_id}","kind":{report}}}'

        yield from (item(artifact.uri, None, artifact.result_id, artifact.diagnostics) for artifact in closed)
        for document in list(self.session.documents.values()):
            if document.report.holds_reasoning:
                found = encode(self.session.diagnostics(document))
                yield item(document.uri, document.version, document.result_id, found)
        # VS Code forgets a file's result id when its tab is closed, and keeps the findings that it had pulled.
        for uri, none in list(self.session.shown.items()):
            if _identity(uri) not in listed:
                previous.pop(_identity(uri), None)  # Always in full: it passes over a report on a file just closed.
                yield item(uri, None, none, "[]")
        # What was an artifact and is one no longer must lose its findings.
        for known in previous.values():
            yield encode({"uri": known.uri, "version": None, "kind": "full", "items": []})

    def _symbols(self, query: str) -> Job:
        groups = [artifact.symbols for artifact in (yield from self._closed_artifacts())]
        for document in list(self.session.documents.values()):
            groups.append((yield from steadily(document, partial(_open_symbols, document))))
        found = yield from gathered(text if query in key else "" for key, text in chain.from_iterable(groups))
        return (yield from as_array(islice(filter(None, found), _MOST_SYMBOLS)))

    def _closed_artifacts(self) -> Generator[Pause, None, list[Artifact]]:
        if (yield from self._settings_have_changed()):
            self._known, self._projects = {}, Projects(tolerant=True)
            self._settings_version = self.session.configuration.version
        # A request that is cancelled has not worked for nothing, and one that is overtaken spoils nothing.
        known, projects, found = self._known, self._projects, {}
        for folder in list(self.session.configuration.folders.values()):
            for path in (yield from _documents_in(folder)):
                stamp, (known_stamp, artifact) = stamp_of(path), known.get(path, (None, None))
                is_open = any(document.path == path for document in self.session.documents.values())
                if not is_open and (stamp != known_stamp or (artifact and artifact.is_outdated())):
                    artifact = yield from self._read(path, projects)
                    known[path] = (stamp, artifact)
                found[path] = artifact
                yield Pause.BUSY
        self._second_process.rest()
        for path in known.keys() - found.keys():
            known.pop(path, None)
        opened = {document.path for document in self.session.documents.values()}
        return [artifact for path, artifact in found.items() if artifact and path not in opened]

    def _settings_have_changed(self) -> Generator[Pause, None, bool]:
        for path, stamp in list(self._projects.stamps.items()):
            if stamp_of(path) != stamp:
                return True
            yield Pause.BUSY
        return self._settings_version != self.session.configuration.version

    def _read(self, path: str, projects: Projects) -> Generator[Pause, None, Artifact | None]:
        resolved, stamp = self.session.configuration.resolve(path, projects), stamp_of(path)
        if resolved.excluded or stamp is None or self.session.configuration.faults.in_file(path):  # That is marked.
            return None
        buffers = self.session.configuration.buffers
        task = Task(path, resolved, self.session.encoding, self.session.client, dict(buffers))
        checked = yield from self._checked_apart(task, stamp)
        if checked is None:
            return None
        read_file = Neighbours(path, Project(resolved.root), buffers).read
        outdated = partial(is_outdated, checked.dependencies, read_file)
        return Artifact(task.uri, next(RESULT_IDS), checked.diagnostics, checked.symbols, outdated)

    def _checked_apart(self, task: Task, stamp: Stamp) -> Generator[Pause, None, Checked | None]:
        """A request that follows a cancelled one takes up its work."""
        version = (stamp, task.resolved)
        if task.path not in self._under_way or self._under_way[task.path][0] != version:
            self._under_way[task.path] = (version, self._second_process.check(task))
        result = self._under_way[task.path][1]
        yield from _until(result)
        self._under_way.pop(task.path, None)
        return result.result()
