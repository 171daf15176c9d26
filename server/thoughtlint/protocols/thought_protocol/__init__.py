"""The `thought-protocol` protocol."""
