"""The places that speak of one thing, such as an item and its entry in a later phase."""

from thoughtlint.engine.report import Report
from thoughtlint.ide.ids import Place, mention_at, places_of
from thoughtlint.ide.places import subjects_at
from thoughtlint.model.views import References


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


def places_at(report: Report, offset: int) -> list[Place]:
    """Where the thing at the offset is stated, and then where it is used."""
    mention = mention_at(report, offset)
    if mention and (mention.citation or any(mention.citations())):
        return places_of(mention)
    if found := references_at(report, offset):
        return [Place(found.origin, is_definition=True), *map(Place, found.uses)]
    return places_of(mention) if mention else []


def definitions(report: Report, offset: int) -> list[Place]:
    """From a use, where it was stated; from there, its uses. So one key goes back and forth."""
    if links := [link for subject in report.subjects if (link := subject.link(offset))]:
        return [Place(link, link.file, is_definition=True) for link in links]
    places = places_at(report, offset)
    is_there = any(defines and file is None and span.touches(offset) for span, file, defines in places)
    return [place for place in places if place.is_definition is not is_there]
