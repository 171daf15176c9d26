"""Typed thoughts: which of them a run needs, and in what order."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from operator import indexOf

from thoughtlint.grammar.model import UNKNOWN, Grammar
from thoughtlint.model.findings import Finding, Fix, Related, Trait
from thoughtlint.model.run import DuePhase, Phase
from thoughtlint.protocols.thought_protocol.numbers import numbers_of
from thoughtlint.protocols.thought_protocol.run import (
    EXCEPTION,
    EXTRACTION,
    GOAL,
    PROGRESS,
    RANKED,
    REASONING,
    RESEARCH,
    SYNTHESIS,
    ThoughtRun,
)
from thoughtlint.protocols.thought_protocol.wording import claim_of_completion, open_work
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.rules.base import rule
from thoughtlint.rules.structure import inserting
from thoughtlint.settings.model import Level
from thoughtlint.text.words import excerpt, is_english, listed, mentions, name_key, sentences, stems


def _adding(run: ThoughtRun, name: str, before: Phase, *, safe: bool = True) -> Fix:
    return inserting(run, [DuePhase(run.grammar.phases[name])], before, safe=safe)


@rule("goal-missing", Level.WARNING)
def goal_missing(run: ThoughtRun) -> Iterator[Finding]:
    """The run does not open with a Goal.

    Bad:

    ```markdown
    Research: I need to find out what the image holds, because it changed today.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Research: I need to find out what the image holds, because it changed today.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    The fix inserts one.
    """
    first = run.phases[0]
    if first.spec.name != GOAL and first.spec is not UNKNOWN:
        message = f"The run opens with {first.spec.title}. State the Goal first."
        yield Finding(first.header, message, [_adding(run, GOAL, first)])


@rule("research-missing", Level.WARNING)
def research_missing(run: ThoughtRun) -> Iterator[Finding]:
    """A run of six thoughts or more has a Reasoning and no Research. Research that comes only after the last Reasoning
    is an info.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Progress: So far I have read the log.
    Reasoning: I should pin the image, because it changes daily.
    Progress: The image is pinned.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Research: I need to find out what the image holds, because it changed today.
    Extraction: From the log, the linker lacks libz.
    Progress: So far I have read the log.
    Reasoning: I should pin the image, because it changes daily.
    Synthesis: Install libz on the runner.
    ```

    The fix inserts one before the first Reasoning.
    """
    names, reasoning = run.names, run.first(REASONING)
    if reasoning is None or len(names) < numbers_of(run.grammar).research_from_thoughts:
        return
    fix = _adding(run, RESEARCH, reasoning)
    if not run.has(RESEARCH) and UNKNOWN.name not in names:
        yield Finding(reasoning.header, "The run reasons without any Research. Say what you looked up first.", [fix])
    elif RESEARCH in names and REASONING not in names[names.index(RESEARCH) :]:
        message = "All Research comes after the last Reasoning. Look up before you decide."
        yield Finding(reasoning.header, message, [fix], level=Level.INFO)


@rule("progress-missing", Level.WARNING)
def progress_missing(run: ThoughtRun) -> Iterator[Finding]:
    """A run of eight thoughts or more has a Synthesis and no Progress.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Research: I need to find out what the image holds, because it changed today.
    Extraction: From the log, the linker lacks libz.
    Reasoning: I should pin the image, because it changes daily.
    Research: I need to find out which tag is last good, so that I can pin it.
    Extraction: From the registry, it is 3.1.
    Reasoning: I should pin 3.1, because it has libz.
    Synthesis: Pin the image at 3.1.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Research: I need to find out what the image holds, because it changed today.
    Extraction: From the log, the linker lacks libz.
    Reasoning: I should pin the image, because it changes daily.
    Progress: So far I have read the log.
    Synthesis: Pin the image at 3.1.
    ```

    The fix inserts one before the Synthesis.
    """
    names, synthesis = run.names, run.first(SYNTHESIS)
    if synthesis is None or len(names) < numbers_of(run.grammar).progress_from_thoughts:
        return
    if not run.has(PROGRESS) and UNKNOWN.name not in names:
        message = f"The run has {len(names)} thoughts and no Progress. Say what was done before you conclude."
        yield Finding(synthesis.header, message, [_adding(run, PROGRESS, synthesis)])


@rule("extraction-missing", Level.INFO)
def extraction_missing(run: ThoughtRun) -> Iterator[Finding]:
    """A finished run has Research with no Extraction after it, so it never says what was found.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Research: I need to find out what the image holds, because it changed today.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Research: I need to find out what the image holds, because it changed today.
    Extraction: From the image's package list, libz is gone.
    Synthesis: Install libz on the runner.
    ```

    One Extraction serves all the Research before it. The fix inserts one, and is unsafe, since another thought may hold
    what was found.
    """
    names = run.names
    research, synthesis = _last(run, RESEARCH), _last(run, SYNTHESIS)
    if not 0 <= research < synthesis or run.phases[research].empty or run.phases[research].placeholders:
        return
    if {EXTRACTION, UNKNOWN.name}.isdisjoint(names[research:]):
        fix = _adding(run, EXTRACTION, run.phases[research + 1], safe=False)
        message = "No Extraction follows this Research. Say what you found, and where."
        yield Finding(run.phases[research].header, message, [fix])


def _last(run: ThoughtRun, name: str) -> int:
    return len(run.names) - 1 - indexOf(reversed(run.names), name) if name in run.distinct_names else -1


@rule("progress-open", Level.WARNING)
def progress_open(run: ThoughtRun) -> Iterator[Finding]:
    """The last Progress leaves items open, and the Synthesis says that all is done. Where anything stands between the
    two, the work may have been done there, and this is an info.

    Bad:

    ```markdown
    Goal: I need to mend the build.
    Progress:
    - [x] Pin the image
    - [ ] Rerun the release job

    Synthesis: Everything is done.
    ```

    Good:

    ```markdown
    Goal: I need to mend the build.
    Progress:
    - [x] Pin the image
    - [ ] Rerun the release job

    Synthesis: The image is pinned. The release job has yet to be rerun.
    ```

    An item is open when it has an empty box or circle, or follows "Remaining:". One that is set aside ("out of scope"),
    or that the Synthesis speaks of, does not count. The Synthesis is judged only in English.
    """
    start, end = _last(run, PROGRESS), _last(run, SYNTHESIS)
    if not 0 <= start < end:
        return
    progress, synthesis = run.phases[start], run.phases[end]
    work = open_work(progress)
    if not work.items or not (claim := claim_of_completion(run.grammar, synthesis.text)):
        return
    said = stems(synthesis.text)
    if left := [item for item in work.items if 2 * len(stems(item) & said) <= len(stems(item))]:
        items = f'"{excerpt(left[0])}"' + (f" and {len(left) - 1} more" if left[1:] else "")
        message = f'This says "{claim}", but the last Progress leaves {items} open. Update it, or say what is left.'
        level = Level.WARNING if work.is_last_word and end == start + 1 else Level.INFO
        yield Finding(synthesis.header, message, related=[Related(progress.header, "The last Progress")], level=level)


@rule("exception-unaddressed", Level.WARNING, Trait.LEAVES_FAILURE_OPEN)
def exception_unaddressed(run: ThoughtRun) -> Iterator[Finding]:
    """Nothing answers an Exception. It names no next step, no Research, Reasoning or Goal follows it, and the Synthesis
    does not take it up.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Exception: Wait, two tests time out as well.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Exception: Wait, two tests time out as well.
    Reasoning: I should leave those, because they did so before.
    Synthesis: Install libz on the runner.
    ```

    A Synthesis takes it up by using its words. The fix inserts a Reasoning after it, and is unsafe, since other
    words may answer it.
    """
    for at, synthesis in _last_exceptions(run):
        exception = run.phases[at]
        if not exception.judged or not synthesis.judged:
            continue
        if not _is_answered(run.grammar, exception.text, synthesis.text, run.phases[0].text):
            message = "Nothing takes up this Exception before the Synthesis. Add a Reasoning that says what follows."
            related = [Related(synthesis.header, "The Synthesis that passes it over")]
            fix = _adding(run, REASONING, run.phases[at + 1], safe=False)
            yield Finding(exception.header, message, [fix], related)


def _last_exceptions(run: ThoughtRun) -> Iterator[tuple[int, Phase]]:
    """The place of each Exception that a Synthesis follows with no fresh thinking between, and that Synthesis."""
    names, end = run.names, -1
    for _ in range(names.count(SYNTHESIS) if EXCEPTION in run.distinct_names else 0):
        end = names.index(SYNTHESIS, end + 1)
        for at in reversed(range(end)):
            if names[at] in (RESEARCH, REASONING, GOAL, SYNTHESIS, UNKNOWN.name):
                break
            if names[at] == EXCEPTION:
                yield at, run.phases[end]


# A run is judged again at every key, while nearly all its thoughts stay as they were.
@lru_cache(maxsize=8192)
def _is_answered(grammar: Grammar, exception: str, synthesis: str, goal: str) -> bool:
    concluded, takes_up_any = _conclusion(grammar, synthesis)
    shared = (stems(exception) - {"wait"}) & concluded
    if takes_up_any or has_placeholder(exception, grammar) or len(shared) > 1 or shared - _conclusion(grammar, goal)[0]:
        return True
    if not is_english(exception):
        return len(sentences(exception)) > 1 or bool(shared)
    return mentions(exception, grammar.words["next_step"])


@lru_cache(maxsize=4)
def _conclusion(grammar: Grammar, text: str) -> tuple[set[str], bool]:
    """Its words, and whether it could stand for an answer to any Exception."""
    return stems(text), has_placeholder(text, grammar) or mentions(text, grammar.words["anomaly"])


@rule("role-emphasis", Level.INFO)
def role_emphasis(run: ThoughtRun) -> Iterator[Finding]:
    """`agent:` names a known role, and a finished run lacks one of that role's primary types.

    Bad:

    ```markdown
    ---
    agent: Technical Researcher
    ---
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    ---
    agent: Technical Researcher
    ---
    Goal: I need to find why the build fails.
    Research: I need to find out what the image holds, because it changed today.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    The roles and their types are in the grammar, under `numbers.roles`.
    """
    if run.agent is None or SYNTHESIS not in run.distinct_names:
        return
    agent = name_key(run.agent.text)
    for role, types in numbers_of(run.grammar).roles.items():
        if name_key(role) == agent and (lacking := [name for name in types if name not in run.distinct_names]):
            message = f"The {role} role leans on {listed(types)}. Add {listed(lacking)} to this run."
            yield Finding(run.header, message)


@rule("log-order", Level.WARNING)
def log_order(run: ThoughtRun) -> Iterator[Finding]:
    """A logged timestamp or iteration is earlier than the one before it.

    Bad:

    ```yaml
    thought_log:
      loop_id: build-1
      thoughts:
        - {type: goal, content: Mend the build, iteration: 2}
        - {type: synthesis, content: Install libz, iteration: 1}
    ```

    Good:

    ```yaml
    thought_log:
      loop_id: build-1
      thoughts:
        - {type: goal, content: Mend the build, iteration: 2}
        - {type: synthesis, content: Install libz, iteration: 3}
    ```

    Timestamps are compared as instants, whatever their zones.
    """
    every = [thought.ranks for thought in run.phases] if run.is_data else []
    for place, key in enumerate(RANKED):
        ranks = [rank for own in every if own and (rank := own[place]) is not None]
        if ranks == sorted(ranks):  # As in most logs, and quicker than comparing each pair.
            continue
        ranked = (thought for thought in run.phases if thought.ranks and thought.ranks[place] is not None)
        for (last, before), (rank, thought) in pairwise(zip(ranks, ranked, strict=True)):
            if rank < last:
                earlier, written = before.values[key], thought.values[key]
                message = f"This {key} is earlier than the last, {earlier.text}. Correct it, or move the entry."
                yield Finding(written.span, message, related=[Related(earlier.span, f"The {key} before")])
