"""A run that is too short to be recognised. The editor helps to go on with it, and reports nothing."""

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.markdown_reader import MarkdownReader
from thoughtlint.engine.quoting_files import quotes_protocols
from thoughtlint.engine.report import Report
from thoughtlint.engine.scan import scan_for
from thoughtlint.grammar.model import Grammar
from thoughtlint.ide.complete_templates import is_blank
from thoughtlint.model.header import Passage
from thoughtlint.model.run import Run
from thoughtlint.model.subject import Subject
from thoughtlint.model.suggestion import LONGEST_PREAMBLE
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import Kind
from thoughtlint.text.words import name_key

# A begun run ends its file, and is a few phases long. Only so much of the end is searched for one.
_TAIL = 8_000
_LONGEST_FILE = 200_000


class BegunRuns:
    """Of one document. It keeps a reader for each protocol that was tried, so an edit costs what it changed."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._readers: dict[Grammar, MarkdownReader] = {}
        self._latest: tuple[Report, Report] | None = None

    def added_to(self, report: Report) -> Report:
        """The report itself, unless its file holds no run yet and ends in the start of one."""
        if self._latest is None or self._latest[0] is not report:
            self._latest = report, self._find(report) or report
        return self._latest[1]

    def _find(self, report: Report) -> Report | None:
        info, text = self._checker.info, report.source.text
        if self._checker.format is not Format.MARKDOWN or info.declared or len(text) > _LONGEST_FILE:
            return None
        if report.is_transcript or any(subject.grammar.marker != "table" for subject in report.subjects):
            return None
        for grammar in scan_for(info.grammars).suspects_after_edit(text[-_TAIL:]):
            reader = self._readers.setdefault(grammar, MarkdownReader(info._replace(declared=grammar.name)))
            found = report._replace(reading=reader.read(text))
            runs = [subject for subject in found.subjects if subject.grammar is grammar]
            is_quoted = quotes_protocols(info.name, found.reading.context.front_matter)
            if len(runs) == 1 and not is_quoted and _is_begun(runs[0], text):
                return found
        return None


def _is_begun(run: Subject, text: str) -> bool:
    """It opens as its protocol does, keeps to the order, and nothing else follows it."""
    if not isinstance(run, Run):
        return run.lacks_phase and len(text) < LONGEST_PREAMBLE and is_blank(text, run.extent.start, run.extent.end)
    passages = [phase.passage for phase in run.phases if phase.passage]
    if not passages or not run.lacking or run.order.gaps or run.order.misplaced or run.order.duplicates:
        return False
    first = run.phases[0]
    if first.spec not in protocol_for(run.grammar).openers or not passages[0].header.exact:
        return False
    if any(line.level and line.content for passage in passages for line in passage.rest):
        return False
    headings = [name_key(line.text) for passage in passages for line in passage.lines if line.level]
    if any(name_key(due.spec.title) in heading for due, _ in run.lacking for heading in headings):
        return False  # The rest is there, in a form that is not read.
    if name_key(first.spec.title) not in name_key(passages[0].header.line.text):
        return False
    if run.grammar.rare_names and " " in first.spec.title:
        return True
    # Any note may have a "Goal:" or a "Summary", so there the file must hold nothing else.
    is_alone = is_blank(text, first.extent.start, len(text))
    return is_alone and (run.grammar.marker != "label" or all(map(_is_one_paragraph, passages)))


def _is_one_paragraph(passage: Passage) -> bool:
    """Apart from a last line, which may be the next label being typed."""
    blank = next((at for at, line in enumerate(passage.lines) if line.kind is Kind.BLANK), len(passage.lines))
    return sum(len(line.raw.split()) for line in passage.lines[blank:]) <= 1
