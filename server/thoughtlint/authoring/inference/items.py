"""What the items of a phase's list have in common: IDs, checkboxes, fields, an order, and what they cite."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import Any

from thoughtlint.authoring.inference.example import Part, is_field_name, stated_by
from thoughtlint.grammar.model import ListSpec
from thoughtlint.model.items import Form, Item
from thoughtlint.reading.body.citations import named_numbers
from thoughtlint.reading.body.lists import group_units
from thoughtlint.reading.body.placeholders import blanks_in
from thoughtlint.reading.body.units import is_listed, lines_of, read_units
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.moments import read_moment
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

_BOX = lazy(r"\[[ xX~-]\](?![(\[])")
_ID = lazy(r"(?P<prefix>[^\W\d_]+-?) ?(?P<number>\d{1,9})")
# A label opens its line, or follows a sign that sets it off.
_LABEL = lazy(r"(?:^|(?<=[(\[,;.|·•—–*（，；。])|(?<= -) ) ?(?P<name>[^\W\d_]+(?: [^\W\d_]+){0,2})[*_]{0,3}[:：](?!//)")
_DUE = lazy(r"\b(?P<name>due|deadline)\b[*_ ]+(?:(?:by|on) )?(?=\S)", re.I)
_ASIDE = lazy(r" ?\([^()]*\)$")
_BLANK_TYPES = {"date": ("yyyymmdd", "ddmmyyyy", "mmddyyyy"), "time": ("hhmm", "hhmmss", "yyyymmddhhmm")}
_NONE = ("none", "na")
_MOST_FIELDS = 12
_LONGEST_LINE = 2000


class Specimen(NamedTuple):
    """One item of an example or a template."""

    unit: Item
    values: dict[str, tuple[str, str]]  # By each label's key, its name and its value.
    columns: list[str]  # The keys of its table's header.
    in_template: bool

    @property
    def line(self) -> Line:
        return lines_of(self.unit)[0]

    @property
    def opening(self) -> str:
        return plain(self.line.cells[0].text if self.line.cells else self.line.shown)

    @property
    def id(self) -> tuple[str, str] | None:
        """Its prefix and its number, as written. `March 4` is no ID."""
        found = _ID.match(self.opening[self.opening.find(self.unit.prefix) :]) if self.unit.prefix else None
        return (found["prefix"], found["number"]) if found and not _type_of(self.opening) else None


class Listed:
    """A phase's items. `documents` has those of each time that the phase comes, by document."""

    def __init__(self, parts: Sequence[Sequence[Part]], templates: Sequence[bool]) -> None:
        self.documents = [
            [_items_in(part, in_template=is_template) for part in own]
            for own, is_template in zip(parts, templates, strict=True)
        ]
        self.every = [item for own in self.documents for items in own for item in items]
        self.is_everywhere = all(items for own in self.documents for items in own)

    def of(self, document: int) -> list[Specimen]:
        return [item for items in self.documents[document] for item in items]

    @property
    def prefixes(self) -> list[str]:
        """Those of their IDs, where each has one, and no document has one twice. `P1` before two items is a rank."""
        ids = [[item.id for item in self.of(at)] for at in range(len(self.documents))]
        if not self.is_everywhere or not all(all(own) and len(set(own)) == len(own) for own in ids):
            return []
        # Numbers that do not start afresh in each document name something outside it, such as tickets.
        afresh = [any(int(found[1]) <= 1 for found in own if found) for own in ids if own]
        if 2 * sum(afresh) <= len(afresh):
            return []
        return list(dict.fromkeys(found[0] for own in ids for found in own if found))

    def covers(self, earlier: "Listed") -> bool:
        """Whether, in several examples and with no exception, each of those items is cited by one of these."""
        prefixes = frozenset(prefix.rstrip("-").lower() for prefix in earlier.prefixes)
        written = [at for at in range(len(self.documents)) if any(not item.in_template for item in earlier.of(at))]
        cited = {at: named_numbers("\n".join(item.unit.text for item in self.of(at)), prefixes) for at in written}
        return len(written) > 1 and all(
            set(item.unit.numbers) <= cited[at] for at in written for item in earlier.of(at)
        )

    def settings(self, name: str, *, has_ids: bool) -> dict[str, Any]:
        """The list's keys in the grammar."""
        items, title = self.every, self._title_column()
        digits = {len(item.id[1]) for item in items if item.id and item.id[1].startswith("0")}
        fields = dict(self._fields(but=title))
        order_by, ordering = self._order()
        keys = {
            "item": items[0].values[title][0].lower() if title else _singular(name),
            "ids": self.prefixes if has_ids else [],
            "digits": max(digits, default=0) if has_ids else 0,
            "numbered": all(item.unit.form is Form.NUMBER for item in items),
            "checkboxes": all(_BOX.match(item.line.shown) for item in items),
            "layout": self._layout() if fields or order_by else "",
            "fields": {order_by: ordering, **fields} if order_by else fields,
            "order_by": order_by,
        }
        return {key: value for key, value in keys.items() if value}

    def _layout(self) -> str:
        if all(item.columns for item in self.every):
            return "table"
        return "list" if all(any(line.bullet for line in lines_of(item.unit)[1:]) for item in self.every) else ""

    def _title_column(self) -> str:
        """The one that says most is the item itself, and no field of it."""
        rows = [item for item in self.every if item.columns]
        if len(rows) < len(self.every):
            return ""
        shared = [key for key in rows[0].values if all(key in row.values for row in rows)]
        untyped = [key for key in shared if not shared_type([row.values[key][1] for row in rows])]
        if all(row.in_template for row in rows):
            return next(iter(untyped), "")
        return max(untyped, key=lambda key: mean(len(row.values[key][1]) for row in rows), default="")

    def _fields(self, but: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """Required where every item has it. Optional where it is a column of every table, or most items have it."""
        items = self.every
        if len(items) < 2 and not (items[0].columns or items[0].in_template):
            return
        for key, count in Counter(key for item in items for key in item.values if key != but).most_common(_MOST_FIELDS):
            holders = [item for item in items if key in item.values]
            is_everywhere = all(any(key in item.values for item in own) for parts in self.documents for own in parts)
            if is_everywhere and 2 * count > len(items):
                yield holders[0].values[key][0], _field(key, holders, is_in_all=count == len(items))

    def _order(self) -> tuple[str, dict[str, Any]]:
        """Items that each open with a time are a timeline. The trial on the examples shows whether it rises."""
        kind = shared_type([item.opening for item in self.every])
        if not kind:
            return "", {}
        first = self.every[0]
        is_named = first.columns and all(item.columns[:1] == first.columns[:1] for item in self.every)
        named = first.values.get(first.columns[0]) if is_named else None
        return named[0] if named else kind.capitalize(), {"type": kind}


def _singular(name: str) -> str:
    """Only where that is plain, as in `action items`."""
    for plural, singular in (("ories", "ory"), ("ities", "ity"), ("encies", "ency"), ("theses", "thesis")):
        if name.endswith(plural) and len(name.split()) <= 2:
            return name.removesuffix(plural) + singular
    is_plural = name.endswith("s") and not name.endswith(("ss", "us", "is", "ies", "ses", "xes", "hes"))
    return name[:-1] if is_plural and len(name.split()) <= 2 else "item"


def _field(key: str, holders: list[Specimen], *, is_in_all: bool) -> dict[str, Any]:
    values = [item.values[key][1] for item in holders]
    written = [value for item, value in zip(holders, values, strict=True) if not item.in_template]
    filled = [value for value in values if name_key(value) and name_key(value) not in _NONE]
    blank = next((value for item, value in zip(holders, values, strict=True) if item.in_template), "")
    field: dict[str, Any] = {} if is_in_all and all(map(name_key, written)) else {"required": False}
    if any(name_key(value) in _NONE for value in written):
        field["may_be_none"] = True
    kind = shared_type(filled)
    return field | ({"type": kind} if kind else stated_by(blank))


def shared_type(values: Sequence[str]) -> str:
    """A blank that does not show a type has no say."""
    kinds = {kind for value in values if (kind := _type_of(value)) or blanks_in(value) != [value]}
    return kinds.pop() if len(kinds) == 1 else ""


def _type_of(text: str) -> str:
    """Of the date or time that it opens with."""
    moment = read_moment(text[:60].replace(": ", " "))
    if moment and moment.exists and not name_key(text[: moment.start]):
        return "time" if moment.has_time else "date"
    openings = {name_key(" ".join(text.split()[:count])) for count in (1, 2)}
    return next((kind for kind in ("time", "date") if openings.intersection(_BLANK_TYPES[kind])), "")


def _items_in(part: Part, *, in_template: bool) -> list[Specimen]:
    units = read_units(part.body)
    codes = [unit.prefix for unit in units if unit.prefix.isupper() or (unit.prefix and unit.form is Form.HEADING)]
    groups = group_units(units, ListSpec("items", {"ids": codes[:1]}))
    # Sub-headings and paragraphs in bold are a list only where they are counted.
    items = next((group for group in groups if all(is_listed(unit) or unit.numbers for unit in group)), [])
    headers, header = {}, None
    for line in part.body:
        header = headers[line] = line if line.kind is Kind.HEADER_ROW else header
    return [_specimen(item, headers.get(lines_of(item)[0]), in_template=in_template) for item in items]


def _specimen(unit: Item, header: Line | None, *, in_template: bool) -> Specimen:
    if unit.form is not Form.ROW or header is None:
        labelled, columns = [pair for line in lines_of(unit) for pair in _labelled(line)], []
        if labelled and unit.label and name_key(labelled[0][0]) == unit.label.key and not _type_of(labelled[0][1]):
            del labelled[0]  # `Good: …` says what kind of item it is.
    else:
        names = [_ASIDE.sub("", plain(cell.text)) for cell in header.cells]
        cells = [*(plain(cell.text) for cell in lines_of(unit)[0].cells), *[""] * len(names)]
        has_id_column = cells[0].rstrip(".").isdigit() or (bool(_ID.fullmatch(cells[0])) and not _type_of(cells[0]))
        labelled, columns = list(zip(names, cells, strict=False))[has_id_column:], list(map(name_key, names))
    values = {name_key(name): (name[0].upper() + name[1:], value) for name, value in labelled if is_field_name(name)}
    return Specimen(unit, values, columns, in_template)


def _labelled(line: Line) -> Iterator[tuple[str, str]]:
    """`Owner: Ana` wherever it stands, and `due 2026-03-04`."""
    text, shown = line.content[:_LONGEST_LINE], line.shown[:_LONGEST_LINE]
    dues = [due for due in _DUE.finditer(text) if _type_of(shown[due.end() :])]
    labels = sorted([*_LABEL.finditer(text), *dues], key=lambda label: label.start())
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=False):
        yield label["name"], plain(shown[label.end() : end]).strip(" ,;.|·•—–()")
