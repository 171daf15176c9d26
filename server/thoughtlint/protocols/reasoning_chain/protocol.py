"""Reasoning chains: their stages, from a line of Markdown or from a chain file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context
from thoughtlint.model.header import Header, Naming, Passage, Role
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.reasoning_chain.chain import (
    ADAPTER,
    ANALYSIS,
    CYCLE,
    EARLY_EXIT,
    GATE,
    PARALLEL,
    Chain,
    Stage,
    analysis_named,
)
from thoughtlint.protocols.reasoning_chain.chain_file import read_chain_file
from thoughtlint.protocols.reasoning_chain.instructions import own_instructions
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.rules import flow, shape
from thoughtlint.protocols.reasoning_chain.templates import chain_line, chain_value
from thoughtlint.reading.markdown.headers import Title
from thoughtlint.reading.markdown.page import Page
from thoughtlint.reading.markdown.reuse import remembered
from thoughtlint.rules import matrix
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import name_key
from thoughtlint.writing.catalogue import Template, slug, spelt_in

_PIECE = lazy(r"(?:(?!→|->|=>).)+")
_SIDE = lazy(r"[^+∥‖|&]+")
_OTHER_STAGE = lazy(r"(validation|routing|synthesizing|bifurcating|output|domain)?(gate|adapter|merge|research)(?:er)?")
# The labels that make a section a cycle, or an early exit.
_TELLING_LABELS = {
    "counterclaim": CYCLE,
    "resolutiontype": CYCLE,
    "attacksurfaceassessment": EARLY_EXIT,
    "cycleresult": EARLY_EXIT,
}


class ReasoningChain(Protocol):
    rules = rules_in(shape, flow, matrix)
    usual_formats = (Format.YAML, Format.MARKDOWN)

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        lead = "|".join(map(re.escape, grammar.words["chain"]))
        self._line = re.compile(
            rf"\W{{0,8}}(?:{lead})[*_]{{0,3}}(?: ?\((?P<name>[^()]{{1,40}})\))?[*_]{{0,3}}:[*_]{{0,3}}", re.I
        )

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        if title:
            return Header(Role.HEADING, line, title.whole, exact=False)
        if line.kind is not Kind.TEXT or line.label is None:
            return None
        if name := _TELLING_LABELS.get(line.label.key):
            return Header(Role.LABEL, line, line.label.name, self.grammar.phases[name])
        return Header(Role.LINE, line, line.label.name) if self._chain(line) else None

    def _chain(self, line: Line) -> Chain | None:
        if (match := self._line.match(line.text, line.content_at)) is None or len(line.text) > 400:
            return None
        stages = []
        for piece in _PIECE.finditer(line.text, match.end()):
            start = piece.start() + piece[0].startswith(">")
            sides = [self._stage(line, *side.span()) for side in _SIDE.finditer(line.text, start, piece.end())]
            known = [side for side in sides if side]
            if not known or len(known) < len(sides):
                return None
            stages.append(known[0] if len(known) == 1 else _in_parallel(known))
        chain = Chain(self.grammar, line.span, stages)
        chain.name = line.value(*match.span("name")) if match["name"] else None
        return chain if len(chain.analyses) > 1 else None

    def _stage(self, line: Line, start: int, end: int) -> Stage | None:
        written = re.search(r"[^\W_](?:.*[^\W_])?", line.text[start:end])
        if written is None:
            return None
        span, key = line.part(start + written.start(), start + written.end()), name_key(written[0])
        if analysis := analysis_named(key, self.grammar):
            return Stage(ANALYSIS, analysis, span)
        if other := _OTHER_STAGE.fullmatch(key):
            return Stage(other[2], other[1] if other[1] and other[2] in (GATE, ADAPTER) else "", span)
        return None

    def read(self, page: Page) -> list[Subject]:
        headers = page.headers
        found: list[Subject] = []
        cycles: list[Phase] = []
        heading, attacked = None, False
        for header in headers:
            if header.role is Role.LINE and (chain := self._chain(header.line)):
                found.append(chain)
            elif header.role is Role.HEADING:
                if heading and attacked:
                    cycles.append(self._cycle(heading, header, page))
                heading, attacked = header, False
            else:
                attacked = True
        if heading and attacked:
            cycles.append(self._cycle(heading, None, page))
        declared = page.is_declared
        if not declared and not any(map(_is_cycle, cycles)):
            return found
        cycles = [cycle for cycle in cycles if (declared or len(cycle.fields) > 1) and not _sums_up(cycle)]
        return [*found, *self.runs(cycles, page)]

    def _cycle(self, heading: Header, stop: Header | None, page: Page) -> Phase:
        return remembered(heading, stop, page.sections, lambda lines: self._read_cycle(self.passage(heading, lines)))

    def _read_cycle(self, passage: Passage) -> Phase:
        keys = {line.label.key for line in passage.lines if line.kind is Kind.TEXT and line.label}
        is_full = "counterclaim" in keys or (
            "attacksurfaceassessment" not in keys and keys & {"response", "resolutiontype"}
        )
        phase = self.read_phase(passage, self.grammar.phases[CYCLE if is_full else EARLY_EXIT])
        phase.naming = Naming.KNOWN
        return phase

    def split(self, phases: list[Phase], context: Context) -> Iterator[list[Phase]]:
        return ([phase] for phase in phases)

    def read_data(self, node: Node, key: str, context: Context) -> list[Subject] | None:

        return read_chain_file(self.grammar, node, key)

    def markdown_templates(self, size: int | None, run: Run | None, before: int | None) -> Iterable[Template]:
        yield from super().markdown_templates(size, run, before)
        for name, chain in numbers_of(self.grammar).chains.items():
            yield Template(
                slug(name), name, f"The {name} {chain.kind}, as one line.", partial(chain_line, self.grammar, name)
            )

    def data_templates(self, format: Format, size: int | None, run: Run | None) -> Iterable[Template]:
        for name, chain in numbers_of(self.grammar).chains.items():
            summary = f"The {name} {chain.kind}: {' → '.join(chain.stages)}."
            yield Template(
                slug(name), name, summary, partial(spelt_in, format, chain_value(self.grammar, name)), whole=True
            )

    def instructions(self) -> Iterator[Instruction]:
        return own_instructions(self.grammar)

    def new_run(self, size: int | None = None) -> list[DuePhase]:
        return [DuePhase(self.grammar.phases[CYCLE])]


def _in_parallel(branches: list[Stage]) -> Stage:
    stage = Stage(PARALLEL, "", branches[0].span.through(branches[-1].span))
    stage.branches = branches
    return stage


def _sums_up(phase: Phase) -> bool:
    """A conclusion and a result, with no attack and no early exit, are the verdict on the cycles above."""
    attacked = phase.spec.name == CYCLE or "Attack surface assessment" in phase.fields
    return not attacked and "earlyexit" not in name_key(phase.text)


def _is_cycle(phase: Phase) -> bool:
    labelled = {name for name, field in phase.fields.items() if field.exact}
    return "Counter-claim" in labelled and bool(labelled & {"Resolution type", "Cycle result"})


PROTOCOL = ReasoningChain
