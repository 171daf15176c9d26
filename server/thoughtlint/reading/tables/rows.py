"""The rows of a scoring table whose criteria run downward: which are criteria, which are totals, and which neither."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property

from thoughtlint.model.figure import Weight
from thoughtlint.model.matrix import Criterion
from thoughtlint.reading.tables.figures import read_figure, read_weight, weight_in_label
from thoughtlint.reading.tables.markup import wording
from thoughtlint.reading.tables.words import TableWords
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import words

Row = list[Value]
Grid = list[Row]


class ScoredRow(NamedTuple):
    criterion: Criterion
    cells: Row
    products: Row | None = None  # A Weighted row beneath it.


class Rows:
    """`fixed_weight` gives the weight that a protocol sets for a label."""

    def __init__(self, grid: Grid, known: TableWords, fixed_weight: Callable[[str], Weight | None] | None) -> None:
        self.head_row, *self.body = grid
        self.known = known
        self.heads = [wording(cell.text) for cell in self.head_row]
        self.weight_at = self._find_weights()
        self.label_at = 1 if self._opens_with_numbering() else 0
        self._fixed_weight = fixed_weight
        self.weighed = [self._criterion(row) for row in self.body]  # A total row may have a weight too.
        self.scored: list[ScoredRow] = []
        self.totals: Grid = []
        self.others: Grid = []
        self._sort()

    def label(self, row: Row) -> str:
        return wording(row[self.label_at].text or row[0].text)

    def _find_weights(self) -> int | None:
        """The plainest name wins, since an option may be called `Light weight`."""
        places = [at for at, head in enumerate(self.heads) if at and self.known.names_weights(head)]
        return min(places, key=lambda at: len(words(self.heads[at])), default=None)

    def _opens_with_numbering(self) -> bool:
        is_short = len(self.heads) > 2 and all(len(row[0].text) < 4 for row in self.body)
        return is_short and self.weight_at != 1 and not any(read_figure(row[1]) for row in self.body)

    def _criterion(self, row: Row) -> Criterion | None:
        label = self.label(row)
        if self.weight_at is not None:
            weight = read_weight(row[self.weight_at], percent="%" in self.heads[self.weight_at])
        elif found := weight_in_label(label, self._names_a_weight):
            label, weight = found
        else:
            weight = self._fixed_weight(label) if self._fixed_weight else None
        return Criterion(label, weight) if weight else None

    def _names_a_weight(self, word: str) -> bool:
        return self.known.names_weights(word) or self.known.says(word, "weight_unit")

    def _sort(self) -> None:
        last = max((at for at, criterion in enumerate(self.weighed) if criterion), default=-1)
        weight_above = Decimal(0)
        for at, (row, criterion) in enumerate(zip(self.body, self.weighed, strict=True)):
            label = self.label(row)
            if criterion is None and self._continues_criterion(label, at, is_inner=at < last):
                self.scored[-1] = self.scored[-1]._replace(products=row)
            elif self.known.names_total(label) and self._weighs_as_total(criterion, weight_above, is_last=at == last):
                self.totals.append(row)
            elif self.known.says(label, "subtotal") or self._heads_a_group(at):
                continue
            elif criterion:
                self.scored.append(ScoredRow(criterion, row))
                weight_above += criterion.weight.value
            else:
                self.others.append(row)

    def _heads_a_group(self, at: int) -> bool:
        """Whether this row has no scores, and the weight of the rows that follow it together."""
        group, row = self.weighed[at], self.body[at]
        if group is None or any(
            cell.text for place, cell in enumerate(row) if place > self.label_at and place != self.weight_at
        ):
            return False
        return at in self._sums_of_following

    @cached_property
    def _sums_of_following(self) -> set[int]:
        """The rows whose weight is that of the next two or more together."""
        found = set()
        below = Decimal(0)  # The weight from here to the end of the unbroken stretch.
        ends: dict[Decimal, int] = {}  # For each such weight, the last row at which it holds.
        for at, criterion in reversed(list(enumerate(self.weighed))):
            if criterion is None:
                below, ends = Decimal(0), {}
                continue
            ends.setdefault(below, at + 1)
            if ends.get(below - criterion.weight.value, 0) > at + 2:
                found.add(at)
            below += criterion.weight.value
        return found

    def _continues_criterion(self, label: str, at: int, *, is_inner: bool) -> bool:
        """Whether this is the Weighted row of the criterion above. After the last, it may be the total instead."""
        if not self.scored or self.scored[-1].products or not self.weighed[at - 1]:
            return False
        expected = is_inner or self.scored[0].products is not None
        return expected and self.known.says(label, "weighted") and not self.known.says(label, "total")

    def _weighs_as_total(self, criterion: Criterion | None, weight_above: Decimal, *, is_last: bool) -> bool:
        """`Total cost (30%)` is a criterion. A total has no weight, or the sum of the weights, or shows its scale."""
        if criterion is None:
            return True
        weight = criterion.weight
        shows_scale = self.weight_at is None and not weight.percent
        return len(self.scored) > 1 and (
            weight.value == weight_above or (is_last and (weight.value == 1 or shows_scale))
        )

    @property
    def total(self) -> Row | None:
        """The weighted total, where there are several."""
        weighted = (row for row in self.totals if self.known.says(self.label(row), "weighted"))
        unqualified = (row for row in self.totals if not self.known.qualifies_total(self.label(row)))
        return next(weighted, None) or next(unqualified, None)

    @property
    def status(self) -> Row | None:
        return next((row for row in self.others if self.known.says(self.label(row), "status")), None)

    @property
    def adjustments(self) -> Grid:
        """Rows above the total that may be part of it, such as a bonus or a penalty."""
        end = self.body.index(self.totals[-1]) if self.totals else len(self.body)
        above = set(map(tuple, self.body[:end]))
        return [row for row in self.others if tuple(row) in above and not self._is_harmless(self.label(row))]

    def _is_harmless(self, label: str) -> bool:
        return label in ("#", "") or self.known.says(label, "passed_over", "average", "unweighted", "status")
