"""A new name for an ID, where it is defined and wherever its run cites it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report
from thoughtlint.ide.ids import Mention, cited_in, source_of
from thoughtlint.model.ids import Citation, Definition, Id, RunFile, RunIds, ids_among
from thoughtlint.model.other_files import BESIDE, OtherFile, OtherFiles
from thoughtlint.text.edit import Edit, apply_edits
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt, listed

Edits = Mapping[RunFile, list[Edit]]

_NAME = lazy(r"(?P<prefix>[^\d\r\n]{0,40}?)(?P<number>\d{1,9}(?:\.\d{1,9}){0,5}[a-zA-Z]?)")


class CannotRename(Exception):
    """The message says why, and what to do."""


class Renamed(NamedTuple):
    edits: Edits
    note: str = ""  # On what the user should look over.


def item_to_rename(mention: Mention) -> tuple[RunFile, Definition]:
    run = mention.run
    if (found := run.definition_of(mention.id)) is None:
        raise CannotRename("This ID is defined nowhere in the run. Correct the citation, or add the item.")
    home, item = found
    if item.is_implied:
        raise CannotRename(f"{item.name} has its number from its place in a list. Move the item instead.")
    if any(later.id == item.id for later, _ in home.ids.duplicates):
        raise CannotRename(f"{item.name} is defined twice, so a citation could mean either. Change one by hand first.")
    for name, cause in run.unread.items():
        raise CannotRename(f"{name} may cite {item.name}, and cannot be read: {cause}.")
    for file in run.files:
        if file.ids.is_cut_short:
            raise CannotRename(f"A fence or comment in {file.name} is never closed, and may hide citations. Close it.")
    return found


def rename(checker: Checker, report: Report, mention: Mention, new_name: str) -> Renamed:
    """The result is read again, and offered only if each citation names the items that it named."""
    return _Renaming(checker, report, mention, new_name.strip()).result()


class _Renaming:
    def __init__(self, checker: Checker, report: Report, mention: Mention, new_name: str) -> None:
        self.checker, self.report, self.mention, self.run = checker, report, mention, mention.run
        self.home, self.item = item_to_rename(mention)
        self.prefix, self.number = self._split(new_name)
        self.new_id = self._new_id(new_name)

    def _text(self, file: RunFile, start: int, end: int) -> str:
        return source_of(file, self.report).text[start:end]

    def _split(self, name: str) -> tuple[str | None, str]:
        """The prefix is None unless it is a new one, so that `US1` and `User Story 1` each keep theirs."""
        if not (parts := _NAME.fullmatch(name)):
            raise self._no_id(name)
        if name.isdecimal():  # A number alone is as wide as the old one.
            return None, name.zfill(self.item.spec.digits if self.item.cited_number.startswith("0") else 0)
        spec, own = self.item.spec, self._text(self.home, self.item.span.start, self.item.number.start)
        for same in sorted((own, *spec.id_aliases, *spec.ids[:1] * (len(spec.ids) == 1), ""), key=len, reverse=True):
            rest = name[len(same) :].lstrip()
            is_lettered = same.endswith("-") and len(rest) - len(parts["number"]) == 1  # As in `FR-D01`.
            if name.lower().startswith(same.lower()) and (rest == parts["number"] or is_lettered):
                return None, rest
        return parts["prefix"], parts["number"]

    def _no_id(self, name: str) -> CannotRename:
        spec = self.item.spec
        return CannotRename(f'"{excerpt(name)}" is no ID for this {spec.item}. Write it like {self.item.name}.')

    def _unknown(self) -> CannotRename:
        name, protocol = self.item.name, self.run.grammar.name
        return CannotRename(f"Without {name}, {self.home.name} would not be known as {protocol}. Declare its protocol.")

    def _new_id(self, name: str) -> Id:
        """The reader says what the name means."""
        run = self._read({self.home: [self._edit(self.home, self.mention.id, self.item.span, self.item.number)]})
        if run is None:
            raise self._no_id(name) if self.prefix else self._unknown()
        items = run.files[self.run.files.index(self.home)].ids.definitions
        new = (
            items[self.home.ids.definitions.index(self.item)] if len(items) == len(self.home.ids.definitions) else None
        )
        if not (new and new.id and new.spec is self.item.spec and len(new.id.numbers) == len(self.mention.id.numbers)):
            raise self._no_id(name)
        if new.place[0] != self.item.place[0]:  # Something stands before the ID, as in `**FR-002`.
            raise self._no_id(name)
        if new.id != self.item.id and (other := self.home.ids.by_id.get(new.id)):
            raise CannotRename(f'{other.name} is taken by "{excerpt(other.text)}". Choose a free ID.')
        return new.id

    def _moved(self, id: Id) -> Id:
        if id == self.mention.id:
            return self.new_id
        if not self.mention.is_part(id):
            return id
        series = self.new_id.series if id.kind == self.new_id.kind else id.series
        return id._replace(series=series, numbers=self.new_id.numbers + id.numbers[len(self.new_id.numbers) :])

    def _spelt(self, id: Id, prefix: str, number: str) -> str:
        """As it is to be written, where it was written so."""
        if not self.mention.is_part(id):
            return prefix + number
        written, depth = number.split("."), len(self.mention.id.numbers)
        left_out = max(len(id.numbers) - len(written), 0)  # As at the end of `3.1-4`.
        number = ".".join([*self.number.split(".")[left_out:], *written[max(depth - left_out, 0) :]])
        return (self.prefix if prefix and self.prefix else prefix) + number

    def _edit(self, file: RunFile, id: Id, span: Span, number: Span) -> Edit:
        prefix = self._text(file, span.start, number.start)
        return Edit(span.start, number.end, self._spelt(id, prefix, self._text(file, number.start, number.end)))

    def _edits(self) -> Edits:
        edits = defaultdict(list)
        for item in self.mention.parts:
            if item.id and not item.is_implied and (home := self.run.home_of(item.id.kind)):
                edits[home].append(self._edit(home, item.id, item.span, item.number))
        new_ids = [self._moved(item.id) for item in self.mention.parts if item.id]
        cited = {id(citation) for _, citation in self.mention.citations()}
        for file in self.run.files:
            citations = list(cited_in(file))
            for before, citation in zip([None, *citations], citations, strict=False):
                found: list[Edit] = []
                if all(self.mention.is_part(end.id) for end in citation.ends):
                    found = [self._edit(file, end.id, end.span, end.number) for end in citation.ends]
                elif citation.last and (id(citation) in cited or any(map(citation.names, new_ids))):
                    found = list(self._range_edits(file, citation))
                if before and before.line is citation.line and (prefix := self._prefix_owed(before, citation)):
                    start, end, text = found.pop(0) if found else (citation.span.start, citation.span.start, "")
                    found.insert(0, Edit(start, end, prefix + text))
                edits[file] += found
        return edits

    def _prefix_owed(self, before: Citation, citation: Citation) -> str:
        """In `FR-001/002` the second leans on the first, which only a padded number of the same series can."""
        first, own = citation.first, self._text(self.home, self.item.span.start, self.item.number.start)
        if first.start < first.number_at or not first.id[:2] == before.ends[-1].id[:2] == self.mention.id[:2]:
            return ""
        moves = self.mention.is_part(first.id)
        parts_ways = self._moved(first.id).series != self._moved(before.ends[-1].id).series
        loses_padding = moves and first.text.startswith("0") and not self.number.startswith("0")
        return ((moves and self.prefix) or own) if parts_ways or loses_padding else ""

    def _range_edits(self, file: RunFile, citation: Citation) -> Iterator[Edit]:
        """It is cut where the item leaves it, and where the new ID would fall into it."""
        first, last = citation.first, citation.ends[-1]
        home = self.run.home_of(first.id.kind)
        if not home or any(end.id not in home.ids.by_id for end in citation.ends) or last.id < first.id:
            raise self._by_hand(file, citation.span.start, "has an end that is not defined")
        if self.new_id == self.mention.id:  # Only its spelling changes.
            yield from (self._edit(file, end.id, end.span, end.number) for end in citation.ends)
            return
        prefix, last_prefix = (self._text(file, end.span.start, end.number.start) for end in (first, last))
        joiner = self._text(file, first.span.end, last.span.start)
        # One word serves a whole list, as in `Requirements 1, 3`.
        later_prefix = "" if prefix.endswith(" ") and not last_prefix else prefix
        written: list[str] = []

        def spelt(item: Definition, prefix: str) -> str:
            return self._spelt(item.id or first.id, prefix, item.cited_number)

        for _, group in groupby(home.ids.named_by(citation), key=self._stretch_of):
            items = list(group)
            start = spelt(items[0], later_prefix if written else prefix)
            if len(items) > 2:
                written.append(start + joiner + spelt(items[-1], last_prefix))
            else:
                written += [start, *(spelt(item, later_prefix) for item in items[1:])]
        yield Edit(first.span.start, last.number.end, ", ".join(written))

    def _stretch_of(self, item: Definition) -> tuple[bool, bool]:
        """Whether it moves, and whether it lies after the new ID."""
        id = item.id or self.mention.id
        if self.mention.is_part(id):
            return True, False
        return False, id.series == self.new_id.series and id[2:] > self.new_id[2:]

    def _by_hand(self, file: RunFile, offset: int, why: str) -> CannotRename:
        line = source_of(file, self.report).line_of(offset) + 1
        return CannotRename(f"The citation on line {line} of {file.name} {why}. Write its IDs out one by one first.")

    def _texts(self, edits: Edits) -> dict[RunFile, str]:
        return {file: apply_edits(source_of(file, self.report).text, edits.get(file, [])) for file in self.run.files}

    def _read(self, edits: Edits) -> RunIds | None:
        texts, info = self._texts(edits), self.checker.info
        others = {file.elsewhere.path: text for file, text in texts.items() if file.elsewhere}

        def read_file(name: str) -> OtherFile:
            file = info.read_file(name)
            return OtherFile(file.path, others.get(file.path, file.content))

        checker = Checker(info.name, self.checker.format, self.checker.settings, read_file)
        runs, were = (ids_among(it.subjects) for it in (checker.check(Source(texts[self.run.file])), self.report))
        run = runs[were.index(self.run)] if len(runs) == len(were) else None
        return run if run and len(run.files) == len(self.run.files) else None

    def result(self) -> Renamed:
        edits = self._edits()
        after, texts = self._read(edits), self._texts(edits)
        if after is None:
            raise self._unknown()
        for file, new_file in zip(self.run.files, after.files, strict=True):
            source, new_source = source_of(file, self.report), Source(texts[file])
            ids = [item.id and self._moved(item.id) for item in file.ids.definitions]
            if ids != [item.id for item in new_file.ids.definitions] or len(file.ids.by_id) != len(new_file.ids.by_id):
                raise CannotRename(f"The parts of {self.item.name} cannot take that number. Choose another.")
            lines = {source.line_of(edit.start) for edit in edits.get(file, ())}
            named = Counter((line, self._moved(id)) for line, id in _named(self.run, file, source, lines))
            for line, _ in sorted(named - Counter(_named(after, new_file, new_source, lines))):
                raise self._by_hand(file, source.line_starts[line], "would name other items")
        notes = () if self.new_id == self.mention.id else (self._note_on_the_old(texts), self._note_on_the_new())
        return Renamed({file: found for file, found in edits.items() if found}, " ".join(filter(None, notes)))

    def _note_on_the_new(self) -> str:
        files = [file.name for file in self.run.files if self.new_id in file.ids.cited_ids]
        return f"The new ID was cited in {listed(files)} already, and now names this item. Check it." if files else ""

    def _note_on_the_old(self, texts: Mapping[RunFile, str]) -> str:
        name, id = self.item.name, self.mention.id
        # A bare number is of the item only after its word, or quoted as data.
        lead = rf'(?:\b{re.escape(self.item.spec.item)}s? |")' if name[0].isdigit() else r"(?<![^\W_])"
        old = re.compile(rf"{lead}{re.escape(name)}(?![^\W_])", re.I)
        left = [
            file.name
            for file, text in texts.items()
            if old.search(text) or any(one.is_lookalike and one.names(id) for one in file.ids.citations)
        ]
        left += [name for name, text in self._neighbours() if old.search(text)]
        return f"{name} was left in {listed(left)}, where it is not read as a citation. Check it." if left else ""

    def _neighbours(self) -> Iterator[tuple[str, str]]:
        """The Markdown files of a run's folder that its grammar does not name, such as notes on research."""
        files, known = OtherFiles(self.checker.info.read_file), self.run.grammar.files
        for name in files.names_beside() if known else ():
            if name.lower().endswith(".md") and name.lower() not in known:
                content = files.file(BESIDE + name).content
                yield name, content if isinstance(content, str) else ""


def _named(run: RunIds, file: RunFile, source: Source, lines: set[int]) -> list[tuple[int, Id]]:
    """The items that each of these lines cites, as often as it does."""
    return [
        (line, item.id)
        for citation in cited_in(file)
        if (line := source.line_of(citation.span.start)) in lines and (home := run.home_of(citation.first.id.kind))
        for item in home.ids.named_by(citation)
        if item.id
    ]
