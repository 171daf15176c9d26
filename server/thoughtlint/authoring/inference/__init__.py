"""Drafting a grammar from a template or from good examples."""
