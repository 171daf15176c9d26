"""Finding runs in YAML, JSON and JSON Lines."""
