"""The cheap scan for deep reasoning."""

from collections.abc import Iterable

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.reading.markdown.scan import Cues, SignScan, Skeleton


def bold_names(spec: PhaseSpec) -> list[str]:
    """What a bold line opens with, where it is sure to be the phase's title."""
    return [spec.title, *(f"{spec.name} {alias}" if spec.name[-1].isdigit() else alias for alias in spec.aliases)]


class TitleScan(SignScan):
    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        for spec, own in self._cues.items():
            own += cues.opening(bold_names(spec))

    def telling_names(self, spec: PhaseSpec) -> Iterable[str]:
        """Its phases' short names ("Summary", "Phase 1") are in every plan."""
        return (spec.title, *spec.aliases)

    def _present(self, skeleton: Skeleton) -> list[PhaseSpec]:
        return super()._present(skeleton._replace(headings=skeleton.headings + skeleton.labels))


SCAN = TitleScan
