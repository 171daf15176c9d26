"""Reads a chain that is one line of Markdown, such as `Pipeline (A-V-F): AS → AC + DF`."""

import re

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.stages import ADAPTER, ANALYSIS, GATE, PARALLEL, Stage
from thoughtlint.protocols.reasoning_chain.writers import LineWriter
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import name_key

_PIECE = lazy(r"(?:(?!→|->|=>).)+")
_SIDE = lazy(r"[^+∥‖|&]+")
_WORDS = lazy(r"[^\W_](?:.*[^\W_])?")
_OTHER_STAGE = lazy(r"(validation|routing|synthesizing|bifurcating|output|domain)?(gate|adapter|merge|research)(?:er)?")


class LineReader:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        lead = "|".join(map(re.escape, grammar.words["chain"]))
        self._label = re.compile(
            rf"\W{{0,8}}(?:{lead})[*_]{{0,3}}(?: ?\((?P<name>[^()]{{1,40}})\))?[*_]{{0,3}}:[*_]{{0,3}}", re.I
        )

    def read(self, line: Line) -> Chain | None:
        if (match := self._label.match(line.text, line.content_at)) is None or len(line.text) > 400:
            return None
        stages = []
        for piece in _PIECE.finditer(line.text, match.end()):
            start = piece.start() + piece[0].startswith(">")
            sides = [self._stage(line, *side.span()) for side in _SIDE.finditer(line.text, start, piece.end())]
            known = [side for side in sides if side]
            if not known or len(known) < len(sides):
                return None
            stages.append(Stage(PARALLEL, "", known[0].span.through(known[-1].span), known) if known[1:] else known[0])
        chain = Chain(self.grammar, line.span, stages, LineWriter(stages))
        chain.name = line.value(*match.span("name")) if match["name"] else None
        return chain if len(chain.analyses) > 1 else None

    def _stage(self, line: Line, start: int, end: int) -> Stage | None:
        if (written := _WORDS.search(line.text, start, end)) is None:
            return None
        span, key = line.part(*written.span()), name_key(written[0])
        if analysis := numbers_of(self.grammar).analysis_named(key):
            stage = Stage(ANALYSIS, analysis, span)
            stage.token = span
            return stage
        if other := _OTHER_STAGE.fullmatch(key):
            return Stage(other[2], other[1] if other[1] and other[2] in (GATE, ADAPTER) else "", span)
        return None
