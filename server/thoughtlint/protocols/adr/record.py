"""A record's run, and what ties it to its folder: its number and the record that replaces it."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.findings import Elsewhere, SpanElsewhere
from thoughtlint.model.other_files import BESIDE, OtherFile, OtherFiles
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.model.views import Hover
from thoughtlint.protocols.adr.folder import Folder, RecordName, folder_key, folder_of, record_name
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.markdown.page import Page
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt

_LINK = lazy(r"\[[^\]]{0,400}\]\(<?(?:\./)?(?P<file>[^()<>#\s]{0,300})")
_TITLE = lazy(r"(?<![^\r\n])#{1,6} +([^\r\n]+)")
_STATUS = lazy(r"(?i)(?<![^\r\n])[#*_ -]{0,9}status\b[*_: ]*+[\r\n]*+([^\r\n#][^\r\n]*)")
_BETWEEN_WORDS = r"[*_]{0,3} (?:\(?(?:on |in )?[0-9][0-9./-]{3,9}\)?,? )?"  # `**Superseded** on 2026-03-01 by`
_LONGEST_SHOWN = 200


class LooseRecord(Run):
    """One that nobody declared. Its headings may be renamed, so no section is owed."""

    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        return frozenset()

    @property
    def parts(self) -> Sequence[Subject]:
        return ()

    @property
    def prompts(self) -> list[Value]:
        """Only a template's own text: a bare `TBD` may be the honest state of a proposal."""
        found = (one for phase in self.phases for one in phase.placeholders)
        return [one for one in found if has_placeholder(one.text, self.grammar)]


class Successor(NamedTuple):
    number: int
    span: Span
    citation: Span  # All of it, as in `ADR-0012`.
    file: str = ""  # The one that it links to.


class Numbering(Subject):
    """Made at each check, since the folder may have changed."""

    def __init__(self, grammar: Grammar, name: RecordName, phases: list[Phase], page: Page) -> None:
        self.grammar = grammar
        self.name = name
        title = next((line for section in page.sections for line in section.lines if line.level), None)
        title = title if title and title is not page.headers[0].line else None
        self.header = title.span if title else phases[0].header
        self.stated = _title_number(title, grammar) if title else None
        self.twin = ""
        self.absent: list[Successor] = []
        self._present: list[tuple[Span, OtherFile]] = []
        files = page.context.files
        if folder := folder_of(files):
            self.twin = folder.earlier_twin(name, files)
            # A text that is not saved here may belong to any folder.
            if name.file in folder.entries:
                self._look_up(list(_successors(list(_status(phases)), grammar)), folder, files)

    def _look_up(self, successors: list[Successor], folder: Folder, files: OtherFiles) -> None:
        is_shelf = folder_key(files) in self.grammar.words["shelves"]
        for one in successors:
            if file := one.file if one.file in folder.entries else folder.file_of(one.number, self.name.series):
                self._present.append((one.citation, files.file(BESIDE + file)))
            elif one.number not in folder.numbers and not is_shelf and (one.file or not folder.may_have_folders):
                self.absent.append(one)

    def _successor_at(self, offset: int) -> tuple[Span, Elsewhere] | None:
        for citation, (path, content) in self._present:
            if citation.touches(offset) and isinstance(content, str):
                return citation, Elsewhere(path, Source(content))
        return None

    def link(self, offset: int) -> SpanElsewhere | None:
        if (found := self._successor_at(offset)) is None:
            return None
        title = _title_and_status(found[1].source.text)[0]
        return SpanElsewhere(found[1], title.start, title.end)

    def hover(self, offset: int) -> Hover | None:
        if (found := self._successor_at(offset)) is None:
            return None
        citation, file = found
        _, title, status = _title_and_status(file.source.text)
        lines = [title, status and f"Status: {status}"]
        return Hover(citation, os.path.basename(file.path), [excerpt(line, _LONGEST_SHOWN) for line in lines if line])


@lru_cache(maxsize=8)
def _patterns(grammar: Grammar) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    record = "|".join(map(re.escape, grammar.words["record"]))
    superseded = "|".join(_BETWEEN_WORDS.join(map(re.escape, phrase.split())) for phrase in grammar.words["superseded"])
    named = rf"(?:{record})[-_ #:]{{0,3}}(?P<named>[0-9]{{1,5}})(?!\w|[-./]\d)"
    return (
        re.compile(rf"[\[*_ ]{{0,4}}(?:{named}|(?P<bare>[0-9]{{1,5}})(?:\\?[.:)\]] | [-–—] ))", re.I),
        re.compile(rf"\W{{0,8}}(?:status\W{{1,6}})?(?:{superseded})(?:[*_: ]{{1,6}}|$)", re.I),
        re.compile(rf"\[?(?:{named}|(?P<bare>[0-9]{{1,5}})(?=\]|\. |\.?$))", re.I),
    )


def _number(line: Line, match: re.Match[str]) -> Value:
    return line.value(*match.span("named" if match["named"] else "bare"))


def _title_number(title: Line, grammar: Grammar) -> Value | None:
    match = _patterns(grammar)[0].match(title.text, title.content_at)
    return _number(title, match) if match else None


def _status(phases: list[Phase]) -> Iterator[Line]:
    for phase in phases:
        if phase.spec.position == 0 and phase.passage:
            yield from (line for line in phase.passage.lines if line.kind is Kind.TEXT)


def _successors(lines: list[Line], grammar: Grammar) -> Iterator[Successor]:
    for line, following in zip_longest(lines, lines[1:]):
        if "~~" not in line.text and (said := _patterns(grammar)[1].match(line.text, line.content_at)):
            is_wrapped = following and not line.text[said.end() :].strip()
            yield from (
                _named(following, following.content_at, grammar) if is_wrapped else _named(line, said.end(), grammar)
            )


def _named(line: Line, at: int, grammar: Grammar) -> Iterator[Successor]:
    if link := _LINK.match(line.text, at):
        # A link that leaves the folder may lead to another series, or to a site.
        if "/" not in link["file"] and (name := record_name(link["file"])):
            yield Successor(name.number, line.part(*link.span("file")), line.part(*link.span()), name.file)
    elif "](" not in line.text and (match := _patterns(grammar)[2].match(line.text, at)):
        number = _number(line, match)
        yield Successor(int(number.text), number.span, line.part(*match.span()))


def _title_and_status(text: str) -> tuple[Span, str, str]:
    title, status = _TITLE.search(text), _STATUS.search(text)
    span = Span.fixed(*title.span(1)) if title else Span.fixed(0, 0)
    return span, plain(title[1]) if title else "", plain(status[1]) if status else ""
