"""Deep reasoning: skip notices, hidden phases, and the approaches of Phase 2."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from thoughtlint.model.findings import Finding, Fix
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.outline import OPTIONS, SUMMARY
from thoughtlint.protocols.deep_reasoning.run import DeepRun
from thoughtlint.protocols.deep_reasoning.templates import skip_reasons
from thoughtlint.protocols.deep_reasoning.thought_tag import ThoughtTag
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.rules.base import also, choices, rule
from thoughtlint.rules.fields import field_missing
from thoughtlint.rules.lists import short_list
from thoughtlint.settings.model import Level
from thoughtlint.syntax.line import Kind
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import counted, excerpt, listed
from thoughtlint.writing.markdown_writer import MarkdownWriter


@rule("skip-reason", Level.ERROR)
def skip_reason(run: DeepRun) -> Iterator[Finding]:
    """A skip notice has no reason, or one that is not allowed. The phase is not reported as well.

    Bad:

    ```markdown
    ## Step 0: Tier Detection Log
    Final tier: Tier 1

    ## Phase 1: Problem Decomposition & Invariants
    > PHASE SKIPPED: Phase 1 — Reason: obvious
    ```

    Good:

    ```markdown
    ## Step 0: Tier Detection Log
    Final tier: Tier 1

    ## Phase 1: Problem Decomposition & Invariants
    > PHASE SKIPPED: Phase 1 — Reason: user-requested
    ```

    The reasons are `user-requested`, `time-budget-exceeded` and, for Phases 2 and 3 only, `empty-graph-downgrade`.
    The last needs a graph. The editor offers them, and `--fix` picks none.
    """
    for span, specs, reason in run.notices:
        allowed = skip_reasons(specs, run.grammar)
        if reason is None:
            yield Finding(span, f'The notice gives no reason. End it with "Reason:" and {listed(allowed, "or")}.')
        elif not starts_with_any(reason.text, allowed) and not has_placeholder(reason.text, run.grammar):
            skipped = listed([spec.short for spec in specs]) or "a phase"
            problem = f'"{excerpt(reason.text)}" is no reason to skip {skipped}.'
            advice = f"Do the phase, or give {listed(allowed, 'or')}."
            yield Finding(span, f"{problem} {advice}", choices(reason.span, allowed))


@rule("phase-hidden", Level.ERROR)
def phase_hidden(tag: ThoughtTag) -> Iterator[Finding]:
    """The phases stand only inside `<thought>`, where no reader sees them.

    Bad:

    ```markdown
    <thought>
    ## Step 0: Tier Detection Log
    Final tier: Tier 1

    ## Phase 1: Problem Decomposition & Invariants
    Logins are slow. Sessions must survive the change.
    </thought>
    ```

    Good:

    ```markdown
    ## Step 0: Tier Detection Log
    Final tier: Tier 1

    ## Phase 1: Problem Decomposition & Invariants
    Logins are slow. Sessions must survive the change.
    ```

    A draft inside the tags is fine where the document shows the same phases outside them.
    """
    if names := list(dict.fromkeys(spec.short for spec in tag.hidden)):
        yield Finding(tag.span, f"Only this <thought> holds {listed(names)}. Write the phases in the document itself.")


@rule("thought-too-long", Level.WARNING)
def thought_too_long(tag: ThoughtTag) -> Iterator[Finding]:
    """A `<thought>` in a deep-reasoning document has more than 300 lines between its tags."""
    if tag.lines > (most := numbers_of(tag.grammar).thought_lines):
        yield Finding(tag.span, f"This <thought> has {tag.lines} lines, and {most} are allowed. Shorten it.")


@rule("approaches-few", Level.ERROR)
def approaches_few(run: DeepRun) -> Iterator[Finding]:
    """Phase 2 has fewer than three approaches. It is only a warning if one leads by 0.8, since the protocol lets the
    search end early then.

    Bad:

    ```markdown
    ## Phase 1: Problem Decomposition & Invariants
    Logins are slow. Sessions must survive the change.

    ## Phase 2: Divergent Exploration & Scoring
    - Approach A: cache the lookup
    - Approach B: add an index
    ```

    Good:

    ```markdown
    ## Phase 1: Problem Decomposition & Invariants
    Logins are slow. Sessions must survive the change.

    ## Phase 2: Divergent Exploration & Scoring
    - Approach A: cache the lookup
    - Approach B: add an index
    - Approach C: sign the session, and look nothing up
    ```

    Approaches are counted from their labels and from the matrix, and the higher count holds. The editor offers to add
    those that are missing.
    """
    phase, count = run.first(SUMMARY if run.is_chat else OPTIONS), run.approach_count
    least = run.grammar.phases[OPTIONS].lists["approaches"].at_least
    if phase is None or not phase.judged or count is None or count >= least:
        return
    approaches = phase.lists.get("approaches")
    # The fix leaves the matrix as it is, so it is only partial.
    fixes = [fix._replace(whole=False) for fix in short_list(phase, approaches, count).fixes] if approaches else []
    weighed = counted(count, "approach is", "approaches are")
    message = f"Only {weighed} weighed, and {least} are needed. Add {least - count} more."
    yield Finding(phase.header, message, fixes, level=Level.WARNING if _one_is_far_ahead(run) else None)


def _one_is_far_ahead(run: DeepRun) -> bool:
    totals = [total for total, _ in run.matrix.ranking] if run.matrix else []
    return len(totals) > 1 and totals[0] - totals[1] >= Decimal(str(numbers_of(run.grammar).early_exit_lead))


@also(field_missing)
def matrix_missing(run: DeepRun) -> Iterator[Finding]:
    phase, summary = run.first(OPTIONS), run.first(SUMMARY)
    # A summary that is yet to be written may bring the matrix.
    if not (phase and phase.judged and summary and summary.judged) or _holds_scores(run):
        return

    def edits(source: Source) -> list[Edit]:
        table = run.prefill().extras[OPTIONS]
        markdown = MarkdownWriter(run, source)
        return markdown.insert(markdown.body_end(phase), f"\n\n{table}")

    message = "There is no scoring matrix, here or in the summary. Score each approach."
    yield Finding(phase.header, message, [Fix("Insert the scoring matrix", edits)])


def _holds_scores(run: DeepRun) -> bool:
    """Scores in a table or fence that we cannot read, or in a list, are still scores."""
    phases = [*run.named(OPTIONS), *run.named(SUMMARY)]
    lines = [line for phase in phases if phase.passage for line in phase.passage.lines]
    text = " ".join(phase.text for phase in phases).lower()
    dimensions = sum(name.split()[0].lower() in text for name in numbers_of(run.grammar).dimensions)
    return dimensions > 3 or any(line.kind in (Kind.HEADER_ROW, Kind.FENCED) for line in lines)
