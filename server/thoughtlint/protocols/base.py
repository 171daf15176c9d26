"""What a protocol may do beyond its grammar. Every member has a default, so a grammar needs no Python."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from thoughtlint.grammar.model import UNKNOWN, Grammar, PhaseSpec
from thoughtlint.model.context import Context
from thoughtlint.model.header import Header, Passage
from thoughtlint.model.ids import RunFile, RunIds
from thoughtlint.model.record import Record
from thoughtlint.model.run import DuePhase, Phase, Prefill, Run
from thoughtlint.model.subject import Subject
from thoughtlint.reading.body.coverage import trace_coverage
from thoughtlint.reading.body.unfilled import unfilled_parts
from thoughtlint.reading.ids.coverage import by_citation
from thoughtlint.reading.markdown.headers import Title
from thoughtlint.reading.markdown.markers import marker_of
from thoughtlint.reading.markdown.page import Page
from thoughtlint.reading.markdown.phases import passage_of, read_body, read_phase
from thoughtlint.reading.markdown.recognition import phase_headers, shows
from thoughtlint.reading.markdown.reuse import KeptRuns, remembered
from thoughtlint.reading.order import trace_order
from thoughtlint.rules.base import Instruction, Rule
from thoughtlint.rules.common import COMMON_RULES
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import Line
from thoughtlint.syntax.tree import Node
from thoughtlint.writing.catalogue import Template, phase_templates, value_templates
from thoughtlint.writing.data import run_value
from thoughtlint.writing.new_run import usual_phases, whole_run


class Protocol:
    """One serves one grammar in every document, so it keeps nothing of any."""

    rules: Sequence[Rule] = ()  # Beside those that serve every grammar.
    replaced_rules: Mapping[str, Rule] = {}  # By the name of a common rule, the one of its own that speaks instead.
    run_class: type[Run] = Run
    ids_class: type[RunIds] = RunIds
    usual_formats: Sequence[Format] = (Format.MARKDOWN,)  # In which `new` and `prompt` show it.
    expects_tables = False  # Beside its runs, a table is read as a scoring table on less evidence.
    reads_rest = True  # Whether the words of `Passage.rest` matter to it, beyond its headings and labels.
    lookahead = 1  # How many later phases `starts_run` looks at.
    consults: Sequence[str] = ()  # The grammars whose headers it needs in `Page.other_headers`.

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.marker = marker_of(grammar)

    @cached_property
    def every_rule(self) -> list[Rule]:
        return [*(rule for rule in COMMON_RULES if rule.name not in self.replaced_rules), *self.rules]

    # Phases in Markdown

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        """Asked once for each line, and again only when that line is edited."""
        return self.marker.read(line, title, label)

    def read(self, page: Page) -> list[Subject]:
        headers = self.select(page.headers)
        if not (page.is_declared or page.context.part_of == self.grammar.name or self.recognises(headers, page)):
            return []
        return [*self.runs(self.phases(headers, page), page)]

    def select(self, headers: list[Header]) -> list[Header]:
        """Those that do start phases."""
        return phase_headers(self.grammar, headers)

    def recognises(self, headers: list[Header], page: Page) -> bool:
        return any(shows(sign, headers, partial(self.phase, page=page)) for sign in self.grammar.signs)

    def phases(self, headers: list[Header], page: Page) -> list[Phase]:
        return page.kept.phases.update(headers, page.sections, partial(self.phase, page=page))

    def phase(self, header: Header, stop: Header | None, page: Page) -> Phase:
        def read(lines: list[Line]) -> Phase:
            return self.read_phase(self.passage(header, lines))

        return remembered(header, stop, page.sections, read, reads_rest=self.reads_rest)

    def passage(self, header: Header, lines: list[Line]) -> Passage:
        """Which of the lines up to the next header are the phase's own."""
        return passage_of(header, lines)

    def read_phase(self, passage: Passage, spec: PhaseSpec | None = None) -> Phase:
        phase = read_phase(self.grammar, passage, spec)
        if not phase.empty:
            self.read_body(phase)
            phase.placeholders += unfilled_parts(phase)
        return phase

    def read_body(self, phase: Phase) -> None:
        read_body(phase)

    # Runs

    def runs(self, phases: list[Phase], page: Page) -> list[Run]:
        if page.kept.runs is None or page.kept.runs.context != page.context:
            page.kept.runs = KeptRuns(page.context, self.lookahead)
        return page.kept.runs.update(phases, self.split, self.read_run)

    def read_run(
        self, phases: list[Phase], context: Context, node: Node | None = None, record: Record | None = None
    ) -> Run:
        run = self.run_class(self.grammar, phases, context, node)
        run.record = record
        if self.grammar.files:
            # Headings are often translated or renamed, so only a declared file owes any.
            file = context.name.lower() if context.declared == self.grammar.name else None
            run.required = frozenset(spec for spec in run.required if spec.file.lower() == file)
        run.order, run.coverage = trace_order(run), list(trace_coverage(run))
        if self.grammar.traced:
            run.coverage = [by_citation(coverage, self.grammar) for coverage in run.coverage]
        return run

    def read_ids(self, files: Sequence[RunFile], unread: Mapping[str, str], *, is_declared: bool) -> RunIds:
        return self.ids_class(self.grammar, files, unread, is_declared=is_declared)

    def beside(self, own: Sequence[Subject], others: Sequence[Subject]) -> Sequence[Subject]:
        """Its tables, once it is known what else the document holds."""
        return own

    def is_unmistakable(self, run: Run) -> bool:
        """Whether it is a run even inside a declared run of another protocol, where headings and labels are text."""
        return self.grammar.marker == "block"

    def split(self, phases: list[Phase], context: Context) -> Iterator[list[Phase]]:
        start = 0
        seen: set[PhaseSpec] = set()
        for at, phase in enumerate(phases):
            if at and self.starts_run(phases, start, at, seen, context):
                yield phases[start:at]
                start, seen = at, set()
            seen.add(phase.spec)
        if phases:
            yield phases[start:]

    def starts_run(self, phases: list[Phase], start: int, at: int, seen: set[PhaseSpec], context: Context) -> bool:
        """Whether `phases[at]` opens a new run. The run so far began at `start`, and has `seen`."""
        spec = phases[at].spec
        if spec not in self.openers:
            return False
        next_repeats = at + 1 < len(phases) and phases[at + 1].spec in seen and phases[at + 1].spec is not spec
        if self.final in seen and spec is not self.final:
            return (spec in seen or next_repeats) and not self._closes_run(phases, at)
        in_series = spec.repeats or self.grammar.loop_of(spec) is not None
        return spec in seen and not in_series and (next_repeats or spec is self.final)

    def _closes_run(self, phases: list[Phase], at: int) -> bool:
        """A first phase may have a common name, such as Summary. Alone after a run, it is no sign of another."""
        phase, earlier = phases[at], phases[at - 1].passage
        if self.grammar.marker == "block" or not (phase.passage and earlier):
            return False
        if phase.empty or phase.numbers or phase.spec.repeats or self.grammar.loop_of(phase.spec):
            return False
        level = phase.passage.header.line.level or 7
        has_own_title = any(0 < line.level < level for line in earlier.rest)
        goes_on = at + 1 < len(phases) and phase.spec.position < phases[at + 1].spec.position <= self.final.position
        return not has_own_title and not goes_on

    @cached_property
    def openers(self) -> set[PhaseSpec]:
        main = self.grammar.sequence("")
        first = next((at for at, spec in enumerate(main) if spec.required), 0)
        return set(main[: first + 1])

    @cached_property
    def final(self) -> PhaseSpec:
        return next((spec for spec in reversed(self.grammar.sequence("")) if spec.required), UNKNOWN)

    # YAML and JSON

    def read_data(self, node: Node, key: str, context: Context) -> list[Subject] | None:
        """The runs that this node is, or None where it is not ours. `key` is the key that it stands under.

        It is not asked where the grammar gives each phase a key of its own, since those runs are read for any grammar.
        """
        return None

    def read_around(self, node: Node, context: Context) -> list[Subject]:
        """What the protocol judges in a node that may hold runs further down."""
        return []

    def named_runs(self, node: Node, key: str) -> Collection[str]:
        """The keys of this mapping that only name runs, which count as standing under `key` itself."""
        return ()

    def read_data_body(self, phase: Phase, node: Node) -> None:
        """What the protocol reads from a phase's mapping, beyond the grammar's keys."""

    # Templates and instructions

    def templates(
        self, format: Format, size: int | None = None, run: Run | None = None, before: int | None = None
    ) -> list[Template]:
        """The whole run comes first. Nothing, where the protocol has no form in this format.

        `size` is that of the grammar's size flag. Parts are filled from `run`, as if they stood at the offset `before`.
        """
        if format is Format.MARKDOWN:
            return list(self.markdown_templates(size, run, before))
        return list(self.data_templates(format, size, run)) if self.grammar.data else []

    def markdown_templates(self, size: int | None, run: Run | None, before: int | None) -> Iterable[Template]:
        return phase_templates(self.grammar, self.new_run(size), self.prefill(size), run, before)

    def data_templates(self, format: Format, size: int | None, run: Run | None) -> Iterable[Template]:
        return value_templates(self.grammar, format, self.new_value(size), run)

    def new_run(self, size: int | None = None) -> list[DuePhase]:
        return whole_run(self.grammar, usual_phases(self.grammar))

    def new_value(self, size: int | None) -> Any:
        """A new run in YAML or JSON."""
        return run_value(self.grammar, self.new_run(size))

    def prefill(self, size: int | None = None) -> Prefill:
        """For a template that is filled from no run."""
        return Prefill()

    def guide(self) -> str:
        """What `thoughtlint prompt` says in place of the list of phases, where a run is not made of those."""
        return ""

    def instructions(self) -> Iterable[Instruction]:
        """What its own rules ask for, in `thoughtlint prompt`."""
        return ()


PROTOCOL = Protocol
