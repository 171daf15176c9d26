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

    def is_worth_parsing(self, text: str) -> bool:
        skeleton = self._cues.skeleton(text)
        return any(scan.suspects(skeleton) and not scan.clears(skeleton) for scan in self._scans)

    def suspects(self, text: str) -> list[Grammar]:
        skeleton = self._cues.skeleton(text)
        return [scan.grammar for scan in self._scans if scan.suspects(skeleton)]

    def suspects_after_edit(self, lines: str, known: Container[Grammar] = ()) -> list[Grammar]:
        """Those that a text might have come to hold, now that these whole lines are part of it."""
        skeleton = self._cues.skeleton(lines)
        return [scan.grammar for scan in self._scans if scan.grammar not in known and scan.has_trace(skeleton)]


def _scan_class(grammar: Grammar) -> type[GrammarScan] | None:
    module = package_module(grammar.base, "scan")
    return module.SCAN if module else _BY_MARKER.get(grammar.marker)


@lru_cache(maxsize=16)
def scan_for(grammars: tuple[Grammar, ...]) -> Scan:
    return Scan(grammars)
