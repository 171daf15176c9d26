"""Finding runs in Markdown."""
