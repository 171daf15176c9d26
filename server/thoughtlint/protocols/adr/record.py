"""A record's run, and what ties it to its folder: its number and the record that replaces it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.adr.folder import Folder, RecordName, folder_key, folder_of, record_name
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.markdown.page import Page
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple

_LINK = lazy(r"\[[^\]]{0,400}\]\(<?(?:\./)?(?P<file>[^()<>#\s]{0,300})")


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
        files = page.context.files
        if folder := folder_of(files):
            self.twin = folder.earlier_twin(name, files)
            # A text that is not saved here may belong to any folder.
            if name.file in folder.entries and folder_key(files) not in grammar.words["shelves"]:
                self.absent = [one for line in _status(phases) for one in _absent_successor(line, grammar, folder)]


@lru_cache(maxsize=8)
def _patterns(grammar: Grammar) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    record, superseded = ("|".join(map(re.escape, grammar.words[key])) for key in ("record", "superseded"))
    named = rf"(?:{record})[-_ #:]{{0,3}}(?P<named>[0-9]{{1,5}})(?!\w|[-./]\d)"
    return (
        re.compile(rf"[\[*_ ]{{0,4}}(?:{named}|(?P<bare>[0-9]{{1,5}})(?:\\?[.:)\]] | [-–—] ))", re.I),
        re.compile(rf"\W{{0,8}}(?:status\W{{1,6}})?(?:{superseded})[*_: ]{{1,6}}", re.I),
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


def _absent_successor(line: Line, grammar: Grammar, folder: Folder) -> Iterator[Successor]:
    _, superseded, cited = _patterns(grammar)
    if "~~" in line.text or not (said := superseded.match(line.text, line.content_at)):
        return
    if link := _LINK.match(line.text, said.end()):
        # A link that leaves the folder may lead to another series, or to a site.
        name = record_name(link["file"]) if "/" not in link["file"] else None
        if name and name.number not in folder.numbers:
            yield Successor(name.number, line.part(*link.span("file")))
    elif not folder.may_have_folders and "](" not in line.text and (match := cited.match(line.text, said.end())):
        number = _number(line, match)
        if int(number.text) not in folder.numbers:
            yield Successor(int(number.text), number.span)
