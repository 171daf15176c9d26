"""Decision records."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.model.findings import Finding
from thoughtlint.protocols.madr.record import DecisionRecord
from thoughtlint.rules.base import also
from thoughtlint.rules.lists import options_few, short_list


@also(options_few)
def no_other_option(record: DecisionRecord) -> Iterator[Finding]:
    if lone := record.choice_as_only_alternative:
        yield short_list(*lone, 1)
