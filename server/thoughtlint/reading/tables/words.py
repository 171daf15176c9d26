"""What the headers and row labels of a scoring table mean, by the grammar's words."""

from collections.abc import Iterable
from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.tables.markup import wording
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import mentions, words

_BRACKETED = lazy(r"[(（].*")
_SPELT_PRODUCT = lazy(r"\b[WS] ?[×x*] ?[WS]\b|×")
# From here on, scripts have no spaces to mark a word's ends.
_FIRST_UNSPACED = "\u2e80"
_WORD = lazy(r"[^\W_]+|[.;]")
_FILLERS = frozenset(
    {
        "the",
        "a",
        "is",
        "are",
        "means",
        "indicates",
        "being",
        "weighted",
        "overall",
        "score",
        "scores",
        "total",
        "totals",
    }
    | {"sum", "value", "values", "number", "numbers"}
)
_COMPARISONS = ("to", "vs", "from")


def _phrase(text: str) -> str:
    """`Lower = better` and `The lowest total wins` give `lower better` and `lowest wins`."""
    return " ".join(word for word in _WORD.findall(wording(text).lower()) if word not in _FILLERS)


class TableWords:
    def __init__(self, grammar: Grammar) -> None:
        self._known = grammar.words

    def says(self, text: str, *kinds: str) -> bool:
        """Whether the text holds a word of one of these kinds."""
        return any(self._holds(text.lower(), self._known[kind]) for kind in kinds)

    @staticmethod
    @lru_cache(maxsize=512)  # The same headers are asked about many times.
    def _holds(text: str, known: tuple[str, ...]) -> bool:
        if mentions(text, known):
            return True
        return not text.isascii() and any(word in text for word in known if word > _FIRST_UNSPACED)

    def names_weights(self, head: str) -> bool:
        """`Weight (%)` does. `Rent (weight)` is an option."""
        name = _BRACKETED.sub("", head).strip()
        is_short = len(words(head)) <= 3
        return name.lower() == "w" or (
            is_short and self.says(name, "weight") and not self.says(name, "weighted", "score", "total")
        )

    def names_products(self, head: str) -> bool:
        return self.says(head, "weighted") or _SPELT_PRODUCT.search(head) is not None

    def names_total(self, label: str) -> bool:
        is_bare_score = self.says(label, "score") and len(words(_BRACKETED.sub("", label))) < 3
        return (is_bare_score or self.says(label, "total", "weighted")) and not self.says(label, "subtotal")

    def qualifies_total(self, label: str) -> bool:
        """`Total change` and `Overall rank` are not the total. `Rank sum` and `Total (sum of ranks)` are."""
        name = _BRACKETED.sub("", label)
        if self.says(label, "ranks") and (self.says(name, "rank_sum") or not self.says(name, "ranks")):
            return False
        return self.says(label, "passed_over", "unweighted", "average")

    def states_total(self, label: str) -> bool:
        """Whether a label outside the table names its total and nothing else: `Overall score`, not `Total cost`."""
        text = wording(label)
        name = words(_BRACKETED.sub("", text))
        if not name or self.says(text, "passed_over", "unweighted", "subtotal", "other_total"):
            return False
        others = [word for word in name if not self.says(word, "total", "weighted", "score", "average")]
        if not others:
            return self.names_total(text)
        return len(others) < 3 and self.says(name[0], "total", "weighted") and self.says(name[-1], "score")

    def lowest_wins(self, texts: Iterable[str]) -> bool | None:
        """None where they do not say. Where they say both, the low end is that of some one criterion."""
        phrases = [_phrase(text) for text in texts]
        if any(self.says(phrase, "highest_wins") for phrase in phrases):
            return False
        return any(self.says(phrase, "lowest_wins") for phrase in phrases) or None

    def speaks_of_direction(self, text: str) -> bool:
        return self.lowest_wins([text]) is not None or self.says(text, "ranks", "ranking")

    def names_no_option(self, head: str) -> bool:
        """`Delta`, `Max score` and `Average` are no options; `Status quo` and `No change` are."""
        written = words(head)
        if head in ("#", "Δ", "±") or written == ["no"]:
            return True
        if len(written) > 3 or written[:1] == ["no"]:
            return False
        if self.says(head, "average") and not self.says(head, "weighted"):
            return all(self.says(word, "average", "score", "total") for word in written)
        rest = [word for word in written if not (word.isdigit() or self.says(word, "passed_over", "score", "weighted"))]
        return self.says(head, "passed_over") and (not rest or rest[0] in _COMPARISONS)
