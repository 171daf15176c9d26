"""One package for each protocol that needs Python, named after its grammar. `base.py` says what one may hold."""
