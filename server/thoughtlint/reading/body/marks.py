"""Ticks, crosses and their spellings."""

import re
from functools import lru_cache

from thoughtlint.model.items import Mark
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

_SYMBOLS = {
    **dict.fromkeys("✓✔✅☑", Mark.PASS),
    **dict.fromkeys("✗✘❌✖☒", Mark.FAIL),
    **dict.fromkeys("⚠◐", Mark.PARTIAL),
}
_WORDS = {"pass": Mark.PASS, "fail": Mark.FAIL, "part": Mark.PARTIAL}
_SYMBOL = f"[{''.join(_SYMBOLS)}]\ufe0f?"
# Matched in any case with the ASCII flag, without which `ſ` passes for `s` and `ı` for `i`.
_WORD = r"(?:pass(?:ed|es)?|fail(?:ed|s)?|partial)"
_PENDING = r"\[TODO: ?(?:✓|✔|✅|\[?x\]?|PASS|pass) /[^\r\n]{1,12}?\]\]?"
# A word is a mark in capitals, or in any case where punctuation sets it apart: "Fail fast" is a requirement.
_LEADING = lazy(
    rf"[*_]{{0,3}}(?P<mark>{_PENDING}|[\[(]?{_SYMBOL}[\])]?|\[[ xX]\](?!\()|[\[(](?ai:{_WORD})[\])]|{_WORD.upper()}\b"
    rf"|(?ai:{_WORD})(?=[*_]{{0,3}}(?::|\s[-–—]\s|$)))(?:[*_]{{1,3}}(?![^\W_]))?(?::(?:\*\*)?|\s[-–—](?=\s))?\s*"
)
_PENDING_MARK = lazy(_PENDING)
_LATER_SIGN = lazy(rf"{_SYMBOL}|\[[xX ]\]$")
_LATER_WORD = lazy(
    rf"\b(?P<capitals>{_WORD.upper()})\b(?! [a-z])"
    rf"|(?:[-–—→>:] |[(\[])[*_]{{0,3}}"
    rf"(?P<word>{_WORD.upper()}\b|(?ai:{_WORD})(?=[*_]{{0,3}}(?:[)\].,;:]|\s[-–—(→=]|$)))"
)
_SET_APART = lazy(r"(?<![a-z] )(?:pass|fail|partial)")
_TALLY = lazy(rf"(?<![\w-])\d{{1,4}} ?(?:{_SYMBOL}|(?ai:{_WORD})\b)")
_ANY = lazy(rf"{_PENDING}|{_SYMBOL}|\[[ xX]\]|\b{_WORD.upper()}\b|^(?ai:{_WORD})$", re.M)
_GRAVITY = {Mark.FAIL: 0, Mark.PARTIAL: 1, Mark.PASS: 2, Mark.PENDING: 3}


class LaterMark(NamedTuple):
    mark: Mark
    start: int
    end: int


def _may_hold_word(text: str) -> bool:
    """In capitals, or after no other word. That spares most runs the compiling of the patterns for words."""
    if "PASS" in text or "FAIL" in text or "PARTIAL" in text:
        return True
    lowered = text.lower()
    return ("pass" in lowered or "fail" in lowered or "partial" in lowered) and bool(_SET_APART.search(lowered))


def mark_of(written: str) -> Mark:
    if written.startswith("[TODO:") and _PENDING_MARK.match(written):
        return Mark.PENDING
    bare = written.strip("[]()\ufe0f").lower()
    return {"x": Mark.PASS, " ": Mark.FAIL}.get(bare) or _SYMBOLS.get(bare) or _WORDS[bare[:4]]


def leading_mark(text: str, start: int = 0) -> re.Match[str] | None:
    match = _LEADING.match(text, start)
    # In `Failed: payments are retried ✓`, the word is the subject.
    is_subject = match and match["mark"][1:].islower() and match["mark"].isalpha() and text.endswith(tuple(_SYMBOLS))
    return None if is_subject else match


@lru_cache(maxsize=256)  # A keystroke changes one line of its phase.
def later_mark(text: str, start: int = 0) -> LaterMark | None:
    """The worst mark further on in the line. A sign outweighs a word, and `3 PASS, 0 FAIL` marks nothing."""
    if "[TODO:" in text and (pending := _PENDING_MARK.search(text, start)):
        return LaterMark(Mark.PENDING, *pending.span())
    spans = [match.span() for match in _LATER_SIGN.finditer(text, start)]
    if not spans and _may_hold_word(text):
        spans = [match.span(match.lastgroup or 0) for match in _LATER_WORD.finditer(text, start)]
    if not spans or len(_TALLY.findall(text, start)) > 1:
        return None
    if spans[-1][1] == len(text) and not any(sign in text[spans[0][1] :] for sign in ",;"):
        spans = spans[-1:]  # `The page shows ❌ on errors ✓`
    found = (LaterMark(mark_of(text[first:end]), first, end) for first, end in spans)
    return min(found, key=lambda later: _GRAVITY[later.mark])


def without_marks(text: str) -> str:
    return (_ANY if "[" in text or _may_hold_word(text) else _LATER_SIGN).sub("", text)
