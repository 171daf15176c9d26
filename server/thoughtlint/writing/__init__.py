"""Text made from a grammar and a run: it serves fixes, snippets, `new` and `convert`."""
