"""Sequential thinking: how complexity sets the phases that a run needs, and when a second pass is allowed."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain, islice, takewhile
from operator import is_not
from typing import Any

from thoughtlint.grammar.builtin import builtin
from thoughtlint.grammar.model import UNKNOWN, Grammar, PhaseSpec
from thoughtlint.model.context import Context, Requirement
from thoughtlint.model.items import Mark
from thoughtlint.model.run import DuePhase, Phase, Prefill
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.blocks import BlockProtocol
from thoughtlint.protocols.sequential_thinking.checked import requirements_in_text
from thoughtlint.protocols.sequential_thinking.complexity import depth_of as depth_of
from thoughtlint.protocols.sequential_thinking.complexity import read_verdict
from thoughtlint.protocols.sequential_thinking.instructions import own_instructions
from thoughtlint.protocols.sequential_thinking.numbers import numbers_of
from thoughtlint.protocols.sequential_thinking.pipeline import read_pipeline
from thoughtlint.protocols.sequential_thinking.requirements import read_requirements
from thoughtlint.protocols.sequential_thinking.rules import conclusions, decomposition, research, validation
from thoughtlint.protocols.sequential_thinking.run import (
    ASSESSMENT,
    DECOMPOSE,
    DETECT,
    VALIDATE,
    ThinkingRun,
    stated_complexity,
)
from thoughtlint.protocols.sequential_thinking.validation import CHECKS, read_validation
from thoughtlint.reading.body.marks import leading_mark, mark_of
from thoughtlint.reading.markdown.page import Page
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.syntax.tree import Node
from thoughtlint.text.values import first_number
from thoughtlint.writing.new_run import whole_run

_PREAMBLE = 100  # The lines that are searched for requirements, at each keystroke.


class SequentialThinking(BlockProtocol):
    run_class = ThinkingRun
    rules = rules_in(conclusions, decomposition, research, validation)

    def read(self, page: Page) -> list[Subject]:
        requirements, failures = read_requirements(self.grammar, page.context)
        if requirements := requirements or _stated_above(page):
            page = page._replace(context=page.context._replace(requirements=requirements))
        runs = super().read(page)
        return runs and [*runs, *failures]

    def starts_run(self, phases: list[Phase], start: int, at: int, seen: set[PhaseSpec], context: Context) -> bool:
        spec = phases[at].spec
        if spec.name == ASSESSMENT or self.final not in seen:
            return spec.name == ASSESSMENT
        stated = stated_complexity(phases[start], context)
        if depth_of(self.grammar, first_number(stated.text) if stated else None) == "exhaustive":
            return False
        if spec.name == DECOMPOSE and spec in seen:
            return True
        if spec.sequence:
            return not any(earlier.sequence for earlier in seen) or spec.name == DETECT
        return (spec.name == DECOMPOSE or spec is UNKNOWN) and at + 1 < len(phases) and phases[at + 1].spec in seen

    def read_body(self, phase: Phase) -> None:
        if phase.spec.name == VALIDATE:
            read_validation(phase)
            return
        super().read_body(phase)
        if phase.spec.name == ASSESSMENT:
            read_verdict(phase)

    def read_around(self, node: Node, context: Context) -> list[Subject]:
        pipeline = read_pipeline(self.grammar, node, context.declared == self.grammar.name)
        return [pipeline] if pipeline else []

    def named_runs(self, node: Node, key: str) -> Collection[str]:
        """Traces may be keyed by their step."""
        return node.lookup.keys() - {"metadata"} if key.endswith("traces") else ()

    def read_data_body(self, phase: Phase, node: Node) -> None:
        for entry in phase.items("entries"):
            entry.has_alternatives = isinstance(entry.origin, Node) and bool(entry.origin.entries("trade_offs"))
        for check in phase.items(CHECKS):
            status = check.origin.scalar("status") if isinstance(check.origin, Node) else None
            mark = leading_mark(status.text.upper()) if status else None
            # The schema speaks of a status that is absent or wrong.
            check.mark = mark_of(mark["mark"]) if mark else Mark.PENDING

    def new_run(self, size: int | None = None) -> list[DuePhase]:
        if size is None and not _demands_research(self.grammar):
            return super().new_run()
        return whole_run(self.grammar, _at_depth(self.grammar, depth_of(self.grammar, size)))

    def new_value(self, size: int | None) -> Any:
        if size is None:
            return super().new_value(None)
        # A mapping has no room for a second pass, and a trace is never without its first and last phases.
        return super().new_value(min(max(size, 3), 5)) | {"metadata": {"complexity": size}}

    def prefill(self, size: int | None = None) -> Prefill:
        if size is None:
            return Prefill()
        return Prefill({"Assessment": f"Complexity {size} → {depth_of(self.grammar, size).capitalize()}"})

    def instructions(self) -> Iterator[Instruction]:
        return own_instructions(self.grammar)


def _stated_above(page: Page) -> tuple[Requirement, ...]:
    """The requirements that stand above a lone run. Several runs may share them out."""
    if not page.headers:
        return ()
    lines = islice(chain.from_iterable(section.lines for section in page.sections), _PREAMBLE)
    found = requirements_in_text(tuple(takewhile(partial(is_not, page.headers[0].line), lines)))
    has_several = found and sum(header.spec.name == DECOMPOSE for header in page.headers) > 1
    return () if has_several else found


def _demands_research(grammar: Grammar) -> bool:
    return any(spec.demanded for spec in grammar.sequence("research"))


def _at_depth(grammar: Grammar, depth: str) -> list[PhaseSpec]:
    names, main = numbers_of(grammar).depths[depth].requires, grammar.sequence("")
    added = [spec for spec in main if names and spec.required and spec.name not in builtin(grammar.base).phases]
    added += [spec for spec in main if names and spec.demanded and spec.name != ASSESSMENT]
    needed = [spec for spec in main if spec.name in names or spec in added]
    research = grammar.sequence("research") if depth == "deep" or (names and _demands_research(grammar)) else []
    second_pass = needed[:-1][1:3] if depth == "exhaustive" else []
    return [grammar.phases[ASSESSMENT], *research, *needed[:-1], *second_pass, *needed[-1:]]


PROTOCOL = SequentialThinking
