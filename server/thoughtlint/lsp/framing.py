"""Bytes to messages and back. pygls takes one spelling of the header, and after any other loses the next message."""

import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from pygls.io_ import StdoutWriter

from thoughtlint.text.tuples import NamedTuple

# Looked for at the end of a line, since the rest of a message whose length was wrong may stand before it.
_LENGTH = re.compile(rb"content-length[ \t]*:[ \t]*(\d{1,9})\s*\Z", re.I)
_OTHER_CHARSET = re.compile(rb'content-type:.*charset=(?!"?utf-?8\b)', re.I)


class Unreadable(NamedTuple):
    reason: str


def read_messages(stream: BinaryIO) -> Iterator[object]:
    """Each message's JSON value, or why it has none, until the stream ends."""
    headers: list[bytes] = []
    for line in stream:
        if line.strip():
            headers.append(line)
        elif headers:
            yield _read_content(stream, headers)
            headers = []


def _read_content(stream: BinaryIO, headers: list[bytes]) -> object:
    lengths = [int(match[1]) for match in map(_LENGTH.search, headers) if match]
    if not lengths:
        return Unreadable("The message has no Content-Length.")
    content = stream.read(lengths[-1])
    if any(map(_OTHER_CHARSET.match, headers)):
        return Unreadable("The message must be in UTF-8.")
    try:
        return json.loads(content.decode(errors="surrogatepass"))
    except (ValueError, RecursionError):
        return Unreadable("The message is not JSON.")


def framed(content: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%b" % (len(content), content)


class Output(StdoutWriter):
    """Ends the server when nobody is listening. pygls would log any ordinary exception, and go on."""

    def write(self, data: bytes) -> None:
        try:
            super().write(data)
        except OSError:
            raise SystemExit(1) from None
