"""Keeps the phases and runs that an edit did not touch. Being the same objects, they keep their findings."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate
from operator import attrgetter

from thoughtlint.model.context import Context
from thoughtlint.model.header import Header
from thoughtlint.model.run import Phase, Run
from thoughtlint.reading.markdown.headers import lines_from
from thoughtlint.reading.stand_ins import outline_of
from thoughtlint.syntax.line import Line
from thoughtlint.syntax.markdown import Section
from thoughtlint.text.edit import shared_ends


def remembered(
    header: Header,
    stop: Header | None,
    sections: list[Section],
    read: Callable[[list[Line]], Phase],
    markers: object = None,
    *,
    reads_rest: bool = True,
) -> Phase:
    """The phase from `header` up to `stop`, read again only if its lines or its markers are others than before."""
    lines = lines_from(header, stop, sections)
    if header.phase is None or header.read_from != (lines, markers):
        is_kept = header.phase and not reads_rest and _takes_new_rest(header.phase, lines)
        header.phase, header.read_from = header.phase if is_kept else read(lines), (lines, markers)
    phase: Phase = header.phase
    return phase


def _takes_new_rest(phase: Phase, lines: list[Line]) -> bool:
    """Typing under a later heading leaves the phase as it was, and so its run, while the outline there stays."""
    passage = phase.passage
    if passage is None or not passage.rest:
        return False
    own = [passage.header.line, *passage.lines]
    old, new = passage.rest, lines[len(own) :]
    head, tail = shared_ends(old, new)
    if lines[: len(own)] != own or outline_of(old[head : len(old) - tail]) != outline_of(new[head : len(new) - tail]):
        return False
    passage.rest[:] = new
    return True


def first_from(headers: list[Header], place: int) -> int:
    """The index of the first header in the section of this number, or after it."""
    return bisect_left(headers, place, key=attrgetter("place"))


class KeptPhases:
    """One phase for each header, reaching up to the next."""

    def __init__(self) -> None:
        self._headers: list[Header] = []
        self._sections: list[Section] = []
        self._phases: list[Phase] = []

    def update(
        self, headers: list[Header], sections: list[Section], read: Callable[[Header, Header | None], Phase]
    ) -> list[Phase]:
        head, tail = (len(headers),) * 2 if headers == self._headers else shared_ends(self._headers, headers)
        sections_before, sections_after = shared_ends(self._sections, sections)
        start = max(min(head, first_from(headers, sections_before)) - 1, 0)
        stop = max(len(headers) - tail, first_from(headers, len(sections) - sections_after))
        fresh = map(read, headers[start:stop], [*headers[start + 1 : stop + 1], None])
        phases = self._phases.copy()
        phases[start : stop + len(phases) - len(headers)] = fresh
        self._headers, self._sections, self._phases = headers, sections, phases
        return phases


class KeptRuns:
    """The phases are split again from just before the change, until a run starts where an old one did."""

    def __init__(self, context: Context, lookahead: int) -> None:
        """`lookahead` is how many later phases may have a say in whether one starts a run."""
        self.context = context
        self._lookahead = lookahead
        self._phases: list[Phase] = []
        self._groups: list[list[Phase]] = []
        self._runs: list[Run] = []

    def update(
        self,
        phases: list[Phase],
        split: Callable[[list[Phase], Context], Iterator[list[Phase]]],
        make: Callable[[list[Phase], Context], Run],
    ) -> list[Run]:
        if phases == self._phases:
            return self._runs
        head, tail = shared_ends(self._phases, phases)
        starts, growth = list(accumulate(map(len, self._groups), initial=0)), len(phases) - len(self._phases)
        first, stop = max(bisect_right(starts, head - self._lookahead - 1) - 1, 0), len(self._groups)
        end, groups, runs = starts[first], [], []
        for at, group in enumerate(split(phases[end:], self.context), first):
            is_kept = at < len(self._groups) and self._groups[at] == group
            groups.append(group)
            runs.append(self._runs[at] if is_kept else make(group, self.context))
            end += len(group)
            following = bisect_left(starts, end - growth)
            if end >= len(phases) - tail and starts[following] == end - growth:
                stop = following
                break
        self._phases, self._groups[first:stop], self._runs[first:stop] = phases, groups, runs
        return self._runs
