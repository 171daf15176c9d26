"""Which stage feeds which."""

from collections.abc import Iterator

from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.stages import ANALYSIS, Merge, Stage


def ran(stage: Stage) -> bool:
    """Its heading alone does not show that."""
    return not stage.is_skipped and not stage.is_empty


def every_stage(chain: Chain) -> list[Stage]:
    return [*chain.stages, *(branch for outer in chain.stages for branch in outer.branches)]


def fed_by(chain: Chain, name: str) -> Iterator[tuple[Stage, Stage]]:
    """Each stage that ran, after the latest analysis of this name before it. One in parallel is not before it."""
    latest: Stage | None = None
    for stage in chain.stages:
        if latest:
            yield from ((latest, later) for later in stage.branches or [stage] if ran(later))
        latest = next((analysis for analysis in stage.analyses if analysis.name == name and ran(analysis)), latest)


def forecasts(chain: Chain, of: str) -> Iterator[tuple[Stage, Stage]]:
    """Each DF, after the analysis that feeds it. A report has to write parallel stages one after the other."""
    if chain.is_report and chain.registered and f"{of} + DF" in chain.registered.stages:
        return
    yield from (
        (earlier, later) for earlier, later in fed_by(chain, of) if later.kind == ANALYSIS and later.name == "DF"
    )


def merges(chain: Chain) -> Iterator[tuple[Stage, Merge]]:
    """Each merge, after the AS whose inventory it draws on."""
    return ((surfacing, stage.merge) for surfacing, stage in fed_by(chain, "AS") if stage.merge)
