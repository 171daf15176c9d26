"""What stands in a Markdown document's sections: each grammar's headers, the matrices and the directives."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from thoughtlint.engine.declarations import table_grammar
from thoughtlint.engine.scan import scan_for
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context, Directive
from thoughtlint.model.header import Header
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.blocks import BlockProtocol
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.reading.markdown.headers import split_label, split_title
from thoughtlint.reading.markdown.page import Kept, Page
from thoughtlint.reading.markdown.scan import scannable
from thoughtlint.reading.preamble import read_directives
from thoughtlint.reading.tables.index import MatrixIndex
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument, Section, Splice

if TYPE_CHECKING:
    from thoughtlint.model.matrix import Matrix

_NO_HEADERS = (Kind.BLANK, Kind.FENCED, Kind.RULE, Kind.ROW)
_PLACE = attrgetter("place")


class _Extras:
    """What few sections hold."""

    def __init__(self, place: int, section: Section) -> None:
        self.place = place
        self.directives = read_directives(section.comments)
        self.too_deep = section if section.too_deep else None
        self.unclosed = section if section.unclosed else None


PlacedT = TypeVar("PlacedT", Header, _Extras)


class SectionIndex:
    """An edit replaces only those of the sections that it touched. A grammar is read once it is suspected."""

    def __init__(self, grammars: tuple[Grammar, ...], document: MarkdownDocument) -> None:
        self.document = document
        self.protocols: list[Protocol] = []  # In the grammars' order.
        self.headers: dict[str, list[Header]] = {}  # By grammar. One that has none is absent.
        self._grammars = grammars
        self._watched: set[Grammar] = set()
        self._kept: dict[Protocol, Kept] = defaultdict(Kept)
        tables = table_grammar(grammars)
        self._tables = MatrixIndex(tables) if tables else None
        self._extras: list[_Extras] = []

    @property
    def directives(self) -> list[Directive]:
        return [directive for extras in self._extras for directive in extras.directives]

    @property
    def too_deep(self) -> Section | None:
        return next((extras.too_deep for extras in self._extras if extras.too_deep), None)

    @property
    def unclosed(self) -> list[Section]:
        return [extras.unclosed for extras in self._extras if extras.unclosed]

    def update(self, text: str, body_start: int) -> None:
        is_first = not self.document.sections
        splice = self.document.update(text, body_start)
        found = _headers_in(splice.fresh, splice.start, self.protocols)
        for name in [protocol.grammar.name for protocol in self.protocols]:
            old = self.headers.pop(name, [])
            for header in old[_touched(old, splice)]:
                header.phase = header.read_from = None  # These point back, which would leave them to the collector.
            if headers := _spliced(old, splice, found[name]):
                self.headers[name] = headers
        if self._tables:
            self._tables.update(self.document.sections, splice)
        self._extras = _spliced(self._extras, splice, self._extras_in(splice))
        scan = scan_for(self._grammars)
        if is_first:
            self.watch_for(scan.suspects(scannable(text)))
        else:
            self.watch_for(scan.suspects_after_edit("".join(one.shown for one in splice.fresh), self._watched))

    def read(self, context: Context) -> dict[Grammar, list[Subject]]:
        """What each protocol that has any header here makes of the document."""
        found = {}
        for protocol in self.protocols:
            name = protocol.grammar.name
            if headers := self.headers.get(name):
                page = Page(
                    self.document.sections,
                    headers,
                    self.headers,
                    context,
                    context.declared == name,
                    self._kept[protocol],
                    self.matrices,
                )
                found[protocol.grammar] = protocol.read(page)
        return found

    def matrices(self, *, declared: bool) -> list[Matrix]:
        return self._tables.matrices(declared=declared) if self._tables else []

    def watch_for(self, grammars: Iterable[Grammar]) -> None:
        if not (fresh := set(grammars) - self._watched):
            return
        self._watched |= fresh
        wanted = {name for grammar in fresh for name in (grammar.name, *protocol_for(grammar).consults)}
        wanted -= {protocol.grammar.name for protocol in self.protocols}
        if added := [protocol_for(g) for g in self._grammars if g.name in wanted and g.marker != "table"]:
            self.headers.update(_headers_in(self.document.sections, 0, added))
            self.protocols = sorted(
                [*self.protocols, *added], key=lambda protocol: self._grammars.index(protocol.grammar)
            )

    def _extras_in(self, splice: Splice) -> list[_Extras]:
        return [
            _Extras(place, section)
            for place, section in enumerate(splice.fresh, splice.start)
            if section.comments or section.too_deep or section.unclosed
        ]


def _headers_in(sections: Sequence[Section], first_place: int, protocols: list[Protocol]) -> dict[str, list[Header]]:
    found = defaultdict(list)
    only_blocks = all(isinstance(protocol, BlockProtocol) for protocol in protocols)  # They have no title or label.
    has_labels = any(protocol.grammar.marker == "label" for protocol in protocols)
    for place, section in enumerate(sections if protocols else (), first_place):
        for line in section.lines:
            if line.kind in _NO_HEADERS:
                continue
            title = split_title(line) if line.level and not only_blocks else None
            label = split_label(line) if has_labels else None
            for protocol in protocols:
                if header := protocol.header(line, title, label):
                    header.place = place
                    found[protocol.grammar.name].append(header)
    return found


def _touched(old: list[PlacedT], splice: Splice) -> slice:
    return slice(bisect_left(old, splice.start, key=_PLACE), bisect_left(old, splice.stop, key=_PLACE))


def _spliced(old: list[PlacedT], splice: Splice, fresh: list[PlacedT]) -> list[PlacedT]:
    touched = _touched(old, splice)
    if moved := len(splice.fresh) - (splice.stop - splice.start):
        for later in old[touched.stop :]:
            later.place += moved
    if touched.start == touched.stop and not fresh:
        return old
    edited = old.copy()
    edited[touched] = fresh
    return edited
