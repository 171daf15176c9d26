"""The `decision-matrix` protocol."""
