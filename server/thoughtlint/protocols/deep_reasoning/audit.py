"""What a deep-reasoning run says of its tier and budget."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.record import Record
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Decision, Summary, stated_in
from thoughtlint.protocols.deep_reasoning.claims import backward_moves, says_none, says_twice
from thoughtlint.protocols.deep_reasoning.ledger import Ledger
from thoughtlint.protocols.deep_reasoning.outline import AUDIT, OPTIONS, STEP_0, STEPS, STRESS
from thoughtlint.protocols.deep_reasoning.tiers import Detection, Stated, read_detection, tier_in
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.edit import Edit
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import mentions, name_key, words

_BUDGET = lazy(
    r"(\d{1,6})[*_]{0,2}\s?(?:(?:MCP |tool )?calls? ?)?(?:used ?)?"
    r"(?:/|(?:out )?of(?: the)?|,(?= \d+ allo)|\((?:budget|of|allocated):?)\s?[*_]{0,2}(\d{1,6})"
)
_PER_PHASE = lazy(r"(?:P|Phase ?)([1-4])(?:\s?[:=]\s?|\s)(\d{1,4})\b", re.I)
_PHASE_BEFORE = lazy(r"(?:P|Phase ?)[1-4]\W{1,2}$", re.I)
_FOUR_COUNTS = lazy(r"(?<![\d/])(\d{1,3})\s?[/+,]\s?(\d{1,3})\s?[/+,]\s?(\d{1,3})\s?[/+,]\s?(\d{1,3})(?![\d/])")
_CALL_LABELS = ("mcpcalls", "mcpcallsused", "callsused", "calls", "toolcalls", "mcpbudget", "callsinthisphase")
# A count that ends a paragraph. With more words, it may be a running total.
_CLOSING_CALLS = lazy(
    r"(?:(?<=[.!] )|(?<=\())(?:MCP )?calls(?: used)?: (\d{1,4})(?=[.)]*$|, (?:with|including) )", re.I
)
_REENTRY_NOTICE = lazy(
    r"\W{0,12}(?:phase )?re-?entry\b[*_]{0,3}(?: triggered| \(3 ?\W{1,2} ?2\))?[*_]{0,3}\s?[:：–—(-]", re.I
)
_NOT_TRIGGERED = ("not triggered", "not needed", "not met", "no reentry", "not required", "tier 3 only")


class Statement(NamedTuple):
    """A row's value, and the row."""

    text: str
    row: Span
    value: Value


class Reentry(NamedTuple):
    span: Span
    text: str  # The row and the notices together.
    times: int
    notice: Span | None = None  # Where the phases announce it, if that is not `span`.


class Highlights(NamedTuple):
    """The ledger lines that a closing record quotes."""

    name: Value
    lines: int
    add: Callable[[Source, list[str]], list[Edit]]


class Audit(Subject):
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.detection = Detection()
        self.tier: Stated | None = None
        self.method: Statement | None = None
        self.override: Statement | None = None
        self.escalation: Statement | None = None  # None where the run says that there was none.
        self.escalation_row: Statement | None = None
        self.budget_row: Statement | None = None
        self.used: Stated | None = None
        self.allocated: Stated | None = None
        self.phase_calls: dict[int, Stated] = {}
        self.reentry_row: Statement | None = None
        self.reentry: Reentry | None = None
        self.ledger_entries: Stated | None = None
        self.ledger: Ledger | None = None
        # A record has no room for reasons.
        self.record: Record | None = None
        self.highlights: Highlights | None = None

    @property
    def parts(self) -> Sequence[Subject]:
        return (self.record,) if self.record else ()

    @property
    def override_direction(self) -> int:
        """1 for up, -1 for down, and 0 for none."""
        text = self.override.text if self.override else ""
        up, down = (starts_with_any(text, [way, f"{way}grade", f"{way}graded"]) for way in ("up", "down"))
        return up - down

    @property
    def is_overridden(self) -> bool:
        by_method = self.method is not None and starts_with_any(self.method.text, ["agent-override"])
        return by_method or bool(self.override_direction) or self.detection.overridden

    def summary(self) -> Summary | None:
        if self.record is None:
            return None
        node = self.record.node
        decision = Decision(node.word("metadata", "selectedApproach"))
        return Summary(node.span, agent=stated_in(node, "agent"), decision=decision)


def read_audit(run: Run, ledger: Ledger | None) -> Audit:
    audit, rows = Audit(run.grammar), _rows(run)
    audit.ledger = ledger
    if (step := run.first(STEP_0)) and step.judged:
        audit.detection = read_detection(step)
    if (row := rows.get("Complexity Tier")) and (tier := tier_in(row.text)):
        audit.tier = Stated(tier, row.value.span)
    audit.method, audit.override = rows.get("Detection Method"), rows.get("Override")
    audit.escalation_row = rows.get("Escalation")
    if audit.escalation_row and not says_none(audit.escalation_row.text):
        audit.escalation = audit.escalation_row
    if budget := rows.get("MCP Budget"):
        _read_budget(audit, budget)
    if entries := rows.get("Ledger Entries"):
        none = Stated(0, entries.value.span) if name_key(entries.text) == "none" else None
        audit.ledger_entries = none or _whole_number(entries.value)
    for phase in run.phases:
        _read_phase_calls(audit, phase)
    audit.reentry_row = rows.get("Phase Reentry")
    audit.reentry = _read_reentry(run, audit.reentry_row)
    return audit


def _rows(run: Run) -> dict[str, Statement]:
    """Those of the audit table that are filled in."""
    table = run.first(AUDIT)
    return {
        name: Statement(plain(field.value.text), field.span, field.value)
        for name, field in (table.fields if table else {}).items()
        if field.value.text
        and (field.exact or name == "MCP Budget")
        and not has_placeholder(field.value.text[:200], run.grammar)
    }


def _whole_number(value: Value, pattern: str = r"\d{1,6}") -> Stated | None:
    match = re.search(pattern, value.text)
    return Stated(int(match[0]), value.span.part(*match.span())) if match else None


def _read_budget(audit: Audit, row: Statement) -> None:
    audit.budget_row, value = row, row.value
    # Figures for each phase may come before the total.
    matches = (match for match in _BUDGET.finditer(value.text) if not _follows_a_phase(value.text, match.start()))
    if (match := next(matches, None)) is None:
        return
    audit.used = Stated(int(match[1]), value.span.part(*match.span(1)))
    audit.allocated = Stated(int(match[2]), value.span.part(*match.span(2)))
    counts = [(int(number), int(calls)) for number, calls in _PER_PHASE.findall(value.text)]
    if not counts and (four := _FOUR_COUNTS.search(value.text, match.end())):
        counts = list(enumerate(map(int, four.groups()), 1))
        if sum(calls for _, calls in counts) != audit.used.value:
            counts = []  # These are the allocations.
    audit.phase_calls = {number: Stated(calls, row.row) for number, calls in counts}


def _follows_a_phase(text: str, at: int) -> bool:
    return _PHASE_BEFORE.search(text, max(at - 12, 0), at) is not None


def _read_phase_calls(audit: Audit, phase: Phase) -> None:
    if phase.spec.name not in STEPS[1:]:
        return
    for unit in phase.units:
        if unit.label and unit.label.key in _CALL_LABELS and (calls := _whole_number(unit.label.value, r"^\d{1,4}")):
            audit.phase_calls.setdefault(STEPS.index(phase.spec.name), Stated(calls.value, unit.span))
    for line in phase.passage.lines if phase.passage else ():
        if line.kind is Kind.TEXT and (match := _CLOSING_CALLS.search(line.text)):
            audit.phase_calls.setdefault(STEPS.index(phase.spec.name), Stated(int(match[1]), line.part(*match.span())))


def _read_reentry(run: Run, row: Statement | None) -> Reentry | None:
    passages = [phase.passage for phase in run.phases if phase.passage and phase.spec.name in STEPS[1:]]
    statements = [notice for passage in passages for notice in _reentry_notices([*passage.lines, *passage.rest])]
    notice = statements[0].row if statements else None
    if row and starts_with_any(row.text, ["yes"]):
        statements.insert(0, row)
    if not statements:
        return None
    text = "\n".join(statement.text for statement in statements)
    times = max(len(run.named(OPTIONS)) - 1, 2 if says_twice(text) else 1)
    span = statements[0].row
    figures = [
        line for phase in run.named(STRESS) for line in phase.text.split("\n") if mentions(line, ("downstream",))
    ]
    if len(figures) == 1 and not mentions(text, ("downstream",)):
        text += "\n" + figures[0].replace("→", " ")
    return Reentry(span, text, times, None if notice is span else notice)


def _reentry_notices(lines: list[Line]) -> Iterator[Statement]:
    """Lines that announce a reentry, as opposed to those that say there is none."""
    for at, line in enumerate(lines):
        match = _REENTRY_NOTICE.match(line.text, line.content_at) if line.kind in (Kind.TEXT, Kind.HEADING) else None
        if match and _announces(line, match):
            quoted = takewhile(lambda later: ">" in later.margin, lines[at + 1 : at + 6])
            text = " ".join(plain(part.shown) for part in (line, *quoted))
            yield Statement(text, line.span, line.value(line.content_at))


def _announces(line: Line, lead: re.Match[str]) -> bool:
    rest = plain(line.raw[lead.end() :])
    if (words(rest) and says_none(rest)) or mentions(rest, _NOT_TRIGGERED):
        return False
    if "triggered" in lead[0].lower() or starts_with_any(rest, ["yes", "triggered"]):
        return True
    # A heading may only ask the question.
    return line.kind is Kind.TEXT and ("REENTRY" in lead[0].replace("-", "") or bool(backward_moves(line.text)))
