"""Which parts the documents share, how they are marked, and in what order they come."""

from collections import Counter
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import compress, groupby, pairwise
from typing import Any

from thoughtlint.authoring.inference.example import Example, Part
from thoughtlint.text.slips import near_miss
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key, stems

MOST_PHASES = 100
_LONGEST_NAME = 200  # As in a grammar file.


class Shared:
    """One phase to be, and where each document has it."""

    def __init__(self, documents: int) -> None:
        self.parts: list[list[Part]] = [[] for _ in range(documents)]

    @property
    def every(self) -> list[Part]:
        return [part for parts in self.parts for part in parts]

    @property
    def spellings(self) -> list[str]:
        """The commonest first."""
        distinct: dict[str, str] = {}
        for name, _ in Counter(part.name for part in self.every).most_common():
            distinct.setdefault(name_key(name), name)
        return list(distinct.values())

    @property
    def name(self) -> str:
        return self.spellings[0]

    @property
    def documents(self) -> int:
        return sum(map(bool, self.parts))


class Outline(NamedTuple):
    marking: dict[str, Any]  # The grammar's `marker` and `block`.
    phases: list[Shared]
    courses: list[list[Shared]]  # The phases of each document, as they come.
    in_order: bool = True


def find_outline(specimens: Sequence[Example]) -> Outline | None:
    """Blocks are the most deliberate marking, then headings, then labels."""
    blocks = [list(example.in_blocks()) for example in specimens]
    markings: list[tuple[dict[str, Any], list[list[Part]]]] = []
    for (name, label), _ in Counter(words for found in blocks for words, _ in found).most_common(1):
        parts = [[part for words, part in found if words == (name, label)] for found in blocks]
        markings.append(({"marker": "block", "block": {"name": name, "label": label}}, parts))
    markings.append(({"marker": "heading"}, _sections(specimens)))
    markings.append(({"marker": "label"}, [example.under_labels() for example in specimens]))
    outlines = (_outline(marking, parts) for marking, parts in markings)
    return next(filter(_has_two_in_common, outlines), None)


def _has_two_in_common(outline: Outline) -> bool:
    return sum(phase.documents == len(outline.courses) for phase in outline.phases) > 1


def _sections(specimens: Sequence[Example]) -> list[list[Part]]:
    """Of each document, the highest level that has two headings which the others have too."""
    levels = [[example.under_headings(level) for level in range(1, 7)] for example in specimens]
    seen = Counter(key for own in levels for key in {name_key(part.name) for parts in own for part in parts})
    wholes = Counter(key for own in levels for key in {name_key(part.whole) for parts in own for part in parts})

    def phases_among(own: list[list[Part]]) -> list[Part]:
        for parts in own:
            named = [_named(part, wholes[name_key(part.whole)] == len(specimens)) for part in parts]
            is_shared = [seen[name_key(part.name)] * 2 > len(specimens) for part in parts]
            if len({name_key(part.name) for part in compress(named, is_shared)}) > 1:
                return named
        return []

    return list(map(phases_among, levels))


def _named(part: Part, in_all: bool) -> Part:
    """`Step 1: Gather` is a name if every document has it, and `Attempt 2: restart` is one attempt of several."""
    has_words = len(name_key(part.whole).strip("0123456789")) > len(name_key(part.name))
    return part._replace(name=part.whole, numbered=False) if in_all and part.numbered and has_words else part


def _outline(marking: dict[str, Any], documents: list[list[Part]]) -> Outline:
    by_key: dict[str, Shared] = {}
    for at, parts in enumerate(documents):
        for part in parts:
            key = name_key(part.name)
            if len(part.name) <= _LONGEST_NAME and (key in by_key or len(by_key) < 5 * MOST_PHASES):
                by_key.setdefault(key, Shared(len(documents))).parts[at].append(part)
    _join_variants(by_key)
    kept = [phase for phase in dict.fromkeys(by_key.values()) if phase.documents >= min(len(documents), 2)]
    kept = kept[:MOST_PHASES]
    courses = [[phase for part in parts if (phase := by_key.get(name_key(part.name))) in kept] for parts in documents]
    order = _order(kept, courses)
    return Outline(marking, order or kept, courses, order is not None)


def _join_variants(by_key: dict[str, Shared]) -> None:
    """`Root cause` in one document and `Root causes` or `Root cause analysis` in another are one phase."""
    keys = sorted(by_key, key=lambda key: -by_key[key].documents)
    names = {key: by_key[key].name for key in keys}
    roots = {key: stems(name) for key, name in names.items()}
    for at, key in enumerate(keys):
        for earlier in keys[:at]:
            phase, variant = by_key[earlier], by_key[key]
            if any(own and other for own, other in zip(phase.parts, variant.parts, strict=True)):
                continue
            fewer, more = sorted((roots[key], roots[earlier]), key=len)
            if (fewer and fewer <= more and len(more) <= len(fewer) + 1) or near_miss(key, [earlier], most=1):
                phase.parts = [own or other for own, other in zip(phase.parts, variant.parts, strict=True)]
                by_key[key] = phase
                break


def _order(phases: list[Shared], courses: list[list[Shared]]) -> list[Shared] | None:
    """One order that every document keeps, if there is one."""
    sorter: TopologicalSorter[Shared] = TopologicalSorter(dict.fromkeys(phases, ()))
    for order in courses:
        for before, after in pairwise(dict.fromkeys(order)):
            sorter.add(after, before)
    try:
        return list(sorter.static_order())
    except CycleError:
        return None


def repeats(phase: Shared, outline: Outline) -> bool:
    return any(key is phase and len(list(run)) > 1 for order in outline.courses for key, run in groupby(order))


def loops(outline: Outline) -> list[tuple[Shared, Shared]]:
    """The stretches that some document goes round. Going back from the end to the start is a new run."""
    places = {phase: at for at, phase in enumerate(outline.phases)}
    steps = {(places[then], places[last]) for order in outline.courses for last, then in pairwise(order)}
    merged: list[list[int]] = []
    for first, last in sorted(step for step in steps if step[0] < step[1] and step != (0, len(places) - 1)):
        if merged and first <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], last)
        else:
            merged.append([first, last])
    return [(outline.phases[first], outline.phases[last]) for first, last in merged]
