"""What a protocol adds to completion and code actions. It stands in a package's `editing.py`, which no check loads."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from thoughtlint.grammar.model import FieldSpec, Grammar
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.suggestion import Suggestion
from thoughtlint.protocols.packages import package_module
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source


class Rewrite(NamedTuple):
    title: str
    edit: Edit


class Editing:
    """Every member has a default. A package names its subclass `EDITING`."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar

    def suggestions(self, run: Run, source: Source, offset: int) -> list[Suggestion]:
        """In Markdown, for what is neither a field's value nor a phase's tag."""
        return []

    def field_values(self, spec: FieldSpec) -> Sequence[str]:
        """Beyond those that the grammar gives."""
        return ()

    def data_values(self, key: str) -> Sequence[str]:
        """In YAML and JSON, for a key whose values the schema does not list."""
        return ()

    def rewrites(self, phase: Phase, source: Source, offset: int) -> Sequence[Rewrite]:
        """Other ways to write what is at the offset."""
        return ()


@lru_cache(maxsize=64)
def editing_for(grammar: Grammar) -> Editing:
    module = package_module(grammar.base, "editing")
    editing: Editing = module.EDITING(grammar) if module else Editing(grammar)
    return editing
