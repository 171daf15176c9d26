"""Decision records: when the options stand outside their section, and a reason with no choice to belong to."""

from __future__ import annotations

import re

from thoughtlint.reading.dialect import Dialect
from thoughtlint.reading.model import ItemList, Phase
from thoughtlint.text.patterns import lazy

_LINK = lazy(r"\]\(|\]\[|https?://")


class MadrDialect(Dialect):
    def read_body(self, phase: Phase) -> None:
        super().read_body(phase)
        absent = {spec.name for spec in phase.absent}
        phase.absent = [spec for spec in phase.absent if spec.within not in absent]
        for found in phase.lists.values():
            if _goes_on_elsewhere(found, phase):
                found.most, found.sure = max(found.most, found.spec.at_least), False


def _goes_on_elsewhere(found: ItemList, phase: Phase) -> bool:
    if not found.items:
        return _LINK.search(phase.text) is not None  # "The same as in [record 12](…)"
    first = found.items[0]
    if not first.prefix or phase.passage is None:
        return False
    second = re.compile(rf"\W*{re.escape(first.prefix)} ?#?2\b", re.I)
    later_headings = (line.shown for line in phase.passage.rest if line.level)
    return any(map(second.match, later_headings))
