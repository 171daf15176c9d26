"""Deep reasoning: the tier, and the overrides and escalation that move it."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Related, Trait
from thoughtlint.protocols.deep_reasoning.audit import Audit
from thoughtlint.protocols.deep_reasoning.claims import affected_nodes, has_reason, says_none, tier_moves
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.tiers import Stated, tiers_for
from thoughtlint.rules.base import rule
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Span
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import listed


def see(span: Span | None, message: str) -> list[Related]:
    return [Related(span, message)] if span else []


def see_tier(audit: Audit) -> list[Related]:
    tier = audit.tier or audit.detection.tier
    return see(tier.span if tier else None, "The tier")


def _first_tier(audit: Audit) -> Stated | None:
    """The tier as Step 0 has it, or else as the audit does."""
    return audit.detection.tier or audit.tier


def _scored_tiers(audit: Audit) -> set[int]:
    """The tiers that the score maps to, or nothing where there is no score."""
    if (score := audit.detection.score) is None:
        return set()
    tiers = tiers_for(score, audit.grammar)
    if audit.detection.no_graph or audit.record:  # A record does not say whether there was a graph.
        tiers |= {min(tier, numbers_of(audit.grammar).tier_without_graph) for tier in tiers}
    return tiers


def _is_among(tier: Stated, tiers: set[int], audit: Audit) -> bool:
    return tier.value in tiers or (audit.escalation is not None and tier.value > min(tiers))


def differs_from_step_0(audit: Audit) -> bool:
    detected = audit.detection.tiers
    return audit.tier is not None and bool(detected) and not _is_among(audit.tier, detected, audit)


def _differs_from_score(audit: Audit) -> bool:
    scored, tier = _scored_tiers(audit), _first_tier(audit)
    if tier is None or not scored or _is_among(tier, scored, audit):
        return False
    goes_the_other_way = all((tier.value - other) * audit.override_direction < 0 for other in scored)
    return not audit.is_overridden or goes_the_other_way


def possible_tiers(audit: Audit) -> set[int]:
    """The tiers whose budget may apply. Where the run contradicts itself, that has its own finding."""
    tiers = {audit.tier.value} if audit.tier else set(audit.detection.tiers)
    if differs_from_step_0(audit):
        tiers |= audit.detection.tiers
    elif _differs_from_score(audit):
        tiers |= _scored_tiers(audit)
    return tiers | {2} if audit.escalation and tiers else tiers


@rule("tier-mismatch", Level.ERROR)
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
    if audit.tier and differs_from_step_0(audit):
        found = listed([str(tier) for tier in sorted(detection.tiers)], "or")
        message = f"The audit says Tier {audit.tier.value}, and Step 0 found Tier {found}. Make the two agree."
        related = see(detection.tier.span if detection.tier else detection.span, "Step 0's tier")
        yield Finding(audit.tier.span, message, related=related)
    elif _differs_from_score(audit) and (tier := _first_tier(audit)):
        problem = f"A score of {detection.score:g} means Tier {max(_scored_tiers(audit))}, not {tier.value}."
        advice = "The override goes the other way." if audit.is_overridden else "Correct one, or record an override."
        yield Finding(tier.span, f"{problem} {advice}", related=see(detection.score_span, "The score"))


@rule("tier-capped", Level.WARNING)
def tier_capped(audit: Audit) -> Iterator[Finding]:
    """The run is Tier 3, though it has no code graph and no override. Without a graph, Tier 2 is the highest.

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
    if not audit.detection.no_graph or audit.is_overridden or differs_from_step_0(audit) or _differs_from_score(audit):
        return
    tier, cap = _first_tier(audit), numbers_of(audit.grammar).tier_without_graph
    if tier and tier.value > cap:
        message = f"With no graph, the tier is capped at {cap}. Lower it, or record an override."
        yield Finding(tier.span, message, related=see(audit.detection.no_graph_span, "There is no graph"))


@rule("override-invalid", Level.ERROR, Trait.SPECIFIC)
def override_invalid(audit: Audit) -> Iterator[Finding]:
    """An override has no reason, moves more than one level, disagrees with Detection Method, or goes down though Step 0
    found Tier 3 keywords.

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
    see_method = see(audit.method.row if audit.method else None, "Detection Method")
    if not audit.override_direction:
        if starts_with_any(method, ["agent-override"]) and says_none(override.text):
            message = "Detection Method is agent-override, and this says none. Make the two agree."
            yield Finding(override.row, message, related=see_method)
    elif not has_reason(override.text):
        yield Finding(override.row, 'The override gives no reason. Write "up: why" or "down: why".')
    elif audit.override_direction < 0 and (keywords := audit.detection.top_keywords_span):
        message = "The override goes down, though Step 0 found Tier 3 keywords, which forbid that. Keep the tier."
        yield Finding(override.row, message, related=see(keywords, "The keywords"))
    elif _moves_two_tiers(audit, override.text):
        yield _too_far(audit, override.row)
    elif starts_with_any(method, ["rule-based"]) and "override" not in method.lower():
        message = "There is an override, but Detection Method is rule-based. Make the two agree."
        yield Finding(override.row, message, related=see_method)


def _too_far(audit: Audit, span: Span) -> Finding:
    message = "An override moves one tier at most, and this moves two. Correct the tier."
    return Finding(span, message, related=see(audit.detection.score_span, "The score"))


def _moves_two_tiers(audit: Audit, override: str) -> bool:
    if audit.detection.two_tier_move or any(abs(to - start) > 1 for start, to in tier_moves(override)):
        return True
    tier, scored = _first_tier(audit), _scored_tiers(audit)
    if tier is None or not scored or audit.escalation:
        return False
    return all(abs(tier.value - other) > 1 for other in scored)


@rule("escalation-invalid", Level.ERROR, Trait.SPECIFIC)
def escalation_invalid(audit: Audit) -> Iterator[Finding]:
    """The run escalates when it may not, or does not when it must. The only escalation is T1→T2, once and with a
    reason. It is for more than 20 affected nodes, and is then required.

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
    least, nodes = numbers_of(audit.grammar).escalation_over_nodes, affected_nodes(escalation.text)
    if tier_moves(escalation.text) != {(1, 2)}:
        yield Finding(escalation.row, 'A run may escalate once, from Tier 1 to Tier 2. Write "none" or "T1→T2: why".')
    elif audit.tier and audit.tier.value > 2:
        message = f"An escalation ends at Tier 2, and this run is Tier {audit.tier.value}. Make the two agree."
        yield Finding(escalation.row, message, related=see_tier(audit))
    elif not has_reason(escalation.text) and not audit.record:
        yield Finding(escalation.row, 'The escalation gives no reason. Write "T1→T2: why".')
    elif nodes is not None and nodes <= least:
        message = f"It takes more than {least} affected nodes to escalate, and this has {nodes}. Stay in Tier 1."
        yield Finding(escalation.row, message)
