"""The IDs of a run: where each is defined, and where it is cited, in one file or several."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property

from thoughtlint.grammar.model import FileSpec, Grammar, ListSpec
from thoughtlint.model.findings import Elsewhere, Related, SpanElsewhere
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Summary
from thoughtlint.model.views import Children, Symbol, SymbolKind
from thoughtlint.syntax.line import Line, plain
from thoughtlint.syntax.markdown import Section
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import stems


class Id(NamedTuple):
    """An ID however it is spelt: `FR-5a` is `FR-005a`. Those of one series sort as they count."""

    kind: str  # The name of its list.
    series: str  # Its prefix in lower case, as in `fr` or `fr-d`.
    numbers: tuple[int, ...]  # Two for `3.2`.
    suffix: str = ""


class TaskState(Enum):
    OPEN = auto()
    STARTED = auto()
    DONE = auto()
    SKIPPED = auto()


class Definition:
    """An item with an ID, or a task, which may have none."""

    __slots__ = (
        *("children", "cites", "id", "is_implied", "is_optional", "is_struck", "last", "line", "name"),
        *("parent", "place", "spec", "state", "title_at"),
    )

    def __init__(self, spec: ListSpec, id: Id | None, name: str, line: Line, place: tuple[int, int, int]) -> None:
        self.spec = spec
        self.id = id
        self.name = name  # As it would be cited: `FR-001`, `User Story 1`, `3.2`.
        self.line = line
        self.place = place  # The columns where its ID starts, where the number does, and where both end.
        self.title_at = place[2]
        self.is_implied = False  # Its place gives its ID, and its spans are those of its list number.
        self.is_struck = False
        self.state: TaskState | None = None
        self.is_optional = False
        # What follows is of the file as last read.
        self.last = line
        self.parent: Definition | None = None
        self.children: list[Definition] = []
        self.cites: list[Citation] = []  # On its line and in its details.

    @property
    def span(self) -> Span:
        """The ID as written, with its prefix."""
        return self.line.part(self.place[0], self.place[2])

    @property
    def number(self) -> Span:
        """What follows the prefix."""
        return self.line.part(*self.place[1:])

    @property
    def cited_number(self) -> str:
        """What follows the prefix in a citation of it."""
        return self.name if self.is_implied else self.name[self.place[1] - self.place[0] :]

    @property
    def title_stems(self) -> set[str]:
        """Without what follows in brackets, such as a priority."""
        return stems(self.text.partition("(")[0])

    @property
    def text(self) -> str:
        """Its first line or cell, without box, ID or emphasis."""
        text = plain(self.line.raw[self.title_at :]).lstrip(":：.)]|–—-* ").rstrip("| ")
        return text.partition(" | ")[0] if self.line.has_cells else text

    @property
    def extent(self) -> Span:
        return self.line.whole.through(self.last.whole)


class Cited(NamedTuple):
    """One ID where it is cited."""

    id: Id
    text: str
    line: Line
    start: int  # Columns. The prefix is not always written: the end of `FR-014-015` has none.
    number_at: int
    end: int

    @property
    def span(self) -> Span:
        return self.line.part(self.start, self.end)

    @property
    def number(self) -> Span:
        return self.line.part(self.number_at, self.end)


class Citation(NamedTuple):
    """One ID, or a range. Each member of a list is a citation of its own."""

    first: Cited
    last: Cited | None  # The end of a range.
    line: Line
    is_judged: bool = True  # False where it need not exist: struck out, in code, or in a note on its removal.
    is_lookalike: bool = False  # It may be no ID of this run at all, as in `<h1>` or `AUTH-FR-001`.

    @property
    def ends(self) -> tuple[Cited, ...]:
        return (self.first, self.last) if self.last else (self.first,)

    @property
    def span(self) -> Span:
        return self.first.span.through(self.ends[-1].span)

    def as_lookalike(self) -> "Citation":
        return self._replace(is_judged=False, is_lookalike=True)

    def names(self, id: Id) -> bool:
        return self.first.id <= id <= self.ends[-1].id


class FileIds:
    """What one file, or one run in a file, defines and cites. Each list is in the order of the text."""

    def __init__(self, spec: FileSpec | None = None, sections: Sequence[Section] = ()) -> None:
        self.spec = spec  # None in a grammar without `files`.
        self.sections = sections
        self.heading: Line | None = None  # The one that the file is known by.
        self.definitions: list[Definition] = []
        self.citations: list[Citation] = []
        self.duplicates: list[tuple[Definition, Definition]] = []  # The later, and the first.
        self.by_id: dict[Id, Definition] = {}  # The first of each.
        self.headed: list[tuple[Citation, list[Definition]]] = []  # Those in a heading, with the items under it.
        self.placeholders: list[Value] = []
        self.cited_whole: set[str] = set()  # The lists that it cites with the word `all`.
        self.drafted: set[Id] = set()  # Those that open an item here, and are defined elsewhere or nowhere.
        self.merged: set[Id] = set()  # Tasks as in `[x] T036-T037` or `[x] SKIP: T039`.
        self.prose: set[Line] = set()  # The lines that cite something, and are neither headings nor in a task.
        self.lettered: set[Id] = set()  # Parts of an item that only a letter marks.
        self.has_unread_ids = False  # A task opens with one of another kind, as `TFINAL-1`.
        self.is_cut_short = False  # A fence or comment that is never closed hides the rest.
        self._mostly_cite: dict[ListSpec, bool] = {}
        self._stretches: dict[ListSpec, set[tuple[Id, Id]]] = {}

    def of(self, kind: str) -> list[Definition]:
        return [found for found in self.definitions if found.spec.name == kind]

    @cached_property
    def ordered(self) -> list[Id]:
        return sorted(self.by_id)

    @cached_property
    def series(self) -> set[tuple[str, str]]:
        return {id[:2] for id in self.by_id}

    @cached_property
    def cited_ids(self) -> set[Id]:
        return {end.id for citation in self.citations for end in citation.ends}

    @cached_property
    def cited_too_deep(self) -> set[str]:
        """The lists of parts that it numbers in some other way, as `1.10.5` shows."""
        deep = Counter(id.kind for id in self.cited_ids if len(id.numbers) > 2)
        return {kind for kind, count in deep.items() if count > 2}

    @cached_property
    def range_ends(self) -> set[Cited]:
        return {end for citation in self.citations if citation.last for end in citation.ends}

    @cached_property
    def boxed(self) -> set[str]:
        """The lists whose items have checkboxes here."""
        return {item.spec.name for item in self.definitions if item.state}

    @cached_property
    def in_headings(self) -> set[Id]:
        return {citation.first.id for citation, _ in self.headed}

    @cached_property
    def depths(self) -> Counter[tuple[str, int]]:
        """How many IDs each list has of one number, of two, and so on."""
        return Counter((id.kind, len(id.numbers)) for id in self.by_id)

    @cached_property
    def lookalikes(self) -> set[Id]:
        return {end.id for citation in self.citations if citation.is_lookalike for end in citation.ends}

    def has_heading_on(self, item: Definition) -> bool:
        """Whether one has all the words of the item's title."""
        title = item.title_stems
        return len(title) > 1 and any(title <= words for words in self._words_of_headings)

    def has_words_of(self, item: Definition) -> bool:
        """Whether some line has most of its title, and so may cover it without citing it."""
        title = item.title_stems
        return any(len(title & words) > max(len(title) / 2, 1) for words in self._words_of_lines)

    @cached_property
    def _words_of_lines(self) -> list[set[str]]:
        return [stems(line.shown) for section in self.sections for line in section.lines if line.level or line.bullet]

    @cached_property
    def _words_of_headings(self) -> list[set[str]]:
        return [stems(line.shown) for section in self.sections for line in section.lines[:1] if line.level]

    def first_in_series(self, id: Id) -> Id:
        """The file must have one."""
        return self.ordered[bisect_left(self.ordered, id._replace(numbers=()))]

    def named_by(self, citation: Citation) -> list[Definition]:
        start, stop = self.places_of(citation.first.id, citation.ends[-1].id)
        return [self.by_id[id] for id in self.ordered[start:stop]]

    def places_of(self, first: Id, last: Id) -> tuple[int, int]:
        """The stretch of `ordered` from the one to the other."""
        return bisect_left(self.ordered, first), bisect_right(self.ordered, last)

    @cached_property
    def _judged(self) -> dict[str, list[Cited]]:
        found: dict[str, list[Cited]] = defaultdict(list)
        for first, last, _, is_judged, _ in self.citations:
            if is_judged:
                found[first.id.kind] += (first, last) if last else (first,)
        return found

    def cited_beyond(self, kind: str, home: "FileIds") -> list[Cited]:
        """Where it cites an ID of this list that `home` does not define."""
        return [cited for cited in self._judged.get(kind, ()) if cited.id not in home.by_id]

    def citations_by(self, kind: str) -> Iterator[tuple[Citation, list[Definition]]]:
        """Each with the items of this list that it speaks for: its own, or those under its heading."""
        yield from ((citation, [entry]) for entry in self.of(kind) for citation in entry.cites)
        for citation, under in self.headed:
            if entries := [entry for entry in under if entry.spec.name == kind]:
                yield citation, entries

    def mostly_cite(self, spec: ListSpec) -> bool:
        """Whether enough of this list's entries say what they cover. Otherwise the rest may cover anything."""
        if spec not in self._mostly_cite:
            citing = {
                entry
                for one, under in self.citations_by(spec.name)
                if one.first.id.kind == spec.covers
                for entry in under
            }
            self._mostly_cite[spec] = 3 * len(citing) >= len(self.of(spec.name))
        return self._mostly_cite[spec]

    def covered_by(self, spec: ListSpec) -> set[tuple[Id, Id]]:
        """The first and last ID of each citation. It is kept, since another file asks at each keystroke."""
        if spec not in self._stretches:
            citations = self.citations if spec.mention else (one for one, _ in self.citations_by(spec.name))
            self._stretches[spec] = {(one.first.id, one.ends[-1].id) for one in citations}
        return self._stretches[spec]


class RunFile(NamedTuple):
    name: str  # As it is spelt in the folder.
    ids: FileIds
    elsewhere: Elsewhere | None = None  # None for the file that is being checked.

    def related(self, span: Span, message: str) -> Related:
        return Related(SpanElsewhere(self.elsewhere, span.start, span.end) if self.elsewhere else span, message)


class RunIds(Subject):
    """A run's IDs, as seen from one of its files. Findings are on that file alone."""

    def __init__(
        self, grammar: Grammar, files: Sequence[RunFile], unread: Mapping[str, str] = {}, *, is_declared: bool = False
    ) -> None:
        self.grammar = grammar
        self.files = files  # Those that are written, in the grammar's order.
        self.file = next(file for file in files if file.elsewhere is None)
        self.own = self.file.ids
        self.unread = unread  # By name, why a file that is there could not be read.
        self.is_declared = is_declared

    @property
    def header(self) -> Span:
        """Where a finding about the whole file goes."""
        lines = (line for section in self.own.sections for line in section.lines if line.raw)
        line = self.own.heading or next(lines, None)
        return line.span if line else Span.fixed(0, 0)

    @property
    def extent(self) -> Span:  # type: ignore[override]
        if not (sections := self.own.sections):
            return Subject.extent
        return sections[0].anchor.span(0, 0).through(sections[-1].anchor.span(0, len(sections[-1].shown)))

    def home_of(self, kind: str) -> RunFile | None:
        """The file that defines the items of this list, if it is written."""
        return self._homes.get(kind)

    @cached_property
    def _homes(self) -> dict[str, RunFile]:
        by_name = {file.ids.spec.name if file.ids.spec else "": file for file in self.files}
        return {name: by_name[spec.file] for name, spec in self.grammar.traced.items() if spec.file in by_name}

    def depends_on(self, name: str) -> bool:
        """Whether that file defines what this one cites, or is to cover what this one defines."""
        lists = [spec for spec in self.grammar.traced.values() if spec.file.lower() == name.lower()]
        cited, defined = ({id.kind for id in ids} for ids in (self.own.cited_ids, self.own.by_id))
        return bool(self.grammar.phases) or any(spec.name in cited or spec.covers in defined for spec in lists)

    def definitions(self, kind: str) -> list[Definition]:
        home = self.home_of(kind)
        return home.ids.of(kind) if home else []

    def definition_of(self, id: Id) -> tuple[RunFile, Definition] | None:
        home = self.home_of(id.kind)
        return (home, home.ids.by_id[id]) if home and id in home.ids.by_id else None

    def citing(self, kind: str) -> dict[Definition, list[Definition]]:
        """For each item of the run, those of this list that cite it or a part of it, or whose heading does."""
        found: dict[Definition, dict[Definition, None]] = defaultdict(dict)
        answers = self.home_of(kind)
        for citation, entries in answers.ids.citations_by(kind) if answers else ():
            home = self.home_of(citation.first.id.kind)
            for item in home.ids.named_by(citation) if home else ():
                for cited in (item, item.parent) if item.is_implied and item.parent else (item,):
                    found[cited].update(dict.fromkeys(entries))
        return {item: list(entries) for item, entries in found.items()}

    def uncovered(self, spec: ListSpec) -> list[Definition]:
        """The items that this list should cover, and that none of its entries cites."""
        home, answers = self.home_of(spec.covers), self.home_of(spec.name)
        if not home or not answers or answers.ids.is_cut_short:
            return []
        cited: set[Id] = set()
        reached, stretches = 0, answers.ids.covered_by(spec)
        for start, stop in sorted(home.ids.places_of(first, last) for first, last in stretches if first != last):
            cited.update(home.ids.ordered[max(start, reached) : stop])
            reached = max(reached, stop)
        cited.update(first for first, _ in stretches)
        return [
            item
            for id, item in home.ids.by_id.items()
            if id.kind == spec.covers and id not in cited and not item.is_struck and not _has_cited_kin(item, cited)
        ]

    def questions_in(self, file: RunFile) -> list[Value]:
        """Those that are still open, for a protocol that marks them."""
        return []

    def symbol(self) -> Symbol | None:
        if not self.own.spec:
            return None
        run = Symbol.of(self.grammar.title, SymbolKind.RUN, self.extent, self.header, self.progress)
        return run._replace(children=Children(self._item_symbols))

    def _item_symbols(self) -> Iterator[Symbol]:
        for item in self.own.definitions:
            yield Symbol.of(f"{item.name} {item.text}", SymbolKind.ITEM, item.line.whole, item.span, item.spec.item)

    def summary(self) -> Summary | None:
        return Summary(self.header) if self.own.spec else None


def ids_among(subjects: Sequence[Subject]) -> list[RunIds]:
    """One for each run whose grammar has IDs or checkboxes."""
    return [subject for subject in subjects if isinstance(subject, RunIds)]


def _has_cited_kin(item: Definition, cited: set[Id]) -> bool:
    """To cite a part is to cite its whole, and the other way round."""
    return any(kin and kin.id in cited for kin in (item.parent, *item.children))
