"""The `reasoning-chain` protocol."""
