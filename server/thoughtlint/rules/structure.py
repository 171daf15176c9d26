"""Which phases a run has, and in what order. These rules serve every grammar."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.model.failures import MissingRun
from thoughtlint.model.findings import Finding, Fix, Related, Trait
from thoughtlint.model.header import Naming
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.reading.numbering import counted_with
from thoughtlint.reading.stand_ins import may_follow_phase, may_hold_phase
from thoughtlint.rules.base import also, choices, replacing, rule
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.slips import is_misspelling, is_other_form, is_slip, near_miss
from thoughtlint.text.source import Source, with_lf
from thoughtlint.text.words import excerpt, in_case_of, listed
from thoughtlint.writing.open_code import ends_open
from thoughtlint.writing.writers import markdown_writer, writer


def _names_of(run: Run, lacking: Sequence[DuePhase]) -> str:
    names = [
        f"{spec.short} for {run.grammar.lists[spec.for_each][1].item} {item.numbers[0]}" if item else spec.short
        for spec, item in lacking
    ]
    return listed(names if len(names) < 8 else [*names[:5], f"{len(names) - 5} more"])


def inserting(
    run: Run, lacking: Sequence[DuePhase], before: Phase | None, *, whole: bool = True, safe: bool = True
) -> Fix:
    title = f"{'Insert' if before else 'Add'} {_names_of(run, lacking)}"
    specs = {due.spec for due in lacking}
    fix = Fix(title, lambda source: writer(run, source).insert_phases(lacking, before), whole=whole)
    # A part of the author's own may be the very phase. Above the run, that is likely only of its first.
    doubt = partial(may_follow_phase, before, specs) if before and before is run.phases[0] else None
    return fix._replace(safe=safe and not may_hold_phase(run, specs, before), doubt=doubt)


def _skipping(run: Run, absent: Sequence[DuePhase], before: Phase) -> list[Fix]:
    if not (notices := run.skip_notices(absent)):
        return []
    return [
        Fix(
            "Insert a skip notice",
            lambda source: markdown_writer(run, source).insert_text(notices, before),
            whole=False,
        )
    ]


@rule("phase-skipped", Level.ERROR, Trait.INCOMPLETE | Trait.ABOUT_THE_RUN | Trait.ABOUT_A_NEIGHBOUR)
def phase_skipped(run: Run) -> Iterator[Finding]:
    """A required phase is absent, and a later one is there. Neighbours that are missing together share one finding.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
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
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    2. Duplicates: a key is cheaper than a transaction.
    3. Dead letters: a queue expires, so use a table instead.
    [/THINKING]

    [THINKING]
    PHASE: VALIDATE
    ✓ No event is lost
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

    The fix inserts their templates in place, filled from the run. It is unsafe where a heading or label of the author's
    own may be the phase under another name.
    """
    for lacking, before in run.order.gaps:
        fixes = [inserting(run, lacking, before), *_skipping(run, lacking, before)]
        verb, them = ("is", "it") if len(lacking) == 1 else ("are", "them")
        message = f"{_names_of(run, lacking)} {verb} missing before {before.spec.short}. Write {them} first."
        yield Finding(run.gap_span or before.header, message, fixes)


@rule(
    "run-unfinished",
    Level.WARNING,
    Trait.INCOMPLETE | Trait.NOT_IN_DRAFTS | Trait.ABOUT_THE_RUN | Trait.ABOUT_A_NEIGHBOUR,
)
def run_unfinished(run: Run) -> Iterator[Finding]:
    """The run stops before its last required phase, or a file that declares a protocol holds no run.

    Bad:

    ```markdown
    ---
    complexity: 3
    ---
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]
    ```

    Good:

    ```markdown
    ---
    complexity: 3
    ---
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]
    ```

    The fix adds all that remain; the editor also offers the next one alone. `--draft` turns this rule off.
    """
    if not (lacking := run.order.remaining):
        return
    fixes = [
        inserting(run, lacking, None),
        *([inserting(run, lacking[:1], None, whole=False)] if len(lacking) > 1 else []),
    ]
    last = run.phases[-1].header if run.phases else run.header
    yield Finding(run.gap_span or last, f"The run stops here, unfinished. Add {_names_of(run, lacking)}.", fixes)


@also(run_unfinished)
def no_run(missing: MissingRun) -> Iterator[Finding]:
    name = missing.grammar.name
    message = f"This file is declared as {name}, and holds no run. Write one; `thoughtlint new {name}` prints the form."
    yield Finding(missing.span, message, [Fix("Insert the whole template", partial(_whole_template, missing))])


def _whole_template(missing: MissingRun, source: Source) -> list[Edit]:

    text = source.text
    is_full = missing.format in (Format.JSON, Format.JSONL) and text.strip()
    if not missing.template or is_full or (missing.format is Format.MARKDOWN and ends_open(text)):
        return []
    line_ends = with_lf(text[len(text.rstrip()) :]).count("\n")
    gap = "\n" * (2 - line_ends) if text.strip() else ""
    return insert(len(text), f"{gap}{missing.template}\n")


def _move(run: Run, phase: Phase, before: Phase | None, source: Source) -> list[Edit]:
    return markdown_writer(run, source).move(phase, before)


@rule("phase-order", Level.ERROR, Trait.ABOUT_THE_RUN)
def phase_order(run: Run) -> Iterator[Finding]:
    """A phase is out of place. The longest sequence that is in order is kept, and the rest are reported.

    Bad:

    ```markdown
    ---
    complexity: 3
    ---
    [THINKING]
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]

    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]
    ```

    Good:

    ```markdown
    ---
    complexity: 3
    ---
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]
    ```

    On a tie, the later phase is reported. The fix moves it whole, and is unsafe.
    """
    for phase, before in run.order.misplaced:
        place = f"before {before.spec.short}" if before else "to the end of the run"
        related = [Related(before.header, f"{phase.spec.short} belongs before this")] if before else []
        fix = Fix(f"Move {phase.spec.short} {place}", partial(_move, run, phase, before), safe=False)
        yield Finding(phase.header, f"{phase.spec.short} is out of order. Move it {place}.", [fix], related)


@rule("phase-duplicate", Level.ERROR, Trait.ABOUT_THE_RUN)
def phase_duplicate(run: Run) -> Iterator[Finding]:
    """A phase comes twice where the protocol allows no loop.

    Bad:

    ```markdown
    ---
    complexity: 3
    ---
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]

    [THINKING]
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]
    ```

    Good:

    ```markdown
    ---
    complexity: 3
    ---
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]
    ```

    A protocol may let phases come again, as after a failed check or at a high complexity. Its page says when.
    """
    for phase, first in run.order.duplicates:
        message = f"This run already has {phase.spec.short}. Merge the two, or start a new run."
        yield Finding(phase.header, message, related=[Related(first.header, f"The first {phase.spec.short}")])


def correction(phase: Phase) -> Fix:

    written, meant = phase.name.text, meant_name(phase)
    return replacing(phase.name.span, in_case_of(written, meant), safe=_is_surely_meant(phase, meant))


def _is_surely_meant(phase: Phase, meant: str) -> bool:
    """Any word may head a section, but a grammar may say that none is close to its names, or list those that are."""
    written, lookalikes = phase.name.text, phase.grammar.words.get("lookalikes", ())
    is_fixed = phase.grammar.marker == "block" or phase.grammar.rare_names
    if phase.passage and not is_fixed and not lookalikes:
        return is_slip(written, meant)
    return is_other_form(written, meant) if written.lower() in lookalikes else is_misspelling(written, meant)


def meant_name(phase: Phase) -> str:
    """A slip in an alias is corrected to that alias."""
    return near_miss(phase.name.text, [phase.spec.title, *phase.spec.names]) or phase.spec.title


@rule("phase-unknown", Level.ERROR)
def phase_unknown(run: Run) -> Iterator[Finding]:
    """The name is no phase of the protocol. A near miss counts as the phase that it resembles.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]
    ```

    The fix corrects a near miss, and is unsafe where that may be another word. For any other name, the editor offers
    the phases.
    """
    for phase in run.phases:
        if phase.naming is Naming.NEAR_MISS:
            message = f'"{excerpt(phase.name.text)}" is no phase. Write {meant_name(phase)}.'
            yield Finding(phase.name.span, message, [correction(phase)])
        elif phase.naming is Naming.UNKNOWN:
            yield _no_such_phase(run, phase)


def _no_such_phase(run: Run, phase: Phase) -> Finding:
    due, name = run.order.stand_ins.get(phase), phase.name
    titles = [spec.title for spec in sorted(run.grammar.phases.values(), key=lambda spec: spec is not due)]
    advice = f"{due.title} is due here." if due else f"Write one of {listed(titles, 'or')}."
    if not name.text:
        return Finding(phase.header, f"The phase has no name. {advice}", choices(name.span, [f" {t}" for t in titles]))
    return Finding(name.span, f'"{excerpt(name.text)}" is no phase. {advice}', choices(name.span, titles))


@rule("step-number", Level.WARNING)
def step_number(run: Run) -> Iterator[Finding]:
    """A step's number skips or goes back, other than at a new run or branch.

    Bad:

    ```markdown
    Thought 1: I need the year.
    Action 1: Search[Eiffel Tower]
    Observation 1: It was finished in 1889.
    Thought 3: A second source should agree.
    Action 3: Lookup[opened]
    Observation 3: It opened in 1889.
    Final Answer: 1889
    ```

    Good:

    ```markdown
    Thought 1: I need the year.
    Action 1: Search[Eiffel Tower]
    Observation 1: It was finished in 1889.
    Thought 2: A second source should agree.
    Action 2: Lookup[opened]
    Observation 2: It opened in 1889.
    Final Answer: 1889
    ```

    Steps with no number are not counted. The phases of a loop share a count, and any other phase has its own.
    """
    if not any(spec.numbered for spec in run.grammar.phases.values()):
        return
    counts: dict[PhaseSpec, list[Phase]] = {}
    for phase in run.phases:
        if phase.spec.numbered and "number" in phase.values:
            counts.setdefault(counted_with(phase.spec, run.grammar), []).append(phase)
    for phases in counts.values():
        yield from _miscounted(phases)


def _miscounted(phases: list[Phase]) -> Iterator[Finding]:
    expected = int(phases[0].numbers[0])
    for last, phase in pairwise(phases):
        number = int(phase.numbers[0])
        step = phase.spec.position <= last.spec.position
        expected += step
        # After a wrong number, the next may go on from either it or the right one.
        if number not in (expected, int(last.numbers[0]) + step):
            message = f"This is numbered {number}, but step {expected} is due. Renumber it, or add what is missing."
            yield Finding(phase.values["number"].span, message)
        else:
            expected = number
