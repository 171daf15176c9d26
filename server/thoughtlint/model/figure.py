"""A number as a table shows it."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple

_POINT = lazy(r"\\?[.,．]")
_WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")
_FINEST, _FINEST_OF_ENDLESS = Decimal("0.000001"), Decimal("0.01")


class Figure(NamedTuple):
    value: Decimal
    written: Value  # The digits alone.
    text: str  # The same without markup, for a message.
    out_of: Decimal | None = None

    @property
    def unit(self) -> Decimal:
        """The worth of its last digit."""
        return Decimal(1).scaleb(min(int(self.value.as_tuple().exponent), 0))

    def shows(self, exact: Decimal) -> bool:
        """Whether the exact value, rounded either way at a tie or cut off, gives these digits."""
        return abs(exact - self.value) * 2 <= self.unit or _rounded(exact, self.unit, ROUND_DOWN) == self.value

    def like(self, exact: Decimal) -> str:
        """The exact value in this figure's spelling, with at least its decimals."""
        text = in_full(exact, self.unit)
        if "０" <= self.written.text[-1] <= "９":
            text = text.translate(_WIDE_DIGITS)
        point = _POINT.search(self.written.text)
        return text.replace(".", point[0]) if point else text


class Weight(NamedTuple):
    value: Decimal  # 30% is 0.30.
    text: str
    percent: bool


def _rounded(value: Decimal, unit: Decimal, rounding: str) -> Decimal:
    return (value / unit).to_integral_value(rounding) * unit


def in_full(exact: Decimal, unit: Decimal = Decimal(1)) -> str:
    """All its decimals, and at least those of `unit`. One that has no end is rounded to those, or else to two."""
    if _rounded(exact, _FINEST, ROUND_DOWN) == exact:
        unit = min(unit, Decimal(1).scaleb(int(exact.normalize().as_tuple().exponent)))
    elif unit == 1:
        unit = _FINEST_OF_ENDLESS
    return f"{_rounded(exact, unit, ROUND_HALF_UP):.{-unit.adjusted()}f}"


def spelt(value: Decimal) -> str:
    """For a message: at most four decimals, and no zeros at the end."""
    return f"{_rounded(value, Decimal('0.0001'), ROUND_HALF_UP).normalize():f}"
