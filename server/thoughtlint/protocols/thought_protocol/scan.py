"""The cheap scan for typed thoughts."""

from functools import lru_cache

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.reading.markdown.scan import Cues, GrammarScan, Skeleton, has_cue
from thoughtlint.text.patterns import lazy
from thoughtlint.text.slips import near_miss

# A list's item is no thought.
_BEFORE_COLON = lazy(r"\n(?![ \t]*+(?:[-*+]|\d{1,4}[.)]) (?! *#))(?:[^\w\n]|_)*+([^\n:：]*+)[:：]")
_BOLD_DASHED = lazy(r"(?i:synthesis)\*\* [-–—] ")
_ENDINGS = ("s", "es", "ed", "er", "or", "al")


class ThoughtScan(GrammarScan):
    def __init__(self, grammar: Grammar, cues: Cues) -> None:
        super().__init__(grammar, cues)
        words, specs = grammar.words["thought"], grammar.phases.values()
        self._letters = cues.letters
        self._words = cues.opening(words)
        self._tagged = cues.inside(word + name for word in words for spec in specs for name in spec.names)
        self._stems = {cue[:4] for cue in self._tagged}
        self._types = {spec.name: cues.opening(spec.names) for spec in specs}
        self._each_cue = [(name, cue) for name, own in self._types.items() for cue in own]
        self._spellings = set(map(cues.letters, grammar.by_spelling))

    def has_trace(self, skeleton: Skeleton) -> bool:
        labelled = any(
            has_cue(skeleton.labels + skeleton.headings, cues) for cues in (self._words, *self._types.values())
        )
        return (
            labelled
            or has_cue(skeleton.headings, self._tagged)
            or bool(self._misspelt(self._colon_labels(skeleton.text)))
        )

    def suspects(self, skeleton: Skeleton) -> bool:
        """One tagged thought, or three types, two of them with a colon, that no plan would have together."""
        labels = skeleton.labels
        letters = skeleton.headings + labels
        if has_cue(letters, self._stems) and has_cue(letters, self._tagged):
            return True
        found = [(name, labels.count(cue)) for name, cue in self._each_cue if cue in labels]
        types = {name for name, _ in found}
        if {"Goal", "Extraction", "Synthesis"} <= types and _BOLD_DASHED.search(skeleton.text):
            return True
        if sum(lines for _, lines in found) < 2 and not has_cue(letters, self._words):
            return False
        lines = (skeleton.notable + skeleton.raw_headings).split("\n")
        names = self._colon_labels("".join([f"\n{line}" for line in lines if ":" in line or "：" in line]))
        # The type after `Thought` may be misspelt, and so be any.
        untyped = sum(map("\n".join(["", *names]).count, self._words))
        if sum(name in self._spellings for name in names) + untyped < 2:
            return False
        types |= self._misspelt(self._colon_labels(skeleton.text))
        return len(types) + untyped > 2 and (untyped > 0 or "Synthesis" in types or {"Goal", "Extraction"} <= types)

    def _colon_labels(self, lines: str) -> list[str]:
        return self._letters("\n".join(_BEFORE_COLON.findall(lines)).replace("&", "and")).split()

    def _misspelt(self, labels: list[str]) -> set[str]:
        return {spec.name for label in set(labels) - self._spellings if (spec := misspelt_type(self.grammar, label))}


@lru_cache(maxsize=4096)
def misspelt_type(grammar: Grammar, word: str) -> PhaseSpec | None:
    """The type that a label misspells. A real word, such as `Goals` or `Execution`, misspells none."""
    if word in grammar.words["lookalikes"]:
        return None
    near = near_miss(word, [key for key in grammar.by_spelling if key[0] == word[0]])
    return None if near is None or word.removeprefix(near) in _ENDINGS else grammar.by_spelling[near]


SCAN = ThoughtScan
