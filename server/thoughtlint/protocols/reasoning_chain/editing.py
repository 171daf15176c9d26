"""Completion in a chain file."""

from __future__ import annotations

from thoughtlint.protocols.editing import Editing
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of


class ChainEditing(Editing):
    def data_values(self, key: str) -> list[str]:
        """A chain's names and signs are in its grammar, not its schema."""
        if key == "protocol":
            return list(self.grammar.terms)
        return list(numbers_of(self.grammar).chains) if key == "name" else []


EDITING = ChainEditing
