"""Code actions: each finding's fixes, silencing it, fixing all, and a protocol's rewrites."""

from collections import Counter
from enum import Enum, auto
from heapq import nsmallest
from itertools import islice

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.fixer import Accepted, automatic_fix, fix_all
from thoughtlint.engine.report import Report, Reported
from thoughtlint.ide.places import matrices_at, phase_at
from thoughtlint.ide.scores import missing_total
from thoughtlint.ide.silencing import Scope, silencing_comment
from thoughtlint.ide.trials import Trials, adds_lines
from thoughtlint.model.findings import Fix, Trait
from thoughtlint.protocols.editing import editing_for
from thoughtlint.rules.common import COMMON_RULES
from thoughtlint.rules.files import suppression_unused
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format
from thoughtlint.text.edit import Edit, find_change
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple

# One enormous line may hold any number of findings.
_MOST_FINDINGS = 20
_MOST_EARLY_TRIALS = 30
_NEVER_SILENCED = {suppression_unused.name, *(rule.name for rule in COMMON_RULES if Trait.UNREAD in rule.traits)}


class Purpose(Enum):
    FIX = auto()
    REWRITE = auto()


class Action(NamedTuple):
    title: str
    edits: list[Edit]
    purpose: Purpose = Purpose.FIX
    finding: Reported | None = None
    preferred: bool = False
    fix: Fix | None = None
    choices: tuple[list[Edit], ...] = ()  # Where it picks a value, the edits for each of the values.


def actions(checker: Checker, report: Report, start: int, end: int) -> list[Action]:
    """For the lines that the range touches, since some editors send only the cursor. Offer those that `is_sound`."""
    source = report.source
    first, last = source.line_start(start), source.line_end(end)
    here = [finding for finding in report.findings if finding.start <= last and finding.end >= first][:_MOST_FINDINGS]
    here.sort(key=lambda finding: list(Level).index(finding.level))
    found = [action for finding in here for action in _fixes(report, finding)]
    found += _write_totals(report, first, last)
    if phase := phase_at(report, start):
        rewrites = editing_for(phase.grammar).rewrites(phase, source, start)
        found += [Action(rewrite.title, [rewrite.edit], Purpose.REWRITE) for rewrite in rewrites]
    if checker.format in (Format.MARKDOWN, Format.YAML):
        by_rule = {finding.rule: finding for finding in reversed(here) if finding.rule not in _NEVER_SILENCED}
        found += [_silence(checker, source, finding) for finding in by_rule.values()]
    return found


def is_sound(action: Action, report: Report, trials: Trials) -> bool:
    """A fix must remove its finding and add no other. Choices stand or fall together, or the rest would be a nudge."""
    if action.fix is None:
        return True
    together = action.choices or (action.edits,)
    return all(trials.mends(report, edits, action.finding, whole=action.fix.whole) for edits in together)


def worth_trying_early(report: Report, offset: int) -> list[Action]:
    """The fixes nearest to the offset that share a line. Trying one costs a keystroke, so several would be felt."""
    fixable = (finding for finding in report.findings if finding.fixes)
    near = nsmallest(_MOST_FINDINGS, fixable, key=lambda finding: abs(finding.start - offset))
    on_line = Counter(report.source.line_of(finding.start) for finding in near for _ in finding.fixes)
    crowded = (finding for finding in near if on_line[report.source.line_of(finding.start)] > 1)
    return list(islice((action for finding in crowded for action in _fixes(report, finding)), _MOST_EARLY_TRIALS))


def _fixes(report: Report, finding: Reported) -> list[Action]:
    found = [
        Action(fix.title, edits, finding=finding, preferred=fix.whole and not place, fix=fix)
        for place, fix in enumerate(finding.fixes)
        if (edits := report.edits(fix))
    ]
    choices = tuple(action.edits for action in found if _is_choice(action))
    return [action._replace(choices=choices) if _is_choice(action) else action for action in found]


def _is_choice(action: Action) -> bool:
    return action.fix is not None and not action.fix.whole and not adds_lines(action.edits)


def _write_totals(report: Report, start: int, end: int) -> list[Action]:
    if "|" not in report.source.text[start:end]:
        return []
    return [
        Action(f"Write the total, {text}", [Edit(cell.span.start, cell.span.end, text)])
        for matrix in matrices_at(report, start)
        if matrix.lines
        for option in matrix.options
        if (cell := option.total_cell) and start <= cell.span.start <= end and (text := missing_total(matrix, option))
    ]


def _silence(checker: Checker, source: Source, finding: Reported) -> Action:
    scope, edit = silencing_comment(checker, source, finding)
    where = "in this file" if scope is Scope.FILE else "here"
    return Action(f"Suppress {finding.rule} {where}", [edit], finding=finding)


def can_fix_all(report: Report) -> bool:
    return any(automatic_fix(finding, unsafe=False) for finding in report.findings)


def fix_all_edits(checker: Checker, source: Source, accepted: Accepted | None = None) -> list[Edit]:
    """One edit, over whole lines, that applies every safe fix. The document's own checker keeps its state."""
    scratch = Checker(checker.info.name, checker.format, checker.settings, checker.info.read_file)
    fixed = fix_all(scratch, source, unsafe=False, accepted=accepted).report.source.text
    if fixed == source.text:
        return []
    change = find_change(source.text, fixed)
    following = source.line_of(change.old_end) + 1
    start = source.line_start(change.start)
    end = source.line_starts[following] if following < len(source.line_starts) else len(source.text)
    return [Edit(start, end, fixed[start : end + change.growth])]
