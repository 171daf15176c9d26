"""ReAct: where one episode ends and the next begins."""

from __future__ import annotations

import re

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.reading.dialect import Dialect, Page
from thoughtlint.reading.markdown.headers import Header, Title
from thoughtlint.reading.model import Context, Phase
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value

QUESTION, THOUGHT, ACTION, OBSERVATION = "Question", "Thought", "Action", "Observation"
_ITERATION = lazy(r"(?:iteration|step)?\s?#?(\d{1,9})", re.I)
_PAGE = lazy(r"\W{0,3}(?:result|page) (\d{1,6}) ?(?:/|of) ?(\d{1,6})", re.I)


def has_next_page(observation: Phase) -> bool:
    """`(Result 1/5)`: the same action then gives the next one."""
    page = _PAGE.match(observation.text)
    return page is not None and int(page[1]) < int(page[2])


class ReactDialect(Dialect):
    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        header = super().header(line, title, label)
        if header and header.tag and (match := _ITERATION.fullmatch(header.tag.text)):
            header.number, header.tag = Value(match[1], header.tag.span.part(*match.span(1))), None
        return header

    def recognises(self, headers: list[Header], page: Page) -> bool:
        """Two full steps. Notes also have "Action:" and "Observation:" lines, but not in this order."""
        if not super().recognises(headers, page):
            return False
        names = [header.spec.name for header in headers]
        full = (at for at in range(len(names)) if names[at : at + 3] == [THOUGHT, ACTION, OBSERVATION])
        return next(full, None) is not None and next(full, None) is not None

    def starts_run(self, phases: list[Phase], start: int, at: int, seen: set[PhaseSpec], context: Context) -> bool:
        phase = phases[at]
        if phase.spec.name != THOUGHT:
            return phase.spec.name == QUESTION
        ended = self.final in seen or phases[at - 1].ends_run or (at - 2 >= start and phases[at - 2].ends_run)
        return ended or (phase.numbers == ("1",) and phase.spec in seen)
