"""One thing that completion offers."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto

from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key, words

LONGEST_PREAMBLE = 2000  # A file with more than this is not "empty", whatever it holds.
WIDEST_RANGE = 10  # Of numbers that are offered one by one.


class SuggestionKind(Enum):
    TEMPLATE = auto()
    KEY = auto()
    VALUE = auto()


class Suggestion(NamedTuple):
    """`text` replaces the range. It may hold placeholders, and its later lines count from the line's indentation."""

    label: str
    text: str
    start: int
    end: int
    kind: SuggestionKind = SuggestionKind.VALUE
    detail: str = ""
    is_due: bool = False


def begins(typed: str, *names: str) -> bool:
    """Whether what was typed is the start of a name, or of the name from one of its words on."""
    key = name_key(typed)
    return not key or any(
        "".join(parts[at:]).startswith(key) for parts in map(words, names) for at in range(len(parts) or 1)
    )


def value_suggestions(
    values: Iterable[str], typed: str, offset: int, details: Mapping[str, str] = {}
) -> list[Suggestion]:
    start = offset - len(typed)
    return [
        Suggestion(value, value, start, offset, detail=details.get(value, ""))
        for value in values
        if begins(typed, value)
    ]


def spaced(suggestions: list[Suggestion], before: str) -> list[Suggestion]:
    gap = " " * before.endswith((":", "|", "*"))
    return [suggestion._replace(text=gap + suggestion.text) for suggestion in suggestions]


def line_above(source: Source, offset: int) -> str:
    number = source.line_of(offset)
    above = (source.line(earlier).strip() for earlier in range(number - 1, max(number - 5, -1), -1))
    return next((line for line in above if line and not line.startswith(("```", "~~~"))), "")
