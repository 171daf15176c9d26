"""Writes grammars/snapshot.py. Run it after editing a built-in grammar."""

from pathlib import Path

from thoughtlint.grammar.builtin import snapshot

(Path(__file__).parents[1] / "grammars" / "snapshot.py").write_text(snapshot(), "utf-8")
