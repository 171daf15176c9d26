"""The findings that a project has accepted for now. No line number is kept, so lines may move."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from hashlib import sha256

from thoughtlint import __version__
from thoughtlint.engine.report import Report, Reported
from thoughtlint.files.documents import FileError, read_text
from thoughtlint.files.projects import Projects
from thoughtlint.files.quoted import UNREAD_RULES, QuotedDiagnostic, quote_report
from thoughtlint.files.writing import write_document
from thoughtlint.settings.config import ConfigError
from thoughtlint.syntax.data import parse_data
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.limits import TOO_DEEP
from thoughtlint.syntax.tree import ParseError
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import LINE_END
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import did_you_mean, excerpt

FORMAT = 1
_REMEDY = "`thoughtlint check --write-baseline FILE` makes one."
REMEDY_IN_CONFIG = f"The config names it as its baseline. {_REMEDY}"
_DECODER = json.JSONDecoder()
_GAP = lazy(r"[\s,]+")


class Entry(NamedTuple):
    path: str  # From the baseline's folder.
    rule: str
    message: str
    line_digest: str
    context_digest: str  # Of the lines around that one.

    def compared(self, leeway: Collection[str]) -> "Entry":
        """Without the fields that may differ, or the spacing of its message."""
        return self._replace(message=" ".join(self.message.split()))._replace(**dict.fromkeys(leeway, ""))


def digest(text: str) -> str:
    """Spacing does not count, so that a formatter does not bring old findings back."""
    return sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:16]


class Baseline:
    def __init__(self, path: str, entries: Sequence[Entry] = (), written_by: object = __version__) -> None:
        self.path = path
        self.entries = entries
        self._by_path: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.rule not in UNREAD_RULES:  # Accepting one would accept all that the file may come to hold.
                self._by_path[entry.path].append(entry)
        # What may differ between an entry and its finding, tried in turn. Another version may word a message otherwise.
        moved, reworded = {"context_digest"}, {"message"}
        self._leeways = [set(), moved] if written_by == __version__ else [set(), reworded, moved, reworded | moved]
        self._folder = os.path.dirname(os.path.realpath(path))

    def _name(self, path: str) -> str:
        folder, name = os.path.split(os.path.abspath(path))
        whole = os.path.join(os.path.realpath(folder), name)
        same_drive = os.path.splitdrive(whole)[0] == os.path.splitdrive(self._folder)[0]
        return (os.path.relpath(whole, self._folder) if same_drive else whole).replace(os.sep, "/")

    def _entries_for(self, findings: Sequence[QuotedDiagnostic]) -> list[Entry]:
        names = {path: self._name(path) for path in {quoted.path for quoted in findings}}
        texts = {text for quoted in findings for text in (quoted.line, quoted.nearby)}
        digests = {text: digest(text) for text in texts}
        return [
            Entry(names[path], found.rule, found.message, digests[line], digests[nearby])
            for found, path, line, nearby, *_ in findings
        ]

    def new_among(self, findings: Sequence[QuotedDiagnostic]) -> list[QuotedDiagnostic]:
        """Each entry hides one finding. Of several that are alike, it hides the one in its old surroundings."""
        left = list(zip(findings, self._entries_for(findings), strict=True))
        unused = [entry for path in {entry.path for _, entry in left} for entry in self._by_path[path]]
        for leeway in self._leeways:
            alike: dict[Entry, list[Entry]] = defaultdict(list)
            for entry in unused:
                alike[entry.compared(leeway)].append(entry)
            left = [(quoted, entry) for quoted, entry in left if not _take(alike[entry.compared(leeway)])]
            unused = [entry for entries in alike.values() for entry in entries]
        return [quoted for quoted, _ in left]

    def accepted_in(self, report: Report, path: str) -> list[Reported]:
        if not report.findings or not self._by_path.get(self._name(path)):
            return []
        findings = quote_report(report, path)
        new = set(map(id, self.new_among(findings)))
        return [finding for finding, quoted in zip(report.findings, findings, strict=True) if id(quoted) not in new]

    def hiding_in(self, report: Report, path: str) -> Report:
        accepted = set(map(id, self.accepted_in(report, path)))
        left = [finding for finding in report.findings if id(finding) not in accepted]
        return report._replace(findings=left) if accepted else report

    def count_for(self, paths: Iterable[str]) -> int:
        names = set(map(self._name, paths)) if self.entries else set()
        return sum(entry.path in names for entry in self.entries)

    def write(self, findings: Sequence[QuotedDiagnostic], checked: Iterable[str]) -> None:
        """Raises `FileError`."""
        write_document(self.path, self.text_with(findings, checked))

    def text_with(self, findings: Sequence[QuotedDiagnostic], checked: Iterable[str]) -> str:
        """Files that are still there, and were not checked this time, keep their entries."""
        names = set(map(self._name, checked)) if self.entries else set()
        kept = [
            entry
            for entry in self.entries
            if entry.path not in names
            and entry.rule not in UNREAD_RULES
            and os.path.exists(os.path.join(self._folder, entry.path))
        ]
        rows = ",".join(f"\n  {json.dumps(entry._asdict())}" for entry in sorted(kept + self._entries_for(findings)))
        return f'{{"format": {FORMAT}, "written_by": "{__version__}", "findings": [{rows}\n]}}\n'


class Baselines:
    """For each file, the baseline that its config names. `explicit` replaces them all. Raises `ConfigError`."""

    def __init__(self, projects: Projects, explicit: str | None = None) -> None:
        self._projects = projects
        self._explicit = None if explicit is None else read_baseline(explicit)
        self._by_path: dict[str, Baseline] = {}

    def of(self, path: str) -> Baseline | None:
        if self._explicit or not (named := self._projects.of(path).baseline_path):
            return self._explicit
        if named not in self._by_path:
            self._by_path[named] = read_baseline(named, remedy=REMEDY_IN_CONFIG)
        return self._by_path[named]

    def new_among(self, findings: Sequence[QuotedDiagnostic]) -> list[QuotedDiagnostic]:
        shares: dict[Baseline | None, list[QuotedDiagnostic]] = defaultdict(list)
        for quoted in findings:
            shares[self.of(quoted.path)].append(quoted)
        new = {id(quoted) for own, share in shares.items() for quoted in (own.new_among(share) if own else share)}
        return [quoted for quoted in findings if id(quoted) in new]

    def count_for(self, paths: Iterable[str]) -> int:
        shares: dict[Baseline | None, list[str]] = defaultdict(list)
        for path in paths:
            shares[self.of(path)].append(path)
        return sum(own.count_for(share) for own, share in shares.items() if own)


def _take(entries: list[Entry]) -> Entry | None:
    return entries.pop() if entries else None


def baseline_to_write(path: str) -> Baseline:
    """A slip on the command line must not overwrite a document."""
    if not os.path.exists(path) or (os.path.isfile(path) and not os.path.getsize(path)):
        return Baseline(path)
    try:
        return read_baseline(path, remedy="Delete it, or name another file; it was not overwritten.")
    except ConfigError as error:
        raise ConfigError(f"--write-baseline: {error}") from None


def read_baseline(path: str, remedy: str = _REMEDY) -> Baseline:
    try:
        text = read_text(path)
        raw = json.loads(text)
    except FileError as error:
        raise ConfigError.at(path, 0, f"{error}. {remedy}") from None
    except RecursionError:
        raise ConfigError.at(path, 0, f"{TOO_DEEP}, so it is no baseline. {remedy}") from None
    except ValueError as error:
        raise ConfigError.at(path, getattr(error, "lineno", 1), f"{_why_not_json(text)}. {remedy}") from None
    if not isinstance(raw, dict) or "format" not in raw:
        raise ConfigError.at(path, 1, f'This is no baseline, as it has no "format" number. {remedy}')
    if type(raw["format"]) is not int:
        raise ConfigError.at(path, _line_of(text, "format"), '"format" must be a whole number, without quotes.')
    if raw["format"] != FORMAT:
        advice = "Upgrade thoughtlint." if raw["format"] > FORMAT else remedy
        problem = f"This is format {raw['format']}, and this thoughtlint reads format {FORMAT}."
        raise ConfigError.at(path, _line_of(text, "format"), f"{problem} {advice}")
    if not isinstance(raw.get("findings"), list):
        raise ConfigError.at(path, _line_of(text, "findings"), f'This baseline has no list of "findings". {remedy}')
    for at, row in enumerate(raw["findings"]):
        if problem := _fault_in(row):
            raise ConfigError.at(path, _line_of(text, "findings", at), f"{problem} {remedy}")
    entries = [Entry(*(row[key] for key in Entry._fields)) for row in raw["findings"]]
    return Baseline(path, entries, raw.get("written_by"))


def _why_not_json(text: str) -> str:
    if "\n<<<<<<< " in text:
        return "It holds a merge conflict"
    try:
        parse_data(text, Format.JSON)
    except ParseError as error:
        return f"This is not JSON: {error.message}"
    return "This is not JSON, so it is no baseline" if text.strip() else "It is empty"


def _fault_in(row: object) -> str:
    keys = row if isinstance(row, dict) else {}
    for key in Entry._fields:
        if not isinstance(keys.get(key), str):
            misspelt = [other for other in keys if other not in Entry._fields and did_you_mean(other, [key])]
            instead = f', but has "{excerpt(misspelt[0])}"' if misspelt else ""
            return f'This entry has no text under "{key}"{instead}.'
    return ""


def _line_of(text: str, key: str, item: int | None = None) -> int:
    """Of a key, or of an item in its list. The parser keeps no positions, so the items before it are read again."""
    found = re.search(rf'"{key}"\s*:\s*(\[\s*)?', text)
    at = found.start() if found else 0
    if found and item is not None:
        at = found.end()
        with suppress(ValueError):  # The key was found in some other place.
            for _ in range(item):
                at = _DECODER.raw_decode(text, at)[1]
                at = gap.end() if (gap := _GAP.match(text, at)) else at
    return len(LINE_END.findall(text, 0, at)) + 1
