"""Sequential thinking: how complexity sets the phases that a run needs, and when a second pass is allowed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from thoughtlint.grammar.model import UNKNOWN, Grammar, PhaseSpec
from thoughtlint.reading.body.fields import first_number
from thoughtlint.reading.body.marks import leading_mark, mark_of, without_marks
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.markdown.blocks import BlockDialect
from thoughtlint.reading.model import Context, Form, Item, Mark, Phase, Requirement, Run, Subject
from thoughtlint.reading.protocols.sequential.complexity import depth_of as depth_of
from thoughtlint.reading.protocols.sequential.complexity import highest_complexity, read_verdict
from thoughtlint.reading.protocols.sequential.remedies import open_failures, unchecked
from thoughtlint.reading.protocols.sequential.validation import CHECKS, is_failure, read_validation
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.tree import Node
from thoughtlint.text.overlap import TooAlikeError
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import clauses, mentions, stems

ASSESSMENT, DECOMPOSE, REASON, VALIDATE, SYNTHESIZE = (
    "COMPLEXITY_ASSESSMENT",
    "DECOMPOSE",
    "REASON",
    "VALIDATE",
    "SYNTHESIZE",
)
DETECT, HYPOTHESIZE, VERIFY, CONTINUE = "DETECT", "HYPOTHESIZE", "VERIFY", "CONTINUE"
_COMMAND = lazy(
    r"(?:[\w.-]{1,40}@[\w.-]{1,60}:\S{0,80}\$|\$|PS [A-Z]:\S{0,80}>) (?!(?:per|is|are|of|and|or|in|for a|sign)\b)"
    r"(?:sudo )?[a-zA-Z./~][\w./-]*(?:\s|$)"
    r"|<(?:tool_call|tool_use|function_calls?|invoke)\b"
    r"|\[?(?i:tool[ _]call)(?:\]|\(|\s?:\s?"
    r"(?:[{\x1a]|[\w.-]{1,60}(?:[(\]]|$| [^a-z])|\w{1,30}_\w|(?i:bash|grep|read)\b))"
    r"|(?:[●⏺] )?(?:Bash|Read|Write|Edit|Grep|Glob|WebFetch|WebSearch)\(.*\)$"
)
_CONCLUSION = lazy(r"[,;.]\s(?:so|therefore|hence|thus)\b", re.I)
_HYPOTHESIS = lazy(r"\bH-?(\d{1,2})\b")
_HYPOTHESES = lazy(r"\bH-?\d{1,2}\b(?:(?:[,/&]|,? and| &) ?H-?\d{1,2}\b)*")
_CLAUSE_START = lazy(r"(?:^|[.;:] )[\W_]*$")


def has_failure(phase: Phase) -> bool:
    return any(map(is_failure, phase.items(CHECKS)))


def _stated_complexity(assessment: Phase | None, context: Context) -> Value | None:
    return (assessment.values.get("complexity") if assessment else None) or context.front_matter.get("complexity")


def commands_in(phase: Phase) -> list[Value]:
    """The lines of a block that run something."""
    lines = phase.passage.lines if phase.passage else []
    return [
        line.value(line.content_at)
        for line in lines
        if line.kind in (Kind.TEXT, Kind.INDENTED) and ">" not in line.margin and _COMMAND.match(line.content)
    ]


def weighs_options(entry: Item, grammar: Grammar) -> bool:
    """Whether a REASON entry shows an alternative, a contrast or a citation of the spec."""
    if has_placeholder(entry.text) or mentions(entry.text, grammar.words["contrast"]) or _picks_one(entry.text):
        return True
    if isinstance(entry.origin, Node):
        return bool(entry.origin.entries("trade_offs"))
    # Several lines, or several columns, are taken for options.
    return entry.text.count("|") > 2 if entry.form is Form.ROW else entry.text.count("\n") > 1


def _picks_one(text: str) -> bool:
    """`The queue expires, the table lasts, so the table`: the conclusion takes up one statement and drops another."""
    if (conclusion := _CONCLUSION.search(text)) is None:
        return False
    picked = stems(text[conclusion.end() :])
    statements = map(stems, clauses(text[: conclusion.start()]))
    return {picked.isdisjoint(statement) for statement in statements if len(statement) > 1} == {True, False}


def judged_hypotheses(verify: Phase) -> Iterator[Value]:
    """The number of each `Hn` that gets a verdict. `The page has no H4` gives none, nor does one called new."""
    verdicts = verify.grammar.words["verdict"]
    for line in verify.passage.lines if verify.passage else ():
        if line.kind is Kind.FENCED or mentions(line.text, ("new hypothes*", "(new)", "new:", "newly")):
            continue
        for group in _HYPOTHESES.finditer(line.text, line.content_at):
            before = line.text[max(line.content_at, group.start() - 40) : group.start()]
            opens_line = not before.strip("*_|[]x ") or not without_marks(before).strip("*_: ")
            is_judged = mentions(before[-15:] + line.text[group.end() : group.end() + 20], verdicts)
            if opens_line or (is_judged and _CLAUSE_START.search(before)):
                named = _HYPOTHESIS.finditer(line.text, *group.span())
                yield from (Value(str(int(match[1])), line.part(*match.span())) for match in named)


class ThinkingRun(Run):
    @cached_property
    def stated_complexity(self) -> Value | None:
        if self.record:
            return self.record.node.scalar("metadata", "complexity")
        return _stated_complexity(self.first(ASSESSMENT), self.context)

    @cached_property
    def complexity(self) -> float | None:
        stated = self.stated_complexity
        return first_number(stated.text) if stated and not stated.text.startswith("[") else None

    @property
    def depth(self) -> str:
        """By the number; with none, by the depth that the assessment names."""
        assessment = self.first(ASSESSMENT)
        if self.complexity is None and assessment and "depth" in assessment.values:
            return assessment.values["depth"].text
        return depth_of(self.grammar, self.complexity)

    @property
    def is_out_of_range(self) -> bool:
        return self.complexity is not None and not 1 <= self.complexity <= highest_complexity(self.grammar)

    @property
    def has_research(self) -> bool:
        return any(phase.spec.sequence for phase in self.phases)

    @property
    def _is_research_alone(self) -> bool:
        return self.has_research and all(phase.spec.sequence or not phase.spec.required for phase in self.phases)

    @property
    def variant(self) -> str:
        return "Research" if self._is_research_alone else "Direct" if self.depth == "none" else self.depth.capitalize()

    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        depth = self.depth
        if self.is_out_of_range:
            depth = "lightweight"  # The number is the fault; ask only for what any reading of it would need.
        if self.node and depth == "none":
            depth = "lightweight"
        names = self.grammar.numbers["depths"][depth]["requires"]
        if self._is_research_alone and depth not in ("deep", "exhaustive"):
            names = []
        research = [spec for spec in self.grammar.sequence("research") if spec.required and self.has_research]
        built_in = (DECOMPOSE, REASON, VALIDATE, SYNTHESIZE)
        # Phases that a team's grammar adds have no key in YAML or JSON.
        own = [spec for spec in self.grammar.sequence("") if spec.name not in built_in and not self.node]
        added = [spec for spec in own if names and (spec.required or self._meets(spec))]
        return frozenset([*(self.grammar.phases[name] for name in names), *research, *added])

    @cached_property
    def open_failures(self) -> list[Item] | None:
        """None where the checks are too alike to compare."""
        try:
            return list(open_failures(self))
        except TooAlikeError:
            return None

    @cached_property
    def unchecked(self) -> list[Requirement] | None:
        """None where the requirements are too alike to compare."""
        try:
            return list(unchecked(self.context.requirements, self.named(VALIDATE)))
        except TooAlikeError:
            return None

    @property
    def set_aside(self) -> Iterable[Phase]:
        seen, failed = set(), False
        for phase in self.phases:
            name = phase.spec.name
            second_pass = failed and name in (REASON, VALIDATE) and SYNTHESIZE not in seen
            if name in seen and not phase.spec.sequence and (second_pass or self.depth == "exhaustive"):
                yield phase
            if name == VALIDATE:
                failed = has_failure(phase)
            seen.add(name)


class SequentialDialect(BlockDialect):
    def block_run(self, phases: list[Phase], context: Context, node: Node | None) -> Run:
        return ThinkingRun(self.grammar, phases, context, node)

    def starts_run(self, phases: list[Phase], start: int, at: int, seen: set[PhaseSpec], context: Context) -> bool:
        spec = phases[at].spec
        if spec.name == ASSESSMENT or self.final not in seen:
            return spec.name == ASSESSMENT
        stated = _stated_complexity(phases[start], context)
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
        from thoughtlint.reading.protocols.sequential.pipeline import read_pipeline

        pipeline = read_pipeline(self.grammar, node, context.declared == self.grammar.name)
        return [pipeline] if pipeline else []

    def read_data_body(self, phase: Phase, node: Node) -> None:
        for check in phase.items(CHECKS):
            status = check.origin.scalar("status") if isinstance(check.origin, Node) else None
            mark = leading_mark(status.text.upper()) if status else None
            # The schema speaks of a status that is absent or wrong.
            check.mark = mark_of(mark["mark"]) if mark else Mark.PENDING
