"""What the cheap scan of a Markdown text is built from.

A scan may suspect an ordinary file, but never clears one that a reader would recognise. Readers compare names without
case, spaces or punctuation, so a scan looks for cues in a skeleton of the text: its letters, line by line.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from thoughtlint.grammar.model import Grammar, PhaseSpec, Sign
from thoughtlint.syntax.ansi import without_colours
from thoughtlint.syntax.markdown import front_matter, toml_front_matter
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import with_lf
from thoughtlint.text.tuples import NamedTuple

_ASCII = bytes(range(128))
_LOWER_CASE = bytes(range(256)).lower()
_NOT_LETTERS = bytes(range(256)).translate(None, b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\n")
_NO_LETTERS = lazy(r"(?:[^\w\n]|[\d_])+")
_WORDS_AFTER_COMMENT = lazy(r"-->[^\w\n>]*\w")
_COMMENT = lazy(r"<!--(?:[^<\n]|<(?!!--))*?-->")
_MDX_END = lazy(r"\}(?:(?<=\*/\})|(?<=\*/ \}))")
_HASHED = lazy(r"#[^\n]*")
_UNDERLINE = lazy(r"\n(?:[^\S\n]|>)*+(?:=++|-++)[^\S\n]*+(?=\n|<!--)")
_NO_LABEL = r"#{1,6} |\| *+[^\W_][^\n:：]*+\n"  # A heading, or a row without a colon.
_BEFORE_LETTERS = r"[\t -;=-@\[-`{-~]*+"  # Up to a comment, which may follow an underline.
_MAY_HIDE = lazy(r"\n(?=[\s`~<{])[^\S\n]*+(?:```|~~~|<(?:pre|script|style)|\{\s?/\*|<!--(?![^`~]{0,2000}?-->))")
_PLAIN_FENCE = lazy(r"\n(`{3,}+)[^`\n]*+(?:[^`]*+(?<!\s)`++|[^`]*+(?!\1`*+\s)`++)*+[^`]*+(?<=\n)\1`*+ *+(?=\n)")


def scannable(text: str) -> str:
    """The part of a document in which a reader may find anything."""
    front = front_matter(text) or toml_front_matter(text)
    return _without_plain_fences(without_colours(text[front.end() :] if front else text))


def _without_plain_fences(text: str) -> str:
    """Less the fences that open and close in the first column, up to the first block that only a parser can follow."""
    if "`" not in text or (last := text.rfind("```")) < 0:
        return text
    text, parts, position = f"\n{with_lf(text)}\n", [], 0
    while (opening := _MAY_HIDE.search(text, position, last + 4)) and (
        fence := _PLAIN_FENCE.match(text, opening.start())
    ):
        parts.append(text[position : fence.start()])
        position = fence.end()
    return "\n".join([*parts, text[position:]])


def holds(text: str, signs: str) -> bool:
    """As `in`. A search for one character is ten times as quick, and most often settles it."""
    return signs[0] in text and signs[1] in text and signs in text


def ascii_lowered(text: str) -> str:
    """With `?` for each character that is not ASCII. Several times as quick as `lower`, and so is a search in it."""
    return text.encode("ascii", "replace").lower().decode()


def beyond_ascii(text: str) -> str:
    return "" if text.isascii() else text.encode(errors="ignore").translate(None, _ASCII).decode()


def _fold(text: str) -> str:
    return text.casefold().replace("ı", "i")


def _ascii_letters(text: str) -> str:
    # Folding is slow, so it is done only where it gives ASCII letters, as ß gives ss.
    if not text.isascii() and _fold(beyond_ascii(text)).encode("ascii", "ignore"):
        text = _fold(text)
    return text.encode(errors="ignore").translate(_LOWER_CASE, _NOT_LETTERS).decode()


def _all_letters(text: str) -> str:
    return _NO_LETTERS.sub("", _fold(text))


def _underlined(text: str) -> list[str]:
    return [text[text.rfind("\n", 0, line.start()) + 1 : line.start()] for line in _UNDERLINE.finditer(text)]


def has_cue(letters: str, cues: Iterable[str]) -> bool:
    for cue in cues:  # noqa: SIM110 Twice as quick as `any`.
        if cue in letters:
            return True
    return False


class Skeleton(NamedTuple):
    text: str
    notable: str  # Each line that may open with a cue, and some others.
    raw_headings: str  # Each line that may be a heading.
    headings: str  # The letters of those.
    labels: str  # The letters of each line that opens with a cue, after its line end.


class Cues:
    """Those of one set of grammars, so that one pass over a text serves them all."""

    def __init__(self, grammars: Iterable[Grammar]) -> None:
        names = (name for grammar in grammars for spec in grammar.phases.values() for name in spec.names)
        self.letters = _ascii_letters if all(map(str.isascii, names)) else _all_letters
        self._openings: set[str] = set()

    def inside(self, names: Iterable[str]) -> list[str]:
        """Cues that stand somewhere in these names."""
        return list({max(self._parts(name), key=len) for name in names})

    def opening(self, names: Iterable[str]) -> list[str]:
        """Cues for lines that open with these names. Ask for them all before the first skeleton."""
        cues = {self._parts(name)[0] for name in names}
        self._openings |= cues
        return [f"\n{cue}" for cue in cues]

    def _parts(self, name: str) -> list[str]:
        """No cue holds `and` or `&`, since either may be written for the other."""
        return self.letters(name.replace("&", "and")).split("and")

    @cached_property
    def _cued(self) -> re.Pattern[str]:
        return re.compile(rf"\n(?:{'|'.join(_shortest_starts(self._openings))}).*")

    @cached_property
    def _notable(self) -> re.Pattern[str]:
        """A line that may be a label or an underline. Most open with three plain letters that start no cue."""
        starts = sorted({cue[:3] for cue in self._openings})
        cues = "".join(
            f"[{first}{first.upper()}](?i:{'|'.join(start[1:] for start in group)})|" if first else "|"
            for first, group in groupby(starts, key=lambda start: start[:1])
        )
        return re.compile(rf"\n(?!\n|{_NO_LABEL}|(?<=\n\n)---\n){_BEFORE_LETTERS}(?:{cues}(?![A-Za-z]{{3}}))[^\n]*+")

    def skeleton(self, text: str) -> Skeleton:
        text = f"\n{with_lf(text)}\n"
        if "}" in text and _MDX_END.search(text):
            text += text.replace("/*", "<!--").replace("*/", "-->")  # An MDX comment may stand where an HTML one may.
        if holds(text, "<!--") and _WORDS_AFTER_COMMENT.search(text):
            text += _COMMENT.sub(" ", text)  # A comment may stand before a name, or inside it.
        notable = "".join([*self._notable.findall(text), "\n"])
        underlined = _underlined(text) if _UNDERLINE.search(notable) else ()
        headings = "\n".join(["", *_HASHED.findall(text), *underlined])
        labels = self._cued.findall(f"\n{self.letters(notable)}")
        return Skeleton(text, notable, headings, self.letters(headings), "".join(labels))


class GrammarScan:
    """The scan for one grammar. A protocol that needs its own names the class `SCAN` in its `scan.py`."""

    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        self.grammar = grammar

    def fits(self, name: str) -> bool:
        """Whether a file of this name may hold the protocol undeclared."""
        return True

    def suspects(self, skeleton: Skeleton) -> bool:
        """Whether a whole text might hold the protocol."""
        return self.has_trace(skeleton)

    def clears(self, skeleton: Skeleton) -> bool:
        """Whether a suspected text is sure to hold none as it stands. An edit without a trace may change that."""
        return False

    def has_trace(self, skeleton: Skeleton) -> bool:
        """True of some line in every text that is suspected, so an edit without a trace is passed over."""
        return False


class BlockScan(GrammarScan):
    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        word, label = re.escape(grammar.block_name), re.escape(grammar.block_label)
        # Only the phase's label, or a comment, may follow an opening marker on its line.
        self._marker = re.compile(rf"\[(?i:{word}\\?\](?:[^\w\n<]|_)*+(?:[\n<]|{label}))")

    def has_trace(self, skeleton: Skeleton) -> bool:
        return self._marker.search(skeleton.text) is not None


class SignScan(GrammarScan):
    """For the headings or labels that the grammar is recognised by."""

    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        self._is_labelled = grammar.marker == "label"
        cues_for = cues.opening if self._is_labelled else cues.inside
        self._cues = {spec: _shortest(cues_for(self.telling_names(spec))) for sign in grammar.signs for spec in sign.of}

    def telling_names(self, spec: PhaseSpec) -> Iterable[str]:
        return (*spec.names, *self.grammar.other_names(spec))

    def suspects(self, skeleton: Skeleton) -> bool:
        present = self._present(skeleton)
        return bool(present) and any(self._may_show(sign, present, skeleton) for sign in self.grammar.signs)

    def has_trace(self, skeleton: Skeleton) -> bool:
        return bool(self._present(skeleton))

    def _present(self, skeleton: Skeleton) -> list[PhaseSpec]:
        letters = skeleton.labels if self._is_labelled else skeleton.headings
        return [spec for cue, spec in self._each_cue if cue in letters] if len(letters) > 1 else []

    @cached_property
    def _each_cue(self) -> list[tuple[str, PhaseSpec]]:
        return [(cue, spec) for spec, cues in self._cues.items() for cue in cues]

    def _may_show(self, sign: Sign, present: list[PhaseSpec], skeleton: Skeleton) -> bool:
        specs = [spec for spec in sign.of if spec in present]
        if sign.exact_case:
            lines = (skeleton.text if self._is_labelled else skeleton.raw_headings).split("\n")
            specs = [spec for spec in specs if any(_opens_with(line, name) for name in spec.names for line in lines)]
        return len(specs) >= sign.at_least


def _shortest(cues: list[str]) -> list[str]:
    """A cue that holds another adds nothing."""
    return [cue for cue in cues if sum(map(cue.__contains__, cues)) == 1]


def _shortest_starts(cues: set[str]) -> list[str]:
    return sorted(cue for cue in cues if not any(cue[:end] in cues for end in range(len(cue)))) or ["(?!)"]


def _opens_with(line: str, name: str) -> bool:
    """Readers pass over inline code before a name."""
    before, found, _ = line.partition(name.partition(" ")[0])
    return bool(found) and ("`" in before or not _all_letters(before))
