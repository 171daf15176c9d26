"""A Markdown document, as one protocol sees it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from thoughtlint.model.context import Context
from thoughtlint.model.header import Header
from thoughtlint.reading.markdown.blocks import KeptBlocks
from thoughtlint.reading.markdown.reuse import KeptPhases, KeptRuns
from thoughtlint.syntax.markdown import Section
from thoughtlint.text.tuples import NamedTuple

if TYPE_CHECKING:
    from thoughtlint.model.matrix import Matrix


class Kept:
    """What one protocol read of one document, for the next edit to reuse."""

    def __init__(self) -> None:
        self.phases = KeptPhases()
        self.blocks = KeptBlocks()
        self.runs: KeptRuns | None = None
        self.readings: dict[object, object] = {}  # For a protocol without phases, by what each was read from.


class Page(NamedTuple):
    sections: list[Section]
    headers: list[Header]
    other_headers: Mapping[str, list[Header]]  # By grammar.
    context: Context
    is_declared: bool
    kept: Kept
    matrices: "Callable[..., list[Matrix]]"
