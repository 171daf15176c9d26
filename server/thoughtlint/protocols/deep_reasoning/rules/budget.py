"""Deep reasoning: the calls that a tier allows, and reentry."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Fix, Trait
from thoughtlint.protocols.deep_reasoning.audit import Audit, Reentry
from thoughtlint.protocols.deep_reasoning.claims import backward_moves, reentry_trigger, says_none
from thoughtlint.protocols.deep_reasoning.numbers import ReentryLimits, numbers_of
from thoughtlint.protocols.deep_reasoning.rules.tiers import differs_from_step_0, possible_tiers, see, see_tier
from thoughtlint.protocols.deep_reasoning.tiers import Stated, budget_of
from thoughtlint.rules.base import also, replacing, rule
from thoughtlint.rules.fields import value_invalid
from thoughtlint.settings.model import Level
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import counted, excerpt


def correcting(stated: Stated, right: int) -> Fix:
    return replacing(stated.span, str(right), f"Write {right}", safe=False)


@rule("budget-allocation", Level.ERROR)
def budget_allocation(audit: Audit) -> Iterator[Finding]:
    """The budget that the audit states is not that of its tier. If the tier itself is wrong, only `tier-mismatch` is
    reported.

    Bad:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 2
      mcpBudget: 9
    ```

    Good:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 2
      mcpBudget: 14
    ```

    The budgets are 9, 14 and 21 calls. Tier 3's may be written 24, with the calls of a reentry. The fix writes the
    tier's budget, and is unsafe.
    """
    tiers, allocated = possible_tiers(audit), audit.allocated
    if allocated is None or not tiers or differs_from_step_0(audit):
        return
    reentry = numbers_of(audit.grammar).reentry
    allowed = {budget_of(tier, audit.grammar) for tier in tiers}
    allowed |= {budget_of(t, audit.grammar) + reentry.calls for t in tiers if t == reentry.tier or audit.reentry}
    if allocated.value not in allowed:
        right = budget_of(max(tiers), audit.grammar)
        message = f"Tier {max(tiers)} has a budget of {right} calls, not {allocated.value}. Correct the allocation."
        yield Finding(allocated.span, message, [correcting(allocated, right)], see_tier(audit))


@rule("budget-exceeded", Level.ERROR)
def budget_exceeded(audit: Audit) -> Iterator[Finding]:
    """The run made more tool calls than its tier allows, in all or, where stated, in one phase.

    Bad:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 1
      mcpCallsUsed: 11
    ```

    Good:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 1
      mcpCallsUsed: 9
    ```

    Phases 1 to 4 may use 2/3/2/2 calls in Tier 1, 3/5/3/3 in Tier 2, and 4/8/5/4 in Tier 3. A reentry adds 3.
    """
    if not (tiers := possible_tiers(audit)):
        return
    tier, numbers = max(tiers), numbers_of(audit.grammar)
    extra = numbers.reentry.calls if audit.reentry else 0
    if audit.used and audit.used.value > (budget := budget_of(tier, audit.grammar) + extra):
        message = f"{audit.used.value} calls used; Tier {tier} allows {budget}. Stay within it."
        yield Finding(audit.used.span, message, related=see_tier(audit))
        return
    for number, calls in audit.phase_calls.items():
        allowed = numbers.tiers[tier].calls[number - 1] + (extra if number in (2, 3) else 0)
        if calls.value > allowed:
            problem = f"{calls.value} calls used in Phase {number}; Tier {tier} allows {allowed} there."
            yield Finding(calls.span, f"{problem} Move on when they are spent.", related=see_tier(audit))


@also(value_invalid)
def budget_unreadable(audit: Audit) -> Iterator[Finding]:
    row = audit.budget_row
    if row is None or audit.record or audit.used or says_none(row.text) or starts_with_any(row.text, ["0"]):
        return
    message = f'MCP Budget is "{excerpt(row.text)}". Write the calls used and allocated, as in 3/14.'
    yield Finding(row.value.span, message)


@rule("calls-without-graph", Level.WARNING)
def calls_without_graph(audit: Audit) -> Iterator[Finding]:
    """Step 0 says that there is no code graph, yet the audit counts calls to one.

    Bad:

    ```markdown
    ## Step 0: Tier Detection Log
    There is no graph, and this is Tier 1.

    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | MCP Budget | 4/9 calls |
    ```

    Good:

    ```markdown
    ## Step 0: Tier Detection Log
    There is no graph, and this is Tier 1.

    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | MCP Budget | 0/9 calls |
    ```
    """
    if audit.detection.no_graph and audit.used and audit.used.value and audit.budget_row:
        used = counted(audit.used.value, "call")
        message = f"{used} used, but Step 0 says that there is no graph to call. Correct one of the two."
        yield Finding(audit.budget_row.row, message, related=see(audit.detection.no_graph_span, "There is no graph"))


@rule("reentry-invalid", Level.ERROR, Trait.SPECIFIC)
def reentry_invalid(audit: Audit) -> Iterator[Finding]:
    """The run goes back to an earlier phase when it may not. A reentry is allowed once, in Tier 3, from Phase 3 to
    Phase 2. It needs 5 or more downstream nodes, at least 10% of the graph, and under 70% surveyed.

    Bad:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: phase-reentry
      complexityTier: 2
    ```

    Good:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: phase-reentry
      complexityTier: 3
    ```

    Figures that are not stated are not asked for. After a reentry, Phases 2 and 3 may come again.
    """
    if (reentry := audit.reentry) is None:
        return
    advice = "Go on to Phase 4 instead, or correct the record."
    only, tiers = numbers_of(audit.grammar).reentry.tier, possible_tiers(audit)
    if tiers and only not in tiers:
        message = f"Only Tier {only} may reenter, and this run is Tier {max(tiers)}. {advice}"
        yield Finding(reentry.span, message, related=see_tier(audit))
    elif problem := _reentry_problem(reentry, numbers_of(audit.grammar).reentry):
        yield Finding(reentry.span, f"{problem}. {advice}", related=see(reentry.notice, "The reentry"))


def _reentry_problem(reentry: Reentry, limits: ReentryLimits) -> str | None:
    nodes, percent, surveyed = reentry_trigger(reentry.text)
    if reentry.times > 1:
        return "A run may reenter once, and this one does so twice"
    if backward_moves(reentry.text) - {(3, 2)}:
        return "Reentry goes from Phase 3 to Phase 2 only"
    if nodes is not None and nodes < limits.downstream_nodes:
        return f"Reentry needs {limits.downstream_nodes} downstream nodes, and this has {nodes}"
    if percent is not None and percent < limits.graph_percent:
        return f"Reentry needs {limits.graph_percent}% of the graph downstream, and this has {percent:.3g}%"
    if surveyed is not None and surveyed >= limits.surveyed_under_percent:
        return f"Reentry needs under {limits.surveyed_under_percent}% surveyed, and this has {surveyed:g}%"
    return None
