"""The messages that wait. One thread reads; all the work is done on another, in order, with no locks or timers."""

import threading
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import BinaryIO

from lsprotocol import types

from thoughtlint.lsp.framing import read_messages

CLOSED = object()  # The last message of all.
RequestId = int | str


class Inbox:
    """It looks ahead, so that a burst of edits is checked once and a cancellation overtakes its request."""

    def __init__(self, stream: BinaryIO) -> None:
        self.cancelled: set[RequestId] = set()  # By a message that still waits.
        self._arriving: SimpleQueue[object] = SimpleQueue()
        self._waiting: deque[object] = deque()
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    def _read(self, stream: BinaryIO) -> None:
        try:
            for message in read_messages(stream):
                self._arriving.put(message)
        finally:
            self._arriving.put(CLOSED)

    def _admit(self, message: object) -> None:
        self._waiting.append(message)
        if (key := cancelled_by(message)) is not None:
            self.cancelled.add(key)

    def wait(self, seconds: float = 0) -> bool:
        """Whether there is a message to take."""
        if seconds and not self._waiting:
            with suppress(Empty):
                self._admit(self._arriving.get(timeout=seconds))
        while not self._arriving.empty():
            self._admit(self._arriving.get())
        return bool(self._waiting)

    def take(self) -> object:
        message = self._waiting.popleft()
        self.cancelled.discard(cancelled_by(message))
        return message

    def holds_edit(self) -> bool:
        return self.wait() and any(_is(message, types.TEXT_DOCUMENT_DID_CHANGE) for message in self._waiting)


def _is(message: object, method: str) -> bool:
    return isinstance(message, dict) and message.get("method") == method


def cancelled_by(message: object) -> RequestId | None:
    match message:
        case {"method": types.CANCEL_REQUEST, "params": {"id": int(key) | str(key)}}:
            return key
    return None
