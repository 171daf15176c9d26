"""The IDs of a Markdown document's runs, with those of the files beside it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from thoughtlint.engine.declarations import DocumentInfo
from thoughtlint.engine.run_files import might_have_known_sibling, siblings
from thoughtlint.grammar.model import FileSpec, Grammar
from thoughtlint.model.findings import Elsewhere
from thoughtlint.model.ids import FileIds, RunFile, RunIds
from thoughtlint.model.other_files import BESIDE, OtherFiles, Unread
from thoughtlint.model.run import Run
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.reading.ids.files import FileReader, known_heading, read_file_ids
from thoughtlint.reading.ids.lines import LineReader
from thoughtlint.reading.ids.outline import fill
from thoughtlint.syntax.markdown import Section
from thoughtlint.text.source import Source


class IdIndex:
    """One for each document. What an edit did not touch stays the same object, and keeps its findings."""

    def __init__(self, info: DocumentInfo, files: OtherFiles) -> None:
        self._info, self._files = info, files
        self._file_readers: dict[FileSpec, FileReader] = {}
        self._line_readers: dict[Grammar, LineReader] = {}
        self._of_files: dict[Grammar, RunIds] = {}
        self._of_runs: dict[Run, RunIds] = {}

    def of_file(self, sections: list[Section], declared: Grammar | None) -> RunIds | None:
        """The run that the document is one file of. Of several, the one whose headings most of the files have."""
        name = self._info.name.lower()
        if declared:
            headed = (spec for spec in declared.files.values() if known_heading(spec, sections))
            spec = declared.files.get(name) or next(headed, None)
            return self._read(declared, spec, sections, is_declared=True) if spec else None
        named = (grammar for grammar in self._info.grammars if name in grammar.files)
        likely = (grammar for grammar in named if self._might_be_of(grammar, grammar.files[name], sections))
        read = (self._read(grammar, grammar.files[name], sections) for grammar in likely)
        known = (ids for ids in read if _is_recognised(ids) and not self._is_of_another_kind(ids))
        return max(known, key=_likelihood, default=None)

    def _might_be_of(self, grammar: Grammar, own: FileSpec, sections: list[Section]) -> bool:
        return known_heading(own, sections) is not None or might_have_known_sibling(grammar, own, self._files)

    def _is_of_another_kind(self, ids: RunIds) -> bool:
        first, others = ids.files[0].ids, ids.grammar.unless_beside
        if not others or (first.heading and first.spec is next(iter(ids.grammar.files.values()))):
            return False
        return any(name.lower() in others for name in self._files.names_beside())

    def _read(self, grammar: Grammar, own: FileSpec, sections: list[Section], *, is_declared: bool = False) -> RunIds:
        if own not in self._file_readers:
            self._file_readers[own] = FileReader(grammar, own)
        found = {own: RunFile(self._info.name or own.name, self._file_readers[own].read(sections))}
        unread = {}
        for spec, name in siblings(grammar, own, self._files):
            file = self._files.facts(BESIDE + name, _sibling, grammar, name, self._files.file(BESIDE + name).path)
            if not isinstance(file, Unread):
                found[spec] = file
            elif file.exists:
                unread[name] = file.cause
        files = [found[spec] for spec in grammar.files.values() if spec in found]
        last = self._of_files.get(grammar)
        if not last or (last.files, last.unread, last.is_declared) != (files, unread, is_declared):
            self._of_files[grammar] = protocol_for(grammar).read_ids(files, unread, is_declared=is_declared)
        return self._of_files[grammar]

    def of_runs(self, runs: Sequence[Run], sections: list[Section]) -> list[RunIds]:
        grammars = dict.fromkeys(run.grammar for run in runs)
        self._of_runs = {
            run: ids
            for grammar in grammars
            for run, ids in self._of_grammar(grammar, [run for run in runs if run.grammar is grammar], sections)
        }
        return list(self._of_runs.values())

    def _of_grammar(self, grammar: Grammar, runs: list[Run], sections: list[Section]) -> Iterator[tuple[Run, RunIds]]:
        """A run reaches up to the next, since the author's own sections may cite its items."""
        if grammar not in self._line_readers:
            self._line_readers[grammar] = LineReader(grammar)
        lines = self._line_readers[grammar].read(sections)
        starts = [0, *(run.phases[0].passage.header.place if run.phases[0].passage else 0 for run in runs[1:])]
        for run, start, stop in zip(runs, starts, [*starts[1:], len(sections)], strict=True):
            if (last := self._of_runs.get(run)) and last.own.sections == sections[start:stop]:
                yield run, last
                continue
            own = FileIds(None, sections[start:stop])
            phases = {
                line: phase
                for phase in run.phases
                if phase.passage and phase.spec.lists
                for line in phase.passage.lines
            }
            fill(own, grammar, list(chain.from_iterable(lines[start:stop])), phases)
            yield run, protocol_for(grammar).read_ids([RunFile(self._info.name, own)], {}, is_declared=False)


def _sibling(text: str, grammar: Grammar, name: str, path: str) -> RunFile:
    return RunFile(name, read_file_ids(text, grammar, name), Elsewhere(path, Source(text)))


def _is_recognised(ids: RunIds) -> bool:
    own = ids.own
    has_ids, known = bool(own.by_id or own.citations), sum(file.ids.heading is not None for file in ids.files)
    if own.heading:
        return has_ids or known > 1 or bool(own.placeholders) or not ids.grammar.traced
    return bool(known) and (has_ids or not (own.spec and own.spec.headings))


def _likelihood(ids: RunIds) -> tuple[bool, int]:
    return bool(ids.own.by_id), sum(file.ids.heading is not None for file in ids.files)
