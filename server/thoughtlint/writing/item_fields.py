"""The fields of an item, written as the items beside it write theirs."""

from collections.abc import Sequence

from thoughtlint.grammar.model import FieldSpec, ListSpec
from thoughtlint.model.items import Form, Item, ItemField, ItemList, Place
from thoughtlint.reading.body.item_fields import columns_of
from thoughtlint.reading.body.units import Unit, lines_of
from thoughtlint.syntax.line import Line
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Anchor
from thoughtlint.writing.drafts import field_value
from thoughtlint.writing.item_style import row_like, table_row

_PARTING = lazy(r"(?:[,;]| ?[|·•—–/-])? ?[(\[]?$")
_PIPE = lazy(r"(?<!\\)\|")
_SAMPLE = 60  # A long list shows its style in its first items.
_CLOSERS = {"(": ")", "[": "]"}


def written_fields(spec: ListSpec) -> list[FieldSpec]:
    """Those that a template holds."""
    return [field for field in spec.fields.values() if field_value(field)]


# New items


def with_fields(item: str, spec: ListSpec, model: Item | None) -> str:
    """A new item's line, and its fields after it or below it."""
    fields = [field for field in written_fields(spec) if not opens_item(field, spec, model)]
    fields = [field for field in fields if f"{field.title}:" not in (spec.template or "")]
    if not fields:
        return item
    head = item.partition("\n")[0]
    return item + _first_fields(Line(Anchor(), 0, head, head), fields, spec, _labelled(model))


def opens_item(field: FieldSpec, spec: ListSpec, model: Item | None) -> bool:
    written = model.fields.get(field.name) if model else None
    return field.name == spec.order_by and (written is None or written.place is Place.OPENING)


def new_table(spec: ListSpec, rows: Sequence[tuple[str, str]]) -> str:
    """Each row is given by its id, which may be empty, and its text."""
    fields = sorted(written_fields(spec), key=lambda field: field.name != spec.order_by)
    before = int(bool(fields) and fields[0].name == spec.order_by)
    has_ids = any(name for name, _ in rows)

    def row(name: str, text: str, values: list[str]) -> str:
        return table_row([*[name] * has_ids, *values[:before], text, *values[before:]])

    header = row("ID" if spec.ids else "#", spec.item.capitalize(), [field.title for field in fields])
    dashes = "|" + "---|" * (len(fields) + 1 + has_ids)
    return "\n".join([header, dashes, *(row(name, text, list(map(field_value, fields))) for name, text in rows)])


def new_row(spec: ListSpec, model: Item, name: str, text: str) -> str:
    line = lines_of(model)[0]
    cells = [""] * len(line.cells)
    for field in model.fields.values():
        if field.place is Place.CELL and field.value in line.cells:
            cells[line.cells.index(field.value)] = field_value(field.spec)
    if name and model.id_span and not cells[0] and len(line.cells[0].text.split()) <= 2:
        cells[0], name = name, ""
    free = next((at for at, cell in enumerate(cells) if not cell), None)
    if free is not None:
        cells[free] = f"{name}: {text}" if name and model.id_span else text
    return row_like(line, cells)


# Fixes


def add_item_fields(found: ItemList, item: Item, specs: Sequence[FieldSpec]) -> list[Edit]:
    sample = found.items[:_SAMPLE]
    model = next((other for other in sample if _labelled(other)), None)
    edits, new = [], []
    for spec in specs:
        sibling = next((other for other in sample if spec.name in other.fields), None)
        if empty := item.fields.get(spec.name):
            edits += _fill(empty, found.spec, item)
        elif item.form is not Form.ROW and opens_item(spec, found.spec, sibling):
            edits += _open_with(item, spec, sibling)
        else:
            new.append(spec)
    return edits + (_add_labelled(found.spec, item, new, model) if new else [])


def _value_for(spec: FieldSpec) -> str:
    return field_value(spec, may_be_empty=False)


def _fill(empty: ItemField, spec: ListSpec, item: Item) -> list[Edit]:
    line, value = empty.line, _value_for(empty.spec)
    if empty.place is not Place.CELL and empty.place is not Place.ROW:
        rest = line.raw[empty.label_end :]
        at = empty.label_end + rest.startswith((" ,", " ;", " )", " ]"))
        return insert(line.part(at, at).end, value if at > empty.label_end else f" {value}")
    column = columns_of(item.table_header, spec)[empty.spec.name][0] if item.table_header else 1
    is_closed = line.raw.rstrip().endswith("|")
    pipes = [pipe.start() for pipe in _PIPE.finditer(line.raw)]
    walls = pipes if line.content.startswith("|") else [line.content_at - 1, *pipes]
    if column + 1 < len(walls) and not line.raw[walls[column] + 1 : walls[column + 1]].strip():
        cell = line.part(walls[column] + 1, walls[column + 1])
        return [Edit(cell.start, cell.end, f" {value} ".ljust(cell.end - cell.start))]
    # The row stops short. Only the next cell can be added, since another fix may be adding those before it.
    is_next = column == len(walls) - is_closed
    return insert(line.whole.end, f" {value} |" if is_closed else f" | {value}") if is_next else []


def _open_with(item: Item, spec: FieldSpec, sibling: Item | None) -> list[Edit]:
    line = lines_of(item)[0]
    at = item.title_columns[0] if isinstance(item, Unit) and item.id_span else line.content_at
    return insert(line.part(at, at).start, opening_like(sibling, spec))


def opening_like(model: Item | None, spec: FieldSpec) -> str:
    """`**[TODO: time]** — `, beside `**09:02** — `."""
    field = model.fields.get(spec.name) if model else None
    if field is None or field.place is not Place.OPENING:
        return f"{_value_for(spec)} "
    line = field.line
    before = line.raw[line.content_at : line.column_of(field.value.span.start)]
    rest = line.raw[line.column_of(field.value.span.end) :]
    mark = before if before in ("**", "*", "_", "__", "`") else ""
    after = rest[: len(rest) - len(rest.lstrip(f" :–—-{mark}"))]
    is_whole = before == mark and after.count(mark or "\0") == bool(mark) and after.endswith(" ")
    return f"{mark}{_value_for(spec)}{after}" if is_whole else f"{_value_for(spec)} "


def _labelled(item: Item | None) -> list[ItemField]:
    fields = item.fields.values() if item else ()
    return [field for field in fields if field.exact and field.place in (Place.LINE, Place.INLINE, Place.ROW)]


def _add_labelled(spec: ListSpec, item: Item, specs: Sequence[FieldSpec], model: Item | None) -> list[Edit]:
    lines, own = lines_of(item), _labelled(item)
    if item.form is Form.ROW:
        cell = max(lines[0].cells, key=lambda cell: len(cell.text))
        return insert(cell.span.end, _inline(specs, None, " (", ", "))
    if not own:
        return insert(_end_of(_end_of_opening(lines)), _first_fields(lines[0], specs, spec, _labelled(model)))
    last = own[-1]
    if last.place is Place.INLINE or last.line is lines[0]:
        styled = own if len(own) > 1 else _labelled(model)
        return insert(last.value.span.end, _inline(specs, last, "", _parting(styled), leads=True))
    start = next(at for at, line in enumerate(lines) if line is last.line)
    end = lines[-1] if last.line.level or last.value.span.end > last.line.whole.end else _end_of_opening(lines[start:])
    return insert(end.whole.end, "".join(f"\n{_line_like(last, field, last.line.margin)}" for field in specs))


def _end_of_opening(lines: Sequence[Line]) -> Line:
    """The last line of the first paragraph."""
    last = lines[0]
    for line in lines[1:] if not (last.level or last.cells) else ():
        if line.bullet or line.cells or line.whole.start - last.whole.end > 2 or line.label:
            break
        last = line
    return last


def _end_of(line: Line) -> int:
    """Before a hard line break, and after a comment, which `raw` has blanked."""
    return line.whole.end - (len(line.raw) - len(line.raw.removesuffix("\\")))


def _first_fields(head: Line, specs: Sequence[FieldSpec], spec: ListSpec, models: list[ItemField]) -> str:
    """What follows the opening line of an item that has no field yet."""
    model = models[0] if models else None
    is_heading = head.raw.lstrip().startswith("#")
    if not is_heading and (model.place is Place.INLINE if model else spec.layout == "lines"):
        opener = _parting_before(model) if model else " ("
        return _inline(specs, model, opener if opener.strip() else " (", _parting(models))
    margin = head.margin + " " * (head.content_at - len(head.margin)) * bool(head.bullet)
    if model and model.place is Place.LINE:
        below = [_line_like(model, field, margin) for field in specs]
    else:
        below = [f"{margin}- {field.title}: {_value_for(field)}" for field in specs]
    return "\n" * is_heading + "".join(f"\n{line}" for line in below)


def _inline(
    specs: Sequence[FieldSpec], model: ItemField | None, opener: str, parting: str, *, leads: bool = False
) -> str:
    text = parting.join(f"{_label_like(model, spec)} {_value_for(spec)}" for spec in specs)
    return parting + text if leads else opener + text + _CLOSERS.get(opener[-1:], "")


def _parting(fields: Sequence[ItemField]) -> str:
    parting = _parting_before(fields[1]) if len(fields) > 1 and fields[1].place is Place.INLINE else ""
    return parting if parting.strip() and parting[-1] not in _CLOSERS else ", "


def _parting_before(field: ItemField) -> str:
    found = _PARTING.search(field.line.raw[max(field.label_at - 4, 0) : field.label_at])
    return found[0] if found else ""


def _label_like(model: ItemField | None, spec: FieldSpec) -> str:
    if model is None:
        return f"{spec.title}:"
    raw, (start, end) = model.line.raw, model.name_columns
    before, after = raw[model.label_at : start], raw[end : model.label_end]
    title = spec.title.lower() if raw[start:end].islower() else spec.title
    if before[::-1] not in after:  # The emphasis reaches over the value.
        return f"{title}:"
    return before + title + (after or ":")


def _line_like(model: ItemField, spec: FieldSpec, margin: str) -> str:
    line = model.line
    if model.place is Place.ROW:
        return row_like(line, [spec.title, _value_for(spec)])
    if line.level:
        return f"\n{'#' * line.level} {spec.title}\n\n{_value_for(spec)}"
    bullet = f"{line.bullet} " if line.bullet else ""
    return f"{margin}{bullet}{_label_like(model, spec)} {_value_for(spec)}"


def add_columns(source: Source, items: Sequence[Item], header: Line, specs: Sequence[FieldSpec]) -> list[Edit]:
    def extended(end: int, text: str, cells: Sequence[str]) -> Edit:
        end -= len(text) - len(text.rstrip())
        added = " | ".join(cells)
        return Edit(end, end, f" {added} |" if text.rstrip().endswith("|") else f" | {added}")

    rows = [lines_of(item)[0] for item in items]
    if any(len(row.cells) != len(header.cells) for row in rows):
        return []
    dashes = source.line_of(header.whole.start) + 1
    return [
        extended(header.whole.end, header.raw, [spec.title for spec in specs]),
        extended(source.line_end(source.line_starts[dashes]), source.line(dashes), ["---"] * len(specs)),
        *(extended(row.whole.end, row.raw, list(map(_value_for, specs))) for row in rows),
    ]
