"""Decision records as people keep them: under other headings, with the options last, or still a blank form."""

import re
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from itertools import zip_longest

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.model.header import Header, Naming, Passage
from thoughtlint.model.items import ItemList
from thoughtlint.model.run import Phase
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.madr import rules as own_rules
from thoughtlint.protocols.madr.headings import (
    ONE_OPTION,
    OPTIONS,
    OUTCOME,
    OtherName,
    OtherNames,
    is_own,
    one_for_each_part,
)
from thoughtlint.protocols.madr.outcome import CHOICE, REASON, read_reason
from thoughtlint.protocols.madr.record import DecisionRecord, lists_the_others
from thoughtlint.reading.markdown.headers import Title, split_title
from thoughtlint.reading.markdown.page import Page
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.rules.matrix import selection_not_best
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import compiled, lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import name_key

_LINK = lazy(r"\]\(|\]\[|https?://")
_OPTION = r"[*_]?\\?[\[<](?i:option|alternative) \d\\?[\]>][*_]?"
# Authors number their own options `[option 1] …`, so it is a blank only where it stands for the whole name.
_BLANK_OPTION = lazy(rf'^{_OPTION}(?=\s*$)|(?<="){_OPTION}(?=")|(?<=: )""(?=,|\.?\s*$)')


class Madr(Protocol):
    rules = rules_in(own_rules)
    run_class = DecisionRecord

    @cached_property
    def _other_names(self) -> OtherNames:
        return OtherNames(self.grammar)

    @cached_property
    def _hint(self) -> re.Pattern[str]:
        """A template's hint in brackets of any kind, known by its first words. It may run on over several lines."""
        openings = "|".join(map(re.escape, self.grammar.words["hints"]))
        bracketed = rf"[\[{{](?:{openings})(?:[^\[\]{{}}]|\{{\w{{1,20}}\}}){{0,600}}+(?:\](?![(\[])|\}}|$)"
        return compiled(rf"{bracketed}|<(?:{openings})[^<>]{{0,600}}+(?:>|$)", re.I)

    def instructions(self) -> Iterator[Instruction]:
        yield selection_not_best, "If you score the options and choose one that is not top, say why."

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        return super().header(line, title, label) or (self._other_names.header(line, title) if title else None)

    def select(self, headers: list[Header]) -> list[Header]:
        return super().select(one_for_each_part(headers))

    def recognises(self, headers: list[Header], page: Page) -> bool:
        """Context, options and a decision are in records of every kind, so one thing must be MADR's own."""
        headers = list(map(_despite_subtitle, headers))
        if not super().recognises(headers, page):
            return False
        own = list(filter(is_own, headers))
        if any(header.spec.name != OPTIONS for header in own) or super().recognises(own, page):
            return True
        pairs = zip_longest(headers, headers[1:])
        outcomes = (self.phase(header, stop, page) for header, stop in pairs if header.spec.name == OUTCOME)
        return any(unit.label and unit.label.key == name_key(CHOICE) for phase in outcomes for unit in phase.units)

    def read_phase(self, passage: Passage, spec: PhaseSpec | None = None) -> Phase:
        phase = super().read_phase(passage, spec)
        phase.placeholders += self._blanks(passage, phase.placeholders)
        if phase.spec.name == OUTCOME and passage.header.subtitle:  # The choice stands in the heading.
            phase.empty, phase.absent = False, [spec for spec in phase.absent if spec.name != CHOICE]
        if phase.empty and passage.rest:
            # Its content stands under the next heading: `Problem Statement` after `Context`, or `Option 1`.
            sequel = self._other_names.header(passage.rest[0], split_title(passage.rest[0]))
            phase.empty = sequel is None or sequel.spec is not phase.spec
        return phase

    def _blanks(self, passage: Passage, known: list[Value]) -> list[Value]:
        starts = {value.span.start for value in known}
        lines = (line for line in passage.lines if line.kind not in (Kind.FENCED, Kind.INDENTED))
        return [blank for line in lines for blank in self._blanks_in(line) if blank.span.start not in starts]

    def _blanks_in(self, line: Line) -> Iterator[Value]:
        for pattern in (self._hint, _BLANK_OPTION):
            for match in pattern.finditer(line.content):
                yield line.value(line.content_at + match.start(), line.content_at + match.end())

    def read_body(self, phase: Phase) -> None:
        super().read_body(phase)
        if REASON in phase.spec.fields and CHOICE in phase.spec.fields:
            read_reason(phase)
        if (choice := phase.fields.get(CHOICE)) and choice.value.text.startswith('""'):
            phase.absent = []  # The blank form, which is reported as such.
        for found in phase.lists.values():
            if _goes_on_elsewhere(found, phase):
                found.most, found.sure = max(found.most, found.spec.at_least), False
            elif found.most and lists_the_others(phase):
                found.most, found.sure = found.most + 1, False


def _despite_subtitle(header: Header) -> Header:
    """`Decision Outcome: a queue` shows a record, once it is selected as the only outcome at its level."""
    if header.exact or isinstance(header, OtherName) or header.naming is not Naming.KNOWN:
        return header
    sure = copy(header)
    sure.exact = True
    return sure


def _goes_on_elsewhere(found: ItemList, phase: Phase) -> bool:
    if phase.passage is None:
        return False
    if isinstance(phase.passage.header, OtherName) and not phase.passage.header.exact:
        return True  # `Option 1`, or `Pros and Cons of the Options`, stands in for the list.
    later_headings = [line.shown for line in phase.passage.rest if line.level]
    if not found.items:
        # "The same as in [record 12](…)"
        return _LINK.search(phase.text) is not None or any(map(ONE_OPTION.match, later_headings))
    first = found.items[0]
    if len(found.items) == 1 and (named := ONE_OPTION.match(first.text)) and named["id"].lower() not in ("1", "a"):
        return True  # `Option 4` follows three others.
    if not first.prefix:
        return False
    second = re.compile(rf"\W*{re.escape(first.prefix)} ?#?[2B]\b", re.I)
    return any(map(second.match, later_headings))


PROTOCOL = Madr
