"""What `convert` needs of a protocol whose Markdown is read as one subject, and not as a run of phases."""

from collections.abc import Callable
from typing import Any

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.subject import Subject
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.writing.convert.values import Data

ReadBack = Callable[[str], list[Data]]  # From Markdown, the values of each such subject in it.


class PageConverter(NamedTuple):
    """Its package names one `PAGE_CONVERTER`, in `convert.py`."""

    noun: str
    page_class: type[Subject]
    to_data: Callable[[Any, str, int, int], Data]  # The subject, the text, and the stretch of it that is its own.
    to_markdown: Callable[[Any, Grammar, ReadBack], str]  # Nothing, where Markdown could show none of it.
    layout_words: str  # Those that one form spells out, and the other says by its layout.
