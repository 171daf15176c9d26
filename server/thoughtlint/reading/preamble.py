"""What a file says about itself: its front matter, the protocol that it declares, and the rules that it silences."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from thoughtlint.reading.model import Requirement
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value

ReadFile = Callable[[str], str | None]

_KEY = lazy(r"([A-Za-z][\w -]{0,60}):[ \t]*")
# Quoted, or else plain; a comment may follow either.
_VALUE = lazy(r"([\"'])(?P<quoted>.*?)\1(?=\s*+(?:#|$))|(?P<plain>(?:\s*+(?!(?<=\s)#)\S)*+)")
_DIRECTIVE = lazy(r"thoughtlint-(protocol|disable-next-line|disable-file)\b:?\s*([^:\r\n]*)", re.I)
_REQUIREMENT_ID = lazy(r"\b(?:REQ|FR|NFR|SR|AC|UC|R)(?:-[A-Z]{1,8})?-\d{1,6}(?:\.\d{1,3})?\b")
_ANY_ID = lazy(r"[A-Z]{1,8}(?:-[A-Z]{1,8})?-?\d{1,6}(?:\.\d{1,3})?\b")
_LINE = lazy(r"[^\r\n]+")


class Directive(NamedTuple):
    """A comment addressed to us."""

    kind: str
    names: list[str]
    span: Span


def read_directives(comments: Iterable[Value]) -> list[Directive]:
    return [
        Directive(match[1].lower(), re.findall(r"[\w-]+", match[2].lower().partition(" -- ")[0]), comment.span)
        for comment in comments
        if (match := _DIRECTIVE.match(comment.text))
    ]


def read_front_matter(text: str, start: int, end: int) -> dict[str, Value]:
    """Its top-level keys. They are read by line, since agent instructions often have front matter that is no YAML."""
    values: dict[str, Value] = {}
    for line in _LINE.finditer(text, start, end):
        if (key := _KEY.match(text, *line.span())) and (value := _VALUE.match(text, key.end(), line.end())):
            group = "plain" if value["quoted"] is None else "quoted"
            values.setdefault(key[1].lower(), Value(value[group], Span.fixed(*value.span(group))))
    return values


def read_requirements(
    front_matter: str, values: dict[str, Value], read_file: ReadFile | None
) -> tuple[Requirement, ...]:
    found = list(_listed(front_matter)) if "requirements" in values else []
    if "spec" in values and read_file and (spec := read_file(values["spec"].text)):
        found += _stated_in(spec)
    return tuple({requirement.id or requirement.text: requirement for requirement in reversed(found)}.values())[::-1]


def _listed(front_matter: str) -> Iterator[Requirement]:
    from thoughtlint.syntax.data import parse_data
    from thoughtlint.syntax.formats import Format
    from thoughtlint.syntax.tree import ParseError

    try:
        listed = parse_data(front_matter, Format.YAML).roots[0].get("requirements")
    except (ParseError, IndexError):
        return
    texts = [f"{name}: {pair.value.text}" for name, pair in listed.lookup.items()] if listed else []
    for entry in listed.items if listed else ():
        keys = [] if "id" in entry.lookup or len(entry.pairs) != 1 else list(entry.lookup)
        texts.append(": ".join([*keys, *(part.text for part in entry.scalars())]))
    for text in filter(None, texts):
        match = _ANY_ID.match(text)
        yield Requirement(match[0], text[match.end() :].strip(" :.–—-")) if match else Requirement("", text)


def _stated_in(spec: str) -> Iterator[Requirement]:
    """An ID counts where it opens a line, item, row or heading; further on, it refers to another."""
    from thoughtlint.syntax.line import Kind, plain
    from thoughtlint.syntax.markdown import MarkdownDocument

    document = MarkdownDocument()
    document.update(spec, 0)
    for line in document.lines():
        match = _REQUIREMENT_ID.search(line.shown) if line.kind is not Kind.FENCED else None
        if match and (
            not re.search(r"[^\W_]", line.shown[: match.start()].replace("id:", "")) or match[0][:3] == "REQ"
        ):
            yield Requirement(match[0], plain(line.shown[match.end() :]).strip(" :.|)]–—-").partition("|")[0].strip())
