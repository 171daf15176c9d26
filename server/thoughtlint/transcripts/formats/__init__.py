"""One reader for each format. `known.py` lists them."""
