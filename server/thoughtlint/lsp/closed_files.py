"""Checking a file that the editor does not have open. A large one goes to a second process, which runs this module."""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from thoughtlint.engine.declarations import OFF
from thoughtlint.engine.report import Report, Reported
from thoughtlint.files.documents import FileError, read_document
from thoughtlint.ide import outline
from thoughtlint.lsp import convert
from thoughtlint.lsp.capabilities import ClientCapabilities
from thoughtlint.lsp.configuration import Resolved
from thoughtlint.lsp.convert import Json
from thoughtlint.lsp.elsewhere import ClientFile, ClientFiles
from thoughtlint.lsp.positions import Positions
from thoughtlint.model.other_files import Dependencies
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

_SYMBOLS_PER_PAGE = 200


class Task(NamedTuple):
    path: str
    resolved: Resolved
    encoding: str
    client: ClientCapabilities
    buffers: dict[str, str]

    @property
    def uri(self) -> str:
        return Path(self.path).absolute().as_uri()


class Checked(NamedTuple):
    diagnostics: list[Json]
    symbol_pages: list[str]  # As JSON: the objects of a long log would take long to receive and to collect.
    dependencies: Dependencies


def symbols_of(report: Report, uri: str, positions: Positions, query: str = "") -> list[Json]:
    return [
        convert.symbol_information(symbol, container, uri, positions)
        for symbol, container in outline.flattened(outline.outline(report))
        if query in name_key(symbol.name)
    ]


def check_closed(task: Task) -> Checked | None:
    """None for a file that is not ours."""
    checker = task.resolved.checker(task.path, format_of(task.path) or Format.MARKDOWN, task.buffers)
    try:
        document = read_document(task.path)
    except FileError as error:
        is_declared = checker.settings.protocol not in ("", OFF)
        return _unchecked(task, "syntax-error", f"This file was not checked: {error}.") if is_declared else None
    report = checker.check_too_large(document.text) if document.too_large else checker.check(Source(document.text))
    is_for_the_command = document.too_large and report.is_transcript and checker.format is Format.JSONL
    if is_for_the_command or not report.holds_reasoning:
        return None
    uri, positions = task.uri, Positions(report.source, task.encoding)
    symbols = symbols_of(report, uri, positions)
    pages = [json.dumps(symbols[at : at + _SYMBOLS_PER_PAGE]) for at in range(0, len(symbols), _SYMBOLS_PER_PAGE)]
    shown = task.resolved.shown(report, task.path)
    return Checked(
        convert.diagnostics(shown, ClientFiles(ClientFile(uri, positions)), task.client), pages, report.dependencies
    )


def _unchecked(task: Task, rule: str, message: str) -> Checked:
    finding = Reported(0, 0, rule, message, Level.ERROR, "")
    files = ClientFiles(ClientFile(task.uri, Positions(Source(""), task.encoding)))
    return Checked([convert.diagnostic(finding, files, task.client)], [], {})


class SecondProcess:
    """A thread would not do, since the parsers hold Python's lock for as long as they run."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def check(self, task: Task) -> Future[Checked | None]:
        result: Future[Checked | None] = Future()
        threading.Thread(target=lambda: result.set_result(self._exchange(task)), daemon=True).start()
        return result

    def _exchange(self, task: Task) -> Checked | None:
        import pickle  # Slow to import, and few workspaces have a large file.

        with self._turn:
            try:
                # With -P, nothing is imported from the current folder, which is the user's.
                command = [sys.executable, "-P", "-m", __name__]
                self._process = self._process or subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
                assert self._process.stdin
                assert self._process.stdout
                self._process.stdin.write(pickle.dumps(task))
                self._process.stdin.flush()
                fields = pickle.load(self._process.stdout)
            except Exception as error:
                self.end()
                advice = "Run `thoughtlint check` on it to see why."
                return _unchecked(
                    task, "internal-error", f"This file was not checked ({type(error).__name__}). {advice}"
                )
            return Checked(*fields) if fields else None

    def rest(self) -> None:
        """Give its memory back, unless it is at work."""
        if self._process and not self._turn.locked():
            self.end()

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            threading.Thread(target=process.wait, daemon=True).start()


def _serve() -> None:
    import pickle

    if os.name == "posix":
        os.nice(10)
    with suppress(EOFError, BrokenPipeError):  # The server has gone.
        while True:
            checked = check_closed(pickle.load(sys.stdin.buffer))
            pickle.dump(checked and tuple(checked), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
