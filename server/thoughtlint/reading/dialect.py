"""How one grammar's phases and runs are read. A protocol that computes something extends this."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import zip_longest
from typing import NamedTuple

from thoughtlint.grammar.builtin import NAMES
from thoughtlint.grammar.model import UNKNOWN, Grammar, PhaseSpec, Sign
from thoughtlint.reading.body.fields import read_fields, starts_with_any
from thoughtlint.reading.body.lists import names, read_list
from thoughtlint.reading.body.placeholders import find_placeholders
from thoughtlint.reading.body.units import numbers_in, read_units
from thoughtlint.reading.markdown.headers import COLONS, Header, Role, Title, group_value, rest_of
from thoughtlint.reading.model import Context, Item, Naming, Passage, Phase, Run, Subject
from thoughtlint.reading.reuse import KeptPhases, KeptRuns, remembered
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.syntax.markdown import Section
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.slips import is_other_form, is_slip
from thoughtlint.text.span import Value
from thoughtlint.text.words import near_miss, squash

_NUMBERED_TITLE = lazy(r"(.+?) #?(\d{1,9})")
_ITEM_NUMBERS = lazy(r"[^\W\d]{0,12} ?#?(\d{1,4}(?:(?:[,&+–-]| and | ?& ?|, )\d{1,4})*)")
_PARENTHESIS = lazy(r"\s?\([^()]{0,80}\)$")


class Page(NamedTuple):
    """A Markdown document, as dialects see it."""

    sections: list[Section]
    headers: Mapping[str, list[Header]]  # By grammar.
    context: Context


class Dialect:
    """One serves one grammar in one document, and remembers its runs from edit to edit."""

    # How many later phases `starts_run` looks at.
    lookahead = 1

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self._kept_phases = KeptPhases()
        self._kept_runs: KeptRuns | None = None

    def fresh(self) -> Dialect:
        """A copy for another document, which shares this one's compiled patterns."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        Dialect.__init__(twin, self.grammar)
        return twin

    # Headers, read once for each line

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        if title and self.grammar.marker == "heading":
            return self._heading(line, title)
        if label and self.grammar.marker == "label" and self._is_label(label):
            return self._label(line, label)
        return None

    def _is_label(self, label: re.Match[str]) -> bool:
        """A team's own label may be bold and have no colon. The built-in ones are words too common for that."""
        return label["separator"] in COLONS or (label["separator"] is None and self.grammar.family not in NAMES)

    def _heading(self, line: Line, title: Title) -> Header | None:
        known = self.grammar.by_spelling
        if spec := known.get(title.key) or known.get(squash(_PARENTHESIS.sub("", title.whole.text))):
            return Header(Role.HEADING, line, title.whole, spec)
        # The number in `5 Whys` belongs to the name.
        if line.content[:1].isdigit() and (spec := known.get(squash(_PARENTHESIS.sub("", line.content)))):
            return Header(Role.HEADING, line, line.value(line.content_at), spec)
        header = self._numbered_heading(line, title.first) or self._partial_heading(line, title)
        if header:
            header.subtitle = title.subtitle
        return header

    def _numbered_heading(self, line: Line, written: Value) -> Header | None:
        """`Attempt 2`, of a phase that may come more than once."""
        match = _NUMBERED_TITLE.fullmatch(written.text)
        spec = self.grammar.by_spelling.get(squash(match[1])) if match else None
        if match is None or spec is None or not (spec.numbered or spec.for_each or spec.repeats):
            return None
        header = Header(Role.HEADING, line, Value(match[1], written.span.part(*match.span(1))), spec)
        header.number = Value(match[2], written.span.part(*match.span(2)))
        return header

    def _partial_heading(self, line: Line, title: Title) -> Header | None:
        """A name with a subtitle after it, or with a slip in it."""
        if spec := self.grammar.by_spelling.get(title.first_key):
            return Header(Role.HEADING, line, title.first, spec, exact=bool(spec.subtitle or spec.for_each))
        if spec := self._misspelt(title.first.text):
            header = Header(Role.HEADING, line, title.first, spec, exact=False)
            header.naming = Naming.NEAR_MISS
            return header
        return None

    def _label(self, line: Line, label: re.Match[str]) -> Header | None:
        name = line.value(*label.span("name"))
        spec = self.grammar.by_spelling.get(squash(name.text))
        if spec is None and (spec := self._misspelt(name.text)) is None:
            return None
        header = Header(Role.LABEL, line, name, spec, exact=squash(name.text) in spec.spellings)
        header.naming = Naming.KNOWN if header.exact else Naming.NEAR_MISS
        header.number = group_value(line, label, "number")
        header.tag = group_value(line, label, "tag") or group_value(line, label, "dashed")
        header.body_at = label.end()
        return header

    def _misspelt(self, written: str) -> PhaseSpec | None:
        """A slip of one letter. A longer or shorter form of a name ("Options", "Validated") is another word."""
        key = squash(written)
        if len(key) < 6 or (near := near_miss(key, self.grammar.by_spelling, most=1)) is None:
            return None
        if key[:-1] in (near, near[:-1]) or is_other_form(written, near) or any(map(str.isdigit, key)):
            return None
        spec = self.grammar.by_spelling[near]
        # Where nothing would be amiss without the phase, "Contest" is not taken for "Context".
        is_owed = spec.required or spec.when is not None
        return spec if is_owed or any(is_slip(written, name) for name in spec.names) else None

    # Phases and runs

    def read(self, page: Page) -> list[Subject]:
        headers = self.select(page.headers[self.grammar.name])
        if page.context.declared != self.grammar.name and not self.recognises(headers, page):
            return []
        return [*self.runs(self.phases(headers, page.sections), page.context)]

    def select(self, headers: list[Header]) -> list[Header]:
        """Those that do start phases. A doubtful heading must be at the level of a sure one, and not its twin."""
        if all(header.exact and not header.line.level for header in headers):
            return headers
        sure = [header for header in headers if header.exact]
        levels, present = {header.line.level for header in sure}, {header.spec for header in sure}
        chosen: list[Header] = []
        open_specs: set[PhaseSpec] = set()
        for header in headers:
            in_series = header.spec.repeats or self.grammar.loop_of(header.spec) is not None
            if not header.exact and (
                (sure and header.line.level not in levels) or (header.spec in present and not in_series)
            ):
                continue
            if chosen and header.line.level > chosen[-1].line.level > 0 and header.spec in open_specs and not in_series:
                continue  # A sub-heading that happens to bear the name of a phase above it.
            chosen.append(header)
            open_specs.add(header.spec)
        return chosen

    def recognises(self, headers: list[Header], page: Page) -> bool:
        return any(self._shows(sign, headers, page) for sign in self.grammar.signs)

    def _shows(self, sign: Sign, headers: list[Header], page: Page) -> bool:
        seen: Counter[PhaseSpec] = Counter()
        for header, stop in zip_longest(headers, headers[1:]):
            spec = header.spec
            if not header.exact or spec not in sign.of or (sign.exact_case and header.name.text not in spec.names):
                continue
            if sign.holding and not _holds(self._phase(header, stop, page.sections), sign.holding):
                continue
            seen[spec] += 1
            if sum(count >= sign.times for count in seen.values()) >= sign.at_least:
                return True
        return False

    def phases(self, headers: list[Header], sections: list[Section]) -> list[Phase]:
        return self._kept_phases.update(headers, sections, partial(self._phase, sections=sections))

    def _phase(self, header: Header, stop: Header | None, sections: list[Section]) -> Phase:
        return remembered(header, stop, sections, lambda lines: self.read_phase(self._passage(header, lines)))

    def _passage(self, header: Header, lines: list[Line]) -> Passage:
        lines = lines[1:]
        level = header.line.level if header.role is Role.HEADING else 6
        end = next((at for at, line in enumerate(lines) if 0 < line.level <= level), len(lines))
        body = lines[:end]
        underline = body[:1] if header.line.level and body and "#" not in header.line.raw[:4] else []
        filled = [line for line in body if line.kind not in (Kind.BLANK, Kind.RULE)]
        return Passage(header, body, lines[end:], [header.line, *underline, *filled][-1])

    def read_phase(self, passage: Passage, spec: PhaseSpec | None = None) -> Phase:
        header, line = passage.header, passage.header.line
        label = line.part(len(line.margin), len(line.raw[: header.body_at].rstrip()))
        phase = Phase(self.grammar, spec or header.spec, label, header.name, passage)
        phase.naming = header.naming
        first, last = (passage.opener or header).line, passage.closer.line if passage.closer else passage.last
        phase.extent = first.whole.through(last.whole)
        phase.heading_follows = bool(passage.rest)
        phase.values = {name: value for name, value in (("number", header.number), ("tag", header.tag)) if value}
        phase.numbers = numbers_in(header.number.text if header.number else self._item_numbers(header, phase.spec))
        self._read_text(phase, passage)
        if not phase.empty:
            self.read_body(phase)
        return phase

    def _item_numbers(self, header: Header, spec: PhaseSpec) -> str:
        """The `2` of `REASON — Step 2`."""
        if not spec.for_each:
            return ""
        item = self.grammar.lists[spec.for_each][1].item
        match = _ITEM_NUMBERS.match(header.subtitle.lower().removeprefix(item.lower()))
        return match[1] if match else ""

    def _read_text(self, phase: Phase, passage: Passage) -> None:
        header, spec = passage.header, phase.spec
        # Indented lines are code, except inside a block.
        readable = [line for line in passage.lines if line.kind is not Kind.INDENTED or header.role is Role.NAME]
        inline = plain(header.line.raw[header.body_at :])
        phase.empty = not inline and all(line.kind in (Kind.BLANK, Kind.RULE) for line in passage.lines)
        phase.placeholders = [
            line.value(*match.span())
            for line in (header.line, *readable)
            if line.kind is not Kind.FENCED
            for match in find_placeholders(line.text, self.grammar)
        ]
        if spec.fields or spec.lists:
            after_label = [rest_of(header.line, header.body_at)] if inline and header.role is Role.LABEL else []
            phase.units = read_units([*after_label, *readable])
        texts = (plain(line.shown) for line in readable if line.kind not in (Kind.FENCED, Kind.BLANK, Kind.RULE))
        phase.text = "\n".join([inline, *texts]).strip()
        phase.ends_run = bool(spec.ends_run) and starts_with_any(phase.text, spec.ends_run)

    def read_body(self, phase: Phase) -> None:
        taken: set[Item] = read_fields(phase) if phase.spec.fields else set()
        for name, spec in phase.spec.lists.items():
            found = phase.lists[name] = read_list(spec, phase.header, phase.units, taken)
            if found.caption:
                taken.update(found.units)

    def runs(self, phases: list[Phase], context: Context, node: Node | None = None) -> list[Run]:
        if node is not None:  # The node itself keeps what it holds.
            return [self.run(group, context, node) for group in self.split(phases, context)]
        if self._kept_runs is None or self._kept_runs.context is not context:
            self._kept_runs = KeptRuns(context, self.lookahead)
        return self._kept_runs.update(phases, self.split, self.run)

    def run(self, phases: list[Phase], context: Context, node: Node | None = None) -> Run:
        return Run(self.grammar, phases, context, node)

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
        """A team's first phase may have a common name, such as Summary. Alone after a run, it is no sign of another."""
        phase, earlier = phases[at], phases[at - 1].passage
        if self.grammar.family in NAMES or self.grammar.marker == "block" or not (phase.passage and earlier):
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
        """The runs that this node is, or None where it is not ours. `key` is the key that it stands under."""
        from thoughtlint.reading.data.runs import read_keyed_run

        return read_keyed_run(self, node, key, context)

    def read_around(self, node: Node, context: Context) -> list[Subject]:
        """What the protocol judges in a node that may hold runs further down."""
        return []

    def read_data_body(self, phase: Phase, node: Node) -> None:
        """What the protocol reads from a phase's mapping, beyond the grammar's keys."""


def _holds(phase: Phase, labels: tuple[str, ...]) -> bool:
    return all(any(names(unit, phase.spec.spellings_of(label)) for unit in phase.units) for label in labels)
