"""Where new text goes in Markdown."""

from bisect import bisect_left
from collections.abc import Sequence

from thoughtlint.grammar.model import FieldSpec, ListSpec
from thoughtlint.model.items import Field, Form, Item
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.reading.body.lists import names
from thoughtlint.reading.body.units import lines_of
from thoughtlint.syntax.line import Line
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.writing.drafts import Draft, field_value
from thoughtlint.writing.fences import fence_around
from thoughtlint.writing.item_fields import add_columns, add_item_fields
from thoughtlint.writing.markdown import Composer
from thoughtlint.writing.open_code import is_in_open_code
from thoughtlint.writing.style import Style
from thoughtlint.writing.traced_items import renumbered

# Right below a line of text, they make it a heading.
_DASHES_BELOW = lazy(r"(?:\r\n?|\n) {0,3}-{3,}[ \t]*(?![^\r\n])")


class MarkdownWriter:
    composer_class = Composer
    # Those edits that need no run.
    add_item_fields = staticmethod(add_item_fields)
    add_columns = staticmethod(add_columns)

    def __init__(self, run: Run, source: Source) -> None:
        self.run = run
        self.source = source
        self.style = Style(run.grammar, run)

    def insert(self, offset: int, text: str) -> list[Edit]:
        if is_in_open_code(self.run, self.source, offset):
            return []
        would_be_underlined = text.startswith("\n") and _DASHES_BELOW.match(self.source.text, offset)
        return insert(offset, f"{text}\n" if would_be_underlined else text)

    def _place_of(self, phase: Phase | None) -> int:
        """None stands for the end of the run."""
        phases = self.run.phases
        return bisect_left(phases, phase.header.start, key=lambda other: other.header.start) if phase else len(phases)

    def _composer(self, before: Phase | None) -> Composer:
        return Composer(self.run.grammar, self.run, before.header.start if before else None)

    def insert_text(self, text: str, before: Phase | None) -> list[Edit]:
        """Right after the phase before, so that a heading which introduces the next one stays with it."""
        place = self._place_of(before)
        previous = self.run.phases[place - 1] if place else None
        if before and (previous is None or self.run.grammar.marker == "heading"):
            return self.insert(self._bounds(before)[0], text + self.style.gap)
        assert previous is not None
        # Right below a table or a quote, a line would become part of it.
        last = previous.passage.last if previous.passage else None
        gap = "\n\n" if last and (last.cells or ">" in last.margin) else self.style.gap
        return self.insert(self._bounds(previous)[1], gap + text)

    def _bounds(self, phase: Phase) -> tuple[int, int]:
        """With the fence that it has to itself."""
        fence = fence_around(phase, self.source)
        return (fence.start, fence.end) if fence else (phase.extent.start, self._after(phase.extent.end))

    def _in_fences(self, blocks: str, before: Phase | None) -> str:
        """Each in a fence, where the block that they will stand beside has one."""
        if not self.run.phases:
            return blocks
        if not (fence := fence_around(self.run.phases[max(self._place_of(before) - 1, 0)], self.source)):
            return blocks
        opener, closer = self.style.markers()
        joint = f"{closer}\n{fence.closing}{self.style.gap}{fence.opening}\n{opener}"
        return f"{fence.opening}\n{blocks.replace(closer + self.style.gap + opener, joint)}\n{fence.closing}"

    def _after(self, phase_end: int) -> int:
        """The end of that line, unless the next block opens on it."""
        end = self.source.line_end(phase_end)
        return phase_end if self.source.text[phase_end:end].lstrip().startswith("[") else end

    def insert_phases(self, due_phases: Sequence[DuePhase], before: Phase | None) -> list[Edit]:
        return self.insert_text(self._in_fences(self._composer(before).phases(due_phases), before), before)

    def move(self, phase: Phase, before: Phase | None) -> list[Edit]:
        text, phases = self.source.text, self.run.phases
        start, end = self._bounds(phase)
        bare = text[phase.extent.start : self._after(phase.extent.end)]
        insertion = self.insert_text(self._in_fences(bare, before), before)
        is_there = self._place_of(before) == self._place_of(phase) + 1
        if not insertion or is_there or is_in_open_code(self.run, self.source, end):
            return []
        # The blank lines on one side go with it.
        if phase is phases[0]:
            cut = (start, max(self.source.line_start(len(text) - len(text[end:].lstrip())), end))
        else:
            cut = (self._after(len(text[:start].rstrip())), end)
        return [Edit(*cut, ""), *insertion]

    def body_end(self, phase: Phase) -> int:
        assert phase.passage is not None
        last, closer = phase.passage.last.whole.end, phase.passage.closer
        return last if closer and not closer.exact else self.source.line_end(last)

    def _line_end_in(self, phase: Phase, offset: int) -> int:
        """A closing marker may stand on the body's last line."""
        return min(self.source.line_end(offset), self.body_end(phase))

    def rename(self, phase: Phase, name: str) -> list[Edit]:
        return [Edit(phase.name.span.start, phase.name.span.end, name)]

    def fill_body(self, phase: Phase) -> list[Edit]:
        assert phase.passage is not None
        header = phase.passage.header
        body = self._composer(phase).body(phase.spec)
        if self.style.header(phase.spec)[1] and not header.line.level:
            return self.insert(phase.header.end, " " + body)
        return self.insert(self.body_end(phase), self.style.body_gap + body)

    def add_fields(self, phase: Phase, specs: Sequence[FieldSpec]) -> list[Edit]:
        known = self._composer(phase).values
        return [edit for spec in specs for edit in self._add_field(phase, spec, known.get(spec.name))]

    def _add_field(self, phase: Phase, spec: FieldSpec, known: str | None) -> list[Edit]:
        value = known or field_value(spec)
        if empty := phase.fields.get(spec.name):
            lacks_cell = empty.unit is not None and empty.unit.form is Form.ROW and not _has_second_cell(empty.unit)
            return self.insert(empty.value.span.end, f" | {value} |" if lacks_cell else f" {value}")
        text = self.style.field(spec, value, phase.spec.layout if phase.fields else "lines", phase).replace(" \n", "\n")
        order = list(phase.spec.fields)
        earlier = [phase.fields[name] for name in order[: order.index(spec.name)] if name in phase.fields]
        model = earlier[-1] if earlier else next(iter(phase.fields.values()), None)
        gap = "\n" if self.run.grammar.marker != "heading" or (model and _is_tight(phase, model)) else "\n\n"
        if model is None:
            return self.insert(self.body_end(phase), gap + text)
        if not earlier:
            return self.insert(self.source.line_start(model.span.start), text + gap)
        ends_in_row = self.source.text[model.extent.end - 1] == "|" or (model.unit and model.unit.form is Form.ROW)
        after_table = ends_in_row and not text.lstrip().startswith("|")
        return self.insert(self.source.line_end(model.extent.end), ("\n\n" if after_table else gap) + text)

    def add_items(self, phase: Phase, spec: ListSpec, drafts: Sequence[Draft], after: Item | None = None) -> list[Edit]:
        found = phase.lists.get(spec.name)
        listed = found.items if found else []
        model = after or next((item for item in reversed(listed) if item.form is not Form.INLINE), None)
        if model is None:
            return self._start_list(phase, spec, self.style.items(spec, drafts))
        if spec.name in self.run.grammar.traced:
            drafts = renumbered(spec, drafts, listed)
        has_second = len(listed) > 1 and listed[1].form is not Form.INLINE
        is_loose = listed[1].after_blank if has_second else model.form in (Form.BOLD, Form.PROSE)
        gap = "\n\n" if model.form is Form.HEADING or (is_loose and model.form is not Form.ROW) else "\n"
        text = gap.join(self.style.item(spec, draft, model) for draft in drafts)
        if any(draft.goes_before for draft in drafts):
            return self.insert(self.source.line_start(model.span.start), text + gap)
        return self.insert(self._line_end_in(phase, model.extent.end), gap + text)

    def _start_list(self, phase: Phase, spec: ListSpec, items: str) -> list[Edit]:
        found = phase.lists.get(spec.name)
        if found and found.caption and not found.most and found.caption.form is not Form.TABLE:
            return self.insert(self._line_end_in(phase, found.caption.span.end), "\n" + items)
        text = f"{self.style.caption(spec.title)}\n{items}" if spec.labelled else items
        if sequel := _after_list(phase, spec):
            return self.insert(self.source.line_start(sequel.span.start), f"{text}\n\n")
        return self.insert(self.body_end(phase), f"\n\n{text}")

    def add_remark(self, item: Item, key: str, text: str) -> list[Edit]:
        if isinstance(item.origin, Line) and item.origin.cells:
            return self.insert(item.origin.cells[-1].span.end, f" → {text}")
        last = next(reversed(lines_of(item)), None)
        if last is None or last.cells or last.whole.end != item.extent.end:  # It ends in a table or in code.
            return self.insert(self._before_break(item.span.end), f" → {text}")
        if last.level:
            return self.insert(item.extent.end, f"\n\n{text}")
        return self.insert(self._before_break(item.extent.end), f" → {text}")

    def _before_break(self, end: int) -> int:
        """A backslash that ends a line is a line break, and must stay last."""
        line = self.source.text[self.source.line_start(end) : end]
        is_break = (len(line) - len(line.rstrip("\\"))) % 2
        return end - len(line) + len(line[:-1].rstrip()) if is_break else end


def _has_second_cell(row: Item) -> bool:
    return "|" in lines_of(row)[0].content.lstrip("|")


def _is_tight(phase: Phase, model: Field) -> bool:
    """Whether the phase's fields stand on lines with no blank one between."""
    units = [field.unit for field in phase.fields.values() if field.unit]
    is_listed = model.unit is not None and model.unit.form in (Form.ROW, Form.BULLET, Form.NUMBER)
    return is_listed or (len(units) > 1 and not units[1].after_blank)


def _after_list(phase: Phase, spec: ListSpec) -> Item | None:
    """The first unit that the template would put after this list: a later list's caption, or an optional remark."""
    lists, fields = list(phase.spec.lists.values()), phase.spec.fields.values()
    remarks = [] if any(field.required for field in fields) else fields
    later = [*lists[lists.index(spec) + 1 :], *remarks]
    return next((unit for unit in phase.units if any(names(unit, part.spellings) for part in later)), None)
