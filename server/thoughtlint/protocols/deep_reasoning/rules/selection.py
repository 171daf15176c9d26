"""Deep reasoning: whether the matrices, the selection and the summary agree."""

from collections.abc import Iterator

from thoughtlint.model.figure import spelt
from thoughtlint.model.findings import Finding, Related
from thoughtlint.model.matrix import Matrix
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.outline import DECISION, SUMMARY
from thoughtlint.protocols.deep_reasoning.run import DeepRun, dimension_of
from thoughtlint.protocols.deep_reasoning.selection import door_in, door_stated
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.tables.naming import same_option, selected_in
from thoughtlint.rules.base import also, rule
from thoughtlint.settings.model import Level
from thoughtlint.text.words import excerpt


@rule("dimension-mismatch", Level.WARNING)
def dimension_mismatch(run: DeepRun) -> Iterator[Finding]:
    """The matrix lacks one of the protocol's dimensions, or gives it another weight. If the weights do not add up, only
    `weights-sum` is reported.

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
    wanted: dict[str, int] = numbers_of(run.grammar).dimensions
    to_percent = 1 if matrix.weight_sum > 2 else 100
    written = {dimension_of(name, run.grammar): weight.value * to_percent for name, weight in matrix.criteria}
    absent = [name for name in wanted if name not in written]
    other_weights = sorted(weight for name, weight in written.items() if name not in wanted)
    if other_weights == sorted(wanted[name] for name in absent) and not run.is_english:
        absent = []
    return [f"{name} ({wanted[name]}%) is missing" for name in absent] + [
        f"{name} weighs {spelt(written[name])}%, not {weight}%"
        for name, weight in wanted.items()
        if written.get(name, weight) != weight
    ]


@rule("matrix-mismatch", Level.ERROR)
def matrix_mismatch(run: DeepRun) -> Iterator[Finding]:
    """The summary's matrix differs from Phase 2's, or lacks one of its rows. A wrong total is only `score-total`.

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
            f"{option.quoted} has {excerpt(here.text, 20)} for {excerpt(criterion, 40)} here, "
            f"and {excerpt(there.text, 20)} in Phase 2. Make the two agree."
        )
        yield Finding(here.span, message, related=[Related(there.span, "The score in Phase 2")])


@also(matrix_mismatch)
def row_dropped(run: DeepRun) -> Iterator[Finding]:
    for option in run.dropped:
        assert run.summary_matrix is not None
        message = f"{option.quoted} is scored in Phase 2, and has no row here. Add its row."
        yield Finding(run.summary_matrix.header, message, related=[Related(option.span, "Its row in Phase 2")])


@rule("selection-count", Level.ERROR)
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


@rule("selection-mismatch", Level.ERROR)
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
        message = f"The summary selects {selection.option.quoted}, and Phase 4 {decided.quoted}."
        related = Related(stated.span if stated else decision.header, "Phase 4's selection")
        yield Finding(selection.option.span, f"{message} Make the two agree.", related=[related])


@rule("door-mismatch", Level.WARNING)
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
