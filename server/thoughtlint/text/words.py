"""Comparing names and wording."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from thoughtlint.text.patterns import lazy

_WORD = lazy(r"[^\W_]+")
_UNSPACED = lazy("[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f]+")
_ENDING = lazy(r"(?<=...)(?:ations?|ments?|ings?|ions?|ies|ied|ers?|ed|es|ly|al|s|e|y)$")
_SENTENCE_END = lazy(r"[.!?;](?:\s|$)|[。！？；\n]")
_CLAUSE_END = lazy(r"[.!?;,](?:\s|$)|[。！？；，、\n]|\s(?:and|plus|then|&|\+|und|et|y|e)\s")
_SHORT = 500


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ENGLISH = _set(
    "the is are be been and of to that this with for it not but we from because should must can each when which "
    "has have by at or if its their them they than then there what how does will would into only"
)
_FOREIGN = _set(
    "el la los las una que por para con del de es se pero como más y en un le les des une est et du pour dans pas "
    "sur mais au aux der die das und ist nicht mit ein eine zu von den dem wird werden auf für aber wir bei im "
    "il di che non è della não uma um os com mas het een niet van och att är inte nie się jest và của không dan yang"
)
_FILLER = _ENGLISH | _FOREIGN | _set("a an in on as no do so up all any per via our was were use using get i")


@lru_cache(maxsize=512)
def name_key(text: str) -> str:
    """A name without case, spaces, punctuation or emphasis: `**Sub-Problems**` gives `subproblems`."""
    folded = text.casefold()
    return folded if folded.isalnum() else "".join(_WORD.findall(folded.replace("&", "and")))


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def without_ending(word: str) -> str:
    return _ENDING.sub("", word)


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    root = without_ending(word)
    return (root[:-1] if len(root) > 3 and root[-1] == root[-2] and root[-1].isalpha() else root)[:6]


def stems(text: str) -> set[str]:
    """The roots of the words that carry meaning. Scripts without spaces give pairs of characters."""
    return set(_remembered_stems(text) if len(text) < _SHORT else _stems(text))


def _stems(text: str) -> frozenset[str]:
    found: set[str] = set()
    if not text.isascii():
        for stretch in _UNSPACED.findall(text):
            found.update(stretch[at : at + 2] for at in range(max(len(stretch) - 1, 1)))
        text = _UNSPACED.sub(" ", text)
    found.update(word if word.isdigit() else _stem(word) for word in words(text) if word not in _FILLER)
    return frozenset(found)


# Each keystroke compares the same titles again.
_remembered_stems = lru_cache(maxsize=512)(_stems)


def share(wanted: set[str], found: set[str]) -> float:
    """How much of `wanted` is in `found`, from 0 to 1."""
    return len(wanted & found) / len(wanted) if wanted else 0.0


def in_case_of(model: str, name: str) -> str:
    if model.isupper() and len(model) > 1:
        return name.upper()
    if model.islower():
        return name.lower()
    return name.capitalize() if name.isupper() else name


def is_english(text: str) -> bool:
    """Whether rules that lean on English words may speak."""
    found = words(text)
    english, foreign = sum(map(_ENGLISH.__contains__, found)), sum(map(_FOREIGN.__contains__, found))
    if not text.isascii():
        foreign += sum(not word.isascii() and word not in _FOREIGN for word in found)
    return english > foreign if foreign else english > 0 or len(found) < 12


@lru_cache(maxsize=256)
def _phrase_pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    forms = [
        f"(?:{'|'.join(re.escape(phrase.removesuffix('*')) for phrase in alike)})" + ("" if is_stem else r"(?!\w)")
        for is_stem, alike in groupby(phrases, lambda phrase: phrase.endswith("*"))
    ]
    return re.compile(rf"(?<!\w)(?:{'|'.join(forms) or '(?!)'})")


@lru_cache(maxsize=256)
def _letters_of(phrases: tuple[str, ...]) -> list[str]:
    return [phrase.removesuffix("*") for phrase in phrases]


def find_phrase(text: str, phrases: tuple[str, ...]) -> re.Match[str] | None:
    """The first of these lower-case phrases in the text. `mitigat*` stands for any word that starts so."""
    text = text.lower().replace("’", "'")
    # Most texts hold none of them, and then their pattern need not be compiled.
    return _phrase_pattern(phrases).search(text) if any(map(text.__contains__, _letters_of(phrases))) else None


def mentions(text: str, phrases: tuple[str, ...]) -> bool:
    return find_phrase(text, phrases) is not None


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if _WORD.search(part)]


def clauses(text: str) -> list[str]:
    return [part.strip() for part in _CLAUSE_END.split(text) if _WORD.search(part)]


def did_you_mean(written: str, names: Iterable[str]) -> str:
    """A hint to end a message with, or nothing."""
    from difflib import get_close_matches

    close = get_close_matches(written, list(names), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def excerpt(text: str, width: int = 60) -> str:
    """The author's words on one short line, for a message."""
    line = " ".join(text[: width * 4].split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"
