"""What a file says of all its runs."""

from __future__ import annotations

from typing import NamedTuple

from thoughtlint.text.span import Span, Value


class Requirement(NamedTuple):
    id: str
    text: str


class Context(NamedTuple):
    """What a file says of all its runs."""

    front_matter: dict[str, Value]
    requirements: tuple[Requirement, ...] = ()
    declared: str = ""
    specs: tuple[str, ...] = ()  # The files that were asked for, to find the requirements.


class Directive(NamedTuple):
    """A comment addressed to us."""

    kind: str
    names: list[str]
    span: Span
