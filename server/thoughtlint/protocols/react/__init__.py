"""The `react` protocol."""
