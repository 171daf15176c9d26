"""Sequential thinking: the hypotheses of a research loop, and when a run needs one more loop or pass."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Related
from thoughtlint.model.run import DuePhase
from thoughtlint.protocols.sequential_thinking.run import (
    ASSESSMENT,
    CONTINUE,
    DETECT,
    HYPOTHESIZE,
    REASON,
    SYNTHESIZE,
    VALIDATE,
    VERIFY,
    ThinkingRun,
)
from thoughtlint.protocols.sequential_thinking.wording import judged_hypotheses
from thoughtlint.reading.body.citations import named_numbers
from thoughtlint.rules.base import rule
from thoughtlint.rules.coverage import uncovered
from thoughtlint.rules.structure import inserting
from thoughtlint.settings.model import Level
from thoughtlint.text.words import is_english, mentions


@rule("hypothesis-unverified", Level.ERROR)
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


@rule("hypothesis-unknown", Level.WARNING)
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
            stated.update(named_numbers(phase.text, frozenset("H")))
        elif phase.spec.name == DETECT:
            source = None
        elif phase.spec.name == VERIFY and source:
            unknown = {judged.text: judged for judged in reversed([*judged_hypotheses(phase)])}
            for number in sorted(unknown.keys() - stated):
                message = f"No hypothesis H{number} was stated. Add it to HYPOTHESIZE, or correct the number."
                yield Finding(unknown[number].span, message, related=[Related(source.header, "The hypotheses")])


@rule("depth-shallow", Level.INFO)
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


def _research(run: ThinkingRun) -> list[DuePhase]:
    return [DuePhase(spec) for spec in run.grammar.sequence("research")]


def _below_its_depth(run: ThinkingRun) -> Iterator[Finding]:
    assessment, plan = run.first(ASSESSMENT), run.first(SYNTHESIZE)
    verdict = (assessment.values.get("verdict") if assessment else None) or run.stated_complexity
    if verdict is None or plan is None or run.complexity is None or run.is_out_of_range or run.is_data:
        return
    if run.depth == "deep" and not run.has_research:
        lack, fix = "a research loop", inserting(run, _research(run), run.first(REASON) or plan)
    elif run.depth == "exhaustive" and len(set(run.names)) == len(run.names):
        lack, fix = "a second pass", inserting(run, [DuePhase(run.grammar.phases[n]) for n in (REASON, VALIDATE)], plan)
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
