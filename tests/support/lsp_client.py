"""A small blocking client. It checks every message from the server against lsprotocol's types."""

import json
import queue
import re
import subprocess
import sys
import threading
from pathlib import Path

from lsprotocol import converters, types
from pytest_lsp import client_capabilities

CONVERTER = converters.get_converter()
CURSOR = "‸"
PATIENCE = 60
SERVER = (sys.executable, "-m", "thoughtlint", "server", "--stdio")
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def capabilities_of(editor):
    """`vscode` and `neovim` as pytest-lsp recorded them; `plain` has no snippets, Markdown or symbol trees."""
    if editor == "plain":
        literals = {"codeActionKind": {"valueSet": ["quickfix"]}}
        asked = {"codeAction": {"codeActionLiteralSupport": literals}, "codeLens": {}, "inlayHint": {}}
        return {"general": {"positionEncodings": ["utf-32"]}, "textDocument": asked, "workspace": {"applyEdit": True}}
    recorded = CONVERTER.unstructure(client_capabilities({"vscode": "visual-studio-code"}.get(editor, editor)))
    if editor == "vscode":
        # The recording is older than these, which VS Code has had since 1.68.
        recorded["textDocument"] |= {"diagnostic": {}, "inlayHint": {}}
        recorded["workspace"] |= {"diagnostics": {"refreshSupport": True}}
    return recorded


def framed(body, header=b"Content-Length: %d\r\n\r\n"):
    content = body if isinstance(body, bytes) else json.dumps({"jsonrpc": "2.0", **body}).encode()
    return header % len(content) + content


class Client:
    def __init__(
        self,
        root,
        editor="plain",
        *,
        encoding=None,
        settings=None,
        folders=(),
        start=True,
        process_id=None,
        server=SERVER,
        name=None,
    ):
        """`editor` is a name for `capabilities_of`, or the capabilities themselves."""
        self.root = Path(root)
        self.settings = settings or {}  # What workspace/configuration is answered with, by scope.
        self.texts, self.versions, self.received = {}, {}, []
        self.process = subprocess.Popen(server, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root)
        self._inbox, self._last_id = queue.Queue(), 0
        threading.Thread(target=self._read, daemon=True).start()
        if start:
            capabilities = capabilities_of(editor) if isinstance(editor, str) else editor
            if encoding:
                capabilities.setdefault("general", {})["positionEncodings"] = [encoding]
            listed = [{"uri": Path(folder).as_uri(), "name": Path(folder).name} for folder in folders or [root]]
            params = {"processId": process_id, "capabilities": capabilities, "workspaceFolders": listed}
            params |= {"clientInfo": {"name": name}} if name else {}
            self.offers = self.request("initialize", params)["capabilities"]
            self.encoding = self.offers["positionEncoding"]
            self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _read(self):
        while header := self.process.stdout.readline():
            if length := re.match(rb"Content-Length: (\d+)", header):
                while self.process.stdout.readline().strip():
                    pass
                self._inbox.put(json.loads(self.process.stdout.read(int(length[1]))))
        self._inbox.put(None)

    def write(self, *bodies):
        """All in one write, so that they arrive together."""
        self.write_bytes(b"".join(map(framed, bodies)))

    def write_bytes(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def wait(self, wanted):
        while not wanted(message := self._next()):
            pass
        return message

    def _next(self):
        message = self._inbox.get(timeout=PATIENCE)
        assert message is not None, "the server ended"
        self.received.append(message)
        if method := message.get("method"):
            CONVERTER.structure(message, types.METHOD_TO_TYPES[method][0])
        if method and "id" in message:
            self.write({"id": message["id"], "result": self._answer(method, message.get("params"))})
        return message

    def _answer(self, method, params):
        if method == "workspace/configuration":
            return [self.settings.get(item.get("scopeUri")) for item in params["items"]]
        return {"applied": True} if method == "workspace/applyEdit" else None

    def reply_to(self, key):
        return self.wait(lambda message: "method" not in message and message["id"] == key)

    def notify(self, method, params):
        self.write({"method": method, "params": params})

    def request(self, method, params):
        self._last_id += 1
        self.write({"id": self._last_id, "method": method, "params": params})
        reply = self.reply_to(self._last_id)
        assert "error" not in reply, reply
        if method in types.METHOD_TO_TYPES:
            CONVERTER.structure(reply, types.METHOD_TO_TYPES[method][1])
        return reply["result"]

    def sent(self, method):
        return [message.get("params") for message in self.received if message.get("method") == method]

    def open(self, name, text, language="markdown"):
        """`name` is a path in the root, or a URI. A `‸` in the text is the cursor."""
        uri = name if ":" in name else (self.root / name).as_uri()
        self.cursor, self.uri = text.find(CURSOR), uri
        self.texts[uri], self.versions[uri] = text.replace(CURSOR, ""), self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": self.texts[uri]}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.diagnostics()

    @property
    def text(self):
        return self.texts[self.uri]

    def change(self, start, end, text):
        """The message for an edit between two offsets."""
        change = {"range": {"start": self.position(start), "end": self.position(end)}, "text": text}
        self.texts[self.uri] = self.text[:start] + text + self.text[end:]
        self.versions[self.uri] += 1
        document = {"uri": self.uri, "version": self.versions[self.uri]}
        return {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": [change]}}

    def edit(self, start, end, text):
        self.write(self.change(start, end, text))
        return self.diagnostics()

    def diagnostics(self):
        """Those of the current version, pulled or pushed as the server offers."""
        if "diagnosticProvider" in self.offers:
            return self.ask("diagnostic")["items"]

        def is_current(message):
            params = message.get("params") or {}
            return "diagnostics" in params and (params["uri"], params.get("version")) == (
                self.uri,
                self.versions[self.uri],
            )

        return self.wait(is_current)["params"]["diagnostics"]

    def ask(self, feature, **params):
        """A `textDocument/` request about the document last opened."""
        return self.request(f"textDocument/{feature}", {"textDocument": {"uri": self.uri}, **params})

    def ask_at_cursor(self, feature, **params):
        return self.ask(feature, position=self.position(self.cursor), **params)

    def completions(self, **params):
        return self.ask_at_cursor("completion", **params)["items"]

    def actions(self, **context):
        place = self.position(self.cursor)
        return self.ask("codeAction", range={"start": place, "end": place}, context={"diagnostics": [], **context})

    def position(self, offset):
        *earlier, line = re.split(r"\r\n|\r|\n", self.text[:offset])
        codec, unit = UNITS[self.encoding]
        return {"line": len(earlier), "character": len(line.encode(codec, "surrogatepass")) // unit}

    def offset(self, position):
        start = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", self.text))][position["line"]]
        codec, unit = UNITS[self.encoding]
        return start + len(self.text[start:].encode(codec)[: position["character"] * unit].decode(codec))

    def covered(self, range):
        return self.text[self.offset(range["start"]) : self.offset(range["end"])]

    def applied(self, edit):
        """The text after a workspace edit or a text edit."""
        if "documentChanges" in edit:
            edits = edit["documentChanges"][0]["edits"]
        else:
            edits = edit["changes"][self.uri] if "changes" in edit else [edit]
        text = self.text
        for change in reversed(sorted(edits, key=lambda change: self.offset(change["range"]["start"]))):  # noqa: C413
            start, end = self.offset(change["range"]["start"]), self.offset(change["range"]["end"])
            text = text[:start] + change["newText"] + text[end:]
        return text
