"""RFC 3339 times."""

import re
from datetime import UTC, datetime

from thoughtlint.text.patterns import lazy

_RFC_3339 = lazy(r"\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(?:\.\d+)?(?:[Zz]|[+-]\d\d:\d\d)", re.A)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def instant(text: str) -> float | None:
    """Seconds since 1970, or None where the text is no time."""
    if not _RFC_3339.fullmatch(text):
        return None
    leap = text[17:19] == "60"
    try:
        moment = datetime.fromisoformat((text[:17] + "59" + text[19:] if leap else text).upper())
    except ValueError:
        return None
    return (moment - _EPOCH).total_seconds() + leap
