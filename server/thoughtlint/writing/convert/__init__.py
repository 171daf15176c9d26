"""Markdown to data and back."""
