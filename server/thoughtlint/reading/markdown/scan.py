"""What the cheap scan of a Markdown text is built from.

A scan may suspect an ordinary file, but never clears one that a reader would recognise. Readers compare names without
case, spaces or punctuation, so a scan looks for cues in a skeleton of the text: its letters, line by line.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.syntax.ansi import without_colours
from thoughtlint.syntax.markdown import front_matter, toml_front_matter
from thoughtlint.text.patterns import compiled, lazy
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
_UNDERLINE = lazy(r"\n(?![^\s>=-]|- \w)(?:[^\S\n]|>)*+(?:=++|-++)[^\S\n]*+(?=\n|<!--)")
# Neither a heading, nor a row without a colon, nor a rule.
_MAY_BE_LABEL = lazy(r"\n(?!#{1,6} |\| *+[^\W_][^\n:：]*+\n|(?<=\n\n)---\n).*")
_HIDING = r"[^\S\n]*+(?:```|~~~|<(?:pre|script|style)|\{\s?/\*|<!--(?![^`~]{0,2000}?-->))"
_MAY_HIDE = lazy(rf"\n[^\n!-;=-_a-z|](?<=(?={_HIDING}).)")  # Most lines fail at their first sign, with no look ahead.
_PLAIN_FENCE = lazy(r"\n(`{3,}+)[^`\n]*+[^`]*+(?:(?:(?<!\s)|(?!\1`*+\s))`++[^`]*+)*+(?<=\n)\1`*+ *+(?=\n)")


def scannable(text: str) -> str:
    """The part of a document in which a reader may find anything."""
    front = front_matter(text) or toml_front_matter(text)
    return _without_plain_fences(without_colours(text[front.end() :] if front else text))


def _without_plain_fences(text: str) -> str:
    """Less the fences that open and close in the first column, up to the first block that only a parser can follow."""
    if (last := text.rfind("```", 0, text.rfind("`") + 1)) < 0:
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
    start = text.find(signs[1])
    return start >= 0 and signs[0] in text and signs in text[max(start - 1, 0) : text.rfind(signs[1]) + len(signs)]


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


def possible_headings(text: str) -> list[str]:
    """Of a text whose lines all end with LF."""
    return [*_HASHED.findall(text), *_underlined(text)]


def _underlined(text: str) -> list[str]:
    return [text[text.rfind("\n", 0, line.start()) + 1 : line.start()] for line in _UNDERLINE.finditer(text)]


def _around_inner_comments(text: str) -> str:
    """Each line with words after a comment, and the next, which may underline it."""
    parts, end = [], 0
    while found := _WORDS_AFTER_COMMENT.search(text, end):
        end = text.index("\n", found.end())
        parts.append(text[text.rfind("\n", 0, found.start()) : text.find("\n", end + 1) + 1 or None])
    return "".join(parts)


def has_cue(letters: str, cues: Iterable[str]) -> bool:
    for cue in cues:  # noqa: SIM110 Twice as quick as `any`.
        if cue in letters:
            return True
    return False


class Skeleton(NamedTuple):
    text: str
    lowered: str  # By `ascii_lowered`, so that offsets are those of the text.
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
        """A lowered line that may open with a cue, or has no letters before its end or a comment, as an underline."""
        starts = _by_letter(sorted({ascii_lowered(cue[:3]) for cue in self._openings}))
        return re.compile(rf"\n[^a-z\n<?]*+(?:{starts}[<?]|\n(?<=[^\n|]\n))")

    def _notable_lines(self, text: str, lowered: str) -> str:
        lines, position, search = [], 0, self._notable.search
        while found := search(lowered, position):
            position = found.start() + 1
            if line := _MAY_BE_LABEL.match(text, position - 1):
                lines.append(line[0])
        return "".join([*lines, "\n"])

    def skeleton(self, text: str) -> Skeleton:
        text = f"\n{with_lf(text)}\n"
        if "}" in text and _MDX_END.search(text):
            text += text.replace("/*", "<!--").replace("*/", "-->")  # An MDX comment may stand where an HTML one may.
        if holds(text, "<!--"):
            text += _COMMENT.sub(" ", _around_inner_comments(text))  # A comment may stand before a name, or inside it.
        lowered = ascii_lowered(text)
        notable = self._notable_lines(text, lowered)
        underlined = _underlined(text) if _UNDERLINE.search(notable) else ()
        headings = "\n".join(["", *_HASHED.findall(text), *underlined])
        labels = self._cued.findall(f"\n{self.letters(notable)}")
        return Skeleton(text, lowered, notable, headings, self.letters(headings), "".join(labels))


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
        self._marker = compiled(rf"\[(?i:{word}\\?\](?:[^\w\n<]|_)*+(?:[\n<]|{label}))")

    def has_trace(self, skeleton: Skeleton) -> bool:
        return self._marker.search(skeleton.text) is not None


class SignScan(GrammarScan):
    """For the headings or labels that the grammar is recognised by."""

    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        self._is_labelled = grammar.marker == "label"
        self._cues = {spec: _shortest(self.cues_of(spec, cues)) for sign in grammar.signs for spec in sign.of}

    def cues_of(self, spec: PhaseSpec, cues: Cues) -> list[str]:
        return (cues.opening if self._is_labelled else cues.inside)(self.telling_names(spec))

    def telling_names(self, spec: PhaseSpec) -> Iterable[str]:
        return (*spec.names, *self.grammar.other_names(spec))

    def letters_of(self, skeleton: Skeleton) -> str:
        return skeleton.labels if self._is_labelled else skeleton.headings

    def suspects(self, skeleton: Skeleton) -> bool:
        letters = self.letters_of(skeleton)
        for sign in self.grammar.signs if letters else ():
            spare = len(sign.of) - sign.at_least
            for spec in sign.of:
                is_shown = has_cue(letters, self._cues[spec]) and (
                    not sign.exact_case or self._is_exact(spec, skeleton)
                )
                if not is_shown and (spare := spare - 1) < 0:
                    break
            else:
                return True
        return False

    def has_trace(self, skeleton: Skeleton) -> bool:
        letters = self.letters_of(skeleton)
        return any(has_cue(letters, cues) for cues in self._cues.values())

    def _is_exact(self, spec: PhaseSpec, skeleton: Skeleton) -> bool:
        text = skeleton.text if self._is_labelled else skeleton.raw_headings
        words = [word for name in spec.names if (word := name.partition(" ")[0]) in text]
        return any(_opens_with(line, word) for word in words for line in text.split("\n") if word in line)


def _shortest(cues: list[str]) -> list[str]:
    """A cue that holds another adds nothing."""
    unique = dict.fromkeys(cues)
    return [cue for cue in unique if sum(map(cue.__contains__, unique)) == 1]


def _shortest_starts(cues: set[str]) -> list[str]:
    return sorted(cue for cue in cues if not any(cue[:end] in cues for end in range(len(cue)))) or ["(?!)"]


def _by_letter(starts: list[str]) -> str:
    """A branch for each first letter, which `re` passes over at a glance. After a letter, any other sign will do."""
    if "" in starts:
        return "|"
    groups = ((first, [start[1:] for start in group]) for first, group in groupby(starts, key=lambda start: start[0]))
    return "".join(
        f"{first}|" if "" in rests else f"{first}(?:{_by_letter(rests)}[^a-z])|"
        for first, rests in groups
        if first != "?"
    )


def _opens_with(line: str, word: str) -> bool:
    """Readers pass over inline code before a name."""
    before = line.partition(word)[0]
    return "`" in before or not _all_letters(before)
