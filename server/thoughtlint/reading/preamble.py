"""What a file says about itself: its front matter, the protocol that it declares, and the rules that it silences."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from thoughtlint.model.context import Directive
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import with_lf
from thoughtlint.text.span import Span, Value

_KEY = lazy(r"([A-Za-z][\w -]{0,60}):[ \t]*")
_KEYS = lazy(r"\n([a-z][\w -]{0,60}+):")
# Quoted, or else plain; a comment may follow either.
_VALUE = lazy(r"([\"'])(?P<quoted>.*?)\1(?=\s*+(?:#|$))|(?P<plain>(?:\s*+(?!(?<=\s)#)\S++)*+)")
_DIRECTIVE = lazy(r"thoughtlint-(protocol|disable-next-line|disable-file)\b:?\s*([^:\r\n]*)", re.I)
_YAML_COMMENT = lazy(r"(?<!\S)#[ \t]*((?i:thoughtlint-)[^\r\n]*)")
_LINE = lazy(r"[^\r\n]+")


def read_directives(comments: Iterable[Value]) -> list[Directive]:
    return [
        Directive(match[1].lower(), re.findall(r"[\w-]+", match[2].lower().partition(" -- ")[0]), comment.span)
        for comment in comments
        if (match := _DIRECTIVE.match(comment.text))
    ]


def yaml_comments(text: str) -> Iterator[Value]:
    """Those that may be addressed to us."""
    matches = _YAML_COMMENT.finditer(text) if "#" in text and "thoughtlint-" in text.lower() else ()
    return (Value(match[1], Span.fixed(*match.span())) for match in matches)


def read_front_matter(text: str, start: int, end: int) -> dict[str, Value]:
    """Its top-level keys. They are read by line, since agent instructions often have front matter that is no YAML."""
    values: dict[str, Value] = {}
    for line in _LINE.finditer(text, start, end):
        if (key := _KEY.match(text, *line.span())) and (value := _VALUE.match(text, key.end(), line.end())):
            group = "plain" if value["quoted"] is None else "quoted"
            values.setdefault(key[1].lower(), Value(value[group], Span.fixed(*value.span(group))))
    return values


class FrontMatter:
    """Kept until it is edited."""

    def __init__(self, match: re.Match[str] | None) -> None:
        self.text = match[0] if match else ""
        self.yaml = Value(match[1], Span.fixed(*match.span(1))) if match else None
        self.keys = _KEYS.findall(f"\n{with_lf(match[1])}".lower()) if match else []  # Enough for the scan.
        self.directives: list[Directive] = read_directives(yaml_comments(self.text)) if match else []

    @cached_property
    def values(self) -> dict[str, Value]:
        return read_front_matter(self.text, self.yaml.span.start, self.yaml.span.end) if self.yaml else {}
