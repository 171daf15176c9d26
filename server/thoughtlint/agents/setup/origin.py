"""Where others can get thoughtlint. It is in no package index, so its bare name could install a stranger's code."""

import json
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from urllib.parse import urlsplit

from thoughtlint.text.patterns import lazy

# These need no quoting in any shell, nor in YAML. A query is left out, since it may hold a token.
_PLAIN = lazy(r"[\w.:/@+~%-]+")
_THIS_MACHINE = ("localhost", "127.")


def install_source() -> str:
    """The address that this copy was installed from, as pip takes it. Nothing, if only this machine could use it."""
    with suppress(PackageNotFoundError, ValueError, KeyError):
        record = json.loads(distribution("thoughtlint").read_text("direct_url.json") or "{}")
        url = urlsplit(record["url"])
        if not url.hostname or url.hostname.startswith(_THIS_MACHINE) or url.scheme == "file":
            return ""
        host = "git@" * url.netloc.startswith("git@") + url.netloc.rpartition("@")[2]  # Without a name or password.
        source: str = url._replace(netloc=host).geturl()
        if vcs := record.get("vcs_info"):
            source = f"{vcs['vcs']}+{source}@{vcs['commit_id']}"
        if _PLAIN.fullmatch(source) and "subdirectory" not in record:
            return source
    return ""


def missing_notice(source: str) -> str:
    """For a teammate who lacks thoughtlint. It holds no quote, so it can stand in any command."""
    how = f"run uv tool install {source}" if source else "ask your team for its source, and run uv tool install SOURCE"
    return f"thoughtlint is not installed, so reasoning is not checked. To get it, {how}"
