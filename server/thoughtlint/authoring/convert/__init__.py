"""A run in its other form."""
