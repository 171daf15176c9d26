"""Replacing a file in one step, so that any failure leaves the original whole."""

import os
import stat
from contextlib import suppress

from thoughtlint.files.documents import ChangedError, Document, FileError, cause_of
from thoughtlint.syntax.limits import MAX_BYTES
from thoughtlint.text.source import BOM


def write_document(path: str, text: str, *, replacing: Document | None = None) -> None:
    """The file keeps its mode and its symbolic links, and its owner where we may give it one. Raises `FileError`.

    With `replacing`, it keeps that one's byte-order mark, and is written only if it still holds that document.
    """
    try:
        data = (BOM * bool(replacing and replacing.has_bom) + text).encode()
        if len(data) > MAX_BYTES:
            raise FileError(f"it would be over {MAX_BYTES >> 20} MB, and could not be read again")
        _replace(os.path.realpath(path), data, replacing.data if replacing else None)
    except OSError as error:
        raise cause_of(error) from None
    except UnicodeEncodeError:
        raise FileError("the text holds half of a surrogate pair, which UTF-8 cannot") from None


def _replace(target: str, data: bytes, expected: bytes | None) -> None:
    import tempfile  # Slow to import, and the server seldom writes.

    exists = os.path.lexists(target)
    if exists:
        _require_replaceable(target)
    handle, draft = tempfile.mkstemp(prefix=".thoughtlint-", suffix=".tmp", dir=os.path.dirname(target))
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            _copy_permissions(target, draft)
        else:
            os.chmod(draft, 0o666 & ~_umask())
        if expected is not None:
            _require_unchanged(target, expected)  # Last of all, since syncing is slow.
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _require_unchanged(target: str, expected: bytes) -> None:
    """By its bytes, since a save need change neither its size nor its time."""
    with open(target, "rb") as file:
        before = os.fstat(file.fileno())
        is_same = file.read(len(expected) + 1) == expected
    after = os.stat(target)
    if not (is_same and os.path.samestat(before, after) and before.st_mtime_ns == after.st_mtime_ns):
        raise ChangedError("it was saved again while it was being fixed; that save is kept, so run --fix once more")


def _require_replaceable(target: str) -> None:
    status = os.stat(target)
    if not stat.S_ISREG(status.st_mode):
        raise FileError("it is not a regular file")
    if not (status.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise FileError("it is read-only")
    # A rename would part it from its other names, and a write in place could be cut off halfway.
    if status.st_nlink > 1:
        raise FileError("it has other hard links, so it cannot be replaced safely; work on a copy")


def _copy_permissions(original: str, draft: str) -> None:
    import shutil

    if hasattr(os, "chown"):
        status = os.stat(original)
        with suppress(OSError):  # Only root may give a file away, and only a group's member may give it that group.
            os.chown(draft, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
    shutil.copystat(original, draft)  # On Linux, access lists and other extended attributes too.
    os.utime(draft)


def _umask() -> int:
    mask = os.umask(0)
    os.umask(mask)
    return mask
