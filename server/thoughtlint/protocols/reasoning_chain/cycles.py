"""Reads adversarial cycles: each is a heading over its labels."""

from collections.abc import Iterator, Mapping
from functools import partial

from thoughtlint.model.header import Header, Naming, Role
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.summary import Decision, Summary
from thoughtlint.protocols.base import Protocol
from thoughtlint.reading.markdown.page import Page
from thoughtlint.reading.markdown.reuse import remembered
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.words import excerpt, name_key

CYCLE, EARLY_EXIT = "Cycle", "Early exit"
# The labels that make a section a cycle, or an early exit.
TELLING_LABELS = {
    "counterclaim": CYCLE,
    "resolutiontype": CYCLE,
    "attacksurfaceassessment": EARLY_EXIT,
    "cycleresult": EARLY_EXIT,
}


class CycleRun(Run):
    @property
    def terms(self) -> Mapping[str, str]:
        """A chain's signs (AS, AC) are also ordinary words, so they are explained only inside a chain."""
        return {}

    def summary(self) -> Summary:
        """Its decision is the conclusion that the last cycle tested, with how that ended."""
        fields = self.phases[-1].fields if self.phases else {}
        conclusion, result = fields.get("Conclusion"), fields.get("Cycle result")
        ending = f" ({excerpt(result.text, 30)})" if result else ""
        decision = Decision(excerpt(conclusion.text, 85) + ending) if conclusion and conclusion.text else None
        return super().summary()._replace(decision=decision)


def read_cycles(protocol: Protocol, page: Page) -> list[Phase]:
    cycles = [
        remembered(heading, stop, page.sections, partial(_read_cycle, protocol, heading))
        for heading, stop in _labelled_sections(page.headers)
    ]
    if not page.is_declared and not any(map(_is_cycle, cycles)):
        return []
    return [cycle for cycle in cycles if (page.is_declared or len(cycle.fields) > 1) and not _sums_up(cycle)]


def _labelled_sections(headers: list[Header]) -> Iterator[tuple[Header, Header | None]]:
    """Each heading that has a telling label under it, with the next heading."""
    heading, is_labelled = None, False
    for header in headers:
        if header.role is Role.HEADING:
            if heading and is_labelled:
                yield heading, header
            heading, is_labelled = header, False
        elif header.role is Role.LABEL:
            is_labelled = True
    if heading and is_labelled:
        yield heading, None


def _read_cycle(protocol: Protocol, heading: Header, lines: list[Line]) -> Phase:
    passage = protocol.passage(heading, lines)
    keys = {line.label.key for line in passage.lines if line.kind is Kind.TEXT and line.label}
    is_full = "counterclaim" in keys or (
        "attacksurfaceassessment" not in keys and keys & {"response", "resolutiontype"}
    )
    phase = protocol.read_phase(passage, protocol.grammar.phases[CYCLE if is_full else EARLY_EXIT])
    phase.naming = Naming.KNOWN
    return phase


def _sums_up(phase: Phase) -> bool:
    """A conclusion and a result, with no attack and no early exit, sum up the cycles above."""
    attacked = phase.spec.name == CYCLE or "Attack surface assessment" in phase.fields
    return not attacked and "earlyexit" not in name_key(phase.text)


def _is_cycle(phase: Phase) -> bool:
    labelled = {name for name, field in phase.fields.items() if field.exact}
    return "Counter-claim" in labelled and bool(labelled & {"Resolution type", "Cycle result"})
