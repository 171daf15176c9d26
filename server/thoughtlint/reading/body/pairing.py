"""Pairing the items of a list with the entries that answer them: by citation, by title and by number."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain
from operator import itemgetter

from thoughtlint.grammar.model import ListSpec
from thoughtlint.model.items import Item, ItemList
from thoughtlint.reading.body.citations import Citation, citations, is_only_citations, named_numbers
from thoughtlint.reading.body.placeholders import TODO, has_placeholder
from thoughtlint.reading.body.titles import short_title, sign_after_title
from thoughtlint.text.overlap import StemIndex
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import share, stems

_JOINT = lazy(r"[&+,/]|\b(?:and|plus|with|und|et|y|together)\b", re.I)
_BRACKET = lazy(r"[(\[]([^()\[\]\n]{1,200})[)\]]")
# Shares of a title's words.
_SAME_TITLE, _CLOSE_TITLE = 0.6, 0.75
_RIVALS = 12  # A close title is weighed against this many others, those that share its rarest words.
_number_of = itemgetter(0)


class Pairing(NamedTuple):
    pairs: dict[Item, Item]  # Each item with its entry.
    spoken_for: set[Item]  # Entries that say which item they are for, and so can answer no other.


class Asked:
    """A list whose items need entries."""

    def __init__(self, asked: ItemList, answers: ListSpec) -> None:
        self.items = asked.items
        self.own_ids = frozenset(item.prefix for item in self.items if item.prefix)
        self.ids = self.own_ids.union(asked.spec.ids)
        # A team that writes `covers` wants each item traced. Built-in protocols are argued in free words.
        self.is_traced = answers.cover_rule == "item-uncovered"
        self._cited_ids = frozenset() if answers.mention else self.ids if self.is_traced else self.own_ids
        openings = Counter(short_title(item, longer=False) for item in self.items)
        self._shared = {opening for opening, count in openings.items() if count > 1}
        self._stems: dict[Item, set[str]] = {}
        self._highest = max((int(n) for item in self.items for n in item.numbers if n.isdecimal()), default=0)

    def title(self, item: Item) -> str:
        """Of an item or an entry. What several items open with is not the whole title of any."""
        opening = short_title(item, longer=False)
        return short_title(item, longer=True) if opening in self._shared else opening

    def title_stems(self, item: Item) -> set[str]:
        if item not in self._stems:
            self._stems[item] = stems(self.title(item))
        return self._stems[item]

    def numbers_named(self, text: str) -> set[str]:
        return named_numbers(text, self.ids, self._highest)

    def pair(self, items: list[Item], entries: list[Item]) -> Pairing:
        """Titles go before plain numbers, since a list that lost an entry is often renumbered."""
        ids = self.ids | _own_ids(entries)
        cited = {entry: found for entry in entries if (found := self._citations_in(entry))}
        by_title = self.by_title(items, [entry for entry in entries if entry not in cited], ids, _SAME_TITLE)
        pairs, claimed = self.by_title(items, list(cited), ids, 1).pairs | by_title.pairs, by_title.spoken_for
        labelled, own = with_id(entries, ids), with_id(entries, self.ids)
        numbered = [*labelled, *(entry for entry in entries if not entry.prefix)]
        citing = cited.keys() - set(own)
        if citing and 2 * len(citing) >= len(entries) - len(claimed) - len(own):
            # Where entries cite their items, their own numbers only count the entries.
            numbered = [*own, *(entry for entry in numbered if has_placeholder(entry.title))]
        free = [entry for entry in numbered if entry not in claimed or len(entry.numbers) > 1]
        pairs = by_number(items, free) | self._by_citation(items, cited) | pairs
        pairs |= self._named_in_titles([item for item in items if item not in pairs], labelled)
        return Pairing(pairs, {*claimed, *cited, *own})

    def _citations_in(self, entry: Item) -> list[Citation]:
        if not self._cited_ids:
            return []
        if self.is_traced:
            return list(citations(entry.text, self._cited_ids))
        # An argument names other items in passing, so only a bracket of ids beside its title counts.
        head = entry.title.partition(": ")[0]
        brackets = [text for text in _BRACKET.findall(head) if is_only_citations(text, self._cited_ids)]
        return list(citations("\n".join(brackets), self._cited_ids))

    def _by_citation(self, items: list[Item], cited: dict[Item, list[Citation]]) -> dict[Item, Item]:
        """`NFR1` is not `FR1`. A prefix that no item has, such as `Requirement`, stands for any."""
        if not cited:
            return {}
        own = {prefix.lower() for prefix in self.own_ids}
        waiting: dict[str, list[tuple[int, Item]]] = defaultdict(list)
        for item in items:
            for number in filter(str.isdecimal, item.numbers):
                for prefix in {"", item.prefix.lower()}:
                    waiting[prefix].append((int(number), item))
        for series in waiting.values():
            series.sort(key=_number_of)
        pairs: dict[Item, Item] = {}
        for entry, found in cited.items():
            for prefix, first, last in found:
                series = waiting[prefix if prefix in own else ""]
                named = slice(bisect_left(series, first, key=_number_of), bisect_right(series, last, key=_number_of))
                pairs |= {item: entry for _, item in series[named] if item not in pairs}
                del series[named]
        return pairs

    def _named_in_titles(self, items: list[Item], entries: list[Item]) -> dict[Item, Item]:
        """`SP2: caching and eviction` answers eviction too."""
        heads = StemIndex(map(self.title_stems, entries if items else ()))
        pairs = {}
        for item in items:
            title = self.title_stems(item)
            place = next((at for at in heads.places_near(title) if title <= heads.texts[at]), None)
            if place is not None:
                pairs[item] = entries[place]
        return pairs

    def by_title(self, items: list[Item], entries: list[Item], ids: Collection[str], least: float) -> Pairing:
        """The best matches are made first. An entry answers one item, unless its title joins several."""
        labelled = set(with_id(entries, ids))
        entries = [entry for entry in entries if entry not in labelled]
        pairs, claimed = self._by_same_title(items, entries)
        left = [item for item in items if item not in pairs]
        parts = {entry: list(map(stems, _JOINT.split(self.title(entry)))) for entry in entries} if left else {}
        free = {entry: titles for entry, titles in parts.items() if entry not in claimed or len(titles) > 1}
        for _, item, entry in sorted(self._candidates(left, free, least), key=lambda candidate: candidate[0]):
            if item not in pairs and (entry not in claimed or len(parts[entry]) > 1):
                pairs[item] = entry
                claimed.add(entry)
        return Pairing(pairs, claimed)

    def _by_same_title(self, items: list[Item], entries: list[Item]) -> Pairing:
        """Of entries with one title, an item takes that with its number, else the first."""
        titled: dict[frozenset[str], dict[Item, None]] = defaultdict(dict)
        for entry in reversed(entries):
            titled[frozenset(self.title_stems(entry))][entry] = None
        titled.pop(frozenset(), None)
        titles = {item: title for item in items if (title := frozenset(self.title_stems(item))) in titled}
        claimed = {entry for title in set(titles.values()) for entry in titled[title]}
        numbered = {(title, entry.numbers): entry for title, alike in titled.items() for entry in alike}
        pairs = {}
        for item, title in titles.items():
            if own := numbered.pop((title, item.numbers), None):
                pairs[item] = own
                del titled[title][own]
        for item, title in titles.items():
            if item not in pairs and titled[title]:
                pairs[item] = titled[title].popitem()[0]
        return Pairing(pairs, claimed)

    def _candidates(
        self, items: list[Item], parts: dict[Item, list[set[str]]], least: float
    ) -> Iterator[tuple[tuple[float, bool, int], Item, Item]]:
        """Each likely pair, after what ranks it. `parts` holds the titles in `Eviction and invalidation`."""
        entries = list(parts)
        heads = StemIndex(map(self.title_stems, entries))
        numbered = {entry.numbers: at for at, entry in enumerate(entries)}
        for item in items if entries else ():
            title, whole = self.title_stems(item), stems(TODO.sub("", item.title))
            own = [numbered[item.numbers]] if item.numbers in numbered else []
            scores, best = {}, 0.0
            for at in chain(own, heads.places_near(title | whole)):
                abridges = any(part and part <= whole for part in parts[entries[at]])
                scores[at] = max(share(title, heads.texts[at]), 0.9 * abridges)
                best = max(best, scores[at])
                if best >= max(least, _CLOSE_TITLE) and len(scores) > _RIVALS:
                    break
            for at in sorted(at for at, score in scores.items() if score >= least):
                entry = entries[at]
                yield (-scores[at], item.numbers != entry.numbers, len(heads.texts[at] - whole)), item, entry

    def in_reach_of(self, units: list[Item], room: int) -> list[Item]:
        """The items that these units may answer: those that they number or speak of, and `room` more for a count."""
        if len(self.items) <= room:
            return self.items
        text = "\n".join(unit.text for unit in units)
        numbers = self.numbers_named(text).union(*(unit.numbers for unit in units))
        places = {*range(room), *(at for number in numbers for at in self._places.get(number, ()))}
        for unit in units:
            places.update(self._index.places_near(stems(unit.text)))
        return [self.items[at] for at in sorted(places)]

    @cached_property
    def _index(self) -> StemIndex:
        return StemIndex(stems(item.title) for item in self.items)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for at, item in enumerate(self.items):
            for number in item.numbers:
                places[number].append(at)
        return places


def _own_ids(entries: list[Item]) -> set[str]:
    """The prefix of entries that all go by one of their own, as `Re 1:` and `Re 2:` do."""
    prefixes = {entry.prefix for entry in entries}
    is_series = len(prefixes) == 1 and len({entry.numbers for entry in entries}) == len(entries) > 1
    return prefixes - {""} if is_series and not any(_title_ends_early(entry) for entry in entries) else set()


def _title_ends_early(entry: Item) -> bool:
    """Whether it has a title before its text, which says more than a number of its own does."""
    return sign_after_title(entry) in (":", "：", "—", "–", "")


def with_id(entries: list[Item], ids: Collection[str]) -> list[Item]:
    known = {prefix.lower().removesuffix("s") for prefix in ids}
    return [entry for entry in entries if entry.prefix and entry.prefix.lower().removesuffix("s") in known]


def by_number(items: list[Item], entries: list[Item]) -> dict[Item, Item]:
    entry_of = {number: entry for entry in reversed(entries) for number in entry.numbers}
    return {item: entry_of[number] for item in items for number in reversed(item.numbers) if number in entry_of}
