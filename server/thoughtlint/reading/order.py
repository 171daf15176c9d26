"""The way that a run took through its grammar: what it skipped, misplaced, repeated and has yet to reach."""

from collections import defaultdict, deque
from functools import cache
from itertools import pairwise

from thoughtlint.grammar.model import UNKNOWN, Grammar, PhaseSpec
from thoughtlint.model.run import DuePhase, Duplicate, Gap, Misplaced, Phase, PhaseOrder, Run

# Dropping a phase costs 1. Going round a loop past a phase or two costs less, and past more it costs more, so that
# two phases that changed places are not read as two broken rounds.
_SHORT_CUT, _LONG_CUT, _LONG_CUT_SKIPS = 0.6, 1.2, 3


def trace_order(run: Run) -> PhaseOrder:
    order = PhaseOrder()
    if not run.grammar.ordered:
        owed = sorted(
            (spec for spec in run.required if spec.name not in run.distinct_names), key=lambda spec: spec.position
        )
        order.remaining = [DuePhase(spec) for spec in owed]
        return order
    aside = set(run.set_aside)
    places = {phase: at for at, phase in enumerate(run.phases)}
    owed_before: dict[Phase | None, list[DuePhase]] = {}
    sequences = {"", *(phase.spec.sequence for phase in run.phases), *(spec.sequence for spec in run.required)}
    for sequence in sorted(sequences, reverse=True):
        phases = [p for p in run.phases if p.spec.sequence == sequence and p.spec is not UNKNOWN and p not in aside]
        for before, lacking in _Walk(run, sequence, order, places).follow(phases):
            owed_before.setdefault(before, []).extend(lacking)
    _owe_for_each(run, order, owed_before)
    _order_for_each(run, order)
    for before, lacking in owed_before.items():
        if lacking := _less_stand_ins(run, order, lacking, places[before] if before else len(run.phases)):
            if before:
                order.gaps.append(Gap(lacking, before))
            else:
                order.remaining = lacking
    return order


class _Walk:
    def __init__(self, run: Run, sequence: str, order: PhaseOrder, places: dict[Phase, int]) -> None:
        self.run = run
        self.places = places
        self.grammar: Grammar = run.grammar
        self.sequence = sequence
        self.order = order
        self.owed = [spec for spec in run.grammar.sequence(sequence) if spec in run.required]

    def skipped(
        self, last: PhaseSpec | None, then: PhaseSpec | None, *, leaves: bool = False
    ) -> list[PhaseSpec] | None:
        """What is passed over on the way from one phase to the next, or None where there is no such way."""
        low, high = last.position if last else -1, then.position if then else len(self.grammar.phases)
        loop = self.grammar.loop_of(last) if last else None
        if low < high:
            left = loop.phases if loop and then not in loop.phases and (leaves or last in loop.exits) else ()
            return [spec for spec in self.owed if low < spec.position < high and spec not in left]
        if last and then and ((last is then and last.repeats) or (last.for_each and then.for_each)):
            return []
        if loop and then in loop.phases:
            inside = [spec for spec in self.owed if spec in loop.phases]
            return [spec for spec in inside if spec.position > low] + [spec for spec in inside if spec.position < high]
        return None

    def follow(self, phases: list[Phase]) -> list[tuple[Phase | None, list[DuePhase]]]:
        if [phase.spec for phase in phases] == self.owed:
            return []
        kept = self._longest_in_order(phases)
        strays: dict[PhaseSpec, deque[Phase]] = defaultdict(deque)
        for phase in sorted(set(phases).difference(kept), key=self.places.__getitem__):
            strays[phase.spec].append(phase)
        owed = []
        ends: list[Phase | None] = [None, *kept, None]
        finished = any(phase.ends_run for phase in kept[-2:])
        for last, then in pairwise(ends):
            if then is None and finished:
                continue
            way = (last.spec if last else None, then.spec if then else None)
            specs = self.skipped(*way, leaves=last is not None and last.ends_run) or []
            lacking = []
            for spec in specs:
                if strays[spec]:
                    self.order.misplaced.append(Misplaced(strays[spec].popleft(), then or self._after(last)))
                else:
                    lacking.append(DuePhase(spec))
            if lacking:
                owed.append((then or self._after(last), lacking))
        self._explain([stray for waiting in strays.values() for stray in waiting], kept)
        return owed

    def _after(self, last: Phase | None) -> Phase | None:
        """What follows the end of a side sequence that stands inside the main one."""
        if not self.sequence or last is None:
            return None
        later = (self.run.phases[at] for at in range(self.places[last] + 1, len(self.run.phases)))
        return next((p for p in later if p.spec.sequence != self.sequence and p.spec is not UNKNOWN), None)

    def _explain(self, strays: list[Phase], kept: list[Phase]) -> None:
        """Each stray that fills no gap is a duplicate, or else belongs before the first phase that comes later."""
        firsts = {phase.spec: phase for phase in reversed(kept)}
        in_order = sorted(firsts.values(), key=self.places.__getitem__)
        for stray in strays:
            twin = self._neighbouring_twin(stray) if self.grammar.loop_of(stray.spec) else firsts.get(stray.spec)
            if twin and not stray.spec.repeats and not stray.spec.for_each:
                first, second = sorted((twin, stray), key=self.places.__getitem__)
                self.order.duplicates.append(Duplicate(second, first))
            else:
                later = next((phase for phase in in_order if phase.spec.position > stray.spec.position), None)
                self.order.misplaced.append(Misplaced(stray, later))

    def _neighbouring_twin(self, phase: Phase) -> Phase | None:
        at = self.places[phase]
        neighbours = self.run.phases[max(at - 1, 0) : at + 2]
        return next((other for other in neighbours if other is not phase and other.spec is phase.spec), None)

    def _cost(self, last: PhaseSpec, then: PhaseSpec) -> float | None:
        if (skipped := self.skipped(last, then)) is None:
            return None
        if not skipped or then.position > last.position:
            return 0
        return _SHORT_CUT if len(skipped) < _LONG_CUT_SKIPS else _LONG_CUT

    def _longest_in_order(self, phases: list[Phase]) -> list[Phase]:
        """On a tie, the earlier phases are kept."""
        cost = cache(self._cost)
        if all(cost(last.spec, then.spec) == 0 for last, then in pairwise(phases)):
            return phases
        # From the end backwards: for each kind of phase, the best score that starts at one, and minus its place.
        best: dict[PhaseSpec, tuple[float, int]] = {}
        onward: list[int | None] = [None] * len(phases)
        for at in reversed(range(len(phases))):
            spec = phases[at].spec
            ways = [
                (round(score - price, 1), place)
                for then, (score, place) in best.items()
                if (price := cost(spec, then)) is not None and score > price
            ]
            score, place = max(ways, default=(0, 0))
            onward[at] = -place if ways else None
            best[spec] = max(best.get(spec, (0, 0)), (round(score + 1, 1), -at))
        kept = []
        step: int | None = -max(best.values())[1]
        while step is not None:
            kept.append(phases[step])
            step = onward[step]
        return kept


def _order_for_each(run: Run, order: PhaseOrder) -> None:
    """Items may come in any order, but each one's phases may not: no step is validated before it is worked out."""
    misplaced = {phase for phase, _ in order.misplaced}
    openers: dict[tuple[str, ...], Phase] = {}
    seen: set[tuple[PhaseSpec, str]] = set()
    for phase in run.phases:
        if not phase.spec.for_each or not phase.numbers or phase in misplaced:
            continue
        opener = openers.setdefault(phase.numbers, phase)
        if opener.spec.position > phase.spec.position and (phase.spec, phase.numbers[0]) not in seen:
            order.misplaced.append(Misplaced(phase, opener))
        seen.update((phase.spec, number) for number in phase.numbers)


def _owe_for_each(run: Run, order: PhaseOrder, owed_before: dict[Phase | None, list[DuePhase]]) -> None:
    """Phases that come once for each item of a list are owed by item."""
    specs = [spec for spec in run.grammar.phases.values() if spec.for_each]
    if not specs:
        return
    source = next((phase.lists[specs[0].for_each] for phase in run.phases if specs[0].for_each in phase.lists), None)
    written = [phase for phase in run.phases if phase.spec.for_each]
    if source is None or not source.sure or not all(phase.numbers for phase in written):
        return
    others = dict(owed_before)
    owed_before.clear()
    done = {(phase.spec, number) for phase in written for number in phase.numbers}
    begun = {phase.spec for phase in written}
    places = {item.numbers[0]: at for at, item in enumerate(source.items) if item.numbers}
    ranked = sorted(written, key=lambda phase: (places.get(phase.numbers[0], -1), phase.spec.position))
    ranks = [(places.get(phase.numbers[0], -1), phase.spec.position) for phase in ranked]
    closing = next((phase for phase in run.phases if phase.spec.position > specs[-1].position), None)
    passed = 0
    for number, at in places.items():
        owed = [spec for spec in specs if (spec, number) not in done]
        owed = [spec for spec in owed if spec in run.required or (spec.cover_rule and spec in begun)]
        if not owed:
            continue
        while passed < len(ranks) and ranks[passed] < (at, owed[0].position):
            passed += 1
        before = ranked[passed] if passed < len(ranks) else closing
        lacking = [DuePhase(spec, source.items[at]) for spec in owed]
        if owed[0].cover_rule and owed[0] in begun and (before or run.is_data):
            order.uncovered.append(Gap(lacking, before or run.phases[-1]))
        else:
            owed_before.setdefault(before, []).extend(lacking)
    for before, lacking in others.items():
        early = [due for due in lacking if due.spec.position < specs[0].position]
        late = [due for due in lacking if due.spec.position > specs[-1].position]
        owed_before[before] = [*early, *owed_before.get(before, ()), *late]


def _less_stand_ins(run: Run, order: PhaseOrder, lacking: list[DuePhase], end: int) -> list[DuePhase]:
    """A phase with a wrong name or none, standing in a gap, is one cause with that gap."""
    start = end
    while start and run.phases[start - 1].spec is UNKNOWN:
        start -= 1
    order.stand_ins.update(zip(run.phases[start:end], (due.spec for due in lacking), strict=False))
    return lacking[end - start :]
