"""Which entry answers which item, where a grammar says that one list covers another."""

from collections import Counter
from collections.abc import Iterator

from thoughtlint.grammar.model import ListSpec, PhaseSpec
from thoughtlint.model.items import Form, Item, ItemList
from thoughtlint.model.run import Coverage, Phase, Run
from thoughtlint.reading.body.citations import citations
from thoughtlint.reading.body.lists import entries_at, group_units, is_frame
from thoughtlint.reading.body.pairing import Asked, Pairing, by_number, with_id
from thoughtlint.reading.body.placeholders import TODO, has_placeholder
from thoughtlint.reading.body.titles import short_title
from thoughtlint.reading.body.units import is_caption
from thoughtlint.text.overlap import TooAlikeError
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import mentions, sentences, share, stems

_ALL_AT_ONCE = (
    *("both", "neither", "none of", "the others", "the other", "the rest", "the remaining", "each of", "each one"),
    *("all of them", "all three", "all four", "all five", "all other*", "all hypothes*", "each hypothes*"),
    *("all are", "all were", "all hold", "all confirmed", "all rejected", "every hypothes*"),
)
_ANSWERS_TOO = ("also settles", "also covers", "also answers", "also resolves", "also handles", "also addresses")
_ENTRY_PARTS = (
    *("decision", "choice", "chosen", "option*", "alternative*", "trade*", "pro", "pros", "con", "cons", "verdict"),
    *("evidence", "result", "reason*", "rationale", "why", "cause", "answer", "finding*", "recommend*", "next"),
    *("question*", "open", "new", "remaining"),
)
_RUNNING_TEXT = (Form.PROSE, Form.LEAD, Form.BOLD)
# Shares of a title's words: to be spoken of in a text, and to stand in for its id.
_SPOKEN_OF, _RESTATED = 0.5, 0.75
_OPENING = 40  # In characters.
_LETTERED = lazy(r"\(?[A-Za-z][.)]\s")


def _title_key(item: Item) -> frozenset[str]:
    return frozenset(stems(short_title(item)))


def trace_coverage(run: Run) -> Iterator[Coverage]:
    for answering, spec in run.grammar.lists.values():
        if not spec.covers:
            continue
        asking = run.grammar.lists[spec.covers][0]
        # Outside a loop, a later pass may restate the list and take up only what changed.
        settled: set[frozenset[str]] = set()
        rounds = _rounds(run, asking, answering)
        for source, answers in rounds:
            if (coverage := _cover(spec, source, answers)) is None:
                continue
            missing = [item for item in coverage.missing if _title_key(item) not in settled]
            yield coverage._replace(missing=missing)
            if source is not rounds[-1][0] and not run.grammar.loop_of(asking):
                settled.update(map(_title_key, source.items(spec.covers)))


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
    readable = answers and all(_is_readable(phase, spec) for phase in answers)
    if not (asked and asked.sure and asked.items and readable):
        return None
    entries = answers[0].lists[spec.name].items
    if len(answers) == 1 and _repeat_titles(entries, asked.items):
        return Coverage(spec, source, answers, list(zip(asked.items, entries, strict=True)), [])
    try:
        pairs, gap = _match_all(Asked(asked, spec), [phase.lists[spec.name] for phase in answers])
    except TooAlikeError:
        return Coverage(spec, source, answers, [], [], too_alike=True)
    return Coverage(
        spec, source, answers, pairs, gap.items, gap.by_count, gap.is_guess, may_be_paraphrased=gap.has_room
    )


def _match_all(asked: Asked, answers: list[ItemList]) -> "tuple[list[tuple[Item, Item]], _Gap]":
    """An item is missing where no phase answers it."""
    first = _Match(asked, asked.items, answers[0])
    pairs, gap = list(first.pairs.items()), first.gap()
    missing, is_guess, has_room = set(gap.items), gap.is_guess, gap.has_room
    for later in answers[1:]:
        room = 2 * sum(len(sentences(unit.text)) + 1 for unit in later.units)
        match = _Match(asked, asked.in_reach_of(later.units, room), later)
        pairs += match.pairs.items()
        if match.answers_all():
            missing.clear()
        elif missing:
            own = match.gap()
            missing -= set(match.items).difference(own.items)
            is_guess, has_room = is_guess or own.is_guess, has_room or own.has_room
    return pairs, _Gap([item for item in gap.items if item in missing], gap.by_count, is_guess, has_room)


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
    is_guess: bool = False
    has_room: bool = False  # Each of the items has a spare entry that could be its answer.


class _Match:
    """One list of items against one phase's answers."""

    def __init__(self, asked: Asked, items: list[Item], answers: ItemList) -> None:
        self.asked, self.items, self.units, self.spec = asked, items, answers.units, answers.spec
        self.text = "\n".join(unit.text for unit in self.units)
        self.prose = [unit for unit in self.units if unit.form in _RUNNING_TEXT and not is_caption(unit)]
        self.entries, (self.pairs, self.spoken_for) = self._likeliest_entries(answers)
        self.in_prose = self.entries is self.prose or not self.entries
        if self.entries:
            self._pair_odd_entries()

    def _likeliest_entries(self, answers: ItemList) -> tuple[list[Item], Pairing]:
        """The way of writing entries that answers the most items, or else the one that has the most entries."""
        leads = entries_at(self.units, [at for at, u in enumerate(self.units) if u.form in (Form.LEAD, Form.BOLD)])
        groups = [self.units] if answers.node else [*group_units(self.units, self.spec, self.asked.ids), leads]
        attempts = [(group, self.asked.pair(self.items, group)) for group in groups]
        entries, pairing = max(attempts, key=lambda attempt: len(attempt[1].pairs))
        if pairing.pairs and not (entries is leads and len(leads) < len(self.prose)):
            return entries, pairing
        entries = max([*groups, self.prose], key=len)
        is_unpaired = not pairing.pairs
        named = (found.spoken_for for group, found in attempts if group is entries and is_unpaired)
        return entries, Pairing({}, next(named, set()))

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
        if left and odd:
            self.pairs |= self.asked.by_title(left, odd, self.asked.ids, least=1).pairs
            self.pairs |= by_number([item for item in left if item not in self.pairs], with_id(odd, self.asked.ids))

    def answers_all(self) -> bool:
        if any(_is_placeholder(unit) for unit in self.prose):
            return True
        return self.spec.mention and any(mentions(unit.text, _ALL_AT_ONCE) for unit in self.units if not unit.numbers)

    def gap(self) -> _Gap:
        # `For sub-problem 2, …` opens an entry as surely as `2.` does.
        openings = [unit.text[:_OPENING] for unit in self.prose]
        asides = (sentence for sentence in sentences(self.text) if mentions(sentence, _ANSWERS_TOO))
        opened = self.asked.numbers_named("\n\n".join([*openings, *asides]))
        left = [item for item in self.items if item not in self.pairs and opened.isdisjoint(item.numbers)]
        if not left or self.answers_all():
            return _Gap([])
        if self.spec.mention or self.in_prose:
            named, written = self.asked.numbers_named(self.text), stems(self.text)
            left = [item for item in left if named.isdisjoint(item.numbers)]
            all_named = len(openings) > 1 and all(any(citations(text, self.asked.ids)) for text in openings)
            if named and (self.spec.mention or all_named):
                unstated = [item for item in left if share(stems(item.title), written) < _RESTATED]
                return self._beside_nameless(unstated)
        spare = self._spare_entries()
        if not spare and not self.in_prose and (self.pairs or self.spoken_for):
            return self._beside_nameless(left)
        has_room = len(spare) >= len(left)
        if self.asked.is_traced and not self.in_prose:
            related = self._related(spare, left)
            others_match = any(not has_placeholder(entry.text) for entry in self.pairs.values())
            if not related and (others_match or self.asked.own_ids):
                return _Gap(left, is_guess=True, has_room=has_room)
            spare = related if others_match else spare
        return _Gap(self._shortfall(left, len(spare)), by_count=True, is_guess=bool(self.units), has_room=has_room)

    def _beside_nameless(self, left: list[Item]) -> _Gap:
        """Something that is written like an entry and answers no item may be for any."""
        if not self.entries:
            return _Gap(left)
        model, used = self.entries[0], {entry.span for entry in (*self.pairs.values(), *self.spoken_for)}
        free = [
            unit
            for unit in self.units
            if unit.indent <= model.indent
            and unit.span not in used
            and not (is_frame(unit) or any(citations(unit.text[:_OPENING], self.asked.ids)))
        ]
        nameless = {unit for unit in free if unit.form in (model.form, Form.LEAD, Form.BOLD) or _has_own_label(unit)}
        # `Decision:` is a part of the entry above it, as is any label that comes again.
        labels = Counter(unit.label.key for unit in free if unit.label)
        parts = {u for u in free if u.label and (labels[u.label.key] > 1 or mentions(u.label.name.text, _ENTRY_PARTS))}
        own_words = stems("\n".join(item.title for item in left)) - stems("\n".join(item.title for item in self.pairs))
        on_topic = {unit for unit in free if unit.form is Form.PROSE and own_words & stems(unit.text)}
        spare = {unit for unit in nameless - parts if unit.form is model.form or not unit.numbers} | on_topic
        # More lines in another style than items are left are the options or details of the entries.
        forms = Counter(unit.form for unit in free)
        room = sum(unit.form is model.form or forms[unit.form] <= len(left) for unit in spare)
        return _Gap(left, is_guess=bool(nameless or room), has_room=room >= len(left))

    def _spare_entries(self) -> list[Item]:
        """Those that could answer anything. One for `H7`, where there is no H7, is no answer to any other."""
        used = {entry.span for entry in self.pairs.values()}
        named = self.spoken_for.union(with_id(self.entries, self.asked.ids))
        spare = [entry for entry in self.entries if entry.span not in used and entry not in named]
        return [entry for entry in spare if not is_frame(entry)] if self.pairs else spare

    def _related(self, entries: list[Item], items: list[Item]) -> list[Item]:
        """The entries that share a word with one of the items, or are yet to be written."""
        wanted = stems("\n".join(item.text for item in items))
        return [entry for entry in entries if has_placeholder(entry.title) or not wanted.isdisjoint(stems(entry.text))]

    def _shortfall(self, left: list[Item], spare: int) -> list[Item]:
        """Nothing tells which entry is whose, so only the count does. Those whose words are absent are likeliest."""
        one_paragraph = self.in_prose and len(self.entries) < 2
        count = len(sentences(self.text)) if one_paragraph else spare
        written = stems(self.text)
        presence = {item: share(self.asked.title_stems(item), written) for item in left}
        likeliest = sorted(left, key=presence.__getitem__, reverse=True)[count:][::-1]
        if one_paragraph and self.spec.mention:
            return [item for item in likeliest if not presence[item]]
        if self.in_prose or not self.pairs:
            return [item for item in likeliest if presence[item] < _SPOKEN_OF]
        return likeliest


def _has_own_label(unit: Item) -> bool:
    """`- State: …` or `A) …`, in whatever style its neighbours are."""
    return unit.label is not None or bool(unit.numbers) or _LETTERED.match(unit.text) is not None


def _is_placeholder(unit: Item) -> bool:
    return has_placeholder(unit.text) and not stems(TODO.sub("", unit.text))
