"""Reasoning chains: how one stage's output flows into the next."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby, takewhile

from thoughtlint.model.findings import Finding, Fix, Related
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.rules import wording
from thoughtlint.protocols.reasoning_chain.rules.sequence import forecasts, merges, ran
from thoughtlint.protocols.reasoning_chain.stages import ADAPTER, Merge, Stage
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.rules.base import rule
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Value
from thoughtlint.text.words import excerpt, listed, stems, words


@rule("refuted-forecast", Level.ERROR)
def refuted_forecast(chain: Chain) -> Iterator[Finding]:
    """A forecast (DF) follows an Adversarial Cycle (AC) that refuted the claim.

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
    for cycle, forecast in forecasts(chain, "AC"):
        if (status := cycle.output.validation_status) and status.text == "refuted":
            message = "This forecasts a claim that AC refuted. End the chain at the refutation."
            yield Finding(forecast.span, message, related=[Related(status.span, "The refutation")])


@rule("claim-mismatch", Level.ERROR)
def claim_mismatch(chain: Chain) -> Iterator[Finding]:
    """A claim changes on its way through a chain. The forecast (DF) does not get the claim that the Adversarial Cycle
    (AC) left; AC tests another option than the winner of the Tradeoff Analysis, and gives no reason; or AC says
    `validated` of a new claim, or `modified` of the old one.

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

    After an early exit, DF gets the original claim. In a chain file it must match word for word; letter case,
    punctuation and line breaks do not count. A report may paraphrase. The fix copies the claim, and is unsafe.
    """
    originals = original_claims(chain)
    for cycle, forecast in forecasts(chain, "AC"):
        claim, decision = _surviving_claim(chain, cycle, originals[cycle]), forecast.input.decision
        if decision is None or has_placeholder(decision.text) or (claim and has_placeholder(claim.text)):
            continue
        if chain.is_report:
            level = _departure(cycle, decision.text, originals[cycle])
            if level is not Level.ERROR and claim and _is_another_matter(chain, cycle, forecast, claim):
                level = Level.WARNING
        else:
            level = Level.ERROR if claim and claim.text and words(decision.text) != words(claim.text) else None
        if level is None:
            continue
        if claim is None:
            yield Finding(decision.span, "This is the claim that AC modified. Forecast the revised claim.")
            continue
        fix = Fix("Copy the claim", partial(chain.writer.set_value, decision, claim.text.strip()), safe=False)
        message = f'DF must forecast the claim that AC left, "{excerpt(claim.text)}". Copy it here.'
        related = [Related(claim.span, "The claim")]
        yield Finding(decision.span, message, [fix], related, level=None if level is Level.ERROR else level)


def original_claims(chain: Chain) -> dict[Stage, list[Value]]:
    """What each AC started from, as the text states it, the nearest first. Only the first takes the chain's claim."""
    found: dict[Stage, list[Value]] = {}
    handed = [chain.claim]
    for stage in chain.stages:
        if stage.kind == ADAPTER and stage.input.claim:
            handed = [stage.input.claim]
        for cycle in (analysis for analysis in stage.analyses if analysis.name == "AC"):
            stated = (claim for claim in (cycle.input.claim, *handed) if claim)
            found[cycle] = [claim for claim in stated if words(claim.text) and not has_placeholder(claim.text)]
            handed = []
    return found


def _surviving_claim(chain: Chain, cycle: Stage, originals: list[Value]) -> Value | None:
    output, original = cycle.output, next(iter(originals), None)
    if output.has_status("early-exit"):
        return original
    if chain.is_report and output.has_status("validated"):
        return output.final_claim or original
    return None if output.has_status("refuted") else output.final_claim


def _is_another_matter(chain: Chain, cycle: Stage, forecast: Stage, claim: Value) -> bool:
    """An early exit hands the claim on unchanged, so there it may keep more and still be another."""
    decision = forecast.input.decision
    if decision is None or forecast.input.assumptions or wording.holds(forecast.text, claim.text):
        return False
    before = takewhile(lambda line: line is not forecast.heading, chain.lines)
    most_kept = 0.5 if cycle.output.has_status("early-exit") else 0.2
    if not wording.is_unrelated(decision.text, claim.text, set(), most_kept):
        return False
    return wording.is_unrelated(decision.text, claim.text, stems("\n".join(line.raw for line in before)), most_kept)


def _departure(cycle: Stage, decision: str, originals: list[Value]) -> Level | None:
    """How surely a report's DF took another claim than AC left."""
    output, claims = cycle.output, [claim.text for claim in originals]
    final = output.final_claim.text if output.final_claim else ""
    if output.has_status("modified"):
        is_stale = any(words(claim) != words(final) and wording.is_original(decision, claim, final) for claim in claims)
        is_wrong = is_stale or wording.points_to_original(decision) or wording.changes_a_number(decision, final)
        return Level.ERROR if is_wrong else None
    if output.has_status("validated") and (stood := [*claims, final] if final else claims):
        return Level.ERROR if all(wording.changes_a_number(decision, claim) for claim in stood) else None
    if not output.has_status("early-exit") or not claims:
        return None
    if all(wording.is_rewritten(decision, claim) for claim in claims):
        return Level.ERROR
    return Level.INFO if all(wording.seems_another(decision, claim) for claim in claims) else None


@rule("assumption-misrouted", Level.ERROR)
def assumption_misrouted(chain: Chain) -> Iterator[Finding]:
    """An assumption went to the wrong stage. The forecast (DF) got one that is not with-basis, or got a structural
    score or the dependency graph; or one without a basis is missing from `coverage_gaps`.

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

    In a report, a with-basis assumption among the gaps is an error too. It is a warning if the gate does not route an
    assumption, or DF leaves out a highly fragile one.
    """
    forecast_ids: set[str] = set()
    for surfacing, forecast in forecasts(chain, "AS"):
        forecast_ids |= {name.text for name in forecast.input.assumptions}
        yield from _not_with_basis(chain, forecast, surfacing)
        for label, span in forecast.input.structure:
            message = f'"{excerpt(label)}" says what rests on an assumption, not what it causes. Keep it from DF.'
            yield Finding(span, message)
    forecast_ids |= {name.text for stage in chain.stages for name in stage.route.get("forecast", ())}
    yield from _left_out(chain, forecast_ids)


def _left_out(chain: Chain, forecast_ids: set[str]) -> Iterator[Finding]:
    """Each assumption is reported once, for the first merge that omits it."""
    owed: dict[Stage, set[str]] = {}
    for surfacing, merge in merges(chain):
        by_id = surfacing.output.inventory.by_id
        if chain.is_report and any(gap.text not in by_id for gap in merge.gaps):
            continue  # The one that is missing may be the one that is misnamed.
        if surfacing not in owed:
            owed[surfacing] = {name for name, assumption in by_id.items() if assumption.lacks_basis} - forecast_ids
        omitted = owed[surfacing] - {gap.text for gap in merge.gaps}
        owed[surfacing] -= omitted
        for name in omitted:
            message = f'"{excerpt(name)}" has no basis, and the merge leaves it out. List it among the coverage gaps.'
            yield Finding(by_id[name].id.span, message, related=[Related(merge.span, "The merge")])


def _not_with_basis(chain: Chain, forecast: Stage, surfacing: Stage) -> Iterator[Finding]:
    inventory = surfacing.output.inventory
    for name, span in {given.text: given.span for given in reversed(forecast.input.assumptions)}.items():
        known = inventory.by_id.get(name)
        if known and known.lacks_basis:
            problem = f'"{excerpt(name)}" is {known.status}, so it cannot be forecast.'
            related = [Related(known.span, "The assumption")]
            yield Finding(span, f"{problem} List it among the coverage gaps instead.", related=related)
        elif known is None and inventory.is_complete and not chain.is_report:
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
    for surfacing, merge in merges(chain):
        by_id = surfacing.output.inventory.by_id
        known = (by_id[gap.text] for gap in merge.gaps if gap.text in by_id)
        gaps = (one for one in known if not chain.is_report or one.status != "with-basis")
        scores = {one.id.text: merge.scores.get(one.id.text, one.importance) for one in gaps}
        importance = {gap: score for gap, score in scores.items() if score is not None}
        ranked = sorted(importance, key=lambda gap: -importance[gap])
        untied = _untied([list(equal) for _, equal in groupby(ranked, key=importance.get)], merge)
        if list(importance) != ranked:
            order = excerpt(", ".join(ranked), 120)
            message = f"The gaps are not in falling structural importance. Order them {order}."
        elif untied:
            message = f"{excerpt(listed(untied[0]), 120)} are equally important. Put them in one tie group."
        elif chain.is_report and (unequal := _falsely_tied(merge, importance)):
            message = f"{excerpt(listed(unequal), 120)} are tied, but differ in importance. Rank them by it."
        else:
            continue
        yield Finding(merge.gaps_label, message)


def _falsely_tied(merge: Merge, importance: dict[str, float]) -> list[str]:
    """A tie group in which no two are equal."""
    for members in merge.tie_groups:
        if len(members) > 1 and len({importance[gap] for gap in members if gap in importance}) == len(members):
            return sorted(members)
    return []


def _untied(ties: list[list[str]], merge: Merge) -> list[list[str]]:
    """The gaps of equal importance that no tie group holds together."""
    groups_of: dict[str, list[set[str]]] = defaultdict(list)
    for members in merge.tie_groups:
        for member in members:
            groups_of[member].append(members)
    return [tie for tie in ties if len(tie) > 1 and not any(group.issuperset(tie) for group in groups_of[tie[0]])]


@rule("not-converged", Level.WARNING)
def not_converged(chain: Chain) -> Iterator[Finding]:
    """The chain goes on from a Tradeoff Analysis (TA) whose status is refinement-needed.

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
        later = next((stage for stage in link.later if stage.name != "TA" and ran(stage)), None)
        for earlier in link.earlier:
            status = earlier.output.convergence_status
            if later and status and status.text == "refinement-needed" and not earlier.placeholders:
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

    A stage with no output is a plan, and is not reported. A report may say it once, for all of its stages.
    """
    if chain.tier is None or chain.tier.text != "fallback":
        return
    outputs = [stage.output for stage in chain.analyses if ran(stage)]
    if chain.is_report and not any(output.tier for output in outputs):
        return
    outputs += [stage.output for stage in chain.stages if chain.is_report and not stage.analyses and stage.output.tier]
    for output in outputs:
        if output.span and not output.is_blank and output.tier in ("", "full"):
            message = "The chain ran at the Fallback tier, and this output does not say so. Set its validation_tier."
            yield Finding(output.span, message, related=[Related(chain.tier.span, "The chain's tier")])
