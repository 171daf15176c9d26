"""A document that the editor has open. Edits are applied here, since pygls breaks lines where editors do not."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from lsprotocol import types

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report
from thoughtlint.files.projects import Projects
from thoughtlint.lsp.configuration import Configuration, Resolved, is_stale
from thoughtlint.lsp.positions import Positions
from thoughtlint.lsp.uris import name_of, path_of
from thoughtlint.reading.reader import Reading
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.source import BOM, Source

RESULT_IDS = map(str, count())
_START = types.Position(0, 0)


class NamedSpec:
    """The `spec:` file that a document names, if any, as it was when the document was checked."""

    def __init__(self, checker: Checker, report: Report) -> None:
        name = report.reading.context.front_matter.get("spec")
        self._name = name.text if name else ""
        self._read_file = checker.brief.read_file if name else None
        self._text = self._read()

    def _read(self) -> str | None:
        return self._read_file(self._name) if self._read_file else None

    def has_changed(self) -> bool:
        return self._read() != self._text


class OpenDocument:
    def __init__(self, item: types.TextDocumentItem, encoding: str, configuration: Configuration) -> None:
        self.uri = item.uri  # As the client spelt it, for that is how it must go back.
        self.version = item.version
        self.path = path_of(item.uri)
        self.name = name_of(item.uri)
        language = item.language_id
        self.format = format_of(self.name, str(getattr(language, "value", language)))
        self.result_id = ""  # New with each report.
        self._encoding = encoding
        self._configuration = configuration
        self._report: Report | None = None
        self._spec: NamedSpec | None = None
        self._set_text(item.text)
        self._resolved = self._resolve()
        self.checker = self._new_checker()

    def _set_text(self, text: str) -> None:
        self._has_bom = text.startswith(BOM)
        self._set_source(Source(text.removeprefix(BOM)))

    def _set_source(self, source: Source) -> None:
        self.source, self._report = source, None
        self.positions = Positions(source, self._encoding, has_bom=self._has_bom)

    def apply(self, changes: Sequence[types.TextDocumentContentChangeEvent], version: int) -> None:
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                self._replace(change.range, change.text)
            else:
                self._set_text(change.text)
        self.version = version

    def _replace(self, range: types.Range, text: str) -> None:
        start, end = self.offsets(range)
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
        return self._resolved.checker(self.path or self.name, self.format or Format.MARKDOWN)

    def catch_up(self) -> bool:
        """Take in any change to the settings or the spec, and say whether there was one."""
        if self._settings_version != self._configuration.version or is_stale(self._projects):
            was, self._resolved = self._resolved, self._resolve()
            if self._resolved != was:
                self.checker, self._report = self._new_checker(), None
                return True
        if self._report and self._spec and self._spec.has_changed():
            self._report = None
            return True
        return False

    @property
    def is_read(self) -> bool:
        return self.format is not None and not self._resolved.excluded

    @property
    def report(self) -> Report:
        if self._report is None:
            self._report = self.checker.check(self.source) if self.is_read else Report(self.source, [], Reading())
            self._spec, self.result_id = NamedSpec(self.checker, self._report), next(RESULT_IDS)
        return self._report
