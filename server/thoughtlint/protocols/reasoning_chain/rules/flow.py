"""Reasoning chains: how one stage's output flows into the next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from thoughtlint.model.findings import Finding, Related
from thoughtlint.protocols.reasoning_chain.chain import MERGE, Chain, Stage
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.data.records import first_line, is_placeholder
from thoughtlint.rules.base import rule
from thoughtlint.rules.data_fixes import setting
from thoughtlint.settings.model import Level
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.span import Value
from thoughtlint.text.values import first_number
from thoughtlint.text.words import excerpt, listed, name_key, words

_WITHOUT_BASIS = ("without-basis", "ungrounded")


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
        if (status := cycle.scalar("output", "validation_status")) and status.text.lower() == "refuted":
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
        claim, decision = _surviving_claim(chain, cycle), forecast.get("input", "decision")
        if claim is None or decision is None or not (claim.text and forecast.word("input", "decision")):
            continue
        if words(decision.text) != words(claim.text) and not has_placeholder(claim.text + decision.text):
            fix = setting(decision, claim.text.strip(), "Copy the claim", safe=False)
            message = f'DF must forecast the claim that AC left, "{excerpt(claim.text)}". Copy it here.'
            yield Finding(decision.value.span, message, [fix], [Related(claim.span, "The claim")])


def _surviving_claim(chain: Chain, cycle: Stage) -> Value | None:
    status = cycle.word("output", "validation_status")
    if status == "early-exit" and chain.node:
        return cycle.scalar("input", "claim") or chain.node.scalar("inputs", "claim")
    return None if status == "refuted" else cycle.scalar("output", "final_claim")


class _Inventory(NamedTuple):
    """The assumptions that an AS surfaced."""

    stage: Stage
    by_id: dict[str, Node]
    is_complete: bool  # Each has an id.


def _inventories(chain: Chain) -> dict[Stage, _Inventory]:
    found = {}
    for stage in chain.analyses:
        if stage.name == "AS":
            entries = stage.node.entries("output", "unified_inventory") if stage.node else []
            by_id = {entry.word("id"): entry for entry in entries if entry.word("id")}
            found[stage] = _Inventory(stage, by_id, bool(by_id) and all(_is_an_id(one.get("id")) for one in entries))
    return found


def _is_an_id(node: Node | None) -> bool:
    return node is not None and bool(node.text) and not node.is_null and not is_placeholder(node)


def _lacks_basis(assumption: Node) -> bool:
    return assumption.word("epistemic_status").lower() in _WITHOUT_BASIS


def _merges(chain: Chain) -> Iterator[tuple[_Inventory, Node]]:
    """Each merge whose gaps can be read, with the inventory that it draws on."""
    inventories = _inventories(chain)
    inventory: _Inventory | None = None
    for stage in chain.stages:
        inventory = next(filter(None, map(inventories.get, stage.analyses)), inventory)
        merge, gaps = stage.get(MERGE), stage.get(MERGE, "coverage_gaps")
        is_legible = gaps is None or gaps.is_null or (gaps.shape is Shape.LIST and all(map(_is_an_id, gaps.items)))
        if inventory and inventory.by_id and merge and merge.pairs and is_legible:
            yield inventory, merge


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
    inventories = _inventories(chain)
    forecast_ids: set[str] = set()
    for surfacing, forecast in _forecasts(chain, "AS"):
        if given := forecast.get("input"):
            ids = [entry.get("id") or entry for entry in given.entries("assumptions")]
            names = [node.value for node in ids if _is_an_id(node)]
            forecast_ids |= {name.text for name in names}
            yield from _not_with_basis(names, inventories[surfacing])
            yield from _structure_in(given)
    yield from _left_out(chain, forecast_ids)


def _left_out(chain: Chain, forecast_ids: set[str]) -> Iterator[Finding]:
    """Each assumption is reported once, for the first merge that omits it."""
    owed: dict[Stage, set[str]] = {}
    for inventory, merge in _merges(chain):
        if inventory.stage not in owed:
            baseless = {name for name, entry in inventory.by_id.items() if _lacks_basis(entry)}
            owed[inventory.stage] = baseless - forecast_ids
        omitted = owed[inventory.stage] - {gap.text for gap in merge.entries("coverage_gaps")}
        owed[inventory.stage] -= omitted
        for name in omitted:
            message = f'"{excerpt(name)}" has no basis, and the merge leaves it out. List it under coverage_gaps.'
            written = inventory.by_id[name].lookup["id"].value.value
            yield Finding(written.span, message, related=[Related(first_line(merge), "The merge")])


def _not_with_basis(names: list[Value], inventory: _Inventory) -> Iterator[Finding]:
    for name, span in names:
        known = inventory.by_id.get(name)
        if known and _lacks_basis(known):
            problem = f'"{excerpt(name)}" is {known.word("epistemic_status").lower()}, so it cannot be forecast.'
            related = [Related(first_line(known), "The assumption")]
            yield Finding(span, f"{problem} List it under coverage_gaps instead.", related=related)
        elif known is None and inventory.is_complete:
            message = f'"{excerpt(name)}" is not in the inventory. Forecast only with-basis assumptions from it.'
            yield Finding(span, message, related=[Related(inventory.stage.span, "The inventory")])


def _structure_in(given: Node) -> Iterator[Finding]:
    for holder in (given, *given.entries("assumptions")):
        for key in holder.lookup:
            if any(part in name_key(key) for part in ("structural", "dependencygraph")):
                message = f'"{excerpt(key)}" says what rests on an assumption, not what it causes. Keep it from DF.'
                yield Finding(holder.key_span(key), message)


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
    for inventory, merge in _merges(chain):
        gaps = [gap.text for gap in merge.entries("coverage_gaps") if gap.text in inventory.by_id]
        scores = {gap: first_number(inventory.by_id[gap].word("structural_importance")) for gap in gaps}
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
        yield Finding(merge.key_span("coverage_gaps"), message)


def _untied(ties: list[list[str]], merge: Node) -> list[list[str]]:
    """The gaps of equal importance that no tie group holds together."""
    groups_of: dict[str, list[set[str]]] = defaultdict(list)
    for group in merge.entries("tie_groups"):
        members = {gap.text for gap in group.items}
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
            status = earlier.scalar("output", "convergence_status")
            if later and status and status.text.lower() == "refinement-needed":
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
    declared = chain.node and (chain.node.scalar("validation_tier") or chain.node.scalar("inputs", "validation_tier"))
    if not declared or declared.text.lower() != "fallback":
        return
    for stage in chain.analyses:
        output, tier = stage.get("output"), stage.word("output", "validation_tier")
        if stage.node and output and output.pairs and tier in ("", "full"):
            message = "The chain ran at the Fallback tier, and this output does not say so. Set its validation_tier."
            yield Finding(stage.node.key_span("output"), message, related=[Related(declared.span, "The chain's tier")])
