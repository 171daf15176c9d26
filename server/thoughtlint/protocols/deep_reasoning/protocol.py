"""Deep reasoning in Markdown: the lines that start its phases, and `<thought>` tags."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from thoughtlint.grammar.model import UNKNOWN, Grammar, PhaseSpec
from thoughtlint.model.context import Context
from thoughtlint.model.header import Header, Naming, Passage, Role
from thoughtlint.model.items import Field, Form
from thoughtlint.model.run import Phase, Prefill, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.deep_reasoning.audit_record import read_audit_record
from thoughtlint.protocols.deep_reasoning.calls_made import CallsMade
from thoughtlint.protocols.deep_reasoning.claims import says_skipped, tiers_in_digits
from thoughtlint.protocols.deep_reasoning.instructions import own_instructions
from thoughtlint.protocols.deep_reasoning.notices import read_notice
from thoughtlint.protocols.deep_reasoning.outline import (
    AUDIT,
    CLOSING,
    DECISION,
    OPTIONS,
    PROBLEM,
    STEP_0,
    STEPS,
    SUMMARY,
    true_headers,
)
from thoughtlint.protocols.deep_reasoning.rules import budget, evidence, ledger, selection, tiers
from thoughtlint.protocols.deep_reasoning.rules import phases as phase_rules
from thoughtlint.protocols.deep_reasoning.run import DeepRun
from thoughtlint.protocols.deep_reasoning.scan import bold_names
from thoughtlint.protocols.deep_reasoning.selection import door_at, favours_an_approach
from thoughtlint.protocols.deep_reasoning.templates import (
    audit_record,
    blank_ledger,
    blank_notice,
    decision_record,
    deep_prefill,
    optional_ledger,
)
from thoughtlint.protocols.deep_reasoning.thought_tag import ThoughtTag
from thoughtlint.reading.markdown.headers import Title, lines_from
from thoughtlint.reading.markdown.page import Page
from thoughtlint.reading.tables.naming import letters_in
from thoughtlint.rules import matrix
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.slips import near_miss
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key
from thoughtlint.writing.catalogue import RUN, Template, spelt_in

_TAG = lazy(r"<(/?)thought>", re.I)
_PARENTHESIS = lazy(r"\s?\([^()]{0,80}\)?$")
_BOLD_TITLE = lazy(r"[^\w*|>-]{0,4}\*\*[^\w*]{0,4}([^*]{4,90}?)[.:]?\*\*[.:]?")
_PLAIN_TITLE = lazy(
    r"(?:(?:<details(?: open)?>)?<summary>(?:<b>|<strong>)?|\*(?! )|[^\w*|>+-]{0,4}_{0,2})"
    r"(\w[^*_<.]{4,70}?)(?:(?:</b>|</strong>)?</summary>|[*_:= ]{0,5})"
)
# A run has its summary within this many phases of its start, a reentry and some slips included.
_LONGEST_RUN = 12


class _Thought(NamedTuple):
    opener: Header
    closer: Header
    inside: list[Header]

    def length(self, page: Page) -> int:
        return len(lines_from(self.opener, self.closer, page.sections)) - 1


class DeepReasoning(Protocol):
    run_class = DeepRun
    rules = rules_in(phase_rules, selection, tiers, budget, ledger, evidence, matrix)
    expects_tables = True

    lookahead = _LONGEST_RUN

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        leads = "|".join(map(re.escape, (*grammar.words["step"], *grammar.words["phase"])))
        self._numbered = re.compile(rf"({leads})\s?([0-4])(?![\w.]\d|\w)|第\s?([0-4])\s?(?:阶段|步)", re.I)
        self._phase_words = {word.lower() for word in grammar.words["phase"]}
        self._titles = {name_key(name): spec for spec in grammar.phases.values() for name in self.telling_names(spec)}
        self._bold_names = {spec: tuple(map(name_key, bold_names(spec))) for spec in grammar.phases.values()}
        self._short_titles = {
            name_key(name): spec for spec in grammar.phases.values() for name in grammar.other_names(spec)
        }

    def telling_names(self, spec: PhaseSpec) -> Sequence[str]:
        return (spec.title, *spec.aliases)

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        if "<" in line.text and line.kind is not Kind.INDENTED and (tag := _TAG.search(line.text)):
            return _tag_header(line, tag)
        if notice := read_notice(line, self.grammar):
            spec = notice.specs[0] if notice.specs else UNKNOWN
            header = Header(Role.NOTICE, line, line.value(line.content_at), spec, exact=False)
            header.naming = Naming.KNOWN
            return header
        if line.kind is Kind.HEADER_ROW:
            return Header(Role.LINE, line, line.value(0), self.grammar.phases[AUDIT], exact=False)
        if title:
            return self._heading(line, title)
        return self._text_title(line) if line.kind is Kind.TEXT else None

    def _text_title(self, line: Line) -> Header | None:
        """In a chat, a short line or the bold opening of a paragraph does for a heading."""
        bold = _BOLD_TITLE.match(line.raw)
        if (match := bold or _PLAIN_TITLE.fullmatch(line.raw)) is None:
            return None
        title, runs_on = line.value(*match.span(1)), bool(line.raw[match.end() :].strip())
        if numbered := self._numbered.match(title.text):
            header = self._step(line, title, numbered)
        else:
            spec = None if runs_on else self._titles.get(name_key(title.text))
            header = Header(Role.LINE, line, line.value(0), spec) if spec and spec.name == SUMMARY else None
        if header:
            header.exact &= bool(bold) and name_key(line.text).startswith(self._bold_names[header.spec])
        if header and runs_on:
            header.role, header.body_at = Role.LABEL, match.end()
        return header

    def _step(self, line: Line, title: Value, numbered: re.Match[str]) -> Header | None:
        if spec := self._titles.get(name_key(_PARENTHESIS.sub("", title.text[numbered.end() :]))):
            return Header(Role.HEADING, line, title, spec)
        number = int(numbered[2] or numbered[3])
        if number > 0 and numbered[1] and numbered[1].lower() not in self._phase_words:
            return None  # A step of a plan.
        return Header(Role.HEADING, line, title, self.grammar.phases[STEPS[number]], exact=False)

    def _heading(self, line: Line, title: Title) -> Header | None:
        numbered = self._numbered.match(title.whole.text)
        if spec := self._titles.get(title.key) or self._titles.get(name_key(_PARENTHESIS.sub("", title.whole.text))):
            return Header(Role.HEADING, line, title.whole, spec)
        if numbered:
            return self._step(line, title.whole, numbered)
        if (spec := self._titles.get(title.first_key)) and spec.name in CLOSING:
            return Header(Role.HEADING, line, title.first, spec)
        if spec := self._short_titles.get(title.key):
            return Header(Role.HEADING, line, title.whole, spec, exact=False)
        if near := near_miss(title.key, self._titles, most=1):
            header = Header(Role.HEADING, line, title.whole, self._titles[near], exact=False)
            header.naming = Naming.NEAR_MISS
            return header
        return None

    def read(self, page: Page) -> list[Subject]:
        headers = page.headers
        if not page.is_declared and not self.recognises(headers, page):
            return []
        tags, headers = self._without_tags(headers, page)
        runs = self.runs(self.phases(true_headers(headers, page), page), page)
        own, calls = [run for run in runs if isinstance(run, DeepRun)], page.context.calls
        return [*tags, *runs, *([CallsMade(own, calls)] if own and calls is not None else [])]

    def _without_tags(self, headers: list[Header], page: Page) -> tuple[list[ThoughtTag], list[Header]]:
        """Phases inside `<thought>` count only where the file shows them nowhere else."""
        thoughts = list(_thoughts(headers))
        dropped = {header for thought in thoughts for header in thought.inside}
        shown = {header.spec for header in headers if header not in dropped and header.role is not Role.LINE}
        tags = []
        for thought in thoughts:
            hidden = [header for header in thought.inside if header.spec not in shown and header.role is Role.HEADING]
            dropped.difference_update(hidden)
            steps = [header.spec for header in hidden if header.spec.name in STEPS]
            tags.append(ThoughtTag(self.grammar, thought.opener.name.span, thought.length(page), steps))
        return tags, [h for h in headers if h not in dropped and h.role not in (Role.OPEN, Role.CLOSE)]

    def passage(self, header: Header, lines: list[Line]) -> Passage:
        if header.role is Role.HEADING and header.line.level:
            return super().passage(header, lines)
        end = next((at for at, line in enumerate(lines) if at and line.level), len(lines))
        last = next(line for line in reversed(lines[:end]) if line.kind is not Kind.BLANK)
        return Passage(header, lines[1:end], lines[end:], last)

    def read_phase(self, passage: Passage, spec: PhaseSpec | None = None) -> Phase:
        phase = super().read_phase(passage, spec)
        has_notice = any(read_notice(line, self.grammar) for line in (passage.header.line, *passage.lines))
        # The source's own placeholder stands for the whole body.
        is_stub = len(phase.placeholders) == 1 and phase.text == phase.placeholders[0].text
        phase.skipped_with_notice = has_notice or is_stub
        phase.empty &= not phase.skipped_with_notice
        phase.absent = [field for field in phase.absent if not _is_implied(field.name, phase)]
        if door := phase.fields.get("Decision Type"):
            _start_at_the_door(door)
        if tier := phase.fields.get("Complexity Tier"):
            tier.value = tier.value._replace(text=tiers_in_digits(tier.value.text))
        return phase

    def starts_run(self, phases: list[Phase], start: int, at: int, seen: set[PhaseSpec], context: Context) -> bool:
        spec = phases[at].spec
        has_steps = any(earlier.name in STEPS for earlier in seen)
        if spec.name == SUMMARY:
            return spec in seen and (self.final in seen or not has_steps)
        if spec.name in (STEP_0, PROBLEM) and any(earlier.name in CLOSING for earlier in seen):
            if spec in seen:
                return True
            if spec.name == STEP_0 and not has_steps:  # A chat summary came first, or this run's own is out of place.
                return any(later.spec.name == SUMMARY for later in phases[at : at + _LONGEST_RUN])
        return super().starts_run(phases, start, at, seen, context)

    def read_data(self, node: Node, key: str, context: Context) -> list[Subject] | None:

        return read_audit_record(self.grammar, node, key)

    def markdown_templates(self, size: int | None, run: Run | None, before: int | None) -> Iterable[Template]:
        yield from super().markdown_templates(size, run, before)
        grammar = self.grammar

        def table() -> str:
            return (run.prefill() if run else self.prefill()).extras[OPTIONS]

        yield Template("matrix", "Scoring matrix", "Each approach, scored on every dimension.", table)
        yield Template(
            "skip-notice",
            "PHASE SKIPPED",
            "Say aloud that a phase was skipped, and why.",
            partial(blank_notice, grammar),
        )
        yield Template("ledger", "MCP Results Ledger", "A line for each tool call.", partial(blank_ledger, grammar))

    def data_templates(self, format: Format, size: int | None, run: Run | None) -> Iterable[Template]:
        audit, decision = (
            partial(spelt_in, format, value)
            for value in (audit_record(self.grammar, size), decision_record(self.grammar))
        )
        yield Template(RUN, "Audit record", "The tier and budget of a run.", audit, whole=True)
        yield Template("decision", "Decision record", "The selected approach.", decision, whole=True)

    def prefill(self, size: int | None = None) -> Prefill:
        values, extras = deep_prefill(self.grammar, tier=size)
        return Prefill(values, {**extras, DECISION: optional_ledger()})

    def instructions(self) -> Iterator[Instruction]:
        return own_instructions(self.grammar)


def _tag_header(line: Line, tag: re.Match[str]) -> Header | None:
    """A tag in the middle of a sentence, or a pair on one line, holds no phases."""
    closes = bool(tag[1])
    if _TAG.search(line.text, tag.end()) or not (closes or tag.start() == line.content_at):
        return None
    return Header(Role.CLOSE if closes else Role.OPEN, line, line.value(*tag.span()), exact=False)


def _thoughts(headers: list[Header]) -> Iterator[_Thought]:
    """A tag that is never closed hides nothing."""
    opened = None
    for at, header in enumerate(headers):
        if header.role is Role.OPEN:
            opened = at
        elif header.role is Role.CLOSE and opened is not None:
            yield _Thought(headers[opened], header, headers[opened + 1 : at])
            opened = None


def _is_implied(name: str, phase: Phase) -> bool:
    """Whether a part that has no label or cue is there all the same."""
    if phase.spec.name in STEPS and says_skipped(phase.text):
        return True  # The skip is the fault.
    if phase.spec.name == STEP_0:
        return phase.holds_code  # A log is often pasted as code.
    if name == "Options Evaluated":
        return any(unit.form is Form.TABLE for unit in phase.units)
    if phase.spec.name == DECISION and name == "Rejected":
        return len(letters_in(phase.text)) > 1  # What it says of a second approach is why that one lost.
    return phase.spec.name == DECISION and name == "Selected" and favours_an_approach(phase, phase.grammar)


def _start_at_the_door(field: Field) -> None:
    """`Reversible (Two-Way Door)` states a door too."""

    text, span = field.value
    if (at := door_at(text[:30])) and text[at - 1] == "(":
        field.value = Value(text[at:], span.part(at, len(text)))


PROTOCOL = DeepReasoning
