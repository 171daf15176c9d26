"""URIs and the paths that they stand for."""

import os
import re
from urllib.parse import unquote

from pygls.uris import to_fs_path

_OWN_HOST = re.compile(r"^file://localhost(?=/)", re.I)


def path_of(uri: str) -> str | None:
    """None where it names no file, as for an untitled buffer."""
    try:
        path = to_fs_path(_OWN_HOST.sub("file://", uri))
    except ValueError:
        return None
    return os.path.normpath(path) if path and "\0" not in path else None


def name_of(uri: str) -> str:
    """The last step of its path, in any scheme."""
    path = re.split(r"[?#]", uri)[0].partition(":")[2]
    return re.split(r"[/\\]", unquote(path))[-1].replace("\0", "")
