"""The ID at an offset: what it stands for, and where the files of its run define and cite it."""

from collections.abc import Iterator

from thoughtlint.engine.report import Report
from thoughtlint.model.findings import Elsewhere
from thoughtlint.model.ids import Citation, Definition, Id, RunFile, RunIds, TaskState, ids_among
from thoughtlint.model.views import Hover
from thoughtlint.reading.ids.notes import is_in_address
from thoughtlint.syntax.line import plain
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted, excerpt

_MOST_SHOWN = 12
_LONGEST_SHOWN = 400


class Place(NamedTuple):
    span: Span
    file: Elsewhere | None = None
    is_definition: bool = False


class Mention(NamedTuple):
    """An ID where the document writes it."""

    run: RunIds
    id: Id
    span: Span
    citation: Citation | None = None  # None where it is defined.

    def is_part(self, id: Id) -> bool:
        """Whether that ID is this one, or is numbered under it, as `3.2` is under `3`."""
        own, depth = self.id, len(self.id.numbers)
        is_akin = id[:2] == own[:2] or self.run.grammar.traced[id.kind].under == own.kind
        return id == own or (
            is_akin and not own.suffix and len(id.numbers) > depth and id.numbers[:depth] == own.numbers
        )

    @property
    def parts(self) -> list[Definition]:
        return [item for file in self.run.files for id, item in file.ids.by_id.items() if self.is_part(id)]

    def citations(self) -> Iterator[tuple[RunFile, Citation]]:
        """Those of the item and of its parts, with the ranges that hold one."""
        ids = [item.id for item in self.parts if item.id]
        for file in self.run.files:
            for citation in cited_in(file):
                is_written = any(self.is_part(end.id) for end in citation.ends)
                if is_written or (citation.last and any(map(citation.names, ids))):
                    yield file, citation


def cited_in(file: RunFile) -> Iterator[Citation]:
    return (one for one in file.ids.citations if not one.is_lookalike and not is_in_address(one))


def source_of(file: RunFile, report: Report) -> Source:
    return file.elsewhere.source if file.elsewhere else report.source


def mention_at(report: Report, offset: int) -> Mention | None:
    for run in ids_among(report.subjects):
        for item in run.own.definitions:
            if item.id and item.span.touches(offset):
                return Mention(run, item.id, item.span)
        for citation in cited_in(run.file):
            if citation.span.touches(offset):
                end = citation.ends[-1] if citation.ends[-1].span.touches(offset) else citation.first
                return Mention(run, end.id, end.span, citation)
    return None


def places_of(mention: Mention) -> list[Place]:
    """Where it is defined, and then where it is cited."""
    home = mention.run.home_of(mention.id.kind)
    items = home.ids.definitions if home else ()
    found = [Place(item.span, home and home.elsewhere, True) for item in items if item.id == mention.id]
    return found + [Place(citation.span, file.elsewhere) for file, citation in mention.citations()]


def hover_on_citation(report: Report, offset: int) -> Hover | None:
    mention = mention_at(report, offset)
    if not (mention and mention.citation and (home := mention.run.home_of(mention.id.kind))):
        return None
    span, items = mention.citation.span, home.ids.named_by(mention.citation)
    if not items:
        return None
    where = f" in {home.name}" if home.elsewhere else ""
    if mention.citation.last:
        title = counted(len(items), items[0].spec.item, items[0].spec.name) + where
        return Hover(span, title, _first_few([f"{_with_state(item)}: {item.text}" for item in items]))
    item = items[0]
    below = source_of(home, report).text[item.line.whole.end : item.extent.end].splitlines()
    lines = [item.text, *(plain(line).lstrip("#> ") for line in below)]
    return Hover(span, _with_state(item) + where, _first_few([line for line in lines if line.strip("-")]))


def _with_state(item: Definition) -> str:
    state = "struck out" if item.is_struck else item.state and item.state.name.lower()
    return f"{item.name} ({state})" if state else item.name


def _first_few(lines: list[str]) -> list[str]:
    more = [f"… and {len(lines) - _MOST_SHOWN} more"] if len(lines) > _MOST_SHOWN else []
    return [excerpt(line, _LONGEST_SHOWN) for line in lines[:_MOST_SHOWN]] + more


def tallies(report: Report) -> Iterator[tuple[int, str]]:
    """By where each item starts, how many tasks cite it and how many are done. So too for what covers a list."""
    for run in ids_among(report.subjects):
        lists = run.grammar.traced.values()
        has_tasks = any(spec.checkboxes for spec in lists)
        for spec in (spec for spec in lists if spec.checkboxes or spec.covers or not has_tasks):
            items = [item for item in run.own.by_id.values() if item.spec is not spec and not item.is_implied]
            citing = run.citing(spec.name) if items else {}
            # A team that never cites a kind of item does not want to be told so over each.
            cited_kinds = {item.spec.name for item in citing}
            for item in items:
                entries = citing.get(item, ())
                if entries or (item.spec.name in cited_kinds and not item.is_struck):
                    title = counted(len(entries), spec.item, spec.name) if entries else f"No {spec.item} cites this"
                    done = sum(entry.state is TaskState.DONE for entry in entries)
                    yield item.line.span.start, f"{title}, {done} done" if entries and spec.checkboxes else title


def spellings(item: Definition) -> list[str]:
    if not item.spec.ids:
        return []  # A bare number cites it only after its label.
    return [item.name, *(alias + " " * alias[-1].islower() + item.cited_number for alias in item.spec.id_aliases)]


def spellings_by_line(report: Report) -> Iterator[tuple[int, list[str]]]:
    """Those of each item that the file defines, by which a search must find it too."""
    for item in (item for run in ids_among(report.subjects) for item in run.own.definitions):
        yield report.source.line_of(item.span.start), spellings(item)
