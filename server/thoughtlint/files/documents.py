"""Reading the user's files."""

import os
import stat
import sys
from typing import BinaryIO

from thoughtlint.syntax.limits import MAX_BYTES, SAMPLE
from thoughtlint.text.source import BOM
from thoughtlint.text.tuples import NamedTuple

# Without the second, a named pipe would wait for a writer for ever.
_AT_ONCE = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_PATIENCE_SECONDS = 2  # With a named pipe, for its writer to turn up.
OUT_OF_MEMORY = "there was not enough memory; free some, or split the file"


class FileError(Exception):
    """The message is the cause, without the file's name."""


class ChangedError(FileError):
    """It was saved again after we read it."""


class NotTextError(FileError):
    def __init__(self, cause: str, data: bytes = b"") -> None:
        super().__init__(cause)
        self.data = data


class Document(NamedTuple):
    text: str  # Without its byte-order mark.
    has_bom: bool = False
    too_large: bool = False  # Then `text` is only its start.

    @property
    def data(self) -> bytes:
        return (BOM * self.has_bom + self.text).encode()


def decode(data: bytes) -> Document:
    too_large = len(data) > MAX_BYTES
    if b"\0" in data[:2]:  # UTF-16 with no byte-order mark passes for UTF-8.
        raise _not_utf8(data, data.index(b"\0"))
    try:
        text = legible(data[:SAMPLE]) if too_large else data.decode()
    except UnicodeDecodeError as error:
        raise _not_utf8(data, error.start) from None
    return Document(text.removeprefix(BOM), text.startswith(BOM), too_large)


def _not_utf8(data: bytes, offset: int) -> NotTextError:
    line = len(data[: offset + 1].splitlines())
    return NotTextError(f"it is not UTF-8 (byte 0x{data[offset]:02x} on line {line}); save it as UTF-8", data)


def legible(data: bytes) -> str:
    """Enough to look for our markers in, whatever the encoding. It is never checked or written."""
    return data.replace(b"\0", b"").decode(errors="ignore")


def cause_of(error: OSError) -> FileError:
    return FileError((error.strerror or str(error)).lower())


def read_document(path: str) -> Document:
    try:
        descriptor = os.open(path, _AT_ONCE)
        try:
            return _read_open(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        raise cause_of(error) from None


def _read_open(descriptor: int) -> Document:
    status = os.fstat(descriptor)
    is_file, size = stat.S_ISREG(status.st_mode), status.st_size
    # A file object takes twice the calls to the system.
    start = os.read(descriptor, size + 1) if is_file and size <= MAX_BYTES else b""
    if is_file and len(start) == size:
        return decode(start)
    with open(descriptor, "rb", closefd=False) as file:
        return decode(start + file.read(MAX_BYTES + 1 - len(start))) if is_file else _read_stream(file)


def _read_stream(file: BinaryIO) -> Document:
    """A pipe or a device, such as `<(command)` gives."""
    if os.name == "posix":
        from select import select

        select([file], [], [], _PATIENCE_SECONDS)
        os.set_blocking(file.fileno(), True)
    data = file.read(MAX_BYTES + 1)
    if not data and stat.S_ISFIFO(os.fstat(file.fileno()).st_mode):
        raise NotTextError("it is a pipe, and nothing was written to it")
    return decode(data)


def read_standard_input() -> Document:
    if sys.stdin is None:
        raise FileError("standard input is closed")
    return decode(sys.stdin.buffer.read(MAX_BYTES + 1))


def read_text(path: str) -> str:
    """For a file whose start alone is of no use."""
    return whole_text(read_document(path))


def whole_text(document: Document) -> str:
    if document.too_large:
        raise FileError(f"it is over {MAX_BYTES >> 20} MB")
    return document.text
