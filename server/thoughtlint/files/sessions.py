"""Finding the sessions that agents have saved for one project."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from thoughtlint.files.git import ask_git, checkout_around
from thoughtlint.files.paths import is_inside, stamp_of
from thoughtlint.transcripts.records import records_of, value_of

_LONGEST_NAME = 200  # Claude Code cuts a folder's name there, and adds a hash.
_HASH_LENGTH = 64


def project_folder(config_folder: str) -> str:
    """The repository, else the config's folder, else the current one. A home under git holds many projects."""
    home = os.path.realpath(os.path.expanduser("~"))
    folders = (os.path.realpath(folder) for folder in (checkout_around(os.curdir), config_folder) if folder)
    return next((folder for folder in folders if folder != home), os.path.realpath(os.curdir))


def _home(variable: str, usual: str) -> Path:
    return Path(os.path.expanduser(os.environ.get(variable) or usual))


def _slug(path: str) -> str:
    """As Claude Code names a project's folder. It counts in UTF-16, so an emoji gives two dashes."""
    units = re.sub("[^\0-\uffff]", "--", unicodedata.normalize("NFC", path))
    return os.path.normcase(re.sub("[^a-zA-Z0-9]", "-", units)[:_LONGEST_NAME])


def _text_of(path: Path) -> str:
    with suppress(OSError):
        return os.fsdecode(path.read_bytes()).strip() if path.is_file() else ""
    return ""


def _field(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


class LocalSessions:
    """Those begun in the folder, below it, or in another worktree of it. A repository inside it is another project."""

    def __init__(self, folder: str, since: float, on_error: Callable[[str, OSError], None]) -> None:
        self.compressed: list[str] = []  # Whose they are cannot be told.
        self._since, self._on_error = since, on_error
        listing = ask_git(folder, "worktree", "list", "--porcelain") if checkout_around(folder) == folder else ""
        others = (
            line.removeprefix("worktree ") for line in (listing or "").split("\n") if line.startswith("worktree ")
        )
        self._roots = {folder, *map(os.path.realpath, others)}
        self._is_ours = cache(self._holds)
        self._claude = _home("CLAUDE_CONFIG_DIR", "~/.claude") / "projects"
        self._codex = [_home("CODEX_HOME", "~/.codex") / name for name in ("sessions", "archived_sessions")]
        self._gemini = _home("GEMINI_CLI_HOME", "~") / ".gemini" / "tmp"

    @property
    def places(self) -> list[str]:
        return [str(place) for place in (self._claude, *self._codex, self._gemini)]

    def paths(self) -> list[str]:
        return [str(path) for path in (*self._of_claude_code(), *self._of_codex(), *self._of_gemini())]

    def _holds(self, folder: str) -> bool:
        if "\0" in folder or not os.path.isabs(folder):
            return False
        with suppress(ValueError):  # No file can have such a name.
            checkout, real = checkout_around(folder), os.path.normcase(os.path.realpath(folder))
            return any(
                (real == root or is_inside(real, root)) and not (checkout and is_inside(checkout, root))
                for root in map(os.path.normcase, self._roots)
            )
        return False

    def _walk(self, folder: Path) -> Iterator[tuple[str, list[str], list[str]]]:
        def note(error: OSError) -> None:
            if not isinstance(error, FileNotFoundError | NotADirectoryError):
                self._on_error(error.filename, error)

        return os.walk(folder, onerror=note)

    def _folders_in(self, folder: Path) -> list[Path]:
        _, names, _ = next(self._walk(folder), ("", [], []))
        return [folder / name for name in sorted(names)]

    def _recent_files(self, folder: Path, *suffixes: str) -> list[Path]:
        files = (Path(parent, name) for parent, _, names in self._walk(folder) for name in names)
        stamps = ((path, stamp_of(str(path))) for path in files if path.suffix in suffixes and os.path.isfile(path))
        return sorted(path for path, stamp in stamps if stamp and stamp[1] and stamp[0] >= self._since * 1e9)

    def _begun_in(self, path: Path, *keys: str) -> str:
        """The first working folder that the file names."""
        try:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                named = (_field(record.value, *keys) for record in records_of(file))
                return next((folder for folder in named if isinstance(folder, str)), "")
        except OSError as error:
            self._on_error(str(path), error)
            return ""

    def _of_claude_code(self) -> Iterator[Path]:
        """`shop/api` and `shop-api` share a folder there, so each file must say whose it is."""
        slugs = tuple(map(_slug, self._roots))
        for folder in self._folders_in(self._claude):
            if not (name := _slug(folder.name)).startswith(slugs):
                continue
            for path in self._recent_files(folder, ".jsonl"):
                # A subagent may have been started anywhere, and goes with its session.
                session = folder / f"{path.relative_to(folder).parts[0]}.jsonl"
                begun = self._begun_in(session if os.path.isfile(session) else path, "cwd")
                has_moved = bool(begun) and name in slugs and _slug(begun) != name
                if has_moved or self._is_ours(begun):
                    yield path

    def _of_codex(self) -> Iterator[Path]:
        for path in (path for folder in self._codex for path in self._recent_files(folder, ".jsonl", ".zst")):
            if path.suffix == ".zst":
                self.compressed.append(str(path))
            elif self._is_ours(self._begun_in(path, "payload", "cwd")):
                yield path

    def _of_gemini(self) -> Iterator[Path]:
        """An upgrade copies a project's chats to a new folder, and a resumed `.json` to `.jsonl`. The latest counts."""
        registry = _field(value_of(_text_of(self._gemini.with_name("projects.json"))), "projects")
        owners = {str(name): owner for owner, name in registry.items()} if isinstance(registry, dict) else {}
        chats: list[Path] = []
        for folder in self._folders_in(self._gemini):
            owner = _text_of(folder / ".project_root") or owners.get(folder.name)
            if self._is_ours(owner) if owner else len(folder.name) == _HASH_LENGTH and folder.name in self._hashes:
                chats += self._recent_files(folder / "chats", ".json", ".jsonl")
        chats.sort(key=lambda path: (path.suffix, stamp_of(str(path)) or ()))
        return iter({(path.parent.name, path.stem): path for path in chats}.values())

    @cached_property
    def _hashes(self) -> set[str]:
        """Of each of the project's folders, which is all that an older Gemini CLI kept of its path."""
        hashes = set()
        for root in self._roots:
            for folder, inner, _ in os.walk(root):
                hashes.add(sha256(os.fsencode(folder)).hexdigest())
                plain = (name for name in inner if not name.startswith(".") and name != "node_modules")
                inner[:] = [name for name in plain if not os.path.exists(os.path.join(folder, name, ".git"))]
        return hashes
