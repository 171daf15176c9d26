"""Which option of a matrix a name, a status or a sentence means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Matrix, Option
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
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
HEDGES = ("not", "never", "reject*", "discard*", "if", "would", "could", "might", "initially", "at first")
_SELECTED_MARKS = "✅✓✔⭐🏆"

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


def letters_in(text: str) -> set[str]:
    return approach_letters(text) | {"".join(groups) for groups in _BARE_LETTER.findall(text)}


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
    letters, found = letters_in(text), stems(text)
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
    verdicts = {option: selects(status, grammar) for option, status in statuses.items()}
    selected = [option for option, verdict in verdicts.items() if verdict]
    return None if not selected and None in verdicts.values() else selected


def selects(status: str, grammar: Grammar) -> bool | None:
    chosen, refused = find_phrase(status, grammar.words["selected"]), find_phrase(status, grammar.words["rejected"])
    if chosen:
        return not refused or chosen.start() < refused.start()
    if refused:
        return False
    if not name_key(status):
        return any(mark in status for mark in _SELECTED_MARKS)
    return None


class Meanings:
    """Which approach a phrase means, without going through them all for each phrase."""

    def __init__(self, options: Sequence[Option]) -> None:
        self._approaches = Approaches(options)
        self._exact = {name_key(option.name.text.partition("(")[0]): option for option in options}
        if len(self._exact) < len(options):
            self._exact = {name_key(option.name.text): option for option in options}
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
        if mentions(clause, HEDGES):
            return None
        if letter_of(clause) and (lead := self._approaches.find(clause)):
            return lead
        if name_key(clause) and (exact := self._exact.get(name_key(clause.partition("(")[0]))):
            return exact
        named = self.named(f"{clause}.")
        first = next(named, None)
        return first if all(option is first for option in named) else None

    def named(self, text: str) -> Iterator[Option]:
        for letter in letters_in(text):
            yield from self._by_letter.get(letter, ())
        found = stems(text)
        for word in found:
            yield from (option for option in self._by_rarest_word.get(word, ()) if self._titles[option] <= found)


def chosen_phrases(text: str) -> Iterator[str]:
    """What each sentence that chooses something says is chosen."""
    for sentence in sentences(text):
        chosen = _CHOSEN.search(sentence)
        match = chosen or _CHOOSING.search(sentence)
        if match and not mentions(sentence[: match.end(1) if chosen else match.start(1)], HEDGES):
            yield match[1]
