"""Deep reasoning: tiers, overrides, escalation, budgets, reentry and the ledger."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.reading.body.fields import starts_with_any
from thoughtlint.reading.protocols.deep.audit import Audit, Reentry
from thoughtlint.reading.protocols.deep.claims import (
    affected_nodes,
    backward_moves,
    has_reason,
    reentry_trigger,
    says_none,
    tier_moves,
)
from thoughtlint.reading.protocols.deep.tiers import Stated, budget_of, tiers_for
from thoughtlint.rules.base import Finding, Fix, Related, also, replacing, rule
from thoughtlint.settings.model import Level
from thoughtlint.syntax.tree import Shape
from thoughtlint.templates.drafts import todo
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span
from thoughtlint.text.words import counted, excerpt, listed


def _see(span: Span | None, message: str) -> list[Related]:
    return [Related(span, message)] if span else []


def _see_tier(audit: Audit) -> list[Related]:
    tier = audit.tier or audit.detection.tier
    return _see(tier.span if tier else None, "The tier")


def _writing(stated: Stated, right: int) -> Fix:
    return replacing(stated.span, str(right), f"Write {right}", safe=False)


def _first_tier(audit: Audit) -> Stated | None:
    """The tier as Step 0 has it, or else as the audit does."""
    return audit.detection.tier or audit.tier


def _scored_tiers(audit: Audit) -> set[int]:
    """The tiers that the score maps to, or nothing where there is no score."""
    if (score := audit.detection.score) is None:
        return set()
    tiers = tiers_for(score, audit.grammar)
    if audit.detection.no_graph or audit.record:  # A record does not say whether there was a graph.
        tiers |= {min(tier, audit.grammar.numbers["tier_without_graph"]) for tier in tiers}
    return tiers


def _is_among(tier: Stated, tiers: set[int], audit: Audit) -> bool:
    return tier.value in tiers or (audit.escalation is not None and tier.value > min(tiers))


def _differs_from_step_0(audit: Audit) -> bool:
    detected = audit.detection.tiers
    return audit.tier is not None and bool(detected) and not _is_among(audit.tier, detected, audit)


def _differs_from_score(audit: Audit) -> bool:
    scored, tier = _scored_tiers(audit), _first_tier(audit)
    if tier is None or not scored or _is_among(tier, scored, audit):
        return False
    goes_the_other_way = all((tier.value - other) * audit.override_direction < 0 for other in scored)
    return not audit.is_overridden or goes_the_other_way


def _possible_tiers(audit: Audit) -> set[int]:
    """The tiers whose budget may apply. Where the run contradicts itself, that has its own finding."""
    tiers = {audit.tier.value} if audit.tier else set(audit.detection.tiers)
    if _differs_from_step_0(audit):
        tiers |= audit.detection.tiers
    elif _differs_from_score(audit):
        tiers |= _scored_tiers(audit)
    return tiers | {2} if audit.escalation and tiers else tiers


@rule("tier-mismatch", Level.ERROR, Audit)
def tier_mismatch(audit: Audit) -> Iterator[Finding]:
    """The audit's tier is not Step 0's final tier, allowing for escalation; or a stated score does not map to the
    tier, allowing for an override.

    Bad:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 1
      tierScore: 5
    ```

    Good:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 2
      tierScore: 5
    ```

    Scores of 1 to 3 are Tier 1, 4 and 5 are Tier 2, and 6 or more are Tier 3. A score between two tiers may be either.
    Where Step 0 leaves the final score or tier unclear, nothing is reported.
    """
    detection = audit.detection
    if audit.tier and _differs_from_step_0(audit):
        found = listed([str(tier) for tier in sorted(detection.tiers)], "or")
        message = f"The audit says Tier {audit.tier.value}, and Step 0 found Tier {found}. Make the two agree."
        related = _see(detection.tier.span if detection.tier else detection.span, "Step 0's tier")
        yield Finding(audit.tier.span, message, related=related)
    elif _differs_from_score(audit) and (tier := _first_tier(audit)):
        problem = f"A score of {detection.score:g} means Tier {max(_scored_tiers(audit))}, not {tier.value}."
        advice = "The override goes the other way." if audit.is_overridden else "Correct one, or record an override."
        yield Finding(tier.span, f"{problem} {advice}", related=_see(detection.score_span, "The score"))


@rule("tier-capped", Level.WARNING, Audit)
def tier_capped(audit: Audit) -> Iterator[Finding]:
    """The run is Tier 3 with no graph and no override.

    Bad:

    ```markdown
    ## Step 0: Tier Detection Log
    - Graph: none
    - Final tier: Tier 3

    ## Phase 1: Problem Decomposition & Invariants
    Logins are slow. Sessions must survive the change.
    ```

    Good:

    ```markdown
    ## Step 0: Tier Detection Log
    - Graph: none
    - Final tier: Tier 2

    ## Phase 1: Problem Decomposition & Invariants
    Logins are slow. Sessions must survive the change.
    ```
    """
    if not audit.detection.no_graph or audit.is_overridden or _differs_from_step_0(audit) or _differs_from_score(audit):
        return
    tier, cap = _first_tier(audit), audit.grammar.numbers["tier_without_graph"]
    if tier and tier.value > cap:
        message = f"With no graph, the tier is capped at {cap}. Lower it, or record an override."
        yield Finding(tier.span, message, related=_see(audit.detection.no_graph_span, "There is no graph"))


@rule("calls-without-graph", Level.WARNING, Audit)
def calls_without_graph(audit: Audit) -> Iterator[Finding]:
    """Step 0 says that there is no graph, and calls were used.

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
        yield Finding(audit.budget_row.row, message, related=_see(audit.detection.no_graph_span, "There is no graph"))


@rule("override-invalid", Level.ERROR, Audit, specific=True)
def override_invalid(audit: Audit) -> Iterator[Finding]:
    """An override has no reason, moves more than one level, or disagrees with Detection Method.

    Bad:

    ```markdown
    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | Detection Method | agent-override |
    | Override | up |
    ```

    Good:

    ```markdown
    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | Detection Method | agent-override |
    | Override | up: it touches payments |
    ```
    """
    if (override := audit.override) is None:
        # A record says only that there was one.
        if audit.record and audit.method and audit.is_overridden and _moves_two_tiers(audit, ""):
            yield _too_far(audit, audit.method.row)
        return
    method = audit.method.text if audit.method else ""
    see_method = _see(audit.method.row if audit.method else None, "Detection Method")
    if not audit.override_direction:
        if starts_with_any(method, ["agent-override"]) and says_none(override.text):
            message = "Detection Method is agent-override, and this says none. Make the two agree."
            yield Finding(override.row, message, related=see_method)
    elif not has_reason(override.text):
        yield Finding(override.row, 'The override gives no reason. Write "up: why" or "down: why".')
    elif _moves_two_tiers(audit, override.text):
        yield _too_far(audit, override.row)
    elif starts_with_any(method, ["rule-based"]) and "override" not in method.lower():
        message = "There is an override, but Detection Method is rule-based. Make the two agree."
        yield Finding(override.row, message, related=see_method)


def _too_far(audit: Audit, span: Span) -> Finding:
    message = "An override moves one tier at most, and this moves two. Correct the tier."
    return Finding(span, message, related=_see(audit.detection.score_span, "The score"))


def _moves_two_tiers(audit: Audit, override: str) -> bool:
    if any(abs(to - start) > 1 for start, to in tier_moves(override)):
        return True
    tier, scored = _first_tier(audit), _scored_tiers(audit)
    if tier is None or not scored or audit.escalation:
        return False
    return all(abs(tier.value - other) > 1 for other in scored)


@rule("escalation-invalid", Level.ERROR, Audit, specific=True)
def escalation_invalid(audit: Audit) -> Iterator[Finding]:
    """An escalation is anything but one T1→T2 with a reason, or it states 20 affected nodes or fewer.

    Bad:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: mid-escalation
      complexityTier: 2
      escalation: T2→T3
    ```

    Good:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: mid-escalation
      complexityTier: 2
      escalation: T1→T2
    ```

    A record needs no reason; the table in Markdown does.
    """
    if (escalation := audit.escalation) is None:
        return
    least, nodes = audit.grammar.numbers["escalation_over_nodes"], affected_nodes(escalation.text)
    if tier_moves(escalation.text) != {(1, 2)}:
        yield Finding(escalation.row, 'A run may escalate once, from Tier 1 to Tier 2. Write "none" or "T1→T2: why".')
    elif audit.tier and audit.tier.value > 2:
        message = f"An escalation ends at Tier 2, and this run is Tier {audit.tier.value}. Make the two agree."
        yield Finding(escalation.row, message, related=_see_tier(audit))
    elif not has_reason(escalation.text) and not audit.record:
        yield Finding(escalation.row, 'The escalation gives no reason. Write "T1→T2: why".')
    elif nodes is not None and nodes <= least:
        message = f"It takes more than {least} affected nodes to escalate, and this has {nodes}. Stay in Tier 1."
        yield Finding(escalation.row, message)


@rule("budget-allocation", Level.ERROR, Audit)
def budget_allocation(audit: Audit) -> Iterator[Finding]:
    """The allocation is not the tier's, and no `tier-mismatch` explains it.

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
    tiers, allocated = _possible_tiers(audit), audit.allocated
    if allocated is None or not tiers or _differs_from_step_0(audit):
        return
    reentry = audit.grammar.numbers["reentry"]
    allowed = {budget_of(tier, audit.grammar) for tier in tiers}
    allowed |= {budget_of(t, audit.grammar) + reentry["calls"] for t in tiers if t == reentry["tier"] or audit.reentry}
    if allocated.value not in allowed:
        right = budget_of(max(tiers), audit.grammar)
        message = f"Tier {max(tiers)} has a budget of {right} calls, not {allocated.value}. Correct the allocation."
        yield Finding(allocated.span, message, [_writing(allocated, right)], _see_tier(audit))


@rule("budget-exceeded", Level.ERROR, Audit)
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
    if not (tiers := _possible_tiers(audit)):
        return
    tier, numbers = max(tiers), audit.grammar.numbers
    extra = numbers["reentry"]["calls"] if audit.reentry else 0
    if audit.used and audit.used.value > (budget := budget_of(tier, audit.grammar) + extra):
        message = f"{audit.used.value} calls used; Tier {tier} allows {budget}. Stay within it."
        yield Finding(audit.used.span, message, related=_see_tier(audit))
        return
    for number, calls in audit.phase_calls.items():
        allowed = numbers["tiers"][str(tier)]["calls"][number - 1] + (extra if number in (2, 3) else 0)
        if calls.value > allowed:
            problem = f"{calls.value} calls used in Phase {number}; Tier {tier} allows {allowed} there."
            yield Finding(calls.span, f"{problem} Move on when they are spent.", related=_see_tier(audit))


@rule("reentry-invalid", Level.ERROR, Audit, specific=True)
def reentry_invalid(audit: Audit) -> Iterator[Finding]:
    """A reentry is outside Tier 3, comes twice, is other than 3→2, or states figures that miss its trigger: 5 or
    more downstream nodes, at least 10% of the graph, and under 70% surveyed.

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
    only, tiers = audit.grammar.numbers["reentry"]["tier"], _possible_tiers(audit)
    if tiers and only not in tiers:
        message = f"Only Tier {only} may reenter, and this run is Tier {max(tiers)}. {advice}"
        yield Finding(reentry.span, message, related=_see_tier(audit))
    elif problem := _reentry_problem(reentry, audit.grammar.numbers["reentry"]):
        yield Finding(reentry.span, f"{problem}. {advice}", related=_see(reentry.notice, "The reentry"))


def _reentry_problem(reentry: Reentry, limits: dict[str, int]) -> str | None:
    nodes, percent, surveyed = reentry_trigger(reentry.text)
    if reentry.times > 1:
        return "A run may reenter once, and this one does so twice"
    if backward_moves(reentry.text) - {(3, 2)}:
        return "Reentry goes from Phase 3 to Phase 2 only"
    if nodes is not None and nodes < limits["downstream_nodes"]:
        return f"Reentry needs {limits['downstream_nodes']} downstream nodes, and this has {nodes}"
    if percent is not None and percent < limits["graph_percent"]:
        return f"Reentry needs {limits['graph_percent']}% of the graph downstream, and this has {percent:.3g}%"
    if surveyed is not None and surveyed >= limits["surveyed_under_percent"]:
        return f"Reentry needs under {limits['surveyed_under_percent']}% surveyed, and this has {surveyed:g}%"
    return None


@rule("ledger-count", Level.WARNING, Audit)
def ledger_count(audit: Audit) -> Iterator[Finding]:
    """Ledger Entries differs from the ledger's lines or, with no ledger, is more than the calls used.

    Bad:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 1
      mcpCallsUsed: 2
      ledgerEntries: 5
    ```

    Good:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 1
      mcpCallsUsed: 2
      ledgerEntries: 2
    ```

    A ledger with a line of `...` may show fewer lines than are stated. The fix writes the count, and is unsafe.
    """
    stated, ledger = audit.ledger_entries, audit.ledger
    if stated is None:
        return
    if ledger and (stated.value < len(ledger.lines) or (stated.value > len(ledger.lines) and not ledger.elided)):
        right, fact = len(ledger.lines), f"the ledger has {counted(len(ledger.lines), 'line')}"
        related = _see(ledger.lines[0].span, "The ledger")
    elif ledger is None and audit.used and stated.value > audit.used.value:
        right, fact = audit.used.value, f"only {counted(audit.used.value, 'call was', 'calls were')} used"
        related = _see(audit.used.span, "The calls used")
    else:
        return
    message = f"{counted(stated.value, 'ledger entry is', 'ledger entries are')} stated, but {fact}. Correct the count."
    yield Finding(stated.span, message, [_writing(stated, right)], related)


@rule("ledger-format", Level.WARNING, Audit)
def ledger_format(audit: Audit) -> Iterator[Finding]:
    """A ledger line has no code or no summary.

    Bad:

    ```markdown
    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | Ledger Entries | 2 |

    ### MCP Results Ledger
    - GQ | 4 functions match "login"
    - 12 nodes affected
    ```

    Good:

    ```markdown
    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | Ledger Entries | 2 |

    ### MCP Results Ledger
    - GQ | 4 functions match "login"
    - GIA | 12 nodes affected
    ```

    Any code will do, since some tools have none of their own.
    """
    for span, code, summary in audit.ledger.lines if audit.ledger else ():
        if not code or not summary:
            advice = f'Write "{excerpt(code) or "CODE"} | what the call found".'
            yield Finding(span, f"This ledger line has no {'summary' if code else 'code'}. {advice}")


@also("value-invalid", Audit)
def budget_unreadable(audit: Audit) -> Iterator[Finding]:
    row = audit.budget_row
    if row is None or audit.record or audit.used or says_none(row.text) or starts_with_any(row.text, ["0"]):
        return
    message = f'MCP Budget is "{excerpt(row.text)}". Write the calls used and allocated, as in 3/14.'
    yield Finding(row.value.span, message)


@also("field-missing", Audit)
def highlights_few(audit: Audit) -> Iterator[Finding]:
    metadata, key = audit.highlights, "ledgerHighlights"
    if metadata is None or audit.ledger_entries is None:
        return
    highlights = metadata.lookup[key].value
    # A count of entries that is too high has its own finding.
    entries = min(audit.ledger_entries.value, audit.used.value) if audit.used else audit.ledger_entries.value
    count, wanted = len(highlights.items), min(audit.grammar.numbers["highlights"], entries)
    if count >= wanted or highlights.shape is not Shape.LIST:
        return

    def edits(source: Source) -> list[Edit]:
        from thoughtlint.templates.data_edits import add_entries

        return add_entries(source, highlights, [todo("a ledger line")] * (wanted - count))

    message = f'"{key}" has {count} of {wanted} entries. Add the ledger lines that weighed most.'
    yield Finding(metadata.key_span(key), message, [Fix("Add the highlights", edits)], level=Level.ERROR)
