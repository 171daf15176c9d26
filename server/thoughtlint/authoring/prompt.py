"""Instructions for an agent, made from the grammar and the rules that are on, so that they ask what is checked."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from thoughtlint.grammar.model import FieldSpec, Grammar, ListSpec, PhaseSpec
from thoughtlint.protocols.registry import all_rules, protocol_for
from thoughtlint.rules.base import Instruction, Rule
from thoughtlint.rules.blocks import block_unclosed
from thoughtlint.rules.fields import field_missing, phase_empty, placeholder_left, value_invalid
from thoughtlint.rules.lists import item_repeated
from thoughtlint.rules.references import choice_unlisted, reference_invalid
from thoughtlint.rules.structure import phase_duplicate, phase_order, phase_skipped, run_unfinished, step_number
from thoughtlint.settings.model import Level
from thoughtlint.text.words import counted, listed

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
    return [_one_line(f"{grammar.help} {protocol.marker.instruction}"), *_phase_lists(grammar, is_on)]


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
    for field in spec.fields.values():
        if field.values:
            yield value_invalid, f"{field.title} is one of: {', '.join(field.values)}."
        if field.range:
            yield value_invalid, f"{field.title} is a number from {field.range[0]} to {field.range[1]}."
        if field.one_of:
            yield choice_unlisted, f"{field.title} names one of the {field.one_of} that you listed."
    if spec.tags:
        yield value_invalid, f"A tag in brackets after the name is one of: {', '.join(spec.tags)}."
    for part in spec.lists.values():
        yield from _list_instructions(part, grammar)


def _described(field: FieldSpec) -> str:
    return f'"{field.title}" ({field.help.rstrip(".")})' if field.help else f'"{field.title}"'


def _list_instructions(spec: ListSpec, grammar: Grammar) -> Iterator[Instruction]:
    if spec.at_least:
        yield all_rules()[spec.few_rule], f"List at least {counted(spec.at_least, spec.item, spec.name)}."
    if spec.covers:
        home, covered = grammar.lists[spec.covers]
        yield (
            all_rules()[spec.cover_rule],
            f"Give one {spec.item} for every {covered.item} in {home.short}, and start it with that "
            f"{covered.item}'s ID, number or title.",
        )
    if spec.depends:
        yield reference_invalid, f'After "{spec.depends}", name only {spec.name} that are listed, with no cycle.'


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
    if grammar.lists:
        yield item_repeated, "Make each item of a list a different one."


def _forms(grammar: Grammar) -> Iterator[str]:
    """In fences, so that a file which holds the prompt is not taken for a run."""
    formats = protocol_for(grammar).usual_formats
    yield "Use this form, without the fence:" if len(formats) == 1 else "Use these forms, without the fences:"
    for format in formats:
        text = protocol_for(grammar).templates(format)[0].text()
        fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
        yield f"{fence}{format.value}\n{text}\n{fence}"
