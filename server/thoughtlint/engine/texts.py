"""A file is a list of texts. A plain file is its own only text, and is checked with none of this."""

from collections.abc import Callable
from typing import NamedTuple

from thoughtlint.text.span import Span


class Text(NamedTuple):
    """Markdown that a file holds, checked as a document. It can neither silence a rule nor declare a protocol."""

    content: str
    protocol: str = ""  # The one that is declared for it.
    required_at: Span | None = None  # Where the want of a run is reported. Without it, a text need hold none.
    # From its offsets to the file's, asked only for findings. None where they are the same: only then do fixes
    # and the editor's features reach into it.
    to_file: Callable[[int], int] | None = None
