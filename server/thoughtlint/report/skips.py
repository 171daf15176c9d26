"""Who skips what: agents, models and weeks against each protocol's phases."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from thoughtlint.report.model import RunReview
from thoughtlint.text.tuples import NamedTuple


class Cell(NamedTuple):
    """Numbers of runs."""

    present: int
    missing: int
    skipped: int  # With a notice.
    not_owed: int

    @property
    def owed(self) -> int:
        return self.present + self.missing + self.skipped


class Row(NamedTuple):
    name: str  # Nothing, for the runs that give none. A week is the date of its Monday.
    runs: int
    cells: dict[str, Cell]  # By phase.
    with_missing: int  # The runs that lack any phase.
    with_skipped: int


class Grid(NamedTuple):
    protocol: str
    phases: list[str]
    total: Row
    agents: list[Row]
    models: list[Row]  # Empty where no run names a model.
    weeks: list[Row]  # The earliest first. Only the runs that have a date.


def grids_of(runs: Iterable[RunReview]) -> list[Grid]:
    """One for each protocol whose runs have phases."""
    protocols = _groups((run for run in runs if run.phases), lambda run: run.protocol)
    return [_grid(protocol, own) for protocol, own in protocols]


def _grid(protocol: str, runs: list[RunReview]) -> Grid:
    phases = _merged(dict.fromkeys(tuple(run.phases) for run in runs))

    def rows(key: Callable[[RunReview], str]) -> list[Row]:
        return [_row(name, own, phases) for name, own in _groups(runs, key)]

    models, weeks = rows(lambda run: run.origin.model), rows(lambda run: run.origin.week)
    return Grid(
        protocol,
        phases,
        total=_row("", runs, phases),
        agents=rows(lambda run: run.agent),
        models=models if models[0].name else [],
        weeks=[week for week in weeks if week.name],
    )


def _merged(orders: Iterable[tuple[str, ...]]) -> list[str]:
    """Each phase goes just before the first of its followers that already has a place."""
    merged: list[str] = []
    for order in sorted(orders, key=len, reverse=True):
        place = len(merged)
        for name in reversed(order):
            if name not in merged:
                merged.insert(place, name)
            place = merged.index(name)
    return merged


def _groups(runs: Iterable[RunReview], key: Callable[[RunReview], str]) -> Iterator[tuple[str, list[RunReview]]]:
    """By name, and the nameless last."""
    groups: dict[str, list[RunReview]] = {}
    for run in runs:
        groups.setdefault(key(run), []).append(run)
    return ((name, groups[name]) for name in sorted(groups, key=lambda name: (not name, name)))


def _row(name: str, runs: list[RunReview], phases: list[str]) -> Row:
    counts = Counter(pair for run in runs for pair in run.phases.items())
    states = Counter(state for run in runs for state in set(run.phases.values()))

    def cell(phase: str) -> Cell:
        owed = (counts[phase, "present"], counts[phase, "missing"], counts[phase, "skipped"])
        return Cell(*owed, len(runs) - sum(owed))

    return Row(name, len(runs), {phase: cell(phase) for phase in phases}, states["missing"], states["skipped"])
