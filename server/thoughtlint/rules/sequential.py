"""Sequential thinking: complexity, sub-problems and hypotheses."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.reading.body.cover import named_numbers
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.course import Slot
from thoughtlint.reading.model import Form, Item, Phase
from thoughtlint.reading.protocols.sequential.complexity import depth_of, highest_complexity
from thoughtlint.reading.protocols.sequential.dialect import (
    ASSESSMENT,
    CONTINUE,
    DETECT,
    HYPOTHESIZE,
    REASON,
    SYNTHESIZE,
    VALIDATE,
    VERIFY,
    ThinkingRun,
    commands_in,
    judged_hypotheses,
)
from thoughtlint.reading.protocols.sequential.pipeline import Pipeline
from thoughtlint.rules.base import Finding, Related, also, rule
from thoughtlint.rules.content import remarking, too_few, uncovered
from thoughtlint.rules.structure import inserting
from thoughtlint.settings.model import Level
from thoughtlint.syntax.tree import Node
from thoughtlint.text.words import counted, excerpt, is_english, mentions


@also("value-invalid", ThinkingRun)
def complexity_out_of_range(run: ThinkingRun) -> Iterator[Finding]:
    # In YAML and JSON, the schema says so.
    if run.is_out_of_range and not run.node and (stated := run.stated_complexity):
        highest = highest_complexity(run.grammar)
        yield Finding(stated.span, f"Complexity is {excerpt(stated.text)}. Give a number from 1 to {highest}.")


@rule("complexity-mismatch", Level.WARNING, ThinkingRun)
def complexity_mismatch(run: ThinkingRun) -> Iterator[Finding]:
    """The depth that the assessment names does not fit its number.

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

    The number decides which phases are required. One outside 1–10 is `value-invalid`.
    """
    values = assessment.values if (assessment := run.first(ASSESSMENT)) else {}
    if "depth" not in values or run.complexity is None or run.is_out_of_range:
        return
    named, fitting = values["depth"], depth_of(run.grammar, run.complexity)
    if named.text != fitting:
        fact = f"Complexity {run.complexity:g} calls for {_depth_name(fitting)}, not {_depth_name(named.text)}."
        yield Finding(values.get("verdict", named).span, f"{fact} Change one of the two.")


def _depth_name(depth: str) -> str:
    return "a direct answer" if depth == "none" else f"{depth} thinking"


@rule("sub-problems-few", Level.WARNING, Phase)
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

    Prose is counted generously, by its clauses. The fix adds placeholders for the rest.
    """
    return too_few(phase, "sub-problems-few")


@rule("hypothesis-unverified", Level.ERROR, ThinkingRun)
def hypothesis_unverified(run: ThinkingRun) -> Iterator[Finding]:
    """VERIFY does not mention a hypothesis of its loop.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DETECT
    Need: why the export is slow
    [/THINKING]

    [THINKING]
    PHASE: HYPOTHESIZE
    H1: An index was dropped
    H2: The replica lags
    [/THINKING]

    [THINKING]
    PHASE: ENUMERATE
    1. The migrations
    2. The lag graph
    [/THINKING]

    [THINKING]
    PHASE: VERIFY
    H1: confirmed; migration 412 dropped it
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: DETECT
    Need: why the export is slow
    [/THINKING]

    [THINKING]
    PHASE: HYPOTHESIZE
    H1: An index was dropped
    H2: The replica lags
    [/THINKING]

    [THINKING]
    PHASE: ENUMERATE
    1. The migrations
    2. The lag graph
    [/THINKING]

    [THINKING]
    PHASE: VERIFY
    H1: confirmed; migration 412 dropped it
    H2: rejected; lag is under a second
    [/THINKING]
    ```

    Its label, its own words, a range (`H1–H3`) or a phrase such as "the others" counts as a mention. The fix adds its
    verdict line.
    """
    return uncovered(run, "hypothesis-unverified")


@rule("hypothesis-unknown", Level.WARNING, ThinkingRun)
def hypothesis_unknown(run: ThinkingRun) -> Iterator[Finding]:
    """VERIFY judges a hypothesis that nobody stated.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DETECT
    Need: why the export is slow
    [/THINKING]

    [THINKING]
    PHASE: HYPOTHESIZE
    H1: An index was dropped
    H2: The replica lags
    [/THINKING]

    [THINKING]
    PHASE: ENUMERATE
    1. The migrations
    2. The lag graph
    [/THINKING]

    [THINKING]
    PHASE: VERIFY
    H1: confirmed; migration 412 dropped it
    H2: rejected; lag is under a second
    H3: rejected
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: DETECT
    Need: why the export is slow
    [/THINKING]

    [THINKING]
    PHASE: HYPOTHESIZE
    H1: An index was dropped
    H2: The replica lags
    [/THINKING]

    [THINKING]
    PHASE: ENUMERATE
    1. The migrations
    2. The lag graph
    [/THINKING]

    [THINKING]
    PHASE: VERIFY
    H1: confirmed; migration 412 dropped it
    H2: rejected; lag is under a second
    [/THINKING]
    ```

    One from an earlier loop, or one that the line calls new, is fine.
    """
    stated: set[str] = set()
    source = None
    for phase in run.phases:
        if phase.spec.name == HYPOTHESIZE:
            found = phase.lists.get("hypotheses")
            source = phase if found and found.sure and found.items else None
            stated.update(number for item in phase.units + phase.items("hypotheses") for number in item.numbers)
            stated.update(named_numbers(phase.text, {"H"}))
        elif phase.spec.name == DETECT:
            source = None
        elif phase.spec.name == VERIFY and source:
            unknown = {judged.text: judged for judged in reversed([*judged_hypotheses(phase)])}
            for number in sorted(unknown.keys() - stated):
                message = f"No hypothesis H{number} was stated. Add it to HYPOTHESIZE, or correct the number."
                yield Finding(unknown[number].span, message, related=[Related(source.header, "The hypotheses")])


@rule("code-in-thinking", Level.WARNING, Phase)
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


@rule("trade-off-missing", Level.INFO, Phase)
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

    It reads English only. Raised above info, it makes the run incomplete. The fix adds a placeholder to the entry.
    """
    if not phase.items("entries") or not is_english(phase.text):
        return
    for entry in phase.items("entries"):
        if not _weighs_options(entry, phase.grammar.words["contrast"]):
            fix = remarking(phase, entry, "Add the trade-off", "trade_offs", "the alternative, and why it lost")
            message = "This entry states no trade-off. Name an alternative and its cost, or cite the spec."
            yield Finding(entry.span, message, [fix])


def _weighs_options(entry: Item, contrasts: tuple[str, ...]) -> bool:
    if has_placeholder(entry.text) or mentions(entry.text, contrasts):
        return True
    if isinstance(entry.origin, Node):
        return bool(entry.origin.entries("trade_offs"))
    # Several lines, or several columns, are taken for options.
    return entry.text.count("|") > 2 if entry.form is Form.ROW else entry.text.count("\n") > 1


@rule("decision-too-early", Level.INFO, Phase)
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


@rule("depth-shallow", Level.INFO, ThinkingRun)
def depth_shallow(run: ThinkingRun) -> Iterator[Finding]:
    """There is no research at complexity 7–8, no second pass at 9–10, or CONTINUE leaves a question open and no loop
    follows.

    Bad:

    ```markdown
    ---
    complexity: 7
    ---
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
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]
    ```

    Good:

    ```markdown
    ---
    complexity: 6
    ---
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
    PHASE: SYNTHESIZE
    Retry five times, then keep the event in a table.
    [/THINKING]
    ```

    The fix adds the loop or the pass.
    """
    yield from _below_its_depth(run)
    yield from _question_left_open(run)


def _research(run: ThinkingRun) -> list[Slot]:
    return [Slot(spec) for spec in run.grammar.sequence("research")]


def _below_its_depth(run: ThinkingRun) -> Iterator[Finding]:
    assessment, plan = run.first(ASSESSMENT), run.first(SYNTHESIZE)
    verdict = (assessment.values.get("verdict") if assessment else None) or run.stated_complexity
    if verdict is None or plan is None or run.complexity is None or run.is_out_of_range or run.node:
        return
    if run.depth == "deep" and not run.has_research:
        lack, fix = "a research loop", inserting(run, _research(run), run.first(REASON) or plan)
    elif run.depth == "exhaustive" and len(set(run.names)) == len(run.names):
        lack, fix = "a second pass", inserting(run, [Slot(run.grammar.phases[n]) for n in (REASON, VALIDATE)], plan)
    else:
        return
    yield Finding(verdict.span, f"Complexity {run.complexity:g} expects {lack}. Add one, or lower the rating.", [fix])


def _question_left_open(run: ThinkingRun) -> Iterator[Finding]:
    last = next((phase for phase in reversed(run.phases) if phase.spec.sequence), None)
    if last is None or last.spec.name != CONTINUE or last.placeholders or not is_english(last.text):
        return
    words = run.grammar.words
    is_open = last.text.endswith("?") or mentions(last.text, words["open_question"])
    if is_open and not mentions(last.text, (*words["nothing"], "all", "resolved")):
        following = next(iter(run.phases[run.phases.index(last) + 1 :]), None)
        fix = inserting(run, _research(run)[:-1], following)
        yield Finding(last.header, "A question is left open, and no loop follows. Go back to DETECT with it.", [fix])


@rule("trace-missing", Level.ERROR, Pipeline)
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
    least = pipeline.grammar.numbers["trace_from_complexity"]
    if steps := [step for step in pipeline.untraced if step.complexity >= least]:
        named = ", ".join(f'"{excerpt(step.name, 40)}" (complexity {step.complexity:g})' for step in steps[:5])
        fact = f"No thinking trace for {counted(len(steps), 'step')}: {named}."
        yield Finding(pipeline.span, f"{fact} From complexity {least}, each step needs one.")
