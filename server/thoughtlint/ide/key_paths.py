"""Where the cursor stands in YAML or JSON that may not parse yet."""

import re

from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple

_YAML_LINE = lazy(r"(?P<indent> *)(?P<dash>- +|-$)?(?:[\"']?(?P<key>[\w-]+)[\"']?:(?: +|$))?(?P<rest>.*)")
_JSON_TOKEN = lazy(r'"[^"\\\r\n]*+(?:\\.[^"\\\r\n]*+)*+"?|[\[\]{}:,]')
_JSON_TYPED = lazy(r'"?[\w.:+ -]*$')
_JSON_KEY = lazy(r'"([\w-]+)"\s*:')
_LONGEST_KEY = 400
# Keys further off than this may be offered a second time, which is better than a slow list.
_SIBLING_LINES = 150
_SIBLING_CHARACTERS = 4000
ENTRY = 0  # Stands in a path for any entry of a list.

Path = list[str | int]


class Cursor(NamedTuple):
    path: Path  # Of the mapping that the cursor is in.
    key: str | None  # The key whose value is being typed; None while a key is.
    typed: str
    siblings: set[str]
    column: int = 0  # In YAML, how far the mapping's keys stand right of the line's indentation.


def yaml_cursor(source: Source, offset: int) -> Cursor | None:
    line = _YAML_LINE.fullmatch(source.before(offset))
    if line is None or not re.fullmatch(r"[\"']?[\w ./+-]*", line["rest"]) or line["dash"] == "-":
        return None
    number, dash = source.line_of(offset), line["dash"] or ""
    column = len(line["indent"]) + len(dash)
    siblings = _yaml_keys(source, range(number + 1, len(source.line_starts)), column, upward=False)
    if not dash:
        siblings |= _yaml_keys(source, range(number - 1, -1, -1), column, upward=True)
    path = _yaml_path(source, number, len(line["indent"]), in_entry=bool(dash))
    return Cursor(path, line["key"], line["rest"], siblings, len(dash))


def _yaml_keys(source: Source, numbers: range, column: int, *, upward: bool) -> set[str]:
    keys = set()
    for number in numbers[:_SIBLING_LINES]:
        line = _YAML_LINE.match(source.line(number))
        assert line is not None
        if not line["key"] and not line["dash"]:
            continue
        indent = len(line["indent"])
        if indent + len(line["dash"] or "") == column and line["key"] and (upward or not line["dash"]):
            keys.add(line["key"])
        if indent < column:
            break
    return keys


def _yaml_path(source: Source, number: int, indent: int, *, in_entry: bool) -> Path:
    path: Path = [ENTRY] if in_entry else []
    position = source.line_starts[number]
    while (indent or in_entry) and (position := _outer_line(source.text, position, indent, in_entry)) >= 0:
        line = _YAML_LINE.match(source.text[position : source.line_end(position)][:_LONGEST_KEY])
        assert line is not None
        if line["rest"].startswith("---"):
            break
        own = len(line["indent"]) + len(line["dash"] or "")
        if line["key"] and (own < indent or (own == indent and in_entry)):
            path.insert(0, line["key"])
        elif not line["dash"]:
            continue
        if line["dash"]:
            path.insert(0, ENTRY)
        indent, in_entry = len(line["indent"]), bool(line["dash"])
    return path


def _outer_line(text: str, end: int, indent: int, in_entry: bool) -> int:
    """The start of the last line before `end` that stands further left, or -1. A list may be flush with its key."""
    further_left = rf" {{0,{indent - 1}}}[^\s#]" if indent else "(?!)"
    outer = rf"(?:{further_left}| {{{indent}}}[^\s#-])" if in_entry else further_left
    pattern = re.compile(("\n" if "\n" in text else "\r") + outer)
    reach = 1 << 10
    while True:
        start = max(end - reach, 0)
        if matches := list(pattern.finditer(text, start, end)):
            return matches[-1].start() + 1
        if not start:
            return 0 if end and re.match(outer, text) else -1
        end, reach = start + indent + 2, reach * 4


def json_cursor(source: Source, offset: int, *, by_line: bool) -> Cursor | None:
    text = source.text
    found = _JSON_TYPED.search(source.before(offset)[-80:].rpartition('":')[2].lstrip(" "))
    typed = found[0].lstrip(" ") if found else ""
    levels, last = _open_levels(text, source.line_start(offset) if by_line else 0, offset - len(typed))
    if not levels or levels[-1].step == ENTRY or last not in ("{", ",", ":"):
        return None
    *outer, level = levels
    later = re.split(r"[{}\[]", text[offset : offset + _SIBLING_CHARACTERS], maxsplit=1)[0]
    path = [around.step for around in outer if around.step is not None]
    key = level.step if isinstance(level.step, str) else None
    return Cursor(path, key, typed, level.keys | set(_JSON_KEY.findall(later)))


class _Level:
    """An object or array that is still open."""

    def __init__(self, step: str | int | None) -> None:
        self.step = step  # The key or entry being written; None between two keys.
        self.keys: set[str] = set()


def _open_levels(text: str, start: int, end: int) -> tuple[list[_Level], str]:
    """With the last token."""
    levels: list[_Level] = []
    last = ""
    for token in _JSON_TOKEN.findall(text, start, end):
        if token in ("{", "["):
            levels.append(_Level(None if token == "{" else ENTRY))
        elif token in ("}", "]"):
            del levels[-1:]
        elif token == ":" and levels:
            levels[-1].step = key = last.strip('"')
            levels[-1].keys.add(key)
        elif token == "," and levels and levels[-1].step != ENTRY:
            levels[-1].step = None
        last = token
    return levels, last
