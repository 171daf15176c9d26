"""From a message to its handler, and an answer for every request."""

import json
import logging
from collections.abc import Collection
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol

from thoughtlint.lsp.convert import Json
from thoughtlint.lsp.framing import Unreadable, framed
from thoughtlint.lsp.inbox import CLOSED, RequestId, cancelled_by
from thoughtlint.lsp.jobs import Background, Encoded, Job, Pause, encode
from thoughtlint.text.tuples import NamedTuple

log = logging.getLogger("thoughtlint")
Codes = types.ErrorCodes

# pygls would keep a copy of the documents and of the folders.
_OURS_ALONE = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
)


class Refusal(NamedTuple):
    code: int
    message: str


_CANCELLED = Refusal(types.LSPErrorCodes.RequestCancelled, "The request was cancelled.")


class Protocol(LanguageServerProtocol):
    """pygls, mended where it would leave a request unanswered."""

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        self.is_busy = False  # Whether a job wants its next turn at once.
        self._types = converter
        self._has_shut_down = False
        self._jobs: dict[RequestId, Job] = {}
        for method in _OURS_ALONE:
            del self.fm.builtin_features[method]

    @property
    def _is_initialized(self) -> bool:
        try:
            return self.workspace is not None
        except RuntimeError:
            return False

    def send(self, **message: Any) -> None:
        self._write(encode({"jsonrpc": self.VERSION, **message}))

    def _write(self, *pieces: str) -> None:
        assert self.writer
        self.writer.write(framed("".join(pieces).encode()))

    def as_json(self, value: object) -> Any:
        return json.loads(encode(value))

    def as_type(self, value: Json, kind: type[Any]) -> Any:
        return self._types.structure(value, kind)

    def _refuse(self, key: RequestId | None, code: int, message: str) -> None:
        self.send(id=key, error={"code": int(code), "message": message})

    def receive(self, message: object, cancelled: Collection[RequestId]) -> None:
        if message is CLOSED:
            raise SystemExit(0 if self._has_shut_down else 1)
        if isinstance(message, Unreadable):
            self._refuse(None, Codes.ParseError, message.reason)
        elif not isinstance(message, dict) or ("method" in message and type(message.get("id", 0)) not in (int, str)):
            self._refuse(None, Codes.InvalidRequest, "The message is not a JSON-RPC object.")
        elif "method" not in message and message.keys() & {"result", "error"}:
            self._take_reply(message)
        elif refusal := self._refusal(message, cancelled):
            if "id" in message or not isinstance(message.get("method"), str):
                self._refuse(message.get("id"), *refusal)
        elif message["method"] == types.CANCEL_REQUEST:
            self._cancel(self._jobs.keys() & {cancelled_by(message)})
        else:
            self._dispatch(message)

    def _take_reply(self, message: Json) -> None:
        if isinstance(message.get("id"), str):  # A refusal counts as an empty answer.
            self.handle_message(JsonRPCResponseMessage(message["id"], self.VERSION, message.get("result")))

    def _refusal(self, message: Json, cancelled: Collection[RequestId]) -> Refusal | None:
        method = message.get("method")
        if not isinstance(method, str) or message.get("jsonrpc") != self.VERSION:
            return Refusal(Codes.InvalidRequest, "This is no JSON-RPC request.")
        if method == types.EXIT and "id" not in message:
            return None
        if self._has_shut_down:
            return Refusal(Codes.InvalidRequest, "The server has shut down.")
        if not self._is_initialized and method != types.INITIALIZE:
            return Refusal(Codes.ServerNotInitialized, "Send initialize first.")
        if self._is_initialized and method == types.INITIALIZE:
            return Refusal(Codes.InvalidRequest, "The server is initialized already.")
        if "id" not in message:
            return None
        is_known = method in self.fm.features or method in self.fm.builtin_features
        is_notification = self.get_message_type(method) is not None and self.get_result_type(method) is None
        if is_notification or not is_known:
            return Refusal(Codes.MethodNotFound, f"There is no request {method}.")
        return _CANCELLED if message["id"] in cancelled else None

    def _dispatch(self, message: Json) -> None:
        method = message["method"]
        # pygls would take a message with a stray `error` for a reply, and needs `params` even where there are none.
        call: Json = {key: message[key] for key in ("jsonrpc", "id", "method") if key in message}
        call["params"] = None if method in (types.SHUTDOWN, types.EXIT) else message.get("params")
        try:
            structured = self.structure_message(call)
        except JsonRpcException:
            if "id" in message:
                self._refuse(message["id"], Codes.InvalidParams, f"The parameters do not fit {method}.")
            return
        if method == types.SHUTDOWN:
            self._cancel(list(self._jobs))
            self._has_shut_down = True
        if method in self.fm.builtin_features or method not in self.fm.features:
            self.handle_message(structured)
        elif "id" not in message:  # Straight there, since pygls's way takes a tenth of a keystroke.
            self.fm.features[method](structured.params)
        else:
            self._jobs[message["id"]] = self._handled(method, structured.params)
            self.is_busy |= self._advance(message["id"]) is not None

    def _handled(self, method: str, params: object) -> Job:
        result = self.fm.features[method](params)
        return (yield from result.job) if isinstance(result, Background) else result

    def _cancel(self, keys: Collection[RequestId]) -> None:
        for key in keys:
            del self._jobs[key]
            self._refuse(key, *_CANCELLED)

    def _answer(self, key: RequestId, result: object) -> None:
        if isinstance(result, Refusal):
            self._refuse(key, *result)
        elif isinstance(result, Encoded):
            self._write(f'{{"jsonrpc":"{self.VERSION}","id":{encode(key)},"result":', *result.pieces, "}")
        else:
            self.send(id=key, result=result)

    def work_a_little(self) -> None:
        """One turn for each job."""
        pauses = [self._advance(key) for key in list(self._jobs)]
        self.is_busy = Pause.BUSY in pauses

    def _advance(self, key: RequestId) -> Pause | None:
        try:
            try:
                return next(self._jobs[key])
            except StopIteration as finished:
                self._answer(key, finished.value)
        except JsonRpcException as error:
            self._refuse(key, error.code, error.message)
        except Exception as error:
            log.exception("A request failed")
            self._refuse(key, Codes.InternalError, f"{type(error).__name__}: {error}")
        del self._jobs[key]
        return None
