"""The cheap scan for decision records."""

from collections.abc import Iterable

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.reading.markdown.scan import SignScan


class RecordScan(SignScan):
    def telling_names(self, spec: PhaseSpec) -> Iterable[str]:
        """Any heading that mentions options may stand for their list."""
        stems = self.grammar.words["options"] if spec.lists else ()
        return (*super().telling_names(spec), *(stem.removesuffix("*") for stem in stems))


SCAN = RecordScan
