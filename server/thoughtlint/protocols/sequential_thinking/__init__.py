"""Sequential thinking."""
