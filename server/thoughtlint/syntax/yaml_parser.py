"""YAML to a tree, from libyaml's events: they keep positions, duplicate keys and where an alias stands."""

import re
from typing import Any

import yaml

from thoughtlint.syntax.limits import TOO_DEEP
from thoughtlint.syntax.tree import LimitError, ParseError, Shape, TreeBuilder
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source, start_of_line

# libyaml follows YAML 1.1 and breaks lines at the first three. It refuses the others, which we only need to pass.
_AWKWARD = lazy("[\x85\u2028\u2029\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_ESCAPED_PAIR = lazy(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")
_NON_BREAKING_INDENT = lazy(r"[\r\n] *(\u00a0)[^\r\n]*\Z")
_LONGEST_INDENT = 200
_STAND_IN = "\ue000"
_PROPERTIES = lazy(r"(?:[&!]\S*\s+)+")


def parse_yaml(text: str, builder: TreeBuilder, base: int = 0) -> None:
    safe = text if text.replace("\n", "").isprintable() else _AWKWARD.sub(_STAND_IN, text)
    safe = _ESCAPED_PAIR.sub(r"\\ufffd", safe) if "\\u" in safe else safe
    try:
        event: Any
        for event in yaml.parse(safe, Loader=yaml.CSafeLoader):
            start, end = event.start_mark.index, event.end_mark.index
            if isinstance(event, yaml.ScalarEvent):
                if text.startswith("\u00a0", start):
                    _refuse_non_breaking_indent(text, start, base)
                start, end = _place_of_scalar(event, text, start, end)
                value, tag = _restored(event.value, text[start:end]), (event.tag or "").rpartition(":")[2]
                builder.scalar(start, end, value, event.style or "", event.anchor, tag)
            elif isinstance(event, yaml.CollectionStartEvent):
                shape = Shape.MAPPING if isinstance(event, yaml.MappingStartEvent) else Shape.LIST
                builder.start(shape, start, flow=bool(event.flow_style), name=event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                builder.end(end)
            elif isinstance(event, yaml.AliasEvent):
                builder.alias(start, end, event.anchor or "")
    except yaml.MarkedYAMLError as error:
        raise _in_plain_words(error, text, base) from None


def _place_of_scalar(event: yaml.ScalarEvent, text: str, start: int, end: int) -> tuple[int, int]:
    """Without its anchor and tag, or the blank lines after a block."""
    if (event.anchor or event.tag) and (properties := _PROPERTIES.match(text, start, end)):
        start = properties.end()
    return start, (start + len(text[start:end].rstrip()) if event.style in ("|", ">") else end)


def _refuse_non_breaking_indent(text: str, at: int, base: int) -> None:
    """Text that was copied from a web page has these. YAML would take them for part of a key."""
    near = max(at - _LONGEST_INDENT, 0)
    if indent := _NON_BREAKING_INDENT.search(text[near : at + 1]):
        raise ParseError(
            "this line is indented with a non-breaking space; use plain spaces", base + near + indent.start(1)
        )


def _colon_before_non_breaking_space(text: str, at: int) -> int:
    """Where one stands on this line or the one above, else -1."""
    line_above = start_of_line(text, len(text[: start_of_line(text, at)].rstrip()))
    return text.find(":\u00a0", line_above, Source(text).line_end(at))


def _restored(value: str, written: str) -> str:
    if _STAND_IN not in value:
        return value
    originals = iter(re.findall(f"{_AWKWARD.pattern}|{_STAND_IN}", written))
    return re.sub(_STAND_IN, lambda _: next(originals, _STAND_IN), value)


def _in_plain_words(error: yaml.MarkedYAMLError, text: str, base: int) -> ParseError:
    problem, context = error.problem or "it is not YAML", error.context or ""
    at = error.problem_mark.index if error.problem_mark else 0
    opened = error.context_mark.index if error.context_mark else at
    if "nesting depth" in problem:  # libyaml reads ahead, and may meet a limit of its own before we meet ours.
        return LimitError(TOO_DEEP, base + at)
    _refuse_non_breaking_indent(text, at, base)
    lacks_colon = "mapping values" in problem or "simple key" in context
    if lacks_colon and (colon := _colon_before_non_breaking_space(text, opened)) >= 0:
        problem, at = "a non-breaking space follows this colon; use a plain space", colon
    elif "mapping values are not allowed" in problem:
        problem = "a colon here starts a key; quote the value that holds it, or mend the indentation"
    elif "simple key" in context:
        problem, at = "this line is no key and no value; add a colon, or mend the indentation", opened
    elif "quoted scalar" in context and "unexpected" in problem:
        problem, at = "this quote is never closed", opened
    elif "flow" in context and "expected ','" in problem:
        problem, at = "this bracket is never closed, or a comma inside it is missing", opened
    elif text[at : at + 1] == "\t":
        problem = "YAML is indented with spaces; replace the tab"
    elif "block" in context and "did not find expected" in problem:
        problem = "this does not line up with what is above it; mend the indentation or the quotes"
    return ParseError(problem, base + min(at, len(text)))
