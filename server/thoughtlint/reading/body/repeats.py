"""Items that say again, word for word, what an earlier item of their list said."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import lru_cache

from thoughtlint.grammar.model import ListSpec
from thoughtlint.model.items import Form, Item, ItemList
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.filler import is_filler
from thoughtlint.reading.body.placeholders import blanks_in, has_placeholder
from thoughtlint.reading.body.unfilled import words_of
from thoughtlint.reading.body.units import lines_of
from thoughtlint.text.patterns import lazy

# Signs that carry meaning count as words: `C++` and `C#`, `n < 0` and `n > 0`, `1` and `-1`.
_TOKEN = lazy(r"(?:(?<!\S)-+|\.)?\w+|[-=]>|[^\w\s.,;:!?\"'“”‘’()|→–—。，：；-]")


@lru_cache(maxsize=256)  # A keystroke changes one item of its list.
def wording(text: str) -> tuple[str, ...]:
    return tuple(token for token in _TOKEN.findall(text.casefold()) if token not in ("->", "=>"))


def repeats_in(listed: ItemList, phase: Phase) -> Iterator[Item]:
    seen: set[Hashable] = set()
    blanks = sorted(value.span.start for value in phase.placeholders)
    for item in listed.items if listed.sure else ():
        said = _said(item, listed.spec)
        if said is not None and said in seen and not _is_unwritten(item, phase, blanks):
            yield item
        seen.add(said)


def _said(item: Item, spec: ListSpec) -> Hashable:
    lines = lines_of(item)
    text = item.title if item.form is Form.ENTRY and spec.number_key else words_of(item)
    holds_fence = bool(lines) and item.extent.end > lines[-1].whole.end
    if holds_fence or not (tokens := wording(text)):
        return None
    # `H1: confirmed` and `H2: confirmed` speak of different things.
    answers = item.numbers if spec.mention or (item.prefix and (spec.covers or spec.of_requirements)) else ()
    return tokens, item.mark, answers, *(line.raw.partition("](")[2] for line in lines if "](" in line.raw)


def _is_unwritten(item: Item, phase: Phase, blanks: list[int]) -> bool:
    if bisect_left(blanks, item.extent.start) < bisect_left(blanks, item.extent.end):
        return True
    holds_filler = item.form is Form.ENTRY and any(map(is_filler, item.text.split("\n")))
    return holds_filler or blanks_in(item.title) == [item.title] or has_placeholder(item.text, phase.grammar)
