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
    from thoughtlint.reading.tables.surroundings import Surroundings

_REACH = 3  # A table depends on this many sections to either side.


class _Holder:
    """A section that may hold a matrix."""

    def __init__(self, place: int, section: Section, grammar: Grammar) -> None:
        from thoughtlint.reading.tables.tables import tables_in

        self.place = place
        self._grammar = grammar
        self._tables = list(tables_in(section.lines))
        self._around: list[Surroundings] = []
        self._matrices: dict[bool, list[Matrix]] = {}

    def look_around(self, sections: Sequence[Section]) -> None:
        from thoughtlint.reading.tables.surroundings import read_surroundings

        near = sections[max(self.place - _REACH, 0) : self.place + _REACH + 1]
        lines = [line for section in near for line in section.lines]
        around = read_surroundings(self._tables, lines, self._grammar)
        if around != self._around:
            self._around, self._matrices = around, {}

    def matrices(self, declared: bool) -> list[Matrix]:
        if declared not in self._matrices:
            from thoughtlint.reading.tables.tables import read_matrix

            found = (
                read_matrix(table, self._grammar, around=around, declared=declared)
                for table, around in zip(self._tables, self._around, strict=True)
            )
            self._matrices[declared] = [matrix for matrix in found if matrix]
        return self._matrices[declared]


class MatrixIndex:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._holders: list[_Holder] = []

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
            _Holder(place, section, self._grammar)
            for place, section in enumerate(splice.fresh, splice.start)
            if might_hold_matrix(section.shown, self._grammar, total_may_follow=True)
        ]
        first, last = splice.start - _REACH, splice.start + len(splice.fresh) + _REACH
        for holder in self._holders[self._first_from(first) : self._first_from(last)]:
            holder.look_around(sections)

    def _first_from(self, place: int) -> int:
        return bisect_left(self._holders, place, key=attrgetter("place"))
