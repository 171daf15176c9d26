"""A file's records: each line of JSON Lines, or the whole of a JSON file."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from thoughtlint.transcripts.model import Record

_decode = json.JSONDecoder(strict=False).raw_decode


def value_of(raw: str) -> Any:
    """None for what is not a JSON object or list, as when it is cut off."""
    try:
        value = _decode(raw, 0 if raw[:1] == "{" else len(raw) - len(raw.lstrip()))[0]
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, (dict, list)) else None


def records_of(lines: Iterable[str]) -> Iterator[Record]:
    for number, raw in enumerate(lines):
        if (value := value_of(raw)) is not None:
            yield Record(value, raw, number)
