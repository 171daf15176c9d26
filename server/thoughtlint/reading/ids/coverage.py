"""Where entries have IDs of their own, only a citation covers an item."""

from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar, ListSpec
from thoughtlint.model.items import Item
from thoughtlint.model.run import Coverage
from thoughtlint.reading.body.citations import named_numbers


def _prefixes(spec: ListSpec) -> frozenset[str]:
    return frozenset(prefix.rstrip("- ").lower() for prefix in (*spec.ids, *spec.id_aliases))


def by_citation(coverage: Coverage, grammar: Grammar) -> Coverage:
    """The same coverage, where the two lists do not each have IDs."""
    spec, asked = coverage.spec, coverage.source.lists[coverage.spec.covers]
    own, cited = _prefixes(spec), _prefixes(asked.spec)
    entries = [entry for phase in coverage.answers for entry in phase.items(spec.name)]
    has_own_ids = any(entry.prefix.lower() in own - cited for entry in entries)
    if spec.name not in grammar.traced or not has_own_ids or not cited or not all(item.numbers for item in asked.items):
        return coverage
    items = {item.numbers[0]: item for item in reversed(asked.items)}
    highest = max((int(number) for number in items if number.isdecimal()), default=0)

    def cited_in(text: str) -> Iterator[Item]:
        return (items[number] for number in sorted(named_numbers(text, cited, highest)) if number in items)

    pairs = [(item, entry) for entry in entries for item in cited_in(entry.text)]
    covered = {item for item, _ in pairs}
    covered.update(item for phase in coverage.answers if spec.mention for item in cited_in(phase.text))
    missing = [item for item in asked.items if items[item.numbers[0]] not in covered]
    return Coverage(spec, coverage.source, coverage.answers, pairs, missing, is_guess=True)
