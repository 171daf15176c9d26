"""The tables of one section, and the matrices that they were read as."""

from collections.abc import Sequence

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Matrix
from thoughtlint.reading.tables.surroundings import Surroundings, read_surroundings
from thoughtlint.reading.tables.tables import read_matrix, tables_in
from thoughtlint.syntax.markdown import Section


class TableSection:
    """A section that may hold a matrix."""

    def __init__(self, place: int, section: Section, grammar: Grammar) -> None:
        self.place = place
        self._grammar = grammar
        self._tables = list(tables_in(section.lines))
        self._around: list[Surroundings] = []
        self._matrices: dict[bool, list[Matrix]] = {}

    def look_around(self, near: Sequence[Section]) -> None:
        lines = [line for section in near for line in section.lines]
        around = read_surroundings(self._tables, lines, self._grammar)
        if around != self._around:
            self._around, self._matrices = around, {}

    def matrices(self, declared: bool) -> list[Matrix]:
        if declared not in self._matrices:
            found = (
                read_matrix(table, self._grammar, around=around, declared=declared)
                for table, around in zip(self._tables, self._around, strict=True)
            )
            self._matrices[declared] = [matrix for matrix in found if matrix]
        return self._matrices[declared]
