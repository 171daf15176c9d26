"""What rules judge, and what the editor and the report may ask of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.summary import Summary
from thoughtlint.text.span import Span

if TYPE_CHECKING:
    from thoughtlint.model.findings import SpanElsewhere
    from thoughtlint.model.views import Hint, Hover, References, Symbol, Token


class Subject:
    """Something that rules judge. An edit replaces it rather than changing it, so it can keep its own findings."""

    cached_findings: Any = None
    grammar: Grammar
    is_run = False  # For those that a check of an ordinary file loads, which do without `Run`.
    extent = Span.fixed(-1, -1)  # All of its text. With none, the editor is never inside it.

    @property
    def parts(self) -> Sequence[Subject]:
        """The smaller subjects inside it."""
        return ()

    # What the editor asks of each subject that a protocol reads. It answers for its parts too.

    @property
    def terms(self) -> Mapping[str, str]:
        """The words that have a set meaning inside it."""
        return self.grammar.terms

    @property
    def progress(self) -> str:
        """How far it has got, for the code lens and the status bar."""
        return ""

    @property
    def lacks_phase(self) -> bool:
        return False

    @property
    def size(self) -> float | None:
        """Its complexity or tier, where its grammar has a `size` and it shows one."""
        return None

    def symbol(self) -> Symbol | None:
        return None

    def hints(self) -> Iterable[Hint]:
        return ()

    def references(self) -> Iterable[References]:
        return ()

    def link(self, offset: int) -> SpanElsewhere | None:
        """The place in another file that the text at the offset names."""
        return None

    def hover(self, offset: int) -> Hover | None:
        return None

    def tokens(self, start: int, end: int) -> Iterable[Token]:
        """At least those that touch the range."""
        return ()

    def summary(self) -> Summary | None:
        """What the report says of it."""
        return None
