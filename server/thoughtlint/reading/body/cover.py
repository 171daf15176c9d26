"""Which entry answers which item: sub-problems and their reasoning, hypotheses and their verdicts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from thoughtlint.grammar.model import ListSpec, PhaseSpec
from thoughtlint.reading.body.lists import entries_at, group_units, is_frame
from thoughtlint.reading.body.placeholders import TODO, has_placeholder
from thoughtlint.reading.body.titles import short_title as short_title
from thoughtlint.reading.body.titles import sign_after_title
from thoughtlint.reading.body.units import is_caption, numbers_in
from thoughtlint.reading.model import Form, Item, ItemList, Phase, Run
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import mentions, sentences, share, stems

_JOINT = lazy(r"[&+,/]|\b(?:and|plus|with|und|et|y|together)\b", re.I)
_ALL_AT_ONCE = (
    *("both", "neither", "none of", "the others", "the other", "the rest", "the remaining", "each of", "each one"),
    *("all of them", "all three", "all four", "all five", "all other*", "all hypothes*", "each hypothes*"),
    *("all are", "all were", "all hold", "all confirmed", "all rejected", "every hypothes*"),
)
_ANSWERS_TOO = ("also settles", "also covers", "also answers", "also resolves", "also handles", "also addresses")
_RUNNING_TEXT = (Form.PROSE, Form.LEAD, Form.BOLD)
# Shares of a title's words: to be the same title, to be spoken of in a text, and to stand in for its id.
_SAME_TITLE, _SPOKEN_OF, _RESTATED = 0.6, 0.5, 0.75
_OPENING = 40  # In characters.
# Beyond this, comparing every title with every entry costs more than it tells.
_MOST_TITLES = 200
_MOST_ANSWERS = 50  # Phases that answer one list.


class Coverage(NamedTuple):
    spec: ListSpec  # The list of entries.
    source: Phase
    answers: list[Phase]
    pairs: list[tuple[Item, Item]]  # Each item with its entry.
    missing: list[Item]
    by_count: bool  # Only a shortfall is known, and `missing` holds the likeliest items.


def _title_stems(item: Item) -> set[str]:
    return stems(short_title(item))


def trace_coverage(run: Run) -> Iterator[Coverage]:
    for answering, spec in run.grammar.lists.values():
        if not spec.covers:
            continue
        asking = run.grammar.lists[spec.covers][0]
        # Outside a loop, a later pass may restate the list and take up only what changed.
        settled: set[frozenset[str]] = set()
        for source, answers in _rounds(run, asking, answering):
            if (coverage := _cover(spec, source, answers)) is None:
                continue
            missing = [item for item in coverage.missing if frozenset(_title_stems(item)) not in settled]
            yield coverage._replace(missing=missing)
            if not run.grammar.loop_of(asking):
                settled.update(frozenset(_title_stems(item)) for item in source.items(spec.covers))


def _rounds(run: Run, asking: PhaseSpec, answering: PhaseSpec) -> list[tuple[Phase, list[Phase]]]:
    """Each phase that lists items, with those that answer it. A lone list is answered from anywhere in the run."""
    rounds: list[tuple[Phase, list[Phase]]] = []
    for phase in run.phases:
        if phase.spec is asking:
            rounds.append((phase, []))
        elif phase.spec is answering and rounds:
            rounds[-1][1].append(phase)
    return [(rounds[0][0], run.named(answering.name))] if len(rounds) == 1 else rounds


def _cover(spec: ListSpec, source: Phase, answers: list[Phase]) -> Coverage | None:
    asked = source.lists.get(spec.covers)
    readable = 0 < len(answers) <= _MOST_ANSWERS and all(_is_readable(phase, spec) for phase in answers)
    if not (asked and asked.sure and asked.items and readable):
        return None
    entries = answers[0].lists[spec.name].items
    if len(answers) == 1 and _repeat_titles(entries, asked.items):
        return Coverage(spec, source, answers, list(zip(asked.items, entries, strict=True)), [], False)
    matches = [_Match(asked, phase.lists[spec.name]) for phase in answers]
    gaps = [match.gap() for match in matches]
    everywhere = set(gaps[0].items).intersection(*(gap.items for gap in gaps))
    pairs = [pair for match in matches for pair in match.pairs.items()]
    missing = [item for item in gaps[0].items if item in everywhere]
    return Coverage(spec, source, answers, pairs, missing, gaps[0].by_count)


def _repeat_titles(entries: list[Item], items: list[Item]) -> bool:
    """The usual case, and what a template writes, which needs no weighing of words."""
    return len(entries) == len(items) and all(
        item.title and entry.title.startswith(item.title) for entry, item in zip(entries, items, strict=True)
    )


def _is_readable(phase: Phase, spec: ListSpec) -> bool:
    """Answers may stand in a code fence, which is not read."""
    return phase.judged and spec.name in phase.lists and bool(phase.lists[spec.name].items or not phase.holds_code)


class _Gap(NamedTuple):
    items: list[Item]
    by_count: bool = False


class _Match:
    """One list of items against one phase's answers."""

    def __init__(self, asked: ItemList, answers: ItemList) -> None:
        self.items, self.units, self.spec = asked.items, answers.units, answers.spec
        self.ids = {*asked.spec.ids, *(item.prefix for item in self.items if item.prefix)}
        self.text = "\n".join(unit.text for unit in self.units)
        self.prose = [unit for unit in self.units if unit.form in _RUNNING_TEXT and not is_caption(unit)]
        self.entries, self.pairs = self._likeliest_entries(answers)
        self.in_prose = self.entries is self.prose or not self.entries
        if self.entries and len(self.items) <= _MOST_TITLES:
            self._pair_odd_entries()

    def _likeliest_entries(self, answers: ItemList) -> tuple[list[Item], dict[Item, Item]]:
        """The way of writing entries that answers the most items, or else the one that has the most entries."""
        leads = entries_at(self.units, [at for at, u in enumerate(self.units) if u.form in (Form.LEAD, Form.BOLD)])
        groups = [self.units] if answers.node else [*group_units(self.units, self.spec, self.ids), leads]
        attempts = [(group, _pair(self.items, group, self.ids | _own_ids(group))) for group in groups]
        entries, pairs = max(attempts, key=lambda attempt: len(attempt[1]))
        if pairs and not (entries is leads and len(leads) < len(self.prose)):
            return entries, pairs
        return max([*groups, self.prose], key=len), {}

    def _pair_odd_entries(self) -> None:
        """An entry may be in another style than its neighbours, as one that a fix has added often is."""
        model = self.entries[0]
        styles, paired = (model.form, Form.BULLET), {entry.span for entry in self.pairs.values()}
        odd = [
            unit
            for unit in self.units
            if unit.span not in paired
            and (has_placeholder(unit.text) or (unit.form not in styles and unit.indent <= model.indent))
        ]
        left = [item for item in self.items if item not in self.pairs]
        if left and len(odd) <= _MOST_TITLES:
            self.pairs |= _by_title(left, odd, self.ids, least=1)
            self.pairs |= _by_number([item for item in left if item not in self.pairs], _with_id(odd, self.ids))

    def gap(self) -> _Gap:
        # `For sub-problem 2, …` opens an entry as surely as `2.` does.
        openings = [named_numbers(unit.text[:_OPENING], self.ids) for unit in self.prose]
        opened = {number for numbers in openings for number in numbers}
        asides = (sentence for sentence in sentences(self.text) if mentions(sentence, _ANSWERS_TOO))
        opened |= named_numbers("\n".join(asides), self.ids)
        left = [item for item in self.items if item not in self.pairs and opened.isdisjoint(item.numbers)]
        if not left or any(_is_placeholder(unit) for unit in self.prose):
            return _Gap([])
        if self.spec.mention and any(mentions(unit.text, _ALL_AT_ONCE) for unit in self.units if not unit.numbers):
            return _Gap([])
        if self.spec.mention or self.in_prose:
            named, written = named_numbers(self.text, self.ids), stems(self.text)
            left = [item for item in left if named.isdisjoint(item.numbers)]
            if named and (self.spec.mention or (len(openings) > 1 and all(openings))):
                return _Gap([item for item in left if share(stems(item.title), written) < _RESTATED])
        spare = self._spare_entries()
        if self.pairs and not spare and not self.in_prose:
            return _Gap(left)
        return _Gap(self._shortfall(left, len(spare)), by_count=True)

    def _spare_entries(self) -> list[Item]:
        """Those that could answer anything. One for `H7`, where there is no H7, is no answer to any other."""
        used, known = {entry.span for entry in self.pairs.values()}, {item.numbers for item in self.items}
        strays = {entry for entry in _with_id(self.entries, self.ids) if entry.numbers not in known}
        spare = [entry for entry in self.entries if entry.span not in used and entry not in strays]
        return [entry for entry in spare if not is_frame(entry)] if self.pairs else spare

    def _shortfall(self, left: list[Item], spare: int) -> list[Item]:
        """Nothing tells which entry is whose, so only the count does. Those whose words are absent are likeliest."""
        one_paragraph = self.in_prose and len(self.entries) < 2
        count = len(sentences(self.text)) if one_paragraph else spare
        written = stems(self.text)
        presence = {item: share(_title_stems(item), written) for item in left}
        likeliest = sorted(left, key=presence.__getitem__, reverse=True)[count:][::-1]
        if one_paragraph and self.spec.mention:
            return [item for item in likeliest if not presence[item]]
        if self.in_prose or not self.pairs:
            return [item for item in likeliest if presence[item] < _SPOKEN_OF]
        return likeliest


def _is_placeholder(unit: Item) -> bool:
    return has_placeholder(unit.text) and not stems(TODO.sub("", unit.text))


def _own_ids(entries: list[Item]) -> set[str]:
    """The prefix of entries that all go by one of their own, as `Re 1:` and `Re 2:` do."""
    prefixes = {entry.prefix for entry in entries}
    is_series = len(prefixes) == 1 and len({entry.numbers for entry in entries}) == len(entries) > 1
    return prefixes - {""} if is_series and not any(_title_ends_early(entry) for entry in entries) else set()


def _title_ends_early(entry: Item) -> bool:
    """Whether it has a title before its text, which says more than a number of its own does."""
    return sign_after_title(entry) in (":", "：", "—", "–", "")


def _with_id(entries: list[Item], ids: set[str]) -> list[Item]:
    known = {prefix.lower().removesuffix("s") for prefix in ids}
    return [entry for entry in entries if entry.prefix and entry.prefix.lower().removesuffix("s") in known]


def _pair(items: list[Item], entries: list[Item], ids: set[str]) -> dict[Item, Item]:
    """Titles go before plain numbers, since a list that lost an entry is often renumbered."""
    few = len(items) <= _MOST_TITLES and len(entries) <= _MOST_TITLES
    pairs = _by_title(items, entries, ids, _SAME_TITLE) if few else {}
    claimed, labelled = set(pairs.values()), _with_id(entries, ids)
    numbered = [*labelled, *(entry for entry in entries if not entry.prefix)]
    free = [entry for entry in numbered if entry not in claimed or len(entry.numbers) > 1]
    pairs = _by_number(items, free) | pairs
    heads = [(entry, _title_stems(entry)) for entry in labelled] if few else []
    for item in items:  # `SP2: caching and eviction` answers eviction too.
        title = _title_stems(item) if heads and item not in pairs else None
        if title and (entry := next((entry for entry, head in heads if title <= head), None)):
            pairs[item] = entry
    return pairs


def _by_number(items: list[Item], entries: list[Item]) -> dict[Item, Item]:
    entry_of = {number: entry for entry in reversed(entries) for number in entry.numbers}
    return {item: entry_of[number] for item in items for number in reversed(item.numbers) if number in entry_of}


def _by_title(items: list[Item], entries: list[Item], ids: set[str], least: float) -> dict[Item, Item]:
    """The best matches are made first. An entry answers one item, unless its title joins several."""
    labelled = set(_with_id(entries, ids))
    heads = [(entry, _title_stems(entry), _joined_titles(entry)) for entry in entries if entry not in labelled]
    joiners = {entry for entry, _, parts in heads if len(parts) > 1}
    candidates = []
    for item in items:
        title, whole = _title_stems(item), stems(TODO.sub("", item.title))
        for entry, head, parts in heads:
            abridges = any(part and part <= whole for part in parts)
            if (score := max(share(title, head), 0.9 * abridges)) >= least:
                candidates.append(((-score, item.numbers != entry.numbers, len(head - whole)), item, entry))
    pairs: dict[Item, Item] = {}
    claimed: set[Item] = set()
    for _, item, entry in sorted(candidates, key=lambda candidate: candidate[0]):
        if item not in pairs and (entry not in claimed or entry in joiners):
            pairs[item] = entry
            claimed.add(entry)
    return pairs


def _joined_titles(entry: Item) -> list[set[str]]:
    """The words of each title in `Eviction and invalidation`."""
    return [stems(part) for part in _JOINT.split(short_title(entry))]


def named_numbers(text: str, ids: set[str]) -> set[str]:
    """`H1–H3` and `sub-problems 2 and 4`, anywhere in the text."""
    if not ids:
        return set()
    prefix = "|".join(sorted(map(re.escape, ids), key=lambda pattern: (-len(pattern), pattern)))
    more = rf"(?:\s?(?:[,&/–-]|,? ?and|to)\s?(?:{prefix})?\d{{1,4}})*"
    found = re.finditer(rf"(?<![a-z\d])(?:{prefix})s?[ #-]?(\d{{1,4}}{more})(?!\d)", text, re.I)
    return {number for match in found for number in numbers_in(match[1])}
