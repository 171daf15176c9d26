"""Which units of a body are the items of a list."""

import re
from collections import Counter
from collections.abc import Collection

from thoughtlint.grammar.model import ListSpec
from thoughtlint.model.items import Form, Item, ItemList
from thoughtlint.reading.body.titles import short_title
from thoughtlint.reading.body.units import Unit, gather, is_caption, is_listed, joined, level_of, lines_of, under
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import compiled, lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import clauses, name_key

# Captions of lists that stand beside the one that we look for.
_ASIDES = ("constraint", "context", "assumption", "nongoal", "outofscope", "note", "known", "given", "background")
_OPTION_IDS = ("option", "approach", "alternative")
_INLINE_NUMBER = lazy(r"(?:(?<=\s)|^)\(?(\d{1,2})\)\s")
_DIGITS = lazy(r"\d+")
_NAME_WIDTH = 60
_MOST_SERIES = 12  # Each series of ids that we do not know takes a pass over the body.
_ITEM_FORMS = (Form.HEADING, Form.NUMBER, Form.BOLD, Form.ROW, Form.BULLET, Form.MARKED)
# Labels that frame a list, or a part of one entry, and are no item themselves.
_FRAMES = frozenset(
    name_key(label)
    for label in (
        *("Task", "Problem", "Goal", "Request", "Objective", "Context", "Note", "Summary", "Overall", "Conclusion"),
        *("Decision", "Choice", "Verdict", "Trade-off", "Trade-offs", "Options", "Pros", "Cons", "Rationale"),
    )
)


class _Way(NamedTuple):
    """One way of writing items. The lower its rank, the more deliberate it is."""

    rank: int
    prefix: str = ""


_BY_KNOWN_ID = _Way(0)


def names(unit: Item, spellings: Collection[str]) -> bool:
    """Whether the unit's label is, or holds, one of these names."""
    if unit.form is Form.TABLE and isinstance(unit.origin, Line):
        return any(name_key(cell.text) in spellings for cell in unit.origin.cells[:2])
    if unit.label is None or unit.form is Form.ROW or unit.prefix or (unit.mark and not is_caption(unit)):
        return False
    if unit.label.key in spellings:
        return True
    loose = is_caption(unit) and len(unit.label.key) < _NAME_WIDTH
    return loose and any(name in unit.label.key for name in spellings if len(name) > 3 or not name.isascii())


def is_frame(unit: Item) -> bool:
    return unit.label is not None and not unit.numbers and unit.label.key in _FRAMES


def read_list(spec: ListSpec, header: Span, units: list[Item], taken: Collection[Item] = ()) -> ItemList:
    """`taken` are units that belong to the phase's fields or other lists."""
    found = ItemList(spec, header, [])
    captions = [] if spec.covers else [at for at, unit in enumerate(units) if names(unit, spec.spellings)]
    found.caption = units[captions[0]] if captions else None
    found.units = _captioned(units, captions)
    if not found.units:
        aside = set() if spec.covers else _asides(units)
        found.units = [unit for unit in units if unit not in taken and unit not in aside]
    if groups := group_units(found.units, spec):
        _read_items(found, groups)
    else:
        _read_prose(found, [unit for unit in found.units if not is_caption(unit)])
    for item in found.items if spec.depends else ():
        item.depends = _dependencies(item, spec.depends)
    return found


def _read_items(found: ItemList, groups: list[list[Item]]) -> None:
    found.items = items = groups[0] if found.spec.covers else _first_mentions(groups[0])
    first = items[0]
    is_deliberate = bool(first.prefix) or (bool(first.numbers) and first.form is not Form.BULLET)
    starts_over = len({item.numbers for item in items}) < len(items) and first.form is Form.NUMBER
    _number(items, found.spec)
    if not found.spec.covers:
        _tell_apart(items)
    # Under items that the author has numbered, another list is their detail. Otherwise it may be the one meant.
    rivals = [] if is_deliberate and len(items) > 1 and first.form is not Form.HEADING else groups[1:]
    found.most = max(map(len, [items, *rivals]))
    if len(items) == 1 and first.form is not Form.LABELLED:
        found.most = max(found.most, sum(map(is_listed, found.units)) - 1)
    # Several lists under captions that we do not know may be one list in parts, or ours among others.
    captions = sum(is_caption(unit) for unit in found.units if unit.form is not Form.TABLE)
    is_one_series = is_deliberate or first.form is not Form.BULLET
    is_singled_out = found.caption is not None or captions < 2 or (is_one_series and not starts_over)
    is_detailed = is_deliberate and len(items) > 2 and first.form is Form.HEADING
    found.sure = (found.most == len(items) or is_detailed) and is_singled_out


def _tell_apart(items: list[Item]) -> None:
    """What several titles open with is not the whole of any."""
    openings = {item: short_title(item, longer=False) for item in items if ":" in item.title or "：" in item.title}
    counts = Counter(openings.values())
    for item, opening in openings.items():
        if isinstance(item, Unit) and counts[opening] > 1:
            item.shares_opening = True


def _first_mentions(items: list[Item]) -> list[Item]:
    """Once SP2 is stated, `SP2 depends on SP1` is a remark."""
    if not all(item.prefix for item in items):
        return items
    firsts: dict[tuple[str, tuple[str, ...]], Item] = {}
    for item in items:
        firsts.setdefault((item.prefix, item.numbers), item)
    return list(firsts.values()) if len(firsts) > 1 else items


def _captioned(units: list[Item], captions: list[int]) -> list[Item]:
    region: dict[Item, None] = {}
    for at in captions:
        below = under(units, at)
        # `Edge case: …` is an item itself; `Sub-problems: three of them` above a list is not.
        region.update(dict.fromkeys(below if below or is_caption(units[at]) else [units[at]]))
    return list(region)


def _asides(units: list[Item]) -> set[Item]:
    aside: set[Item] = set()
    for at, unit in enumerate(units):
        if is_caption(unit) and unit.label and unit.label.key.startswith(_ASIDES):
            aside.update([unit, *under(units, at)])
    return aside


def group_units(units: list[Item], spec: ListSpec, more_ids: Collection[str] = ()) -> list[list[Item]]:
    """The outermost units of each way of writing items, the likeliest way first."""
    ids = {name_key(prefix) for prefix in (*spec.ids, *more_ids)}
    counts = Counter(name_key(unit.prefix) for unit in units if unit.prefix)
    series = {prefix for prefix, count in counts.most_common()[:_MOST_SERIES] if count > 1}
    places: dict[_Way, list[int]] = {}
    for at, unit in enumerate(units):
        if way := _way_of(unit, ids, series):
            places.setdefault(way, []).append(at)
    read = entries_at if spec.covers else _items_at
    groups = {way: read(units, _outermost(units, found)) for way, found in places.items()}
    has_list = any(is_listed(unit) for unit in units)

    def unlikelihood(way: _Way) -> tuple[bool, int, int]:
        first, alone = groups[way][0], len(groups[way]) == 1
        introduces_list = has_list and alone and first.form in (Form.HEADING, Form.BOLD) and not first.numbers
        return introduces_list, 0 if way == _BY_KNOWN_ID else first.indent // 2, way.rank

    # One bold phrase in prose is no list.
    ways = [way for way in groups if way.rank != Form.BOLD.value or len(groups[way]) > 1]
    return [groups[way] for way in sorted(ways, key=unlikelihood)]


def _items_at(units: list[Item], places: list[int]) -> list[Item]:
    return [gather(units, at) for at in places]


def entries_at(units: list[Item], places: list[int]) -> list[Item]:
    """An entry is an argument, often of several paragraphs, and so runs on to the next one or to a heading."""
    entries, is_spread = [], False
    for at, stop in zip(places, [*places[1:], len(units)], strict=False):
        own = min(at + 1 + len(under(units, at)), stop)
        # After the last entry, a paragraph may as well close the whole list.
        goes_on = stop < len(units) or is_spread or is_caption(units[at])
        end = own
        while end < stop and units[end].form is not Form.HEADING and (goes_on or not units[end].after_blank):
            end += 1
        is_spread = is_spread or any(unit.after_blank for unit in units[own:end])
        entries.append(joined(units[at], units[at + 1 : end]))
    return entries


def _way_of(unit: Item, ids: set[str], series: set[str]) -> _Way | None:
    prefix = name_key(unit.prefix)
    if prefix and (prefix in ids or prefix.removesuffix("s") in ids):
        return _BY_KNOWN_ID
    if unit.form is Form.LABELLED:
        if not prefix:
            return _Way(Form.NUMBER.value)
        return _Way(Form.LABELLED.value, prefix) if prefix in series and prefix not in _OPTION_IDS else None
    if unit.form in (Form.HEADING, Form.BOLD) and is_frame(unit):
        return None
    return _Way(unit.form.value) if unit.form in _ITEM_FORMS else None


def _outermost(units: list[Item], places: list[int]) -> list[int]:
    def level(at: int) -> int:
        return level_of(units[at]) or 9

    top, indent = min((level(at), units[at].indent) for at in places)
    return [at for at in places if level(at) == top and units[at].indent <= indent + 1]


def _number(items: list[Item], spec: ListSpec) -> None:
    """Items without numbers of their own, or all numbered 1, count from their place."""
    repeated = len({item.numbers for item in items}) < len(items) and not items[0].prefix
    if not spec.covers or (repeated and items[0].numbers):
        for place, item in enumerate(items, 1):
            if repeated or not item.numbers:
                item.numbers = (str(place),)


def _read_prose(found: ItemList, units: list[Item]) -> None:
    texts = [unit.label.value.text if unit is found.caption and unit.label else unit.text for unit in units]
    found.most, found.sure = len(clauses("\n".join(texts))), False
    for unit in units:
        if items := _inline_items(unit):
            found.items, found.sure = items, "\n" not in unit.text
            found.most = len(items) if found.sure else found.most
            return


def _inline_items(unit: Item) -> list[Item]:
    """`(1) this, (2) that`, on one line."""
    if not isinstance(line := unit.origin, Line):
        return []
    numbers = list(_INLINE_NUMBER.finditer(line.text))
    if len(numbers) < 2 or any(int(number[1]) != place for place, number in enumerate(numbers, 1)):
        return []
    items = []
    for number, end in zip(numbers, [*(number.start() for number in numbers[1:]), len(line.raw)], strict=True):
        value = line.value(number.end(), end)
        item = Item(Form.INLINE, value.span, re.sub(r"[,;.]?(?: (?:and|or))?$", "", value.text), line)
        item.numbers = (number[1],)
        items.append(item)
    return items


def _dependencies(item: Item, label: str) -> list[Value]:
    named = r"(?:[\s*_\[(#,&+]|steps?\b|and\b)*+\d{1,4}\b"
    pattern = compiled(rf"{re.escape(label)}[*_]{{0,3}}:?((?:{named})+)", re.I)
    for line in lines_of(item):
        if match := pattern.search(line.text):
            numbers = _DIGITS.finditer(line.text, *match.span(1))
            return [Value(str(int(number[0])), line.part(*number.span())) for number in numbers]
    return []
