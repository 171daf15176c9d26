"""Deep reasoning."""
