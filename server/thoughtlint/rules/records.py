"""Decision records."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.reading.protocols.madr import DecisionRecord
from thoughtlint.rules.base import Finding, also
from thoughtlint.rules.lists import short_list


@also("options-few", DecisionRecord)
def no_other_option(record: DecisionRecord) -> Iterator[Finding]:
    if lone := record.choice_as_only_alternative:
        yield short_list(*lone, 1)
