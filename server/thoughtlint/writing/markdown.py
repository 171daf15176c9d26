"""Phases as Markdown, made from the grammar."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from thoughtlint.grammar.model import FileSpec, Grammar, ListSpec, PhaseSpec
from thoughtlint.model.run import DuePhase, Prefill, Run
from thoughtlint.reading.numbering import counted_with
from thoughtlint.writing.drafts import answer_to, drafts_for, field_value, phases_above, todo
from thoughtlint.writing.style import Style
from thoughtlint.writing.traced_items import file_text

_LOOKBACK = 100  # In phases. A number further up than this is not carried on.


class Composer:
    """`before` is the offset where the text will stand, and `prefill` takes the place of the run's."""

    def __init__(
        self,
        grammar: Grammar,
        run: Run | None = None,
        before: int | None = None,
        prefill: Prefill | None = None,
    ) -> None:
        self.grammar = grammar
        self.run = run
        self.before = before
        self.style = Style(grammar, run, before)
        self.values, self.extras = prefill or (run.prefill() if run else Prefill())

    def file(self, spec: FileSpec, due_phases: Sequence[DuePhase]) -> str:
        return file_text(spec, self.grammar, self.phases(due_phases))

    @cached_property
    def _markers(self) -> tuple[str, str]:
        return self.style.markers()

    def phases(self, due_phases: Sequence[DuePhase]) -> str:
        numbers = self._step_numbers(due_phases)
        return self.style.gap.join(self.phase(due, number) for due, number in zip(due_phases, numbers, strict=True))

    def _step_numbers(self, due_phases: Sequence[DuePhase]) -> Iterator[str]:
        """For each phase, the number of the step in progress, or the next one where its phase begins a round."""
        begun: dict[PhaseSpec, int] = defaultdict(int)
        for spec, _ in due_phases:
            begun[spec] += 1
            opener = counted_with(spec, self.grammar) if spec.numbered else None
            yield str(max(self._last_number(opener) + begun[opener], 1)) if opener else ""

    def _last_number(self, opener: PhaseSpec) -> int:
        nearest = islice(phases_above(self.run.phases if self.run else [], self.before), _LOOKBACK)
        counted = (phase for phase in nearest if phase.numbers and counted_with(phase.spec, self.grammar) is opener)
        return next((int(phase.numbers[0]) for phase in counted), 0)

    def phase(self, due: DuePhase, number: str = "") -> str:
        spec = due.spec
        subtitle = todo(spec.subtitle) if spec.subtitle else ""
        if spec.for_each:
            item = self.grammar.lists[spec.for_each][1].item
            subtitle = f"{item.capitalize()} {answer_to(due.item).number if due.item else 1}"
        header, inline = self.style.header(spec, number, subtitle)
        # Fields and lists stand under a label, not beside it.
        after_label = "\n" if (spec.fields or spec.lists) and not spec.template else " "
        text = header + (after_label if inline else self.style.body_gap) + self.body(spec)
        if self.grammar.marker == "block":
            opening, closing = self._markers
            return f"{opening}\n{text}\n{closing}"
        return text

    def body(self, spec: PhaseSpec) -> str:
        gap = "\n\n" if self.grammar.marker == "heading" else "\n"
        labelled = self._fields(spec, gap)
        lists = [self.list(part) for part in spec.lists.values()]
        # What a phase must hold comes first, and optional remarks last.
        needs_fields = any(field.required for field in spec.fields.values())
        parts = [
            spec.template,
            *([labelled, *lists] if needs_fields else [*lists, labelled]),
            self.extras.get(spec.name),
        ]
        between = "\n\n" if len(lists) > 1 else gap
        return between.join(filter(None, parts)) or todo(spec.help.rstrip(".") or spec.title)

    def _fields(self, spec: PhaseSpec, gap: str) -> str:
        values = {field: self.values.get(name, field_value(field)) for name, field in spec.fields.items()}
        lines = [self.style.field(f, value, spec.layout) for f, value in values.items() if value and not f.within]
        if lines and lines[0].startswith("|"):
            lines.insert(0, "| Metric | Value |\n|:---|:---|")
        is_list = all(line.lstrip().startswith(("|", "- ", "* ", "+ ")) for line in lines)
        return ("\n" if is_list else gap).join(lines).replace(" \n", "\n")

    def list(self, spec: ListSpec) -> str:
        items = self.style.items(spec, drafts_for(spec, self.grammar, self.run, self.before))
        gap = "\n\n" if items.startswith("|") else "\n"
        return self.style.caption(spec.title) + gap + items if spec.labelled else items
