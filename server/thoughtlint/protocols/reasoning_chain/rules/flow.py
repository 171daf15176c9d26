"""Reasoning chains: how one stage's output flows into the next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from thoughtlint.model.findings import Finding, Fix, Related
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.stages import Merge, Stage
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.rules.base import rule
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Value
from thoughtlint.text.words import excerpt, listed, words


def _forecasts(chain: Chain, of: str) -> Iterator[tuple[Stage, Stage]]:
    """Each DF, with the latest analysis of this kind before it. One that runs in parallel is not before it."""
    latest: Stage | None = None
    for stage in chain.stages:
        if latest:
            yield from ((latest, later) for later in stage.analyses if later.name == "DF")
        latest = next((analysis for analysis in stage.analyses if analysis.name == of), latest)


@rule("refuted-forecast", Level.ERROR)
def refuted_forecast(chain: Chain) -> Iterator[Finding]:
    """DF follows an AC that refuted the claim.

    Bad:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AC
          output: {validation_status: refuted}
        - protocol: DF
    ```

    Good:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AC
          output: {validation_status: refuted}
    ```

    A DF in parallel with the AC does not follow it.
    """
    for cycle, forecast in _forecasts(chain, "AC"):
        if (status := cycle.output.validation_status) and status.text == "refuted":
            message = "This forecasts a claim that AC refuted. End the chain at the refutation."
            yield Finding(forecast.span, message, related=[Related(status.span, "The refutation")])


@rule("claim-mismatch", Level.ERROR)
def claim_mismatch(chain: Chain) -> Iterator[Finding]:
    """DF follows an AC, and its `decision` is not AC's `final_claim` or, after an early exit, the original claim.

    Bad:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AC
          output: {validation_status: modified, final_claim: Shard by tenant}
        - protocol: DF
          input: {decision: Shard by date}
    ```

    Good:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AC
          output: {validation_status: modified, final_claim: Shard by tenant}
        - protocol: DF
          input: {decision: Shard by tenant}
    ```

    Letter case, punctuation and line breaks do not count. The fix copies the claim, and is unsafe.
    """
    for cycle, forecast in _forecasts(chain, "AC"):
        claim, decision = _surviving_claim(chain, cycle), forecast.input.decision
        if claim is None or decision is None or not claim.text:
            continue
        if words(decision.text) != words(claim.text) and not has_placeholder(claim.text + decision.text):
            fix = Fix("Copy the claim", partial(chain.writer.set_value, decision, claim.text.strip()), safe=False)
            message = f'DF must forecast the claim that AC left, "{excerpt(claim.text)}". Copy it here.'
            yield Finding(decision.span, message, [fix], [Related(claim.span, "The claim")])


def _surviving_claim(chain: Chain, cycle: Stage) -> Value | None:
    if cycle.output.has_status("early-exit"):
        return cycle.input.claim or chain.claim
    return None if cycle.output.has_status("refuted") else cycle.output.final_claim


def _merges(chain: Chain) -> Iterator[tuple[Stage, Merge]]:
    """Each merge, with the AS whose inventory it draws on."""
    surfacing: Stage | None = None
    for stage in chain.stages:
        surfacing = next((analysis for analysis in stage.analyses if analysis.name == "AS"), surfacing)
        if surfacing and stage.merge:
            yield surfacing, stage.merge


@rule("assumption-misrouted", Level.ERROR)
def assumption_misrouted(chain: Chain) -> Iterator[Finding]:
    """DF got an assumption that is not with-basis, a structural score or the dependency graph; or one without a
    basis is missing from `coverage_gaps`.

    Bad:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AS
          output:
            unified_inventory:
              - {id: demand, epistemic_status: with-basis}
              - {id: lease, epistemic_status: ungrounded, structural_importance: 5}
        - protocol: DF
          input: {assumptions: [demand, lease]}
    ```

    Good:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AS
          output:
            unified_inventory:
              - {id: demand, epistemic_status: with-basis}
              - {id: lease, epistemic_status: ungrounded, structural_importance: 5}
        - protocol: DF
          input: {assumptions: [demand]}
        - merge: {coverage_gaps: [lease]}
    ```
    """
    forecast_ids: set[str] = set()
    for surfacing, forecast in _forecasts(chain, "AS"):
        forecast_ids |= {name.text for name in forecast.input.assumptions}
        yield from _not_with_basis(forecast, surfacing)
        for label, span in forecast.input.structure:
            message = f'"{excerpt(label)}" says what rests on an assumption, not what it causes. Keep it from DF.'
            yield Finding(span, message)
    yield from _left_out(chain, forecast_ids)


def _left_out(chain: Chain, forecast_ids: set[str]) -> Iterator[Finding]:
    """Each assumption is reported once, for the first merge that omits it."""
    owed: dict[Stage, set[str]] = {}
    for surfacing, merge in _merges(chain):
        by_id = surfacing.output.inventory.by_id
        if surfacing not in owed:
            owed[surfacing] = {name for name, assumption in by_id.items() if assumption.lacks_basis} - forecast_ids
        omitted = owed[surfacing] - {gap.text for gap in merge.gaps}
        owed[surfacing] -= omitted
        for name in omitted:
            message = f'"{excerpt(name)}" has no basis, and the merge leaves it out. List it under coverage_gaps.'
            yield Finding(by_id[name].id.span, message, related=[Related(merge.span, "The merge")])


def _not_with_basis(forecast: Stage, surfacing: Stage) -> Iterator[Finding]:
    inventory = surfacing.output.inventory
    for name, span in forecast.input.assumptions:
        known = inventory.by_id.get(name)
        if known and known.lacks_basis:
            problem = f'"{excerpt(name)}" is {known.status}, so it cannot be forecast.'
            related = [Related(known.span, "The assumption")]
            yield Finding(span, f"{problem} List it under coverage_gaps instead.", related=related)
        elif known is None and inventory.is_complete:
            message = f'"{excerpt(name)}" is not in the inventory. Forecast only with-basis assumptions from it.'
            yield Finding(span, message, related=[Related(surfacing.span, "The inventory")])


@rule("gap-order", Level.WARNING)
def gap_order(chain: Chain) -> Iterator[Finding]:
    """Coverage gaps are not in falling structural importance, or equal ones are in no tie group.

    Bad:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AS
          output:
            unified_inventory:
              - {id: demand, epistemic_status: ungrounded, structural_importance: 2}
              - {id: lease, epistemic_status: ungrounded, structural_importance: 5}
        - merge: {coverage_gaps: [demand, lease]}
    ```

    Good:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AS
          output:
            unified_inventory:
              - {id: demand, epistemic_status: ungrounded, structural_importance: 2}
              - {id: lease, epistemic_status: ungrounded, structural_importance: 5}
        - merge: {coverage_gaps: [lease, demand]}
    ```

    Gaps of equal importance belong together in one of `tie_groups`.
    """
    for surfacing, merge in _merges(chain):
        by_id = surfacing.output.inventory.by_id
        scores = {gap.text: by_id[gap.text].importance for gap in merge.gaps if gap.text in by_id}
        importance = {gap: score for gap, score in scores.items() if score is not None}
        ranked = sorted(importance, key=lambda gap: -importance[gap])
        untied = _untied([list(equal) for _, equal in groupby(ranked, key=importance.get)], merge)
        if list(importance) != ranked:
            order = excerpt(", ".join(ranked), 120)
            message = f"The gaps are not in falling structural importance. Order them {order}."
        elif untied:
            message = f"{excerpt(listed(untied[0]), 120)} are equally important. Put them in one of tie_groups."
        else:
            continue
        yield Finding(merge.gaps_label, message)


def _untied(ties: list[list[str]], merge: Merge) -> list[list[str]]:
    """The gaps of equal importance that no tie group holds together."""
    groups_of: dict[str, list[set[str]]] = defaultdict(list)
    for members in merge.tie_groups:
        for member in members:
            groups_of[member].append(members)
    return [tie for tie in ties if len(tie) > 1 and not any(group.issuperset(tie) for group in groups_of[tie[0]])]


@rule("not-converged", Level.WARNING)
def not_converged(chain: Chain) -> Iterator[Finding]:
    """The chain goes on from a TA whose status is refinement-needed.

    Bad:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: TA
          output: {convergence_status: refinement-needed}
        - protocol: AC
    ```

    Good:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: TA
          output: {convergence_status: robust}
        - protocol: AC
    ```

    Another TA may follow, to refine it.
    """
    for link in chain.links():
        later = next((stage for stage in link.later if stage.name != "TA"), None)
        for earlier in link.earlier:
            status = earlier.output.convergence_status
            if later and status and status.text == "refinement-needed":
                builder = later.name or "the next stage"
                message = f"The trade-off has not converged, and {builder} builds on it. Refine it until it is robust."
                yield Finding(status.span, message, related=[Related(later.span, "The stage that goes on")])


@rule("fallback-undeclared", Level.ERROR)
def fallback_undeclared(chain: Chain) -> Iterator[Finding]:
    """The chain says `validation_tier: Fallback`, and an output does not.

    Bad:

    ```yaml
    reasoning_chain:
      validation_tier: Fallback
      stages:
        - protocol: DF
          output: {forecast_summary: Reports need a new query}
    ```

    Good:

    ```yaml
    reasoning_chain:
      validation_tier: Fallback
      stages:
        - protocol: DF
          output: {forecast_summary: Reports need a new query, validation_tier: Fallback}
    ```

    A stage with no output is a plan, and is not reported.
    """
    if chain.tier is None or chain.tier.text != "fallback":
        return
    for output in (stage.output for stage in chain.analyses):
        if output.span and not output.is_blank and output.tier in ("", "full"):
            message = "The chain ran at the Fallback tier, and this output does not say so. Set its validation_tier."
            yield Finding(output.span, message, related=[Related(chain.tier.span, "The chain's tier")])
