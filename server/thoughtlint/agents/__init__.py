"""Checking an agent as it works."""
