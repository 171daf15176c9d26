"""Which approach a name, a status or a sentence of a deep-reasoning run means."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.syntax.line import plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import find_phrase, mentions, name_key, sentences, share, stems

# `B.`, `Option 2:` and `B Render queue`; but "A queue" opens with the article.
_LEADING_LETTER = lazy(
    r"\W{0,4}(?:(?:[^\W\d]{2,12}(?: án)? )?([A-H]|\d)(?:\s?[.,:)(–—]|\s-\s|$)|([B-H])\s|(A)\s(?![a-z]))"
)
_NAMED_LETTER = lazy(r"(?i:approach|option|alternative)(?:es|s)?\s\(?([A-H]|\d)\b")
# A capital by itself is an approach, unless it is the article.
_BARE_LETTER = lazy(
    r"(?<![\w'/-])([B-H])(?![\w/+#-])|(?<=[a-z,] )(A)\b"
    r"|\b(A)(?=['’.,:;)]| [(–—-]| (?:is|was|has|and|or|but|because|only|\w+s|would|can|will|did)\b)"
)
_CHOOSING = lazy(
    r"\b(?:select(?:ed)?|choose|chose|go(?:ing)? with|adopt(?:ed)?|pick(?:ed)?|proceed with|recommend"
    r"|(?:winner|choice|decision|recommendation|approach) is)\b:? (?!because|for |over |as |since )(.+)",
    re.I,
)
_CHOSEN = lazy(
    r"(?<![^,])([^,]+) (?:(?:is|was)(?: \w+ly| therefore)? (?:selected|chosen|adopted|the winner|our choice)"
    r"|wins(?! (?:on|in|only|for)\b))",
    re.I,
)
_GROUNDS = lazy(r"[,;]| (?:because|over|rather|instead|since|as|with|and|but) ")
_HEDGES = ("not", "never", "reject*", "discard*", "if", "would", "could", "might", "initially", "at first")
_SELECTED_MARKS = "✅✓✔⭐🏆"
_DOOR = lazy(r"\b(one|two|1|2)[\s-]?way", re.I)

KeyT = TypeVar("KeyT")


def letter_of(name: str) -> str:
    match = _LEADING_LETTER.match(name)
    return "".join(match.groups("")) if match else ""


def title_of(name: str) -> set[str]:
    match = _LEADING_LETTER.match(name)
    return stems(name[match.end() :] if match else name) - {"select", "approa", "option"}


def approach_letters(text: str) -> set[str]:
    """The `B` of each `Approach B`."""
    return set(_NAMED_LETTER.findall(text))


def _letters(text: str) -> set[str]:
    return approach_letters(text) | {"".join(groups) for groups in _BARE_LETTER.findall(text)}


def door_at(text: str) -> int | None:
    """Where the text first names a door."""
    match = _DOOR.search(text)
    return match.start() if match else None


def door_in(text: str) -> str | None:
    doors = {"One-Way" if word.lower() in ("one", "1") else "Two-Way" for word in _DOOR.findall(text)}
    return doors.pop() if len(doors) == 1 else None


def door_stated(text: str) -> str | None:
    """The door that the text opens with, since a remark after it may name the other; else the only one named."""
    if opening := _DOOR.match(text.lstrip("*_` ")):
        return door_in(opening[0])
    return None if mentions(text, ("not", "no")) else door_in(text)


class Approaches:
    """Finds an approach by its name in other tables: by the letter where both have one, and else by the title."""

    def __init__(self, *tables: Iterable[Option]) -> None:
        # For each key, the options that have it in the latest table where any does.
        self._by_letter: dict[str, _Latest] = {}
        self._by_title: dict[frozenset[str], _Latest] = {}
        self._unlettered: dict[frozenset[str], _Latest] = {}
        for table, options in enumerate(tables):
            for option in options:
                letter, title = letter_of(option.name.text), frozenset(title_of(option.name.text))
                if letter:
                    _note(self._by_letter, letter, table, option)
                if title:
                    _note(self._by_title, title, table, option)
                if title and not letter:
                    _note(self._unlettered, title, table, option)

    def find(self, name: str) -> Option | None:
        """In the latest table that has the name, unless it has it twice."""
        letter, title = letter_of(name), frozenset(title_of(name))
        keyed = (self._by_letter.get(letter), self._unlettered.get(title)) if letter else (self._by_title.get(title),)
        found = [latest for latest in keyed if latest]
        last = max((latest.table for latest in found), default=0)
        matches = [option for latest in found if latest.table == last for option in latest.options[:2]]
        return matches[0] if len(matches) == 1 else None


class _Latest(NamedTuple):
    table: int
    options: list[Option]


def _note(index: dict[KeyT, _Latest], key: KeyT, table: int, option: Option) -> None:
    if key not in index or index[key].table != table:
        index[key] = _Latest(table, [])
    index[key].options.append(option)


def same_option(name: str, options: Iterable[Option]) -> Option | None:
    return Approaches(options).find(name)


def options_named(text: str, options: Sequence[Option]) -> list[Option]:
    """The options that the text names, by letter or by their whole title."""
    letters, found = _letters(text), stems(text)
    return [
        option
        for option in options
        if letter_of(option.name.text) in letters or share(title_of(option.name.text), found) == 1
    ]


def selected_in(matrix: Matrix, grammar: Grammar) -> list[Option] | None:
    """The options that the Status column selects, or None where its statuses are not understood."""
    statuses = {option: option.status.text if option.status else "" for option in matrix.options}
    if any(map(has_placeholder, statuses.values())):
        return None
    verdicts = {option: _selects(status, grammar) for option, status in statuses.items()}
    selected = [option for option, verdict in verdicts.items() if verdict]
    return None if not selected and None in verdicts.values() else selected


def _selects(status: str, grammar: Grammar) -> bool | None:
    chosen, refused = find_phrase(status, grammar.words["selected"]), find_phrase(status, grammar.words["rejected"])
    if chosen:
        return not refused or chosen.start() < refused.start()
    if refused:
        return False
    if not name_key(status):
        return any(mark in status for mark in _SELECTED_MARKS)
    return None


def decided_in(phase: Phase, options: Sequence[Option]) -> Option | None:
    """The approach that Phase 4 clearly selects: under its label, or else in its prose."""
    field, known = phase.fields.get("Selected"), _Meanings(options)
    if field and (stated := plain(field.value.text) or _lone_line(field.text)) and (found := known.meant(stated)):
        return found
    chosen = {option for phrase in set(_choices(phase.text)) if (option := known.meant(phrase))}
    return chosen.pop() if len(chosen) == 1 else None


def _lone_line(text: str) -> str:
    """Under a heading, a short first line is the selection itself, and a longer one is argument."""
    line = text.partition("\n")[0]
    return line if len(line.split()) <= 7 else ""


class _Meanings:
    """Which approach a phrase means, without going through them all for each phrase."""

    def __init__(self, options: Sequence[Option]) -> None:
        self._approaches = Approaches(options)
        self._titles = {option: title_of(option.name.text) for option in options}
        self._by_letter: dict[str, list[Option]] = defaultdict(list)
        self._by_rarest_word: dict[str, list[Option]] = defaultdict(list)
        uses = Counter(word for title in self._titles.values() for word in title)
        for option, title in self._titles.items():
            self._by_letter[letter_of(option.name.text)].append(option)
            if title:
                self._by_rarest_word[min(title, key=uses.__getitem__)].append(option)

    def meant(self, phrase: str) -> Option | None:
        clause = _GROUNDS.split(phrase, maxsplit=1)[0].partition(". ")[0]
        if mentions(clause, _HEDGES):
            return None
        if letter_of(clause) and (lead := self._approaches.find(clause)):
            return lead
        named = self._named(f"{clause}.")
        first = next(named, None)
        return first if all(option is first for option in named) else None

    def _named(self, text: str) -> Iterator[Option]:
        for letter in _letters(text):
            yield from self._by_letter.get(letter, ())
        found = stems(text)
        for word in found:
            yield from (option for option in self._by_rarest_word.get(word, ()) if self._titles[option] <= found)


def _choices(text: str) -> Iterator[str]:
    """What each sentence that chooses something says is chosen."""
    for sentence in sentences(text):
        chosen = _CHOSEN.search(sentence)
        match = chosen or _CHOOSING.search(sentence)
        if match and not mentions(sentence[: match.end(1) if chosen else match.start(1)], _HEDGES):
            yield match[1]


def favours_an_approach(phase: Phase, grammar: Grammar) -> bool:
    """Whether prose outside the labelled parts opens with an approach, and says nothing against it."""
    labelled = "\n".join(field.text for field in phase.fields.values())
    opening = next(iter(sentences(phase.text)), "")
    against = (*_HEDGES, *grammar.words["rejected"], "lose*", "lost", "fail*", "only", "too")
    is_labelled = opening.partition(":")[2].strip() in labelled if ":" in opening else opening in labelled
    return len(_letters(opening)) == 1 and not is_labelled and not mentions(opening, against)
