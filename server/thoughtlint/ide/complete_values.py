"""Values in Markdown: phase names, tags, field values, totals, and what a protocol adds."""

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report
from thoughtlint.grammar.model import FieldSpec, Grammar
from thoughtlint.ide.places import on_offer, other_at, run_at, total_at
from thoughtlint.ide.progress import due_at
from thoughtlint.ide.scores import missing_total
from thoughtlint.ide.snippets import choices_of
from thoughtlint.model.items import ItemField
from thoughtlint.model.run import Run
from thoughtlint.model.suggestion import WIDEST_RANGE, Suggestion, begins, line_above, spaced, value_suggestions
from thoughtlint.protocols.editing import editing_for
from thoughtlint.reading.body.placeholders import find_placeholders
from thoughtlint.reading.body.titles import written_title
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.words import name_key
from thoughtlint.writing.drafts import field_value

_LABELLED = lazy(r"[\W_]*(?P<label>[^\W_][^:|*]*+)[*_ ]*+[:|][*_ ]*+(?P<typed>[^:|]*)")
_TAGGED = lazy(r"[\W_]*(?P<label>[^\W_][\w ]*?) ?[\[(](?P<typed>\w*)")


def complete_values(checker: Checker, report: Report, offset: int, *, asked: bool) -> list[Suggestion]:
    if asked and "|" in report.source.before(offset) and (total := _total(report, offset)):
        return total
    source, run = report.source, run_at(report, offset)
    for grammar in on_offer(checker.info, report):
        own = run if run and run.grammar is grammar else None
        if grammar.marker == "block" and (names := _phase_names(grammar, own, source, offset)):
            return names if asked or ":" in source.before(offset) else []
    if asked and (other := other_at(report, offset)):
        found = _placeholder_choices(source, offset) or editing_for(other.grammar).values(other, source, offset)
        if found:
            return found
    if run is None or not asked:
        return []
    before = source.before(offset)
    return (
        _placeholder_choices(source, offset)
        or editing_for(run.grammar).suggestions(run, source, offset)
        or _field_values(run, before, offset)
        or _item_values(run, source, offset)
        or _tags(run, before, offset)
    )


def _total(report: Report, offset: int) -> list[Suggestion]:
    if (found := total_at(report, offset)) is None or (text := missing_total(*found)) is None:
        return []
    cell = found[1].total_cell
    assert cell is not None
    start, end = (min(cell.span.start, offset), max(cell.span.end, offset)) if cell.text else (offset, offset)
    return [Suggestion(text, text, start, end, detail="The total of these scores", is_due=True)]


def _phase_names(grammar: Grammar, run: Run | None, source: Source, offset: int) -> list[Suggestion]:
    """On the line below an opening marker. Elsewhere, `PHASE:` stands for the whole block."""
    if line_above(source, offset).strip("*_").lower() != f"[{grammar.block_name.lower()}]":
        return []
    before = source.before(offset)
    match = _LABELLED.fullmatch(before)
    if match and name_key(match["label"]) == name_key(grammar.block_label):
        typed, lead = match["typed"], " " * before.endswith(":")
    elif grammar.block_label.lower().startswith(before.strip().lower()):
        typed, lead = before.lstrip(), f"{grammar.block_label}: "
    else:
        return []
    due = due_at(run, offset) if run else None
    due_spec = due.spec if due else next(spec for spec in grammar.phases.values() if spec.required or spec.position)
    return [
        Suggestion(
            spec.title, lead + spec.title, offset - len(typed), offset, detail=spec.help, is_due=spec is due_spec
        )
        for spec in grammar.phases.values()
        if not match or begins(typed, spec.title)
    ]


def _placeholder_choices(source: Source, offset: int) -> list[Suggestion]:
    """A fix leaves `[TODO: a / b]` as text, with no tab stop."""
    line_start = source.line_start(offset)
    for match in find_placeholders(source.line(source.line_of(offset))):
        start, end = line_start + match.start(), line_start + match.end()
        if start <= offset <= end:
            return [Suggestion(value, value, start, end) for value in choices_of(match[0])]
    return []


def _values_of(spec: FieldSpec) -> list[str]:
    """`Tier [TODO: 1 / 2 / 3]` gives Tier 1, Tier 2 and Tier 3."""
    template = field_value(spec)
    placeholders = list(find_placeholders(template))
    if len(placeholders) == 1 and (values := choices_of(placeholders[0][0])):
        return [template.replace(placeholders[0][0], value) for value in values]
    if spec.range and spec.range[1] - spec.range[0] <= WIDEST_RANGE:
        return [str(number) for number in range(spec.range[0], spec.range[1] + 1)]
    return list(spec.values)


def _field_values(run: Run, before: str, offset: int) -> list[Suggestion]:
    if (match := _LABELLED.fullmatch(before)) is None:
        return []
    key = name_key(match["label"])
    written = [phase.spec for phase in run.phases if phase.extent.start <= offset][-1:]
    for spec in (field for phase in written for field in phase.fields.values() if key in field.spellings):
        values = editing_for(run.grammar).field_values(spec) or _values_of(spec)
        if spec.one_of:
            values = [written_title(item, whole=True) for phase in run.phases for item in phase.items(spec.one_of)]
        return spaced(value_suggestions(values, match["typed"], offset), before)
    return []


def _item_values(run: Run, source: Source, offset: int) -> list[Suggestion]:
    """After a field's label anywhere on an item's lines, or in its column."""
    before = source.before(offset)
    lists = (found for phase in run.phases_near(offset, offset) for found in phase.lists.values() if found.spec.fields)
    for field in (field for found in lists for item in found.items for field in item.fields.values()):
        if field.line.whole.touches(offset) and _is_in_value(field, source, offset):
            typed = source.text[field.value.span.start : offset] if field.text else ""
            return spaced(value_suggestions(_values_of(field.spec), typed, offset), before)
    return []


def _is_in_value(field: ItemField, source: Source, offset: int) -> bool:
    span = field.value.span
    between = source.text[min(offset, span.end) : max(offset, span.start)]
    return span.touches(offset) or (not field.text and not between.strip())


def _tags(run: Run, before: str, offset: int) -> list[Suggestion]:
    if (match := _TAGGED.fullmatch(before)) is None:
        return []
    tags = editing_for(run.grammar).tags(name_key(match["label"]).rstrip("0123456789"))
    return value_suggestions(tags, match["typed"], offset, tags)
