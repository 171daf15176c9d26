"""Fixes that the rules for YAML and JSON share."""

from __future__ import annotations

from thoughtlint.model.findings import Fix
from thoughtlint.syntax.tree import Node
from thoughtlint.writing.data_edits import set_scalar


def setting(node: Node, text: str, title: str = "", *, safe: bool = True, whole: bool = True) -> Fix:
    """Unlike `replacing`, it quotes the text where the format needs that."""
    return Fix(title or f"Change to {text}", lambda _: set_scalar(node, text), safe, whole)
