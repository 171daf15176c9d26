"""A record is known by its numbered file name and its headings together."""

from collections.abc import Iterable, Iterator, Sequence

from thoughtlint.model.run import Phase, PhaseOrder, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.adr import rules as own_rules
from thoughtlint.protocols.adr.folder import record_name
from thoughtlint.protocols.adr.record import LooseRecord, Numbering
from thoughtlint.protocols.base import Protocol
from thoughtlint.reading.markdown.page import Page
from thoughtlint.rules.base import Instruction, rules_in
from thoughtlint.rules.ids import id_duplicate
from thoughtlint.rules.references import reference_invalid
from thoughtlint.writing.catalogue import Template
from thoughtlint.writing.drafts import todo


class Adr(Protocol):
    rules = rules_in(own_rules)

    def read(self, page: Page) -> list[Subject]:
        name, headers = record_name(page.context.name), self.select(page.headers)
        if not headers or not (page.is_declared or (name and self.recognises(headers, page))):
            return []
        phases = self.phases(headers, page)
        runs = self.runs(phases, page) if page.is_declared else [self._loose(phases, page)]
        return [*runs, Numbering(self.grammar, name, phases, page)] if name else [*runs]

    def _loose(self, phases: list[Phase], page: Page) -> Run:
        run = LooseRecord(self.grammar, phases, page.context)
        run.order, run.coverage = PhaseOrder(), []
        return run

    def beside(self, own: Sequence[Subject], others: Sequence[Subject]) -> Sequence[Subject]:
        """Where another grammar reads the same headings, only the record's number is left to judge."""
        if any(other.is_run and other.grammar.marker == "heading" for other in others):
            return [subject for subject in own if not isinstance(subject, LooseRecord)]
        return own

    def markdown_templates(self, size: int | None, run: Run | None, before: int | None) -> Iterable[Template]:
        whole, *parts = super().markdown_templates(size, run, before)
        # Declared, so that its sections are owed and it is checked under any name.
        top = f"<!-- thoughtlint-protocol: {self.grammar.name} -->\n\n# {todo('number')}. {todo('title')}\n\n"
        return [whole._replace(text=lambda: top + whole.text()), *parts]

    def instructions(self) -> Iterator[Instruction]:
        yield id_duplicate, "Save it as `NNNN-short-title.md`, with the next number that is free in its folder."
        yield own_rules.id_mismatch, "Start the title with the number of the file."
        yield (
            reference_invalid,
            "Under the Status of a record that it replaces, write `Superseded by` and a link to it.",
        )


PROTOCOL = Adr
