"""Sequential thinking: the checks and edge cases of VALIDATE."""

from collections.abc import Iterator
from functools import partial

from thoughtlint.model.failures import UnreadReference
from thoughtlint.model.findings import Finding, Fix, Related, Trait
from thoughtlint.model.items import Form, Item, Mark
from thoughtlint.model.run import Phase
from thoughtlint.protocols.sequential_thinking.remedies import OpenFailure, is_unwritten
from thoughtlint.protocols.sequential_thinking.run import SYNTHESIZE, VALIDATE, ThinkingRun
from thoughtlint.protocols.sequential_thinking.validation import CHECKS, EDGE_CASES, UNCOMPARED, remark_of
from thoughtlint.reading.body.placeholders import has_placeholder, opens_with_todo
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.files import limit_exceeded
from thoughtlint.rules.lists import remarking, too_alike, too_few
from thoughtlint.rules.references import reference_invalid
from thoughtlint.settings.model import Level
from thoughtlint.syntax.line import Line
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.source import Source
from thoughtlint.text.words import clauses, excerpt, is_english, words
from thoughtlint.writing.drafts import Draft, check_for, drafts_for
from thoughtlint.writing.writers import writer

# In words. A longer edge case may well hold its answer.
_BARE_CASE = 8


def _has_marks(phase: Phase) -> bool:
    return any(check.mark and check.form is not Form.INLINE for check in phase.items(CHECKS))


@rule("checks-missing", Level.ERROR, Trait.INCOMPLETE)
def checks_missing(phase: Phase) -> Iterator[Finding]:
    """VALIDATE has no marked check.

    Bad:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    The fix adds the list, or a placeholder for the mark of each check that is there. It never writes a pass.
    """
    if CHECKS not in phase.lists or _has_marks(phase):
        return
    if len(phase.units) <= 1 and (phase.placeholders or phase.holds_code):
        return  # The whole body is a placeholder, or a code fence.
    checks = phase.lists[CHECKS]
    how = "marked ✓ or ✗" if phase.passage else "with its status"
    message = f"VALIDATE checks nothing. List each requirement, {how}."
    yield Finding(checks.header, message, [Fix("Add the checks", partial(_mark_or_add_checks, phase))])


def _mark_or_add_checks(phase: Phase, source: Source) -> list[Edit]:
    checks = phase.lists[CHECKS]
    lines = [check.origin for check in checks.items if isinstance(check.origin, Line) and not check.mark]
    if not lines:
        return _add_checks(phase, drafts_for(checks.spec, phase.grammar, phase.run), source)
    starts = (line.cells[0].span.start if line.cells else line.value(line.content_at).span.start for line in lines)
    return [edit for start in starts for edit in insert(start, "[TODO: ✓ / ✗] ")]


def _add_checks(phase: Phase, drafts: list[Draft], source: Source) -> list[Edit]:
    return writer(phase.run, source).add_items(phase, phase.lists[CHECKS].spec, drafts)


@rule("check-unmarked", Level.WARNING)
def check_unmarked(phase: Phase) -> Iterator[Finding]:
    """An item in the list of checks has no mark.

    Bad:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    - ✓ No event is lost
    - Repeats can be told apart
    - ✓ Support can replay
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    - ✓ No event is lost
    - ✓ Repeats can be told apart
    - ✓ Support can replay
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    Where no check has a mark, `checks-missing` is reported instead.
    """
    for check in phase.items(CHECKS) if _has_marks(phase) else ():
        if check.mark is None and not opens_with_todo(check.text):
            yield Finding(check.span, "This check has no mark. Say whether it passes (✓) or fails (✗).")


@rule("check-unresolved", Level.ERROR, Trait.INCOMPLETE | Trait.LEAVES_FAILURE_OPEN)
def check_unresolved(run: ThinkingRun) -> Iterator[Finding]:
    """The run reaches SYNTHESIZE with a failed check that has no remedy. A remedy may stand beside the check, in a
    later pass, or in the plan. A missing requirement counts as a failed check. A partial check, or a contradiction that
    VALIDATE found, is a warning.

    Bad:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    ✗ Payloads are signed
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]

    [THINKING]
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    ✗ Payloads are signed → adding an HMAC header
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]

    [THINKING]
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]
    ```

    A line of its own under the checks (`Resolving 4: …`) is a remedy. Repeating the failure is none, nor is "ignore"
    with no reason. If the plan has a new step for each failure, those may be the remedies in other words, so the
    finding is an info.

    In a language other than English, any remark on the check counts as its remedy. The fix adds a placeholder for one,
    and leaves the mark as it is. It is unsafe where the check has a remark, which may be the remedy.
    """
    if not _has_plan(run):
        return
    plans = run.named(SYNTHESIZE)
    related = [Related(plans[-1].header, "The plan that leaves it open")]
    for failure in run.open_failures or ():
        check = failure.item
        fact = f'"{excerpt(failure.subject)}" {_state_of(failure)}'
        is_bare = not failure.is_contradiction and not words(remark_of(check))
        fix = remarking(plans[-1], check, "Add a remedy", "remedy", "the remedy", safe=is_bare)
        if failure.may_be_paraphrased:
            message = f"{fact}, and no remedy names it. If there is one in other words, state it here after →."
            yield Finding(check.span, message, [fix], related, Level.INFO)
            continue
        how = "State the remedy here after →, or name it in the step of the plan that mends it."
        level = Level.WARNING if check.mark is Mark.PARTIAL or failure.is_contradiction else None
        yield Finding(check.span, f"{fact}, and nothing resolves it. {how}", [fix], related, level)


def _has_plan(run: ThinkingRun) -> bool:
    plans = run.named(SYNTHESIZE)
    return bool(plans) and not is_unwritten(plans[-1])


def _state_of(failure: OpenFailure) -> str:
    check = failure.item
    if failure.is_contradiction:
        return "is a contradiction"
    if check.form is Form.INLINE:
        return "is a missing requirement"
    return "failed" if check.mark is Mark.FAIL else "is only partly met"


@rule("requirement-unchecked", Level.WARNING, Trait.INCOMPLETE)
def requirement_unchecked(run: ThinkingRun) -> Iterator[Finding]:
    """The front matter lists `requirements:`, or names a `spec:` file with IDs such as `REQ-3`, and VALIDATE omits one.

    Bad:

    ```markdown
    ---
    requirements: [No event is lost, Payloads are signed]
    ---
    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    Good:

    ```markdown
    ---
    requirements: [No event is lost, Payloads are signed]
    ---
    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
    ✓ Payloads are signed
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    A check matches by ID, by number (`Requirement 2`) or by its words. Where each requirement that is left has a spare
    check, which may be for it in other words, the finding is an info. Requirements that the text lists by ID (`R1`,
    `§2`), above the run or in its opening phases, count too where the checks go by those IDs.

    The fix adds the check, with a placeholder for its mark. It is unsafe for a
    requirement with no ID, which may be checked in other words.
    """
    if not _checks_requirements(run):
        return
    phases = run.named(VALIDATE)
    for requirement, may_be_paraphrased in run.unchecked or ():
        draft = check_for(requirement)
        fix = Fix("Add the check", partial(_add_checks, phases[0], [draft]), safe=bool(requirement.id), stacks=True)
        title, link = excerpt(draft.title), "its ID" if requirement.id else "its words"
        if may_be_paraphrased:
            message = (
                f'No check names "{title}". If one checks it in other words, start that with {link}; if not, add one.'
            )
        else:
            message = f'VALIDATE does not check "{title}". Add a check that starts with {link}.'
        yield Finding(phases[0].header, message, [fix], level=Level.INFO if may_be_paraphrased else None)


def _checks_requirements(run: ThinkingRun) -> bool:
    phases = run.named(VALIDATE) if run.requirements else []
    return bool(phases) and all(phase.judged and _has_marks(phase) for phase in phases)


@also(limit_exceeded)
def checks_too_alike(run: ThinkingRun) -> Iterator[Finding]:
    phases = run.named(VALIDATE)
    if _has_plan(run) and (run.open_failures is None or any(UNCOMPARED in phase.values for phase in phases)):
        yield too_alike((phases or run.phases)[0].header, "failed checks")
    elif _checks_requirements(run) and run.unchecked is None:
        yield too_alike(phases[0].header, "requirements")


@rule("edge-cases-few", Level.WARNING, Trait.INCOMPLETE)
def edge_cases_few(run: ThinkingRun) -> Iterator[Finding]:
    """VALIDATE has fewer than three edge cases: those under an edge-case label, or else the unmarked items outside the
    checks and the contradictions. A later VALIDATE of the same run need not list them again.

    Bad:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
    Edge cases:
    - The endpoint is gone → disable it
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    The fix adds placeholders for the rest.
    """
    if phase := run.first(VALIDATE):
        yield from too_few(phase, "edge-cases-few")


@rule("edge-case-unmitigated", Level.INFO)
def edge_case_unmitigated(phase: Phase) -> Iterator[Finding]:
    """An edge case has no answer.

    Bad:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
    Edge cases:
    - The endpoint is gone
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
    Edge cases:
    - The endpoint is gone → disable it
    - A worker dies → its lease expires
    - Clocks drift → use the database clock
    [/THINKING]
    ```

    Only short items in English are judged.
    """
    bare = [case for case in phase.items(EDGE_CASES) if _is_bare(case)]
    for case in bare if bare and is_english(phase.text) else ():
        yield Finding(case.span, "This edge case has no answer. Say what handles it.")


def _is_bare(case: Item) -> bool:
    if case.mark or has_placeholder(case.text) or words(remark_of(case)):
        return False
    return len(clauses(case.text)) < 2 and len(words(case.text)) <= _BARE_CASE


@also(reference_invalid)
def spec_unread(failure: UnreadReference) -> Iterator[Finding]:
    yield Finding(failure.span, f"{failure.message}.")
