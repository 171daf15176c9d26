"""What is ignored below a folder. In a repository git says; elsewhere the `.gitignore` files are read."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache

from thoughtlint.files.git import ask_git, checkout_around

# Of a path from the folder, with forward slashes. It is not asked about what is in an ignored folder.
IsIgnored = Callable[[str], bool]


def ignored_below(folder: str, never: Collection[str]) -> tuple[IsIgnored, bool]:
    """With whether to ask it before a `.gitignore` is met. `never` names folders that it is not asked about."""
    if top := checkout_around(folder):
        return _in_repository(folder, top, never), True
    # Reading the ignore files takes a walk of its own, so it waits until there is one.
    read = cache(lambda: _by_ignore_files(folder, never, require_git=False))
    return lambda name: read()(name), _has_rules(os.path.realpath(folder))


def _has_rules(folder: str) -> bool:
    if os.path.lexists(os.path.join(folder, ".gitignore")):
        return True
    parent = os.path.dirname(folder)
    return _has_rules(parent) if parent != folder else _may_have_global_rules()


def _in_repository(folder: str, top: str, never: Collection[str]) -> IsIgnored:
    name = os.path.relpath(os.path.realpath(folder), top).replace(os.sep, "/")
    # Whoever asks for a folder that git ignores wants what is in it.
    if name != "." and ask_git(top, "check-ignore", "--quiet", "--", f"./{name}") is not None:
        return _by_ignore_files(folder, never, above=False, require_git=False)
    flags = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
    listed = ask_git(top, "--literal-pathspecs", "ls-files", *flags, "--", name)
    if listed is None:
        return _by_ignore_files(folder, never, require_git=True)
    prefix = "" if name == "." else f"{name}/"
    return {path.removeprefix(prefix).removesuffix("/") for path in listed.split("\0")}.__contains__


def _may_have_global_rules() -> bool:
    home = os.path.expanduser("~")
    configs = os.environ.get("XDG_CONFIG_HOME") or os.path.join(home, ".config")
    if os.path.exists(os.path.join(configs, "git")) or any(name.startswith("GIT_CONFIG") for name in os.environ):
        return True
    for path in (os.path.join(home, ".gitconfig"), "/etc/gitconfig"):
        with suppress(OSError), open(path, "rb") as config:
            if b"excludesfile" in config.read().lower():
                return True
    return False


def _by_ignore_files(folder: str, never: Collection[str], *, require_git: bool, above: bool = True) -> IsIgnored:
    from pathlib import Path

    import rignore

    start = os.path.join(os.path.realpath(folder), "")
    walker = rignore.walk(
        Path(start),
        ignore_hidden=False,
        require_git=require_git,
        overrides=[f"!{name}/" for name in never],
        read_ignore_files=False,
        read_parents_ignores=above,
        read_git_ignore=True,
        read_git_exclude=above,
        read_global_git_ignore=above,
    )
    kept: set[str] = set()
    while True:  # After an error, the walker goes on from the next entry.
        try:
            for path in walker:
                whole = os.fsdecode(str(path).encode())  # It decodes as UTF-8, whatever the locale says.
                kept.add(whole[len(start) :].replace(os.sep, "/"))
            break
        except (ValueError, OSError):  # A name that is not UTF-8, an odd pattern, or a folder that cannot be listed.
            continue
    return lambda name: name not in kept and _is_utf8(start + name)


def _is_utf8(path: str) -> bool:
    name = os.fsencode(path)
    return name.decode(errors="ignore").encode() == name
