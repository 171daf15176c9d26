"""The fields of a list's items: labels on an item's line or below it, or the columns of its table."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

from thoughtlint.grammar.model import FieldSpec, ListSpec
from thoughtlint.model.items import Form, Item, ItemField, ItemList, Place
from thoughtlint.reading.body.lists import names, read_list
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.reading.body.units import Unit, is_caption, is_listed, joined, lines_of
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.moments import Moment, moments_in, read_moment
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import name_key, words

# What may follow a field's name and leave it the same field: `Owners`, `Due date`, `Time (UTC)`.
_TAIL = r"(?:s|stamp| (?:date|time|by|on|at|to|utc))?(?: ?\([^()]{1,20}\))?"
_SETS_OFF = "([{,;.|·•—–-→/*_>:。，；（"
_VALUE_END = lazy(r"[(\[（]|[)\]）]|[;；|·•]|\s[—–→]\s|<br\b")
_BEFORE_MOMENT = lazy(
    r"(?:[\W_]|x(?=\])|(?:at|on|by|around|about|approx|ca|from|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)"
    r"(?:day)?)\b)*+",
    re.I,
)
_LONGEST_LINE = 5000


@lru_cache(maxsize=64)
def _labels(spec: ListSpec) -> re.Pattern[str]:
    """Each field has the group `f` and its place."""

    def spelt(field: FieldSpec) -> str:
        longest_first = sorted(filter(None, map(words, field.names)), key=len, reverse=True)
        return "|".join([*(r"[\W_]{0,3}".join(parts) for parts in longest_first), re.escape(field.title)])

    by_length = sorted(enumerate(spec.fields.values()), key=lambda entry: -len(entry[1].title))
    groups = "|".join(f"(?P<f{at}>{spelt(field)})" for at, field in by_length)
    return re.compile(
        rf"(?<![^\W_])(?P<open>[*_]{{0,3}})(?P<name>(?:{groups}){_TAIL})"
        r"(?:(?P<colon>[*_]{0,3} ?[:：=](?:[*_]{1,3}(?=\s|$)|\*\*)?)|(?P<bold>\*\*|__)(?: [-–—](?= ))?|(?=\s|$))",
        re.I,
    )


def _field_of(label: re.Match[str], spec: ListSpec) -> FieldSpec:
    return next(field for at, field in enumerate(spec.fields.values()) if label[f"f{at}"])


@lru_cache(maxsize=256)
def _named(text: str, spec: ListSpec) -> FieldSpec | None:
    """The field that the whole text names."""
    key = name_key(text)
    exact = next((field for field in spec.fields.values() if key in field.spellings), None)
    label = None if exact else _labels(spec).fullmatch(plain(text))
    return _field_of(label, spec) if label else exact


def read_list_with_fields(spec: ListSpec, header: Span, units: list[Item], taken: Collection[Item]) -> ItemList:
    """`taken` are units that belong to the phase's fields or other lists."""
    elsewhere = {unit.origin for unit in taken}
    found = read_list(spec, header, _item_candidates(spec, [unit for unit in units if unit.origin not in elsewhere]))
    _read_item_fields(found, units)
    return found


# Before the list is read


def _item_candidates(spec: ListSpec, units: list[Item]) -> list[Item]:
    """The units that may be items. A field's line joins the unit above it, and the title of a group is left out."""
    groups: list[list[Item]] = []
    seen: set[FieldSpec] = set()
    depths: set[tuple[Form, int]] = set()  # Of the items that open with a field, as the next one will too.
    for unit in units:
        field = _named(unit.label.name.text, spec) if unit.label and unit.form is not Form.ROW else None
        is_next = field in seen or (unit.form, unit.indent) in depths
        if field and groups and not is_next and _takes_fields(groups[-1][0], unit, spec):
            groups[-1].append(unit)
        else:
            groups.append([_without_false_id(unit) if spec.order_by else unit])
            seen = set()
            if field and unit.form in (Form.BULLET, Form.NUMBER):
                depths.add((unit.form, unit.indent))
            elif is_caption(unit) and not unit.indent:
                depths.clear()
        seen.update([field] if field else [])
    whole = _without_group_bullets([joined(group[0], group[1:]) for group in groups], spec)
    titles = [unit for unit, below in pairwise(whole) if _heads_group(unit, below, spec)]
    if not any(_holds_field(below, spec) for unit, below in pairwise(whole) if _heads_group(unit, below, spec)):
        return whole
    left_out = set(titles)
    return [unit for unit in whole if unit not in left_out]


def _without_group_bullets(units: list[Item], spec: ListSpec) -> list[Item]:
    """`- Short term`, where every outer bullet only names those below it."""
    outer = {unit for unit in units if is_listed(unit) and not unit.indent}
    firsts = [below for unit, below in pairwise(units) if unit in outer and below.indent and is_listed(below)]
    if not outer or len(firsts) < len(outer) or any(unit.prefix or _holds_field(unit, spec) for unit in outer):
        return units
    return [unit for unit in units if unit not in outer] if any(_holds_field(one, spec) for one in firsts) else units


def _takes_fields(owner: Item, unit: Item, spec: ListSpec) -> bool:
    introduces = owner.form in (Form.PROSE, Form.LEAD) and is_listed(unit) and not owner.indent
    return not (introduces or (names(owner, spec.spellings) and is_caption(owner)))


def _without_false_id(unit: Item) -> Item:
    """`09:02` is not item 9, and `March 4` is not the fourth of a series."""
    if not isinstance(unit, Unit) or unit.form is Form.TABLE:
        return unit
    line = unit.lines[0]
    if _opening_moment(line.cells[0].text if line.cells else line.shown) is None:
        return unit
    unit = unit.copy()
    unit.prefix, unit.id_span = "", None
    unit.numbers = (str(int(line.bullet[:-1])),) if unit.form is Form.NUMBER else ()
    if not line.cells:
        unit.title, unit.title_columns = plain(line.shown), (line.content_at, len(line.raw))
    if unit.form in (Form.PROSE, Form.LEAD, Form.BOLD):
        unit.form = Form.LABELLED
    return unit


def _heads_group(unit: Item, below: Item, spec: ListSpec) -> bool:
    """`### Short term`, or the day of the times below it."""
    if len(lines_of(unit)) > 1 or not (is_listed(below) or below.form is Form.TABLE) or unit.form is Form.ROW:
        return False
    if spec.order_by and spec.fields[spec.order_by].type == "time" and day_named(unit):
        return unit.form not in (Form.BULLET, Form.NUMBER) or below.indent > unit.indent
    if is_stage(unit):
        return True
    is_title = unit.form is Form.HEADING or (unit.form is Form.BOLD and is_caption(unit))
    is_timed = bool(spec.order_by) and _opening_moment(unit.text) is not None
    return is_title and not (unit.prefix or is_timed or names(unit, spec.spellings))


def is_stage(unit: Item) -> bool:
    """`Day 2`, above that day's items."""
    return unit.form in (Form.HEADING, Form.LABELLED) and name_key(unit.prefix) in ("day", "phase", "week")


def day_named(unit: Item) -> Moment | None:
    """The date that is all, or nearly all, of the unit."""
    moment = read_moment(unit.text) if len(unit.text) < 60 else None
    if moment is None or moment.has_time:
        return None
    return moment if unit.form is Form.HEADING or len(words(unit.text[moment.end :])) <= 1 else None


def _holds_field(unit: Item, spec: ListSpec) -> bool:
    if unit.form is Form.TABLE:
        return bool(columns_of(lines_of(unit)[0], spec))
    return bool(_fields_of(unit, spec, None))


# Once it is read


def _read_item_fields(found: ItemList, units: list[Item]) -> None:
    """Fills each item's `fields`. `units` are all of the phase's."""
    spec = found.spec
    if not found.items:
        # Paragraphs, or a lone item in bold, that show themselves by their fields.
        found.items = [unit for unit in found.units if unit.form is not Form.TABLE and _holds_field(unit, spec)]
        for place, item in enumerate(found.items, 1):
            item.numbers = item.numbers or (() if spec.covers else (str(place),))
    headers: dict[Line, Line] = {}
    header = None
    for line in (line for unit in units for line in lines_of(unit) if line.cells):
        header = headers[line] = line if line.kind is Kind.HEADER_ROW or header is None else header
    for item in found.items:
        item.table_header = headers.get(lines_of(item)[0]) if item.form is Form.ROW else None
        item.fields = _fields_of(item, spec, item.table_header)


def columns_of(header: Line, spec: ListSpec) -> dict[str, tuple[int, bool]]:
    """For each field, its column, and whether the column's name is just the field's."""
    found: dict[str, tuple[int, bool]] = {}
    for at, cell in enumerate(header.cells):
        if field := _named(cell.text, spec):
            if not found.get(field.name, (0, False))[1]:
                found[field.name] = at, True
        elif label := _labels(spec).search(plain(cell.text)):
            found.setdefault(_field_of(label, spec).name, (at, False))
    return found


def _fields_of(item: Item, spec: ListSpec, header: Line | None) -> dict[str, ItemField]:
    found: dict[str, ItemField] = {}
    lines = lines_of(item)
    for field in _written(lines, spec, header):
        earlier = found.get(field.spec.name)
        if earlier is None or (field.exact and not earlier.exact) or (field.text and not earlier.text):
            found[field.spec.name] = field
    labelled = found.get(spec.order_by)
    is_wanted = spec.order_by and lines and not (labelled and labelled.exact)
    if is_wanted and (moment := _unlabelled_moment(item, lines[0], spec.fields[spec.order_by])):
        found[spec.order_by] = moment
    return found


def _written(lines: list[Line], spec: ListSpec, header: Line | None) -> Iterator[ItemField]:
    for at, line in enumerate(lines):
        header = line if line.kind is Kind.HEADER_ROW else header
        if len(line.cells) == 2 and at and (field := _named(line.cells[0].text, spec)) and not _names_two(line, spec):
            yield ItemField(field, line.cells[1], line, Place.ROW)
            header = None
        elif line.kind is Kind.ROW and header:
            for name, (column, exact) in columns_of(header, spec).items():
                cell = line.cells[column] if column < len(line.cells) else line.value(len(line.raw))
                yield ItemField(spec.fields[name], cell, line, Place.CELL, exact=exact)
        for labelled in _on_line(line, spec):
            yield _with_value_below(labelled, lines[at + 1 : at + 2], spec)


def _names_two(row: Line, spec: ListSpec) -> bool:
    return _named(row.cells[1].text, spec) is not None and row.kind is Kind.HEADER_ROW


def _with_value_below(field: ItemField, below: list[Line], spec: ListSpec) -> ItemField:
    """A label may end its line, where the text was wrapped or the value is a list."""
    ends_line = not field.text and not field.line.raw[field.line.column_of(field.value.span.end) :].strip()
    if not (ends_line and below) or below[0].cells or (below[0].bullet and below[0].indent <= field.line.indent):
        return field
    line = below[0]
    end = next((other.label_at for other in _on_line(line, spec)), len(line.raw))
    if (value := _value(line, line.content_at, end)).text:
        field.value, field.text = value, value.text
    return field


def _on_line(line: Line, spec: ListSpec) -> Iterator[ItemField]:
    if len(line.text) > _LONGEST_LINE or line.kind is Kind.HEADER_ROW:
        return
    text = TODO.sub(lambda todo: "\0" * len(todo[0]), line.text)
    labels = [
        (label, exact)
        for label in _labels(spec).finditer(text, line.content_at)
        if (exact := _is_exact(label, line, spec)) is not None
    ]
    ends = [*(label.start() for label, _ in labels[1:]), len(text)]
    for (label, exact), end in zip(labels, ends, strict=False):
        opens_line = not name_key(text[line.content_at : label.start()]) and "\0" not in text[: label.start()]
        place = Place.LINE if opens_line and not line.cells else Place.INLINE
        field = ItemField(_field_of(label, spec), _value(line, label.end(), end), line, place, exact=exact)
        field.label_at, field.name_columns, field.label_end = label.start(), label.span("name"), label.end()
        yield field


def _is_exact(label: re.Match[str], line: Line, spec: ListSpec) -> bool | None:
    """None where the name is only a word of the sentence, as in "cut the response time: add a cache"."""
    field = _field_of(label, spec)
    before, after = label.string[line.content_at : label.start()].rstrip(), line.raw[label.end() :].lstrip()
    is_set_off = not before or before[-1] in _SETS_OFF or not before[-1].isascii() or bool(label["open"])
    if label["colon"] and (is_set_off or label["name"][0].isupper()):
        return True
    if (label["bold"] and label["open"]) or (line.kind is Kind.HEADING and not before and not after):
        return True
    if field.type:
        return True if _opening_moment(after) and not label["name"].endswith(" to") else None
    if field.values or field.range:
        fits = starts_with_any(after, (*field.values, *field.synonyms)) or (field.range and after[:1].isdigit())
        return False if fits and (is_set_off or label["colon"]) else None
    is_aside = before[-1:] in ("(", "[", "—", "–", "·") and bool(after)
    return False if label["colon"] or is_aside or after.startswith("@") else None


def _value(line: Line, start: int, end: int) -> Value:
    """Up to a sign that parts it from what follows, or the bracket that it stands in."""
    depth = 0
    for sign in _VALUE_END.finditer(line.text, start, end):
        depth += (sign[0] in "([（") - (sign[0] in ")]）")
        if depth < 0 or (depth == 0 and sign[0] not in ")]）"):
            end = sign.start()
            break
    written = line.raw[start:end]
    kept = written.rstrip(" \t,，([（/\\-–—") or written.rstrip(" \t,")
    if kept.endswith(".") and not kept.endswith(".."):
        kept = kept[:-1]
    return line.value(start, start + len(kept))


def _opening_moment(text: str) -> Moment | None:
    lead = _BEFORE_MOMENT.match(text)
    start = lead.end() if lead else 0
    moment = read_moment(text[: start + 60]) if any(map(str.isdigit, text[start : start + 14])) else None
    return moment if moment and moment.start <= start else None


def _unlabelled_moment(item: Item, line: Line, spec: FieldSpec) -> ItemField | None:
    """The field that a list is in the order of needs no label."""
    if line.cells:
        cells = [(moment.has_time, cell) for cell in line.cells if (moment := _opening_moment(cell.text))]
        fitting = [cell for has_time, cell in cells if has_time or spec.type == "date"] or [c for _, c in cells]
        return ItemField(spec, fitting[0], line, Place.CELL) if fitting else None
    at = item.title_columns[0] if isinstance(item, Unit) else line.content_at
    text = line.raw[at:]
    if blank := TODO.match(text, len(text) - len(text.lstrip("*_`"))):
        return ItemField(spec, line.value(at + blank.start(), at + blank.end()), line, Place.OPENING)
    later = (one for one in moments_in(text) if one.exists and (one.has_time or spec.type == "date"))
    if (moment := _opening_moment(text) or next(later, None)) is None:
        return None
    return ItemField(spec, line.value(at + moment.start, at + moment.end), line, Place.OPENING)
