"""The `madr` protocol."""
