"""Globs, as the config writes them. They are matched a name at a time, so that none can backtrack."""

from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import product

from thoughtlint.text.patterns import lazy

_BRACES = lazy(r"\{([^{}]*)\}")
_ANY_FOLDERS = "**"
_LONGEST = 1000
_MOST_ALTERNATIVES = 1000


def glob_problem(glob: str) -> str:
    """Why it is refused, if it is."""
    from math import prod

    if len(glob) > _LONGEST:
        return f"A glob may have {_LONGEST:,} characters. Split this one."
    if prod(map(len, _choices(glob))) > _MOST_ALTERNATIVES:
        return f"The braces of a glob may give {_MOST_ALTERNATIVES:,} alternatives. Use fewer."
    return ""


def matches(glob: str, path: str, *, with_contents: bool = False) -> bool:
    """As in `.gitignore`, a glob with no slash matches at any depth. `notes/` and `notes` cover all that is in there;
    `notes/*` does so only `with_contents`."""
    names = path.split("/")
    return any(_fits(steps, names) for steps in _alternatives(glob, with_contents))


def may_match_below(glob: str, folder: str) -> bool:
    names = folder.split("/")
    starts = (steps[:length] for steps in _alternatives(glob, False) for length in range(1, len(steps) + 1))
    return any(_fits(start, names) for start in starts)


def spells_ending(glob: str, name: str) -> bool:
    """Whether the glob asks for a file of such a name, as `*.rst` does and `notes/*` does not."""
    lasts = ("".join(parts).rpartition("/")[2] for parts in product(*_choices(glob.replace("\\", "/"))))
    return any(not last.endswith("*") and fnmatchcase(name, last) for last in lasts)


def _fits(steps: list[str], names: list[str]) -> bool:
    reached = [0]  # How many of the names the steps so far may have covered, the fewest first.
    for step in steps:
        if step == _ANY_FOLDERS:
            reached = list(range(reached[0], len(names) + 1))
        else:
            reached = [at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], step)]
        if not reached:
            return False
    return reached[-1] == len(names)


def _choices(glob: str) -> list[list[str]]:
    """`a.{md,txt}` gives `[a.]`, then `[md, txt]`."""
    return [part.split(",") if at % 2 else [part] for at, part in enumerate(_BRACES.split(glob))]


@lru_cache(maxsize=512)
def _alternatives(written: str, with_contents: bool) -> list[list[str]]:
    return [_steps("".join(parts), with_contents) for parts in product(*_choices(written.replace("\\", "/")))]


def _steps(written: str, with_contents: bool) -> list[str]:
    glob = written.rstrip("/")
    rooted = glob.removeprefix("./").removeprefix("/") if "/" in glob else f"{_ANY_FOLDERS}/{glob}"
    *folders, last = rooted.split("/")
    if last.startswith(_ANY_FOLDERS):  # `notes/**` and `notes/**.md` reach any depth.
        folders.append(_ANY_FOLDERS)
    covers_contents = with_contents or written.endswith("/") or "*" not in last
    return [*folders, last.replace(_ANY_FOLDERS, "*"), *[_ANY_FOLDERS] * covers_contents]
