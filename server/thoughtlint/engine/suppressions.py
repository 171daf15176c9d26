"""Comments that silence a rule."""

from collections.abc import Callable

from thoughtlint.engine.declarations import Reading
from thoughtlint.engine.report import Reported
from thoughtlint.model.context import Directive
from thoughtlint.protocols.registry import all_rules
from thoughtlint.rules.base import Rule
from thoughtlint.rules.files import suppression_unused
from thoughtlint.settings.model import Level
from thoughtlint.text.source import Source
from thoughtlint.text.words import did_you_mean, excerpt

_WHOLE_FILE = -1
_UNUSED = "suppression-unused"


def apply_suppressions(
    source: Source, findings: list[Reported], reading: Reading, level_of: Callable[[Rule], Level]
) -> list[Reported]:
    directives = [directive for directive in reading.directives if directive.kind != "protocol"]
    silencers = _silencers(source, directives, {_UNUSED, *(finding.rule for finding in findings)} - {"internal-error"})
    kept, used = [], set()
    for finding in findings:
        places = ((source.line_of(finding.start), finding.rule), (_WHOLE_FILE, finding.rule))
        if found := [(silencers[place], finding.rule) for place in places if place in silencers]:
            used.update(found)
        else:
            kept.append(finding)
    unused_level = level_of(suppression_unused)
    if unused_level is Level.OFF or not reading.subjects or (_WHOLE_FILE, _UNUSED) in silencers:
        return kept
    protocol = reading.subjects[0].grammar.name
    for at, (_, names, span) in enumerate(directives):
        idle = (name for name in names or [""] if (at, name) not in used)
        messages = filter(None, (_why_unused(name, level_of) for name in idle))
        kept += [Reported(span.start, span.end, _UNUSED, message, unused_level, protocol) for message in messages]
    return sorted(kept, key=lambda finding: finding[:3])


def _silencers(source: Source, directives: list[Directive], rules: set[str]) -> dict[tuple[int, str], int]:
    """For each line on which one of these rules is silenced, the place of the directive that does it."""
    comment_lines = {source.line_of(directive.span.start) for directive in directives}
    stretches: dict[tuple[range, str], int] = {}
    next_lines = range(0)
    for at, directive in enumerate(directives):
        # Comments that stand together share what follows them.
        if (below := source.line_of(directive.span.end) + 1) > next_lines.start:
            next_lines = _lines_from(source, below, comment_lines)
        lines = range(_WHOLE_FILE, 0) if directive.kind == "disable-file" else next_lines
        stretches |= {(lines, name): at for name in directive.names if name in rules}
    return {(line, name): at for (lines, name), at in stretches.items() for line in lines}


def _lines_from(source: Source, first: int, comment_lines: set[int]) -> range:
    """The next line that holds anything. No comment can stand inside a table, so one above it covers all its rows."""
    count = len(source.line_starts)
    while first < count and (first in comment_lines or not source.line(first).strip()):
        first += 1
    end, is_table = first + 1, starts_table(source, first)
    while is_table and end < count and "|" in source.line(end):
        end += 1
    return range(first, end)


def starts_table(source: Source, line: int) -> bool:
    below = source.line(line + 1) if line + 1 < len(source.line_starts) else ""
    return "|" in below and not below.strip("|:-> \t")


def _why_unused(name: str, level_of: Callable[[Rule], Level]) -> str:
    """Nothing, for a rule that did not run."""
    if not name:
        return "This comment names no rule, so it silences nothing. Name one."
    if name not in all_rules():
        hint = did_you_mean(name, all_rules()) or " Put the rule first, then a colon and the reason."
        return f'"{excerpt(name)}" is no rule, so this silences nothing.{hint}'
    return (
        f"There is no {name} here to silence. Remove it from the comment."
        if level_of(all_rules()[name]) is not Level.OFF
        else ""
    )
