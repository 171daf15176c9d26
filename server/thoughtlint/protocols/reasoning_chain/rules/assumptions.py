"""Reasoning chains: a report's assumptions. In a chain file, the schema says most of this."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Related
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.rules.flow import assumption_misrouted
from thoughtlint.protocols.reasoning_chain.rules.sequence import fed_by, forecasts, merges
from thoughtlint.protocols.reasoning_chain.stages import GATE, Assumption, Stage
from thoughtlint.rules.base import also
from thoughtlint.rules.fields import field_missing, value_invalid
from thoughtlint.rules.references import reference_invalid
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Value
from thoughtlint.text.words import excerpt, stems, words


def _gaps_of(stage: Stage) -> list[Value]:
    return [*stage.route.get("gaps", ()), *(stage.merge.gaps if stage.merge else ())]


def _ids_of(stage: Stage) -> list[Value]:
    return [*stage.input.assumptions, *stage.route.get("forecast", ()), *_gaps_of(stage)]


@also(reference_invalid)
def assumption_unknown(chain: Chain) -> Iterator[Finding]:
    seen = {name for stage in chain.analyses for name in stage.output.inventory.by_id}
    for surfacing, stage in fed_by(chain, "AS") if chain.is_report else ():
        for name, span in _ids_of(stage) if surfacing.output.inventory.is_complete else ():
            if name not in seen:
                seen.add(name)
                message = f'"{excerpt(name)}" is not in the inventory. Name an assumption that AS surfaced.'
                yield Finding(span, message, related=[Related(surfacing.span, "The inventory")])


@also(field_missing)
def epistemic_status_missing(chain: Chain) -> Iterator[Finding]:
    for stage in chain.analyses if chain.is_report else ():
        inventory = stage.output.inventory.by_id
        if stage.placeholders or not any(assumption.status for assumption in inventory.values()):
            continue
        for name, assumption in inventory.items():
            if not assumption.status:
                message = f'"{excerpt(name)}" has no epistemic status. Give with-basis, without-basis or ungrounded.'
                yield Finding(assumption.span, message)


@also(value_invalid)
def rated_without_basis(chain: Chain) -> Iterator[Finding]:
    for stage in chain.analyses if chain.is_report else ():
        for name, assumption in stage.output.inventory.by_id.items():
            if assumption.lacks_basis and assumption.rating:
                problem = f'"{excerpt(name)}" is {assumption.status}, so nothing supports a fragility rating.'
                yield Finding(assumption.rating.span, f"{problem} Give its structural importance instead.")


@also(value_invalid)
def importance_changed(chain: Chain) -> Iterator[Finding]:
    for surfacing, merge in merges(chain):
        for name, span in {gap.text: gap.span for gap in reversed(merge.gaps)}.items():
            known, score = surfacing.output.inventory.by_id.get(name), merge.scores.get(name)
            if known and known.importance is not None and score is not None and score != known.importance:
                problem = f'"{excerpt(name)}" has importance {score:g} here, and {known.importance:g} in the inventory.'
                yield Finding(span, f"{problem} Make them agree.", related=[Related(known.span, "The assumption")])


@also(assumption_misrouted)
def routed_against_status(chain: Chain) -> Iterator[Finding]:
    """Each is reported once. One that reaches DF with no basis is reported there."""
    reported = {name.text for _, forecast in forecasts(chain, "AS") for name in forecast.input.assumptions}
    grounded_gaps: set[str] = set()
    for surfacing, stage in fed_by(chain, "AS") if chain.is_report else ():
        by_id = surfacing.output.inventory.by_id
        for name, span in stage.route.get("forecast", ()):
            if (known := by_id.get(name)) and known.lacks_basis and name not in reported:
                reported.add(name)
                message = (
                    f'"{excerpt(name)}" is {known.status}, so it cannot be forecast. Route it to the coverage gaps.'
                )
                yield Finding(span, message, related=[Related(known.span, "The assumption")])
        for name, span in _gaps_of(stage):
            if (known := by_id.get(name)) and known.status == "with-basis" and name not in grounded_gaps:
                grounded_gaps.add(name)
                message = f'"{excerpt(name)}" has a basis, so it is no coverage gap. Route it to DF.'
                yield Finding(span, message, related=[Related(known.span, "The assumption")])


@also(assumption_misrouted)
def assumption_dropped(chain: Chain) -> Iterator[Finding]:
    """The gate sorts and never filters, and DF owes a forecast to each fragile assumption."""
    later: dict[Stage, list[Stage]] = {}
    for surfacing, stage in fed_by(chain, "AS") if chain.is_report else ():
        later.setdefault(surfacing, []).append(stage)
    for surfacing, stages in later.items():
        by_id = surfacing.output.inventory.by_id
        if any(stage.placeholders or any(name.text not in by_id for name in _ids_of(stage)) for stage in stages):
            continue  # The one that is missing may be the one that is misnamed.
        gaps = {name.text for stage in stages for name in _gaps_of(stage)}
        for stage in stages:
            named = {name.text for name in _ids_of(stage)}
            said = set(words(stage.text))
            absent = [one for name, one in by_id.items() if name not in named and not said.issuperset(words(name))]
            if finding := next(_dropped(stage, absent, gaps), None) if named else None:
                yield finding
                break


@also(assumption_misrouted)
def gaps_dismissed(chain: Chain) -> Iterator[Finding]:
    for stage in chain.stages:
        if stage.dismissal:
            message = "A coverage gap is an unknown risk, not a low one. Give it the weight of the forecast risks."
            yield Finding(stage.dismissal.span, message, level=Level.WARNING)


def _dropped(stage: Stage, absent: list[Assumption], gaps: set[str]) -> Iterator[Finding]:
    for one in absent:
        name, related = excerpt(one.id.text), [Related(one.span, "The assumption")]
        is_grounded = one.status == "with-basis" and one.id.text not in gaps
        side = "forecast" if is_grounded else "gaps"
        # One with no basis that the merge lacks as well is reported for that.
        is_owed = is_grounded or (one.lacks_basis and one.id.text in gaps)
        if stage.kind == GATE and is_owed and stage.route.get(side) and len(stage.route) > 1:
            message = f'The gate does not route "{name}". Send every assumption to DF or to the coverage gaps.'
            yield Finding(stage.span, message, related=related, level=Level.WARNING)
        elif stage.name == "DF" and is_grounded and one.rating and "high" in words(one.rating.text):
            message = f'"{name}" has a basis and is highly fragile, and DF leaves it out. Forecast it, by its ID.'
            may_be_paraphrased = not one.statement or stems(one.statement) & stems(stage.text)
            yield Finding(
                stage.span, message, related=related, level=Level.INFO if may_be_paraphrased else Level.WARNING
            )
