"""The one engine: a source and settings to a report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from thoughtlint.engine.declarations import OFF, DocumentInfo, Reading, first_line_span
from thoughtlint.engine.markdown_reader import MarkdownReader, all_subjects
from thoughtlint.engine.report import Report, Reported
from thoughtlint.engine.suppressions import apply_suppressions
from thoughtlint.engine.texts import Text
from thoughtlint.engine.transcript_scan import might_be_agent_log, might_be_transcript
from thoughtlint.grammar.builtin import builtins
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.failures import NO_GRAMMAR, InternalFailure, LimitFailure
from thoughtlint.model.findings import Finding, Trait
from thoughtlint.model.other_files import OtherFiles, ReadFile, no_files
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.rules.base import Rule
from thoughtlint.settings.model import Level, Settings
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.limits import MAX_BYTES, SAMPLE, TOO_LARGE
from thoughtlint.text.source import Source

if TYPE_CHECKING:
    from thoughtlint.engine.data_reader import DataReader
    from thoughtlint.engine.turns import TurnChecker

_DEFAULTS = Settings()
_GRAMMAR_MARK = "# thoughtlint-protocol: grammar"
_LONGEST_SILENCE = 500  # In characters, from the start of a specific finding.


_CLEAN: Sequence[Finding] = ()


class Checker:
    """Checks the versions of one document. It judges again only what an edit replaced."""

    def __init__(
        self, name: str, format: Format, settings: Settings = _DEFAULTS, read_file: ReadFile = no_files
    ) -> None:
        self.format = format
        self.settings = settings
        grammars = (*settings.grammars, *builtins())
        self.info = DocumentInfo(name, grammars, settings.protocol, settings.suppressions, read_file)
        self._files = OtherFiles(read_file)
        self._others: dict[Format, Checker] = {}  # For the texts that are not in the file's own format.
        self._start_afresh()
        self._checks: dict[tuple[type, Grammar], list[Rule]] = {}

    def _start_afresh(self) -> None:
        self._reader: MarkdownReader | DataReader | None = None
        self._text_reader: MarkdownReader | None = None  # For a text at the file's own offsets, which is edited too.

    @property
    def reader(self) -> MarkdownReader | DataReader:
        """Made when it is needed, since a transcript does without it."""
        self._reader = self._reader or self._new_reader()
        return self._reader

    def _new_reader(self) -> MarkdownReader | DataReader:
        if self.format is Format.MARKDOWN:
            return MarkdownReader(self.info, self._files)
        from thoughtlint.engine.data_reader import DataReader

        return DataReader(self.info, self.format)

    def is_grammar(self, text: str) -> bool:
        """A file that is declared from outside, and may not speak for itself, cannot get out by calling itself one."""
        is_marked = self.format is Format.YAML and _GRAMMAR_MARK in text[:1000]
        is_held = not self.settings.suppressions and self.settings.protocol not in ("", OFF)
        return self.settings.is_grammar or (is_marked and not is_held)

    def check(self, source: Source) -> Report:
        text, self._files.asked = source.text, {}
        try:
            if self.is_grammar(text):
                from thoughtlint.engine.grammar_file import check_grammar

                return check_grammar(source)
            if report := self._check_transcript(source):
                return report._replace(dependencies=self._files.asked)
            reading = self._read_too_large(text[:SAMPLE]) if _is_too_large(text) else self.reader.read(text)
            return self._report(source, reading)
        except MemoryError:
            self._start_afresh()
            raise  # It says nothing of the file, and logging it needs memory too. The edge reports it.
        except Exception as error:
            self._start_afresh()  # What it had kept may be half changed.
            return self._report(source, Reading([self._failure(error, "reading", NO_GRAMMAR, text)]))

    def check_too_large(self, sample: str) -> Report:
        """For a file that the edge did not read whole."""
        if self.is_grammar(sample):
            return self.check(Source(sample))
        if report := self._check_transcript(Source(sample), is_whole=False):
            return report
        return self._report(Source(sample), self._read_too_large(sample[:SAMPLE]))

    def _read_too_large(self, sample: str) -> Reading:
        # A run shows itself as plainly in the start of a file, and cut-off data is known by its keys.
        subjects = all_subjects(self._new_reader().read(sample), self.info)
        if not subjects or self.info.declared == OFF:
            return Reading()
        return Reading([LimitFailure(subjects[0].grammar, first_line_span(sample), TOO_LARGE)])

    def level_of(self, rule: Rule) -> Level:
        if self.settings.draft and Trait.NOT_IN_DRAFTS in rule.traits:
            return Level.OFF
        return self.settings.levels.get(rule.name, rule.level)

    def _findings_of(self, subject: Subject) -> Sequence[Finding]:
        """The findings on the subject and its parts, worked out once."""
        cached: Sequence[Finding] | None = subject.cached_findings
        if cached is None:
            findings = self._judge(subject) + self._findings_of_all(subject.parts)
            cached = subject.cached_findings = _without_general(findings) if findings else _CLEAN
        return cached

    def _findings_of_all(self, subjects: Sequence[Subject]) -> list[Finding]:
        unsettled = [subject for subject in subjects if subject.cached_findings is not _CLEAN]
        return [found for subject in unsettled for found in self._findings_of(subject)]

    def _judge(self, subject: Subject) -> list[Finding]:
        findings: list[Finding] = []
        for rule in self._checks_on(type(subject), subject.grammar):
            try:
                for finding in rule.check(subject):
                    level, protocol = self._level(rule, finding), subject.grammar.name
                    findings.append(
                        finding._replace(level=level, rule=rule.name, traits=rule.traits, protocol=protocol)
                    )
            except MemoryError:
                raise
            except Exception as error:
                findings += self._findings_of(self._failure(error, rule.name, subject.grammar))
        return findings

    def _checks_on(self, kind: type, grammar: Grammar) -> list[Rule]:
        if (kind, grammar) not in self._checks:
            every = (
                rule
                for rule in (*protocol_for(grammar).every_rule, *self.reader.rules)
                if issubclass(kind, rule.judges)
            )
            self._checks[kind, grammar] = [rule for rule in every if self.level_of(rule) is not Level.OFF]
        return self._checks[kind, grammar]

    def _failure(self, error: Exception, doing: str, grammar: Grammar, text: str = "") -> InternalFailure:
        import logging
        import traceback

        # Without the error's own words, which may quote a transcript.
        steps = "".join(["Traceback (most recent call last):\n", *traceback.format_tb(error.__traceback__)])
        log = logging.getLogger("thoughtlint")
        log.error("%s failed in %s\n%s%s", doing, self.info.name, steps, type(error).__name__)
        return InternalFailure(grammar, first_line_span(text), f"{doing}: {type(error).__name__}")

    def _report(self, source: Source, reading: Reading) -> Report:
        if not any((reading.subjects, reading.texts, reading.directives)):
            return Report(source, [], reading, self._files.asked)
        for text in reading.texts:
            self._text_reader = self._text_reader or MarkdownReader(self.info, self._files)
            reading = reading._replace(subjects=[*self._text_reader.read_text(text).subjects, *reading.subjects])
        findings = self._placed(source, reading.subjects)
        findings.sort(key=lambda finding: finding[:3])
        if reading.directives and self.settings.suppressions:
            findings = apply_suppressions(source, findings, reading, self.level_of)
        return Report(source, findings, reading, self._files.asked)

    def check_text(self, text: Text) -> Report:
        """At the text's own offsets."""
        if text.format is not self.format:
            return self._checker_for(text.format).check_text(text)
        source, reading = Source(text.content), self._new_reader().read_text(text)
        findings = [found for found in self._placed(source, reading.subjects) if not found.traits & text.excused]
        return Report(source, sorted(findings, key=lambda found: found[:3]), reading)

    def _checker_for(self, format: Format) -> Checker:
        if format not in self._others:
            self._others[format] = Checker(self.info.name, format, self.settings, self.info.read_file)
            self._others[format]._files = self._files
        return self._others[format]

    def turn_checker(self, *, keeps_texts: bool = True, since: str = "") -> TurnChecker:
        from thoughtlint.engine.turns import Engine, TurnChecker

        engine = Engine(
            self.info,
            lambda format: self._checker_for(format)._new_reader().read_text,
            self.check_text,
            lambda subject: self._placed(Source(""), [subject]),
            lambda error: self._failure(error, "reading", NO_GRAMMAR),
        )
        return TurnChecker(engine, keeps_texts=keeps_texts, since=since)

    def _check_transcript(self, source: Source, *, is_whole: bool = True) -> Report | None:
        text, format = source.text, self.format
        if not (might_be_transcript(text, format) or might_be_agent_log(text, self.info.name, format)):
            return None
        turns = self.turn_checker()
        if report := turns.check_source(source) if is_whole else turns.check_too_large(source.text):
            self._start_afresh()  # What it read before is of another text.
        return report

    def _placed(self, source: Source, subjects: Sequence[Subject]) -> list[Reported]:
        # Keyed, since an alias or a table inside a phase can bring one place to a rule twice.
        found: dict[tuple[int, int, str, str], Reported] = {}
        for span, message, fixes, related, level, rule, traits, protocol in self._findings_of_all(subjects):
            assert level is not None
            if (key := (span.start, span.end, rule, message)) not in found:
                found[key] = Reported(
                    *key, level, protocol, [fix.rated(source, level) for fix in fixes], related, traits
                )
        return list(found.values())

    def _level(self, rule: Rule, finding: Finding) -> Level:
        """A level that the config changed holds for every finding of the rule."""
        configured = self.settings.levels.get(rule.name, rule.level)
        return configured if configured is not rule.level else finding.level or rule.level


def _is_too_large(text: str) -> bool:
    return len(text) > MAX_BYTES // 4 and len(text.encode(errors="replace")) > MAX_BYTES


def _without_general(findings: list[Finding]) -> list[Finding]:
    """A specific rule silences `value-invalid` and `field-missing` in the same place."""
    if not any(Trait.GENERAL in found.traits for found in findings):
        return findings
    places = {(found.span.start, found.span.end) for found in findings if Trait.SPECIFIC in found.traits}
    covered = {offset for start, end in places for offset in range(start, min(end, start + _LONGEST_SILENCE))}
    return [found for found in findings if Trait.GENERAL not in found.traits or found.span.start not in covered]
