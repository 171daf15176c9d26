"""The rules of `reasoning-chain`."""
