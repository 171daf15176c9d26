"""Reasoning chains, from a report, a line of Markdown or a chain file, and adversarial cycles."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context
from thoughtlint.model.header import Header, Role
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.reasoning_chain.chain_file import read_chain_file
from thoughtlint.protocols.reasoning_chain.chain_line import LineReader
from thoughtlint.protocols.reasoning_chain.chain_report import read_reports
from thoughtlint.protocols.reasoning_chain.cycles import CYCLE, TELLING_LABELS, CycleRun, read_cycles
from thoughtlint.protocols.reasoning_chain.instructions import own_guide, own_instructions
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.report_headings import is_set_off, stands_for_heading
from thoughtlint.protocols.reasoning_chain.report_templates import report_templates
from thoughtlint.protocols.reasoning_chain.rules import assumptions, claims, completeness, flow, shape
from thoughtlint.protocols.reasoning_chain.templates import chain_value
from thoughtlint.reading.markdown.headers import Title
from thoughtlint.reading.markdown.page import Page
from thoughtlint.rules import matrix
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.tree import Node
from thoughtlint.writing.catalogue import Template, slug, spelt_in


class ReasoningChain(Protocol):
    rules = rules_in(shape, flow, claims, assumptions, completeness, matrix)
    run_class = CycleRun

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self._lines = LineReader(grammar)

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        if title:
            return Header(Role.HEADING, line, title.whole, exact=False)
        if stands_for_heading(line):
            return Header(Role.TAGGED, line, line.value(line.content_at), exact=False)
        if line.kind is Kind.TEXT and line.label:
            if name := TELLING_LABELS.get(line.label.key):
                return Header(Role.LABEL, line, line.label.name, self.grammar.phases[name])
            if self._lines.read(line):
                return Header(Role.LINE, line, line.label.name)
        return Header(Role.TAGGED, line, line.value(line.content_at), exact=False) if is_set_off(line) else None

    def read(self, page: Page) -> list[Subject]:
        reports = read_reports(self.grammar, page)
        if reports:
            inside = {line for report in reports for line in report.lines}
            page = page._replace(headers=[header for header in page.headers if header.line not in inside])
        chains = (self._lines.read(header.line) for header in page.headers if header.role is Role.LINE)
        cycles = read_cycles(self, page)
        return [*reports, *filter(None, chains), *(self.runs(cycles, page) if cycles else ())]

    def split(self, phases: list[Phase], context: Context) -> Iterator[list[Phase]]:
        return ([phase] for phase in phases)

    def read_data(self, node: Node, key: str, context: Context) -> list[Subject] | None:
        return read_chain_file(self.grammar, node, key)

    def markdown_templates(self, size: int | None, run: Run | None, before: int | None) -> Iterable[Template]:
        yield from report_templates(self.grammar)
        yield from (template for template in super().markdown_templates(size, run, before) if not template.whole)

    def data_templates(self, format: Format, size: int | None, run: Run | None) -> Iterable[Template]:
        for name, chain in numbers_of(self.grammar).chains.items():
            summary = f"The {name} {chain.kind}: {' → '.join(chain.stages)}."
            yield Template(
                slug(name), name, summary, partial(spelt_in, format, chain_value(self.grammar, name)), whole=True
            )

    def guide(self) -> str:
        return own_guide(self.grammar)

    def instructions(self) -> Iterator[Instruction]:
        return own_instructions(self.grammar)

    def new_run(self, size: int | None = None) -> list[DuePhase]:
        return [DuePhase(self.grammar.phases[CYCLE])]


PROTOCOL = ReasoningChain
