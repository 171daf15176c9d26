"""A file is a list of texts. A plain file is its own only text, and is checked with none of this."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from thoughtlint.model.findings import Trait
from thoughtlint.syntax.formats import Format
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple

if TYPE_CHECKING:
    from thoughtlint.transcripts.model import Turn

Position = tuple[int, int]  # A line and a column, from 0.


class Text(NamedTuple):
    """What a file holds, checked as a document. It can neither silence a rule nor declare a protocol."""

    content: str
    protocol: str = ""  # The one that is declared for it.
    required_at: Span | None = None  # Where the want of a run is reported. Without it, a text need hold none.
    format: Format = Format.MARKDOWN
    excused: Trait = Trait.NONE  # It is not held to the rules that have one of these.
    calls: tuple[str, ...] | None = None  # The tools that were called while it was written, where that is on record.
    # The rest is for a transcript's text. Any other stands at the file's own offsets, so fixes reach into it.
    locate: Callable[[int], Position] | None = None
    turn_at: "Callable[[int], Turn] | None" = None  # A run may go on over several turns.
