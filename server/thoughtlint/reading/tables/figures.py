"""Numbers as table cells spell them."""

import re
from collections.abc import Callable
from decimal import Decimal

from thoughtlint.model.figure import Figure, Weight
from thoughtlint.reading.tables.markup import Rendered, without_markup
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple

_NUMBER = r"(?:\d{1,9}(?:[.,]\d{1,9})?|\.\d{1,9})"
_EMPHASIS = r"[*_`]{0,3}"
_LONGEST_CELL, _LONGEST_WEIGHT = 200, 40

# Emoji and emphasis may come first, but nothing that makes a guess, a bound or a price of the number.
_DECORATION = r"[^\w~≈<>≤≥$€£¥?\[{±.−-]{0,16}_{0,2}"
_UNIT = rf"(?:\s?(?P<percent>%)|\s?/\s?(?P<scale>{_NUMBER}))?{_EMPHASIS}(?:\s?(?:pts?|points?|分|点)\b)?"
_REMARKS = (
    r"$",
    r"\s*(?:[(（]|[\[,;:]\D|<br)",
    r"\s+(?:--|[-–—])\s+(?!\d[\d.,]*(?:\s|$))",  # A dash, unless it makes a range.
    r"\.\*\*\s",  # `**4.** Why`
    r"(?!\s?[·⋅∙]\s?\d)\s*[^\w\s.,+×*/=→~?–-]",  # An emoji or a mark, but no dot that multiplies.
    r"\s*\*+(?!\s*\d)",
)
_FIGURE = lazy(rf"{_DECORATION}(?P<number>[-−]?{_NUMBER}){_EMPHASIS}{_UNIT}(?={'|'.join(_REMARKS)})")
_WORKING = lazy(rf"[\d\s.,+×x*·⋅∙/()%]{{3,}}=\s?(?=[*_]*{_NUMBER})")
_NOT_FINAL = lazy(r"→|->|\((?:est|estimated?|approx|approximate|ca)\.?\)", re.I)
_PRODUCT = lazy(
    rf"{_EMPHASIS}(?P<left>{_NUMBER})[*_]{{0,2}}(?P<left_percent>%)?\s?(?:[×xX·]|\\?\*)\s?"
    rf"(?P<right>{_NUMBER})(?P<right_percent>%)?\s?=\s?[*_]{{0,3}}(?P<number>{_NUMBER})(?![\d.,]*\s?[%+×/])"
)
_PERCENT = lazy(rf"(?<![\d.,+−-])(?P<number>{_NUMBER})\s?%")
_TOPS = (5, 10, 100, 1, 4, 3)
_WEIGHT = (
    rf"(?P<times>[×x]\s?)?(?P<number>{_NUMBER})(?:\s?(?P<percent>%)|/(?P<scale>\d{{1,4}})|(?P<after>\s?[×x]\b|×))?"
)
_WEIGHT_CELL = lazy(rf"{_EMPHASIS}{_WEIGHT}{_EMPHASIS}(?:\s?\(.{{0,60}})?", re.I)
_WEIGHT_IN_LABEL = lazy(
    r"(?:(?P<bracket>[(\[（])(?:(?P<word_before>[^\W\d]{1,12})\s?[:：=]?\s?)??|\s|<br ?/?>)"
    rf"[*_]{{0,2}}{_WEIGHT}(?: (?P<word_after>[^\W\d]{{1,12}}))?[)\]）]?[*_]{{0,3}}$",
    re.I,
)


class Product(NamedTuple):
    """`5 × 0.2 = 1.0`"""

    left: Figure
    right: Figure
    shown: Figure


def decimal(text: str) -> Decimal:
    return Decimal(text.replace(",", ".").replace("−", "-"))


def _figure(cell: Rendered, match: re.Match[str], group: str, out_of: Decimal | None = None) -> Figure:
    return Figure(decimal(match[group]), cell.written(*match.span(group)), match[group], out_of)


def read_figure(cell: Value) -> Figure | None:
    """A score or total, with any remark after it. An approximate one, a range or a quantity is none."""
    shown = Rendered(cell)
    text = shown.text[:_LONGEST_CELL]
    working = _WORKING.match(text)
    match = _FIGURE.match(text, working.end() if working else 0)
    if match is None or _NOT_FINAL.search(text):
        return None
    out_of = decimal(match["scale"] or "0") or None
    return _figure(shown, match, "number", out_of)


def percent_beside(cell: Value, total: Figure) -> Figure | None:
    """The `92` of `4.6/5 (92%)`, where it restates the total. Its `out_of` is the total that would make it 100."""
    after = total.written.span.end - cell.span.start
    shown = Rendered(Value(cell.text[after:], cell.span.part(after, len(cell.text))))
    match = _PERCENT.search(shown.text[:_LONGEST_CELL])
    if match is None:
        return None
    for top in [total.out_of] if total.out_of else map(Decimal, _TOPS):
        percent = _figure(shown, match, "number", top)
        # The percentage may have been worked out before the total was rounded.
        if abs(percent.value * top / 100 - total.value) <= max(total.unit, percent.unit * top / 100):
            return percent
    return None


def read_product(cell: Value) -> Product | None:
    shown = Rendered(cell)
    if "=" not in shown.text or (match := _PRODUCT.match(shown.text)) is None:
        return None
    left, right = (_figure(shown, match, side) for side in ("left", "right"))
    if match["left_percent"]:
        left = left._replace(value=left.value / 100)
    if match["right_percent"]:
        right = right._replace(value=right.value / 100)
    return Product(left, right, _figure(shown, match, "number"))


def _weight(match: re.Match[str], percent: bool = False) -> Weight | None:
    value, text = decimal(match["number"]), match["number"]
    if match["percent"] or percent:
        return Weight(value / 100, f"{text}%", True)
    if scale := match["scale"]:
        return Weight(value / int(scale), f"{text}/{scale}", False) if int(scale) else None
    return Weight(value, text, False)


def read_weight(cell: Value, *, percent: bool = False) -> Weight | None:
    match = _WEIGHT_CELL.fullmatch(without_markup(cell.text).strip())
    return _weight(match, percent) if match else None


def weight_in_label(label: str, names_a_weight: Callable[[str], bool]) -> tuple[str, Weight] | None:
    """`Security (20%)` gives its name and its weight. `High (P1)` and `Tools (13 files)` have none."""
    match = _WEIGHT_IN_LABEL.search(label, max(len(label) - _LONGEST_WEIGHT, 0))
    if match is None:
        return None
    has_sign = match["percent"] or match["times"] or match["after"]
    beside = filter(None, match.group("word_before", "word_after"))
    if not (has_sign or (match["bracket"] and all(map(names_a_weight, beside)))):
        return None
    weight = _weight(match)
    return (label[: match.start()].strip(), weight) if weight and weight.value <= 100 else None
