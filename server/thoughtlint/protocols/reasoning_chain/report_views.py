"""A chain report, as the editor and `thoughtlint report` see it."""

from collections.abc import Iterator
from functools import cached_property

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.views import Hover, Symbol, SymbolKind
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.report_templates import STAGES, branches_of, title_of
from thoughtlint.protocols.reasoning_chain.report_writer import ReportWriter
from thoughtlint.protocols.reasoning_chain.rules.shape import absent_from_report
from thoughtlint.protocols.reasoning_chain.stages import Stage
from thoughtlint.protocols.reasoning_chain.writers import NewStage
from thoughtlint.text.span import Span
from thoughtlint.text.words import counted, excerpt


class ChainReport(Chain):
    writer: ReportWriter
    is_report = True

    def __init__(self, grammar: Grammar, span: Span, stages: list[Stage]) -> None:
        super().__init__(grammar, span, stages, ReportWriter(self))

    @cached_property
    def due(self) -> list[NewStage]:
        """What it owes to its name; and the stage after its last, even one that a sentence could stand for."""
        if self.registered is None or (absent := absent_from_report(self)) is None:
            return []
        shape, end = self.registered.stages, len(self.stages)
        skipped = [stage for stage in absent if stage.place < end]
        if self.analyses and self.analyses[-1].output.has_status("refuted"):
            return skipped
        last, remaining = self.stages[-1].sign, absent[len(skipped) :]
        rest = shape[shape.index(last) + 1 :] if last in shape else []
        is_merged = any(stage.merge for stage in self.sections)
        if rest and not is_merged and not rest[0].isupper() and all(stage.sign != rest[0] for stage in remaining):
            remaining.insert(0, NewStage(end, rest[0], rest[1:]))
        return skipped + remaining

    @property
    def lacks_phase(self) -> bool:
        return bool(self.due)

    @property
    def progress(self) -> str:
        """`T-V-F · 3 of 4 stages · next: Downstream Forecasting`"""
        if not (self.registered and self.name):
            return counted(len(self.sections), "stage")
        total = len(self.registered.stages)
        count = f"{total - len(self.due)} of {counted(total, 'stage')}"
        if not self.due:
            return f"{self.name.text} · {counted(len(self.sections), 'stage')}"
        titles = " + ".join(title_of(self.grammar, branch) for branch in branches_of(self.due[0].sign))
        return f"{self.name.text} · {count} · next: {titles}"

    def symbol(self) -> Symbol:
        name = self.name.text if self.name else self.grammar.title
        stages = list(map(self._stage_symbol, self.sections))
        return Symbol.of(name, SymbolKind.RUN, self.extent, self.span, self.progress, stages)

    def _stage_symbol(self, stage: Stage) -> Symbol:
        children = [stage.matrix.symbol()] if stage.matrix else []
        children += [
            Symbol.of(
                f"{found.id.text} {found.statement}".strip(), SymbolKind.ITEM, found.span, found.id.span, found.status
            )
            for found in stage.output.inventory.by_id.values()
        ]
        title = title_of(self.grammar, stage.sign)
        return Symbol.of(title, SymbolKind.PHASE, stage.extent, stage.span, stage.status, children)

    def hover(self, offset: int) -> Hover | None:
        for stage in self.sections:
            if stage.span.touches(offset) and (spec := STAGES.get(stage.sign)):
                lists = [("Must hold", spec.needs), ("Still lacks", list(self._lacks(stage)))]
                return Hover(stage.span, spec.title, [spec.help], [part for part in lists if part[1]])
        return self._assumption_hover(offset) or super().hover(offset)

    def _lacks(self, stage: Stage) -> Iterator[str]:
        if stage.name == "AC" and not (stage.output.validation_status or stage.output.tells_status):
            yield "a validation status"
        for found in stage.output.inventory.by_id.values():
            if not found.status:
                yield f"the epistemic status of {excerpt(found.id.text)}"
        if stage.placeholders:
            yield f"{counted(len(stage.placeholders), 'placeholder')} to fill in"

    def _assumption_hover(self, offset: int) -> Hover | None:
        by_origin = {it.id.span: it for stage in self.analyses for it in stage.output.inventory.by_id.values()}
        for origin, uses in self.references():
            if use := next((span for span in uses if span.touches(offset)), None):
                found = by_origin[origin]
                importance = "" if found.importance is None else f", of structural importance {found.importance:g}"
                status = f"{found.status or 'No status'}{importance}."
                return Hover(use, excerpt(found.id.text), [*filter(None, [excerpt(found.statement, 200)]), status])
        return None

    def owed(self) -> list[tuple[int, str]]:
        """A sentence may stand for the next stage, unless that is an analysis or the checks ask for it."""
        absent = (absent_from_report(self) or []) if self.registered else []
        return [(new.place, new.sign) for new in self.due if new.sign.isupper() or new in absent]
