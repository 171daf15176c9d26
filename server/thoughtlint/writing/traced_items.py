"""New items that have an ID, a checkbox or fields, and the files that hold them."""

from collections.abc import Sequence

from thoughtlint.grammar.model import FileSpec, Grammar, ListSpec
from thoughtlint.model.items import Form, Item
from thoughtlint.reading.body.units import lines_of
from thoughtlint.text.patterns import lazy
from thoughtlint.writing.drafts import Draft, blanks, covered_by, item_text, todo
from thoughtlint.writing.item_fields import new_row, new_table, opening_like, opens_item, with_fields
from thoughtlint.writing.item_style import columns

_LAST_NUMBER = lazy(r"\d{1,9}(?=\D*$)")
_TICK = lazy(r"\[[ xX~-]\]")
_AFTER_ID = lazy(r"[*_`\]]{0,3}(?:[:.)]| [-–—])?[*_]{0,3} ")


def is_traced(spec: ListSpec, grammar: Grammar) -> bool:
    """Whether its items are written here, rather than as those of a plain list."""
    covered = grammar.traced.get(spec.covers)
    return bool(spec.fields) or spec.name in grammar.traced or bool(covered and covered.ids)


def renumbered(spec: ListSpec, drafts: Sequence[Draft], items: Sequence[Item]) -> Sequence[Draft]:
    """An entry with an ID of its own takes the next free one, and not that of the item which it answers."""
    if not (spec.ids and spec.covers):
        return drafts
    last = max((int(number) for item in items for number in item.numbers if number.isdecimal()), default=len(items))
    return [draft._replace(number=str(last + place)) for place, draft in enumerate(drafts, 1)]


def traced_list(spec: ListSpec, grammar: Grammar, drafts: Sequence[Draft], bullet: str = "-") -> str:
    if spec.fields and spec.layout == "table":
        numbered = [draft.number if spec.numbered else "" for draft in drafts]
        names = [_id(spec, draft, None) or number for draft, number in zip(drafts, numbered, strict=True)]
        return new_table(spec, [(name, _text(spec, grammar, draft)) for name, draft in zip(names, drafts, strict=True)])
    return "\n".join(traced_item(spec, grammar, draft, None, bullet) for draft in drafts)


def traced_item(spec: ListSpec, grammar: Grammar, draft: Draft, model: Item | None, bullet: str) -> str:
    name, text = _id(spec, draft, model), _text(spec, grammar, draft)
    if model and model.form is Form.ROW:
        return new_row(spec, model, name or (draft.number if model.id_span else ""), text)
    order_by = spec.fields.get(spec.order_by)
    if order_by and opens_item(order_by, spec, model) and not spec.template:
        text = opening_like(model, order_by) + text
    head = _lead_like(model, name, draft) if model and lines_of(model) else _lead(spec, name, draft, bullet)
    return with_fields(head + text, spec, model)


def _id(spec: ListSpec, draft: Draft, model: Item | None) -> str:
    if not spec.ids or not draft.number.isdecimal() or spec.template_has_id:
        return ""
    written = _written_id(model) if model and model.prefix else ""
    if digits := _LAST_NUMBER.search(written):
        return written[: digits.start()] + draft.number.zfill(len(digits[0]) if digits[0][0] == "0" else 1)
    return spec.id_for(int(draft.number))


def _written_id(item: Item) -> str:
    line = lines_of(item)[0] if lines_of(item) else None
    return line.raw[columns(line, item.id_span)].strip("*_`") if line and item.id_span else ""


def _text(spec: ListSpec, grammar: Grammar, draft: Draft) -> str:
    """With the citation of the item that it answers."""
    covered = covered_by(spec, grammar)
    if covered is None or not covered.ids:
        return item_text(spec, draft)
    if draft.answers and not draft.answers.prefix:
        return item_text(spec, draft)
    number = int(draft.number) if draft.number.isdecimal() else 1
    cited = (_written_id(draft.answers) if draft.answers else "") or covered.id_for(number)
    if spec.template:
        text = item_text(spec, draft)
        return text if cited in text else f"{text} ({cited})"
    return f"{todo(spec.item)} ({cited})" if spec.ids or spec.checkboxes else f"{cited}: {todo(spec.item)}"


def _lead(spec: ListSpec, name: str, draft: Draft, bullet: str) -> str:
    """What stands before an item's words."""
    template = spec.template or ""
    if template.startswith(("#", "- ", "* ")) or (spec.template_has_id and not spec.checkboxes):
        return ""
    start = f"{draft.number}. " if spec.numbered and not name else f"{bullet} "
    box = "[ ] " if spec.checkboxes and not _TICK.match(template) else ""
    if box and spec.numbered and not name and not spec.template_has_id:
        return f"{bullet} {box}{start}"
    return start + box + (f"{name}: " if name else "")


def _lead_like(model: Item, name: str, draft: Draft) -> str:
    line = lines_of(model)[0]
    if line.level:
        start = f"{'#' * line.level} "
    elif model.form is Form.NUMBER:
        start = f"{line.margin}{draft.number or int(line.bullet[:-1]) + 1}{line.bullet[-1]} "
    else:
        start = line.margin + (f"{line.bullet} " if line.bullet else "")
    start += "[ ] " if _TICK.match(line.content) else ""
    if model.id_span is None:
        return start + (f"{name}: " if name else "")
    if not (name := name or ("" if model.prefix else draft.number)):
        return start
    place = columns(line, model.id_span)
    before = line.raw[line.content_at : place.start].rpartition(" ")[2]
    after = match[0] if (match := _AFTER_ID.match(line.raw, place.stop)) else ": "
    is_closed = before.replace("[", "]")[::-1] in after
    return start + (before + name + after if is_closed else name + after.replace("*", "").replace("_", ""))


def file_text(file: FileSpec, grammar: Grammar, phases: str) -> str:
    """A new one of a run's files. `phases` are those that it holds."""
    if file.template is not None:
        return "\n\n".join(filter(None, (file.template.rstrip("\n"), phases)))
    parts = [f"# {file.headings[0]}"] if file.headings else []
    below = {spec.under: spec for spec in file.lists.values() if spec.under in file.lists}
    for spec in (spec for spec in file.lists.values() if spec.under not in below):
        if parts != [f"# {spec.name.capitalize()}"]:  # The title may have said it already.
            parts.append(f"## {spec.name.capitalize()}")
        if part := below.get(spec.name):
            parts += [f"### {spec.id_for(1)}: {todo(spec.item)}", f"1. {todo(part.item)}"]
        else:
            parts.append(traced_list(spec, grammar, blanks(2 if spec.ids else 1)))
    return "\n\n".join(filter(None, (*parts, phases))) or todo(file.help.rstrip(".") or file.name)
