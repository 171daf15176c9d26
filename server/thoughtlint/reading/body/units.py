"""A body's lines as a flat list of units: headings, items, rows, labelled lines and paragraphs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from thoughtlint.model.items import Form, Item, Mark
from thoughtlint.reading.body.marks import later_mark, leading_mark, mark_of
from thoughtlint.syntax.line import CODE, Kind, Label, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span

_NUMBERS = r"\d{1,4}(?:\s?(?:[,&+/–、]|-(?=\w)|,? ?(?:and|und|et|y|to)\b)\s?(?:[^\W\d]{1,3}-?)?\d{1,4}(?!\w))*"
_ID = lazy(
    r"[^\w\x1a(#]{0,6}(?P<id>"
    r"(?:(?P<prefix>[^\W\d_]{1,14}(?:[- ](?i:problems?|problèmes?|cases?|án))?)[ #-]?|[(#])?"
    rf"(?P<numbers>{_NUMBERS}|(?<=[^\W\d] )[A-H]))"
    r"(?P<after>[*_]{0,3}(?:[:：)\]、]|\.(?!\d)|\s?[–—→(（]|\s-\s|\s[-=]>|$)|[*_]{2}|(?=\s))"
)
# Looked for first, since `_ID` is slow to compile and many runs have none.
_NUMBER_SOON = lazy(r"\d| [A-H](?![^\W_])")
_LONGEST_ID_LEAD = 40  # More than can stand before its number.
# What follows an id. A sign that clings to the next word is the title's: `.env`, `--force`, `__init__`.
_TITLE_LEAD = lazy(r"[*_]{0,3}[:：.)\]、–—]?(?:\s*+[*_:.)\]–—→-]++(?=\s|$))*+\s*")
_RANGE = lazy(r"(?<!\d)(\d+)\s?(?:[–-]|to)\s?\D{0,4}(\d+)")
_CIRCLED = "①②③④⑤⑥⑦⑧⑨"
_LETTERS = "abcdefgh"
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
# What numbers a list where Markdown sees no bullet.
_COUNTER = lazy(
    rf"(?P<circled>[{_CIRCLED}])|(?P<keycap>\d)\ufe0f?\u20e3"
    rf"|\(?(?P<letter>[a-h](?=\))|[A-Ha-h](?=\.))[.)]\s|\(?(?P<roman>(?i:{'|'.join(_ROMAN)}))[.)]\s"
)
_NO_UNIT = (Kind.BLANK, Kind.RULE, Kind.FENCED)
_OPENS_SEQUEL = "→-=("
_LIST_FORMS = (Form.NUMBER, Form.BULLET, Form.MARKED, Form.ROW)
_CAPTION_FORMS = (Form.HEADING, Form.TABLE)
_LABEL_FORMS = (Form.BOLD, Form.LEAD)
_SHORT_LABEL = 8  # In words.
_FULL_LINE = 60  # A longer line may have been wrapped.


class Unit(Item):
    """An item in Markdown, with the lines that it is written on."""

    __slots__ = ("lines", "shares_opening", "title_columns")

    def __init__(self, form: Form, line: Line) -> None:
        super().__init__(form, line.span, "", line)
        self.indent = line.indent
        self.lines = [line]
        self.title_columns = (line.content_at, len(line.raw))
        self.shares_opening = False  # Its title goes on past a colon, as in `Cache: reads` beside `Cache: writes`.

    @property
    def label(self) -> Label | None:
        """Read when it is first asked for, which for most bullets is never."""
        return self.lines[0].label


def lines_of(item: Item) -> list[Line]:
    return item.lines if isinstance(item, Unit) else []


def numbers_in(text: str) -> tuple[str, ...]:
    """`2, 4–6` gives 2, 4, 5 and 6."""
    found = [str(int(number)) for number in re.findall(r"\d{1,9}", text)]
    for low, high in _RANGE.findall(text):
        if len(low) < 5 and len(high) < 5 and int(high) - int(low) < 50:
            found += map(str, range(int(low) + 1, int(high)))
    return tuple(dict.fromkeys(found))


def read_units(lines: Iterable[Line]) -> list[Item]:
    lines = list(lines)
    units = {line: _row(line) if line.cells else _line(line) for line in lines if line.kind not in _NO_UNIT}
    prefixes = Counter(unit.prefix for unit in units.values())
    paragraphs: list[list[Unit]] = []
    after_blank = True
    for line in lines:
        if (unit := units.get(line)) is None:
            after_blank = True
            if line.kind is Kind.FENCED and paragraphs:
                last = paragraphs[-1][-1]
                last.extent = last.extent.through(line.whole)
            continue
        if unit.prefix and prefixes[unit.prefix] == 1 and line.bullet:
            unit = _line(line, codes=False)  # `- S3 bucket layout` is in no series.
        unit.after_blank, after_blank = after_blank, False
        if not unit.after_blank and _continues(unit, paragraphs[-1]):
            paragraphs[-1].append(unit)
        else:
            paragraphs.append([unit])
    return [_paragraph(parts) for parts in paragraphs]


def _paragraph(parts: list[Unit]) -> Item:
    whole = joined(parts[0], parts[1:])
    if marked := next((part for part in parts if part.mark), None):
        whole.mark, whole.mark_span = marked.mark, marked.mark_span
    return whole


def _continues(unit: Unit, paragraph: list[Unit]) -> bool:
    """Whether a line is the rest of a wrapped one, rather than the next of several short lines."""
    first, last, opening = paragraph[0], paragraph[-1], unit.lines[0].content[:1]
    if unit.form not in (Form.PROSE, Form.LEAD) or first.form in (Form.HEADING, Form.ROW, Form.TABLE):
        return False
    if opening == CODE and last.lines[0].text.endswith(CODE) and last.lines[0].raw.count("`") % 2:
        return True  # A code span goes on.
    is_full = len(last.text) > _FULL_LINE
    if unit.form is Form.LEAD:
        return is_full and opening.islower()
    if is_caption(last):
        return False
    both_marked = unit.mark is not None and (first.mark or last.mark) is not None
    return (is_full and not both_marked) or unit.indent > first.indent or opening.islower() or opening in _OPENS_SEQUEL


def _line(line: Line, *, codes: bool = True) -> Unit:
    unit, at = Unit(Form.PROSE, line), line.content_at
    if mark := leading_mark(line.text, at):
        unit.mark, unit.mark_span, at = mark_of(mark["mark"]), line.part(*mark.span("mark")), mark.end()
    else:
        _read_later_mark(unit, line)
    at = _read_id(unit, line, at, codes=codes)
    unit.title, unit.title_columns = plain(line.raw[at:]), (at, len(line.raw))
    unit.text = plain(line.shown)
    unit.form = _form_of(unit, line, opens_with_mark=mark is not None)
    if unit.form is Form.NUMBER and not unit.numbers:
        unit.numbers = (str(int(line.bullet[:-1])),)
    return unit


def _read_later_mark(unit: Item, line: Line) -> None:
    if later := later_mark(line.text, line.content_at):
        unit.mark, unit.mark_span = later.mark, line.part(later.start, later.end)


def _form_of(unit: Item, line: Line, *, opens_with_mark: bool) -> Form:
    if line.kind is Kind.HEADING:
        return Form.HEADING
    if line.bullet:
        return Form.NUMBER if line.bullet[0].isdigit() else Form.BULLET
    if opens_with_mark:
        return Form.MARKED
    if unit.numbers:
        return Form.LABELLED
    if unit.label is None:
        return Form.PROSE
    length = len(unit.label.name.text.split())
    if line.content.lstrip("_").startswith("*") and length < 2 * _SHORT_LABEL:
        return Form.BOLD
    return Form.LEAD if length <= _SHORT_LABEL or not unit.label.value.text else Form.PROSE


def _count_of(counter: re.Match[str]) -> int:
    if counter["keycap"]:
        return int(counter["keycap"])
    if counter["roman"]:
        return _ROMAN.index(counter["roman"].lower()) + 1 if counter["roman"].isascii() else 1
    return 1 + (_CIRCLED.index(counter["circled"]) if counter["circled"] else _LETTERS.index(counter["letter"].lower()))


def counter_like(line: Line, number: int) -> str:
    """`c) ` for 3 beside `b) `. Nothing, where the line has no such counter."""
    counter = _COUNTER.match(line.text, line.content_at)
    if counter is None or counter.lastgroup is None:
        return ""
    series = {"circled": _CIRCLED, "keycap": "123456789", "letter": _LETTERS, "roman": _ROMAN}[counter.lastgroup]
    if not 0 < number <= len(series):
        return f"({number}) "
    written = counter[counter.lastgroup]
    sign = series[number - 1].upper() if written.isupper() else series[number - 1]
    return counter[0].replace(written, sign, 1).rstrip() + " "


def _read_id(unit: Item, line: Line, at: int, *, codes: bool) -> int:
    """Reads `SP2:`, `(2)` or `b)`, and gives the column of what follows."""
    opening = line.text[at : at + 6]
    may_count = ")" in opening or "." in opening or "\u20e3" in opening or opening[:1] in _CIRCLED
    counter = _COUNTER.match(line.text, at) if may_count else None
    if counter and (not line.bullet or counter["circled"] or counter["keycap"]):
        unit.numbers = (str(_count_of(counter)),)
        return counter.end()
    match = _ID.match(line.text, at) if _NUMBER_SOON.search(line.text, at, at + _LONGEST_ID_LEAD) else None
    if match is None:
        return at
    prefix = match["prefix"] or ""
    # With no punctuation after it, only a code is an id: `H2 holds`, and not `Retry 3 times` or `3 retries`.
    is_code = codes and prefix.isupper() and len(prefix) <= 3 and " " not in match["id"][: len(prefix) + 1]
    if not match["after"] and not is_code and line.text[match.end() :].strip():
        return at
    _take_id(unit, match, line.part(*match.span("id")))
    lead = _TITLE_LEAD.match(line.text, match.end("id"))
    return lead.end() if lead else match.end()


def _take_id(unit: Item, match: re.Match[str], span: Span) -> None:
    unit.prefix, unit.id_span = match["prefix"] or "", span
    unit.numbers = numbers_in(match["numbers"]) or (match["numbers"],)


def _row(line: Line) -> Unit:
    unit = Unit(Form.ROW if line.kind is Kind.ROW else Form.TABLE, line)
    cells = [plain(cell.text) for cell in line.cells]
    unit.text = unit.title = " | ".join(cells)
    if unit.form is Form.TABLE:
        return unit
    marked = [(place, mark) for place, cell in enumerate(line.cells) if (mark := leading_mark(cell.text))]
    if marked:
        # A row with a cross and a tick, as for "before" and "after", has come right.
        place, mark = next((found for found in marked if mark_of(found[1]["mark"]) is Mark.PASS), marked[0])
        unit.mark, unit.mark_span = mark_of(mark["mark"]), line.cells[place].span.part(*mark.span("mark"))
        cells[place] = plain(line.cells[place].text[mark.end() :]) if place == 0 else ""
    else:
        _read_later_mark(unit, line)
    if (match := _ID.match(cells[0])) and (match["after"] or match.end() == len(cells[0])):
        _take_id(unit, match, line.cells[0].span)
        cells[0] = cells[0][match.end() :].strip()
    unit.title = next(filter(None, cells), "")
    unit.title_columns = _title_columns(line, cells)
    return unit


def _title_columns(row: Line, rests: list[str]) -> tuple[int, int]:
    """`rests` is what each cell holds besides a mark or an id."""
    place = next((place for place, rest in enumerate(rests) if rest), None)
    if place is None:
        return 0, 0
    cell = row.cells[place]
    start, skipped = row.column_of(cell.span.start), 0
    if place == 0:
        mark = leading_mark(cell.text)
        skipped = mark.end() if mark else 0
        has_id = plain(cell.text[skipped:]) != rests[0]
        if (
            has_id
            and (name := _ID.match(cell.text, skipped))
            and (lead := _TITLE_LEAD.match(cell.text, name.end("id")))
        ):
            skipped = lead.end()
    return start + skipped, start + len(cell.text)


def is_caption(unit: Item) -> bool:
    """Whether it names what follows it, and says nothing itself."""
    if unit.form in _CAPTION_FORMS:
        return True
    if unit.form in _LABEL_FORMS and unit.label:
        return not unit.label.value.text and "\n" not in unit.text
    return unit.form is Form.PROSE and unit.text.endswith((":", "："))


def is_listed(unit: Item) -> bool:
    return unit.form in _LIST_FORMS or unit.form is Form.LABELLED


def level_of(unit: Item) -> int:
    return unit.origin.level if isinstance(unit.origin, Line) else 0


def under(units: list[Item], at: int) -> list[Item]:
    """The units that belong to `units[at]`: a heading's section, a caption's list, an item's children."""
    owner, end = units[at], at + 1
    while end < len(units) and _belongs(units[end], owner, units[end - 1]):
        end += 1
    return units[at + 1 : end]


def _belongs(unit: Item, owner: Item, before: Item) -> bool:
    if unit.form is Form.HEADING:
        return owner.form is Form.HEADING and 0 < level_of(owner) < level_of(unit)
    if owner.form is Form.HEADING or unit.indent > owner.indent:
        return True
    if owner.form is Form.TABLE:
        return unit.form is Form.ROW
    if owner.form is Form.LABELLED and owner.mark and unit.after_blank:
        return False
    if owner.form in _LIST_FORMS:
        table = unit.form is Form.TABLE or (unit.form is Form.ROW and before is not owner)
        heads_bullets = owner.form is Form.NUMBER or (owner.form is Form.MARKED and _names_next(owner))
        unindented_child = heads_bullets and unit.form is Form.BULLET and not unit.after_blank
        return (table and _names_next(owner)) or unindented_child
    if is_listed(unit) or unit.form is Form.TABLE:
        return owner.form is not Form.LABELLED or unit.form is not Form.LABELLED
    if not is_caption(owner) or is_caption(unit):
        return False
    if unit.form is Form.BOLD and owner.form is Form.BOLD and before is owner and not unit.after_blank:
        return False
    # Below a caption, lines without bullets are its items until a blank line or a list has ended them.
    return before is owner or not (is_listed(before) or unit.after_blank) or (unit.form is before.form)


def _names_next(item: Item) -> bool:
    return item.form is not Form.ROW and item.label is not None and not item.label.value.text


def joined(first: Item, rest: Sequence[Item]) -> Item:
    """A copy of `first` that takes in the units after it."""
    if not rest:
        return first
    whole = first.copy()
    whole.text = "\n".join(part.text for part in (first, *rest))
    whole.extent = first.extent.through(rest[-1].extent)
    if isinstance(whole, Unit):
        whole.lines = [line for part in (first, *rest) for line in lines_of(part)]
    return whole


def gather(units: list[Item], at: int) -> Item:
    """`units[at]` with what belongs to it."""
    return joined(units[at], under(units, at))
