"""ReAct: where one episode ends and the next begins."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import zip_longest

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.context import Context
from thoughtlint.model.header import Header, Passage, Role
from thoughtlint.model.record import Record
from thoughtlint.model.run import DuePhase, Gap, Phase, Run
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.react import rules as own_rules
from thoughtlint.protocols.react.rules import action_repeated, failure_ignored
from thoughtlint.protocols.react.steps import ACTION, OBSERVATION, QUESTION, THOUGHT
from thoughtlint.reading.markdown.headers import COLONS, Title
from thoughtlint.reading.markdown.markers import LabelMarker
from thoughtlint.reading.markdown.page import Page
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.rules.fields import phase_empty
from thoughtlint.rules.structure import run_unfinished
from thoughtlint.syntax.line import Line
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import name_key
from thoughtlint.writing.new_run import whole_run

ANSWER = "Final Answer"
_BANNER = "> Entering new "
_STEP = [THOUGHT, ACTION, OBSERVATION]
_BROKEN_STEPS = ([THOUGHT, ACTION], [THOUGHT, OBSERVATION], [ACTION, OBSERVATION])
_ANSWER_CALL = lazy(r"""["'](?:action|name|tool)["']\s?:\s?["']final[ _]?answer["']""", re.I)
# A tool prints `Thought:` itself, so a model that goes straight on puts its own label on that line.
_INLINE_LABEL = lazy(r"(?:^|(?<=[.!?] ))(?:(?P<action>Action)|Final Answer|Answer|AI):")
_ITERATION = lazy(r"(?:iteration|step)?\s?#?(\d{1,9})", re.I)


def _is_unlabelled(gap: Gap, previous: Phase | None) -> bool:
    """Whether what seems absent only lacks a line of its own."""
    owed = [slot.spec.name for slot in gap.absent]
    if owed == [ACTION] and previous:
        label = _INLINE_LABEL.search(previous.text)
        return label is not None and bool(label["action"])
    if owed != [THOUGHT] or gap.before.numbers:
        return False
    # The prompt ends in `Thought:`, so the first thought is printed without it.
    return previous is None or (previous.spec.name == QUESTION and "\n" in previous.text)


class OtherAnswer(Header):
    """`Answer:` or `AI:`, which a tool's output or a chat's history may hold too."""

    __slots__ = ()


class React(Protocol):
    rules = rules_in(own_rules)

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self.marker = LabelMarker(grammar, needs_colon=True)  # Its names are common words.

    def read_run(
        self, phases: list[Phase], context: Context, node: Node | None = None, record: Record | None = None
    ) -> Run:
        run = super().read_run(phases, context, node, record)
        previous = dict(zip(phases[1:], phases, strict=False))
        run.order.gaps = [gap for gap in run.order.gaps if not _is_unlabelled(gap, previous.get(gap.before))]
        return run

    @cached_property
    def _other_answers(self) -> set[str]:
        return set(map(name_key, self.grammar.other_names(self.grammar.phases[ANSWER])))

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        header = super().header(line, title, label)
        if header and header.tag and (match := _ITERATION.fullmatch(header.tag.text)):
            header.number, header.tag = Value(match[1], header.tag.span.part(*match.span(1))), None
        if header is None and label and label["separator"] in COLONS and name_key(label["name"]) in self._other_answers:
            header = OtherAnswer(Role.LABEL, line, line.value(*label.span("name")), self.grammar.phases[ANSWER])
            header.body_at = label.end()
        return header

    def select(self, headers: list[Header]) -> list[Header]:
        kept: list[Header] = []
        for header, following in zip_longest(headers, headers[1:]):
            if not isinstance(header, OtherAnswer) or (kept and _can_end(kept[-1], following)):
                kept.append(header)
        return super().select(kept)

    def recognises(self, headers: list[Header], page: Page) -> bool:
        """Two full steps; or, in an episode that has its answer, one and another that lacks a part; or one under
        the banner of an agent's log.

        Notes also have "Action:" and "Observation:" lines, but not in this order.
        """
        full, broken = _count_steps([header.spec.name for header in headers])
        if full > 1:
            return super().recognises(headers, page)
        if full and page.sections[0].shown.lstrip().startswith(_BANNER):
            return True
        return bool(full and broken) and any(map(_is_answer, headers))

    def read_phase(self, passage: Passage, spec: PhaseSpec | None = None) -> Phase:
        phase = super().read_phase(passage, spec)
        if phase.spec.name in (THOUGHT, ACTION) and not phase.ends_run:
            label = _INLINE_LABEL.search(phase.text) if phase.spec.name == THOUGHT else None
            calls_answer = any(_ANSWER_CALL.search(line.raw) for line in (passage.header.line, *passage.lines))
            phase.ends_run = calls_answer or (label is not None and label.start() == 0 and not label["action"])
        return phase

    def starts_run(self, phases: list[Phase], start: int, at: int, seen: set[PhaseSpec], context: Context) -> bool:
        phase = phases[at]
        ended = self.final in seen or phases[at - 1].ends_run or (at - 2 >= start and phases[at - 2].ends_run)
        if phase.spec.name == ACTION:
            # The next episode's first thought may be unlabelled.
            return ended and not phase.numbers and OBSERVATION in {spec.name for spec in seen}
        if phase.spec.name != THOUGHT:
            return phase.spec.name == QUESTION
        return ended or (phase.numbers == ("1",) and phase.spec in seen)

    def new_run(self, size: int | None = None) -> list[DuePhase]:
        return whole_run(self.grammar, self.grammar.sequence(""))

    def instructions(self) -> Iterator[Instruction]:
        observation, thought = self.grammar.short_names("Observation", "Thought")
        failed, exception = self.grammar.words["failed"][0], self.grammar.words["exception"][0]
        yield phase_empty, f"An {observation} is what the tool really gave. Wait for it, and never make one up."
        yield (
            run_unfinished,
            f"Go round at least twice, and as often as the task needs. One last {thought} may stand alone.",
        )
        yield action_repeated, "Never make the same call with the same input twice running."
        yield failure_ignored, f"If you use tags, follow `{observation} [{failed}]:` with `{thought} [{exception}]:`."


def _can_end(last: Header, following: Header | None) -> bool:
    if following and following.spec.name == ANSWER and not isinstance(following, OtherAnswer):
        return False
    if last.spec.name != OBSERVATION:
        return last.spec.name == THOUGHT
    return (
        following is None or following.spec.name == QUESTION or bool(following.number and following.number.text == "1")
    )


def _is_answer(header: Header) -> bool:
    if header.spec.name == ANSWER:
        return not isinstance(header, OtherAnswer)
    return starts_with_any(header.line.raw[header.body_at :], header.spec.ends_run)


def _count_steps(names: list[str]) -> tuple[int, int]:
    """How many are full, and how many lack one part."""
    full = broken = at = 0
    while at < len(names):
        if names[at : at + 3] == _STEP:
            full, at = full + 1, at + 3
        elif names[at : at + 2] in _BROKEN_STEPS:
            broken, at = broken + 1, at + 2
        else:
            at += 1
    return full, broken


PROTOCOL = React
