"""Sequential thinking: complexity, sub-problems and the entries of REASON."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Related, Trait
from thoughtlint.model.run import Phase
from thoughtlint.protocols.sequential_thinking.complexity import depth_of, high_factors, highest_complexity
from thoughtlint.protocols.sequential_thinking.numbers import numbers_of
from thoughtlint.protocols.sequential_thinking.pipeline import Pipeline
from thoughtlint.protocols.sequential_thinking.run import ASSESSMENT, ThinkingRun
from thoughtlint.protocols.sequential_thinking.wording import commands_in, weighs_options
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.fields import value_invalid
from thoughtlint.rules.lists import remarking, too_few
from thoughtlint.settings.model import Level
from thoughtlint.text.values import first_number
from thoughtlint.text.words import counted, excerpt, is_english, mentions


@also(value_invalid)
def complexity_out_of_range(run: ThinkingRun) -> Iterator[Finding]:
    # In YAML and JSON, the schema says so.
    if run.is_out_of_range and not run.is_data and (stated := run.stated_complexity):
        highest = highest_complexity(run.grammar)
        yield Finding(stated.span, f"Complexity is {excerpt(stated.text)}. Give a number from 1 to {highest}.")


@rule("complexity-mismatch", Level.WARNING)
def complexity_mismatch(run: ThinkingRun) -> Iterator[Finding]:
    """The assessment's number does not fit the depth that it names, the front matter, or a factor marked high.

    Bad:

    ```markdown
    [THINKING]
    PHASE: COMPLEXITY_ASSESSMENT
    Assessment: Complexity 6 → Lightweight
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: COMPLEXITY_ASSESSMENT
    Assessment: Complexity 6 → Standard
    [/THINKING]
    ```

    The number decides which phases are required. One outside 1–10 is `value-invalid`. A task with high scope,
    ambiguity, dependencies or risk is more than a 2.
    """
    values = assessment.values if (assessment := run.first(ASSESSMENT)) else {}
    if "depth" not in values or run.complexity is None or run.is_out_of_range:
        return
    named, fitting = values["depth"], depth_of(run.grammar, run.complexity)
    if named.text != fitting:
        fact = f"Complexity {run.complexity:g} calls for {_depth_name(fitting)}, not {_depth_name(named.text)}."
        yield Finding(values.get("verdict", named).span, f"{fact} Change one of the two.")


@also(complexity_mismatch)
def complexity_contradicted(run: ThinkingRun) -> Iterator[Finding]:
    assessment = run.first(ASSESSMENT)
    if assessment is None or "verdict" not in assessment.values or run.complexity is None or run.is_out_of_range:
        return
    verdict, front = assessment.values["verdict"], run.context.front_matter.get("complexity")
    stated = first_number(front.text) if front else None
    if front and stated is not None and stated != run.complexity:
        message = (
            f"The assessment gives complexity {run.complexity:g}, and the front matter {stated:g}. Make them agree."
        )
        yield Finding(verdict.span, message, related=[Related(front.span, "The front matter's complexity")])
    elif run.depth == "none" and (factor := next(high_factors(assessment), None)):
        fact = f"Complexity {run.complexity:g} calls for no thinking, yet {factor.text.lower()} is marked high."
        yield Finding(
            verdict.span,
            f"{fact} Raise the number, or correct the factor.",
            related=[Related(factor.span, "The factor")],
        )


def _depth_name(depth: str) -> str:
    return "a direct answer" if depth == "none" else f"{depth} thinking"


@rule("sub-problems-few", Level.WARNING)
def sub_problems_few(phase: Phase) -> Iterator[Finding]:
    """DECOMPOSE has fewer than three sub-problems.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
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

    Prose is counted generously, by its clauses. The fix adds placeholders for the rest, and is unsafe in prose.
    """
    return too_few(phase, "sub-problems-few")


@rule("code-in-thinking", Level.WARNING)
def code_in_thinking(phase: Phase) -> Iterator[Finding]:
    """A block runs code: it holds a shell prompt or a tool call. Quoting code is fine.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DETECT
    Need: which tests fail
    $ pytest -q
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: DETECT
    Need: which tests fail under `pytest -q`
    [/THINKING]
    ```

    Fences, inline code and quotes are not read.
    """
    for command in commands_in(phase):
        yield Finding(command.span, "A thinking block runs nothing. Move this out of the block, or quote it as code.")


@rule("trade-off-missing", Level.INFO, Trait.INCOMPLETE_ONCE_RAISED)
def trade_off_missing(phase: Phase) -> Iterator[Finding]:
    """A REASON entry has no alternative, no contrast and no citation of the spec.

    Bad:

    ```markdown
    [THINKING]
    PHASE: REASON
    1. Backoff: use a delay that doubles.
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    [/THINKING]
    ```

    Two statements and a conclusion that picks one ("the queue expires, the table lasts, so the table") are a contrast.
    It reads English only. Raised above info, it makes the run incomplete. The unsafe fix adds a placeholder.
    """
    bare = [entry for entry in phase.items("entries") if not weighs_options(entry, phase.grammar)]
    for entry in bare if bare and is_english(phase.text) else ():
        fix = remarking(phase, entry, "Add the trade-off", "trade_offs", "the alternative, and why it lost", safe=False)
        message = "This entry states no trade-off. Name an alternative and its cost, or cite the spec."
        yield Finding(entry.span, message, [fix])


@rule("decision-too-early", Level.INFO)
def decision_too_early(phase: Phase) -> Iterator[Finding]:
    """DECOMPOSE already decides.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters: we will use a table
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

    It goes by English phrases such as "we will use" and "going with".
    """
    for item in phase.items("sub-problems"):
        if mentions(item.text, phase.grammar.words["decision"]):
            message = "This sub-problem is already decided. State the question here, and decide it in REASON."
            yield Finding(item.span, message)


@rule("trace-missing", Level.ERROR)
def trace_missing(pipeline: Pipeline) -> Iterator[Finding]:
    """Pipeline state has a step of complexity 3 or more, and no trace for that step.

    Bad:

    ```yaml
    pipeline_id: release-7
    steps:
      - {name: bump-version, complexity: 5}
    thinking_traces: []
    ```

    Good:

    ```yaml
    pipeline_id: release-7
    steps:
      - {name: bump-version, complexity: 2}
    thinking_traces: []
    ```

    A step that has not finished needs none yet. A trace that names no step may stand for any one.
    """
    least = numbers_of(pipeline.grammar).trace_from_complexity
    if steps := [step for step in pipeline.untraced if step.complexity >= least]:
        named = ", ".join(f'"{excerpt(step.name, 40)}" (complexity {step.complexity:g})' for step in steps[:5])
        fact = f"No thinking trace for {counted(len(steps), 'step')}: {named}."
        yield Finding(pipeline.span, f"{fact} From complexity {least}, each step needs one.")
