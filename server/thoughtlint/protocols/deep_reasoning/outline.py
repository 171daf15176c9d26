"""Which of the headings that look like phases of deep reasoning are so, and which belong to a plan."""

import re
from collections.abc import Iterator

from thoughtlint.grammar.model import UNKNOWN, PhaseSpec
from thoughtlint.model.header import Header, Naming, Role
from thoughtlint.reading.markdown.page import Page
from thoughtlint.syntax.line import Kind
from thoughtlint.text.patterns import lazy

STEP_0, PROBLEM, OPTIONS, STRESS, DECISION = "Step 0", "Phase 1", "Phase 2", "Phase 3", "Phase 4"
SUMMARY, AUDIT = "Summary", "Audit"
STEPS = (STEP_0, PROBLEM, OPTIONS, STRESS, DECISION)
CLOSING = (SUMMARY, AUDIT)

_TITLES = (Role.HEADING, Role.LABEL)
_SECOND_PASS = lazy(r"re-?entry|revisit|again|second", re.I)
# A table with this many of the audit's rows is the audit, under any heading.
_AUDIT_ROWS = 4


def true_headers(headers: list[Header], page: Page) -> list[Header]:
    """One run's worth at a time, since each run has its own heading level and its own plan."""
    headers = [header for header in headers if header.line.kind is not Kind.HEADER_ROW or _is_audit_table(header, page)]
    chosen: list[Header] = []
    for at, stretch in enumerate(_stretches(headers)):
        # Numbered headings after a finished run are its plan, unless something shows them to be a run.
        if at == 0 or not all(map(_is_numbered_only, stretch)):
            chosen += _in_one_run(stretch)
    return chosen


def _is_numbered_only(header: Header) -> bool:
    """`Phase 1: Setup` may be ours under another title, or a step of a plan."""
    return header.role in _TITLES and not header.exact and header.naming is Naming.KNOWN


def _is_short_title(header: Header) -> bool:
    """`Stress Testing` is Phase 3 only where nothing else is."""
    return _is_numbered_only(header) and not any(map(str.isdigit, header.name.text))


def _is_audit_table(header: Header, page: Page) -> bool:
    lines = page.sections[header.place].lines
    spellings = {spelling for field in header.spec.fields.values() for spelling in field.spellings}
    rows = 0
    for line in lines[lines.index(header.line) + 2 :]:
        if line.kind is not Kind.ROW:
            break
        rows += line.label is not None and line.label.key in spellings
    return rows >= _AUDIT_ROWS


def _stretches(headers: list[Header]) -> Iterator[list[Header]]:
    stretch: list[Header] = []
    seen: set[PhaseSpec] = set()
    closed = False
    for header in headers:
        opens = header.spec.name == STEP_0 or (header.exact and header.spec.name in (PROBLEM, SUMMARY))
        if closed and opens and header.spec in seen:
            yield stretch
            stretch, seen, closed = [], set(), False
        stretch.append(header)
        seen.add(header.spec)
        closed = closed or (header.exact and header.spec.name in CLOSING)
    yield stretch


def _in_one_run(headers: list[Header]) -> list[Header]:
    numbered = {header.spec for header in headers if header.role in _TITLES and not _is_short_title(header)}
    headers = [header for header in headers if not (_is_short_title(header) and header.spec in numbered)]
    level = _phase_level([header for header in headers if header.line.level])
    bold = _bold_steps(headers, level)
    headers = [header for header in headers if header.line.level or header.role not in _TITLES or header in bold]
    titled = {
        header.spec
        for header in headers
        if header.role in _TITLES
        and not _is_numbered_only(header)
        and (header.line.level == level or header.spec.name in CLOSING)
    }
    chosen: list[Header] = []
    seen: set[PhaseSpec] = set()
    for series in _series([h for h in headers if not _is_numbered_only(h) or h.line.level in (level, 0)]):
        last = chosen[-1] if chosen else None
        if _is_numbered_only(series[0]):
            kept = _without_plan(series, last, seen, titled)
        else:
            kept = series if _starts_phase(series[0], last, titled) else []
        chosen += kept
        seen.update(header.spec for header in kept)
    return chosen


def _bold_steps(headers: list[Header], level: int) -> set[Header]:
    """Plans have bold or plain titles too. They are the run's by their wording, or where they are most of it."""
    headed = {header.spec for header in headers if level and header.line.level == level}
    bold = [h for h in headers if h.role in _TITLES and not h.line.level and h.spec not in headed]
    if level:
        return {header for header in bold if header.exact or header.spec.name == STEP_0}
    names = {header.spec.name for header in bold}
    is_a_run = any(header.exact for header in bold) or len(names) > (2 if STEP_0 in names else 3)
    return set(bold) if is_a_run else set()


def _series(headers: list[Header]) -> Iterator[list[Header]]:
    """Headings known only by their rising numbers stand or fall together. Any other header is a series of one."""
    series: list[Header] = []
    for header in headers:
        if series and not (
            _is_numbered_only(header)
            and _is_numbered_only(series[-1])
            and header.spec.position > series[-1].spec.position
        ):
            yield series
            series = []
        series.append(header)
    if series:
        yield series


def _starts_phase(header: Header, last: Header | None, titled: set[PhaseSpec]) -> bool:
    if header.role is Role.NOTICE:  # Under its own header, a notice is part of the body.
        return last is None or last.role is Role.NOTICE or header.spec not in (last.spec, UNKNOWN)
    if header.role not in _TITLES:  # A table or a bold line stands in for a heading that is absent.
        return header.spec not in titled
    is_sub_heading = last is not None and last.spec is header.spec and header.line.level > last.line.level > 0
    return not is_sub_heading


def _without_plan(
    series: list[Header], last: Header | None, seen: set[PhaseSpec], titled: set[PhaseSpec]
) -> list[Header]:
    if seen and all(spec.name in CLOSING for spec in seen) and not any(spec.name in STEPS for spec in titled):
        return []  # The plan after a chat summary.
    decided = last is not None and last.spec.name in (DECISION, *CLOSING)
    taken = titled | seen if decided else titled
    kept = [header for header in series if header.spec not in taken or _SECOND_PASS.search(header.line.text)]
    starts_over = series[0].spec.name in (STEP_0, PROBLEM)
    return [] if starts_over and 2 * len(kept) <= len(series) else kept


def _phase_level(headers: list[Header]) -> int:
    """The heading level of the run's phases, or 0 where its numbered headings are more likely a plan."""
    steps = [header for header in headers if header.role is Role.HEADING and header.spec.name in STEPS]
    if sure := [header for header in steps if header.exact] or [h for h in steps if h.spec.name == STEP_0]:
        return sure[0].line.level
    level = min((header.line.level for header in steps), default=0)
    closing_levels = [header.line.level for header in headers if header.exact]
    if not closing_levels:
        return level
    numbers = {header.spec for header in steps if header.line.level == level}
    enough = len(numbers) > 3 or (len(closing_levels) > 1 and len(numbers) > 1)
    return level if enough and level <= min(closing_levels) else 0
