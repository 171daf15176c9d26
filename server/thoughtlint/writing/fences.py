"""The code fence that a block may have to itself."""

from thoughtlint.model.run import Phase
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple

_OPENING = lazy(r" {0,3}(`{3,}|~{3,})[^`]*")
_CLOSING_BELOW = lazy(r"\s*[\r\n]( {0,3}(?:`{3,}|~{3,}))[ \t]*(?![^\r\n])")


class Fence(NamedTuple):
    start: int
    end: int
    opening: str
    closing: str


def fence_around(phase: Phase, source: Source) -> Fence | None:
    start = source.line_start(phase.extent.start)
    if phase.grammar.marker != "block" or not start:
        return None
    above = source.line_start(start - (2 if source.text.endswith("\r\n", 0, start) else 1))
    opening = _OPENING.fullmatch(source.text[above:start].rstrip())
    closing = _CLOSING_BELOW.match(source.text, source.line_end(phase.extent.end))
    if opening and closing and closing[1].lstrip().startswith(opening[1]):
        return Fence(above, closing.end(), opening[0], closing[1])
    return None
