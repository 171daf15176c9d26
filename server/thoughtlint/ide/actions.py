"""Code actions: each finding's fixes, silencing it, fixing all, and changing a thought's form."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.fixer import automatic_fix, fix_all
from thoughtlint.engine.report import Report, Reported
from thoughtlint.ide.places import matrices_at, phase_at
from thoughtlint.ide.scores import missing_total
from thoughtlint.reading.markdown.headers import Role
from thoughtlint.reading.model import Naming
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.markdown import front_matter
from thoughtlint.text.edit import Edit, find_change
from thoughtlint.text.source import Source

# One enormous line may hold any number of findings.
_MOST_FINDINGS = 20
_NEVER_SILENCED = ("syntax-error", "limit-exceeded", "internal-error", "suppression-unused")


class Purpose(Enum):
    FIX = auto()
    REWRITE = auto()


class Action(NamedTuple):
    title: str
    edits: list[Edit]
    purpose: Purpose = Purpose.FIX
    finding: Reported | None = None
    preferred: bool = False


def actions(report: Report, format: Format, start: int, end: int) -> list[Action]:
    """For the lines that the range touches, since some editors send only the cursor."""
    source = report.source
    first, last = source.line_start(start), source.line_end(end)
    here = [finding for finding in report.findings if finding.start <= last and finding.end >= first][:_MOST_FINDINGS]
    here.sort(key=lambda finding: list(Level).index(finding.level))
    found = [
        Action(fix.title, edits, finding=finding, preferred=fix.whole and not place)
        for finding in here
        for place, fix in enumerate(finding.fixes)
        if (edits := report.edits(fix))
    ]
    found += _write_totals(report, first, last) + _switch_form(report, start)
    if format in (Format.MARKDOWN, Format.YAML):
        by_rule = {finding.rule: finding for finding in reversed(here) if finding.rule not in _NEVER_SILENCED}
        found += [_silence(source, format, finding) for finding in by_rule.values()]
    return found


def _write_totals(report: Report, start: int, end: int) -> list[Action]:
    return [
        Action(f"Write the total, {text}", [Edit(cell.span.start, cell.span.end, text)])
        for matrix in matrices_at(report, start)
        if matrix.lines
        for option in matrix.options
        if (cell := option.total_cell) and start <= cell.span.start <= end and (text := missing_total(matrix, option))
    ]


def _silence(source: Source, format: Format, finding: Reported) -> Action:
    number, scope = source.line_of(finding.start), "next-line"
    front = front_matter(source.text) if format is Format.MARKDOWN else None
    if front and finding.start < front.end():
        number, scope = source.line_of(front.end()), "file"  # No comment can stand in front matter.
    elif format is Format.MARKDOWN:
        while number and "|" in source.line(number) and "|" in source.line(number - 1):
            number -= 1  # Nor in a table.
    line = source.line(number)
    words = f"thoughtlint-disable-{scope} {finding.rule}: why it is fine here"
    comment = f"# {words}" if format is Format.YAML else f"<!-- {words} -->"
    at, margin = source.line_starts[number], line[: len(line) - len(line.lstrip())]
    where = "here" if scope == "next-line" else "in this file"
    return Action(
        f"Suppress {finding.rule} {where}", [Edit(at, at, margin + comment + source.newline)], finding=finding
    )


def _switch_form(report: Report, offset: int) -> list[Action]:
    thought, source = phase_at(report, offset), report.source
    if thought is None or thought.passage is None or thought.grammar.family != "thought-protocol":
        return []
    header, body = thought.passage.header, thought.passage.lines
    if thought.naming is not Naming.KNOWN or source.line_of(offset) != source.line_of(thought.header.start):
        return []
    start, title = header.line.whole.start, thought.spec.title
    if header.role is Role.HEADING:
        underlined = "#" not in header.line.raw[:4]
        first = next((line for line in body[underlined:] if line.raw), None)
        joins = first is not None and first.kind.name == "TEXT" and not first.bullet and not first.margin
        gap_end = first.whole.start if first and joins else (body[0] if underlined else header.line).whole.end
        # A comment among the blank lines is the author's text, and must not be lost.
        if "<!--" in source.text[start:gap_end]:
            return []
        return [Action("Write this thought inline", [Edit(start, gap_end, f"{title}:{' ' * joins}")], Purpose.REWRITE)]
    headings = (
        p.passage.header.line.level
        for p in thought.run.phases[:200]
        if p.passage and p.passage.header.role is Role.HEADING
    )
    heading = f"{'#' * next(headings, 3)} {thought.grammar.words['thought'][0]}: {title}"
    rest = source.text[thought.header.end : source.line_end(thought.header.end)]
    end = thought.header.end + len(rest) - len(rest.lstrip())
    return [
        Action(
            "Write this thought under a heading",
            [Edit(start, end, heading + source.newline * bool(rest.strip()))],
            Purpose.REWRITE,
        )
    ]


def can_fix_all(report: Report) -> bool:
    return any(automatic_fix(finding, unsafe=False) for finding in report.findings)


def fix_all_edits(checker: Checker, source: Source) -> list[Edit]:
    """One edit, over whole lines, that applies every safe fix. The document's own checker keeps its state."""
    scratch = Checker(checker.brief.name, checker.format, checker.settings, checker.brief.read_file)
    fixed = fix_all(scratch, source, unsafe=False).report.source.text
    if fixed == source.text:
        return []
    change = find_change(source.text, fixed)
    following = source.line_of(change.old_end) + 1
    start = source.line_start(change.start)
    end = source.line_starts[following] if following < len(source.line_starts) else len(source.text)
    return [Edit(start, end, fixed[start : end + change.growth])]
