"""The cheap scan for deep reasoning."""

from __future__ import annotations

from collections.abc import Iterable

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.reading.markdown.scan import SignScan


class TitleScan(SignScan):
    def telling_names(self, spec: PhaseSpec) -> Iterable[str]:
        """Its phases' short names ("Summary", "Phase 1") are in every plan."""
        return (spec.title, *spec.aliases)


SCAN = TitleScan
