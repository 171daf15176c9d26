"""The matrices of a Markdown document, kept from one edit to the next."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.tables.scan import might_hold_matrix
from thoughtlint.syntax.markdown import Section, Splice

if TYPE_CHECKING:
    from thoughtlint.model.matrix import Matrix
    from thoughtlint.reading.tables.section import TableSection

_REACH = 6  # A table depends on this many sections to either side.


class MatrixIndex:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._holders: list[TableSection] = []

    def matrices(self, *, declared: bool) -> list[Matrix]:
        """`declared` says that the file's scoring tables are meant as such, however wrong their numbers."""
        return [matrix for holder in self._holders for matrix in holder.matrices(declared)]

    def update(self, sections: Sequence[Section], splice: Splice) -> None:
        """`sections` are those after the splice."""
        start, stop = self._first_from(splice.start), self._first_from(splice.stop)
        if moved := len(splice.fresh) - (splice.stop - splice.start):
            for later in self._holders[stop:]:
                later.place += moved
        self._holders[start:stop] = [
            self._holder(place, section)
            for place, section in enumerate(splice.fresh, splice.start)
            if might_hold_matrix(section.shown, self._grammar, total_may_follow=True)
        ]
        first, last = splice.start - _REACH, splice.start + len(splice.fresh) + _REACH
        for holder in self._holders[self._first_from(first) : self._first_from(last)]:
            holder.look_around(sections[max(holder.place - _REACH, 0) : holder.place + _REACH + 1])

    def _holder(self, place: int, section: Section) -> TableSection:
        from thoughtlint.reading.tables.section import TableSection  # Most files have no matrix.

        return TableSection(place, section, self._grammar)

    def _first_from(self, place: int) -> int:
        return bisect_left(self._holders, place, key=attrgetter("place"))
