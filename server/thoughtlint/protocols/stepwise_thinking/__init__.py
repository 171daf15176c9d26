"""The `stepwise-thinking` protocol."""
