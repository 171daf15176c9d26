"""`--link`: from a path and a line to a URL."""

from collections.abc import Callable

Link = Callable[[str, int], str | None]


def no_link(path: str, line: int) -> None:
    return None
