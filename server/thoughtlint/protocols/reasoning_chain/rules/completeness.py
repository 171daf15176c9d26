"""Reasoning chains: each stage that had to run is there, and says something."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from thoughtlint.model.findings import Finding, Fix, Related
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.rules.claims import STATUSES
from thoughtlint.protocols.reasoning_chain.rules.sequence import every_stage, fed_by, ran
from thoughtlint.protocols.reasoning_chain.rules.shape import absent_from_report
from thoughtlint.protocols.reasoning_chain.stages import ANALYSIS, GATE, PARALLEL, Stage
from thoughtlint.protocols.reasoning_chain.writers import NewStage
from thoughtlint.rules.base import also
from thoughtlint.rules.fields import field_missing, phase_empty, placeholder_finding, placeholder_left
from thoughtlint.rules.structure import phase_skipped, run_unfinished
from thoughtlint.settings.model import Level
from thoughtlint.text.words import listed


def _title(chain: Chain, sign: str) -> str:
    """`gate routing` gives "the routing gate"."""
    analyses = numbers_of(chain.grammar).analyses
    if sign[:1].isupper():
        return listed([analyses.get(name, name) for name in sign.split(" + ")])
    return " ".join(["the", *reversed(sign.split())])


def _inserting(chain: Chain, stages: list[NewStage]) -> tuple[str, Fix]:
    titles = listed([_title(chain, stage.sign) for stage in stages])
    return titles, Fix(f"Insert {titles}", partial(chain.writer.insert_stages, stages))


def _may_be_refuted(chain: Chain) -> bool:
    """An AC with no status that we know has its own finding, or tells of it in prose."""
    cycles = [stage for stage in chain.analyses if stage.name == "AC"]
    stood = (status for status in STATUSES if status != "refuted")
    return bool(cycles) and not any(map(cycles[-1].output.has_status, stood))


def _last_heading(chain: Chain) -> Stage:
    last = chain.stages[-1]
    return last.branches[-1] if last.branches else last


@also(phase_skipped)
def stage_skipped(chain: Chain) -> Iterator[Finding]:
    if not chain.is_report or chain.name is None or chain.registered is None:
        return
    absent = (stage for stage in absent_from_report(chain) or () if stage.place < len(chain.stages))
    owed = (stage for stage in absent if stage.sign != "DF" or not _may_be_refuted(chain))
    for place, stages in groupby(owed, lambda stage: stage.place):
        titles, fix = _inserting(chain, list(stages))
        following = chain.stages[place]
        heading = following.branches[0] if following.branches else following
        yield Finding(heading.span, f"{chain.name.text} needs {titles} before this stage. Add what is missing.", [fix])


@also(phase_skipped)
def stage_not_run(chain: Chain) -> Iterator[Finding]:
    """Only a refutation excuses a stage. An empty input does not."""
    shape = " ".join(chain.registered.stages).split() if chain.registered else []
    is_routed = any(stage.kind == GATE and stage.name == "routing" and ran(stage) for stage in chain.stages)
    done = {stage.name for stage in chain.analyses if not stage.is_skipped}
    for stage in every_stage(chain):
        if not stage.is_skipped or stage.name in done:
            continue
        if (stage.name == "DF" or stage.kind == GATE) and _may_be_refuted(chain):
            continue
        is_owed = stage.name in shape if stage.kind == ANALYSIS else stage.kind == GATE and GATE in shape
        if is_owed or (stage.name == "DF" and is_routed):
            message = f"This says that {_title(chain, stage.sign)} was not run, and the chain needs it. Run it."
            yield Finding(stage.span, message)


@also(run_unfinished)
def chain_unfinished(chain: Chain) -> Iterator[Finding]:
    if not chain.is_report or not chain.stages:
        return
    end = len(chain.stages)
    remaining = [stage for stage in absent_from_report(chain) or () if stage.place == end]
    if chain.registered is None and _stops_at_an_early_exit(chain):
        remaining = [NewStage(end, "DF")]
    is_begun = any(stage.placeholders or stage.is_empty for stage in chain.analyses if stage.name == "AC")
    if remaining and (is_begun or not _may_be_refuted(chain)):
        titles, fix = _inserting(chain, remaining)
        message = f"The chain stops here, and only a refuted claim ends it early. Add {titles}."
        yield Finding(_last_heading(chain).span, message, [fix])


def _stops_at_an_early_exit(chain: Chain) -> bool:
    last = chain.stages[-1]
    fed = fed_by(chain, "AC") if last.stops else ()
    return any(stage is last and cycle.output.has_status("early-exit") for cycle, stage in fed)


@also(phase_empty)
def stage_empty(chain: Chain) -> Iterator[Finding]:
    for stage in every_stage(chain):
        if stage.is_empty and stage.kind != PARALLEL and not stage.is_skipped:
            yield Finding(stage.span, f"Nothing stands under {_title(chain, stage.sign)}. Write what it found.")


@also(placeholder_left)
def stage_placeholder(chain: Chain) -> Iterator[Finding]:
    left = [*chain.placeholders, *(found for stage in every_stage(chain) for found in stage.placeholders)]
    placeholders = {found.span.start: found for found in left}
    return map(placeholder_finding, placeholders.values())


@also(field_missing)
def status_missing(chain: Chain) -> Iterator[Finding]:
    for stage in chain.analyses if chain.is_report else ():
        is_told = stage.output.validation_status or stage.output.tells_status or stage.placeholders
        if stage.name == "AC" and ran(stage) and not is_told:
            message = f'AC does not say how it ended. Add "Validation status:" with {listed(STATUSES, "or")}.'
            yield Finding(stage.span, message, [Fix("Insert the status", partial(chain.writer.add_status, stage))])


@also(field_missing)
def grounds_missing(chain: Chain) -> Iterator[Finding]:
    for stage in chain.analyses:
        status = stage.output.validation_status
        if status is None or stage.placeholders or not ran(stage):
            continue
        if stage.lacks_cycle and status.text in ("validated", "modified", "refuted"):
            message = f"AC says {status.text}, and shows no cycle. Add each counter-claim and its response."
            yield Finding(stage.span, message, level=Level.WARNING)
        elif stage.lacks_revision and status.text == "modified":
            message = (
                'AC says modified, and gives no revised claim. Add "Final claim:" with the claim as it now stands.'
            )
            yield Finding(status.span, message, level=Level.WARNING)


@also(field_missing)
def output_missing(chain: Chain) -> Iterator[Finding]:
    """A record may stop at any stage, but none gives an output before those that feed it."""
    if chain.is_report:
        return
    witness: Stage | None = None
    for stage in reversed(chain.stages):
        for analysis in stage.analyses if witness else ():
            if witness and analysis.name and analysis.output.span is None:
                message = f"{analysis.name} has no output, though a later stage has. Record what it gave under output."
                yield Finding(analysis.span, message, related=[Related(witness.span, "The later stage")])
        witness = next((analysis for analysis in stage.analyses if not analysis.output.is_blank), witness)
