"""A document that the editor has open. Edits are applied here, since pygls breaks lines where editors do not."""

from __future__ import annotations

import os
from collections.abc import Sequence
from itertools import count

from lsprotocol import types

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.declarations import Reading
from thoughtlint.engine.report import Report, Reported
from thoughtlint.files.projects import Projects
from thoughtlint.ide.actions import Action, is_sound, worth_trying_early
from thoughtlint.ide.begun import BegunRuns
from thoughtlint.ide.trials import Trials
from thoughtlint.lsp.asking import Asking
from thoughtlint.lsp.capabilities import ClientCapabilities
from thoughtlint.lsp.configuration import Configuration, Resolved, is_stale
from thoughtlint.lsp.positions import Positions
from thoughtlint.lsp.uris import name_of, path_of
from thoughtlint.model.other_files import is_outdated
from thoughtlint.settings.config import Fault
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.edit import find_change
from thoughtlint.text.source import BOM, Source

RESULT_IDS = map(str, count())
_START = types.Position(0, 0)


class OpenDocument:
    def __init__(
        self, item: types.TextDocumentItem, encoding: str, configuration: Configuration, client: ClientCapabilities
    ) -> None:
        self.uri = item.uri  # As the client spelt it, for that is how it must go back.
        self.version = item.version
        self.path = path_of(item.uri)
        self._real_path = self.path and os.path.realpath(self.path)
        self.name = name_of(item.uri)
        language = str(getattr(item.language_id, "value", item.language_id))
        self.format = format_of(self.name, language)
        self.asking = Asking(eager=client.completes_by_itself(language))
        self.result_id = ""  # New with each report.
        self.awaits_phase_at: int | None = None  # The version for which a lens's edit is on its way.
        self._encoding = encoding
        self._configuration = configuration
        self._report: Report | None = None
        self._shown: tuple[Report, Report] | None = None
        self._untried: list[Action] | None = None
        self._edited_at = 0
        self._set_text(item.text)
        self._resolved = self._resolve()
        self.checker = self._new_checker()
        self.trials = Trials(self.checker)
        self._begun = BegunRuns(self.checker)

    def _set_text(self, text: str) -> None:
        self._has_bom = text.startswith(BOM)
        self._set_source(Source(text.removeprefix(BOM)))

    def _set_source(self, source: Source) -> None:
        self.source, self._report = source, None
        self.positions = Positions(source, self._encoding, has_bom=self._has_bom)
        if self._real_path:
            self._configuration.buffers[self._real_path] = source.text

    def close(self) -> None:
        self._configuration.buffers.pop(self._real_path or "", None)

    def depends_on(self, other: OpenDocument) -> bool:
        files = self._report.dependencies.values() if self._report else ()
        return any(file.path == other._real_path for file in files)

    def apply(self, changes: Sequence[types.TextDocumentContentChangeEvent], version: int) -> None:
        typed_lines = set()
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                self._replace(change.range, change.text)
                typed_lines.add(change.range.start.line + change.text.count("\n"))
            else:
                old = self.source.text
                self._set_text(change.text)
                typed_lines.add(self.source.line_of(find_change(old, self.source.text).new_end))
        self.version = version
        self.asking.note_key(typed_lines)

    def _replace(self, range: types.Range, text: str) -> None:
        start, end = self.offsets(range)
        self._edited_at = start
        if start or range.start != _START:
            self._set_source(self.source.replace(start, end, text))
        else:  # Only here can a byte-order mark come or go.
            keeps_mark = self._has_bom and range.end == _START
            self._set_text(text + BOM * keeps_mark + self.source.text[end:])

    def offset(self, position: types.Position) -> int:
        return self.positions.offset(position.line, position.character)

    def offsets(self, range: types.Range) -> tuple[int, int]:
        start, end = self.offset(range.start), self.offset(range.end)
        return min(start, end), max(start, end)

    def _resolve(self) -> Resolved:
        self._projects, self._settings_version = Projects(tolerant=True), self._configuration.version
        return self._configuration.resolve(self.path, self._projects)

    def _new_checker(self) -> Checker:
        return self._resolved.checker(
            self.path or self.name, self.format or Format.MARKDOWN, self._configuration.buffers
        )

    def catch_up(self) -> bool:
        """Take in any change to the settings or to a file that it depends on, and say whether there was one."""
        if self._settings_version != self._configuration.version or is_stale(self._projects):
            was, self._resolved = self._resolved, self._resolve()
            if self._resolved != was:
                self.checker, self._report = self._new_checker(), None
                self._begun = BegunRuns(self.checker)
                return True
        if self._report and is_outdated(self._report.dependencies, self.checker.info.read_file):
            self._report = None
            return True
        return False

    @property
    def fault(self) -> Fault | None:
        return self._resolved.fault

    @property
    def is_read(self) -> bool:
        return self.format is not None and not self._resolved.excluded

    @property
    def report(self) -> Report:
        if self._report is None:
            self._report = self.checker.check(self.source) if self.is_read else Report(self.source, [], Reading())
            self.result_id = next(RESULT_IDS)
            self.trials, self._untried = Trials(self.checker), None
        elif self.trials.has_moved_checker:
            self._report, self.trials.has_moved_checker = self.checker.check(self.source), False
        return self._report

    @property
    def shown(self) -> Report:
        """The report, without what the baseline hides."""
        report = self.report
        if self._shown is None or self._shown[0] is not report:
            self._shown = report, self._resolved.shown(report, self.path)
        return self._shown[1]

    def accepted_in(self, report: Report) -> list[Reported]:
        baseline = self._resolved.baseline
        return baseline.accepted_in(report, self.path) if baseline and self.path else []

    @property
    def view(self) -> Report:
        """The report, with a run that has only begun."""
        return self._begun.added_to(self.shown) if self.is_read else self.report

    def use_a_pause(self) -> bool:
        """Try one fix before it is asked for, and bring the checker back. Whether there is more to do."""
        report = self.report
        if self._untried is None:
            self._untried = worth_trying_early(report, self._edited_at)[::-1]
        elif self._untried:
            is_sound(self._untried.pop(), report, self.trials)
            self._report = self.report
        return bool(self._untried)
