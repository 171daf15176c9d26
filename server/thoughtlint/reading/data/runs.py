"""YAML and JSON to the same runs and phases as Markdown, by the keys that the grammar names."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import UNKNOWN, DataForm, Grammar, ListSpec, PhaseSpec
from thoughtlint.model.context import Context
from thoughtlint.model.header import Naming
from thoughtlint.model.items import Field, Form, Item, ItemList
from thoughtlint.model.record import Record
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.reading.body.placeholders import has_placeholder, opens_with_todo
from thoughtlint.reading.body.unfilled import body_blanks
from thoughtlint.reading.body.units import numbers_in
from thoughtlint.reading.data.records import JudgedRecord, as_meant, first_line, is_filler_value, is_placeholder
from thoughtlint.reading.data.scalars import whole_number_in
from thoughtlint.reading.data.schemas import Schema, child_schema
from thoughtlint.syntax.tree import BROKEN, Node, Shape
from thoughtlint.text.slips import slip_of
from thoughtlint.text.span import Span, Value
from thoughtlint.text.words import name_key

# The key that a declared file's root stands under, where nothing in it was recognised.
DECLARED = "\0declared"


class DataProtocol(Protocol):
    """What these readers ask of a protocol."""

    grammar: Grammar

    def read_data_body(self, phase: Phase, node: Node) -> None: ...

    def split(self, phases: list[Phase], context: Context) -> Iterator[list[Phase]]: ...

    def read_run(
        self, phases: list[Phase], context: Context, node: Node | None = None, record: Record | None = None
    ) -> Run: ...


def runs_of(protocol: DataProtocol, phases: list[Phase], context: Context, node: Node) -> list[Run]:
    return [protocol.read_run(group, context, node) for group in protocol.split(phases, context)]


def is_recognised(node: Node, form: DataForm) -> bool:
    return node.shape is Shape.MAPPING and any(all(_holds(node, path) for path in paths) for paths in form.recognise)


def _holds(node: Node, path: str) -> bool:
    """`a.b` is a key, `a.b[]` a list, and `a=b` a value. A schema that describes those keys does not hold them."""
    path, _, wanted = path.partition("=")
    found = node.get(*path.removesuffix("[]").split("."))
    if found is None or (found.word("type") in ("string", "integer", "number", "boolean", "array", "object")):
        return False
    return found.text.lower() == wanted if wanted else found.shape is Shape.LIST or not path.endswith("[]")


def text_of(node: Node) -> str:
    return "[TODO: …]" if node.items and is_placeholder(node) else "\n".join(part.text for part in node.scalars())


def _numbers(text: str) -> tuple[str, ...]:
    number = whole_number_in(text)
    return numbers_in(text) if number is None else (str(abs(number)),)


def read_keyed_run(protocol: DataProtocol, node: Node, key: str, context: Context) -> list[Subject] | None:
    """A run whose phases stand under keys of their own."""
    grammar, form = protocol.grammar, protocol.grammar.data
    if form is None or not form.phases or node.shape is not Shape.MAPPING:
        return None
    schema = builtin_schema(form.schema)
    stands_under = key in form.under and any(name in node.lookup for name in schema["required"])
    if not (is_recognised(node, form) or stands_under or key == DECLARED):
        return None
    record = JudgedRecord(grammar, node, schema, first_line(node))
    meant = as_meant(node, schema, schema)
    holder = meant.get(form.phases)
    if holder is None or (holder.shape is not Shape.MAPPING and not holder.is_null):
        return [record]
    phases = [phase for spec in grammar.phases.values() for phase in _phases_of(protocol, spec, holder)]
    run = protocol.read_run(phases, context, holder, record)
    run.header, run.gap_span = record.place, meant.key_span(form.phases)
    return [run]


def _phases_of(protocol: DataProtocol, spec: PhaseSpec, holder: Node) -> Iterator[Phase]:
    if (pair := holder.lookup.get(spec.key)) is None:
        return
    repeated = bool(spec.for_each)
    for node in pair.value.items if repeated else [pair.value]:
        header = first_line(node) if repeated else pair.key.value.span
        phase = Phase(protocol.grammar, spec, header, pair.key.value, node)
        phase.extent = node.span if repeated else pair.key.span.through(node.span)
        phase.text = text_of(node)
        phase.empty = not repeated and _is_empty(node, spec)  # An empty entry lacks its keys, as the schema says.
        phase.numbers = _numbers(node.word(spec.number_key))
        for name, field in spec.fields.items():
            if value := node.scalar(field.key):
                phase.fields[name] = Field(field, value, value.span)
        for name, part in spec.lists.items():
            if (entries := node.get(part.key)) and entries.shape is Shape.LIST:
                phase.lists[name] = _list(protocol.grammar, part, node.key_span(part.key), entries)
        protocol.read_data_body(phase, node)
        yield phase


def _is_empty(node: Node, spec: PhaseSpec) -> bool:
    """Null, or nothing but empty lists. Where a list has a least length, its own rule says more."""
    if node.is_null:
        return True
    only_lists = bool(node.pairs) and all(value.shape is Shape.LIST and not value.items for _, value in node.pairs)
    return only_lists and not any(part.at_least or part.covers for part in spec.lists.values())


def _list(grammar: Grammar, spec: ListSpec, header: Span, node: Node) -> ItemList:
    ids = {"", *map(str.lower, grammar.lists[spec.covers][1].ids)} if spec.covers else set()
    items = []
    for place, entry in enumerate(node.items, 1):
        title = entry.get(spec.title_key) or entry
        item = Item(Form.ENTRY, first_line(entry), text_of(title), entry)
        item.text, item.extent = text_of(entry), entry.span
        item.numbers = () if spec.covers else _numbers(entry.word(spec.number_key)) or (str(place),)
        references = (item.title.lower().removeprefix(prefix).strip(" #") for prefix in ids)
        if reference := next(filter(str.isdigit, references), ""):
            item.numbers = numbers_in(reference)
        needs = ((whole_number_in(part.text), part.value.span) for part in entry.entries(spec.depends_key))
        item.depends = [Value(str(number), span) for number, span in needs if number is not None and number >= 0]
        items.append(item)
    found = ItemList(spec, header, items)
    found.node = node
    return found


def read_logged_runs(protocol: DataProtocol, node: Node, key: str, context: Context) -> list[Subject] | None:
    """Runs whose phases are the entries of a list, each naming its type."""
    grammar, form = protocol.grammar, protocol.grammar.data
    assert form is not None
    path, schema = form.records.split("."), builtin_schema(form.schema)
    entry_schema: Schema = schema
    for step in path:
        entry_schema = child_schema(entry_schema, step, schema)
    entry_schema = child_schema(entry_schema, 0, schema)
    if key == DECLARED and (node.shape is Shape.LIST or form.type_key in node.lookup):
        return [*logged_runs(protocol, logged_phases(protocol, node, entry_schema), context, node)]
    if not is_recognised(node, form) and key != DECLARED:
        return None
    entries = node.get(*path)
    record = JudgedRecord(grammar, node, schema, first_line(node), entries if entries and entries.items else None)
    if entries is None or entries.shape is not Shape.LIST:
        return [record]
    runs = runs_of(protocol, logged_phases(protocol, entries, entry_schema), context, entries)
    for run in runs:
        run.envelope = node
    return [record, *runs]


def logged_runs(protocol: DataProtocol, phases: list[Phase], context: Context, entries: Node) -> list[Run]:
    """Broken lines by themselves are no run."""
    runs = [run for run in runs_of(protocol, phases, context, entries) if not all(p.is_unread for p in run.phases)]
    for run in runs:
        if run.phases[-1].is_unread:  # It may be the one that ends the run.
            run.required, run.order.remaining = frozenset(), []
    return runs


def logged_phases(protocol: DataProtocol, entries: Node, schema: Schema) -> list[Phase]:
    return phases_of_entries(protocol, entries.items if entries.shape is Shape.LIST else [entries], schema)


def phases_of_entries(protocol: DataProtocol, entries: Iterable[Node], schema: Schema) -> list[Phase]:
    grammar = protocol.grammar
    return [
        kept
        if isinstance(kept := entry.notes, Phase) and kept.grammar is grammar
        else _logged_phase(protocol, entry, schema)
        for entry in entries
    ]


def _type_of(written: Value | None, grammar: Grammar) -> tuple[PhaseSpec, Naming]:
    if written is None or opens_with_todo(written.text):
        return UNKNOWN, Naming.KNOWN  # The schema reports it.
    if spec := grammar.by_spelling.get(name_key(written.text)):
        return spec, Naming.KNOWN
    near = slip_of(written.text, grammar.by_spelling)
    return (grammar.by_spelling[near], Naming.NEAR_MISS) if near else (UNKNOWN, Naming.UNKNOWN)


def _logged_phase(protocol: DataProtocol, entry: Node, schema: Schema) -> Phase:
    grammar, form = protocol.grammar, protocol.grammar.data
    assert form is not None
    if entry.style == BROKEN:
        entry.notes = phase = Phase(grammar, UNKNOWN, entry.span, Value("", entry.span), entry)
        phase.skipped_with_notice = True
        return phase
    meant, place = as_meant(entry, schema, schema), first_line(entry)
    written = meant.scalar(form.type_key)
    spec, naming = _type_of(written, grammar) if form.type_key else (next(iter(grammar.phases.values())), Naming.KNOWN)
    phase = Phase(grammar, spec, written.span if written else place, written or Value("", place), meant)
    phase.naming, phase.extent = naming, entry.span
    content = meant.get(form.text_key)
    phase.text = text_of(content) if content else ""
    phase.empty = content is not None and bool(content.style) and not content.text.strip()
    is_filler = content is not None and body_blanks(spec, grammar).is_unfilled(content.text)
    # The record reports what is filler under any type of thought.
    if content and is_filler and not is_filler_value(content, schema["properties"][form.text_key], required=True):
        phase.placeholders = [] if has_placeholder(content.text, grammar) else [content.value]
    phase.numbers = _numbers(meant.word(spec.number_key))
    phase.record = JudgedRecord(grammar, entry, schema, place)
    phase.record.own_keys = (form.type_key,)
    protocol.read_data_body(phase, meant)
    entry.notes = phase
    return phase
