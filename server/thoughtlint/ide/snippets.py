"""A template as an editor's snippet: each placeholder becomes a tab stop, and all else stays text."""

import re
from collections.abc import Container
from functools import lru_cache

from thoughtlint.reading.body.placeholders import find_placeholders
from thoughtlint.text.patterns import lazy
from thoughtlint.writing.drafts import A_NUMBER

_LONGEST_CHOICE = 30
_NUMBERED = lazy(r"\d{1,4}[.)] ")
_IN_CHOICE = r"[,|\\]"


def _escaped(text: str, special: str = r"[$}\\]") -> str:
    return re.sub(special, r"\\\g<0>", text)


def choices_of(placeholder: str) -> list[str]:
    """The values of `[TODO: a / b]`, or nothing where the hint is no choice."""
    values = placeholder[:-1].partition(":")[2].strip().split(" / ")
    return values if len(values) > 1 and all(0 < len(value) <= _LONGEST_CHOICE for value in values) else []


def _identity(template: str, start: int, end: int, earlier: Container[object]) -> object:
    """What is typed once: a named row that stands in two tables, and a numbered title that heads its answer too."""
    row = template[template.rfind("\n", 0, start) + 1 : end].lstrip()
    if _NUMBERED.fullmatch(row, 0, len(row) - (end - start)):
        return row if row not in earlier or template.startswith(":", end) else start
    return row if row.startswith("| ") and not row.startswith("| [") else start


@lru_cache(maxsize=128)
def to_snippet(template: str) -> str:
    parts, position = [], 0
    numbers: dict[object, int] = {}
    for match in find_placeholders(template):
        start, end = match.span()
        number = numbers.setdefault(_identity(template, start, end, numbers), len(numbers) + 1)
        values = choices_of(match[0])
        is_quoted = template[start - 1 : start] == template[end : end + 1] == '"'
        if is_quoted and (values == ["true", "false"] or match[0].endswith(f"{A_NUMBER}]")):
            start, end = start - 1, end + 1  # So that typing replaces the quotes too.
        if values:
            # The placeholder comes first, or an editor would tick a check that nobody has made.
            stop = f"|{','.join(_escaped(value, _IN_CHOICE) for value in (template[start:end], *values))}|"
        else:
            stop = f":{_escaped(template[start:end])}"
        parts += [_escaped(template[position:start]), f"${{{number}{stop}}}"]
        position = end
    return "".join([*parts, _escaped(template[position:])])
