"""A matrix's template in which no criterion has been named."""

from thoughtlint.reading.body.filler import hint, is_filler
from thoughtlint.text.patterns import lazy

_WEIGHTED_LABEL = lazy(r"\|([^|\n(]{1,80})\(\d{1,3}%\)")


def is_blank_header(row: str) -> bool:
    """`| Option | TBD (60%) | TBD (40%) | Total |`. It shows a matrix, though there is no score below it."""
    labels = _WEIGHTED_LABEL.findall(row)
    return len(labels) > 1 and all(is_filler(label, hint("criterion")) for label in labels)
