"""Instructions for an agent, made from the grammar and the rules that are on, so that they ask what is checked."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from thoughtlint.grammar.model import FieldSpec, Grammar, ListSpec, PhaseSpec
from thoughtlint.protocols.registry import all_rules, protocol_for
from thoughtlint.rules.base import Instruction, Rule
from thoughtlint.rules.blocks import block_unclosed
from thoughtlint.rules.fields import TYPE_EXAMPLES, field_missing, phase_empty, placeholder_left, value_invalid
from thoughtlint.rules.ids import id_duplicate, task_open
from thoughtlint.rules.item_fields import item_order
from thoughtlint.rules.lists import item_repeated
from thoughtlint.rules.references import choice_unlisted, reference_invalid
from thoughtlint.rules.structure import phase_duplicate, phase_order, phase_skipped, run_unfinished, step_number
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format
from thoughtlint.text.words import counted, listed
from thoughtlint.writing.drafts import covered_by

IsOn = Callable[[Rule], bool]


def prompt(grammar: Grammar, levels: Mapping[str, Level]) -> str:
    def is_on(rule: Rule) -> bool:
        return levels.get(rule.name, rule.level) is not Level.OFF

    rules = _bullets([*_structure(grammar), *protocol_for(grammar).instructions(), *_closing(grammar)], is_on)
    parts = [
        f"# {grammar.title}",
        *_opening(grammar, is_on),
        "\n".join(["Rules:", "", *rules]) if rules else "",
        *_forms(grammar),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _opening(grammar: Grammar, is_on: IsOn) -> list[str]:
    protocol = protocol_for(grammar)
    if guide := protocol.guide():
        return [_one_line(grammar.help), guide]
    marking = protocol.marker.instruction if grammar.phases else ""
    return [_one_line(f"{grammar.help} {marking}"), *_phase_lists(grammar, is_on), *_file_list(grammar, is_on)]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _bullets(instructions: Iterable[Instruction], is_on: IsOn, margin: str = "") -> list[str]:
    return [f"{margin}- {_one_line(text)}" for rule, text in instructions if is_on(rule)]


def _phase_lists(grammar: Grammar, is_on: IsOn) -> Iterator[str]:
    for sequence in dict.fromkeys(spec.sequence for spec in grammar.phases.values()):
        if sequence:
            yield f"Where the task needs {sequence}, also:"
        lines = []
        for place, spec in enumerate(grammar.sequence(sequence), 1):
            bullet = f"{place}. " if grammar.ordered else "- "
            lines.append(bullet + _one_line(_introduced(spec, grammar)))
            lines += _bullets(_content(spec, grammar), is_on, " " * len(bullet))
        yield "\n".join(lines)


def _introduced(spec: PhaseSpec, grammar: Grammar) -> str:
    need = _need(spec, grammar)
    name = f"**{spec.title}** ({need})" if need else f"**{spec.title}**"
    return f"{name}: {spec.help}" if spec.help else name


def _need(spec: PhaseSpec, grammar: Grammar) -> str:
    notes = []
    if spec.when:
        fields = (phase.fields[spec.when.field] for phase in grammar.phases.values() if spec.when.field in phase.fields)
        field = next((field.title for field in fields), f"`{spec.when.field}` in the front matter")
        notes.append(f"required when {field} is {listed(spec.when.values, 'or')}")
    elif not spec.required:
        notes.append("optional")
    if spec.repeats:
        notes.append("may repeat")
    if spec.for_each:
        notes.append(f"once for each {grammar.lists[spec.for_each][1].item}")
    return "; ".join(notes)


def _content(spec: PhaseSpec, grammar: Grammar) -> Iterator[Instruction]:
    if wanted := [field for field in spec.fields.values() if field.required or field.advised]:
        yield field_missing, f"Give {listed([_described(field) for field in wanted])}."
    yield from _value_instructions(spec.fields.values())
    if spec.tags:
        yield value_invalid, f"A tag in brackets after the name is one of: {', '.join(spec.tags)}."
    for part in spec.lists.values():
        yield from _list_instructions(part, grammar)


def _value_instructions(fields: Iterable[FieldSpec]) -> Iterator[Instruction]:
    for field in fields:
        if field.type:
            yield value_invalid, f'Write "{field.title}" as {TYPE_EXAMPLES[field.type]}.'
        if field.values:
            yield value_invalid, f"{field.title} is one of: {', '.join(field.values)}."
        if field.range:
            yield value_invalid, f"{field.title} is a number from {field.range[0]} to {field.range[1]}."
        if field.one_of:
            yield choice_unlisted, f"{field.title} names one of the {field.one_of} that you listed."


def _described(field: FieldSpec) -> str:
    return f'"{field.title}" ({field.help.rstrip(".")})' if field.help else f'"{field.title}"'


def _list_instructions(spec: ListSpec, grammar: Grammar) -> Iterator[Instruction]:
    if spec.at_least:
        yield all_rules()[spec.few_rule], f"List at least {counted(spec.at_least, spec.item, spec.name)}."
    if spec.name in grammar.traced:
        yield from _id_instructions(spec)
    if covered := covered_by(spec, grammar):
        yield all_rules()[spec.cover_rule], _coverage(spec, covered, grammar)
    if wanted := [field for field in spec.fields.values() if field.required or field.advised]:
        yield field_missing, f"Give each {spec.item} its {listed([_described(field) for field in wanted])}."
    yield from _value_instructions(spec.fields.values())
    if spec.order_by:
        yield item_order, f"List the {spec.name} in order of {spec.fields[spec.order_by].title}, the earliest first."
    if spec.depends:
        yield reference_invalid, f'After "{spec.depends}", name only {spec.name} that are listed, with no cycle.'


def _id_instructions(spec: ListSpec) -> Iterator[Instruction]:
    if spec.ids:
        yield (
            id_duplicate,
            f"Give each {spec.item} an ID of its own: {spec.id_for(1)}, {spec.id_for(2)}, …",
        )
    if spec.under:
        yield (
            reference_invalid,
            f"Number the {spec.name} under each of the {spec.under}, and cite item 2 under 3 as 3.2.",
        )
    if spec.checkboxes:
        ticking = "Tick it (`[x]`) only when it is done, with all below it that are not optional."
        yield task_open, f"Start each {spec.item} with `[ ]`. {ticking}"


def _coverage(spec: ListSpec, covered: ListSpec, grammar: Grammar) -> str:
    home = grammar.lists[covered.name][0].short if covered.name in grammar.lists else covered.file
    wanted = f"Give one {spec.item} for every {covered.item} in {home}"
    if covered.cited_after:
        return f'{wanted}, and cite what it is for after "{covered.cited_after[0]}:".'
    if covered.ids and spec.name in grammar.traced:
        return f"{wanted}, and cite that {covered.item} in it, as in ({covered.id_for(1)})."
    return f"{wanted}, and start it with that {covered.item}'s ID, number or title."


def _file_list(grammar: Grammar, is_on: IsOn) -> Iterator[str]:
    lines = []
    for file in grammar.files.values():
        held = listed([spec.title for spec in grammar.phases.values() if spec.file.lower() == file.name.lower()])
        notes = [file.help, f"It holds {held}." if held else ""]
        lines.append(_one_line(f"- `{file.name}`{':' * any(notes)} {' '.join(notes)}"))
        lines += _bullets(
            (one for spec in file.lists.values() for one in _list_instructions(spec, grammar)), is_on, "  "
        )
    if lines:
        yield "\n".join(["Write these files, in one folder:", "", *lines])


def _structure(grammar: Grammar) -> Iterator[Instruction]:
    specs = grammar.sequence("")
    required = [spec for spec in specs if spec.required]
    if grammar.ordered and len(specs) > 1:
        yield phase_order, "Keep this order."
        yield phase_skipped, "Skip nothing that is required."
        if not (grammar.loops or any(spec.repeats or spec.for_each for spec in specs)):
            yield phase_duplicate, "Write each one once."
    for loop in (loop for loop in grammar.loops if len(loop.phases) > 1):
        yield phase_order, f"You may go round {loop.phases[0].short} to {loop.phases[-1].short} again."
    if required and grammar.marker != "record":
        ending = required[-1:] if grammar.ordered else required
        yield run_unfinished, f"Do not stop until you have written {listed([spec.short for spec in ending])}."
    if any(spec.numbered for spec in specs):
        yield step_number, "Number the steps 1, 2, 3, with no gap."
    if grammar.marker == "block":
        yield block_unclosed, "Close each block before you open the next."


def _closing(grammar: Grammar) -> Iterator[Instruction]:
    if grammar.marker not in ("table", "record"):
        yield protocol_for(grammar).replaced_rules.get(phase_empty.name, phase_empty), "Leave nothing empty."
    if grammar.marker != "table":
        yield placeholder_left, "Replace every `[TODO: …]` with the real thing, not with `TBD`, `N/A` or its hint."
    if any(spec.ids or spec.under for spec in grammar.traced.values()):
        yield reference_invalid, "Cite only IDs that you have defined."
    if grammar.lists:
        yield item_repeated, "Make each item of a list a different one."


def _forms(grammar: Grammar) -> Iterator[str]:
    """In fences, so that a file which holds the prompt is not taken for a run."""
    formats = protocol_for(grammar).usual_formats
    if grammar.files:
        yield "Use these forms, without the fences:"
        for template in protocol_for(grammar).templates(Format.MARKDOWN)[1 : 1 + len(grammar.files)]:
            yield f"`{template.title}`:\n\n{_fenced(template.text(), Format.MARKDOWN)}"
        return
    yield "Use this form, without the fence:" if len(formats) == 1 else "Use these forms, without the fences:"
    for format in formats:
        yield _fenced(protocol_for(grammar).templates(format)[0].text(), format)


def _fenced(text: str, format: Format) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}{format.value}\n{text}\n{fence}"
