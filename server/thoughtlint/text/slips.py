"""Which name a word misspells, and whether that is a slip of the fingers, which may be corrected unasked."""

from collections.abc import Iterable, Iterator, Sequence

from thoughtlint.text.lookalikes import LOOKALIKES
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import name_key, without_ending, words

_HUMP = lazy(r"(?<=[a-z])(?=[A-Z])")
_ENDINGS = (("", "s"), ("", "es"), ("y", "ies"), ("is", "es"), ("", "d"), ("", "ed"), ("", "r"))
# A shorter word that loses or changes a letter is often another: contract and contact, existing and exiting.
_LONG_WORD = 9
# Each is another of them with two letters swapped, or with one doubled.
_TWINS = frozenset(
    (
        *("casual", "causal", "complaint", "compliant", "complaints", "compiled", "complied", "trail", "trial"),
        *("trails", "trials", "form", "from", "united", "untied", "marital", "martial", "quiet", "quite"),
        *("filing", "filling", "later", "latter", "lose", "loose", "chose", "choose", "planing", "planning"),
    )
)


def near_miss(written: str, names: Iterable[str], most: int = 2) -> str | None:
    """The name that `written` misspells. Short names allow one slip, longer ones up to `most`."""
    key, best, least = name_key(written), None, most + 1
    for name in names:
        target = name_key(name)
        allowed = min(most, 1 if len(target) < 6 else 2) if len(target) > 2 else 0
        if abs(len(key) - len(target)) > allowed or _strange_letters(key, target) > allowed:
            continue
        from rapidfuzz.distance import OSA  # Slow to import, and most files never get here.

        if (distance := OSA.distance(key, target)) <= allowed and distance < least:
            best, least = name, distance
    return best


def _strange_letters(one: str, other: str) -> int:
    """How many letters of the one have no partner in the other, at most. Each of them takes an edit."""
    shared = sum(min(one.count(letter), other.count(letter)) for letter in set(one).intersection(other))
    return max(len(one), len(other)) - shared


def slip_of(written: str, names: Iterable[str], most: int = 2) -> str | None:
    """The name that `written` misspells, unless it is a word in its own right, as `context` is beside `content`."""
    near = near_miss(written, names, most)
    return None if near is None or _is_another_word(written, near) else near


def _is_another_word(written: str, name: str) -> bool:
    if without_ending(name_key(written)) == without_ending(name_key(name)):
        return False
    own = set(words(_HUMP.sub(" ", written))).difference(words(_HUMP.sub(" ", name)))
    return bool(own) and own <= LOOKALIKES


def mistyped(written: str, names: Sequence[str]) -> str | None:
    """The one name of which letters were dropped, doubled or swapped. It is sure enough to correct unasked.

    A new letter or a new start may make another word: `skip` is no `ship`, and `unrefuted` no `refuted`.
    """
    key, near = name_key(written), [name for name in names if slip_of(written, [name])]
    if len(near) != 1:
        return None
    meant = name_key(near[0])
    return near[0] if key[0] == meant[0] and set(key) <= set(meant) else None


def _forms(word: str) -> Iterator[str]:
    for pair in _ENDINGS:
        for old, new in (pair, pair[::-1]):
            if word.endswith(old):
                yield word.removesuffix(old) + new


def is_other_form(written: str, name: str) -> bool:
    """Whether one word differs, and only as a singular does from its plural, or a verb from its participle."""
    parts, key = words(written.replace("&", " and ")), name_key(name)
    return any(
        "".join((*parts[:at], form, *parts[at + 1 :])) == key for at, word in enumerate(parts) for form in _forms(word)
    )


def is_misspelling(written: str, name: str) -> bool:
    """For a place where nothing but one of a few names can stand, such as after `PHASE:`."""
    key, meant = name_key(written), name_key(name)
    is_one_key_off = len(key) == len(meant) >= _LONG_WORD and key[0] == meant[0] and near_miss(key, [meant], most=1)
    return bool(is_one_key_off or is_other_form(written, name) or mistyped(written, [name]))


def is_slip(written: str, name: str) -> bool:
    """For a place where the author may write any word, such as a heading."""
    key, meant = name_key(written), name_key(name)
    if not near_miss(written, [name], most=1) or key[0] != meant[0] or is_other_form(written, name):
        return False
    if len(key) == len(meant):
        return sorted(key) == sorted(meant) and not _has_twin(written, name)
    shorter, longer = sorted((key, meant), key=len)
    at = next((at for at, letter in enumerate(shorter) if letter != longer[at]), len(shorter))
    if longer[at] == longer[at - 1]:
        return not _has_twin(written, name)
    return longer is meant and all(len(word) >= _LONG_WORD for word in set(words(name)) - set(words(written)))


def _has_twin(written: str, name: str) -> bool:
    return not _TWINS.isdisjoint(set(words(written)) - set(words(name)))
