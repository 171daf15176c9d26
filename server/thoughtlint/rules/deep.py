"""Deep reasoning: notices, approaches, and whether the matrix, the selection and the summary agree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal

from thoughtlint.reading.body.fields import starts_with_any
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.course import Slot
from thoughtlint.reading.matrices.figures import spelt
from thoughtlint.reading.matrices.matrix import Matrix, Option
from thoughtlint.reading.model import Phase, Run
from thoughtlint.reading.protocols.deep.dialect import DECISION, OPTIONS, STEPS, STRESS, SUMMARY, ThoughtTag
from thoughtlint.reading.protocols.deep.run import DeepRun, dimension_of
from thoughtlint.reading.protocols.deep.selection import door_in, door_stated, options_named, same_option, selected_in
from thoughtlint.rules.base import Finding, Fix, Related, also, choices, rule
from thoughtlint.rules.content import short_list
from thoughtlint.settings.model import Level
from thoughtlint.syntax.line import Kind
from thoughtlint.templates.deep import matrix_table, skip_notice, skip_reasons
from thoughtlint.templates.markdown_writer import MarkdownWriter
from thoughtlint.templates.writers import insert
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.words import counted, excerpt, is_english, listed, mentions


def _quoted(option: Option) -> str:
    return f'"{excerpt(option.name.text, 40)}"'


def skipping_aloud(run: Run, slots: Sequence[Slot], before: Phase) -> list[Fix]:
    """The other way to mend `phase-skipped`."""
    if not all(slot.spec.name in STEPS for slot in slots):
        return []

    def edits(source: Source) -> list[Edit]:
        text = "\n\n".join(skip_notice(slot.spec, run.grammar) for slot in slots)
        return MarkdownWriter(run, source).insert_text(text, before)

    return [Fix("Insert a skip notice", edits, whole=False)]


@rule("skip-reason", Level.ERROR, DeepRun)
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
    The editor offers them, and `--fix` picks none.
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


@rule("phase-hidden", Level.ERROR, ThoughtTag)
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


@rule("thought-too-long", Level.WARNING, ThoughtTag)
def thought_too_long(tag: ThoughtTag) -> Iterator[Finding]:
    """A `<thought>` in a deep-reasoning document has more than 300 lines between its tags."""
    if tag.lines > (most := tag.grammar.numbers["thought_lines"]):
        yield Finding(tag.span, f"This <thought> has {tag.lines} lines, and {most} are allowed. Shorten it.")


@rule("approaches-few", Level.ERROR, DeepRun)
def approaches_few(run: DeepRun) -> Iterator[Finding]:
    """Phase 2 has fewer than three approaches. It is only a warning where one leads by 0.8, which ends the search
    early.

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
    least = run.grammar.phases[OPTIONS].lists["approaches"].least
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
    return len(totals) > 1 and totals[0] - totals[1] >= Decimal(str(run.grammar.numbers["early_exit_lead"]))


@also("field-missing", DeepRun)
def matrix_missing(run: DeepRun) -> Iterator[Finding]:
    phase, summary = run.first(OPTIONS), run.first(SUMMARY)
    # A summary that is yet to be written may bring the matrix.
    if not (phase and phase.judged and summary and summary.judged) or _holds_scores(run):
        return

    def edits(source: Source) -> list[Edit]:
        table = matrix_table(run.grammar, run, status=False)
        return insert(MarkdownWriter(run, source).body_end(phase), f"\n\n{table}")

    message = "There is no scoring matrix, here or in the summary. Score each approach."
    yield Finding(phase.header, message, [Fix("Insert the scoring matrix", edits)])


def _holds_scores(run: DeepRun) -> bool:
    """Scores in a table or fence that we cannot read, or in a list, are still scores."""
    phases = [*run.named(OPTIONS), *run.named(SUMMARY)]
    lines = [line for phase in phases if phase.passage for line in phase.passage.lines]
    text = " ".join(phase.text for phase in phases).lower()
    dimensions = sum(name.split()[0].lower() in text for name in run.grammar.numbers["dimensions"])
    return dimensions > 3 or any(line.kind in (Kind.HEADER_ROW, Kind.FENCED) for line in lines)


@rule("dimension-mismatch", Level.WARNING, DeepRun)
def dimension_mismatch(run: DeepRun) -> Iterator[Finding]:
    """A dimension is missing from the matrix, or its weight differs, and no `weights-sum` says so.

    Bad:

    ```markdown
    ### Deep Reasoning Summary (CoT)
    | Approach | Blast Radius (60%) | Security (40%) | Total |
    |---|---|---|---|
    | A. Cache | 4 | 4 | 4.0 |
    ```

    Good:

    ```markdown
    ### Deep Reasoning Summary (CoT)
    | Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total |
    |---|---|---|---|---|---|---|
    | A. Cache | 4 | 4 | 4 | 4 | 4 | 4.0 |
    ```

    The weights are 30%, 25%, 20%, 15% and 10%, and apply where the table gives none. In another language, a column is
    known by its weight.
    """
    for matrix in run.own_matrices:
        if matrix.criteria and not matrix.weights_miss_100 and (problems := _dimension_problems(run, matrix)):
            yield Finding(matrix.header, f"{'; '.join(problems)}. Use the protocol's dimensions and weights.")


def _dimension_problems(run: DeepRun, matrix: Matrix) -> list[str]:
    wanted: dict[str, int] = run.grammar.numbers["dimensions"]
    to_percent = 1 if matrix.weight_sum > 2 else 100
    written = {dimension_of(name, run.grammar): weight.value * to_percent for name, weight in matrix.criteria}
    absent = [name for name in wanted if name not in written]
    other_weights = sorted(weight for name, weight in written.items() if name not in wanted)
    if other_weights == sorted(wanted[name] for name in absent) and not _is_in_english(run):
        absent = []
    return [f"{name} ({wanted[name]}%) is missing" for name in absent] + [
        f"{name} weighs {spelt(written[name])}%, not {weight}%"
        for name, weight in wanted.items()
        if written.get(name, weight) != weight
    ]


def _is_in_english(run: DeepRun) -> bool:
    return is_english(" ".join(phase.text for phase in run.phases))


@rule("matrix-mismatch", Level.ERROR, DeepRun)
def matrix_mismatch(run: DeepRun) -> Iterator[Finding]:
    """The summary's matrix differs from Phase 2's. A wrong total is only `score-total`.

    Bad:

    ```markdown
    ## Phase 2: Divergent Exploration & Scoring
    | Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total |
    |---|---|---|---|---|---|---|
    | A. Cache | 4 | 4 | 4 | 4 | 4 | 4.0 |

    ## Deep Reasoning Summary (CoT)
    | Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total |
    |---|---|---|---|---|---|---|
    | A. Cache | 4 | 4 | 5 | 4 | 4 | 4.2 |
    ```

    Good:

    ```markdown
    ## Phase 2: Divergent Exploration & Scoring
    | Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total |
    |---|---|---|---|---|---|---|
    | A. Cache | 4 | 4 | 4 | 4 | 4 | 4.0 |

    ## Deep Reasoning Summary (CoT)
    | Approach | Total | Status |
    |---|---|---|
    | A. Cache | 4.0 | SELECTED |
    ```

    Rows are matched by letter, else by title. After a reentry, the latest scores of Phase 2 hold. A summary that gives
    only totals is compared by those.
    """
    for option, criterion, here, there in run.differences:
        message = (
            f"{_quoted(option)} has {excerpt(here.text, 20)} for {excerpt(criterion, 40)} here, "
            f"and {excerpt(there.text, 20)} in Phase 2. Make the two agree."
        )
        yield Finding(here.span, message, related=[Related(there.span, "The score in Phase 2")])


@rule("selection-count", Level.ERROR, DeepRun)
def selection_count(run: DeepRun) -> Iterator[Finding]:
    """A Status column selects no approach, or several.

    Bad:

    ```markdown
    ### Deep Reasoning Summary (CoT)
    | Approach | Total | Status |
    |---|---|---|
    | A. Cache | 4.0 | SELECTED |
    | B. Index | 3.5 | SELECTED |
    ```

    Good:

    ```markdown
    ### Deep Reasoning Summary (CoT)
    | Approach | Total | Status |
    |---|---|---|
    | A. Cache | 4.0 | SELECTED |
    | B. Index | 3.5 | Rejected |
    ```

    Where a status is not understood, it may be the selection, and nothing is reported.
    """
    for matrix in run.own_matrices:
        selected = selected_in(matrix, run.grammar) if matrix.has_status else None
        if selected is not None and len(selected) != 1:
            problem = f"{len(selected)} approaches are" if selected else "No approach is"
            related = [Related(option.status.span, "Selected") for option in selected if option.status]
            yield Finding(matrix.header, f"{problem} selected. Select exactly one.", related=related)


@rule("selection-not-best", Level.WARNING, DeepRun)
def selection_not_best(run: DeepRun) -> Iterator[Finding]:
    """The selected approach is not top by the right totals, and neither Phase 3 nor Phase 4 gives a reason against
    the leader.

    Bad:

    ```markdown
    ## Phase 2: Divergent Exploration & Scoring
    | Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total |
    |---|---|---|---|---|---|---|
    | A. Cache | 4 | 4 | 4 | 4 | 4 | 4.0 |
    | B. Index | 3 | 3 | 3 | 3 | 3 | 3.0 |

    ## Phase 4: Convergence & Decision
    We select Approach B.
    ```

    Good:

    ```markdown
    ## Phase 2: Divergent Exploration & Scoring
    | Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total |
    |---|---|---|---|---|---|---|
    | A. Cache | 4 | 4 | 4 | 4 | 4 | 4.0 |
    | B. Index | 3 | 3 | 3 | 3 | 3 | 3.0 |

    ## Phase 4: Convergence & Decision
    We select Approach B. Approach A kept revoked sessions alive under test.
    ```

    Any mention of the leader in those phases counts as a reason; its merit is not judged.
    """
    matrix, chosen, decision = run.matrix, run.choice, run.first(DECISION)
    if matrix is None or chosen is None or decision is None or not decision.judged or run.differences:
        return
    scored = same_option(chosen.name.text, matrix.options)
    total = next((total for total, option in matrix.ranking if option is scored), None)
    if total is None:
        return
    best, leader = matrix.ranking[0]
    text = "\n".join(phase.text for phase in (*run.named(STRESS), decision))
    speaks_of_leader = leader in options_named(text, matrix.options) or mentions(text, run.grammar.words["leader"])
    if total < best and not speaks_of_leader and not has_placeholder(text):
        message = (
            f"{_quoted(chosen)} is selected with {spelt(total)}, but {_quoted(leader)} has {spelt(best)}. "
            "Say in Phase 3 or 4 why the leader lost."
        )
        yield Finding(chosen.span, message, related=[Related(leader.span, "The leader")])


@rule("selection-mismatch", Level.ERROR, DeepRun)
def selection_mismatch(run: DeepRun) -> Iterator[Finding]:
    """Phase 4 and the summary clearly select different approaches.

    Bad:

    ```markdown
    ## Phase 4: Convergence & Decision
    Selected: Approach B

    ## Deep Reasoning Summary (CoT)
    | Approach | Total | Status |
    |---|---|---|
    | A. Cache | 4.0 | SELECTED |
    | B. Index | 3.5 | Rejected |
    ```

    Good:

    ```markdown
    ## Phase 4: Convergence & Decision
    Selected: Approach A

    ## Deep Reasoning Summary (CoT)
    | Approach | Total | Status |
    |---|---|---|
    | A. Cache | 4.0 | SELECTED |
    | B. Index | 3.5 | Rejected |
    ```

    Prose counts where it chooses one approach and no other, as in "we go with B".
    """
    decision, selection, decided = run.first(DECISION), run.selection, run.decided
    if decision is None or selection is None or decided is None:
        return
    if selection.matrix is run.summary_matrix and decided is not selection.option:
        stated = decision.fields.get("Selected")
        message = f"The summary selects {_quoted(selection.option)}, and Phase 4 {_quoted(decided)}."
        related = Related(stated.span if stated else decision.header, "Phase 4's selection")
        yield Finding(selection.option.span, f"{message} Make the two agree.", related=[related])


@rule("door-mismatch", Level.WARNING, DeepRun)
def door_mismatch(run: DeepRun) -> Iterator[Finding]:
    """Decision Type contradicts the Door Type of the selected row.

    Bad:

    ```markdown
    ### Deep Reasoning Summary (CoT)
    | Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total | Status |
    |---|---|---|---|---|---|---|---|
    | A. Cache | 4 | 4 | 4 | 4 (Two-Way) | 4 | 4.0 | SELECTED |

    - Decision Type: One-Way Door
    ```

    Good:

    ```markdown
    ### Deep Reasoning Summary (CoT)
    | Approach | Blast Radius | Maintainability | Security | Door Type | Efficiency | Total | Status |
    |---|---|---|---|---|---|---|---|
    | A. Cache | 4 | 4 | 4 | 4 (Two-Way) | 4 | 4.0 | SELECTED |

    - Decision Type: Two-Way Door
    ```

    A cell that gives only a number names no door.
    """
    summary, chosen = run.first(SUMMARY), run.choice
    field = summary.fields.get("Decision Type") if summary else None
    if field is None or chosen is None or has_placeholder(field.text, run.grammar):
        return
    stated = door_stated(field.value.text)
    rows = [same_option(chosen.name.text, matrix.options) for matrix in reversed(run.own_matrices)]
    cell = next((cell.written for row in rows if row for cell in row.cells if door_in(cell.written.text)), None)
    if stated and cell and (scored := door_in(cell.text)) != stated:
        message = f"Decision Type says {stated}, and the selected approach was scored as {scored}. Make the two agree."
        yield Finding(field.span, message, related=[Related(cell.span, "The selected approach's door")])
