"""The cheap scan, which tells which protocols a Markdown text might hold before anything is parsed.

It may suspect an ordinary file, but never clears one that a reader would recognise. Readers compare names without
case, spaces or punctuation, so the scan looks for cues in a skeleton of the text: its letters, line by line.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import with_lf

_ASCII = bytes(range(128))
_LOWER_CASE = bytes(range(256)).lower()
_NOT_LETTERS = bytes(range(256)).translate(None, b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\n")
_NO_LETTERS = lazy(r"(?:[^\w\n]|[\d_])+")
_WORDS_AFTER_COMMENT = lazy(r"-->[^\w\n>]*\w")
_COMMENT = lazy(r"<!--(?:[^<\n]|<(?!!--))*?-->")
_HASHED = lazy(r"#[^\n]*")
_UNDERLINE = lazy(r"\n(?:[^\S\n]|>)*+(?:=++|-++)[^\S\n]*+(?=\n|<!--)")
_CHAIN_LINE = r"(?i:{leads})[^\n:]{{0,50}}:[^\n]{{0,400}}?(?:→|[-=]>|[+∥‖|&])"


def _fold(text: str) -> str:
    return text.casefold().replace("ı", "i")


def _ascii_letters(text: str) -> str:
    encoded = text.encode(errors="ignore")
    # Folding is slow, so it is done only where it gives ASCII letters, as ß gives ss.
    if not text.isascii() and _fold(encoded.translate(None, _ASCII).decode()).encode("ascii", "ignore"):
        encoded = _fold(text).encode(errors="ignore")
    return encoded.translate(_LOWER_CASE, _NOT_LETTERS).decode()


def _all_letters(text: str) -> str:
    return _NO_LETTERS.sub("", _fold(text))


class _Page(NamedTuple):
    text: str
    headings: str  # The skeleton of each line that may be a heading.
    labels: str  # The skeleton of each line that opens with a cue, after its line end.


class _Test(NamedTuple):
    """A text that passes has one of the `marks` on some line. An edit without any cannot make it pass."""

    passes: Callable[[_Page], object]
    marks: Callable[[_Page], object]


def _has(skeleton: str, cues: Iterable[str]) -> bool:
    return any(map(skeleton.__contains__, cues))


def _heading_lines(text: str) -> list[str]:
    underlined = [text[text.rfind("\n", 0, line.start()) + 1 : line.start()] for line in _UNDERLINE.finditer(text)]
    return _HASHED.findall(text) + underlined


def _telling_names(grammar: Grammar, spec: PhaseSpec) -> tuple[str, ...]:
    # A deep run is known by its titles. Its phases' short names ("Summary", "Phase 1") are in every plan.
    if grammar.base == "deep-reasoning":
        return (spec.title, *spec.aliases)
    stems = grammar.words["options"] if grammar.base == "madr" and spec.lists else ()
    return (*spec.names, *grammar.other_names(spec), *(stem.removesuffix("*") for stem in stems))


class Scan:
    """For one set of grammars. Tables have a scan of their own."""

    def __init__(self, grammars: tuple[Grammar, ...]) -> None:
        names = (name for grammar in grammars for spec in grammar.phases.values() for name in spec.names)
        self._letters = _ascii_letters if all(map(str.isascii, names)) else _all_letters
        self._openings: set[str] = set()
        self._tests = {
            grammar: self._test_for(grammar) for grammar in grammars if grammar.marker not in ("record", "table")
        }
        self._labelled = re.compile(rf"\n(?:{'|'.join(sorted(self._openings))})[^\n]*")

    def suspects(self, text: str) -> list[Grammar]:
        page = self._page(text)
        return [grammar for grammar, test in self._tests.items() if test.passes(page)]

    def suspects_after_edit(self, lines: str) -> list[Grammar]:
        """Those that a text might have come to hold, now that these whole lines are part of it."""
        page = self._page(lines)
        return [grammar for grammar, test in self._tests.items() if test.marks(page)]

    def _page(self, text: str) -> _Page:
        text = f"\n{with_lf(text)}\n"
        if "/*" in text:
            text += text.replace("/*", "<!--").replace("*/", "-->")  # An MDX comment may stand where an HTML one may.
        if "<!--" in text and _WORDS_AFTER_COMMENT.search(text):
            text += _COMMENT.sub(" ", text)  # A comment may stand before a name, or inside it.
        headings = self._letters("\n".join(_heading_lines(text)))
        return _Page(text, headings, "".join(self._labelled.findall(self._letters(text))))

    def _inside(self, names: Iterable[str]) -> list[str]:
        """Cues that stand somewhere in these names. None holds `and`, which may be written `&`."""
        return list({max(self._letters(name).split("and"), key=len) for name in names})

    def _opening(self, names: Iterable[str]) -> list[str]:
        """Cues for lines that open with these names."""
        cues = {self._letters(name).partition("and")[0] for name in names}
        self._openings |= cues
        return [f"\n{cue}" for cue in cues]

    def _test_for(self, grammar: Grammar) -> _Test:
        if grammar.base == "thought-protocol":
            return self._thoughts(grammar)
        if grammar.base == "reasoning-chain":
            return self._chains(grammar)
        return self._blocks(grammar) if grammar.marker == "block" else self._signs(grammar)

    def _signs(self, grammar: Grammar) -> _Test:
        labelled = grammar.marker == "label"
        cues_for = self._opening if labelled else self._inside
        cues = {spec: cues_for(_telling_names(grammar, spec)) for sign in grammar.signs for spec in sign.of}
        every_cue = [cue for found in cues.values() for cue in found]

        def marks(page: _Page) -> bool:
            return _has(page.labels if labelled else page.headings, every_cue)

        def passes(page: _Page) -> bool:
            skeleton = page.labels if labelled else page.headings
            return marks(page) and any(
                sum(_has(skeleton, cues[spec]) for spec in sign.of) >= sign.at_least for sign in grammar.signs
            )

        return _Test(passes, marks)

    def _blocks(self, grammar: Grammar) -> _Test:
        marker = re.compile(rf"\[(?i:{re.escape(grammar.block_name)})\\?\]")
        return _Test(lambda page: marker.search(page.text), lambda page: marker.search(page.text))

    def _thoughts(self, grammar: Grammar) -> _Test:
        words = grammar.words["thought"]
        tagged = self._inside(word + name for word in words for spec in grammar.phases.values() for name in spec.names)
        types = {name: self._opening(spec.names) for name, spec in grammar.phases.items()}
        every_label = self._opening(words) + [cue for cues in types.values() for cue in cues]

        def marks(page: _Page) -> bool:
            return _has(page.labels, every_label) or _has(page.headings, tagged)

        def passes(page: _Page) -> bool:
            if _has(page.headings + page.labels, tagged):
                return True
            present = {name for name, cues in types.items() if _has(page.labels, cues)} if page.labels else set()
            return len(present) > 1  # A third type may be misspelt, and so have no cue.

        return _Test(passes, marks)

    def _chains(self, grammar: Grammar) -> _Test:
        leads, attack = self._opening(grammar.words["chain"]), self._opening(["Counter-claim"])
        analyses = self._inside(name for pair in grammar.numbers["analyses"].items() for name in pair)
        chain_line = lazy(_CHAIN_LINE.format(leads="|".join(map(re.escape, grammar.words["chain"]))))

        def passes(page: _Page) -> object:
            may_be_chain = _has(page.labels, leads) and sum(map(page.labels.count, analyses)) > 1
            return _has(page.labels, attack) or (may_be_chain and chain_line.search(page.text))

        return _Test(passes, passes)


@lru_cache(maxsize=16)
def scan_for(grammars: tuple[Grammar, ...]) -> Scan:
    return Scan(grammars)
