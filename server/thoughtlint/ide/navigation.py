"""The places that speak of one thing, such as an item and its entry in a later phase."""

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import subjects_at
from thoughtlint.model.views import References
from thoughtlint.text.span import Span


def references_at(report: Report, offset: int) -> References | None:
    """Of several that the offset is on, the one with the narrowest place there."""
    every = [found for subject in subjects_at(report, offset) for found in subject.references()]
    touched = [
        (span.end - span.start, at)
        for at, found in enumerate(every)
        for span in (found.origin, *found.uses)
        if span.touches(offset)
    ]
    return every[min(touched)[1]] if touched else None


def definitions(report: Report, offset: int) -> list[Span]:
    """From a use, where it was stated; from there, its uses. So one key goes back and forth."""
    if (found := references_at(report, offset)) is None:
        return []
    return found.uses if found.origin.touches(offset) else [found.origin]
