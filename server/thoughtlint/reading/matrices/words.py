"""What the headers and row labels of a scoring table mean, by the grammar's words."""

from __future__ import annotations

from thoughtlint.grammar.model import Grammar
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import mentions, words

_BRACKETED = lazy(r"[(（].*")
_SPELT_PRODUCT = lazy(r"\b[WS] ?[×x*] ?[WS]\b|×")
# From here on, scripts have no spaces to mark a word's ends.
_FIRST_UNSPACED = "\u2e80"
_COMPARISONS = ("to", "vs", "from")


class TableWords:
    def __init__(self, grammar: Grammar) -> None:
        self._known = grammar.words

    def says(self, text: str, *kinds: str) -> bool:
        """Whether the text holds a word of one of these kinds."""
        return any(self._holds(text.lower(), self._known[kind]) for kind in kinds)

    @staticmethod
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
