"""The protocol of a grammar whose phases are blocks."""

from thoughtlint.grammar.model import UNKNOWN
from thoughtlint.model.context import Context
from thoughtlint.model.header import Naming
from thoughtlint.model.record import Record
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.reading.markdown.page import Page
from thoughtlint.syntax.tree import Node


class BlockProtocol(Protocol):
    def read(self, page: Page) -> list[Subject]:
        kept = page.kept.blocks
        phases = kept.update(page.headers, page.sections, self.read_phase)
        recognised = any(block.is_named and block.name and block.name.spec is not UNKNOWN for block in kept.blocks)
        return [*self.runs(phases, page)] if recognised or page.is_declared else []

    def read_run(
        self, phases: list[Phase], context: Context, node: Node | None = None, record: Record | None = None
    ) -> Run:
        """A block with no name is read again, as the phase that is due there."""
        run = super().read_run(phases, context, node, record)
        if not any(phase.naming is Naming.ABSENT for phase in phases):
            return run
        due = run.order.stand_ins
        named = [
            self.read_phase(phase.passage, due[phase])
            if phase.passage and phase.passage.opener and phase.naming is Naming.ABSENT and phase in due
            else phase
            for phase in phases
        ]
        return super().read_run(named, context, node, record)


PROTOCOL = BlockProtocol
