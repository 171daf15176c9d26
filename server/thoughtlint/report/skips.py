"""Who skips what: agents, models and weeks against each protocol's phases."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from thoughtlint.report.model import RunReview, runs_by
from thoughtlint.text.tuples import NamedTuple

_LATEST_WEEKS = 8


class Cell(NamedTuple):
    """Numbers of runs."""

    present: int
    missing: int
    skipped: int  # With a notice.
    not_owed: int

    @property
    def owed(self) -> int:
        return self.present + self.missing + self.skipped

    @property
    def has_gaps(self) -> bool:
        return bool(self.missing or self.skipped)


class Row(NamedTuple):
    name: str  # Nothing, for the runs that give none. A week is the date of its Monday.
    runs: int
    cells: dict[str, Cell]  # By phase.
    with_missing: int  # The runs that lack any phase.
    with_skipped: int

    @property
    def has_gaps(self) -> bool:
        return bool(self.with_missing or self.with_skipped)

    def title(self, kind: str) -> str:
        return f"{kind} {self.name}" if self.name else f"no {kind} named"


class Grid(NamedTuple):
    protocol: str
    phases: list[str]
    total: Row
    agents: list[Row]
    models: list[Row]  # Empty where no run names a model.
    weeks: list[Row]  # The earliest first. Only the runs that have a date.

    @property
    def authors(self) -> dict[str, list[Row]]:
        """By what they are rows of."""
        return {"agent": self.agents, "model": self.models}


def tally_in_words(cell: Cell) -> str:
    parts = ((cell.missing, "missing"), (cell.skipped, "skipped with a notice"))
    told = ", ".join(f"{count} of {cell.owed} {what}" for count, what in parts if count)
    return told or ("present" if cell.owed else "not owed")


def trend_in_words(grid: Grid) -> str:
    weeks = ", ".join(f"{week.name}: {week.with_missing} of {week.runs}" for week in grid.weeks[-_LATEST_WEEKS:])
    return f"runs that lack a phase, by week: {weeks}" if len(grid.weeks) > 1 else ""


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
    groups = runs_by(runs, key)
    return ((name, groups[name]) for name in sorted(groups, key=lambda name: (not name, name)))


def _row(name: str, runs: list[RunReview], phases: list[str]) -> Row:
    counts = Counter(pair for run in runs for pair in run.phases.items())
    states = Counter(state for run in runs for state in set(run.phases.values()))

    def cell(phase: str) -> Cell:
        owed = (counts[phase, "present"], counts[phase, "missing"], counts[phase, "skipped"])
        return Cell(*owed, len(runs) - sum(owed))

    return Row(name, len(runs), {phase: cell(phase) for phase in phases}, states["missing"], states["skipped"])
