"""The cheap scan for deep reasoning."""

from collections.abc import Iterable

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.reading.markdown.scan import Cues, SignScan, Skeleton


def bold_names(spec: PhaseSpec) -> list[str]:
    """What a bold line opens with, where it is sure to be the phase's title."""
    return [spec.title, *(f"{spec.name} {alias}" if spec.name[-1].isdigit() else alias for alias in spec.aliases)]


class TitleScan(SignScan):
    def cues_of(self, spec: PhaseSpec, cues: Cues) -> list[str]:
        return super().cues_of(spec, cues) + cues.opening(bold_names(spec))

    def telling_names(self, spec: PhaseSpec) -> Iterable[str]:
        """Its phases' short names ("Summary", "Phase 1") are in every plan."""
        return (spec.title, *spec.aliases)

    def letters_of(self, skeleton: Skeleton) -> str:
        return skeleton.headings + skeleton.labels


SCAN = TitleScan
