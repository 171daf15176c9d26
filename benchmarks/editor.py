"""As much of an editor as it takes to time a language server."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

Message = dict[str, Any]

# With its schema stores off, yaml-language-server makes no network request.
_SETTINGS = {"yaml": {"validate": True, "schemaStore": {"enable": False}, "kubernetesCRDStore": {"enable": False}}}
_CAPABILITIES = {
    "workspace": {"configuration": True},
    "textDocument": {
        "publishDiagnostics": {"versionSupport": True},
        "codeLens": {},
        "inlayHint": {},
        "semanticTokens": {"requests": {"full": True}, "tokenTypes": [], "tokenModifiers": [], "formats": ["relative"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "completion": {"completionItem": {"snippetSupport": True}},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
}
_INCREMENTAL = 2
_TYPED = " and more"


class Editor:
    """Starts a server and opens one file in it. The cursor is at the end of a long line in the middle."""

    def __init__(self, command: Sequence[str], path: Path) -> None:
        self.uri, self.lines = path.as_uri(), path.read_text("utf-8").split("\n")
        self.version = self._requests = self._last_reply = 0
        self.move_to(len(self.lines) // 2)
        began = perf_counter()
        self._server = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=path.parent
        )
        start = {"processId": None, "rootUri": path.parent.as_uri(), "capabilities": _CAPABILITIES}
        sync = self.request("initialize", start)["capabilities"]["textDocumentSync"]
        self._takes_edits = (sync["change"] if isinstance(sync, dict) else sync) == _INCREMENTAL
        self._send(method="initialized", params={})
        language = "yaml" if path.suffix == ".yaml" else "markdown"
        document = {"uri": self.uri, "languageId": language, "version": 0, "text": "\n".join(self.lines)}
        self._send(method="textDocument/didOpen", params={"textDocument": document})
        self._await(self._is_current)
        self.start_time = perf_counter() - began

    def open_beside(self, path: Path) -> None:
        """In another tab, where its findings follow the edits here."""
        document = {"uri": path.as_uri(), "languageId": "markdown", "version": 0, "text": path.read_text("utf-8")}
        self._send(method="textDocument/didOpen", params={"textDocument": document})

    def move_to(self, line: int) -> None:
        self.line = next(at for at in range(line, len(self.lines)) if " the " in self.lines[at])

    @property
    def _cursor(self) -> Message:
        return {"line": self.line, "character": len(self.lines[self.line])}

    def keystroke(self, *, erase: bool = False) -> float:
        """Seconds from `didChange` to the diagnostics of that version."""
        before, typed = self._cursor, "" if erase else _TYPED[self.version % len(_TYPED)]
        self.lines[self.line] = self.lines[self.line][:-1] if erase else self.lines[self.line] + typed
        self.version += 1
        if self._takes_edits:
            change = {"range": {"start": self._cursor if erase else before, "end": before}, "text": typed}
        else:
            change = {"text": "\n".join(self.lines)}
        params = {"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": [change]}
        message = _framed(method="textDocument/didChange", params=params)
        began = perf_counter()
        self._write(message)
        self._await(self._is_current)
        return perf_counter() - began

    def completion(self) -> float:
        """On the first blank line after the cursor, where the next phase is offered."""
        return self._timed(
            "textDocument/completion", position={"line": self.lines.index("", self.line), "character": 0}
        )

    def code_actions(self) -> float:
        place = {"start": self._cursor, "end": self._cursor}
        return self._timed("textDocument/codeAction", range=place, context={"diagnostics": []})

    def outline(self) -> float:
        return self._timed("textDocument/documentSymbol")

    def keystroke_during(self, method: str, delay: float, **params: Any) -> float:
        """One that is typed so many seconds after a long request. The answer is then waited for, untimed."""
        self._requests += 1
        self._send(id=self._requests, method=method, params={"textDocument": {"uri": self.uri}, **params})
        sleep(delay)
        time = self.keystroke()
        if self._last_reply != self._requests:
            self._await(lambda _: self._last_reply == self._requests)
        return time

    def keystrokes_until_answered(self, method: str, delay: float, **params: Any) -> Iterator[float]:
        self._requests += 1
        self._send(id=self._requests, method=method, params=params)
        while self._last_reply != self._requests:
            yield self.keystroke_after(delay)

    def keystroke_after(self, delay: float) -> float:
        sleep(delay)
        return self.keystroke()

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._server.pid)])) / 1024

    def close(self) -> None:
        self._server.kill()
        self._server.wait()

    def request(self, method: str, params: Message) -> Any:
        self._requests += 1
        self._send(id=self._requests, method=method, params=params)
        return self._await(lambda message: "method" not in message and message["id"] == self._requests)["result"]

    def _timed(self, method: str, **params: Any) -> float:
        began = perf_counter()
        self.request(method, {"textDocument": {"uri": self.uri}, **params})
        return perf_counter() - began

    def _is_current(self, message: Message) -> bool:
        published = message.get("method") == "textDocument/publishDiagnostics" and message["params"]["uri"] == self.uri
        return published and message["params"].get("version") in (self.version, None)

    def _send(self, **message: Any) -> None:
        self._write(_framed(**message))

    def _write(self, data: bytes) -> None:
        assert self._server.stdin
        self._server.stdin.write(data)
        self._server.stdin.flush()

    def _await(self, wanted: Callable[[Message], bool]) -> Message:
        while not wanted(message := self._receive()):
            if message.get("method") == "workspace/configuration":
                settings = [_SETTINGS.get(item.get("section"), {}) for item in message["params"]["items"]]
                self._send(id=message["id"], result=settings)
            elif "method" in message and "id" in message:
                self._send(id=message["id"], result=None)
        return message

    def _receive(self) -> Message:
        assert self._server.stdout
        length = 0
        while header := self._server.stdout.readline().strip():
            if header.lower().startswith(b"content-length:"):
                length = int(header.partition(b":")[2])
        if not length:
            raise SystemExit(f"{self._server.args} stopped answering.")
        message: Message = json.loads(self._server.stdout.read(length))
        if "method" not in message:
            self._last_reply = message["id"]
        return message


def _framed(**message: Any) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
