"""What rules judge, and what the editor and the report may ask of it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from thoughtlint.grammar.model import Grammar


class Subject:
    """Something that rules judge. An edit replaces it rather than changing it, so the engine keeps its verdict here."""

    cached_findings: Any = None
    grammar: Grammar

    @property
    def parts(self) -> Sequence[Subject]:
        """The smaller subjects inside it."""
        return ()
