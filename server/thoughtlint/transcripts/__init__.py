"""Agents' saved conversations, in any format, as turns."""
