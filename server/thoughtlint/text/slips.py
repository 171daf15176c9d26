"""Telling a slip of the fingers, which may be corrected unasked, from another word."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.text.words import mistyped, name_key, near_miss, words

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
