"""The cheap scan, which tells which protocols a Markdown text might hold before anything is parsed."""

from collections.abc import Container
from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.packages import package_module
from thoughtlint.reading.markdown.scan import BlockScan, Cues, GrammarScan, SignScan

_BY_MARKER: dict[str, type[GrammarScan]] = {"heading": SignScan, "label": SignScan, "block": BlockScan}


class Scan:
    """For one set of grammars. Tables have a scan of their own."""

    def __init__(self, grammars: tuple[Grammar, ...]) -> None:
        self._cues = Cues(grammars)
        self._scans = [kind(grammar, self._cues) for grammar in grammars if (kind := _scan_class(grammar))]
        self._last: tuple[str | None, list[tuple[GrammarScan, bool]]] = None, []

    def _look_at(self, text: str) -> list[tuple[GrammarScan, bool]]:
        """Each scan that suspects the text, and whether it then clears it."""
        last, found = self._last  # A text that is worth parsing is asked about again. A cache would hash every text.
        if text != last:
            skeleton = self._cues.skeleton(text)
            found = [(scan, scan.clears(skeleton)) for scan in self._scans if scan.suspects(skeleton)]
            self._last = text, found
        return found

    def is_worth_parsing(self, text: str, name: str = "") -> bool:
        return any(not is_cleared and scan.fits(name) for scan, is_cleared in self._look_at(text))

    def suspects(self, text: str) -> list[Grammar]:
        return [scan.grammar for scan, _ in self._look_at(text)]

    def suspects_after_edit(self, lines: str, known: Container[Grammar] = ()) -> list[Grammar]:
        """Those that a text might have come to hold, now that these whole lines are part of it."""
        skeleton = self._cues.skeleton(lines)
        return [scan.grammar for scan in self._scans if scan.grammar not in known and scan.has_trace(skeleton)]


def _scan_class(grammar: Grammar) -> type[GrammarScan] | None:
    module = package_module(grammar.base, "scan")
    return module.SCAN if module else _BY_MARKER.get(grammar.marker) if grammar.phases else None


@lru_cache(maxsize=16)
def scan_for(grammars: tuple[Grammar, ...]) -> Scan:
    return Scan(grammars)
