"""Checking a file that the editor does not have open. That is done in a second process, which runs this module."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from thoughtlint.engine.declarations import OFF
from thoughtlint.engine.report import Reported
from thoughtlint.files.documents import FileError, read_document
from thoughtlint.ide import outline
from thoughtlint.ide.ids import spellings_by_line
from thoughtlint.lsp import convert
from thoughtlint.lsp.capabilities import ClientCapabilities
from thoughtlint.lsp.configuration import Resolved
from thoughtlint.lsp.elsewhere import ClientFile, ClientFiles
from thoughtlint.lsp.jobs import encode
from thoughtlint.lsp.positions import Positions
from thoughtlint.model.other_files import Dependencies
from thoughtlint.model.views import Symbol, SymbolKind, in_order
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

FoundSymbol = tuple[str, str]  # What a search looks in, and the symbol as JSON.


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
    diagnostics: str  # As JSON: the objects of a long log would take long to receive and to collect.
    symbols: list[FoundSymbol]
    dependencies: Dependencies


def symbols_of(
    tops: Iterable[Symbol], spellings: Mapping[int, list[str]], uri: str, positions: Positions
) -> Iterator[FoundSymbol]:
    for symbol, container in outline.flattened(tops):
        line = positions.source.line_of(symbol.header.start)
        others = spellings.get(line, ()) if symbol.kind is SymbolKind.ITEM else ()
        key = "\n".join(map(name_key, (symbol.name, *others)))
        yield key, encode(convert.symbol_information(symbol, container, uri, positions))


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
    symbols = list(symbols_of(in_order(outline.tops(report)), dict(spellings_by_line(report)), uri, positions))
    found = convert.diagnostics(
        task.resolved.shown(report, task.path), ClientFiles(ClientFile(uri, positions)), task.client
    )
    return Checked(encode(found), symbols, report.dependencies)


def _unchecked(task: Task, rule: str, message: str) -> Checked:
    finding = Reported(0, 0, rule, message, Level.ERROR, "")
    files = ClientFiles(ClientFile(task.uri, Positions(Source(""), task.encoding)))
    return Checked(encode([convert.diagnostic(finding, files, task.client)]), [], {})


class SecondProcess:
    """A thread would not do, since the parsers hold Python's lock for as long as they run."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._send: Callable[[Task], None] | None = None
        self._turn = threading.Lock()

    def check(self, task: Task) -> Future[Checked | None]:
        result: Future[Checked | None] = Future()
        threading.Thread(target=lambda: result.set_result(self._exchange(task)), daemon=True).start()
        return result

    def _exchange(self, task: Task) -> Checked | None:
        import pickle  # Slow to import, and not every editor asks about closed files.

        with self._turn:
            try:
                # With -P, nothing is imported from the current folder, which is the user's.
                command = [sys.executable, "-P", "-m", __name__]
                self._process = self._process or subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
                assert self._process.stdin
                assert self._process.stdout
                # One pickler sends each grammar, baseline and buffer only once.
                self._send = self._send or pickle.Pickler(self._process.stdin).dump
                self._send(task)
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
        if self._turn.acquire(blocking=False):
            self.end()
            self._turn.release()

    def end(self) -> None:
        process, self._process, self._send = self._process, None, None
        if process:
            process.kill()
            threading.Thread(target=process.wait, daemon=True).start()


def _serve() -> None:
    import pickle

    if os.name == "posix":
        os.nice(10)
    tasks = pickle.Unpickler(sys.stdin.buffer)
    with suppress(EOFError, BrokenPipeError):  # The server has gone.
        while True:
            checked = check_closed(tasks.load())
            pickle.dump(checked and tuple(checked), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
