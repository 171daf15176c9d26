"""A new item of a list, written as the one beside it is: its bullet, its id, its emphasis or its columns."""

import re

from thoughtlint.grammar.model import ListSpec
from thoughtlint.model.items import Form, Item
from thoughtlint.reading.body.marks import leading_mark
from thoughtlint.reading.body.placeholders import TODO, opens_with_todo
from thoughtlint.reading.body.units import counter_like
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.writing.drafts import Draft

_SEPARATOR = lazy(r": | → |; | — ")
# At the start of an item, it would open a heading, a quote or a list.
_BLOCK_SIGN = lazy(r"\d{1,9}(?=[.)]\s)|(?=>|(?:#{1,6}|[-+*])\s)")
_LINE_LEAD = lazy(r"[ \t>]*(?:(?:[-*+]|\d+[.)]) )?")
_TITLE = "\x1a"  # Holds the place of the author's title, which no restyling may touch.
_RUNNING_TEXT = (Form.PROSE, Form.LEAD, Form.BOLD)


class _Parts(NamedTuple):
    mark: str
    title: str
    separator: str
    rest: str


def columns(line: Line, span: Span) -> slice:
    return slice(line.column_of(span.start), line.column_of(span.end))


def table_row(cells: list[str]) -> str:
    return "| " + " | ".join(map(_in_cell, cells)) + " |"


def _in_cell(text: str) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", text)


def row_like(model: Line, cells: list[str]) -> str:
    return model.margin + table_row([*cells, *[""] * (len(model.cells) - len(cells))])


def first_item(spec: ListSpec, draft: Draft, text: str, bullet: str) -> str:
    """An item of a list that has none yet."""
    return _with_title(_first_item(spec, draft, _without_title(text, draft), bullet), draft.title)


def item_like(model: Item, line: Line, spec: ListSpec, draft: Draft, text: str) -> str:
    item = _item_like(model, line, spec, draft, _without_title(text, draft))
    return _with_title(item, _in_cell(draft.title) if line.cells else draft.title)


def _without_title(text: str, draft: Draft) -> str:
    if not draft.title or opens_with_todo(draft.title):
        return text
    # The template's own placeholders may hold the same words.
    start = TODO.sub(lambda todo: "\0" * len(todo[0]), text).find(draft.title)
    return text if start < 0 else text[:start] + _TITLE + text[start + len(draft.title) :]


def _with_title(item: str, title: str) -> str:
    before, held, after = item.partition(_TITLE)
    if not held:
        return item
    if before.count("**") % 2 and "*" in title:
        if _is_bold(title):
            title = title[2:-2]
        else:  # The stars of the two would pair up with each other.
            before, after = "".join(before.rsplit("**", 1)), after.replace("**", "", 1)
    if _LINE_LEAD.fullmatch(before) and (sign := _BLOCK_SIGN.match(title)):
        title = f"{sign[0]}\\{title[sign.end() :]}"
    return before + title + after


def _is_bold(title: str) -> bool:
    return title.startswith("**") and title.endswith("**") and title.count("*") == 4


def _first_item(spec: ListSpec, draft: Draft, text: str, bullet: str) -> str:
    if spec.template_has_id:
        return text if "{number}" in (spec.template or "") else f"{bullet} {text}"
    if draft.answers and draft.answers.prefix:
        return f"{bullet} {_id_like(draft.answers, draft.number)}: {text}"
    return f"{draft.number}. {text}" if spec.numbered else f"{bullet} {text}"


def _item_like(model: Item, line: Line, spec: ListSpec, draft: Draft, text: str) -> str:
    parts = _parts_of(text)
    name = _id_like(model, draft.number) if draft.number and not spec.template_has_id else ""
    if line.cells:
        if model.id_span and parts.rest and "{number}" in (spec.template or ""):  # The template opens with the id.
            name, parts = parts.title, _parts_of(parts.rest)
        return _row(model, line, name, parts)
    label = _label(model, line, name, draft.number) if not spec.template_has_id else ""
    if model.form is Form.HEADING:
        title = " ".join(filter(None, (parts.mark, parts.title.replace("**", "").rstrip(":"))))
        number = f"{draft.number}. " if model.numbers and draft.number and not (label or spec.template_has_id) else ""
        return f"{'#' * line.level} {label or number}{title}" + (f"\n\n{parts.rest}" if parts.rest else "")
    if line.content.startswith("**") and parts.separator == ": " and "**" not in text:
        text, label = f"**{label}{parts.title}:** {parts.rest}", ""
    elif parts.mark and _mark_trails(model, line):
        text = f"{text.removeprefix(parts.mark).lstrip()} {parts.mark}"
    return f"{line.margin}{_bullet(model, line, spec, draft)}{label}{text}"


def _parts_of(text: str) -> _Parts:
    mark = leading_mark(text) if opens_with_todo(text) else None
    text = text[mark.end() :] if mark else text
    # The separator that stands before a placeholder, since the author's own title may hold one too.
    masked = TODO.sub(lambda todo: "\0" * len(todo[0]), text)
    cuts = list(_SEPARATOR.finditer(masked))
    cut = next((cut for cut in cuts if masked[cut.end() :].startswith("\0")), None)
    if cut is None:
        return _Parts(mark["mark"] if mark else "", text, "", "")
    return _Parts(mark["mark"] if mark else "", text[: cut.start()], cut[0], text[cut.end() :])


def _id_like(model: Item, number: str) -> str:
    """`SP-3` beside `SP-2`."""
    if model.id_span is None or not isinstance(line := model.origin, Line):
        return ""
    written = line.raw[columns(line, model.id_span)].strip("*_`")
    stem = re.match(r"\D*(?=\d)", written)
    return f"{stem[0]}{number}" if stem else f"{model.prefix} {number}"


def _label(model: Item, line: Line, name: str, number: str) -> str:
    """What stands between the bullet and the title."""
    if not name or model.id_span is None:
        return counter_like(line, int(number)) if number.isdecimal() else ""
    if model.prefix:
        return f"{name}: "
    closer = line.raw[columns(line, model.id_span).stop :][:1]
    return f"[{name}] " if closer == "]" else f"{name}{closer if closer in (')', ':') else '.'} "


def _bullet(model: Item, line: Line, spec: ListSpec, draft: Draft) -> str:
    if model.form is Form.NUMBER:
        return f"{draft.number or int(line.bullet[:-1]) + 1}{line.bullet[-1]} "
    if line.bullet:
        return f"{line.bullet} "
    return "- " if model.form in _RUNNING_TEXT and model.label and not (spec.covers or spec.template_has_id) else ""


def _mark_trails(model: Item, line: Line) -> bool:
    return model.mark_span is not None and leading_mark(line.text, line.content_at) is None


def _row(model: Item, line: Line, name: str, parts: _Parts) -> str:
    cells = [""] * len(line.cells)
    free = list(range(len(cells)))
    if model.id_span and len(free) > 1 and _is_id_column(line):
        cells[free.pop(0)] = name
    title = parts.title
    mark_column = next((at for at in free[::-1] if _holds_mark(model, line, at)), None)
    if parts.mark and mark_column is not None and len(free) > 1:
        cells[mark_column] = parts.mark
        free.remove(mark_column)
    elif parts.mark:
        title = f"{parts.mark} {title}"
    if len(free) > 1:
        cells[free[0]], cells[free[-1]] = title, parts.rest
    else:
        cells[free[0]] = title + parts.separator + parts.rest
    return row_like(line, cells)


def _is_id_column(line: Line) -> bool:
    return len(line.cells[0].text.split()) <= 2


def _holds_mark(model: Item, line: Line, column: int) -> bool:
    return model.mark_span is not None and line.cells[column].span.touches(model.mark_span.start)
