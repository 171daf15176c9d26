"""What a written value opens with, and the number in it."""

from collections.abc import Iterable

from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import name_key, words

_NUMBER = lazy(r"-?\d{1,9}(?:[.,]\d{1,9})?")


def starts_with_any(text: str, values: Iterable[str]) -> bool:
    """Whether the text opens with one of the values, in any case and with any dashes or emphasis."""
    written = words(text[:200])
    openings = {"".join(written[:count]) for count in range(1, min(len(written), 12) + 1)}
    return any(name_key(value) in openings or (not name_key(value) and value in text) for value in values)


def first_number(text: str) -> float | None:
    match = _NUMBER.search(text)
    return float(match[0].replace(",", ".")) if match else None


def every_number(text: str) -> list[float]:
    return [float(number.replace(",", ".")) for number in _NUMBER.findall(text)]
