"""The cheap scan for deep reasoning."""

from __future__ import annotations

from collections.abc import Iterable

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.reading.markdown.scan import Cues, SignScan, Skeleton
from thoughtlint.text.patterns import lazy

BOLD_TITLE = lazy(r"[^\w*|>\n-]{0,4}\*\*[^\w*\n]{0,4}([^*\n]{4,90}?)[.:]?\*\*[.:]?")
_BOLD_LINE = lazy(r"\n[^\n]{0,40}?\*\*[^\n]*")


class TitleScan(SignScan):
    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        self._letters = cues.letters

    def _present(self, skeleton: Skeleton) -> list[PhaseSpec]:
        """A title may be a bold line too."""
        bold = self._letters("".join(_BOLD_LINE.findall(skeleton.text))) if "**" in skeleton.text else ""
        return super()._present(skeleton._replace(headings=skeleton.headings + bold))

    def telling_names(self, spec: PhaseSpec) -> Iterable[str]:
        """Its phases' short names ("Summary", "Phase 1") are in every plan."""
        return (spec.title, *spec.aliases)


SCAN = TitleScan
